//! The ways to settle the targets of one class, each of which hands its answers to the results.

use super::results::{Class, Results};
use super::rulebook::Variant;
use crate::Stopped;
use crate::numbers::engine::backward::{Allowance, Cheapest, Sought};
use crate::numbers::engine::centre::{Centre, Meeting};
use crate::numbers::engine::problem::{Cost, Skipped, marks_cost};
use crate::numbers::engine::share::share;
use crate::numbers::engine::step::{Filter, Found};
use crate::numbers::engine::tables::{Form, Table, Tables};
use crate::numbers::tuning::{AFTER_A_STOP, MOST_RACED_TARGETS, WORTH_A_RACE};
use crate::numbers::{Expression, Number};
use crate::sorting::ColdSort;

pub(super) struct Methods<'a> {
    pub tables: Tables<'a>,
    pub variant: &'a Variant,
    /// Only where the rules and the hand suit it.
    pub centre: Option<Centre<'a>>,
}

/// The ticks of a backward search for several targets.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub expected: f64,
    /// It gives up on the rest once the targets that failed have taken this many.
    pub wasted: f64,
}

impl Methods<'_> {
    /// Whether every operation has an inverse.
    pub fn is_invertible(&self) -> bool {
        let moves = self.tables.moves;
        moves.has_invertible_links()
            && moves
                .inversions
                .iter()
                .all(|inversion| inversion.invertible)
    }

    /// Takes what the stored tables of the class hold.
    pub fn look_up(&self, class: Class, results: &mut Results<'_>) -> Result<Skipped, Stopped> {
        let layer = self.tables.parts.layer(class.uses());
        let tables: Vec<_> = layer.map(|part| &**self.tables.stored(part)).collect();
        self.take_answers(&tables, class, results)
    }

    /// Settles targets that no step may give, and that can so only be literals.
    pub fn spell(
        &self,
        class: Class,
        places: &[usize],
        results: &mut Results<'_>,
    ) -> Result<(), Stopped> {
        let (parts, spelling) = (self.tables.parts, self.tables.moves.spelling);
        let mut meter = self.tables.cx.meter();
        for &place in places
            .iter()
            .filter(|_| class.uses() == 1 || spelling.joins)
        {
            let target = results.targets.get(place);
            for part in parts.layer(class.uses()) {
                if let Some(literal) = spelling.find(parts, part, &target) {
                    results.offer(&target, class, marks_cost(&literal), || {
                        Expression::literal(literal)
                    })?;
                }
                meter.tick(4)?;
            }
            if self.proves_costs() {
                results.searched(place, class, Skipped::NOTHING);
            }
        }
        Ok(())
    }

    /// Makes every value of the full hand, and takes those that are wanted.
    pub fn sweep(&self, class: Class, results: &mut Results<'_>) -> Result<Skipped, Stopped> {
        let (tables, moves) = (&self.tables, self.tables.moves);
        let origins = (moves.has_invertible_links() && !results.targets.is_endless())
            .then(|| self.origins(class, results))
            .transpose()?;
        let is_wanted = |value: &Number, cost| {
            moves
                .signed_values(value)
                .any(|value| results.wants(&value, class, cost))
        };
        let mut table = tables.sweep(
            tables.parts.full(),
            origins.as_ref().map(|(filter, _)| filter),
            is_wanted,
        )?;
        table.skipped |= origins.map_or(Skipped::NOTHING, |(_, skipped)| skipped);
        self.take_answers(&[&table], class, results)
    }

    /// Searches back from the targets in `places`, the lowest first.
    pub fn backward(
        &self,
        class: Class,
        places: &[usize],
        allowance: Allowance,
        work: Work,
        results: &mut Results<'_>,
    ) -> Result<Skipped, Stopped> {
        let each = work.expected / places.len().max(1) as f64;
        let races = allowance.ticks.is_none()
            && allowance.after_first.is_some()
            && places.len() <= MOST_RACED_TARGETS
            && each > WORTH_A_RACE;
        // Answers are taken in growing runs, so that the waste is known early and a stop loses few.
        let (mut skipped, mut wasted, mut rest, mut length) = (Skipped::NOTHING, 0, places, 8);
        while !rest.is_empty() {
            if wasted as f64 > work.wasted {
                return Ok(skipped | Skipped::WORK);
            }
            let run;
            (run, rest) = rest.split_at(rest.len().min(if races { 1 } else { length }));
            length = (length + length / 2).min(4096);
            let outcomes = if races {
                let goal = self.tables.moves.stored(&results.targets.get(run[0]));
                vec![(run[0], Cheapest::race(&self.tables, &goal, class.uses()))]
            } else {
                self.seek_each(class, run, allowance, each, results)
            };
            for (place, sought) in outcomes {
                if let Some(found) = sought.found {
                    let target = results.targets.get(place);
                    self.offer(&target, class, found.cost, || found, results)?;
                }
                if self.proves_costs() {
                    results.searched(place, class, sought.skipped);
                }
                if results.lacks(place, class) {
                    skipped |= sought.skipped;
                    wasted += sought.ticks;
                }
            }
            self.tables.cx.step(0)?;
        }
        Ok(skipped)
    }

    /// Shares the targets in `places`, which take about so many ticks `each`, between the threads.
    fn seek_each(
        &self,
        class: Class,
        places: &[usize],
        allowance: Allowance,
        each: f64,
        results: &Results<'_>,
    ) -> Vec<(usize, Sought)> {
        let tables = &self.tables;
        let open = || (Cheapest::new(tables, allowance), Vec::new());
        let work = each * places.len() as f64;
        let shares = share(
            tables.cx,
            places.len(),
            work,
            open,
            |(search, sought), _, job| {
                let place = places[job];
                // An answer of the same cost is of use only to a proof, which settles ties.
                let ceiling = match results.ceiling(place, class) {
                    ceiling @ (0 | Cost::MAX) => ceiling,
                    ceiling => ceiling - Cost::from(allowance.after_first.is_some()),
                };
                let goal = tables.moves.stored(&results.targets.get(place));
                sought.push((place, search.seek(&goal, class.uses(), ceiling)));
                Ok(())
            },
        );
        let mut sought: Vec<_> = shares.into_iter().flat_map(|(_, sought)| sought).collect();
        sought.cold_sort_by_key(|&(place, _)| place);
        sought
    }

    /// Meets at the centre for the targets in `places`, and returns those that are left undecided.
    pub fn meet(
        &mut self,
        class: Class,
        places: &[usize],
        cheapest: bool,
        results: &mut Results<'_>,
    ) -> Result<Vec<usize>, Stopped> {
        let is_last_class = class.uses() == self.tables.parts.numbers().len();
        let mut undecided = Vec::new();
        let centre = self
            .centre
            .as_mut()
            .expect("the plan asks whether there is one");
        for &place in places {
            let target = results.targets.get(place);
            match centre.seek(&target, class.uses(), cheapest)? {
                Meeting::Reached { found, is_cheapest } => {
                    results.offer(&target, class, found.cost, || found.expression)?;
                    if is_cheapest {
                        results.searched(place, class, Skipped::NOTHING);
                    }
                }
                Meeting::Undecided => undecided.push(place),
                Meeting::Impossible if is_last_class && results.ends_at_first_gap() => break,
                Meeting::Impossible => {}
            }
        }
        Ok(undecided)
    }

    /// Whether what a search skips here is all that could be cheaper than what it finds.
    fn proves_costs(&self) -> bool {
        self.variant.is_full_tier && !self.tables.moves.has_magnitudes()
    }

    /// A filter of the values that a chain, or none, turns into a target that wants an answer.
    fn origins(&self, class: Class, results: &Results<'_>) -> Result<(Filter, Skipped), Stopped> {
        let (mut evaluator, mut meter) =
            (self.tables.evaluator(class.uses()), self.tables.cx.meter());
        let wanted =
            || (0..results.targets.len()).filter(|&place| results.ceiling(place, class) > 0);
        let mut origins =
            |place| evaluator.origins(&self.tables.moves.stored(&results.targets.get(place)));
        let each = wanted().next_back().map_or(1, |place| origins(place).len());
        let mut filter = Filter::new(wanted().count() * each + 64);
        let _memory = self.tables.cx.reserve(filter.bytes())?;
        for place in wanted() {
            origins(place)
                .iter()
                .for_each(|origin| filter.add(&origin.value));
            meter.tick(2 * each as u64)?;
        }
        Ok((filter, evaluator.skipped))
    }

    /// Takes the answers that `tables` hold. Of equal costs, that of the first table wins.
    fn take_answers(
        &self,
        tables: &[&Table],
        class: Class,
        results: &mut Results<'_>,
    ) -> Result<Skipped, Stopped> {
        let (cx, moves) = (self.tables.cx, self.tables.moves);
        let (mut hits, mut memory) = (Vec::<(Number, Cost, usize, Form)>::new(), cx.reservation());
        let mut meter = cx.meter().with_grace(AFTER_A_STOP);
        let gathered = tables.iter().enumerate().try_for_each(|(rank, table)| {
            let mut consider = |value: &Number, form: Form| {
                if results.wants(value, class, form.cost) {
                    hits.push((value.clone(), form.cost, rank, form));
                }
                meter.tick(1)
            };
            if results.targets.is_endless() || table.len() < results.targets.len() {
                table.entries().try_for_each(|entry| {
                    moves
                        .signed_values(&entry.value)
                        .try_for_each(|value| consider(&value, entry.form))
                })?;
            } else {
                for target in (0..results.targets.len()).map(|place| results.targets.get(place)) {
                    table
                        .get(&moves.stored(&target))
                        .map_or(Ok(()), |entry| consider(&target, entry.form))?;
                }
            }
            memory.resize(size_of_val(&*hits))
        });
        hits.cold_sort();
        hits.dedup_by(|later, first| later.0 == first.0);
        let mut meter = cx.meter().with_grace(AFTER_A_STOP);
        for (value, cost, rank, form) in hits {
            self.offer(
                &value,
                class,
                cost,
                || tables[rank].sources.found(form, moves),
                results,
            )?;
            meter.tick(16 * class.uses() as u64)?;
        }
        gathered.and(cx.step(0))?;
        let skipped = tables.iter().map(|table| table.skipped).collect();
        if self.proves_costs() {
            results.searched_all(class, skipped);
        }
        Ok(skipped)
    }

    /// Offers the answer for `target`, from one for the value that it is stored as.
    fn offer(
        &self,
        target: &Number,
        class: Class,
        cost: Cost,
        found: impl FnOnce() -> Found,
        results: &mut Results<'_>,
    ) -> Result<(), Stopped> {
        let moves = self.tables.moves;
        let cost = cost.saturating_add(Cost::from(target.is_negative()) * moves.neg_cost());
        results.offer(target, class, cost, || {
            moves.negated_if(target.is_negative(), found().expression)
        })
    }
}
