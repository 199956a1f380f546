//! Writing a board as a link.

use std::fmt::Write;

use super::letters::{GREY, letters};
use crate::tiles::model::{Board, Matching, Outline, Puzzle, Usage};

/// `board_pieces` has three digits for each tile.
const MOST_NUMBERED: usize = 999;

impl Board {
    /// A link that shows this board of `puzzle` in the e2.bucas.name viewer. There is one for a
    /// rectangle that does not wrap, where equal labels meet and at most 22 are not the border.
    ///
    /// # Panics
    ///
    /// If the board has a tile or a face that `puzzle` lacks.
    pub fn link(&self, puzzle: &Puzzle) -> Option<String> {
        let board = self.topology();
        let Outline::Rectangle(size) = board.outline() else {
            return None;
        };
        if *puzzle.matching() != Matching::Same || board.wraps() || size.area() > Puzzle::MAX_TILES
        {
            return None;
        }
        let shown = |cell: usize| Some(puzzle.shown(self.cells()[cell]?));
        let shows_border = |(cell, side)| shown(cell).map(|it| it.edge(side)) == puzzle.border();
        // Grey inside would be scored as a mismatch, and a tile that is all grey as an empty cell.
        let is_only_outside = size.area() > 1
            && !board.joints().any(|joint| {
                let here = (joint.cell, joint.side);
                shows_border(here) || board.across(here.0, here.1).is_some_and(shows_border)
            });
        let letters = letters(puzzle, puzzle.border().filter(|_| is_only_outside))?;

        let (columns, rows) = (size.columns, size.rows);
        let mut link =
            format!("https://e2.bucas.name/#board_w={columns}&board_h={rows}&board_edges=");
        for (cell, side) in board.sides() {
            let letter = shown(cell).map_or(GREY, |tile| letters[tile.edge(side).index()]);
            link.push(char::from(b'a' + letter));
        }
        // Without numbers the viewer looks each tile up among those of Eternity II.
        let has_numbers = !puzzle.origin.unnumbered && puzzle.usage() != Usage::Any;
        if has_numbers && puzzle.tiles().len() <= MOST_NUMBERED {
            link += "&board_pieces=";
            for piece in self.cells() {
                write!(link, "{:03}", piece.map_or(0, |piece| piece.tile + 1)).ok()?;
            }
        }
        if let Some(order) = &puzzle.origin.motifs_order {
            write!(link, "&motifs_order={order}").ok()?;
        }
        Some(link)
    }
}
