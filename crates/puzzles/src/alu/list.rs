//! The question "which inputs are accepted?", with an order and a limit.

use std::ops::ControlFlow;

use super::digits::Order;
use super::listing::Listing;
use super::puzzle::Puzzle;
use crate::{Search, Skip, Solver};

/// Lists the accepted inputs. Solving it collects them, and [`each`](Self::each) streams them. The
/// search is bounded if the list ends while inputs may be left.
///
/// ```
/// use puzzles::alu::{List, Order, Program, Puzzle};
/// use puzzles::{Budget, Solver};
///
/// let program = Program::parse("inp z\ninp x\nadd z x\nmod z 7")?;
/// let puzzle = Puzzle::new(&program);
/// let top = List::new(&puzzle).order(Order::Descending).limit(3).solve(&Budget::default());
/// assert_eq!(top.found, ["95", "86", "77"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct List<'a> {
    puzzle: &'a Puzzle<'a>,
    order: Order,
    limit: u64,
}

impl<'a> List<'a> {
    /// Asks for all inputs that `puzzle` accepts, the smallest first.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self {
            puzzle,
            order: Order::Ascending,
            limit: u64::MAX,
        }
    }

    /// The end to start from.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Ends the list after this many inputs.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// Shows each input to `sink`, until that breaks.
    pub fn each(&self, cx: &Search, mut sink: impl FnMut(&str) -> ControlFlow<()>) {
        let mut listing = Listing::new(self.puzzle, self.order, cx);
        for _ in 0..self.limit {
            let Some(input) = listing.advance() else {
                return;
            };
            if sink(input).is_break() {
                break;
            }
        }
        if !listing.is_complete() {
            cx.skip_as(Skip::FurtherResults, "the inputs after those listed");
        }
    }
}

impl Solver for List<'_> {
    type Output = Vec<String>;

    fn search(&self, cx: &Search) -> Vec<String> {
        let (mut inputs, mut memory) = (Vec::new(), cx.reservation());
        self.each(cx, |input| {
            if memory.grow(2 * size_of::<String>() + input.len()).is_err() {
                return ControlFlow::Break(());
            }
            inputs.push(input.to_owned());
            ControlFlow::Continue(())
        });
        inputs
    }
}
