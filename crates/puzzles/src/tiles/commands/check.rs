//! `tiles check`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::input::Input;
use crate::command::{InputError, Report, Status};
use crate::text::excerpt;
use crate::tiles::format::{Reading, Settings};
use crate::tiles::model::{Board, Joint, Puzzle};
use crate::tiles::tuning::diagnosis::STEPS_FOR_TURNS;
use crate::tiles::{Best, Rate};
use crate::{Budget, Solver};

/// A number with more digits is shown by its magnitude.
const MOST_DIGITS: usize = 30;
/// Only reused tiles can have more digits of arrangements, which take too long to work out.
const MOST_EXACT_DIGITS: f64 = 60_000.0;

/// Asks how a tile file is understood, and what is wrong with it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The settings that win over the file's.
    #[serde(flatten)]
    pub settings: Settings,
}

/// The result of `check`.
#[derive(Clone, Debug, Serialize)]
pub struct CheckReport {
    tiles: usize,
    /// `None` past [`MOST_EXACT_DIGITS`].
    arrangements: Option<String>,
    /// How many joints match, if every tile is placed.
    pub matched: Option<usize>,
    #[serde(rename = "edges")]
    joints: usize,
    /// How many tiles a person can expect to lay, if the puzzle has a solution and is small enough
    /// to [rate](Rate).
    pub difficulty: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mismatches: Option<Vec<[Touching; 2]>>,
    /// The puzzle, how its text was understood, and what looks wrong with it.
    #[serde(flatten)]
    pub input: Input,
}

/// One of the two edges of a joint.
#[derive(Clone, Debug, Serialize)]
struct Touching {
    tile: usize,
    row: usize,
    column: usize,
    side: &'static str,
    label: String,
}

impl CheckOptions {
    /// Checks the puzzle in `text`. A doubtful guess is a problem here, and no error.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<CheckReport, InputError> {
        let budget = budget.clone().start_clock();
        let input = Input::of(text, Reading::tentative(text, &self.settings))?;
        let puzzle = input.puzzle();
        let board = placed_board(puzzle, &budget);
        Ok(CheckReport {
            tiles: puzzle.tiles().len(),
            arrangements: (puzzle.arrangements_log10() < MOST_EXACT_DIGITS)
                .then(|| puzzle.arrangements().to_string()),
            matched: board.as_ref().map(|board| board.matched(puzzle)),
            joints: puzzle.topology().joint_count(),
            difficulty: board
                .is_none()
                .then(|| Rate::new(puzzle).solve(&budget).found)
                .flatten(),
            mismatches: board.as_ref().map(|board| mismatches(puzzle, board)),
            input,
        })
    }
}

/// The board of a puzzle that places every tile, with the best turns where it leaves them open.
fn placed_board(puzzle: &Puzzle, budget: &Budget) -> Option<Board> {
    if puzzle.placements().len() + puzzle.missing() < puzzle.topology().cells() {
        return None;
    }
    let brief = budget.clone().threads(1).steps(STEPS_FOR_TURNS);
    Board::placed(puzzle).or_else(|| Best::new(puzzle).solve(&brief).found)
}

fn mismatches(puzzle: &Puzzle, board: &Board) -> Vec<[Touching; 2]> {
    let topology = board.topology();
    let edge = |(cell, side): (usize, _)| {
        let (piece, (row, column)) = (board.cells()[cell]?, topology.position(cell));
        Some(Touching {
            tile: piece.tile + 1,
            row: row + 1,
            column: column + 1,
            side: topology.side_name(cell, side),
            label: puzzle.name(puzzle.shown(piece).edge(side)).into(),
        })
    };
    let both =
        |Joint { cell, side }| Some([edge((cell, side))?, edge(topology.across(cell, side)?)?]);
    board.mismatches(puzzle).filter_map(both).collect()
}

impl fmt::Display for Touching {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            tile,
            row,
            column,
            side,
            label,
        } = self;
        write!(
            f,
            "`{}` on the {side} of tile {tile} at {row},{column}",
            excerpt(label)
        )
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.input.reading())?;
        match self.matched {
            Some(matched) => writeln!(f, "Matched edges: {matched} of {}", self.joints)?,
            None => match &self.arrangements {
                Some(exact) => writeln!(f, "Arrangements: {}", readable(exact))?,
                None => writeln!(
                    f,
                    "Arrangements: about 10^{:.0}",
                    self.input.puzzle().arrangements_log10()
                )?,
            },
        }
        if let Some(tries) = self.difficulty {
            writeln!(
                f,
                "Difficulty: {} (tiles laid, by trial and error, before a solution)",
                readable(&tries.to_string())
            )?;
        }
        for [one, other] in self.mismatches.iter().flatten() {
            writeln!(f, "Mismatch: {one}, against {other}")?;
        }
        (self.input.warnings().iter()).try_for_each(|it| writeln!(f, "Problem: {it}"))?;
        if self.status() == Status::Found {
            writeln!(f, "No problems found.")?;
        }
        Ok(())
    }
}

impl Report for CheckReport {
    fn status(&self) -> Status {
        let all_match = self.matched.is_none_or(|matched| matched == self.joints);
        Status::from(self.input.warnings().is_empty() && all_match)
    }
}

/// A whole number with its digits in threes, or its magnitude if it is very long.
fn readable(digits: &str) -> String {
    if digits.len() > MOST_DIGITS {
        return format!(
            "about {}.{} x 10^{}",
            &digits[..1],
            &digits[1..3],
            digits.len() - 1
        );
    }
    let groups = digits.as_bytes().rchunks(3).rev();
    Vec::from_iter(groups.map(String::from_utf8_lossy)).join(",")
}
