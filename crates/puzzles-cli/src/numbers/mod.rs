//! The commands of the numbers engine.

mod batch;
mod check;
mod deal;
mod digits;
mod fewest;
mod make;
mod ops;
mod rules;
mod table;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;

use clap::Subcommand;

use crate::exit::{Failure, Result};
use crate::session::Session;

#[derive(Debug, Subcommand)]
pub enum Command {
    Digits(digits::Args),
    Make(make::Args),
    Fewest(fewest::Args),
    Check(check::Args),
    Deal(deal::Args),
    Ops(ops::Args),
}

impl Command {
    pub fn run(self, session: &mut Session) -> Result {
        match self {
            Self::Digits(args) => args.run(session),
            Self::Make(args) => args.run(session),
            Self::Fewest(args) => args.run(session),
            Self::Check(args) => args.run(session),
            Self::Deal(args) => args.run(session),
            Self::Ops(args) => args.run(session),
        }
    }
}

/// The arguments, with the hyphen that starts `-1/3`, `-sqrt(4)` or `-,+` made a minus sign, which
/// the library reads alike. Otherwise clap would take those for options, or, if it were told to
/// allow hyphens in a list, would take the options after the list for values.
pub fn with_minus_signs(args: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut command = None;
    args.map(move |arg| {
        let Some(text) = arg.to_str() else {
            return arg;
        };
        if command.is_none() && crate::Command::has_subcommand(text) {
            command = Some(Command::has_subcommand(text));
        }
        let is_option = |rest: &str| match rest.strip_prefix('-') {
            Some(long) => long.is_empty() || long.starts_with(char::is_alphabetic),
            None => matches!(rest, "" | "h"),
        };
        match text.strip_prefix('-') {
            Some(rest) if command == Some(true) && !is_option(rest) => format!("−{rest}").into(),
            _ => arg,
        }
    })
}

/// The failure for `words` of the command line, among which a `*` may have become file names.
fn refuse(words: &[String], otherwise: Failure) -> Failure {
    let is_file = |word: &&String| {
        let has_extension = word.rsplit_once('.').is_some_and(|(stem, extension)| {
            let is_name = |part: &str| part.starts_with(char::is_alphabetic);
            is_name(stem) && is_name(extension) && !word.contains(['(', ' '])
        });
        word.contains(char::is_alphabetic) && Path::new(word).exists() || has_extension
    };
    match words.iter().find(is_file) {
        Some(file) => Failure::new(format_args!(
            "`{file}` looks like a file name: the shell turns a bare * into those, so quote it as \
             '*', or write x"
        )),
        None => otherwise,
    }
}

/// The failure for an option's value.
fn bad(option: &str, error: impl Display) -> Failure {
    Failure::new(format_args!("{option}: {error}"))
}
