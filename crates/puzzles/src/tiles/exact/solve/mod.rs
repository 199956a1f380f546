//! Finding the boards themselves.
//!
//! The backtracker tries first, in a guessed order, which is all that a small or an easy puzzle
//! needs. A harder one gets a plan: the kernel finds the prefixes that have a solution, and the
//! backtracker goes over only those.

mod outlet;
mod relay;

use std::ops::ControlFlow;

pub use self::outlet::is_first_of_its_turns;
use self::outlet::{Enough, Outlet};
use super::Method;
use super::backtrack::{Backtracker, trial_steps};
use super::count::Shard;
use super::pace::Pace;
use super::plan::{self, Part, Purpose, Way};
use super::stock::Stock;
use super::symmetry::Term;
use super::work::{self, Cursor, Position, Searchers, Setup, Sizing};
use crate::tiles::{Board, Puzzle};
use crate::{Search, Solver};

/// How long the first batch takes each thread.
const FIRST_NANOSECONDS: f64 = 2e6;

/// The batches that the kernel is laid out for take this long.
const USUAL_NANOSECONDS: f64 = 1e9;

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

    /// Asks for the first `limit` of them. The search is bounded if it finds that many.
    #[must_use]
    pub fn limit(self, limit: u64) -> Self {
        Self {
            limit,
            listing: true,
            ..self
        }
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
        let mut outlet = Outlet::new(&stock, self.limit, &mut sink);
        let cut_short =
            self.limit == 0 || self.list(&stock, &mut outlet, cx) == Err(Enough::Boards);
        if cut_short && self.listing {
            cx.skip("any further solutions");
        }
    }

    fn list(&self, stock: &Stock, outlet: &mut Outlet, cx: &Search) -> Result<(), Enough> {
        let term = Term::solutions(stock);
        if self.method == Method::Auto && list_briefly(stock, &term, outlet, cx)? {
            return Ok(());
        }
        outlet.change_routes();
        let parts = plan::make(stock, (0, &term), Purpose::List, cx)?;
        (parts.iter()).try_for_each(|part| self.list_part(part, &parts, outlet, cx))
    }

    fn list_part(
        &self,
        part: &Part,
        parts: &[Part],
        outlet: &mut Outlet,
        cx: &Search,
    ) -> Result<(), Enough> {
        let Way::Tree { depth } = part.choice.way else {
            unreachable!("a plan for listing has no join");
        };
        let threads = work::threads(part, cx);
        let usual = Sizing::new(part, threads, USUAL_NANOSECONDS).units(cx) as f64;
        let setup = Setup::new(
            part,
            depth,
            usual.min(part.choice.units / 3.0),
            true,
            self.method,
            cx,
        )?;
        let mut searchers = Searchers::new(&setup, cx)?;
        let mut cursor =
            Cursor::new(part, Shard::WHOLE, Position::default()).expect("any part has a start");
        let mut sizing = Sizing::new(part, threads, FIRST_NANOSECONDS);
        let routes = parts.iter().map(|part| &part.route);
        while !cursor.has_ended() {
            let steps = cx.steps();
            let batch = cursor.batch(sizing.units(cx), &mut Pace::new(cx, 0))?;
            let _memory = cx.reserve(2 * batch.bytes())?;
            let batch = searchers.sift(batch)?;
            relay::list(part, &batch, threads, outlet.wanted(), cx, |path| {
                outlet.offer(routes.clone(), &part.route.picture(path))
            })?;
            if self.listing {
                cx.progress(cursor.position().units as f64 / part.choice.units);
            }
            sizing.learn(cx.steps() - steps);
        }
        Ok(())
    }
}

/// Lists with no plan, and says whether that ended in less time than making one would take.
fn list_briefly(
    stock: &Stock,
    term: &Term,
    outlet: &mut Outlet,
    cx: &Search,
) -> Result<bool, Enough> {
    let (routes, pace) = (plan::guess(stock, term), &mut Pace::new(cx, 0));
    for route in &routes {
        let mut allowance = trial_steps(route);
        let mut search = Backtracker::new(route, route.cells());
        loop {
            match search.advance_within(route, &mut allowance, pace)? {
                Some(true) => outlet.offer_early(routes.iter(), route.picture(search.path()))?,
                Some(false) => break,
                None => return Ok(false),
            }
            allowance = allowance.saturating_sub(4 * route.cells() as u64);
        }
    }
    Ok(true)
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
