//! `puzzles tiles hint`.

use std::io::{self, Write};

use clap::Args;
use puzzles::Solver;
use puzzles::text::printable;
use puzzles::tiles::{self, Advice, Piece, Placement, Puzzle, Side};
use serde::Serialize;

use super::input::{About, TileFile};
use crate::ended::Ended;
use crate::exit::{Exit, Result};
use crate::session::Session;

/// Give one more tile of a solution, or say which placed tile is wrong
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles hint fridge.txt --place '4 at 2,2'")]
pub struct Hint {
    #[command(flatten)]
    file: TileFile,
}

#[derive(Serialize)]
struct Document {
    hint: Option<Placed>,
    solved: bool,
    /// Taking off any one of these is enough.
    remove_one: Vec<Placed>,
    remove_all: Vec<Placed>,
    #[serde(flatten)]
    about: About,
}

#[derive(Serialize)]
struct Placed {
    tile: usize,
    row: usize,
    column: usize,
    turns: Option<u8>,
}

impl From<&Placement> for Placed {
    fn from(
        &Placement {
            tile,
            row,
            column,
            turns,
            ..
        }: &Placement,
    ) -> Self {
        Self {
            tile: tile + 1,
            row: row + 1,
            column: column + 1,
            turns,
        }
    }
}

impl Hint {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let input = self.file.load(session)?;
        let outcome = tiles::Hint::new(input.puzzle()).solve(&session.budget());
        let (advice, end) = session.record(outcome);
        match &advice {
            _ if json => {}
            Some(advice) => tell(session, input.puzzle(), advice)?,
            None => writeln!(session, "No hint yet; the search was {end}.")?,
        }
        let about = input.conclude(session, advice == Some(Advice::Impossible))?;
        if json {
            let mut document = Document {
                hint: None,
                solved: false,
                remove_one: Vec::new(),
                remove_all: Vec::new(),
                about,
            };
            match &advice {
                Some(Advice::Place(next)) => document.hint = Some(next.into()),
                Some(Advice::Solved) => document.solved = true,
                Some(Advice::RemoveOne(wrong)) => {
                    document.remove_one.extend(wrong.iter().map(Placed::from))
                }
                Some(Advice::RemoveAll(wrong)) => {
                    document.remove_all.extend(wrong.iter().map(Placed::from))
                }
                Some(Advice::Impossible) | None => {}
            }
            session.json(&Ended::new(&end, document))?;
        }
        Ok(Exit::after(
            &end,
            matches!(advice, Some(Advice::Place(_) | Advice::Solved)),
        ))
    }
}

fn tell(session: &mut Session, puzzle: &Puzzle, advice: &Advice) -> io::Result<()> {
    let (verdict, wrong) = match advice {
        Advice::Place(next) => return tell_next(session, puzzle, *next),
        Advice::Solved => {
            return writeln!(session, "Every tile is placed, and the puzzle is solved.");
        }
        Advice::Impossible => {
            return writeln!(session, "There is no solution; the search was exhaustive.");
        }
        Advice::RemoveOne(wrong) if wrong.len() == 1 => ("this one is wrong", wrong),
        Advice::RemoveOne(wrong) => ("one of these is wrong; take off any one", wrong),
        Advice::RemoveAll(wrong) => ("several are wrong; take off these", wrong),
    };
    writeln!(
        session,
        "No solution has all the placed tiles. Of them, {verdict}:"
    )?;
    wrong
        .iter()
        .try_for_each(|placed| writeln!(session, "  tile {placed}"))
}

fn tell_next(session: &mut Session, puzzle: &Puzzle, next: Placement) -> io::Result<()> {
    let Placed {
        tile, row, column, ..
    } = Placed::from(&next);
    let turns = next.turns.unwrap_or(0);
    let turned = [
        "not turned",
        "turned a quarter clockwise",
        "turned upside down",
        "turned a quarter anticlockwise",
    ];
    let shown = puzzle.shown(Piece::new(next.tile, turns));
    let edges =
        Side::ALL.map(|side| format!("{side} {}", printable(puzzle.name(shown.edge(side)))));
    writeln!(
        session,
        "Put tile {tile} in row {row}, column {column}, {}:",
        turned[usize::from(turns)]
    )?;
    writeln!(session, "  {}", edges.join(", "))?;
    writeln!(session, "For the next hint, add --place '{next}'")
}
