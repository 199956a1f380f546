//! One board of a listing, in each format.

use std::fmt::{self, Write};

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::tiles::Picture;
use crate::tiles::model::{Board, Label, Puzzle};

/// A solution as `solve` hands it out. Its text is a picture, with ANSI colours for `{:#}`, and
/// its JSON is a line of JSON Lines.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Solution<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// The board.
    pub board: &'a Board,
    /// Its place in the listing, from 1.
    pub number: u64,
    pub(super) is_one_of_several: bool,
}

impl Solution<'_> {
    /// The first row of a listing in CSV. Each cell of the board has a column for its tile, one for
    /// its turns and, if tiles have two faces, one for its face.
    pub fn csv_header(puzzle: &Puzzle) -> String {
        let mut header = String::from("solution");
        for (row, column) in puzzle.topology().positions() {
            for field in &["tile", "turns", "face"][..csv_fields(puzzle)] {
                let _ = write!(header, ",{field}_{}_{}", row + 1, column + 1);
            }
        }
        header
    }

    /// Its row of CSV. An empty cell of the board has empty columns.
    pub fn csv(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let fields = csv_fields(self.puzzle);
            write!(f, "{}", self.number)?;
            self.board.cells().iter().try_for_each(|piece| match piece {
                None => f.write_str(&",,,"[..fields]),
                Some(it) if fields == 2 => write!(f, ",{},{}", it.tile + 1, it.turns),
                Some(it) => write!(f, ",{},{},{}", it.tile + 1, it.turns, it.face.number()),
            })
        })
    }
}

fn csv_fields(puzzle: &Puzzle) -> usize {
    2 + usize::from(puzzle.flips() || puzzle.inventory().has_backs())
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_one_of_several {
            writeln!(f, "Solution {}", self.number)?;
        }
        let picture = Picture::new(self.puzzle, self.board).colour(f.alternate());
        write!(f, "{picture}")
    }
}

impl Serialize for Solution<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("board", self.board)?;
        if self.puzzle.missing() > 0 {
            map.serialize_entry("missing", &MissingTile::all(self.puzzle, self.board))?;
        }
        map.end()
    }
}

/// An empty cell, and what its tile must have shown.
#[derive(Clone, Debug, Serialize)]
pub(super) struct MissingTile {
    row: usize,
    column: usize,
    /// For each side, the labels that would fit, or `None` if any would.
    edges: Vec<Option<Vec<String>>>,
}

impl MissingTile {
    pub fn all(puzzle: &Puzzle, board: &Board) -> Vec<Self> {
        let names = |labels: Vec<Label>| labels.iter().map(|&it| puzzle.name(it).into()).collect();
        let describe = |cell| {
            let (row, column) = board.topology().position(cell);
            let edges = board.edges_wanted(puzzle, cell).into_iter();
            Self {
                row: row + 1,
                column: column + 1,
                edges: edges.map(|labels| labels.map(names)).collect(),
            }
        };
        let cells = 0..board.cells().len();
        let empty = cells.filter(|&cell| board.cells()[cell].is_none());
        empty.map(describe).collect()
    }
}
