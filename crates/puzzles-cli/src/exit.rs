//! How a command ends: its exit code, or the message that takes its place.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use puzzles::End;
use puzzles::text::printable;

pub type Result<T = Exit> = std::result::Result<T, Failure>;

/// The ways in which a command can end after reading its input. The later ones are worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// An answer was found, or the check holds.
    Found,
    /// The search ended with none, or the check fails.
    None,
    /// A limit or Ctrl-C ended the search.
    Stopped,
    /// Some input was bad, and the output says which.
    BadInput,
}

impl Exit {
    pub fn after(end: &End, found: bool) -> Self {
        if end.is_stopped() {
            Self::Stopped
        } else {
            Self::from(found)
        }
    }
}

impl From<bool> for Exit {
    fn from(found: bool) -> Self {
        if found { Self::Found } else { Self::None }
    }
}

#[derive(Debug)]
pub enum Failure {
    /// Bad input or usage, ready for the terminal.
    Input(String),
    /// Standard output could not be written. Every bare `io::Error` is taken for this, so an
    /// error about a file must go through [`Failure::new`] with the file's name.
    Output(io::Error),
}

impl Failure {
    /// A message about bad input, which may quote that input.
    pub fn new(message: impl Display) -> Self {
        let message = message.to_string();
        let lines: Vec<_> = message.lines().map(printable).collect();
        Self::Input(format!("error: {}", lines.join("\n")))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Writes a line to standard error. Unlike `eprintln!` it does not panic when that is closed.
pub fn remark(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// The process's exit code. Prints the message of a failure.
pub fn code(result: Result) -> ExitCode {
    let exit = match result {
        Ok(exit) => exit,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Found,
        Err(Failure::Output(error)) => {
            remark(format_args!("error: cannot write the output: {error}"));
            Exit::BadInput
        }
        Err(Failure::Input(message)) => {
            remark(message);
            Exit::BadInput
        }
    };
    ExitCode::from(match exit {
        Exit::Found => 0,
        Exit::None => 1,
        Exit::BadInput => 2,
        Exit::Stopped => 3,
    })
}
