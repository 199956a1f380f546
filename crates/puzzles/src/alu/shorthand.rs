//! Short ways to ask the questions. They are methods of [`Program`] and [`Puzzle`], but stand here
//! because the questions import those two types, and imports must not run in a circle.

use num_bigint::BigUint;

use super::count::Count;
use super::digits::Order;
use super::effort::Effort;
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
        let find =
            |effort: &mut Effort| first(self, Case::whole(self, effort)?.as_mut(), order, effort);
        let found = decided(Budget::default().run(|cx| Effort::run(cx, self.program, find)))?;
        Ok(found.and_then(Extreme::into_input))
    }
}

/// As in Advent of Code, digits are 1 to 9 and `z` must end as 0. See [`Puzzle`] for other rules.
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
