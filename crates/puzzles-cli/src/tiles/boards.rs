//! Showing a board: in the terminal, in JSON and in a file.

use std::io::Write;
use std::path::Path;

use puzzles::tiles::{Board, Picture, Puzzle};
use serde::{Serialize, Serializer};

use crate::exit::Result;
use crate::files::write_atomically;
use crate::session::Session;

/// A board in JSON: rows of cells, with tiles counted from 1.
pub struct Rows<'a>(pub &'a Board);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Cell {
            tile: usize,
            turns: u8,
        }
        serializer.collect_seq(self.0.rows().map(|row| {
            let cells = row.iter().map(|piece| Cell {
                tile: piece.tile + 1,
                turns: piece.turns,
            });
            cells.collect::<Vec<_>>()
        }))
    }
}

pub fn draw(session: &mut Session, puzzle: &Puzzle, board: &Board) -> std::io::Result<()> {
    let picture = Picture::new(puzzle, board).colour(session.colour());
    write!(session, "{picture}")
}

/// How to read the pictures, and a link to the board if it has one.
pub fn caption(
    session: &mut Session,
    puzzle: &Puzzle,
    board: Option<&Board>,
) -> std::io::Result<()> {
    if puzzle.rotates() {
        writeln!(session, "{}", Picture::LEGEND)?;
    }
    match board.and_then(|board| board.link(puzzle)) {
        Some(link) => writeln!(session, "In a viewer: {link}"),
        None => Ok(()),
    }
}

/// Writes the SVG picture, if one was asked for and there is a board.
pub fn save(path: Option<&Path>, puzzle: &Puzzle, board: Option<&Board>) -> Result<()> {
    match path.zip(board) {
        Some((path, board)) => write_atomically(path, Picture::new(puzzle, board).svg().as_bytes()),
        None => Ok(()),
    }
}
