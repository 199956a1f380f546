//! What the commands that read a program share.

use std::path::PathBuf;

use clap::Args;
use puzzles::Budget;
use puzzles::alu::{Accept, Digits};
use puzzles::command::InputError;

use crate::exit::Result;
use crate::files::Source;
use crate::session::Session;

#[derive(Debug, Args)]
pub struct ProgramFile {
    /// The program, one instruction a line; - is standard input
    pub file: PathBuf,
    /// The digits that an input is made of, such as 0..9 or 1,3,5 [default: 1..9]
    #[arg(long, value_name = "SET")]
    pub digits: Option<Digits>,
    /// What must hold at the end, such as 'z=0, x>3'; the signs are = != < <= > >=
    #[arg(
        long,
        value_name = "COMPARISONS",
        default_value = "z=0",
        allow_hyphen_values = true
    )]
    pub accept: Accept,
    /// Digits fixed in advance, with ? for each of the others
    #[arg(long)]
    pub pattern: Option<String>,
}

/// The library's options of this type, with those that a [`ProgramFile`] has filled in.
macro_rules! options {
    ($Options:ty, $file:expr) => {{
        let mut options = <$Options>::default();
        options.digits = $file.digits;
        options.accept = $file.accept.clone();
        options.pattern = $file.pattern.clone();
        options
    }};
}

pub(super) use options;

/// Calls a command of the library on `source`, and points its error into that.
pub fn ask<R>(
    source: &Source,
    session: &mut Session,
    command: impl FnOnce(&str, &Budget, &mut Session) -> std::result::Result<R, InputError>,
) -> Result<R> {
    let budget = session.budget();
    command(&source.text, &budget, session).map_err(|error| source.refuse(&error))
}
