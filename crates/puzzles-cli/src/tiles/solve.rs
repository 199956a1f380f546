//! `puzzles tiles solve`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use puzzles::End;
use puzzles::tiles::{self, Board, Puzzle};
use serde::Serialize;

use super::boards::{self, Rows};
use super::input::{About, TileFile};
use super::watch::watch;
use crate::ended::Ended;
use crate::exit::{Exit, Result};
use crate::session::Session;

/// Find a solution and draw it, or say why there is none
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles solve fridge.txt --svg fridge.svg")]
pub struct Solve {
    /// Give every solution that is not a turn of another
    #[arg(long)]
    all: bool,
    /// Give at most this many solutions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Also draw the first solution in this SVG file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Show the search, with this many milliseconds for each try [default: 100]
    #[arg(long, value_name = "MS", num_args = 0..=1, default_missing_value = "100")]
    watch: Option<u32>,
    #[command(flatten)]
    file: TileFile,
}

/// The JSON fields after `boards`.
#[derive(Serialize)]
struct Rest {
    link: Option<String>,
    #[serde(flatten)]
    about: About,
}

impl Solve {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let input = self.file.load(session)?;
        let puzzle = input.puzzle();
        let several = self.all || self.limit.is_some();
        let limit = self.limit.unwrap_or(if several { u64::MAX } else { 1 });
        let budget = if self.watch.is_some() {
            session.limits()
        } else {
            session.budget()
        };
        if json {
            write!(session, r#"{{"boards":["#)?;
        }
        let mut listing = Listing {
            session,
            puzzle,
            json,
            several,
            count: 0,
            first: None,
        };
        let outcome = budget.run(|cx| -> io::Result<()> {
            if let Some(pause) = self.watch {
                let pause = Duration::from_millis(pause.into());
                let found = watch(listing.session, puzzle, pause, limit, cx)?;
                if several && found.len() as u64 == limit {
                    cx.skip("any further solutions");
                }
                return found.into_iter().try_for_each(|board| listing.add(board));
            }
            let solve = if several {
                tiles::Solve::all(puzzle).limit(limit)
            } else {
                tiles::Solve::first(puzzle)
            };
            let mut written = Ok(());
            solve.each(cx, |board| {
                written = listing.add(board);
                if written.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            written
        });
        let Listing { count, first, .. } = listing;
        let (written, end) = session.record(outcome);
        written?;
        if !json && count > 0 {
            boards::caption(session, puzzle, first.as_ref().filter(|_| count == 1))?;
        }
        if !json {
            summarise(session, count, several, &end)?;
        }
        let about = input.conclude(session, count == 0 && end.is_exhaustive())?;
        if json {
            let rest = Rest {
                link: first.as_ref().and_then(|board| board.link(puzzle)),
                about,
            };
            let rest = serde_json::to_string(&Ended::new(&end, rest)).map_err(io::Error::from)?;
            writeln!(session, "],{}", &rest[1..])?;
        }
        boards::save(self.svg.as_deref(), puzzle, first.as_ref())?;
        Ok(Exit::after(&end, count > 0))
    }
}

fn summarise(session: &mut Session, count: u64, several: bool, end: &End) -> io::Result<()> {
    let plural = if count == 1 { "" } else { "s" };
    match end {
        End::Stopped(why) if count == 0 => writeln!(session, "No solution found so far: {why}."),
        End::Stopped(why) => writeln!(
            session,
            "At least {count} distinct solution{plural}: {why}."
        ),
        _ if count == 0 => writeln!(session, "There is no solution; the search was exhaustive."),
        End::Bounded(_) => writeln!(
            session,
            "The first {count} distinct solution{plural}; there may be more."
        ),
        End::Exhaustive if several => writeln!(
            session,
            "{count} distinct solution{plural}; the search was exhaustive."
        ),
        End::Exhaustive => Ok(()),
    }
}

/// Prints the boards as they are found, so that a long list takes no memory.
struct Listing<'a> {
    session: &'a mut Session,
    puzzle: &'a Puzzle,
    json: bool,
    several: bool,
    count: u64,
    first: Option<Board>,
}

impl Listing<'_> {
    fn add(&mut self, board: Board) -> io::Result<()> {
        self.count += 1;
        if self.json {
            write!(self.session, "{}", if self.count > 1 { "," } else { "" })?;
            serde_json::to_writer(&mut *self.session, &Rows(&board))?;
        } else {
            if self.several {
                writeln!(self.session, "Solution {}", self.count)?;
            }
            boards::draw(self.session, self.puzzle, &board)?;
        }
        self.first.get_or_insert(board);
        // Where solutions are rare the next may be long in coming, and where many, flushing is slow.
        if self.count <= 100 {
            self.session.flush()
        } else {
            Ok(())
        }
    }
}
