//! Counting steps in a hot loop: a private tally that reaches the shared one only now and then.

use super::{Search, Stopped};

/// Even at 10 µs a step, a meter looks at the limits every 10 ms.
const STRIDE: u64 = 1024;

/// One thread's count of steps. A tick costs an addition and a comparison.
#[derive(Debug)]
pub struct Meter<'a> {
    cx: &'a Search,
    pending: u64,
    stride: u64,
}

impl Search {
    /// A cheap way for one thread to charge many small steps.
    pub fn meter(&self) -> Meter<'_> {
        Meter {
            cx: self,
            pending: 0,
            stride: STRIDE.min(self.budget.steps),
        }
    }
}

impl Meter<'_> {
    /// Charges `steps` of work, and says whether to go on. After one refusal, every tick is
    /// refused.
    #[inline]
    pub fn tick(&mut self, steps: u64) -> Result<(), Stopped> {
        self.pending += steps;
        if self.pending < self.stride {
            Ok(())
        } else {
            self.flush()
        }
    }

    #[cold]
    fn flush(&mut self) -> Result<(), Stopped> {
        let pending = std::mem::take(&mut self.pending);
        self.cx.step(pending).inspect_err(|_| self.stride = 0)
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.cx.record(self.pending);
    }
}
