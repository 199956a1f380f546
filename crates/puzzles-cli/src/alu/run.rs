//! `puzzles alu run`.

use std::io::Write;
use std::ops::ControlFlow;

use clap::Args;
use puzzles::BigInt;
use puzzles::alu::commands::RunOptions;
use puzzles::command::{JsonList, Report};

use super::file::{ProgramFile, ask, options};
use crate::exit::Result;
use crate::session::Session;

#[derive(Debug, Args)]
pub struct Run {
    #[command(flatten)]
    file: ProgramFile,
    /// One digit for each `inp`
    #[arg(value_name = "DIGITS")]
    input: Option<String>,
    /// Any integers in place of DIGITS, such as 13,-5
    #[arg(
        long,
        value_delimiter = ',',
        allow_hyphen_values = true,
        conflicts_with = "input"
    )]
    #[arg(value_name = "LIST", value_parser = |text: &str| text.trim().parse::<BigInt>())]
    inputs: Option<Vec<BigInt>>,
    /// Print the registers after each instruction
    #[arg(long)]
    trace: bool,
    /// Trace with one line for each digit, and show a stack as a stack
    #[arg(long)]
    by_digit: bool,
}

impl Run {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = options!(RunOptions, self.file);
        (options.input, options.inputs) = (self.input, self.inputs);
        (options.trace, options.by_digit) = (self.trace, self.by_digit);
        let source = session.read(&self.file.file)?;
        let mut json =
            (options.is_traced() && session.wants_json()?).then(|| JsonList::new("trace"));
        let mut written = Ok(());
        let report = ask(&source, session, |text, budget, session| {
            options.run(text, budget, |row| {
                written = match &mut json {
                    Some(json) => json.push(session, row),
                    None => writeln!(session, "{row}"),
                };
                if written.is_err() || session.is_closed() {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            })
        })?;
        written?;
        let Some(json) = json else {
            return session.print(&report);
        };
        json.finish(session, &report)?;
        Ok(report.status())
    }
}
