//! `distinct` as a sum of plain counts.
//!
//! By Burnside's lemma, the classes of boards under turning are the average, over the turns, of
//! the boards that a turn leaves as they are. Placed tiles spoil that, because a turn of a
//! solution need not be one. So the lemma is applied to the boards that obey the placements in
//! some turn, and those are counted by inclusion and exclusion. Nearly always, all terms but the
//! first are impossible at a glance.

use super::{Pin, Pins, Turns, turn_cell};
use crate::tiles::search::stock::Stock;
use crate::tiles::{Puzzle, Size, Tile};

/// The boards that obey some pins and that some turns leave as they are.
#[derive(Clone, Debug)]
pub struct Term {
    /// Its position in [`Self::all`].
    pub number: usize,
    /// Only cells that stand for their turns by `fold` are pinned.
    pub pins: Pins,
    pub fold: Turns,
    /// How often its count goes into `distinct` times the number of turns.
    pub multiple: i8,
}

impl Term {
    /// The term that counts the solutions themselves.
    pub fn solutions(stock: &Stock) -> Self {
        Self {
            number: 0,
            pins: Pins::placed(stock),
            fold: Turns::NONE,
            multiple: 0,
        }
    }

    /// All terms that might not be zero. The first is [`Self::solutions`].
    pub fn all(stock: &Stock) -> Vec<Self> {
        let (size, turns) = (stock.puzzle.size(), Turns::of(stock.puzzle));
        let mut terms = vec![Self::solutions(stock)];
        let mut images: Vec<_> = turns.all().map(|n| terms[0].pins.turned(size, n)).collect();
        images.sort_unstable();
        images.dedup();
        for subset in 1..1u8 << images.len() {
            let chosen = (images.iter().enumerate()).filter(|(nth, _)| subset >> nth & 1 == 1);
            let Some(pins) = Pins::all_of(chosen.flat_map(|(_, pins)| pins.iter())) else {
                continue;
            };
            let sign = if subset.count_ones() % 2 == 1 { 1 } else { -1 };
            for fold in turns.subgroups() {
                // The quarter turns to the left and to the right leave the same boards alone.
                let multiple = if fold == Turns::QUARTER {
                    2 * sign
                } else {
                    sign
                };
                let Some(pins) = folded(stock, &pins, fold) else {
                    continue;
                };
                let alike = |term: &&mut Self| {
                    term.fold == fold && turns.all().any(|n| term.pins.turned(size, n) == pins)
                };
                match terms.iter_mut().find(alike) {
                    Some(term) => term.multiple += multiple,
                    None => terms.push(Self {
                        number: terms.len(),
                        pins,
                        fold,
                        multiple,
                    }),
                }
            }
        }
        terms
    }
}

/// `pins` moved to the cells that stand for their turns, unless the tiles cannot lie like that.
fn folded(stock: &Stock, pins: &Pins, fold: Turns) -> Option<Pins> {
    let size = stock.puzzle.size();
    let kinds = stock.kinds.iter().map(|kind| kind.copies);
    let mut odd = (kinds.enumerate()).filter(|(_, copies)| copies % usize::from(fold.count()) != 0);
    // The copies of a kind lie in whole orbits, but for a symmetric tile in the middle.
    let middle = odd.next().map(|(kind, _)| {
        let symmetric = |tile: Tile| tile.turned(fold.least()) == tile;
        Pin::new(stock, size.cells() / 2, kind, symmetric)
    });
    if odd.next().is_some() {
        return None;
    }
    let moved = (pins.iter()).map(|pin| pin.turned(size, fold.to_stand_in(size, pin.cell)));
    let pins = Pins::all_of(moved.chain(middle))?;
    loose_copies(stock, &pins, fold).map(|_| pins)
}

/// For each kind, the copies that `pins` leave for the cells that stand for their turns by
/// `fold`, unless the pins take more than there are.
pub fn loose_copies(stock: &Stock, pins: &Pins, fold: Turns) -> Option<Vec<u16>> {
    let mut copies: Vec<_> = stock.kinds.iter().map(|kind| kind.copies).collect();
    let orbit = usize::from(fold.count());
    for pin in pins.iter() {
        let taken = if is_middle(stock.puzzle, pin.cell) {
            1
        } else {
            orbit
        };
        copies[pin.kind] = copies[pin.kind].checked_sub(taken)?;
    }
    Some(copies.into_iter().map(|n| (n / orbit) as u16).collect())
}

/// Whether turning the board leaves `cell` where it is.
pub fn is_middle(puzzle: &Puzzle, cell: usize) -> bool {
    turn_cell(puzzle.size(), cell, 2) == cell
}

impl Turns {
    /// The quarter turns that take `cell` to the cell that stands for its orbit. Those cells make
    /// up one end of a long board, so that few edges are open at a time in a search of them.
    pub fn to_stand_in(self, size: Size, cell: usize) -> u8 {
        let rank = |&quarters: &u8| {
            let (row, column) = size.position(turn_cell(size, cell, quarters));
            if size.columns > size.rows {
                (column, row)
            } else {
                (row, column)
            }
        };
        match self {
            Self::NONE => 0,
            _ => self.all().min_by_key(rank).unwrap_or(0),
        }
    }
}
