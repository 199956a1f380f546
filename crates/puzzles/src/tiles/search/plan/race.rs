//! The best way to search a whole tree, by a race. Small samples are often far out, so whichever
//! candidate could still be the best, allowing for the error of its sample, gets a larger one. The
//! race ends when it has taken a few percent of the time that it expects the search to take.

use rustc_hash::FxHashSet;

use super::candidate::{Candidate, allowance};
use super::cover::Cover;
use super::sample;
use crate::sorting::ColdSort;
use crate::tiles::compile::{Breaking, Compiled, Term};
use crate::tiles::tuning::plan::{
    ENTRY_SHARES, KERNEL_NANOSECONDS, LARGEST_SAMPLE, LONGEST_ENTRY, SAMPLE_WORTH_THREADS,
    SAMPLES_IN_RACE,
};
use crate::{Meter, Stopped};

#[derive(Debug)]
pub struct Race<'p> {
    candidates: Vec<Candidate<'p>>,
}

impl<'p> Race<'p> {
    pub fn new(compiled: &Compiled<'p>, term: &Term, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut covers: Vec<Cover> = Vec::new();
        for breaking in compiled.breakings(term) {
            // An anchor with one or two cases saves so much that the whole tree is no rival.
            let is_anchored =
                |it: &Cover| matches!(it.breaking, Breaking::Anchor(_)) && it.regions.len() <= 2;
            if breaking != Breaking::None || !covers.first().is_some_and(is_anchored) {
                covers.push(Cover::new(compiled, term, breaking));
            }
        }
        Ok(Self {
            candidates: first_candidates(&covers, meter)?,
        })
    }

    /// Runs on, for no longer than a search of `longest` nanoseconds is worth, and returns the
    /// candidate that is expected to be the fastest.
    pub fn run(&mut self, longest: f64, meter: &mut Meter) -> Result<&Candidate<'p>, Stopped> {
        let worth = |candidate: &Candidate| allowance(candidate.nanoseconds().min(longest));
        let settled = |candidate: &Candidate| {
            candidate.sampled >= LARGEST_SAMPLE
                || (candidate.spent >= worth(candidate) / SAMPLES_IN_RACE
                    && candidate.is_credible())
        };
        loop {
            let candidates = &self.candidates;
            let (leader, challenger) = (
                least(candidates, Candidate::nanoseconds),
                least(candidates, Candidate::optimistic_nanoseconds),
            );
            let open = spent(candidates) < worth(&candidates[leader]);
            let next = if open && !settled(&candidates[challenger]) {
                challenger
            } else {
                leader
            };
            if settled(&candidates[next]) {
                return Ok(&self.candidates[leader]);
            }
            if open {
                self.draw_ahead(next, settled, meter)?;
            }
            self.candidates[next].refine(meter)?;
            self.share_rate();
        }
    }

    /// Draws the sample of `next`, while spare threads draw those that are likeliest to be wanted
    /// after it. A sample is the same whenever it is drawn, so the plan is too.
    fn draw_ahead(
        &mut self,
        next: usize,
        settled: impl Fn(&Candidate) -> bool,
        meter: &Meter,
    ) -> Result<(), Stopped> {
        let candidates = &self.candidates;
        let (candidate, paths) = (&candidates[next], candidates[next].next_paths());
        let per_path = candidate
            .trees
            .iter()
            .map(|tree| sample::nanoseconds_per_path(&tree.route));
        if candidate.drawn.is_some()
            || paths as f64 * per_path.sum::<f64>() < SAMPLE_WORTH_THREADS
            || meter.search().threads() == 1
        {
            return Ok(());
        }
        let may_follow = |other: &Candidate| {
            other.drawn.is_none() && !settled(other) && other.next_paths() <= paths
        };
        let mut chosen: Vec<_> = (0..candidates.len())
            .filter(|&nth| nth != next && may_follow(&candidates[nth]))
            .collect();
        chosen.cold_sort_by(|&a, &b| {
            candidates[a]
                .optimistic_nanoseconds()
                .total_cmp(&candidates[b].optimistic_nanoseconds())
        });
        chosen.insert(0, next);
        chosen.truncate(meter.search().threads());
        let samples = (meter.search()).map(chosen.len(), |nth| {
            candidates[chosen[nth]].draw(&mut meter.fork())
        });
        for (nth, sample) in chosen.into_iter().zip(samples) {
            self.candidates[nth].drawn = Some(sample?);
        }
        Ok(())
    }

    /// Gives the candidates whose kernels have not been worked out the best rate of those that have.
    /// Otherwise, on a board that no kernel takes, each would look better than those before it.
    fn share_rate(&mut self) {
        let worked_out = self
            .candidates
            .iter()
            .filter(|candidate| candidate.samples > 1);
        let rates = worked_out
            .flat_map(|candidate| &candidate.trees)
            .map(|tree| tree.nanoseconds / tree.paths());
        let rate = rates.reduce(f64::min).unwrap_or(KERNEL_NANOSECONDS);
        for candidate in self
            .candidates
            .iter_mut()
            .filter(|candidate| candidate.samples == 1)
        {
            for tree in &mut candidate.trees {
                tree.nanoseconds = rate * tree.paths();
            }
        }
    }
}

/// As many candidates as there is time for, each with a first sample.
fn first_candidates<'p>(
    covers: &[Cover<'p>],
    meter: &mut Meter,
) -> Result<Vec<Candidate<'p>>, Stopped> {
    let mut entries = Vec::new();
    for (nth, cover) in covers.iter().enumerate() {
        let (patterns, views) = cover.variants();
        for (rank, pattern) in patterns.into_iter().enumerate() {
            // The best two patterns can be worlds apart, so each is tried at least once.
            let rivals = nth == 0 || covers[0].breaking == Breaking::Core;
            let priority = |view| {
                if rivals && rank < 2 && view == 0 {
                    0
                } else {
                    1 + rank
                }
            };
            entries.extend((0..views).map(|view| (priority(view), view, cover, pattern)));
        }
    }
    entries.cold_sort_by_key(|&(priority, view, ..)| (priority, view));
    let (mut candidates, mut orders) = (Vec::new(), FxHashSet::default());
    for (priority, view, cover, pattern) in entries {
        if priority > 0 {
            // The second best, so that one lucky sample does not keep the others out.
            let mut times: Vec<_> = candidates.iter().map(Candidate::nanoseconds).collect();
            times.cold_sort_by(f64::total_cmp);
            let share = ENTRY_SHARES[usize::from(priority > 1)];
            if spent(&candidates)
                > (share * allowance(times[1.min(times.len() - 1)])).min(LONGEST_ENTRY)
            {
                break;
            }
        }
        let mut candidate = Candidate::new(cover, pattern, view);
        let order = candidate.trees.iter().flat_map(|tree| tree.route.order());
        if orders.insert((cover.breaking, order.collect::<Vec<_>>())) {
            candidate.refine(meter)?;
            candidates.push(candidate);
        }
    }
    Ok(candidates)
}

fn spent(candidates: &[Candidate]) -> f64 {
    candidates.iter().map(|candidate| candidate.spent).sum()
}

/// The position of the first candidate with the least `measure`.
fn least<'p>(candidates: &[Candidate<'p>], measure: impl Fn(&Candidate<'p>) -> f64) -> usize {
    let order =
        |&a: &usize, &b: &usize| measure(&candidates[a]).total_cmp(&measure(&candidates[b]));
    (0..candidates.len()).min_by(order).unwrap_or(0)
}
