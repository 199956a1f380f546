//! How a command ends: its exit code, or the message that takes its place.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use puzzles::command::{InputError, Status};

pub type Result<T = Status> = std::result::Result<T, Failure>;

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
        Self::Input(format!("error: {}", InputError::new(message)))
    }

    /// Shows the line that `error` blames, under the name of its option or else `text_name`.
    pub fn blaming(text_name: &str, error: &InputError) -> Self {
        let name = match error.option() {
            Some(option) => format!("--{}", option.trim_end_matches('_').replace('_', "-")),
            None if error.is_in_text() => InputError::new(text_name).to_string(),
            None => return Self::new(error),
        };
        let Some(quote) = error.quote() else {
            return Self::new(format_args!("{name}: {}", error.message()));
        };
        let start = quote.before.len();
        let snippet = Snippet::source([&*quote.before, &quote.marked, &quote.after].concat())
            .line_start(quote.line)
            .path(name)
            .annotation(AnnotationKind::Primary.span(start..start + quote.marked.len()));
        let report = Level::ERROR.primary_title(error.message()).element(snippet);
        Self::Input(Renderer::plain().render(&[report]))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::blaming("the input", &error)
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
    let status = result.unwrap_or_else(|failure| {
        match failure {
            Failure::Output(error) => {
                remark(format_args!("error: cannot write the output: {error}"));
            }
            Failure::Input(message) => remark(message),
        }
        Status::BadInput
    });
    ExitCode::from(number(status))
}

pub fn number(status: Status) -> u8 {
    match status {
        Status::Found => 0,
        Status::NotFound => 1,
        Status::BadInput => 2,
        Status::Stopped => 3,
    }
}
