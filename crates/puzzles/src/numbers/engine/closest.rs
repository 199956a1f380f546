//! The nearest values to the targets that are out of reach. Of all the values between two such
//! targets, only the lowest and the highest can be nearest to either.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Quest;

use super::goals::{AFTER_A_STOP, Goals};
use super::hand::Part;
use super::pairs::Pairs;
use super::skipped::Skipped;
use super::space::Space;
use super::table::{Entry, Form};
use crate::numbers::{Answer, Number};
use crate::{Search, Stopped};

/// For each gap between missing targets, its lowest value and its highest.
type Extremes = FxHashMap<usize, [(Number, Form); 2]>;

/// An answer for each value that may be nearest to a target.
type Candidates = BTreeMap<Number, Answer>;

impl Quest {
    /// Gives each missing target the nearest rational value, or after a stop the nearest so far.
    pub(super) fn approach(&self, cx: &Search, goals: &mut Goals<'_>) {
        let missing = goals.missing();
        if missing.is_empty() || goals.make_room(missing.len(), self.hand.len()).is_err() {
            return;
        }
        let reached = goals
            .answers
            .iter()
            .map(|answer| (answer.value().clone(), answer.clone()));
        let mut candidates: Candidates = reached.collect();
        let _ = self.gather(cx, &missing, &mut candidates);
        let mut meter = cx.meter();
        for (place, target) in missing.into_iter().enumerate() {
            if meter.tick(32).is_err() && place >= AFTER_A_STOP {
                break;
            }
            let below = candidates.range(..&target).next_back();
            let above = candidates.range(&target..).next();
            let distance = |value: &Number| value.sub(&target).map(|gap| gap.abs()).ok();
            if let Some((_, nearest)) = below
                .into_iter()
                .chain(above)
                .min_by_key(|(value, _)| distance(value))
            {
                goals.extend([nearest.for_target(target)]);
            }
        }
    }

    fn gather(
        &self,
        cx: &Search,
        missing: &[Number],
        candidates: &mut Candidates,
    ) -> Result<(), Stopped> {
        for round in self.rounds(cx) {
            let mut space = self.space(cx, round.bounds);
            let mut skipped = Skipped::NOTHING;
            for size in 1..=self.hand.len() {
                let last = size == self.hand.len();
                let work = space.plan(size, None, last).work;
                if work > round.patience {
                    round.bounds.report(Skipped::WORK, cx);
                    return Ok(());
                }
                for part in self
                    .hand
                    .layer(size)
                    .filter(|_| self.sizes().contains(&size))
                {
                    skipped |= self.gather_from(&space, part, missing, candidates)?;
                }
                if !last {
                    space.store_layer(work as usize)?;
                }
            }
            if !skipped.contains(Skipped::CHAINS) {
                round.bounds.report(skipped, cx);
                break;
            }
        }
        Ok(())
    }

    fn gather_from(
        &self,
        space: &Space<'_>,
        part: Part,
        missing: &[Number],
        candidates: &mut Candidates,
    ) -> Result<Skipped, Stopped> {
        let pairs = Pairs::new(space, part)?;
        let (shares, skipped) = pairs.offer(Extremes::default, |extremes, sieve, entry| {
            sieve.with_images(entry, |Entry { value, form }| {
                for value in self.signed_values(&value).filter(Number::is_rational) {
                    widen(extremes, missing, value, form);
                }
            });
        });
        let mut extremes = Extremes::default();
        for (value, form) in shares.into_iter().flat_map(Extremes::into_values).flatten() {
            widen(&mut extremes, missing, value, form);
        }
        for (value, form) in extremes.into_values().flatten() {
            if !candidates.contains_key(&value) {
                let found = pairs.sources.found(form, space.moves);
                let answer = self.answer(
                    &value,
                    &value,
                    found.expression,
                    space.hand.size(part),
                    space.cx,
                );
                candidates.extend(answer.map(|answer| (value, answer)));
            }
        }
        space.cx.step(0).map(|()| skipped)
    }
}

fn widen(extremes: &mut Extremes, missing: &[Number], value: Number, form: Form) {
    let gap = missing.partition_point(|target| *target <= value);
    let [lowest, highest] = extremes
        .entry(gap)
        .or_insert_with(|| [(value.clone(), form), (value.clone(), form)]);
    if (&value, form) < (&lowest.0, lowest.1) {
        *lowest = (value.clone(), form);
    }
    if (&highest.0, form) < (&value, highest.1) {
        *highest = (value, form);
    }
}
