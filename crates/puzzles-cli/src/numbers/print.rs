//! How the numbers commands print: the options for that, and tables, lists and batches.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;

use clap::{Arg, Args};
use encoding_rs_io::DecodeReaderBytesBuilder;
use puzzles::Budget;
use puzzles::command::{InputError, Report, Status};
use puzzles::numbers::commands::{AnswerOptions, LayoutOptions, ListFormat, ListReport};
use puzzles::numbers::{Sheet, Symbols};

use crate::exit::{Failure, Result, remark};
use crate::options::Format;
use crate::session::Session;

type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;
type Ran<T> = std::result::Result<T, InputError>;

pub fn table_formats() -> Arg {
    use Format::{Csv, Json, Jsonl, Latex, Markdown, Text};
    Format::among(&[Text, Json, Jsonl, Csv, Markdown, Latex])
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Answers")]
pub struct LayoutArgs {
    /// Also give each answer as one step a line, as on Countdown
    #[arg(long)]
    steps: bool,
    /// Print a blank for each target, and then an answer key
    #[arg(long)]
    worksheet: bool,
    /// The signs to print: ascii, or unicode for × ÷ − √
    #[arg(long, value_name = "KIND", default_value = "ascii")]
    symbols: Symbols,
}

impl LayoutArgs {
    /// Refuses what the format cannot show, before any search.
    pub fn options(self, session: &Session) -> Result<LayoutOptions> {
        refuse_for_programs(self.worksheet, "a worksheet is", session)?;
        let mut options = LayoutOptions::default();
        options.steps = self.steps;
        options.worksheet = self.worksheet;
        options.symbols = self.symbols;
        Ok(options)
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Answers")]
pub struct AnswerArgs {
    /// Print only how many targets were reached, and the first that was not
    #[arg(long, conflicts_with_all = ["steps", "worksheet"])]
    summary: bool,
    /// End at the first target that is not reached, and print only the summary
    #[arg(long, conflicts_with_all = ["steps", "worksheet"])]
    first_gap: bool,
    /// Also rate how hard people find each target
    #[arg(long, conflicts_with_all = ["summary", "first_gap"])]
    difficulty: bool,
}

impl From<AnswerArgs> for AnswerOptions {
    fn from(args: AnswerArgs) -> Self {
        let mut options = Self::default();
        options.summary = args.summary;
        options.first_gap = args.first_gap;
        options.difficulty = args.difficulty;
        options
    }
}

/// What `digits` and `make` can look for besides the simplest answer.
#[derive(Debug, Args)]
#[command(next_help_heading = "Answers")]
pub struct FurtherArgs {
    /// Give every different answer; for binary operations only
    #[arg(long)]
    pub all: bool,
    /// Give the nearest value where a target is out of reach
    #[arg(long)]
    pub closest: bool,
}

/// Refuses a layout for people in a format for programs.
pub fn refuse_for_programs(is_wanted: bool, what: &str, session: &Session) -> Result<()> {
    let format = session.options.format;
    match is_wanted && (format == Format::Json || list_format(format).is_some()) {
        true => Err(Failure::new(format_args!("{what} text, markdown or latex"))),
        false => Ok(()),
    }
}

fn list_format(format: Format) -> Option<ListFormat> {
    match format {
        Format::Jsonl => Some(ListFormat::Jsonl),
        Format::Csv => Some(ListFormat::Csv),
        _ => None,
    }
}

/// Prints a command's table in the format that was asked for, by its `run` or its `list`.
pub fn table<R: Report>(
    session: &mut Session,
    run: impl FnOnce(&Budget) -> Ran<R>,
    sheet: impl FnOnce(&R) -> Sheet<'_>,
    list: impl FnOnce(ListFormat, &Budget, Sink<'_>) -> Ran<ListReport>,
) -> Result {
    let (budget, format) = (session.budget(), session.options.format);
    if let Some(format) = list_format(format) {
        let report = stream(&RefCell::new(session), |sink| list(format, &budget, sink))??;
        session.flush()?;
        report.notes.iter().for_each(remark);
        return Ok(report.status);
    }
    let report = run(&budget)?;
    match format {
        Format::Markdown => write!(session, "{}", sheet(&report).markdown())?,
        Format::Latex => write!(session, "{}", sheet(&report).latex())?,
        _ => return session.print(&report),
    }
    Ok(report.status())
}

/// Runs a batch on a file, which is UTF-8, or UTF-16 with a byte-order mark.
pub fn batch(
    session: &mut Session,
    path: &Path,
    run: impl FnOnce(&mut dyn Read, ListFormat, &Budget, Sink<'_>) -> Ran<Status>,
) -> Result {
    let format = match session.options.format {
        Format::Markdown | Format::Latex => {
            return Err(Failure::new("a batch prints jsonl or csv"));
        }
        format => list_format(format).unwrap_or(ListFormat::Jsonl),
    };
    let (name, bytes) = session.open(path)?;
    let (budget, session) = (session.limits(), &RefCell::new(session));
    // The mark of UTF-8 is kept, so that CSV goes back to a spreadsheet with one.
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(bytes);
    let mut input = Waiting {
        name,
        text,
        session,
    };
    Ok(stream(session, |sink| {
        run(&mut input, format, &budget, sink)
    })??)
}

/// Gives `run` a sink that prints, and that breaks when nobody reads any more.
fn stream<T>(session: &RefCell<&mut Session>, run: impl FnOnce(Sink<'_>) -> T) -> io::Result<T> {
    let mut written = Ok(());
    let result = run(&mut |bytes| {
        let mut session = session.borrow_mut();
        written = session.write_all(bytes);
        match written.is_ok() && !session.is_closed() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    written.map(|()| result)
}

/// Input that flushes the output before it waits, so that a program can send a case and read its
/// answer.
struct Waiting<'a, 's, R> {
    name: String,
    text: R,
    session: &'a RefCell<&'s mut Session>,
}

impl<R: Read> Read for Waiting<'_, '_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain = |what: &str, error: io::Error| {
            io::Error::new(error.kind(), format!("cannot {what}: {error}"))
        };
        let read = self
            .session
            .borrow_mut()
            .while_idle(|| self.text.read(buffer));
        read.map_err(|error| explain("write the output", error))?
            .map_err(|error| explain(&format!("read {}", self.name), error))
    }
}
