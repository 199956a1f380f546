//! The ways in which people write a number in a formula, and above all digits that recur.

use super::error::ParseError;
use super::error::ParseErrorKind::Ambiguous;
use super::scan::Scanner;
use crate::numbers::literal::Literal;
use crate::numbers::value::NumberError;
use crate::text::Located;

/// What follows a digit that recurs: an apostrophe, what an editor makes of one, a dot or a bar.
const MARKS_AFTER: [char; 5] = ['\'', '’', '′', '\u{307}', '\u{305}'];

/// What LaTeX puts before digits that recur.
const MARKS_BEFORE: [&str; 3] = [r"\dot{", r"\bar{", r"\overline{"];

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Reads `44`, `4.4` or `.4`, and `.4'`, `.4~` or `.\dot{4}` for 4/9.
pub(super) fn literal(scanner: &mut Scanner<'_>) -> Result<Literal, ParseError> {
    let start = scanner.rest;
    let mut rest = after_digits(start);
    let mut spelling = None;
    // A point with no digit after it is a full stop.
    while let Some(places) = rest.strip_prefix('.').filter(|after| starts_places(after)) {
        let spelt = spelling.get_or_insert_with(|| start[..start.len() - rest.len()].to_owned());
        spelt.push('.');
        rest = read_places(places, spelt);
    }
    if let Some(spelt) = &mut spelling
        && rest.starts_with('~')
        && scanner.lexicon.starting(rest).next().is_none()
    {
        let mut places = spelt.chars().rev().take_while(|&c| c != '.');
        let last = places.next();
        if places.any(|digit| Some(digit) != last) {
            let kind = Ambiguous("mark each digit that recurs, as in .16' or .1'6'");
            return Err(Located::within(kind, scanner.text, &rest[..1]));
        }
        spelt.push('\'');
        rest = &rest[1..];
    }
    if rest.len() == start.len() {
        return Err(scanner.expected("a number"));
    }
    let written = scanner.take(start.len() - rest.len());
    let literal = spelling.as_deref().unwrap_or(written).parse();
    literal.map_err(|error: NumberError| Located::within(error.into(), scanner.text, written))
}

fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

fn starts_places(text: &str) -> bool {
    after_digits(text).len() < text.len() || marked_by_latex(text).is_some()
}

/// Appends the decimal places that `text` starts with as a [`Literal`] spells them, and returns
/// what follows them.
fn read_places<'a>(mut text: &'a str, spelling: &mut String) -> &'a str {
    loop {
        if let Some((digits, after)) = marked_by_latex(text) {
            spelling.extend(digits.chars().flat_map(|digit| [digit, '\'']));
            text = after;
            continue;
        }
        let mut characters = text.chars();
        match characters.next() {
            Some(digit @ '0'..='9') => spelling.push(digit),
            Some(mark) if MARKS_AFTER.contains(&mark) => spelling.push('\''),
            _ => return text,
        }
        text = characters.as_str();
    }
}

/// The digits of a leading `\overline{20}`, and what follows it.
fn marked_by_latex(text: &str) -> Option<(&str, &str)> {
    let inside = MARKS_BEFORE
        .iter()
        .find_map(|mark| text.strip_prefix(mark))?;
    let (digits, after) = inside.split_at(inside.len() - after_digits(inside).len());
    Some((digits, after.strip_prefix('}')?)).filter(|_| !digits.is_empty())
}

pub(super) fn is_raised(c: char) -> bool {
    c == '⁻' || RAISED_DIGITS.contains(&c)
}

/// Reads an exponent in raised digits, such as `²` or `⁻¹`, and says whether it is negative.
pub(super) fn raised(scanner: &mut Scanner<'_>) -> Result<(Literal, bool), ParseError> {
    let unsigned = scanner.rest.strip_prefix('⁻').unwrap_or(scanner.rest);
    let is_negative = unsigned.len() < scanner.rest.len();
    let lowered = |c| ('0'..='9').zip(RAISED_DIGITS).find(|pair| pair.1 == c);
    let digits: String = unsigned
        .chars()
        .map_while(|c| Some(lowered(c)?.0))
        .collect();
    let literal = (digits.parse()).map_err(|error: NumberError| scanner.error(error.into()))?;
    scanner.take(scanner.rest.len() - unsigned.trim_start_matches(RAISED_DIGITS).len());
    Ok((literal, is_negative))
}
