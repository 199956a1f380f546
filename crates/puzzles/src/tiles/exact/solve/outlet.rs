//! Where solutions leave a search. It lets one of each set of turns through.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::Stopped;
use crate::tiles::exact::route::Route;
use crate::tiles::exact::stock::Stock;
use crate::tiles::exact::symmetry::{Turns, turned};
use crate::tiles::{Board, Tile};

/// Why a listing ends before its last solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enough {
    /// No more are wanted.
    Boards,
    /// The search was stopped.
    Work,
}

impl From<Stopped> for Enough {
    fn from(_: Stopped) -> Self {
        Self::Work
    }
}

pub struct Outlet<'a> {
    stock: &'a Stock<'a>,
    sink: &'a mut dyn FnMut(Board) -> ControlFlow<()>,
    wanted: u64,
    /// What has gone out by routes that may yet be given up.
    early: Vec<Vec<Tile>>,
    /// Every turn of what went out by routes that were given up.
    known: FxHashSet<Vec<Tile>>,
}

impl<'a> Outlet<'a> {
    pub fn new(
        stock: &'a Stock,
        wanted: u64,
        sink: &'a mut dyn FnMut(Board) -> ControlFlow<()>,
    ) -> Self {
        Self {
            stock,
            sink,
            wanted,
            early: Vec::new(),
            known: FxHashSet::default(),
        }
    }

    /// How many more boards are wanted.
    pub fn wanted(&self) -> u64 {
        self.wanted
    }

    /// Takes a solution from one of `routes`, which will find all the others too.
    pub fn offer<'r>(
        &mut self,
        routes: impl Iterator<Item = &'r Route<'r>> + Clone,
        picture: &[Tile],
    ) -> Result<(), Enough> {
        if self.known.contains(picture) || !is_first_of_its_turns(self.stock, routes, picture) {
            return Ok(());
        }
        self.wanted -= 1;
        match (self.sink)(self.stock.board(picture)) {
            ControlFlow::Continue(()) if self.wanted > 0 => Ok(()),
            _ => Err(Enough::Boards),
        }
    }

    /// The same for routes that may be given up for others.
    pub fn offer_early<'r>(
        &mut self,
        routes: impl Iterator<Item = &'r Route<'r>> + Clone,
        picture: Vec<Tile>,
    ) -> Result<(), Enough> {
        let wanted = self.wanted;
        self.offer(routes, &picture)?;
        if self.wanted < wanted {
            self.early.push(picture);
        }
        Ok(())
    }

    /// From now on, what has gone out early is held back in every turn.
    pub fn change_routes(&mut self) {
        let (puzzle, size) = (self.stock.puzzle, self.stock.puzzle.size());
        for picture in self.early.drain(..) {
            let turn = |quarters| {
                (0..size.cells())
                    .map(turned(size, |cell| picture[cell], quarters))
                    .collect()
            };
            self.known.extend(Turns::of(puzzle).all().map(turn));
        }
    }
}

/// Whether no turn of `picture` that `routes` also find is less than it.
pub fn is_first_of_its_turns<'r>(
    stock: &Stock,
    routes: impl Iterator<Item = &'r Route<'r>> + Clone,
    picture: &[Tile],
) -> bool {
    Turns::of(stock.puzzle).all().skip(1).all(|quarters| {
        let other = turned(stock.puzzle.size(), |cell| picture[cell], quarters);
        (0..picture.len()).map(other).ge(picture.iter().copied())
            || !(routes.clone()).any(|route| route.region.case.finds(stock, other))
    })
}
