//! What a beam does at each cell of a patch, worked out once for all its boards.
//!
//! A board is a row of small numbers. After the counts of each label come *slots*, which hold what
//! is needed for a while: the label on an open edge, or the count behind a lookahead.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::index::{BLOCK_PILES, Block, Index, Sides};
use super::patch::Patch;
use crate::tiles::model::{Shape, Side};
use crate::tiles::tuning::beam::MOST_SETS;
use crate::{Reservation, Search, Stopped};

/// A side of the cell, and the slot with the label that is on its joint.
#[derive(Clone, Copy, Debug)]
pub struct SideSlot {
    pub side: usize,
    pub slot: usize,
}

pub type SideSlots = SmallVec<[SideSlot; 3]>;

/// The moves that meet the labels in the `keyed` slots, and not those on `missed`.
#[derive(Debug)]
pub struct Tier {
    pub index: usize,
    /// Each slot with what its label is multiplied by in a key. That is 0 where there is no slot.
    pub keyed: [(usize, usize); 2],
    pub missed: SideSlots,
}

impl Tier {
    /// The key to look up for a board that has this `label` in each slot.
    #[inline(always)]
    pub fn key(&self, label: impl Fn(usize) -> usize) -> usize {
        let [(first, scale), (second, unit)] = self.keyed;
        label(first) * scale + label(second) * unit
    }
}

/// A neighbour that has two known edges once the cell is filled.
#[derive(Debug)]
pub struct Lookahead {
    /// The cell's side that touches it.
    pub side: usize,
    /// The slot with the label on its other known edge.
    pub other: usize,
    /// Keyed by the other label and then the new one.
    pub index: usize,
    /// Where the count is kept, unless that neighbour is filled next.
    pub slot: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Visit {
    /// The sides that touch a filled cell.
    pub closes: SideSlots,
    /// Those of them that no tier is keyed by.
    pub unkeyed: SideSlots,
    /// The sides that touch a cell that is still empty.
    pub opens: SideSlots,
    /// The sides that touch the cell itself, where the board wraps.
    pub loops: SmallVec<[(usize, usize); 2]>,
    /// The sides that take an edge from the supply, and whether each is open.
    pub takes: SmallVec<[(usize, bool); Shape::MAX_EDGES]>,
    /// Labels from around the patch, and the slots that hold them during this visit.
    pub fixed: SmallVec<[(usize, u16); 2]>,
    /// With the fewest mismatches first.
    pub tiers: Vec<Tier>,
    pub lookaheads: Vec<Lookahead>,
    /// The slots of the lookaheads that were made for this cell.
    pub expired: SmallVec<[usize; 2]>,
}

impl Visit {
    /// For each side, by how much the `spare` of its label falls. An open edge is itself used up,
    /// and wants another.
    #[inline]
    pub fn falls<const SIDES: usize>(&self) -> [usize; SIDES] {
        let mut falls = [0; SIDES];
        for &(side, is_open) in &self.takes {
            falls[side] = 1 + usize::from(is_open);
        }
        falls
    }
}

#[derive(Debug)]
pub struct Scan<'a> {
    pub visits: Vec<Visit>,
    pub indexes: Vec<Index>,
    /// For each index, its lists as sets, where a lookahead counts faster in those.
    pub sets: Vec<Vec<Block>>,
    /// For each pile, the slot that counts its copies, if it has several and can run out.
    pub counters: Vec<Option<usize>>,
    /// The labels that the board shows towards the patch.
    pub wanted: Vec<u16>,
    /// The numbers in a board's row.
    pub row: usize,
    memory: Reservation<'a>,
}

/// A cell of the patch while the scan is made.
#[derive(Clone, Debug, Default)]
struct Waiting {
    depth: usize,
    /// For each side, the slot of the open edge that faces it.
    facing: [Option<usize>; Shape::MAX_EDGES],
    lookaheads: SmallVec<[usize; 2]>,
}

struct Planner<'a> {
    patch: &'a Patch<'a>,
    cells: FxHashMap<usize, Waiting>,
    /// The domain and the sides of each index, and whether a lookahead uses it.
    indexes: IndexMap<(usize, Sides), bool, FxBuildHasher>,
    most_partners: usize,
    wanted: Vec<u16>,
    row: usize,
    vacant: Vec<usize>,
}

impl<'a> Scan<'a> {
    pub fn new(patch: &Patch, favours: &[i32], cx: &'a Search) -> Result<Self, Stopped> {
        let waiting = |(depth, cell)| {
            let waiting = Waiting {
                depth,
                ..Waiting::default()
            };
            (cell, waiting)
        };
        // The blank meets every label, but only one pose shows it.
        let mut partners: Vec<_> = patch.partners.iter().map(SmallVec::len).collect();
        partners.sort_unstable();
        partners.truncate(
            partners
                .len()
                .saturating_sub(patch.kinds.blank.iter().len()),
        );
        let mut planner = Planner {
            patch,
            cells: patch.cells().enumerate().map(waiting).collect(),
            indexes: IndexMap::default(),
            most_partners: partners.last().copied().unwrap_or(1),
            wanted: Vec::new(),
            row: 2 * patch.labels(),
            vacant: Vec::new(),
        };
        let counted = |copies| (2..patch.cells.len()).contains(&copies);
        let counters = patch.piles.iter();
        let counters = counters.map(|pile| counted(pile.copies).then(|| planner.take_slot()));
        let counters = counters.collect();
        let memory = cx.reserve(2 * size_of::<Visit>() * patch.cells.len())?;
        cx.step(200 * patch.cells.len() as u64 + 10 * patch.edges.len() as u64)?;
        let visits = (0..patch.cells.len()).map(|depth| planner.visit(depth));
        let mut scan = Self {
            visits: visits.collect(),
            indexes: Vec::new(),
            sets: Vec::new(),
            counters,
            wanted: planner.wanted,
            row: planner.row,
            memory,
        };
        for ((domain, sides), is_lookahead) in planner.indexes {
            let index = Index::new(patch, domain, &sides, favours);
            let are_small = patch.piles.len() <= BLOCK_PILES && index.starts.len() <= MOST_SETS;
            let sets = match is_lookahead && are_small {
                true => index.sets(patch.way_bits),
                false => Vec::new(),
            };
            scan.memory.grow(index.bytes() + size_of_val(&sets[..]))?;
            cx.step(index.bytes() as u64 / 4)?;
            scan.indexes.push(index);
            scan.sets.push(sets);
        }
        Ok(scan)
    }
}

impl Planner<'_> {
    fn visit(&mut self, depth: usize) -> Visit {
        let (puzzle, (cell, domain)) = (self.patch.kinds.puzzle, self.patch.cells[depth]);
        let (mut visit, here) = (Visit::default(), self.cells[&cell].clone());
        for side in puzzle.shape().sides() {
            let edge = |slot| SideSlot {
                side: side.index(),
                slot,
            };
            let mut is_open = false;
            match (
                puzzle.topology().across(cell, side),
                here.facing[side.index()],
            ) {
                (None, _) if puzzle.has_border() => continue,
                (None, _) => {}
                (_, Some(slot)) => visit.closes.push(edge(slot)),
                (Some((next, facing)), _) if next == cell => {
                    (visit.loops).extend((side < facing).then_some((side.index(), facing.index())));
                }
                (Some((next, _)), _) if self.cells.contains_key(&next) => {
                    visit.opens.push(edge(self.take_slot()));
                    is_open = true;
                }
                (Some((next, facing)), _) => {
                    self.wanted.push(self.patch.label_beside(next, facing));
                    let slot = self.fix(next, facing, &mut visit);
                    visit.closes.push(edge(slot));
                }
            }
            visit.takes.push((side.index(), is_open));
        }
        let opens = visit.opens.clone();
        // A lookahead reads its other label before the cell is filled, so the new edges come after.
        for edge in &opens {
            let lookahead = self.lookahead(depth, edge.side, &mut visit);
            visit.lookaheads.extend(lookahead);
        }
        for edge in &opens {
            let (next, facing) = self.across(cell, edge.side);
            self.waiting(next).facing[facing.index()] = Some(edge.slot);
        }
        self.add_tiers(domain, &mut visit);
        visit.expired = here.lookaheads;
        self.vacant.extend(here.facing.into_iter().flatten());
        self.vacant
            .extend(visit.fixed.iter().map(|&(slot, _)| slot));
        self.vacant.extend(&visit.expired);
        visit
    }

    fn add_tiers(&mut self, domain: usize, visit: &mut Visit) {
        let most = Index::most_sides(self.patch, domain, self.most_partners);
        let (keys, unkeyed) = visit.closes.split_at(visit.closes.len().min(most));
        visit.unkeyed = unkeyed.into();
        for misses in 0..1 << keys.len() {
            let part = |bit| -> SideSlots {
                let nth = (0..keys.len()).filter(|nth| misses >> nth & 1 == bit);
                nth.map(|nth| keys[nth]).collect()
            };
            let (keyed, missed) = (part(0), part(1));
            let entry = (self.indexes).entry((domain, keyed.iter().map(|it| it.side).collect()));
            let index = entry.index();
            entry.or_insert(false);
            visit.tiers.push(Tier {
                index,
                keyed: match keyed[..] {
                    [first, second] => [(first.slot, self.patch.labels()), (second.slot, 1)],
                    [only] => [(only.slot, 1), (0, 0)],
                    _ => [(0, 0); 2],
                },
                missed,
            });
        }
    }

    /// The lookahead across an open side, if the neighbour there has another known edge. One from
    /// around the patch is preferred, since nothing else warns of it.
    fn lookahead(&mut self, depth: usize, side: usize, visit: &mut Visit) -> Option<Lookahead> {
        let board = self.patch.kinds.puzzle.topology();
        let (next, facing) = self.across(self.patch.cells[depth].0, side);
        let waiting = &self.cells[&next];
        let (is_next, domain) = (
            waiting.depth == depth + 1,
            self.patch.cells[waiting.depth].1,
        );
        if Index::most_sides(self.patch, domain, self.most_partners) < 2 {
            return None;
        }
        let beyond = |side| Some((side, board.across(next, side)?));
        let mut around = board.shape().sides().filter_map(beyond);
        let (known, other) = match around.find(|(_, (cell, _))| !self.cells.contains_key(cell)) {
            Some((known, (cell, side))) => (known.index(), self.fix(cell, side, visit)),
            None => (0..Shape::MAX_EDGES).find_map(|side| Some((side, waiting.facing[side]?)))?,
        };
        let sides = Sides::from([known, facing.index()]);
        let slot = (!is_next).then(|| self.take_slot());
        self.waiting(next).lookaheads.extend(slot);
        Some(Lookahead {
            side,
            other,
            index: self.indexes.insert_full((domain, sides), true).0,
            slot,
        })
    }

    /// A slot that holds, during `visit`, the label on a side of a cell around the patch.
    fn fix(&mut self, cell: usize, side: Side, visit: &mut Visit) -> usize {
        let slot = self.take_slot();
        visit
            .fixed
            .push((slot, self.patch.label_beside(cell, side)));
        slot
    }

    fn take_slot(&mut self) -> usize {
        self.vacant.pop().unwrap_or_else(|| {
            self.row += 1;
            self.row - 1
        })
    }

    fn across(&self, cell: usize, side: usize) -> (usize, Side) {
        let board = self.patch.kinds.puzzle.topology();
        (board.across(cell, Side::new(side))).expect("an open side has a neighbour")
    }

    fn waiting(&mut self, cell: usize) -> &mut Waiting {
        (self.cells.get_mut(&cell)).expect("an open side faces a cell of the patch")
    }
}
