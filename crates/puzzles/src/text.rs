//! What the parsers and renderers share: errors that point into the input, suggestions for
//! misspelt names, and a way to show users' text safely.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// A range of bytes in the text that was parsed.
pub type Span = Range<usize>;

/// A parser's error: what is wrong and, where one place is to blame, where.
///
/// ```
/// use puzzles::Located;
///
/// let error = Located::at("not a digit", "12\n3x", 4..5);
/// assert_eq!(error.to_string(), "line 2, column 2: not a digit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located<Kind>(
    // Boxed, so that a parser's results stay small, and with them the frames of its recursion.
    Box<(Kind, Option<Place>)>,
);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    span: Span,
    line: usize,
    column: usize,
}

impl<Kind> Located<Kind> {
    /// An error about the bytes `span` of `text`. The span is widened to whole characters.
    pub fn at(kind: Kind, text: &str, span: Span) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let before = &text[..span.start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self(Box::new((kind, Some(Place { span, line, column }))))
    }

    /// An error about `part`, which is a slice of `text`.
    pub fn within(kind: Kind, text: &str, part: &str) -> Self {
        match part.as_ptr().addr().checked_sub(text.as_ptr().addr()) {
            Some(start) if start + part.len() <= text.len() => {
                Self::at(kind, text, start..start + part.len())
            }
            _ => Self::whole(kind),
        }
    }

    /// An error about the input as a whole.
    pub fn whole(kind: Kind) -> Self {
        Self(Box::new((kind, None)))
    }

    /// Another error about the same place.
    pub fn map<Other>(self, change: impl FnOnce(Kind) -> Other) -> Located<Other> {
        let (kind, place) = *self.0;
        Located(Box::new((change(kind), place)))
    }

    /// What is wrong.
    pub fn kind(&self) -> &Kind {
        &self.0.0
    }

    /// The bytes that are to blame.
    pub fn span(&self) -> Option<Span> {
        self.place().map(|place| place.span.clone())
    }

    /// The line that is to blame, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place().map(|place| place.line)
    }

    /// The character of that line at which the span starts, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place().map(|place| place.column)
    }

    fn place(&self) -> Option<&Place> {
        self.0.1.as_ref()
    }
}

impl<Kind: fmt::Display> fmt::Display for Located<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        self.kind().fmt(f)
    }
}

impl<Kind: fmt::Debug + fmt::Display> std::error::Error for Located<Kind> {}

/// `text` with every character that could steer a terminal, or reorder the text around it,
/// spelled out as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(shown)
}

/// `text`, made [`printable`], as the content of an XML element.
pub fn xml_text(text: &str) -> String {
    // XML cannot hold the last two characters of the basic plane in any form.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// The start of `text`, made [`printable`], for quoting in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
}

/// The name that `word` is most likely a slip for, if any is near: one edit for each three
/// characters, where a swap of neighbours is one edit and letter case is none.
pub fn closest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |text: &str| Vec::from_iter(text.to_lowercase().chars());
    let word = folded(word);
    let allowed = (word.len() / 3).clamp(1, 3);
    names
        .into_iter()
        .filter(|name| name.chars().count().abs_diff(word.len()) <= allowed)
        .filter_map(|name| Some((edits(&word, &folded(name), allowed)?, name)))
        .filter(|&(edits, _)| edits < word.len())
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, name)| name)
}

/// The edits between two words, if they are at most `allowed`. It gives up on unlike words after a
/// few characters, where a full table of distances would take the square of their length.
fn edits(one: &[char], other: &[char], allowed: usize) -> Option<usize> {
    let same = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let (one, other) = (&one[same..], &other[same..]);
    let swapped = matches!((one, other), ([a, b, ..], [c, d, ..]) if (a, b) == (d, c));
    let after = |&(ours, theirs): &(usize, usize)| {
        Some(
            1 + edits(
                one.get(ours..)?,
                other.get(theirs..)?,
                allowed.checked_sub(1)?,
            )?,
        )
    };
    let ways = &[(1, 1), (1, 0), (0, 1), (2, 2)][..3 + usize::from(swapped)];
    (one == other)
        .then_some(0)
        .or_else(|| ways.iter().filter_map(after).min())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escape_is_spelled_out() {
        assert_eq!(printable("Bär\x1b[2J"), r"Bär\u{1b}[2J");
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(closest("SQTR", ["sub", "sqrt"]), Some("sqrt"));
        assert_eq!(closest("cube", ["sqrt"]), None);
    }
}
