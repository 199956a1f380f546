//! Why a command refused its input.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::Located;
use crate::text::printable;

/// The most bytes that a [`Quote`] shows of the place, and of its line on either side.
const SHOWN: usize = 1000;

/// Why a command refused its input, with the option or the line that is to blame. All its text
/// is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    message: String,
    option: Option<Cow<'static, str>>,
    is_in_text: bool,
    quote: Option<Box<Quote>>,
}

/// The line of some input that an error points at, in three parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quote {
    /// The number of the line, from 1.
    pub line: usize,
    /// The character at which the place starts, from 1.
    pub column: usize,
    /// The line up to the place.
    pub before: String,
    /// The place that is to blame.
    pub marked: String,
    /// The rest of the line.
    pub after: String,
}

impl InputError {
    /// An error about the input as a whole. The message may quote that input.
    pub fn new(message: impl Display) -> Self {
        let message = message.to_string();
        let lines: Vec<_> = message.lines().map(printable).collect();
        Self {
            message: lines.join("\n"),
            option: None,
            is_in_text: false,
            quote: None,
        }
    }

    /// The error of a parser that was given `text`.
    pub fn in_text(text: &str, error: &Located<impl Display>) -> Self {
        Self {
            is_in_text: true,
            quote: Quote::of(text, error).map(Box::new),
            ..Self::new(error.kind())
        }
    }

    /// Blames the value of an option, which is named as its field is, such as `tile_size`.
    #[must_use]
    pub fn in_option(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self {
            option: Some(name.into()),
            ..self
        }
    }

    /// What is wrong, without where.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The option whose value is wrong.
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// Whether a parser found the error in some text: that of the [`option`](Self::option) if
    /// there is one, and otherwise the file or the expression that the command was given.
    pub fn is_in_text(&self) -> bool {
        self.is_in_text
    }

    /// The line that is to blame.
    pub fn quote(&self) -> Option<&Quote> {
        self.quote.as_deref()
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(option) = &self.option {
            write!(f, "{option}: ")?;
        }
        if let Some(quote) = &self.quote {
            write!(f, "line {}, column {}: ", quote.line, quote.column)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}

impl Quote {
    fn of<Kind>(text: &str, error: &Located<Kind>) -> Option<Self> {
        let span = error.span()?;
        let start = text.get(..span.start)?.rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let from = (span.start - start).min(line.len());
        let to = (span.end - start).clamp(from, line.len());
        // A line may be as long as the file, and only its part around the place is shown.
        let to = line.floor_char_boundary(to.min(from + SHOWN));
        let first = line.ceil_char_boundary(from.saturating_sub(SHOWN));
        let last = line.floor_char_boundary(to + SHOWN);
        let [before, marked, after] = [&line[first..from], &line[from..to], &line[to..last]]
            .map(|part| printable(&part.replace('\t', " ")).into_owned());
        Some(Self {
            line: error.line()?,
            column: error.column()?,
            before,
            marked,
            after,
        })
    }
}
