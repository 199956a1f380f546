//! Finding the boards themselves.
//!
//! The backtracker tries first, in a guessed order, which is all that a small or an easy puzzle
//! needs. A harder one gets a plan, a look in random places, and then a search of the whole tree.

mod dive;
mod listing;
mod outlet;
mod relay;

use std::ops::ControlFlow;

use self::listing::Listing;
pub use self::outlet::is_first_of_its_turns;
use self::outlet::{Enough, Outlet};
use super::Method;
use super::stock::Stock;
use crate::tiles::{Board, Puzzle};
use crate::{Search, Solver};

/// Finds solutions: one board for each that is distinct, in an order that depends only on the
/// puzzle. Every board has passed [`Board::check`].
///
/// ```
/// use puzzles::tiles::{Puzzle, Solve};
/// use puzzles::{Budget, Solver};
///
/// let fridge = Puzzle::parse(include_str!("../../../../examples/data/fridge.txt"))?;
/// let boards = Solve::all(&fridge).solve(&Budget::default()).finished()?;
/// assert_eq!(boards.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solve<'p> {
    puzzle: &'p Puzzle,
    limit: u64,
    /// Whether ending early cuts a list short.
    listing: bool,
    method: Method,
}

impl<'p> Solve<'p> {
    /// Asks for one solution.
    pub fn first(puzzle: &'p Puzzle) -> Self {
        Self {
            limit: 1,
            listing: false,
            ..Self::all(puzzle)
        }
    }

    /// Asks for every distinct solution.
    pub fn all(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            limit: u64::MAX,
            listing: true,
            method: Method::Auto,
        }
    }

    /// Asks for the first `limit` solutions. After [`Self::all`], finding that many makes the
    /// search bounded; after [`Self::first`] it has found all that it was asked for.
    #[must_use]
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// Uses this method, where it can take the puzzle. That may change the order of the boards.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Hands each solution to `sink` as it is found, on this thread, until that breaks.
    pub fn each(&self, cx: &Search, mut sink: impl FnMut(Board) -> ControlFlow<()>) {
        if self.puzzle.obstacle().is_some() {
            return;
        }
        let stock = Stock::new(self.puzzle);
        let listing = Listing {
            stock: &stock,
            outlet: Outlet::new(&stock, self.limit, &mut sink, cx),
            method: self.method,
            cx,
        };
        let cut_short = self.limit == 0 || listing.run() == Err(Enough::Boards);
        if cut_short && self.listing {
            cx.skip("any further solutions");
        }
    }
}

impl Solver for Solve<'_> {
    type Output = Vec<Board>;

    fn search(&self, cx: &Search) -> Vec<Board> {
        let (mut boards, mut memory) = (Vec::new(), cx.reservation());
        self.each(cx, |board| {
            let fits = memory.grow(2 * size_of::<Board>() + size_of_val(board.pieces()));
            boards.push(board);
            if fits.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        boards
    }
}
