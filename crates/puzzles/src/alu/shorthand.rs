//! Short ways to ask the questions. They are methods of [`Program`] and [`Puzzle`], but stand here
//! because the questions are built on those two, which so need not know of them.

use num_bigint::BigUint;

use super::count::Count;
use super::digits::Order;
use super::effort::{Effort, unless_impossible};
use super::explain::{Explain, Reduce};
use super::extremes::{Extreme, Solve, first};
use super::listing::Listing;
use super::program::Program;
use super::puzzle::Puzzle;
use super::solve::Case;
use crate::{Budget, End, Outcome, Search, Solver};

/// A search under the default budget ended in this way, without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was {0}")]
pub struct UndecidedError(pub End);

fn decided<T>(outcome: Outcome<T>) -> Result<T, UndecidedError> {
    if outcome.end.is_exhaustive() {
        Ok(outcome.found)
    } else {
        Err(UndecidedError(outcome.end))
    }
}

/// The answers have the default budget, which has no time limit.
impl<'a> Puzzle<'a> {
    /// The largest accepted input, or `None` if there is none.
    pub fn largest(&self) -> Result<Option<String>, UndecidedError> {
        self.extreme(Order::Descending)
    }

    /// The smallest accepted input, or `None` if there is none.
    pub fn smallest(&self) -> Result<Option<String>, UndecidedError> {
        self.extreme(Order::Ascending)
    }

    /// How many inputs are accepted.
    pub fn count(&self) -> Result<BigUint, UndecidedError> {
        decided(Count::new(self).solve(&Budget::default()))
    }

    /// The accepted inputs as an iterator, at the expense of `cx`.
    pub fn list(&'a self, order: Order, cx: &'a Search) -> Listing<'a> {
        Listing::new(self, order, cx)
    }

    fn extreme(&self, order: Order) -> Result<Option<String>, UndecidedError> {
        let find = |effort: &mut Effort| {
            let mut whole = unless_impossible(Case::new(self, Vec::new(), effort))?;
            first(self, whole.as_mut(), order, effort)
        };
        let found = decided(Budget::default().run(|cx| Effort::run(cx, self.program, find)))?;
        Ok(found.and_then(Extreme::into_input))
    }
}

/// The puzzle as it was set: digits from 1 to 9, and `z` ends as 0. See [`Puzzle`] for others.
impl Program {
    /// The largest accepted input, or `None` if there is none.
    pub fn largest(&self) -> Result<Option<String>, UndecidedError> {
        Puzzle::new(self).largest()
    }

    /// The smallest accepted input, or `None` if there is none.
    pub fn smallest(&self) -> Result<Option<String>, UndecidedError> {
        Puzzle::new(self).smallest()
    }

    /// How many inputs are accepted.
    pub fn count(&self) -> Result<BigUint, UndecidedError> {
        Puzzle::new(self).count()
    }
}

/// `Solve(&puzzle)` is short for `Solve::new(&puzzle)`, and so on.
macro_rules! short_constructors {
    ($($Question:ident),*) => {$(
        #[doc = concat!("Short for [`", stringify!($Question), "::new`].")]
        #[expect(non_snake_case, reason = "it is called like a tuple struct")]
        pub fn $Question<'a>(puzzle: &'a Puzzle<'a>) -> $Question<'a> {
            $Question::new(puzzle)
        }
    )*};
}

short_constructors!(Solve, Count, Explain, Reduce);
