//! The work of one check. It has a limit of its own, so that no answer holds up a batch.

use super::grade::Verdict;
use crate::Search;
use crate::numbers::expression::Term;
use crate::numbers::tuning::MOST_CHECK_WORK;
use crate::numbers::value::Number;

pub(super) struct WorkLimit<'a> {
    /// A search's own answers are checked without one, and with no limit.
    cx: Option<&'a Search>,
    spent: u64,
}

impl<'a> WorkLimit<'a> {
    pub fn new(cx: Option<&'a Search>) -> Self {
        Self { cx, spent: 0 }
    }

    /// Charges about this many operations on machine words.
    pub fn spend(&mut self, steps: u64) -> Result<(), Verdict> {
        let Some(cx) = self.cx.filter(|_| steps > 0) else {
            return Ok(());
        };
        cx.step(steps).map_err(|_| Verdict::Stopped)?;
        self.spent += steps;
        match self.spent > MOST_CHECK_WORK {
            true => Err(Verdict::TooMuchWork),
            false => Ok(()),
        }
    }

    /// Charges an operation. Only long numbers take time that a limit could notice.
    #[inline]
    pub fn spend_on(
        &mut self,
        operation: &Term,
        operands: &[Number],
        result: &Number,
    ) -> Result<(), Verdict> {
        let lengths = operands.iter().chain([result]).map(|it| it.size().bits());
        let words = lengths.max().unwrap_or(0) / 64;
        let is_classic = match operation {
            _ if words == 0 => return Ok(()),
            Term::Leaf(_) => true,
            Term::Unary(operation) => operation.classic().is_some(),
            Term::Binary(operation, _) => operation.classic().is_some(),
        };
        // The others may build their result in thousands of long steps, as `choose` does.
        self.spend(words * if is_classic { words } else { 1 << 16 })
    }
}
