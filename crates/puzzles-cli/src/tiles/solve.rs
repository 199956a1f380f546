//! `puzzles tiles solve`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use puzzles::command::JsonList;
use puzzles::tiles::commands::{Solution, SolveOptions};

use super::input::{TileFile, finish, write_picture};
use super::watch::Screen;
use crate::exit::{Result, remark};
use crate::options::Format;
use crate::session::Session;

/// Where solutions are rare the next may be long in coming, so this many are flushed at once.
const FLUSHED: u64 = 100;

/// Find a solution and draw it, or say why there is none
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles solve fridge.txt --svg fridge.svg")]
#[command(arg = Format::among(&[Format::Text, Format::Json, Format::Jsonl, Format::Csv]))]
pub struct Solve {
    /// Give every distinct solution
    #[arg(long)]
    all: bool,
    /// Give at most this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Choose the solution at random; the same seed gives the same one
    #[arg(long, value_name = "N", conflicts_with = "watch")]
    seed: Option<u64>,
    /// Also draw the first solution in this SVG file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Show the search, with this many milliseconds for each try [default: 100]
    #[arg(long, value_name = "MS", num_args = 0..=1, default_missing_value = "100")]
    watch: Option<u32>,
    #[command(flatten)]
    file: TileFile,
}

impl Solve {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = SolveOptions::default();
        (options.all, options.limit, options.seed) = (self.all, self.limit, self.seed);
        let (input, svg) = self.file.read(self.svg.as_deref(), session)?;
        let format = session.options.format;
        if format == Format::Csv {
            writeln!(session, "{}", Solution::csv_header(input.puzzle()))?;
        }
        // A progress bar would disturb the pictures of a search that is watched.
        let budget = if self.watch.is_some() {
            session.limits()
        } else {
            session.budget()
        };
        let (mut boards, mut written) = (JsonList::new("boards"), Ok(()));
        let shared = RefCell::new(&mut *session);
        let sink = |solution: Solution| {
            let session = &mut **shared.borrow_mut();
            written = print(solution, &mut boards, session);
            match written.is_ok() && !session.is_closed() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        let report = match self.watch {
            Some(pause) => {
                let mut screen = Screen::open(&shared, Duration::from_millis(pause.into()))?;
                options.watch(
                    &input,
                    &budget,
                    move |frame, cx| screen.show(&frame, cx),
                    sink,
                )
            }
            None => options.run_on(&input, &budget, sink),
        };
        written?;
        match format {
            Format::Text => return finish(&report, svg, session),
            Format::Json => boards.finish(session, &report)?,
            _ => {
                session.flush()?;
                // The lines have no room to say that the list is empty or not complete.
                if !session.is_closed() && (!report.end.is_exhaustive() || report.found.count == 0)
                {
                    report.found.summary(&report.end).lines().for_each(remark);
                }
            }
        }
        write_picture(&report, svg, session)
    }
}

fn print(solution: Solution, boards: &mut JsonList, session: &mut Session) -> io::Result<()> {
    match session.options.format {
        Format::Json => boards.push(session, solution.board)?,
        Format::Jsonl => session.json(&solution)?,
        Format::Csv => writeln!(session, "{}", solution.csv())?,
        _ if session.colour() => write!(session, "{solution:#}")?,
        _ => write!(session, "{solution}")?,
    }
    if solution.number <= FLUSHED {
        session.flush()?;
    }
    Ok(())
}
