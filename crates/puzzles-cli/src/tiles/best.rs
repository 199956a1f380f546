//! `puzzles tiles best`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use puzzles::{End, Solver, tiles};
use serde::Serialize;

use super::boards::{self, Rows};
use super::input::{About, TileFile};
use crate::ended::Ended;
use crate::exit::{Exit, Result};
use crate::session::Session;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Find a full board with as many matched edges as possible, in 10 s or the --time-limit
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  puzzles tiles best eternity2.txt --time-limit 1m --svg best.svg"
)]
pub struct Best {
    /// Also draw the board in this SVG file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// The seed of the random choices; another gives another board
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    file: TileFile,
}

#[derive(Serialize)]
struct Document<'a> {
    boards: Vec<Rows<'a>>,
    matched: Option<usize>,
    edges: usize,
    link: Option<String>,
    #[serde(flatten)]
    about: About,
}

impl Best {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let input = self.file.load(session)?;
        let puzzle = input.puzzle();
        session.options.time_limit.get_or_insert(DEFAULT_TIME);
        let outcome = tiles::Best::new(puzzle)
            .seed(self.seed)
            .solve(&session.budget());
        let (board, end) = session.record(outcome);
        let (matched, edges) = (
            board.as_ref().map(|board| board.matched(puzzle)),
            puzzle.size().joints(),
        );
        match board.as_ref().zip(matched) {
            _ if json => {}
            Some((board, matched)) => {
                boards::draw(session, puzzle, board)?;
                boards::caption(session, puzzle, Some(board))?;
                write!(session, "{matched} of {edges} edges match")?;
                match &end {
                    _ if matched == edges => writeln!(session, ": this is a solution.")?,
                    End::Stopped(why) => writeln!(
                        session,
                        "; X marks the rest. There may be a better board: {why}."
                    )?,
                    _ => writeln!(session, "; X marks the rest. No board is better.")?,
                }
            }
            None => writeln!(session, "No board keeps the border and the placed tiles.")?,
        }
        let about = input.conclude(session, board.is_none())?;
        if json {
            let link = board.as_ref().and_then(|board| board.link(puzzle));
            let boards = board.iter().map(Rows).collect();
            session.json(&Ended::new(
                &end,
                Document {
                    boards,
                    matched,
                    edges,
                    link,
                    about,
                },
            ))?;
        }
        boards::save(self.svg.as_deref(), puzzle, board.as_ref())?;
        // Running out of time is how this search usually ends, and no failure.
        Ok(if session.interrupt().is_cancelled() {
            Exit::Stopped
        } else {
            Exit::from(board.is_some())
        })
    }
}
