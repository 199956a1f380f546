//! The ways in which a part can make a goal: each literal, and each step with an operand of the
//! smaller part of a split. A [`Collector`] follows them up.

use smallvec::SmallVec;

use super::race::RaceWorker;
use crate::Meter;
use crate::numbers::engine::problem::{Cost, Part, Skipped, Split};
use crate::numbers::engine::step::{
    Approx, ChainEnd, Filter, Inversion, Need, Screen, all_bits, set_bits,
};
use crate::numbers::engine::tables::{Entry, Table, Tables};
use crate::numbers::value::SizeLimit;
use crate::numbers::{Literal, Number};

/// What one thread's search has spent and skipped. It counts its own ticks, so where it gives up
/// does not depend on the other threads.
pub(super) struct Traversal<'a> {
    pub tables: &'a Tables<'a>,
    pub skipped: Skipped,
    pub ticks_left: u64,
    /// Whether branches are tried in the order that breaks ties, and not the quickest first.
    pub ranked: bool,
    pub worker: Option<RaceWorker<'a>>,
    pub meter: Meter<'a>,
    open_filter: Filter,
}

/// A step with a known operand, on the way to a goal.
pub(super) struct Branch<'a, 'b> {
    /// What the step must make, and the chain that turns that into the goal.
    pub end: &'b ChainEnd,
    pub split: Split,
    pub inversion: &'a Inversion,
    pub smaller: &'b Entry,
}

impl Branch<'_, '_> {
    /// The cost of all but the larger operand.
    pub fn cost(&self, need: Need<'_>) -> Cost {
        let known = self.end.cost.saturating_add(self.smaller.form.cost);
        known.saturating_add(self.inversion.cost_for(need))
    }
}

/// What to keep of the ways to a goal.
pub(super) trait Collector<'a> {
    /// What is gathered for one goal.
    type Gathered;

    /// Whether the larger part must make exactly the value that is needed.
    const EXACT: bool;

    fn traversal(&mut self) -> &mut Traversal<'a>;

    /// What the next expression must cost less than.
    fn ceiling(_gathered: &Self::Gathered) -> Cost {
        Cost::MAX
    }

    /// The part can be written as this literal, which the chain of `end` turns into the goal.
    fn literal(&mut self, gathered: &mut Self::Gathered, end: &ChainEnd, literal: &Literal);

    /// The branch gives the goal if the larger part makes `need`.
    fn operand(&mut self, gathered: &mut Self::Gathered, branch: &Branch<'a, '_>, need: Need<'_>);

    /// The operation cannot list the operands that it needs, so each value must be tried.
    fn any_operand(&mut self, gathered: &mut Self::Gathered, branch: &Branch<'a, '_>);
}

impl<'a> Traversal<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Self {
        Self {
            tables,
            skipped: Skipped::NOTHING,
            ticks_left: u64::MAX,
            ranked: false,
            worker: None,
            meter: tables.cx.meter(),
            open_filter: Filter::open(),
        }
    }

    /// Counts `ticks`, and says whether any are left.
    #[inline]
    pub fn spend(&mut self, ticks: u64) -> bool {
        self.ticks_left = match self.meter.tick(ticks) {
            Ok(()) => self.ticks_left.saturating_sub(ticks),
            Err(_) => 0,
        };
        self.ticks_left > 0
    }

    /// Whether the next branch in a part of `size` is for this thread.
    #[inline]
    pub fn enters(&mut self, size: usize) -> bool {
        let Some(worker) = &mut self.worker else {
            return self.ticks_left > 0;
        };
        if worker.is_overtaken() {
            self.ticks_left = 0;
        }
        self.ticks_left > 0 && worker.enters(size)
    }

    /// The sizes of the smaller part of a split, in the order in which they are tried. Unless that
    /// is ranked, the splits into two stored parts come first, and then those whose larger part is
    /// nearest to being stored.
    fn smaller_sizes(&mut self, size: usize) -> SmallVec<[usize; 8]> {
        let height = self.tables.height();
        if size / 2 > height {
            self.skipped |= Skipped::WORK;
        }
        let mut sizes: SmallVec<[usize; 8]> = (1..=height.min(size / 2)).collect();
        if !self.ranked {
            let deep = sizes.partition_point(|&smaller| size - smaller > height);
            sizes[..deep].reverse();
            sizes.rotate_left(deep);
        }
        sizes
    }

    /// A bit for each operand of `run` with which `inversion` may need a value of `larger`.
    #[inline]
    fn passing(
        &mut self,
        inversion: &Inversion,
        goal: (&Number, Approx),
        run: (&[Entry], &[Approx]),
        larger: Option<&Table>,
        size: usize,
    ) -> u64 {
        let ((goal, estimate), (entries, estimates)) = (goal, run);
        match (inversion.screen, larger) {
            (Some(screen), _) => {
                self.spend(entries.len() as u64 / 4 + 1);
                screen.passing(
                    estimate,
                    estimates,
                    all_bits(entries.len()),
                    larger.map_or(&self.open_filter, |table| &table.filter),
                )
            }
            (None, None) => all_bits(entries.len()),
            // One operation on a run of operands suits the processor's branch prediction.
            (None, Some(table)) => {
                let (limit, charge) = (&self.tables.limits(size).size, inversion.step.charge());
                let mut passing = 0;
                for (place, smaller) in entries.iter().enumerate() {
                    let mut is_held = false;
                    let listed = inversion.solve(goal, &smaller.value, limit, |need| {
                        is_held |= table.get(need.value).is_some()
                    });
                    let listed = self.skipped.note(listed, smaller.form.cost);
                    passing |= u64::from(is_held || listed == Some(false)) << place;
                    if self.meter.tick(charge - 1).is_err() {
                        break;
                    }
                }
                self.spend(entries.len() as u64);
                passing
            }
        }
    }
}

/// Shows `collector` each way in which `part` can make `goal`.
pub(super) fn traverse<'a, C: Collector<'a>>(
    collector: &mut C,
    gathered: &mut C::Gathered,
    goal: &Number,
    part: Part,
) {
    let tables = collector.traversal().tables;
    let (parts, moves, size) = (tables.parts, tables.moves, tables.parts.size(part));
    let mut evaluator = tables.evaluator(size);
    let mut ends = evaluator.origins(goal);
    ends.truncate(if C::EXACT { usize::MAX } else { 1 });
    let traversal = collector.traversal();
    traversal.skipped |= evaluator.skipped;
    traversal.spend(8 * ends.len() as u64);
    if (size == 1 || moves.spelling.joins) && traversal.enters(size) {
        for end in &ends {
            if let Some(literal) = moves.spelling.find(parts, part, &end.value) {
                collector.literal(gathered, end, &literal);
            }
        }
    }
    let ends = ends
        .iter()
        .filter(|end| !C::EXACT || moves.rules.allows_step(&end.value));
    let ends: SmallVec<[_; 4]> = ends
        .map(|end| (end, Approx::of(&end.value, moves.has_powers)))
        .collect();
    for smaller_size in collector.traversal().smaller_sizes(size) {
        for &(end, estimate) in &ends {
            for split in parts
                .splits(part)
                .filter(|split| parts.size(split.smaller) == smaller_size)
            {
                if collector.traversal().ticks_left == 0 {
                    return;
                }
                traverse_split(collector, gathered, (end, estimate), split);
            }
        }
    }
}

fn traverse_split<'a, C: Collector<'a>>(
    collector: &mut C,
    gathered: &mut C::Gathered,
    (end, estimate): (&ChainEnd, Approx),
    split: Split,
) {
    let tables = collector.traversal().tables;
    let Ok(operands) = tables.operands(split.smaller) else {
        collector.traversal().ticks_left = 0;
        return;
    };
    let size = tables.parts.size(split.smaller + split.larger);
    let limits = tables.limits(tables.parts.size(split.larger));
    let larger = tables.table(split.larger);
    let larger = larger.filter(|_| C::EXACT);
    let is_usable = |inversion: &&Inversion| {
        inversion.step.suits(split.side) && inversion.may_give(&end.value, limits)
    };
    // One number has so few values that each is worth a search.
    let prunes_pairs = larger.is_none() && tables.parts.size(split.smaller) > 1;
    // Where each operand starts a search of its own, threads need short runs to share them.
    let length = if larger.is_some() { Screen::RUN } else { 2 };
    for (entries, estimates) in operands
        .entries
        .chunks(length)
        .zip(operands.approx.chunks(length))
    {
        let least = end.cost.saturating_add(entries[0].form.cost);
        let ceiling = C::ceiling(gathered);
        let traversal = collector.traversal();
        if least >= ceiling || traversal.ticks_left == 0 {
            return;
        }
        if !traversal.enters(size) {
            continue;
        }
        let (mut candidates, mut any) = (SmallVec::<[(&Inversion, u64); 16]>::new(), 0);
        for inversion in tables.moves.inversions.iter().filter(is_usable) {
            if least.saturating_add(inversion.step.cost) < ceiling {
                let passing = traversal.passing(
                    inversion,
                    (&end.value, estimate),
                    (entries, estimates),
                    larger,
                    size,
                );
                candidates.extend((passing != 0).then_some((inversion, passing)));
                any |= passing;
            }
        }
        for place in set_bits(any) {
            let smaller = &entries[place];
            if prunes_pairs && !limits.may_combine(&smaller.value, &end.value) {
                collector.traversal().skipped |= Skipped::LARGE.costing(least);
                continue;
            }
            for &(inversion, _) in candidates
                .iter()
                .filter(|(_, passing)| passing >> place & 1 == 1)
            {
                let branch = Branch {
                    end,
                    split,
                    inversion,
                    smaller,
                };
                follow(collector, gathered, &branch, larger);
            }
        }
    }
}

/// Solves a branch exactly, and shows `collector` what it needs.
#[inline(never)]
fn follow<'a, C: Collector<'a>>(
    collector: &mut C,
    gathered: &mut C::Gathered,
    branch: &Branch<'a, '_>,
    larger: Option<&Table>,
) {
    let (end, split) = (branch.end, branch.split);
    let (inversion, smaller) = (branch.inversion, branch.smaller);
    let cost = end
        .cost
        .saturating_add(smaller.form.cost)
        .saturating_add(inversion.step.cost);
    if cost >= C::ceiling(gathered) || !collector.traversal().spend(2) {
        return;
    }
    let tables = collector.traversal().tables;
    let limit = tables
        .limits(tables.parts.size(split.smaller + split.larger))
        .size;
    // An operand that has passed a screen is likely to be in the table, however long it is.
    let is_screened = larger.is_some() && inversion.step.classic().is_some();
    let limit = &SizeLimit {
        allows_heap: limit.allows_heap || is_screened,
        ..limit
    };
    let listed = inversion.solve(&end.value, &smaller.value, limit, |need| {
        let may_be_made = match larger {
            Some(table) => table.get(need.value).is_some(),
            None => !C::EXACT || !tables.makes_only_integers || need.value.is_integer(),
        };
        if !may_be_made {
            return;
        }
        if !inversion.is_exact {
            let confirmed = inversion.confirms(&end.value, &smaller.value, need, limit);
            if collector.traversal().skipped.note(confirmed, cost) != Some(true) {
                return;
            }
        }
        collector.operand(gathered, branch, need);
    });
    if collector.traversal().skipped.note(listed, cost) == Some(false) {
        collector.any_operand(gathered, branch);
    }
}
