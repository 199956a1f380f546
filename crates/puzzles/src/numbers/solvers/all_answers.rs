//! Every different answer to each target.

use std::ops::ControlFlow;

use super::error::SetupError;
use crate::numbers::engine::{self, Query};
use crate::numbers::{Answer, Answers};
use crate::{Search, Solver};

/// Lists every different answer of a [`Make`](super::Make). Two are the same if they are equal as formulas,
/// with a letter for each different number.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use puzzles::numbers::{AllAnswers, Make};
/// use puzzles::{Budget, Solver};
///
/// let all = AllAnswers::new(Make::new(24, [2, 4, 6, 8])?)?;
/// assert_eq!(all.solve(&Budget::default()).found.iter().len(), 8);
///
/// let mut printed = 0;
/// let _ = Budget::default().run(|cx| {
///     all.each(cx, |answer| {
///         println!("{answer}");
///         printed += 1;
///         ControlFlow::Continue(())
///     })
/// });
/// assert_eq!(printed, 8);
/// # Ok::<(), puzzles::numbers::SetupError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AllAnswers(Query);

impl AllAnswers {
    /// The listing for `question`, whose rules must have no unary operation.
    pub fn new(question: impl Into<super::Make>) -> Result<Self, SetupError> {
        let super::Make(query) = question.into();
        match query.rules().operations().unary().first() {
            Some(unary) => Err(SetupError::UnaryOperation(unary.spec().name().into())),
            None => Ok(Self(query)),
        }
    }

    /// Hands each answer to `visit` as it is found, until that breaks. The targets come in order,
    /// each with its simplest answer first. No answer is kept, so a long list takes little memory.
    pub fn each(&self, cx: &Search, visit: impl FnMut(Answer) -> ControlFlow<()>) {
        engine::each_answer(&self.0, cx, visit);
    }
}

impl Solver for AllAnswers {
    type Output = Answers;

    /// The answers of each target are in order, from the simplest.
    fn search(&self, cx: &Search) -> Answers {
        engine::all_answers(&self.0, cx)
    }
}
