//! How the numbers commands print: the options for that, and tables, lists and batches.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;

use clap::{Arg, Args};
use encoding_rs_io::DecodeReaderBytesBuilder;
use puzzles::Budget;
use puzzles::command::{InputError, Report, Status};
use puzzles::numbers::Sheet;
use puzzles::numbers::commands::{AnswerOptions, LayoutOptions, ListFormat, ListReport};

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
}

impl LayoutArgs {
    /// Refuses what the format cannot show, before any search.
    pub fn options(self, session: &Session) -> Result<LayoutOptions> {
        let format = session.options.format;
        if self.worksheet && (format == Format::Json || list_format(format).is_some()) {
            return Err(Failure::new("a worksheet is text, markdown or latex"));
        }
        let mut options = LayoutOptions::default();
        options.steps = self.steps;
        options.worksheet = self.worksheet;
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
}

impl From<AnswerArgs> for AnswerOptions {
    fn from(args: AnswerArgs) -> Self {
        let mut options = Self::default();
        options.summary = args.summary;
        options.first_gap = args.first_gap;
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
    run: impl FnOnce(&mut dyn Read, &Budget, Sink<'_>) -> Ran<Status>,
) -> Result {
    if !matches!(
        session.options.format,
        Format::Text | Format::Json | Format::Jsonl
    ) {
        return Err(Failure::new("a batch prints a line of JSON for each case"));
    }
    let (name, bytes) = session.open(path)?;
    let (budget, session) = (session.limits(), &RefCell::new(session));
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    let mut input = Waiting {
        name,
        text,
        session,
    };
    Ok(stream(session, |sink| run(&mut input, &budget, sink))??)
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
