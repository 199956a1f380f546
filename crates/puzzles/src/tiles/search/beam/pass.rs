//! One pass of a beam over the board.

use rand::Rng;

use super::heuristic::{Heuristic, Supply};
use super::history::{History, Laid};
use super::schedule::Schedule;
use super::shortlist::{Move, Shortlist};
use crate::cast::narrow;
use crate::random::Random;
use crate::tiles::compile::{Filling, Pose, Region, poses_in};
use crate::tiles::model::{Label, Shape, Usage};
use crate::tiles::tuning::beam::{FAVOUR, LONG_SHOT};
use crate::{Meter, Search, Stopped};

/// Rows of one length, one for each board.
#[derive(Clone, Debug)]
struct Table<T> {
    length: usize,
    items: Vec<T>,
}

impl<T: Copy> Table<T> {
    fn of(row: &[T]) -> Self {
        Self {
            length: row.len(),
            items: row.to_vec(),
        }
    }

    #[inline]
    fn row(&self, board: usize) -> &[T] {
        &self.items[board * self.length..][..self.length]
    }

    fn reserve(&mut self, boards: usize) {
        self.items.reserve_exact(boards * self.length);
    }

    #[inline]
    fn push(&mut self, row: &[T]) -> &mut [T] {
        let start = self.items.len();
        self.items.extend_from_slice(row);
        &mut self.items[start..]
    }
}

/// Boards with the same cells filled.
#[derive(Clone, Debug)]
struct Boards {
    /// The score of each, and its mismatches.
    standings: Vec<(f32, u32)>,
    /// The poses of the piles that have a copy remaining.
    free: Table<u64>,
    /// The copies that remain of the piles that had several.
    remaining: Table<u16>,
    open_edges: Table<Label>,
    supplies: Table<Supply>,
}

impl Boards {
    /// Growing step by step would leave the outgrown tables resident.
    fn reserve(&mut self, boards: usize) {
        self.standings.reserve_exact(boards);
        self.free.reserve(boards);
        self.remaining.reserve(boards);
        self.open_edges.reserve(boards);
        self.supplies.reserve(boards);
    }

    fn clear(&mut self) {
        self.standings.clear();
        self.free.items.clear();
        self.remaining.items.clear();
        self.open_edges.items.clear();
        self.supplies.items.clear();
    }
}

pub struct Beam<'a> {
    heuristic: &'a Heuristic,
    schedule: Schedule<'a>,
    /// The empty board.
    start: Boards,
    /// For each pile with several copies, its position among those that a board counts.
    counters: Vec<Option<usize>>,
    /// A slight liking for each pile, without which every pass would find the same board.
    favour: Vec<f32>,
}

impl<'a> Beam<'a> {
    /// About how much memory the region and the schedule take.
    pub const BYTES_PER_CELL: usize = 640;

    pub fn new(
        region: Region<'a>,
        heuristic: &'a Heuristic,
        corners_first: bool,
        random: &mut Random,
    ) -> Self {
        let mut remaining = Vec::new();
        let counters = region.piles.iter().map(|pile| {
            (pile.copies > 1 && region.puzzle.usage() != Usage::Any).then(|| {
                remaining.push(narrow(pile.copies));
                remaining.len() - 1
            })
        });
        let (counters, words) = (counters.collect(), region.words);
        let favour = region
            .piles
            .iter()
            .map(|_| FAVOUR * random.random::<f32>())
            .collect();
        let schedule = Schedule::new(region, corners_first, random);
        let start = Boards {
            standings: vec![(0.0, 0)],
            free: Table::of(&vec![!0; words]),
            remaining: Table::of(&remaining),
            open_edges: Table::of(&vec![Label::new(0); schedule.slots]),
            supplies: Table::of(&heuristic.start),
        };
        Self {
            heuristic,
            schedule,
            start,
            counters,
            favour,
        }
    }

    /// The bytes that each board of the beam's width takes.
    pub fn bytes_per_board(&self) -> usize {
        let Boards {
            standings,
            free,
            remaining,
            open_edges,
            supplies,
        } = &self.start;
        let tiles = size_of_val(free.row(0)) + size_of_val(remaining.row(0));
        let edges = size_of_val(open_edges.row(0)) + size_of_val(supplies.row(0));
        2 * (size_of_val(&standings[0]) + tiles + edges) + Shortlist::BYTES + History::BYTES
    }

    /// The best board that a beam of this width finds, unless `wanted` turns false on the way.
    pub fn run(
        &self,
        width: usize,
        cx: &Search,
        wanted: impl Fn() -> bool,
    ) -> Result<Option<Filling>, Stopped> {
        let tables = width * (self.bytes_per_board() - History::BYTES);
        let (mut memory, mut meter) = (cx.reserve(tables)?, cx.meter());
        let (mut boards, mut next) = (self.start.clone(), self.start.clone());
        boards.reserve(width);
        next.reserve(width);
        let (mut shortlist, mut history) = (Shortlist::default(), History::new(width));
        for depth in 0..self.schedule.visits.len() {
            shortlist.restart(width);
            self.propose(depth, &boards, &mut shortlist, &mut meter)?;
            let moves = shortlist.best();
            self.extend(depth, &boards, moves, &mut next, &mut meter)?;
            history.push(
                moves
                    .iter()
                    .map(|&Move { parent, pose, .. }| Laid { parent, pose }),
            );
            std::mem::swap(&mut boards, &mut next);
            memory.resize(tables + history.bytes())?;
            if !wanted() {
                return Ok(None);
            }
        }
        let best = (0..boards.standings.len()).min_by_key(|&board| boards.standings[board].1);
        Ok(best.map(|best| {
            let mut path: Vec<_> = history.poses(best).collect();
            path.reverse();
            self.schedule.route.filling(&path)
        }))
    }

    /// Lists the `free` poses that are not in just `misses` of the index's rows for the open edges.
    #[inline]
    fn list(
        &self,
        depth: usize,
        free: &[u64],
        open_edges: &[Label],
        misses: usize,
        poses: &mut Vec<Pose>,
    ) {
        let (route, closes) = (&self.schedule.route, &self.schedule.visits[depth].closes);
        let (region, domain) = (&*route.region, &route.stages[depth].domain);
        let mut rows = [0; Shape::MAX_EDGES];
        for (row, &(side, slot)) in rows.iter_mut().zip(closes) {
            *row = region.index.row(side, open_edges[slot]);
        }
        poses.clear();
        for word in domain.words.clone() {
            let allowed = free[word] & region.allowed(domain, word);
            let meeting = rows[..closes.len()]
                .iter()
                .map(|&row| region.index.word(row, word));
            let bits = match misses {
                _ if allowed == 0 => continue,
                0 => meeting.fold(allowed, |bits, meets| bits & meets),
                _ => {
                    // The poses that have met every label so far, all but one, and so on.
                    let mut missing = [0; Shape::MAX_EDGES + 1];
                    missing[0] = allowed;
                    for meets in meeting {
                        for n in (1..=misses).rev() {
                            missing[n] = missing[n] & meets | missing[n - 1] & !meets;
                        }
                        missing[0] &= meets;
                    }
                    missing[misses]
                }
            };
            poses.extend(poses_in(word, bits));
        }
    }

    /// The mismatches that a pose makes, checked one edge at a time.
    fn mismatches(&self, depth: usize, open_edges: &[Label], pose: Pose) -> usize {
        let (region, visit) = (&*self.schedule.route.region, &self.schedule.visits[depth]);
        let look = region.look(pose);
        let closed = visit
            .closes
            .iter()
            .map(|&(side, slot)| (side, open_edges[slot]));
        let pairs = closed.chain(
            visit
                .loops
                .iter()
                .map(|&(side, other)| (side, look.edge(other))),
        );
        pairs
            .filter(|&(side, label)| !region.labels.meet(look.edge(side), label))
            .count()
    }

    /// Offers the moves in one cell to the shortlist.
    fn propose(
        &self,
        depth: usize,
        boards: &Boards,
        shortlist: &mut Shortlist,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (region, visit) = (&*self.schedule.route.region, &self.schedule.visits[depth]);
        let (penalty, index_is_exact) = (
            self.heuristic.penalty,
            !region.index.shared && visit.loops.is_empty(),
        );
        let mut most_gained = f32::NEG_INFINITY;
        let (mut poses, mut supply) = (Vec::new(), self.heuristic.start.clone());
        for misses in 0..=visit.closes.len() {
            for (parent, &(score, mismatches)) in boards.standings.iter().enumerate() {
                if misses > 0
                    && score - penalty * misses as f32 + most_gained - LONG_SHOT < shortlist.floor()
                {
                    continue;
                }
                let open_edges = boards.open_edges.row(parent);
                self.list(
                    depth,
                    boards.free.row(parent),
                    open_edges,
                    misses,
                    &mut poses,
                );
                meter.tick((region.words + 4 * poses.len() + supply.len() / 16) as u64)?;
                if poses.is_empty() {
                    continue;
                }
                supply.copy_from_slice(boards.supplies.row(parent));
                let covered = self.heuristic.cover(visit, open_edges, &mut supply);
                for &pose in &poses {
                    let misses = if index_is_exact {
                        misses
                    } else {
                        self.mismatches(depth, open_edges, pose)
                    };
                    let laid = self.heuristic.weigh(visit, region.look(pose), &mut supply);
                    let gain = covered + laid + self.favour[region.pile(pose)];
                    most_gained = most_gained.max(gain);
                    shortlist.offer(Move {
                        score: score - penalty * misses as f32 + gain,
                        parent: narrow(parent),
                        pose,
                        mismatches: mismatches + narrow::<u32, _>(misses),
                    });
                }
            }
            shortlist.best();
        }
        Ok(())
    }

    /// Makes the boards that `moves` lead to.
    fn extend(
        &self,
        depth: usize,
        boards: &Boards,
        moves: &[Move],
        next: &mut Boards,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (region, visit) = (&*self.schedule.route.region, &self.schedule.visits[depth]);
        next.clear();
        for &Move {
            score,
            parent,
            pose,
            mismatches,
        } in moves
        {
            let (parent, look) = (parent as usize, region.look(pose));
            let free = next.free.push(boards.free.row(parent));
            let remaining = next.remaining.push(boards.remaining.row(parent));
            let is_used_up = match self.counters[region.pile(pose)] {
                None => region.puzzle.usage() != Usage::Any,
                Some(counter) => {
                    remaining[counter] -= 1;
                    remaining[counter] == 0
                }
            };
            let (word, siblings) = region.siblings(pose);
            free[word] &= if is_used_up { !siblings } else { !0 };
            let open_edges = next.open_edges.push(boards.open_edges.row(parent));
            let supply = next.supplies.push(boards.supplies.row(parent));
            self.heuristic.cover(visit, open_edges, supply);
            self.heuristic.lay(visit, look, supply);
            visit
                .opens
                .iter()
                .for_each(|&(side, slot)| open_edges[slot] = look.edge(side));
            next.standings.push((score, mismatches));
            meter.tick(8 + supply.len() as u64 / 16)?;
        }
        Ok(())
    }
}
