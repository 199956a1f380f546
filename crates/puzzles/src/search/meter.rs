//! Counting steps in a hot loop: a private tally that reaches the shared one only now and then.

use super::{Search, Stopped};

/// Even at 10 µs a step, a meter looks at the limits every 10 ms.
const STRIDE: u64 = 1024;

/// One thread's count of steps. A tick costs an addition and a comparison.
#[derive(Debug)]
pub struct Meter<'a> {
    cx: &'a Search,
    /// The steps that the search has not been told of, and how many of them may gather.
    pending: u64,
    stride: u64,
    /// The steps that the search has been told of.
    charged: u64,
    /// The most steps that may be spent before the current trial is over.
    trial_end: u64,
    /// The steps that are still granted after the search has stopped.
    grace: u64,
}

/// The trial that [`Meter::end_trial`] goes back to.
#[derive(Debug)]
#[must_use]
pub(crate) struct OuterTrial(u64);

impl Search {
    /// A cheap way for one thread to charge many small steps.
    pub fn meter(&self) -> Meter<'_> {
        Meter {
            cx: self,
            pending: 0,
            stride: STRIDE.min(self.budget.steps),
            charged: 0,
            trial_end: u64::MAX,
            grace: 0,
        }
    }
}

impl<'a> Meter<'a> {
    /// Charges `steps` of work, and says whether to go on. Once the search has stopped, every
    /// tick is refused.
    #[inline]
    pub fn tick(&mut self, steps: u64) -> Result<(), Stopped> {
        self.pending += steps;
        if self.pending < self.stride {
            Ok(())
        } else {
            self.flush()
        }
    }

    /// The search that it charges.
    pub(crate) fn search(&self) -> &'a Search {
        self.cx
    }

    /// The steps that this meter has counted.
    pub(crate) fn spent(&self) -> u64 {
        self.charged + self.pending
    }

    /// Lets it run on for about `steps` after a stop, for work that is lost unless it ends.
    pub(crate) fn with_grace(mut self, steps: u64) -> Self {
        self.grace = steps;
        self
    }

    /// A meter for another thread, with the grace that this one has left.
    pub(crate) fn fork(&self) -> Self {
        self.cx.meter().with_grace(self.grace)
    }

    /// Refuses each tick that takes it more than `steps` further, without stopping the search, so
    /// that a method can be tried for a while and given up for another. Trials may nest.
    pub(crate) fn start_trial(&mut self, steps: u64) -> OuterTrial {
        let outer = OuterTrial(self.trial_end);
        self.trial_end = self.trial_end.min(self.spent().saturating_add(steps));
        self.set_stride();
        outer
    }

    pub(crate) fn end_trial(&mut self, outer: OuterTrial) {
        self.trial_end = outer.0;
        self.set_stride();
    }

    #[cold]
    fn flush(&mut self) -> Result<(), Stopped> {
        let pending = std::mem::take(&mut self.pending);
        self.charged += pending;
        if let Err(stopped) = self.cx.step(pending) {
            self.grace = self.grace.saturating_sub(pending);
            if self.grace == 0 {
                self.stride = 0;
                return Err(stopped);
            }
        }
        self.set_stride();
        if self.charged > self.trial_end {
            return Err(Stopped::END_OF_TRIAL);
        }
        Ok(())
    }

    /// Makes the next flush come no later than the first step past the trial.
    fn set_stride(&mut self) {
        let to_trial_end = self
            .trial_end
            .saturating_add(1)
            .saturating_sub(self.charged);
        let longest = if self.cx.is_stopped() {
            self.grace
        } else {
            self.cx.budget.steps
        };
        self.stride = STRIDE.min(longest).min(to_trial_end);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.cx.record(self.pending);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, End};

    fn ticks_granted(meter: &mut Meter) -> usize {
        std::iter::from_fn(|| meter.tick(1).ok()).count()
    }

    #[test]
    fn a_trial_ends_on_its_last_step_and_leaves_the_search_running() {
        let outcome = Budget::default().run(|cx| {
            let mut meter = cx.meter();
            let search = meter.start_trial(3000);
            let outer = meter.start_trial(5);
            assert_eq!(ticks_granted(&mut meter), 5);
            meter.end_trial(outer);
            assert_eq!(ticks_granted(&mut meter), 3000 - 6);
            assert!(meter.tick(0).is_err_and(Stopped::is_end_of_trial));
            meter.end_trial(search);
            meter.tick(1)
        });
        assert_eq!((outcome.found, outcome.end), (Ok(()), End::Exhaustive));
    }

    #[test]
    fn grace_outlasts_a_stop_by_its_steps() {
        let budget = Budget::default().steps(0);
        let outcome = budget.run(|cx| ticks_granted(&mut cx.meter().with_grace(5000)));
        assert_eq!((outcome.found, outcome.end.is_stopped()), (4999, true));
    }
}
