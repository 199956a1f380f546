//! Many hands under one set of rules.

use std::sync::Arc;

use super::error::SetupError;
use super::make::Make;
use crate::numbers::engine::Rulebook;
use crate::numbers::{Number, Rules, Targets};

/// Makes solvers that share the tables of the numbers that their hands have in common.
///
/// Each is solved within its own budget, on any thread, and what it finds does not depend on the
/// hands before it. Clones share the tables, which take at most 130 MB, and less under a low memory limit.
///
/// ```
/// use puzzles::numbers::{Batch, Rules};
/// use puzzles::{Budget, Solver};
///
/// let batch = Batch::new(Rules::countdown());
/// for (hand, reached) in [([25, 50, 75, 100, 3, 6], 831), ([25, 50, 75, 100, 10, 10], 706)] {
///     let outcome = batch.make(101..=999, hand)?.summarize().solve(&Budget::default());
///     assert_eq!(outcome.found.reached(), reached);
/// }
/// # Ok::<(), puzzles::numbers::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch(Arc<Rulebook>);

impl Batch {
    /// A batch with no tables yet.
    pub fn new(rules: impl Into<Rules>) -> Self {
        Self(Rulebook::new(rules.into(), true))
    }

    /// As [`Make::new`], under the rules of the batch.
    pub fn make(
        &self,
        targets: impl Into<Targets>,
        numbers: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Make, SetupError> {
        Make::under(Arc::clone(&self.0), targets.into(), numbers)
    }
}
