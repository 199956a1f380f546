//! `puzzles tiles count`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzles::tiles::{self, Checkpoint, Counts, LongCount, Method, Puzzle, Shard};
use puzzles::{End, Solver};
use serde::Serialize;

use super::input::{About, TileFile};
use crate::ended::Ended;
use crate::exit::{Exit, Failure, Result};
use crate::files::{Source, write_atomically};
use crate::session::Session;

/// The time between two saves is at least this many times what the last one took.
const SAVE_SPACING: u32 = 20;

/// Count the solutions
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  puzzles tiles count fridge.txt\n  \
    puzzles tiles count big.txt --shard 2/5 --checkpoint 2.state --format json > 2.json")]
pub struct Count {
    /// Count only share K of N, for `tiles merge` to add up
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Save the progress in this file, and resume from it if it exists
    #[arg(long, value_name = "STATE")]
    checkpoint: Option<PathBuf>,
    /// How to search; all give the same counts, so one can check another
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = methods())]
    method: Method,
    #[command(flatten)]
    file: TileFile,
}

fn methods() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::available().map(Method::name)).map(|name| {
        let named = Method::available().find(|method| method.name().eq_ignore_ascii_case(&name));
        named.unwrap_or_default()
    })
}

/// The three counts in JSON.
#[derive(Debug, PartialEq, Serialize, serde::Deserialize)]
pub struct Figures {
    solutions: String,
    distinct: String,
    labelled: String,
}

impl Figures {
    pub fn new(counts: &Counts) -> Self {
        Self {
            solutions: counts.solutions.to_string(),
            distinct: counts.distinct.to_string(),
            labelled: counts.labelled.to_string(),
        }
    }

    pub fn print(&self, session: &mut Session, exact: bool) -> io::Result<()> {
        let bound = if exact { "" } else { "at least " };
        writeln!(
            session,
            "Solutions: {bound}{} (boards that look different)",
            self.solutions
        )?;
        writeln!(
            session,
            "Distinct:  {bound}{} (turns of a board counted once)",
            self.distinct
        )?;
        writeln!(
            session,
            "Labelled:  {bound}{} (every tile and turn told apart)",
            self.labelled
        )
    }
}

#[derive(Serialize)]
struct Document {
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Checkpoint>,
    #[serde(flatten)]
    about: About,
}

impl Count {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let input = self.file.load(session)?;
        let (counts, state, end) = if self.shard.is_some() || self.checkpoint.is_some() {
            let (state, end) = self.count_long(input.puzzle(), session)?;
            (state.counts(), Some(state), end)
        } else {
            let count = tiles::Count::new(input.puzzle()).method(self.method);
            let outcome = count.solve(&session.budget());
            let (counts, end) = session.record(outcome);
            (counts, None, end)
        };
        let figures = Figures::new(&counts);
        let any = counts != Counts::default();
        let impossible = end.is_exhaustive() && !any;
        if json {
            let document = Document {
                figures,
                shard: self.shard.map(|shard| shard.to_string()),
                result: self.shard.and(state),
                about: input.conclude(session, impossible)?,
            };
            session.json(&Ended::new(&end, document))?;
        } else {
            figures.print(session, end.is_exhaustive())?;
            writeln!(session, "The search was {end}.")?;
            if let Some(state) = state {
                self.print_state(&state, session)?;
            }
            input.conclude(session, impossible)?;
        }
        Ok(Exit::after(&end, any || self.shard.is_some()))
    }

    fn count_long(&self, puzzle: &Puzzle, session: &mut Session) -> Result<(Checkpoint, End)> {
        let count = LongCount::new(puzzle, self.shard.unwrap_or(Shard::WHOLE)).method(self.method);
        let Some(path) = &self.checkpoint else {
            let outcome = count.solve(&session.budget());
            return Ok(session.record(outcome));
        };
        let save = |state: &Checkpoint| write_atomically(path, format!("{state}\n").as_bytes());
        let count = resume(count, path)?;
        // A file that cannot be written must show before the work, not after it.
        let mut due = Instant::now();
        let mut save_if_due = |state: &Checkpoint| {
            let start = Instant::now();
            if start >= due {
                save(state)?;
                due =
                    Instant::now() + (start.elapsed() * SAVE_SPACING).min(Duration::from_secs(60));
            }
            Ok::<(), Failure>(())
        };
        save_if_due(count.checkpoint())?;
        let outcome = session.budget().run(|cx| {
            let state = count.saving(cx, save_if_due)?;
            if state.is_finished() {
                cx.settle();
            }
            Ok::<_, Failure>(state)
        });
        let (state, end) = session.record(outcome);
        let state = state?;
        save(&state)?;
        Ok((state, end))
    }

    fn print_state(&self, state: &Checkpoint, session: &mut Session) -> io::Result<()> {
        if !state.is_finished() && self.checkpoint.is_some() {
            let percent = 100.0 * state.fraction();
            writeln!(
                session,
                "About {percent:.1}% is done and saved. Run the same command to go on."
            )?;
        } else if let Some(shard) = self.shard.filter(|_| state.is_finished()) {
            writeln!(
                session,
                "Shard {shard} is finished. `puzzles tiles merge` adds up all {}.",
                shard.total()
            )?;
        }
        match self.shard {
            Some(_) => writeln!(session, "{state}"),
            None => Ok(()),
        }
    }
}

/// Goes on from the file at `path`, if there is one.
fn resume<'p>(count: LongCount<'p>, path: &Path) -> Result<LongCount<'p>> {
    if path == Path::new("-") {
        return Err(Failure::new("--checkpoint needs a file"));
    } else if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(count);
    }
    let source = Source::read(path)?;
    let resumed = source.text.parse().and_then(|state| count.resume(state));
    resumed.map_err(|error| {
        Failure::new(format_args!(
            "cannot resume from {}: {error}; to start afresh, give a file that does not exist",
            source.name
        ))
    })
}
