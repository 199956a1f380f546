//! The commands of the numbers engine.

mod check;
mod deal;
mod digits;
mod fewest;
mod make;
mod ops;
mod print;
mod rules;
mod shell;

use std::ffi::OsString;

use clap::Subcommand;

use crate::exit::Result;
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
