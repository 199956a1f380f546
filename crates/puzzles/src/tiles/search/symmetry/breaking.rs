//! Searching one board of each set of turns, and giving it the weight of them all.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{Pin, Pins, Term, Turns, turn_cell, turned};
use crate::tiles::search::stock::Stock;
use crate::tiles::{Size, Spot, Tile};

/// A way to tell which turn of a board is the one to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Breaking {
    /// Every turn is searched.
    None,
    /// The turn in which the one, two or four cells in the middle read least. They are laid first.
    Core,
    /// The turn in which the only tile of this kind, which fits only corners, is in an early one.
    /// That is one case on a square, and two on any other rectangle.
    Corner(usize),
}

/// Some boards of a [`Term`], each of which stands for some of its turns.
#[derive(Clone, Debug)]
pub struct Case {
    pub pins: Pins,
    pub fold: Turns,
    /// The turns that are broken.
    turns: Turns,
    /// The cells that decide which turn is searched, unless the pins do.
    pub core: SmallVec<[usize; 4]>,
}

impl Term {
    fn symmetry(&self, stock: &Stock) -> Turns {
        match self.fold {
            Turns::NONE => self.pins.symmetry(stock),
            _ => Turns::NONE,
        }
    }

    /// The breakings that are valid here. The first is the best guess without an estimate.
    pub fn breakings(&self, stock: &Stock) -> SmallVec<[Breaking; 4]> {
        let (puzzle, size) = (stock.puzzle, stock.puzzle.size());
        let mut all = SmallVec::new();
        if self.symmetry(stock) != Turns::NONE && size.cells() > 1 {
            match puzzle.border() {
                None => all.push(Breaking::Core),
                Some(border) if !stock.faces_inward(border) => {
                    let outer = size.outer_sides(0).iter().filter(|&&outer| outer).count();
                    let corners = stock.kinds.iter().enumerate().filter(|(_, kind)| {
                        let edges = kind.tile.edges().into_iter();
                        kind.copies == 1 && edges.filter(|&edge| edge == border).count() == outer
                    });
                    all.extend(corners.map(|(kind, _)| Breaking::Corner(kind)).take(4));
                }
                Some(_) => {}
            }
        }
        all.push(Breaking::None);
        all
    }

    /// The cases whose weighted counts add up to this term's.
    pub fn cases(&self, stock: &Stock, breaking: Breaking) -> Vec<Case> {
        let (size, turns) = (stock.puzzle.size(), self.symmetry(stock));
        let case = |pins, turns, core| Case {
            pins,
            fold: self.fold,
            turns,
            core,
        };
        match breaking {
            Breaking::None => vec![case(self.pins.clone(), Turns::NONE, SmallVec::new())],
            Breaking::Core => vec![case(self.pins.clone(), turns, middle_cells(size))],
            Breaking::Corner(kind) => (0..size.cells())
                .filter(|&cell| size.spot(cell) == Spot::Corner)
                .filter(|&cell| turns.all().all(|n| cell <= turn_cell(size, cell, n)))
                .map(|cell| Pin::new(stock, cell, kind, |_| true))
                .filter_map(|pin| Pins::all_of(self.pins.iter().chain([pin])))
                .map(|pins| case(pins, turns, SmallVec::new()))
                .collect(),
        }
    }
}

fn middle_cells(size: Size) -> SmallVec<[usize; 4]> {
    let middle = |length: usize| (length - 1) / 2..=length / 2;
    let row = |row| middle(size.columns).map(move |column| size.cell(row, column));
    middle(size.rows).flat_map(row).collect()
}

impl Case {
    /// How many boards this one stands for, or 0 if another stands for it. Only the cells of the
    /// core are looked at.
    pub fn weight(&self, size: Size, shown: impl Fn(usize) -> Tile + Copy) -> u8 {
        if self.core.is_empty() {
            return self.turns.count();
        }
        let mut alike = 1;
        for quarters in self.turns.all().skip(1) {
            let cells = self.core.iter().copied();
            match (cells.clone().map(shown)).cmp(cells.map(turned(size, shown, quarters))) {
                Ordering::Less => {}
                Ordering::Equal => alike += 1,
                Ordering::Greater => return 0,
            }
        }
        self.turns.count() / alike
    }

    /// Whether a search of this case finds the board that shows this, whose edges all meet.
    pub fn finds(&self, stock: &Stock, shown: impl Fn(usize) -> Tile + Copy) -> bool {
        let obeyed = |pin: Pin| pin.admits(stock, shown(pin.cell));
        self.pins.iter().all(obeyed) && self.weight(stock.puzzle.size(), shown) > 0
    }
}
