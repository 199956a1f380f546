//! Reading a board back from what a command printed, and the checkpoints of `best`.
//!
//! A checkpoint is the JSON of a result with two more fields, so whatever reads a saved result
//! reads a checkpoint too.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::command::InputError;
use crate::tiles::compile::{Filling, Kinds};
use crate::tiles::format::linked_placements;
use crate::tiles::model::{Board, BoardError, Face, Piece, Puzzle};
use crate::tiles::solvers::fingerprint;

/// Starts the line that lists a board which no link can show.
const PIECES_LINE: &str = "Tile/turns in each cell: ";

#[derive(Deserialize)]
struct Saved {
    boards: Vec<Vec<Vec<Option<SavedCell>>>>,
}

#[derive(Default, Deserialize)]
struct SavedCell {
    tile: Option<usize>,
    #[serde(default)]
    turns: u8,
    face: Option<u8>,
}

#[derive(Serialize, Deserialize)]
struct BestCheckpoint<T> {
    /// The fingerprint of the puzzle.
    puzzle: String,
    /// How many runs have written to it.
    runs: u64,
    #[serde(flatten)]
    found: T,
}

pub(super) fn write_checkpoint(found: &impl Serialize, puzzle: &Puzzle, runs: u64) -> String {
    let checkpoint = BestCheckpoint {
        puzzle: format!("{:016x}", fingerprint(puzzle)),
        runs,
        found,
    };
    serde_json::to_string(&checkpoint).expect("a board can be written as JSON") + "\n"
}

/// The board of a checkpoint, and the runs that have written to it.
pub(super) fn read_checkpoint(text: &str, puzzle: &Puzzle) -> Result<(Board, u64), InputError> {
    let checkpoint: BestCheckpoint<Saved> =
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|_| InputError::new("it is not a checkpoint of `best`"))?;
    if checkpoint.puzzle != format!("{:016x}", fingerprint(puzzle)) {
        return Err(InputError::new(
            "it is of another puzzle, or of other settings",
        ));
    }
    Ok((
        board_of(checkpoint.found.pieces()?, puzzle)?,
        checkpoint.runs,
    ))
}

/// Writes the line by which [`read_board`] knows a board: `5/1` is tile 5 with one turn, `5/1/2`
/// the same of its second face, and `-` an empty cell.
pub(super) fn write_pieces(board: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(PIECES_LINE.trim_end())?;
    for piece in board.cells() {
        match piece {
            None => f.write_str(" -")?,
            Some(it) if it.face == Face::Front => write!(f, " {}/{}", it.tile + 1, it.turns)?,
            Some(it) => write!(f, " {}/{}/{}", it.tile + 1, it.turns, it.face.number())?,
        }
    }
    writeln!(f)
}

/// The first board in a link, in the JSON of a result, or in the text of one.
pub(super) fn read_board(text: &str, puzzle: &Puzzle) -> Result<Board, InputError> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let listed = text
        .lines()
        .find_map(|line| line.trim().strip_prefix(PIECES_LINE));
    let pieces = if text.starts_with('{') {
        let saved: Saved = serde_json::from_str(text).map_err(|error| {
            InputError::new(format_args!(
                "it is not the JSON of a result with a board: {error}"
            ))
        })?;
        saved.pieces()?
    } else if let Some(line) = listed {
        let cells: Option<Vec<_>> = line.split_whitespace().map(SavedCell::parse).collect();
        let cells = cells.ok_or_else(|| InputError::new("its list of tiles cannot be read"))?;
        cells
            .iter()
            .map(SavedCell::piece)
            .collect::<Result<_, _>>()?
    } else {
        let linked = linked_placements(text, puzzle).ok_or_else(|| {
            InputError::new("it holds no board; give a viewer link, or what `best` printed")
        })?;
        let mut pieces = vec![None; puzzle.topology().cells()];
        for placed in linked.map_err(InputError::new)? {
            pieces[puzzle.cell_of(placed)] = puzzle.pieces_for(placed).next();
        }
        pieces
    };
    board_of(pieces, puzzle)
}

fn board_of(pieces: Vec<Option<Piece>>, puzzle: &Puzzle) -> Result<Board, InputError> {
    let (cells, empty) = (
        puzzle.topology().cells(),
        pieces.iter().filter(|it| it.is_none()),
    );
    if pieces.len() != cells {
        let message = format_args!("its board has {} cells, not {cells}", pieces.len());
        return Err(InputError::new(message));
    } else if empty.count() > puzzle.missing() {
        return Err(InputError::new(
            "its board is not full; `--link` places the tiles of a part of a board",
        ));
    }
    let board = Board::new(puzzle.topology().clone(), pieces);
    match board.check_layout(puzzle) {
        Ok(()) => Ok(board),
        // A link shows only edges, so a twin or another turn may stand for a placed tile.
        Err(error @ BoardError::Moved(_)) => {
            let kinds = Kinds::new(puzzle, None);
            let alike = Filling::of(&kinds, &board).board(&kinds);
            let is_kept = |&placed| {
                let at = |board: &Board| Some(puzzle.shown(board.cells()[puzzle.cell_of(placed)]?));
                at(&board) == at(&alike)
            };
            let fits =
                alike.check_layout(puzzle).is_ok() && puzzle.placements().iter().all(is_kept);
            fits.then_some(alike).ok_or_else(|| InputError::new(error))
        }
        Err(error) => Err(InputError::new(error)),
    }
}

impl Saved {
    fn pieces(&self) -> Result<Vec<Option<Piece>>, InputError> {
        let rows = (self.boards.first()).ok_or_else(|| InputError::new("it holds no board"))?;
        rows.iter()
            .flatten()
            .flatten()
            .map(SavedCell::piece)
            .collect()
    }
}

impl SavedCell {
    fn parse(word: &str) -> Option<Self> {
        if word == "-" {
            return Some(Self::default());
        }
        let mut parts = word.splitn(3, '/');
        Some(Self {
            tile: Some(parts.next()?.parse().ok()?),
            turns: parts.next()?.parse().ok()?,
            face: parts.next().map(str::parse).transpose().ok()?,
        })
    }

    fn piece(&self) -> Result<Option<Piece>, InputError> {
        match (self.tile, self.face) {
            (None, _) => Ok(None),
            (Some(0), _) => Err(InputError::new("tiles count from 1")),
            (Some(tile), None | Some(1)) => Ok(Some(Piece::new(tile - 1, self.turns))),
            (Some(tile), Some(2)) => Ok(Some(Piece::new(tile - 1, self.turns).face(Face::Back))),
            _ => Err(InputError::new("a face is 1 or 2")),
        }
    }
}
