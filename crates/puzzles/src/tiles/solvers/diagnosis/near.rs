//! The exact search for near misses: boards that are solutions but for one or two edges, or but
//! for one tile that lies as its mirror image. Each shows the changes that would make it one.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::change::Change;
use super::pieces::{Pieces, Set};
use super::route::{Miss, Route, Source};
use crate::tiles::lint::Edge;
use crate::tiles::model::{Label, Piece, Puzzle, Side, Tile};
use crate::tiles::tuning::diagnosis::MOST_CURES;
use crate::{Meter, Stopped};

/// For one change, which is given twice, or two changes: how many solutions there then are.
pub type Cures = FxHashMap<[Change; 2], f64>;

/// In place of a look, an empty cell.
const EMPTY: usize = usize::MAX;

/// A demand, made ready to look up.
#[derive(Clone, Copy)]
struct Lookup {
    /// Where the label comes from. A demand that depends on no earlier cell reads label 0 from
    /// past the last cell.
    depth: usize,
    side: Side,
    /// The place in `Near::rows` of the looks that agree with label 0.
    row: usize,
}

/// A change to the piece at some depth.
struct Mend {
    change: Change,
    piece: Piece,
    depth: usize,
    /// Of the boards that look like this one, the share that have that piece there.
    share: f64,
}

struct Near<'a, 'm> {
    puzzle: &'a Puzzle,
    pieces: &'a Pieces,
    route: &'a Route,
    lookups: Vec<Lookup>,
    /// For each depth, its first lookup, the looks that it may hold, and whether it may be empty.
    stages: Vec<(usize, Set, bool)>,
    /// The looks that agree with a demand as they are, those that do as mirror images, and those
    /// that count as missing it.
    rows: Vec<[Set; 3]>,
    /// What each depth shows, and its look.
    shown: Vec<Tile>,
    path: Vec<usize>,
    copies: Vec<usize>,
    empty: usize,
    /// The sites of the misses so far, of which the last board needs `wanted`.
    misses: SmallVec<[usize; 2]>,
    wanted: usize,
    /// The first depth at which a miss may come.
    exact: usize,
    cures: &'a mut Cures,
    meter: &'a mut Meter<'m>,
}

/// Adds the cures that the near misses of a route show.
pub fn search(
    puzzle: &Puzzle,
    pieces: &Pieces,
    route: &Route,
    cures: &mut Cures,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let (cells, shape) = (route.cells.len(), puzzle.shape());
    let row = |agrees: &dyn Fn(Tile) -> bool, same_half: &dyn Fn(Tile) -> bool| {
        let [plain, mirrored] = [0, 1].map(|way| pieces.set(|it| agrees(it.shown[way])));
        let counted = pieces.set(|it| route.miss != Miss::TwoHalves || same_half(it.shown[0]));
        [plain, mirrored, counted & !plain]
    };
    // The label after the last is that of an empty cell.
    let mut rows = Vec::new();
    for side in shape.sides() {
        meter.tick((puzzle.labels().len() * pieces.looks.len()) as u64)?;
        rows.extend(puzzle.labels().map(|label| {
            row(&|tile| puzzle.meets(label, tile.edge(side)), &|tile| {
                tile.edge(side) == label
            })
        }));
        rows.push(row(&|_| true, &|_| false));
    }
    let lookups = Vec::from_iter(route.demands.iter().map(|demand| {
        let ours = demand.side;
        rows.push(match demand.source {
            Source::Cell(depth, side) if depth < demand.depth => {
                let row = ours.index() * (puzzle.labels().len() + 1);
                return Lookup { depth, side, row };
            }
            Source::Cell(_, side) => row(
                &|tile| puzzle.meets(tile.edge(side), tile.edge(ours)),
                &|tile| tile.edge(side) == tile.edge(ours),
            ),
            Source::Border(label) => row(&|tile| tile.edge(ours) == label, &|_| false),
        });
        Lookup {
            depth: cells,
            side: ours,
            row: rows.len() - 1,
        }
    }));
    let stages = (0..=cells).map(|depth| {
        let here = |placed: &_| route.cells.get(depth) == Some(&puzzle.cell_of(*placed));
        let placed = puzzle.placements().iter().copied().find(here);
        let looks = pieces.set(|look| pieces.kinds[look.kind].placed == placed);
        (
            route.demands.partition_point(|it| it.depth < depth),
            looks,
            placed.is_none(),
        )
    });
    let mut near = Near {
        puzzle,
        pieces,
        route,
        lookups,
        stages: stages.collect(),
        rows,
        shown: vec![Tile::from_fn(shape, |_| Label::new(0)); cells + 1],
        path: vec![EMPTY; cells],
        copies: pieces.kinds.iter().map(|kind| kind.copies).collect(),
        empty: puzzle.missing(),
        misses: SmallVec::new(),
        wanted: route.miss.count(),
        exact: match route.may_start.iter().position(|&may| may) {
            Some(depth) if route.miss == Miss::Mirror => depth,
            site => site.map_or(cells, |site| route.demands[site].depth),
        },
        cures,
        meter,
    };
    near.fill(0, pieces.set(|_| true))
}

impl Near<'_, '_> {
    /// Fills the cells from `depth` on with the looks that are `free`.
    fn fill(&mut self, depth: usize, free: Set) -> Result<(), Stopped> {
        if depth == self.path.len() {
            return self.record();
        }
        self.meter.tick(4)?;
        let (first, allowed, may_be_empty) = self.stages[depth];
        if self.empty > 0 && may_be_empty {
            let wild = Label::new(self.puzzle.labels().len());
            self.shown[depth] = Tile::from_fn(self.puzzle.shape(), |_| wild);
            (self.path[depth], self.empty) = (EMPTY, self.empty - 1);
            self.fill(depth + 1, free)?;
            self.empty += 1;
        }
        // Most of the search is where no miss may come yet, or none is left to come.
        if depth < self.exact || self.misses.len() == self.wanted {
            let sites = first..self.stages[depth + 1].0;
            let looks = sites.fold(free & allowed, |looks, site| looks & self.row(site)[0]);
            return self.lay::<0>(depth, looks, free);
        }
        if self.route.miss == Miss::Mirror && self.may_miss(depth) {
            self.misses.push(depth);
            self.narrow::<1>(depth, first, free & allowed, free)?;
            self.misses.pop();
        }
        self.narrow::<0>(depth, first, free & allowed, free)
    }

    #[inline]
    fn may_miss(&self, site: usize) -> bool {
        match self.misses[..] {
            [] => self.route.may_start[site],
            [first] => self.wanted == 2 && self.route.weight([first, site]) > 0.0,
            _ => false,
        }
    }

    /// Lays each of `looks` that agrees with the cell's demands from `first` on, or that misses
    /// those that it may. `WAY` is 1 for mirror images.
    fn narrow<const WAY: usize>(
        &mut self,
        depth: usize,
        first: usize,
        mut looks: Set,
        free: Set,
    ) -> Result<(), Stopped> {
        for site in first..self.stages[depth + 1].0 {
            let row = *self.row(site);
            if self.route.miss != Miss::Mirror && self.may_miss(site) {
                self.misses.push(site);
                self.narrow::<WAY>(depth, site + 1, looks & row[2], free)?;
                self.misses.pop();
            }
            looks = looks & row[WAY];
        }
        self.lay::<WAY>(depth, looks, free)
    }

    #[inline]
    fn row(&self, site: usize) -> &[Set; 3] {
        let Lookup { depth, side, row } = self.lookups[site];
        &self.rows[row + self.shown[depth].edge(side).index()]
    }

    #[inline(always)]
    fn lay<const WAY: usize>(
        &mut self,
        depth: usize,
        looks: Set,
        free: Set,
    ) -> Result<(), Stopped> {
        for (word, mut bits) in looks.0.into_iter().enumerate() {
            while bits != 0 {
                let nth = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let (look, kinds) = (&self.pieces.looks[nth], &self.pieces.kinds);
                (self.path[depth], self.shown[depth]) = (nth, look.shown[WAY]);
                self.copies[look.kind] -= 1;
                let used_up = self.copies[look.kind] == 0;
                self.fill(
                    depth + 1,
                    if used_up {
                        free & !kinds[look.kind].looks
                    } else {
                        free
                    },
                )?;
                self.copies[look.kind] += 1;
            }
        }
        Ok(())
    }

    fn record(&mut self) -> Result<(), Stopped> {
        let enough = self.wanted == 2 && self.cures.len() > MOST_CURES;
        if self.empty > 0 || self.misses.len() < self.wanted || enough {
            return Ok(());
        }
        let sites = [self.misses[0], self.misses[self.wanted - 1]];
        let (weight, [firsts, seconds]) =
            (self.route.weight(sites), sites.map(|it| self.changes(it)));
        self.meter
            .tick(64 + 16 * (firsts.len() * seconds.len()) as u64)?;
        for one in &firsts {
            if self.wanted == 1 {
                *self.cures.entry([one.change; 2]).or_default() += weight * one.share;
                continue;
            }
            for other in &seconds {
                // Two changes in one cell are to one piece, and in two cells to two tiles.
                let share = match other.depth == one.depth {
                    true if other.piece == one.piece => one.share,
                    false if other.piece.tile != one.piece.tile => one.share * other.share,
                    _ => continue,
                };
                let pair = [one.change.min(other.change), one.change.max(other.change)];
                *self.cures.entry(pair).or_default() += weight * share;
            }
        }
        Ok(())
    }

    /// The ways to mend the miss at a site.
    fn changes(&self, site: usize) -> Vec<Mend> {
        let mends = |depth: usize, change: &dyn Fn(Piece) -> Change| {
            let pieces = &self.pieces.looks[self.path[depth]].pieces;
            let share = 1.0 / pieces.len() as f64;
            Vec::from_iter(pieces.iter().map(|&piece| Mend {
                change: change(piece),
                piece,
                depth,
                share,
            }))
        };
        if self.route.miss == Miss::Mirror {
            return mends(site, &|piece| Change::Mirror(piece.tile, piece.face));
        }
        let mut changes = Vec::new();
        let mut relabel = |(depth, side), labels: &[Label]| {
            for &label in labels {
                changes.extend(mends(depth, &|it| {
                    Change::Relabel(Edge::of(self.puzzle, it, side), label)
                }));
            }
        };
        let partners =
            |(depth, side): (usize, _)| self.puzzle.partners(self.shown[depth].edge(side));
        let demand = self.route.demands[site];
        let ours = (demand.depth, demand.side);
        match demand.source {
            Source::Border(label) => relabel(ours, &[label]),
            Source::Cell(depth, side) => {
                relabel(ours, partners((depth, side)));
                relabel((depth, side), partners(ours));
            }
        }
        changes
    }
}
