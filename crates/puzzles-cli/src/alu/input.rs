//! What the ALU commands share: the file with its options, and the way a search's end is told.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use puzzles::alu::{Accept, Digits, Program, Puzzle};
use puzzles::{End, Outcome, Solver};
use serde::Serialize;

use crate::ended::Ended;
use crate::exit::{Failure, Result};
use crate::files::Source;
use crate::session::Session;

#[derive(Debug, Args)]
pub struct ProgramFile {
    /// The program, one instruction a line; - is standard input
    file: PathBuf,
    /// The digits that an input is made of, such as 0..9 or 1,3,5 [default: 1..9]
    #[arg(long, value_name = "SET")]
    digits: Option<Digits>,
    /// The register and the value that accept an input
    #[arg(long, value_name = "REGISTER=VALUE", default_value = "z=0")]
    pub accept: Accept,
    /// Digits fixed in advance, with ? for each of the others
    #[arg(long)]
    pattern: Option<String>,
}

impl ProgramFile {
    pub fn read(&self) -> Result<Program> {
        let source = Source::read(&self.file)?;
        Program::parse(&source.text).map_err(|error| source.blame(&error))
    }

    /// Whether the user has said which inputs are allowed.
    pub fn restricts_inputs(&self) -> bool {
        self.digits.is_some() || self.pattern.is_some()
    }

    pub fn puzzle<'a>(&self, program: &'a Program) -> Result<Puzzle<'a>> {
        let puzzle = Puzzle::new(program).accept(self.accept.clone());
        let puzzle = puzzle
            .digits(self.digits.unwrap_or(Digits::NONZERO))
            .map_err(Failure::new)?;
        match &self.pattern {
            Some(pattern) => (puzzle.pattern(pattern))
                .map_err(|error| Failure::new(format_args!("bad --pattern: {error}"))),
            None => Ok(puzzle),
        }
    }
}

pub fn search<S: Solver>(solver: S, session: &mut Session) -> Result<(S::Output, End)> {
    let outcome = solver.solve(&session.budget());
    record(outcome, session)
}

/// The engine skips nothing but numbers past their limit, for which the program is refused.
pub fn record<T>(outcome: Outcome<T>, session: &mut Session) -> Result<(T, End)> {
    match session.record(outcome) {
        (_, End::Bounded(bounds)) => Err(Failure::new(format_args!("cannot work out {bounds}"))),
        result => Ok(result),
    }
}

/// Prints the fields of `found` as JSON, after how the search ended.
pub fn print_json(found: impl Serialize, end: &End, session: &mut Session) -> io::Result<()> {
    session.json(&Ended::new(end, found))
}

/// Ends a JSON document that began with a streamed array, with the fields of the object `rest`.
pub fn close_stream(rest: &serde_json::Value, session: &mut Session) -> io::Result<()> {
    writeln!(session, "],{}", &rest.to_string()[1..])
}

/// Closes a text with how the search ended.
pub fn print_end(end: &End, session: &mut Session) -> io::Result<()> {
    writeln!(session, "The search was {end}.")
}
