//! Finding the boards themselves.

use std::ops::ControlFlow;

use super::backtrack::Backtracker;
use super::plan;
use super::route::Route;
use super::stock::Stock;
use super::symmetry::{Term, Turns, turned};
use crate::tiles::{Board, Puzzle, Tile};
use crate::{Search, Solver};

/// Finds solutions: one board for each that is distinct, in an order that depends only on the
/// puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Solve<'p> {
    puzzle: &'p Puzzle,
    limit: u64,
    /// Whether reaching the limit cuts a list short.
    listing: bool,
}

impl<'p> Solve<'p> {
    /// Asks for one solution.
    pub fn first(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            limit: 1,
            listing: false,
        }
    }

    /// Asks for every distinct solution.
    pub fn all(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            limit: u64::MAX,
            listing: true,
        }
    }

    /// Asks for at most this many. The search is bounded if it finds that many.
    #[must_use]
    pub fn limit(self, limit: u64) -> Self {
        Self {
            limit,
            listing: true,
            ..self
        }
    }

    /// Hands each solution to `sink`, on this thread, until that breaks.
    pub fn each(&self, cx: &Search, mut sink: impl FnMut(Board) -> ControlFlow<()>) {
        if self.puzzle.obstacle().is_some() {
            return;
        }
        let stock = Stock::new(self.puzzle);
        let routes = plan::guess(&stock, &Term::solutions(&stock));
        let mut meter = cx.meter();
        let mut left = self.limit;
        for route in &routes {
            let mut search = Backtracker::new(route, route.cells());
            while left > 0 && search.advance(route, |steps| meter.tick(steps)) == Ok(true) {
                let picture = route.picture(search.path());
                if is_first_of_its_turns(&stock, routes.iter(), &picture) {
                    left = if sink(stock.board(&picture)).is_break() {
                        0
                    } else {
                        left - 1
                    };
                }
            }
        }
        if left == 0 && self.listing {
            cx.skip("any further solutions");
        }
    }
}

impl Solver for Solve<'_> {
    type Output = Vec<Board>;

    fn search(&self, cx: &Search) -> Vec<Board> {
        let mut boards = Vec::new();
        self.each(cx, |board| {
            boards.push(board);
            ControlFlow::Continue(())
        });
        boards
    }
}

/// Whether no turn of `picture` that the routes also find is less than it.
pub fn is_first_of_its_turns<'a>(
    stock: &Stock,
    routes: impl Iterator<Item = &'a Route<'a>> + Clone,
    picture: &[Tile],
) -> bool {
    Turns::of(stock.puzzle).all().skip(1).all(|quarters| {
        let other = turned(stock.puzzle.size(), |cell| picture[cell], quarters);
        (0..picture.len()).map(other).ge(picture.iter().copied())
            || !routes
                .clone()
                .any(|route| route.region.case.finds(stock, other))
    })
}
