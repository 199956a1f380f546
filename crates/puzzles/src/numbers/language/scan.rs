//! A place in a text, and what is passed over between its tokens: spaces, and the marks of LaTeX
//! and Markdown that only set a formula off or lay it out.

use std::borrow::Cow;

use super::error::{ParseError, ParseErrorKind};
use super::lexicon::Lexicon;
use super::limits::MAX_LENGTH;
use crate::text::{Located, excerpt};

/// Commands that change only how a formula looks.
#[rustfmt::skip]
const LAYOUT: [&str; 27] = [
    "left", "right", "big", "bigl", "bigr", "Big", "Bigl", "Bigr", "bigg", "biggl", "biggr", "Bigg",
    "quad", "qquad", "displaystyle", "boxed", "fbox", ",", ";", ":", "!", " ", "(", ")", "[", "]", "\n",
];

/// Commands that set their argument in another font.
#[rustfmt::skip]
const FONTS: [&str; 8] =
    ["text", "textrm", "textbf", "mathrm", "mathbf", "mathit", "boldsymbol", "operatorname"];

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub lexicon: &'a Lexicon,
    /// The whole text, which errors point into.
    pub text: &'a str,
    /// What is still to be read. It starts with a token, unless it is empty.
    pub rest: &'a str,
    /// Whether anything was passed over before this token, and whether a line ended in that.
    pub is_after_gap: bool,
    pub is_after_line_break: bool,
    /// The length of the rest at the `}` that ends a change of font, or 0.
    font_end: usize,
}

impl<'a> Scanner<'a> {
    /// At the first token of `part`, which is a slice of `text`.
    fn new(lexicon: &'a Lexicon, text: &'a str, part: &'a str) -> Self {
        let mut scanner = Self {
            lexicon,
            text,
            rest: part.trim_end(),
            is_after_gap: false,
            is_after_line_break: false,
            font_end: 0,
        };
        scanner.take(0);
        scanner
    }

    /// Takes a token of this many bytes, and moves on to the next.
    #[inline]
    pub fn take(&mut self, length: usize) -> &'a str {
        let (token, after) = self.rest.split_at(length);
        self.rest = after.trim_start_matches(' ');
        self.is_after_line_break = false;
        if !matches!(self.rest.as_bytes(), [] | [b'('..=b'9', ..]) {
            while let Some(length) = self.layout() {
                self.rest = &self.rest[length..];
            }
        }
        self.is_after_gap = self.rest.len() < after.len();
        token
    }

    /// Takes `token` if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest.starts_with(token);
        if is_next {
            self.take(token.len());
        }
        is_next
    }

    /// The length of the piece of layout that is next, if one is.
    fn layout(&mut self) -> Option<usize> {
        let rest = self.rest;
        let next = rest.chars().next()?;
        match next {
            '\n' | '\r' => self.is_after_line_break = true,
            '\u{feff}' | '\u{200b}' => {}
            '}' if rest.len() == self.font_end => {}
            _ if next.is_whitespace() => {}
            // A user's operation may be written with any of these.
            '$' | '&' | '`' | '\\' if self.lexicon.starting(rest).next().is_some() => return None,
            // The fence of a block of code may name a language.
            '`' if rest.starts_with("```") => {
                let after = rest[3..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
                let has_language = after.starts_with(['\n', '\r']);
                return Some(if has_language {
                    rest.len() - after.len()
                } else {
                    3
                });
            }
            '$' | '&' | '`' => {}
            '\\' => return self.layout_command(),
            _ => return None,
        }
        Some(next.len_utf8())
    }

    fn layout_command(&mut self) -> Option<usize> {
        let command = self.command();
        let (name, after) = (&command[1..], &self.rest[command.len()..]);
        // An argument in braces that has no further braces in it.
        let argument = || {
            let length = after.strip_prefix('{')?.find(['{', '}'])? + 2;
            after[..length].ends_with('}').then_some(length)
        };
        match name {
            // These are brackets, with a backslash because bare braces do not show.
            "{" | "}" => return Some(1),
            "\\" => self.is_after_line_break = true,
            "begin" | "end" => return Some(command.len() + argument()?),
            _ if LAYOUT.contains(&name) => {}
            _ if FONTS.contains(&name) => {
                if let Some(length) = argument() {
                    self.font_end = after.len() - length + 1;
                    return Some(command.len() + 1);
                }
            }
            _ => return None,
        }
        Some(command.len())
    }

    /// The LaTeX command that starts here, with its backslash, which is empty if none does.
    pub fn command(&self) -> &'a str {
        let Some(name) = self.rest.strip_prefix('\\') else {
            return "";
        };
        let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
        &self.rest[..1 + letters.max(name.ceil_char_boundary(1))]
    }

    /// The name that starts here, which is empty if none does.
    pub fn word(&self) -> &'a str {
        first_word(self.rest)
    }

    /// The command, the word or the character that is next.
    fn token(&self) -> &'a str {
        let length = self.word().len().max(self.command().len());
        &self.rest[..length.max(self.rest.ceil_char_boundary(1))]
    }

    /// An error about the next token.
    pub fn error(&self, kind: ParseErrorKind) -> ParseError {
        Located::within(kind, self.text, self.token())
    }

    pub fn expected(&self, wanted: &'static str) -> ParseError {
        let found = match self.token() {
            "" => "the end".into(),
            token => format!("`{}`", excerpt(token)),
        };
        self.error(ParseErrorKind::Expected { wanted, found })
    }
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

/// The name that `text` starts with, which is empty if it starts with none.
pub(super) fn first_word(text: &str) -> &str {
    let starts = text.starts_with(is_letter);
    let ends = |c: char| !starts || !is_letter(c) && !c.is_ascii_digit();
    text.split(ends).next().unwrap_or_default()
}

/// Calls `read` with a scanner on `part`, a slice of `text`, in which the full-width forms of East
/// Asian keyboards have become ASCII. An error points into `text` as it was given.
pub(super) fn read_part<T>(
    lexicon: &Lexicon,
    text: &str,
    part: &str,
    read: impl FnOnce(Scanner<'_>) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    if part.len() > MAX_LENGTH {
        return Err(Located::whole(ParseErrorKind::TooLong));
    }
    let Cow::Owned(narrow) = half_width(part) else {
        return read(Scanner::new(lexicon, text, part));
    };
    read(Scanner::new(lexicon, &narrow, &narrow)).map_err(|error| {
        let Some(span) = error.span() else {
            return error;
        };
        // Each character has become one character.
        let [start, end] = [span.start, span.end].map(|at| {
            let place = part.char_indices().nth(narrow[..at].chars().count());
            place.map_or(part.len(), |(at, _)| at)
        });
        Located::within(error.kind().clone(), text, &part[start..end])
    })
}

fn half_width(text: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        '。' => Some('.'),
        '、' => Some(','),
        _ => None,
    };
    if text.is_ascii() || !text.contains(|c| narrow(c).is_some()) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| narrow(c).unwrap_or(c)).collect()
}
