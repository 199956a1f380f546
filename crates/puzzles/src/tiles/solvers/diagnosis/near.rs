//! The exact search for near misses: boards that are solutions but for one or two sites.
//!
//! It is a depth-first search that moves a batch of partial boards at a time. All boards of a batch
//! have missed at the same sites, so they all ask the same tables what fits the next cell. Half of
//! them usually find nothing, which a processor cannot predict. So no branch depends on one board:
//! each result is written to a list, whose end moves on only if the result is worth keeping.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::constraint::Constraint;
use super::cures::{Cures, NearMiss};
use super::looks::{Look, Looks, MOST_LOOKS, Set};
use super::route::Route;
use super::sites::Site;
use crate::tiles::tuning::diagnosis::{BATCH, JOBS, MOST_CURES, SHARED_COST, STEPS_PER_CURE};
use crate::{Meter, Search, Stopped};

/// A set of looks for each look.
type Table<const WORDS: usize> = Box<[Set<WORDS>; MOST_LOOKS]>;

/// A partial board.
#[derive(Clone, Copy)]
struct Partial<const WORDS: usize, const CELLS: usize> {
    free: Set<WORDS>,
    /// For each cell that is filled, the number of its look. The hot loops take a cell's number
    /// modulo `CELLS`, which changes nothing but shows the compiler that it is in bounds.
    cells: [u8; CELLS],
}

/// Some of the looks that fit the next cell of one board of a batch: one word of their set.
#[derive(Clone, Copy, Default)]
struct Fitting {
    bits: u64,
    /// The board's place in the batch times [`MOST_LOOKS`], plus the look of the lowest bit.
    origin: usize,
}

/// The room for filling one cell.
#[derive(Clone, Default)]
struct Level<const WORDS: usize, const CELLS: usize> {
    fitting: Vec<Fitting>,
    extended: Vec<Partial<WORDS, CELLS>>,
}

struct Near<'a, 'm, const WORDS: usize, const CELLS: usize> {
    route: &'a Route<'a>,
    looks: &'a Looks,
    /// For each cell, the looks that it may hold.
    allowed: Vec<Set<WORDS>>,
    /// The looks that are not those of an empty cell.
    tiles: Set<WORDS>,
    /// For each look, what laying it changes in the set of those that are free.
    toggles: Table<WORDS>,
    /// For each constraint so far, the looks that satisfy it beside each look of the other cell.
    tables: Vec<(Constraint, Table<WORDS>)>,
    /// The ranks of the sites at which the current batch misses.
    misses: Vec<usize>,
    cures: &'a mut Cures,
    meter: &'a mut Meter<'m>,
}

/// The cures that the near misses of a route show, or `None` if that would take more than about
/// `steps` or they are too many. A step is a tile that is laid. A stop leaves those that were found
/// before it.
pub fn search(route: &Route, looks: &Looks, steps: f64, cx: &Search) -> Option<Cures> {
    let jobs = if route.cost > SHARED_COST { JOBS } else { 1 };
    // An even share would end a job that is only longer than the others, and the whole would let
    // all of them overrun. Each gets the geometric mean of the two.
    #[expect(clippy::cast_possible_truncation, reason = "it is below 10^11")]
    let steps = (steps / (jobs as f64).sqrt()) as u64;
    let has_given_up = AtomicBool::new(false);
    let found = cx.map(jobs, |job| {
        let (mut meter, mut cures) = (cx.meter(), Cures::default());
        let outer = meter.start_trial(if has_given_up.load(Relaxed) { 0 } else { steps });
        // Much of the time goes into copying boards, so they are no larger than they must be.
        let run = match (looks.0.len().div_ceil(64), route.cells.len()) {
            (..=2, ..=32) => run::<2, 32>,
            (_, ..=64) => run::<4, 64>,
            _ => run::<4, MOST_LOOKS>,
        };
        let end = run(route, looks, (job, jobs), &mut cures, &mut meter);
        meter.end_trial(outer);
        let is_late = end.is_err_and(Stopped::is_end_of_trial);
        has_given_up.fetch_or(is_late || are_too_many(route, &cures), Relaxed);
        cures
    });
    let mut found = found.into_iter();
    let mut cures = found.next().filter(|_| !has_given_up.into_inner())?;
    for (cure, solutions) in found.flatten() {
        *cures.entry(cure).or_default() += solutions;
    }
    Some(cures)
}

/// So many pairs of changes say nothing of where to look.
fn are_too_many(route: &Route, cures: &Cures) -> bool {
    route.sites.miss.count() == 2 && cures.len() > MOST_CURES
}

/// One of some jobs, which share out the looks of the first cell.
fn run<const WORDS: usize, const CELLS: usize>(
    route: &Route,
    looks: &Looks,
    (job, jobs): (usize, usize),
    cures: &mut Cures,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let cells = route.cells.len();
    let each = size_of::<Partial<WORDS, CELLS>>() + WORDS * size_of::<Fitting>();
    let _memory = meter.search().reserve(cells * BATCH * each)?;
    let allowed = |cell| {
        let placed = looks.0.iter().find(|look| look.cell == Some(cell));
        looks.set(|look| look.cell == placed.map(|_| cell))
    };
    let mut allowed: Vec<Set<WORDS>> = (0..cells).map(allowed).collect();
    for look in (0..looks.0.len()).filter(|look| look % jobs != job) {
        allowed[route.cells[0]][look / 64] &= !(1 << (look % 64));
    }
    let mut near = Near::<WORDS, CELLS> {
        route,
        looks,
        allowed,
        tiles: looks.set(|look| look.shown.is_some()),
        toggles: table(looks, &|look| looks.toggled_by(look)),
        tables: Vec::new(),
        misses: Vec::new(),
        cures,
        meter,
    };
    let empty = Partial {
        free: looks.free_at_first(),
        cells: [0; CELLS],
    };
    near.complete(&[empty], &mut vec![Level::default(); cells])
}

fn table<const WORDS: usize>(looks: &Looks, set: &dyn Fn(&Look) -> Set<WORDS>) -> Table<WORDS> {
    let mut table = Box::new([[0; WORDS]; MOST_LOOKS]);
    for (entry, look) in table.iter_mut().zip(&looks.0) {
        *entry = set(look);
    }
    table
}

impl<const WORDS: usize, const CELLS: usize> Near<'_, '_, WORDS, CELLS> {
    /// Finds all ways to complete a batch. There is one of `levels` for each cell that is left.
    fn complete(
        &mut self,
        batch: &[Partial<WORDS, CELLS>],
        levels: &mut [Level<WORDS, CELLS>],
    ) -> Result<(), Stopped> {
        if batch.is_empty() || are_too_many(self.route, self.cures) {
            Ok(())
        } else if levels.is_empty() {
            self.record(batch)
        } else {
            self.choose_misses(0, batch, levels)
        }
    }

    /// Fills the next cell once for each way to miss at its sites, after the first `decided`.
    fn choose_misses(
        &mut self,
        decided: usize,
        batch: &[Partial<WORDS, CELLS>],
        levels: &mut [Level<WORDS, CELLS>],
    ) -> Result<(), Stopped> {
        let depth = self.route.cells.len() - levels.len();
        for (nth, rank) in self.route.ranks_at(depth).enumerate().skip(decided) {
            if self.route.may_miss(&self.misses, rank) {
                self.misses.push(rank);
                self.choose_misses(nth + 1, batch, levels)?;
                self.misses.pop();
            }
        }
        let [level, deeper @ ..] = levels else {
            unreachable!("a cell is left");
        };
        let count = self.list_fitting(depth, batch, &mut level.fitting)?;
        self.lay(self.route.cells[depth], batch, count, level, deeper)
    }

    /// Lists the looks that fit the cell at `depth` in each board, and returns the list's length.
    fn list_fitting(
        &mut self,
        depth: usize,
        batch: &[Partial<WORDS, CELLS>],
        list: &mut Vec<Fitting>,
    ) -> Result<usize, Stopped> {
        let (route, cell) = (self.route, self.route.cells[depth]);
        let mirrored = match self.misses.first().map(|&rank| route.site(rank)) {
            Some(Site::Cell(cell)) => Some(cell),
            _ => None,
        };
        let mut allowed = self.allowed[cell];
        if mirrored == Some(cell) {
            allowed = and(allowed, &self.tiles);
        }
        let mut lookups = SmallVec::<[(usize, usize); 6]>::new();
        for rank in route.ranks_at(depth) {
            let is_miss = self.misses.contains(&rank);
            if let Some((constraint, other)) =
                Constraint::of(route.site(rank), cell, is_miss, mirrored)
            {
                lookups.push((self.table_for(constraint)?, other));
            }
        }
        let lookups = lookups.iter().map(|&(nth, it)| (&*self.tables[nth].1, it));
        let lookups: SmallVec<[_; 6]> = lookups.collect();
        if list.len() < WORDS * batch.len() {
            list.resize(WORDS * batch.len(), Fitting::default());
        }
        let (lookups, list, mut count) = (&lookups[..], &mut list[..], 0);
        for (board, partial) in batch.iter().enumerate() {
            let mut looks = and(allowed, &partial.free);
            for &(table, other) in lookups {
                looks = and(looks, &table[usize::from(partial.cells[other % CELLS])]);
            }
            for (word, &bits) in looks.iter().enumerate() {
                let origin = board * MOST_LOOKS + 64 * word;
                list[count] = Fitting { bits, origin };
                count += usize::from(bits != 0);
            }
        }
        Ok(count)
    }

    /// The position of a constraint's table, which is made when it is first needed.
    fn table_for(&mut self, constraint: Constraint) -> Result<usize, Stopped> {
        if let Some(known) = self.tables.iter().position(|it| it.0 == constraint) {
            return Ok(known);
        }
        let (looks, sites) = (self.looks, self.route.sites);
        self.meter.tick(looks.0.len().pow(2) as u64)?;
        let beside = |theirs: &Look| {
            looks.set(|ours| constraint.allows(sites.puzzle, sites.miss, ours, theirs))
        };
        self.tables.push((constraint, table(looks, &beside)));
        Ok(self.tables.len() - 1)
    }

    /// Lays the looks of the first `count` entries of the level's list in `cell`, and completes the
    /// boards that this gives. Each round takes one look from every entry that still has one.
    #[expect(clippy::cast_possible_truncation, reason = "a look's number is a byte")]
    fn lay(
        &mut self,
        cell: usize,
        batch: &[Partial<WORDS, CELLS>],
        mut count: usize,
        level: &mut Level<WORDS, CELLS>,
        deeper: &mut [Level<WORDS, CELLS>],
    ) -> Result<(), Stopped> {
        if count > 0 && level.extended.is_empty() {
            level.extended = vec![batch[0]; BATCH];
        }
        let (list, extended) = (&mut level.fitting[..], &mut level.extended[..]);
        let mut laid = 0;
        while count > 0 {
            let mut kept = 0;
            for nth in 0..count {
                let Fitting { bits, origin } = list[nth];
                let look = (origin % MOST_LOOKS + bits.trailing_zeros() as usize) as u8;
                let (parent, child) = (&batch[origin / MOST_LOOKS], &mut extended[laid]);
                child.cells = parent.cells;
                child.cells[cell % CELLS] = look;
                child.free = xor(parent.free, &self.toggles[usize::from(look)]);
                let bits = bits & bits.wrapping_sub(1);
                list[kept] = Fitting { bits, origin };
                kept += usize::from(bits != 0);
                laid += 1;
                if laid == BATCH {
                    self.meter.tick(BATCH as u64)?;
                    self.complete(extended, deeper)?;
                    laid = 0;
                }
            }
            count = kept;
        }
        self.meter.tick(laid as u64 + 1)?;
        self.complete(&extended[..laid], deeper)
    }

    fn record(&mut self, batch: &[Partial<WORDS, CELLS>]) -> Result<(), Stopped> {
        let route = self.route;
        if self.misses.len() < route.sites.miss.count() {
            return Ok(());
        }
        let (first, second) = (self.misses[0], self.misses.get(1).copied());
        let weight = route.weight([first, second.unwrap_or(first)]);
        let (first, second) = (route.site(first), second.map(|rank| route.site(rank)));
        for partial in batch {
            let board = NearMiss {
                puzzle: route.sites.puzzle,
                looks: &self.looks.0,
                cells: &partial.cells[..route.cells.len()],
            };
            let added = board.add_to(self.cures, first, second, weight);
            self.meter.tick(STEPS_PER_CURE * added)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn and<const WORDS: usize>(mut set: Set<WORDS>, other: &Set<WORDS>) -> Set<WORDS> {
    (0..WORDS).for_each(|word| set[word] &= other[word]);
    set
}

#[inline(always)]
fn xor<const WORDS: usize>(mut set: Set<WORDS>, other: &Set<WORDS>) -> Set<WORDS> {
    (0..WORDS).for_each(|word| set[word] ^= other[word]);
    set
}
