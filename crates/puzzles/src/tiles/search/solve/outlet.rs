//! Where solutions leave a search. It lets one of each set of turns through, once.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::tiles::search::route::Route;
use crate::tiles::search::stock::Stock;
use crate::tiles::search::symmetry::{Turns, turned};
use crate::tiles::{Board, Puzzle, Tile};
use crate::{Reservation, Search, Stopped};

/// The most cells, over all boards, that are remembered.
const REMEMBERED: usize = 1 << 20;

/// Why a listing ends before its last solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enough {
    /// No more are wanted.
    Boards,
    /// No more can be remembered, so they must come in order from now on.
    Chances,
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
    /// The least turn of each board that went out by chance.
    known: FxHashSet<Vec<Tile>>,
    memory: Reservation<'a>,
}

impl<'a> Outlet<'a> {
    pub fn new(
        stock: &'a Stock,
        wanted: u64,
        sink: &'a mut dyn FnMut(Board) -> ControlFlow<()>,
        cx: &'a Search,
    ) -> Self {
        Self {
            stock,
            sink,
            wanted,
            known: FxHashSet::default(),
            memory: cx.reservation(),
        }
    }

    /// How many more boards are wanted.
    pub fn wanted(&self) -> u64 {
        self.wanted
    }

    /// Whether no board has come by chance.
    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// Whether it can take more boards by chance.
    pub fn has_room(&self) -> bool {
        self.known.len() * self.stock.puzzle.size().cells() < REMEMBERED
    }

    /// Takes a solution that may come again, in any turn.
    pub fn offer_by_chance(&mut self, picture: &[Tile]) -> Result<(), Enough> {
        if self.wanted == 1 && self.known.is_empty() {
            return self.deliver(picture);
        }
        if self.known.insert(least_turn(self.stock.puzzle, picture)) {
            self.deliver(picture)?;
            self.memory
                .grow(size_of_val(picture) + 3 * size_of::<Vec<Tile>>())?;
        }
        Ok(())
    }

    /// Takes a solution from one of `routes`, which find each just once.
    pub fn offer<'r>(
        &mut self,
        routes: impl Iterator<Item = &'r Route<'r>> + Clone,
        picture: &[Tile],
    ) -> Result<(), Enough> {
        let known = || self.known.contains(&least_turn(self.stock.puzzle, picture));
        if is_first_of_its_turns(self.stock, routes, picture) && (self.known.is_empty() || !known())
        {
            self.deliver(picture)?;
        }
        Ok(())
    }

    fn deliver(&mut self, picture: &[Tile]) -> Result<(), Enough> {
        self.wanted -= 1;
        match (self.sink)(self.stock.board(picture)) {
            ControlFlow::Continue(()) if self.wanted > 0 => Ok(()),
            _ => Err(Enough::Boards),
        }
    }
}

fn turn(puzzle: &Puzzle, picture: &[Tile], quarters: u8) -> impl Iterator<Item = Tile> {
    (0..picture.len()).map(turned(puzzle.size(), |cell| picture[cell], quarters))
}

fn least_turn(puzzle: &Puzzle, picture: &[Tile]) -> Vec<Tile> {
    let order = |&a: &u8, &b: &u8| turn(puzzle, picture, a).cmp(turn(puzzle, picture, b));
    turn(
        puzzle,
        picture,
        Turns::of(puzzle).all().min_by(order).unwrap_or(0),
    )
    .collect()
}

/// Whether no turn of `picture` that `routes` also find is less than it.
pub fn is_first_of_its_turns<'r>(
    stock: &Stock,
    routes: impl Iterator<Item = &'r Route<'r>> + Clone,
    picture: &[Tile],
) -> bool {
    Turns::of(stock.puzzle).all().skip(1).all(|quarters| {
        let other = turned(stock.puzzle.size(), |cell| picture[cell], quarters);
        turn(stock.puzzle, picture, quarters).ge(picture.iter().copied())
            || !(routes.clone()).any(|route| route.region.case.finds(stock, other))
    })
}
