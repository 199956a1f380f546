//! `puzzles tiles check`.

use std::io::Write;

use clap::Args;
use puzzles::tiles::{Best, Board, Puzzle};
use puzzles::{Budget, Solver};
use serde::Serialize;

use super::input::{About, TileFile};
use crate::exit::{Exit, Result};
use crate::session::Session;

/// Say how a tile file is understood, and what is wrong with it
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles check fridge.txt")]
pub struct Check {
    #[command(flatten)]
    file: TileFile,
}

#[derive(Serialize)]
struct Document {
    tiles: usize,
    arrangements: String,
    matched: Option<usize>,
    edges: usize,
    #[serde(flatten)]
    about: About,
}

impl Check {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let (_, input) = self.file.read()?;
        let puzzle = input.puzzle();
        let document = Document {
            tiles: puzzle.tiles().len(),
            arrangements: puzzle.arrangements().to_string(),
            matched: placed_board(puzzle).map(|board| board.matched(puzzle)),
            edges: puzzle.size().joints(),
            about: input.conclude(session, false)?,
        };
        if json {
            session.json(&document)?;
        } else {
            writeln!(session, "{}", input.reading)?;
            match document.matched {
                Some(matched) => {
                    writeln!(session, "Matched edges: {matched} of {}", document.edges)?
                }
                None => writeln!(
                    session,
                    "Arrangements: {}",
                    readable(&document.arrangements)
                )?,
            }
            for problem in &input.problems {
                writeln!(session, "Problem: {problem}")?;
            }
            if input.problems.is_empty() {
                writeln!(session, "No problems found.")?;
            }
        }
        Ok(Exit::from(input.problems.is_empty()))
    }
}

/// The board of a puzzle that places every tile, with the best turns where it leaves them open.
fn placed_board(puzzle: &Puzzle) -> Option<Board> {
    let all_placed = puzzle.placements().len() == puzzle.tiles().len();
    let brief = Budget::default().threads(1).steps(20_000_000);
    puzzle
        .placed_board()
        .or_else(|| all_placed.then(|| Best::new(puzzle).solve(&brief).found)?)
}

/// A whole number with its digits in threes, or its magnitude if it is very long.
fn readable(digits: &str) -> String {
    if digits.len() > 30 {
        return format!(
            "about {}.{} x 10^{}",
            &digits[..1],
            &digits[1..3],
            digits.len() - 1
        );
    }
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
