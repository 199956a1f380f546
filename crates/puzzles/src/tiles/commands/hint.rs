//! `tiles hint`.

use std::fmt;

use serde::Deserialize;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::input::Input;
use super::report::{Finding, SearchReport};
use crate::command::InputError;
use crate::text::printable;
use crate::tiles::format::Settings;
use crate::tiles::model::{Board, Face, Piece, Placement, Puzzle, Shape};
use crate::tiles::{Advice, Hint};
use crate::{Budget, End};

/// Asks for one more tile of a solution, or for the placed tile that is wrong.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HintOptions {
    /// The settings that win over the file's, with the tiles that are placed so far.
    #[serde(flatten)]
    pub settings: Settings,
}

/// The result of `hint`.
pub type HintReport = SearchReport<NextStep>;

/// What to do next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NextStep {
    /// The advice, unless the search was stopped.
    pub advice: Option<Advice>,
    /// The tiles that were placed with their turns left open, as they lie in the solution that the
    /// advice leads to.
    pub turned: Vec<Placement>,
}

impl HintOptions {
    /// Gives a hint for the puzzle in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<HintReport, InputError> {
        let budget = budget.clone().start_clock();
        Ok(self.run_on(&Input::new(text, &self.settings)?, &budget))
    }

    /// Like [`Self::run`], for a text that has been read.
    pub fn run_on(&self, input: &Input, budget: &Budget) -> HintReport {
        let budget = budget.clone().start_clock();
        let puzzle = input.puzzle();
        let outcome = budget.run(|cx| {
            let (advice, solution) = Hint::new(puzzle).advice(cx).ok().unzip();
            let turned = solution.flatten().map(|board| turned(puzzle, &board));
            NextStep {
                advice,
                turned: turned.unwrap_or_default(),
            }
        });
        SearchReport::new(input, outcome, &budget)
    }
}

/// How `solution` has the placed tiles that could also lie in another way.
fn turned(puzzle: &Puzzle, solution: &Board) -> Vec<Placement> {
    let as_solved = |&placed: &Placement| {
        puzzle.pieces_for(placed).nth(1)?;
        let piece = solution.piece_at(placed.row, placed.column)?;
        Some(piece.placed((placed.row, placed.column)))
    };
    puzzle.placements().iter().filter_map(as_solved).collect()
}

impl Finding for NextStep {
    fn is_success(&self) -> bool {
        matches!(self.advice, Some(Advice::Place(_) | Advice::Solved))
    }

    fn is_empty(&self) -> bool {
        self.advice == Some(Advice::Impossible)
    }

    fn write(&self, puzzle: &Puzzle, end: &End, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verdict, wrong) = match &self.advice {
            None => return writeln!(f, "No hint yet; the search was {end}."),
            Some(Advice::Place(next)) => {
                for &placed in &self.turned {
                    write_tile("Keep", puzzle, placed, f)?;
                }
                write_tile("Put", puzzle, *next, f)?;
                return writeln!(f, "For the next hint, add --place '{next}'");
            }
            Some(Advice::Solved) => {
                writeln!(f, "The placed tiles solve the puzzle.")?;
                return (self.turned.iter()).try_for_each(|&it| write_tile("Keep", puzzle, it, f));
            }
            Some(Advice::Impossible) => {
                return writeln!(f, "There is no solution; the search was exhaustive.");
            }
            Some(Advice::RemoveOne(wrong)) if wrong.len() == 1 => ("this one is wrong", wrong),
            Some(Advice::RemoveOne(wrong)) => ("one of these is wrong; take off any one", wrong),
            Some(Advice::RemoveAll(wrong)) => ("several are wrong; take off these", wrong),
        };
        writeln!(
            f,
            "No solution has all the placed tiles. Of them, {verdict}:"
        )?;
        wrong
            .iter()
            .try_for_each(|placed| writeln!(f, "  tile {placed}"))
    }
}

/// Says where a tile lies, how it is turned, and what it then shows.
fn write_tile(
    verb: &str,
    puzzle: &Puzzle,
    placed: Placement,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let (board, cell) = (puzzle.topology(), puzzle.cell_of(placed));
    let piece = Piece::new(placed.tile, placed.turns.unwrap_or(0));
    let piece = piece.face(placed.face.unwrap_or_default());
    let face = match piece.face {
        Face::Front => "",
        Face::Back if puzzle.flips() => "turned over, and ",
        Face::Back => "with its second face up, ",
    };
    let (tile, row, column) = (placed.tile + 1, placed.row + 1, placed.column + 1);
    write!(
        f,
        "{verb} tile {tile} in row {row}, column {column}, {face}"
    )?;
    match (puzzle.shape(), piece.turns) {
        (Shape::Square, 0) => writeln!(f, "not turned:")?,
        (Shape::Square, 1) => writeln!(f, "turned a quarter clockwise:")?,
        (Shape::Square, 2) => writeln!(f, "turned upside down:")?,
        (Shape::Square, _) => writeln!(f, "turned a quarter anticlockwise:")?,
        // Other shapes have no obvious top from which to count turns.
        _ => writeln!(f, "so that it shows:")?,
    }
    let shown = puzzle.shown(piece);
    let edge = |side| {
        let label = printable(puzzle.name(shown.edge(side)));
        format!("{} {label}", board.side_name(cell, side))
    };
    let edges: Vec<_> = puzzle.shape().sides().map(edge).collect();
    writeln!(f, "  {}", edges.join(", "))
}

impl Serialize for NextStep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (next, remove_one, remove_all): (_, &[_], &[_]) = match &self.advice {
            Some(Advice::Place(next)) => (Some(next), &[], &[]),
            Some(Advice::RemoveOne(wrong)) => (None, wrong, &[]),
            Some(Advice::RemoveAll(wrong)) => (None, &[], wrong),
            _ => (None, &[], &[]),
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("hint", &next)?;
        map.serialize_entry("turned", &self.turned)?;
        map.serialize_entry("solved", &(self.advice == Some(Advice::Solved)))?;
        map.serialize_entry("remove_one", remove_one)?;
        map.serialize_entry("remove_all", remove_all)?;
        map.end()
    }
}
