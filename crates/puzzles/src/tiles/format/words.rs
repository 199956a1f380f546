//! Cutting text into words and fields. Each part stays a slice of the text, with its quotes, so
//! that a message can point to it.

use std::borrow::Cow;

/// The quotes that keep separators from dividing a word.
const DOUBLE_QUOTES: [(char, char); 2] = [('"', '"'), ('“', '”')];

/// White space, and the invisible marks that editors leave.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\x1a'
        )
}

pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '，' | '、' | '；')
}

/// Whether `word` is one of a list with spaces between them, in any letter case.
pub(super) fn is_one_of(word: &str, list: &str) -> bool {
    let mut list = list.as_bytes().split(|&byte| byte == b' ');
    list.any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
}

/// A number from digits alone. One that is too large to hold is past every limit.
pub(super) fn number(digits: &str) -> Option<usize> {
    let is_plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_plain.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// The length of the quotation at the start of `text`, or 0. A doubled quote does not end it.
pub(super) fn quoted_length(text: &str) -> usize {
    let starts = |(open, _): &(char, char)| text.starts_with(*open);
    let Some((open, close)) = DOUBLE_QUOTES.into_iter().find(starts) else {
        return 0;
    };
    let mut end = open.len_utf8();
    while let Some(at) = text[end..].find(close) {
        end += at + close.len_utf8();
        if !text[end..].starts_with(close) {
            return end;
        }
        end += close.len_utf8();
    }
    0
}

/// What stands between the quotes of a word, if it has any.
pub(super) fn inside_quotes(word: &str) -> Option<&str> {
    let mut quotes = DOUBLE_QUOTES.into_iter().chain([('\'', '\'')]);
    let inner = quotes.find_map(|(open, close)| word.strip_prefix(open)?.strip_suffix(close))?;
    Some(inner.trim_matches(is_blank))
}

/// A word without the quotes around it.
pub(super) fn unquote(word: &str) -> Cow<'_, str> {
    match inside_quotes(word) {
        Some(inner) if inner.contains("\"\"") => inner.replace("\"\"", "\"").into(),
        inner => inner.unwrap_or(word).into(),
    }
}

/// The words between separators, and between the characters that `also` picks.
pub(super) fn words(mut text: &str, also: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let divides = |c| is_separator(c) || also(c);
        text = text.trim_start_matches(divides);
        let quoted = quoted_length(text);
        let length = text[quoted..]
            .find(divides)
            .map_or(text.len(), |at| quoted + at);
        let word;
        (word, text) = text.split_at(length);
        (length > 0).then_some(word)
    })
}

/// The fields between one kind of separator, which is an ASCII character. Empty ones count.
pub(super) fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?.trim_start_matches(|c| c != separator && is_blank(c));
        let end = find_unquoted(text, separator);
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim_end_matches(is_blank))
    })
}

/// Where `wanted` first stands outside the quotations that start words.
fn find_unquoted(text: &str, wanted: char) -> Option<usize> {
    let mut word = 0;
    loop {
        let opens = text[word..].starts_with(['"', '“']);
        let plain = word + quoted_length(&text[word..]);
        // After a quote that is never closed, no other is.
        let ends = |c| c == wanted || is_blank(c) && (plain > word || !opens);
        let (at, end) = text[plain..].char_indices().find(|&(_, c)| ends(c))?;
        if end == wanted {
            return Some(plain + at);
        }
        word = plain + at + end.len_utf8();
    }
}

/// Where `part`, a slice of `text`, starts.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
