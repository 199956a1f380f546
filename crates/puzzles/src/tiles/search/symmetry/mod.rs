//! Turns of the whole board. They decide which counts make up `distinct` ([`Term`]), and how a
//! search may skip boards that are turns of others ([`Breaking`]).

mod breaking;
mod pins;
mod terms;

pub use breaking::{Breaking, Case};
pub use pins::{Pin, Pins};
pub use terms::{Term, is_middle, loose_copies};

use crate::tiles::{Puzzle, Size, Tile};

/// A group of turns of the board, named by how many there are: 1, 2 or 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turns(u8);

impl Turns {
    pub const NONE: Self = Self(1);
    const HALF: Self = Self(2);
    const QUARTER: Self = Self(4);

    /// The turns that `distinct` does not tell apart.
    pub fn of(puzzle: &Puzzle) -> Self {
        let Size { columns, rows } = puzzle.size();
        match (puzzle.rotates(), columns == rows) {
            (false, _) => Self::NONE,
            (true, false) => Self::HALF,
            (true, true) => Self::QUARTER,
        }
    }

    pub fn count(self) -> u8 {
        self.0
    }

    /// Each of them in quarter turns clockwise, starting with 0.
    pub fn all(self) -> impl Iterator<Item = u8> + Clone {
        (0..self.0).map(move |nth| nth * self.least())
    }

    /// The quarters in the least of them that moves the board, or 4 if none does.
    pub fn least(self) -> u8 {
        4 / self.0
    }

    /// The groups within this one, from the smallest.
    fn subgroups(self) -> impl DoubleEndedIterator<Item = Self> {
        let groups = [Self::NONE, Self::HALF, Self::QUARTER].into_iter();
        groups.filter(move |group| group.0 <= self.0)
    }
}

/// Where `cell` goes when the board turns clockwise. Only a square turns by an odd number.
#[inline]
pub fn turn_cell(size: Size, cell: usize, quarters: u8) -> usize {
    let cell = match quarters & 2 {
        0 => cell,
        _ => size.cells() - 1 - cell,
    };
    if quarters & 1 == 0 {
        return cell;
    }
    let (row, column) = size.position(cell);
    size.cell(column, size.columns - 1 - row)
}

/// What each cell shows after a turn of the board, given what each showed before.
pub fn turned(
    size: Size,
    shown: impl Fn(usize) -> Tile + Copy,
    quarters: u8,
) -> impl Fn(usize) -> Tile + Copy {
    move |cell| shown(turn_cell(size, cell, 4 - quarters)).turned(quarters)
}
