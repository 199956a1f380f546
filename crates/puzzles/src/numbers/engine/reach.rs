//! Reaching the targets: layers are stored for as long as that pays, and the rest is swept or
//! searched from the targets back.

use std::sync::Arc;

use super::Quest;
use super::backward::{Allowance, Backward};
use super::goals::{AFTER_A_STOP, Goals};
use super::plan::Method;
use super::skipped::Skipped;
use super::space::Space;
use super::table::{Form, Table};
use crate::Stopped;
use crate::numbers::{Number, Targets};

/// The estimates are for targets that fail, and most do not. So before work of more steps than
/// this, a search back from the targets is tried for that share of them.
const WORTH_A_TRIAL: f64 = 60_000.0;
const TRIAL_SHARE: f64 = 1.0 / 8.0;

/// A trial of fewer steps for each target would find little.
const SHORTEST_TRIAL: f64 = 200.0;

/// The steps for finding simpler answers, for all targets together, and at least and at most for
/// each.
const POLISH: [u64; 3] = [1_000_000, 300, 20_000];

/// So few targets, each of so many steps, are sought one after another on all threads.
const FEW_TARGETS: usize = 16;
const WORTH_A_RELAY: f64 = 2e6;

/// Answers are built and charged for in runs of this many, and one run is let through a stop.
const RUN: usize = AFTER_A_STOP;

impl Quest {
    /// Looks for the missing targets in the parts of `size`, and returns what was skipped. Work
    /// of more than `patience` steps is only tried for a while.
    pub(super) fn reach(
        &self,
        space: &mut Space<'_>,
        size: usize,
        patience: f64,
        goals: &mut Goals<'_>,
    ) -> Result<Skipped, Stopped> {
        let mut tried = false;
        while !goals.is_done() {
            if size <= space.stored_size() {
                let tables: Vec<_> = space
                    .hand
                    .layer(size)
                    .map(|part| Arc::clone(space.stored(part)))
                    .collect();
                return self.harvest(space, &tables, size, goals);
            }
            let plan = space.plan(size, goals.missing_count(), size == space.hand.len());
            let too_long =
                plan.total > patience && (plan.next != Method::Store || plan.work > patience / 4.0);
            if too_long && space.stored_size() > 0 {
                self.try_backward(space, size, patience / 4.0, goals)?;
                return Ok(space.skipped(size) | Skipped::WORK);
            }
            let needs_trial = plan.next != Method::Backward || !space.moves.invertible;
            if needs_trial && !tried && plan.work > WORTH_A_TRIAL && space.stored_size() > 0 {
                self.try_backward(space, size, plan.work * TRIAL_SHARE, goals)?;
                tried = true;
                continue;
            }
            match plan.next {
                Method::Store => space.store_layer(plan.work as usize)?,
                Method::Sweep => return self.sweep(space, size, goals),
                Method::Backward => return self.backward(space, size, None, plan.work, goals),
            }
            tried = false;
        }
        Ok(Skipped::NOTHING)
    }

    fn sweep(
        &self,
        space: &Space<'_>,
        size: usize,
        goals: &mut Goals<'_>,
    ) -> Result<Skipped, Stopped> {
        let wanted = |value: &Number| self.signed_values(value).any(|value| goals.wants(&value));
        let table = space.sweep(space.hand.whole(), wanted)?;
        self.harvest(space, &[Arc::new(table)], size, goals)
    }

    /// Takes the missing targets that `tables` hold.
    fn harvest(
        &self,
        space: &Space<'_>,
        tables: &[Arc<Table>],
        size: usize,
        goals: &mut Goals<'_>,
    ) -> Result<Skipped, Stopped> {
        let mut hits: Vec<(Number, Form, usize)> = Vec::new();
        let mut memory = space.cx.reservation();
        for (place, table) in tables.iter().enumerate() {
            if let Targets::One(target) = &self.targets {
                let entry = table.get(&space.moves.stored(target));
                hits.extend(entry.map(|entry| (target.clone(), entry.form, place)));
                continue;
            }
            for shard in &table.shards {
                for entry in &shard.entries {
                    let wanted = self
                        .signed_values(&entry.value)
                        .filter(|value| goals.wants(value));
                    hits.extend(wanted.map(|value| (value, entry.form, place)));
                }
                let charged = memory.resize(size_of_val(&*hits));
                if charged
                    .and(space.cx.step(shard.entries.len() as u64 / 8))
                    .is_err()
                    && hits.len() >= RUN
                {
                    break;
                }
            }
        }
        hits.sort_unstable();
        hits.dedup_by(|later, first| later.0 == first.0);
        for run in hits.chunks(RUN) {
            if self.summary {
                goals.make_room(run.len(), 0)?;
                goals
                    .reached
                    .extend(run.iter().map(|(target, ..)| target.clone()));
            } else {
                goals.make_room(run.len(), size)?;
                for (target, form, place) in run {
                    let found = tables[*place].sources.found(*form, space.moves);
                    goals.extend(self.answer(target, target, found.expression, size, space.cx));
                }
            }
            space.cx.step((run.len() * size * 8) as u64)?;
        }
        Ok(tables
            .iter()
            .fold(Skipped::NOTHING, |all, table| all | table.skipped))
    }

    /// Searches back from the missing targets for `work` steps in all.
    fn try_backward(
        &self,
        space: &Space<'_>,
        size: usize,
        work: f64,
        goals: &mut Goals<'_>,
    ) -> Result<(), Stopped> {
        let steps = goals
            .missing_count()
            .map_or(0.0, |missing| work / missing as f64);
        if steps >= SHORTEST_TRIAL {
            self.backward(space, size, Some(steps as u64), work, goals)?;
        }
        Ok(())
    }

    fn backward(
        &self,
        space: &Space<'_>,
        size: usize,
        steps: Option<u64>,
        work: f64,
        goals: &mut Goals<'_>,
    ) -> Result<Skipped, Stopped> {
        let missing = goals.missing();
        let [all, least, most] = POLISH;
        let polish = if self.summary {
            0
        } else {
            (all / missing.len() as u64).clamp(least, most)
        };
        let mut skipped = space.skipped(size);
        if steps.is_none()
            && missing.len() <= FEW_TARGETS
            && work / missing.len() as f64 > WORTH_A_RELAY
        {
            for target in &missing {
                match space.seek_together(&space.moves.stored(target), size, polish) {
                    Ok(found) => {
                        goals.extend(self.answer(target, target, found.expression, size, space.cx))
                    }
                    Err(left_out) => skipped |= left_out,
                }
            }
            return space.cx.step(0).map(|()| skipped);
        }
        for run in missing.chunks(RUN) {
            let open = || {
                (
                    Backward::new(space, Allowance { steps, polish }),
                    Vec::new(),
                    Skipped::NOTHING,
                )
            };
            let shares = space.share(
                size,
                run.len(),
                work as usize,
                open,
                |(search, answers, skipped), job| {
                    let target = &run[job];
                    match search.seek(&space.moves.stored(target), size) {
                        Ok(found) => answers.extend(self.answer(
                            target,
                            target,
                            found.expression,
                            size,
                            space.cx,
                        )),
                        Err(left_out) => *skipped |= left_out,
                    }
                    1
                },
            );
            let mut count = 0;
            for (_, answers, left_out) in shares {
                count += answers.len();
                skipped |= left_out;
                goals.extend(answers);
            }
            if self.summary {
                goals.answers.clear();
            }
            goals.make_room(count, if self.summary { 0 } else { size })?;
            space.cx.step(0)?;
        }
        Ok(skipped)
    }

    /// The values that a stored value stands for.
    #[inline]
    pub(super) fn signed_values(&self, value: &Number) -> impl Iterator<Item = Number> + use<> {
        let negated = (self.moves().neg.is_some() && !value.is_zero()).then(|| value.neg());
        std::iter::once(value.clone()).chain(negated)
    }
}
