//! `puzzles alu list`.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use clap::Args;
use puzzles::alu::commands::{ListOptions, ListedInput};
use puzzles::command::{JsonList, Report};

use super::file::{ProgramFile, ask, options};
use crate::exit::{Result, remark};
use crate::options::Format;
use crate::session::Session;

#[derive(Debug, Args)]
#[command(arg = Format::among(&[Format::Text, Format::Json, Format::Jsonl, Format::Csv]))]
pub struct List {
    #[command(flatten)]
    file: ProgramFile,
    /// Start from the largest input
    #[arg(long)]
    descending: bool,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
}

impl List {
    pub fn run(&self, session: &mut Session) -> Result {
        let mut options = options!(ListOptions, self.file);
        (options.descending, options.limit) = (self.descending, self.limit);
        let source = session.read(&self.file.file)?;
        let mut printer = Printer {
            json: JsonList::new("inputs"),
            needs_header: session.options.format == Format::Csv,
        };
        let mut written = Ok(());
        let report = ask(&source, session, |text, budget, session| {
            options.run(text, budget, |listed| {
                written = printer.print(listed, session);
                if written.is_err() || session.is_closed() {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            })
        })?;
        written?;
        if session.options.format == Format::Json {
            printer.json.finish(session, &report)?;
        } else {
            printer.print_header(session)?;
            session.flush()?;
            report.to_string().lines().for_each(remark);
        }
        Ok(report.status())
    }
}

struct Printer {
    json: JsonList,
    needs_header: bool,
}

impl Printer {
    fn print(&mut self, listed: ListedInput, session: &mut Session) -> io::Result<()> {
        self.print_header(session)?;
        match session.options.format {
            Format::Json => self.json.push(session, &listed.input)?,
            Format::Jsonl => session.json(&listed)?,
            Format::Csv => writeln!(session, "{}", listed.csv())?,
            _ => {
                session.write_all(listed.input.as_bytes())?;
                session.write_all(b"\n")?;
            }
        }
        if listed.is_awaited {
            session.flush()
        } else {
            Ok(())
        }
    }

    /// The header waits for the first row or the end, so that bad input prints nothing.
    fn print_header(&mut self, session: &mut Session) -> io::Result<()> {
        if std::mem::take(&mut self.needs_header) {
            writeln!(session, "{}", ListedInput::CSV_HEADER)?;
        }
        Ok(())
    }
}
