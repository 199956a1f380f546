//! Finding the boards themselves.
//!
//! The backtracker tries first, in a guessed order, which is all that a small or an easy puzzle
//! needs. A harder one gets a plan, a look in random places, and then a search of the whole tree.

mod lister;
mod reporter;

use std::cell::Cell;
use std::ops::ControlFlow;

use self::lister::Lister;
use self::reporter::Reporter;
use crate::tiles::compile::Compiled;
use crate::tiles::lint::Contradiction;
use crate::tiles::model::{Board, Puzzle};
use crate::tiles::search::work::share_done;
use crate::tiles::search::{Method, reuse};
use crate::{Search, Skip, Solver};

/// Finds solutions: one board for each that is distinct, in an order that depends only on the
/// puzzle and the [seed](Self::seed). Every board has passed [`Board::check`].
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
#[must_use]
pub struct Solve<'p> {
    puzzle: &'p Puzzle,
    limit: u64,
    /// Whether ending early cuts a list short.
    listing: bool,
    method: Method,
    seed: Option<u64>,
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
            seed: None,
        }
    }

    /// Asks for the first `limit` solutions. After [`Self::all`], finding that many makes the
    /// search bounded; after [`Self::first`] it has found all that it was asked for. A limit of 0
    /// searches nothing, and so proves nothing that counting the edges does not.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// Uses this method, where it can take the puzzle. That may change the order of the boards.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Finds the solutions in a random order, which is the same for the same seed. Not all orders
    /// are equally likely.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Hands each solution to `sink` as it is found, on this thread, until that breaks.
    pub fn each(&self, cx: &Search, sink: impl FnMut(Board) -> ControlFlow<()>) {
        self.each_with_fraction(cx, sink);
    }

    /// Like [`Self::each`]. If it is stopped, it returns about what share of the whole tree it has
    /// searched.
    pub(crate) fn each_with_fraction(
        &self,
        cx: &Search,
        mut sink: impl FnMut(Board) -> ControlFlow<()>,
    ) -> f64 {
        if Contradiction::find(self.puzzle).is_some() {
            return 1.0;
        }
        let (mut found, mut is_cut_short) = (0, self.limit == 0);
        let mut count_and_pass = |board: Board| {
            found += 1;
            if sink(board).is_continue() && found < self.limit {
                return ControlFlow::Continue(());
            }
            is_cut_short = self.listing || found < self.limit;
            ControlFlow::Break(())
        };
        let fraction = if self.limit > 0 {
            self.list(cx, &mut count_and_pass)
        } else {
            0.0
        };
        if is_cut_short {
            cx.skip_as(Skip::FurtherResults, "any further solutions");
        }
        fraction
    }

    fn list(&self, cx: &Search, sink: &mut dyn FnMut(Board) -> ControlFlow<()>) -> f64 {
        // The sink and the search each know if it was they that ended the listing.
        if self.method.leaves_to_reuse(self.puzzle) {
            let _ = reuse::each(self.puzzle, self.seed, cx, sink);
            return 0.0;
        }
        let compiled = &Compiled::new(self.puzzle, self.seed);
        let mut lister = Lister {
            compiled,
            reporter: Reporter::new(compiled, self.limit, sink, cx),
            wants_all: self.limit == u64::MAX,
            method: self.method,
            seed: self.seed,
            cx,
            nanoseconds: 0.0,
            done: &Cell::new(0.0),
        };
        let _ = lister.run();
        share_done(lister.done.get(), cx.steps(), lister.nanoseconds)
    }
}

impl Solver for Solve<'_> {
    type Output = Vec<Board>;

    fn search(&self, cx: &Search) -> Vec<Board> {
        let (mut boards, mut memory) = (Vec::new(), cx.reservation());
        self.each(cx, |board| {
            let fits = memory.grow(2 * size_of::<Board>() + size_of_val(board.cells()));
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
