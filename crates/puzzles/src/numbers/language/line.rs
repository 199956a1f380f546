//! A puzzle on one line: its target, and then its numbers. Many people write the target last, so a
//! line whose punctuation sets the last number apart is refused, not solved for its first. So is
//! one whose first word may be only the start of a number, or the line's number in a list.

use std::str::FromStr;

use super::error::{ParseError, ParseErrorKind};
use super::grouping::{continues_number, may_be_one_number, runs};
use super::hand::{Hand, HandError, is_separator};
use crate::numbers::expression::Expression;
use crate::numbers::value::Number;
use crate::text::{Located, excerpt};

/// Reads `part`, a slice of `text`, as in `24 3 3 8 8` or `101..999: [25, 50, 75, 100, 3, 6]`.
pub(crate) fn puzzle_line<Target: FromStr<Err: Into<ParseErrorKind>>>(
    text: &str,
    part: &str,
) -> Result<(Target, Hand), ParseError> {
    let is_bracketed = part.trim_start().starts_with(['(', '[']);
    let part = part.trim_matches(is_gap);
    if sets_last_apart(part) {
        let last = part.rsplit(is_gap).next().unwrap_or(part);
        return Err(Located::within(ParseErrorKind::TargetLast, text, last));
    }
    let (word, after) = part.split_at(part.find(is_gap).unwrap_or(part.len()));
    let rest = after.trim_start_matches(is_gap);
    let gap = &after[..after.len() - rest.len()];
    // In `(24) (3 8)` the brackets are not those of a label, since the hand has them too.
    let is_closed = gap.contains([')', ']']) && !(is_bracketed && gap.contains(['(', '[']));
    if is_closed || word.ends_with('.') {
        let advice = "it may number the line; start with the bare target, as in `24 3 3 8 8`";
        let kind = ParseErrorKind::Ambiguous(advice);
        return Err(Located::within(kind, text, word));
    }
    if let Some(piece) = longer_target(part, word, gap, rest) {
        let error = HandError::Thousands(excerpt(piece));
        return Err(Located::within(error.into(), text, piece));
    }
    let target = word.parse::<Target>();
    let target = target.map_err(|error| Located::within(error.into(), text, word))?;
    let hand = rest.parse::<Hand>().map_err(|error| {
        let is_bad = |word: &&str| matches!(Hand::list(word), Err(HandError::Number(_)));
        let place = rest.split(is_separator).find(is_bad).unwrap_or(rest);
        Located::within(error.into(), text, place)
    })?;
    Ok((target, hand))
}

/// Reads `24 4 8 7 8 = 7 * 8 - 4 * 8` as far as its first `=`, and gives the rest as text.
pub(crate) fn answered_line(line: &str) -> Result<(Number, Hand, &str), ParseError> {
    let (puzzle, answer) = line.split_once('=').ok_or_else(|| {
        Located::whole(ParseErrorKind::Expected {
            wanted: "TARGET NUMBER... = EXPRESSION",
            found: "no `=`".into(),
        })
    })?;
    let (target, hand) = puzzle_line(line, puzzle)?;
    Ok((target, hand, answer))
}

/// Whether `text` lists several numbers, and is not a formula such as `4(3)` or `8 : 2`.
pub(crate) fn is_number_list(text: &str) -> bool {
    let words = || text.split(is_gap).filter(|word| !word.is_empty());
    let is_formula = || text.parse::<Expression>().is_ok();
    words().count() > 1 && words().all(|word| Hand::list(word).is_ok()) && !is_formula()
}

/// The piece of `line` by which its target may go on past its first `word`, as in `1,250 50 25`.
fn longer_target<'a>(line: &'a str, word: &str, gap: &str, rest: &'a str) -> Option<&'a str> {
    let mut runs = runs(line, is_gap);
    let grouped = (runs.next()).filter(|run| may_be_one_number(run) && runs.next().is_some());
    let second = rest.split(is_gap).next().unwrap_or(rest);
    // In `7 007` the second word is the whole hand, written as its digits.
    let may_group = gap == "," || gap.trim().is_empty() && second.len() < rest.len();
    grouped.or((may_group && continues_number(word, second)).then_some(second))
}

fn is_gap(c: char) -> bool {
    is_separator(c) || c == ':'
}

/// How strongly the characters between two words part them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Space,
    Comma,
    Semicolon,
    Tab,
    Bracket,
    Colon,
}

impl Gap {
    fn of(text: &str) -> Option<Self> {
        let kinds = text.chars().map(|c| match c {
            ',' => Self::Comma,
            ';' => Self::Semicolon,
            '\t' => Self::Tab,
            '[' | ']' | '(' | ')' | '"' => Self::Bracket,
            ':' => Self::Colon,
            _ => Self::Space,
        });
        kinds.max()
    }
}

/// Whether the gap before the last word is stronger than all the others, as in `3 8 : 24`, or is
/// the only one of its kind, as in `3,3,8,8 24` and `3 8, 24`.
fn sets_last_apart(line: &str) -> bool {
    if (line.bytes()).all(|byte| byte.is_ascii_digit() || byte == b' ') {
        return false;
    }
    let mut gaps = line.rsplit(|c| !is_gap(c)).filter_map(Gap::of);
    let (Some(last), Some(before)) = (gaps.next(), gaps.next()) else {
        return false;
    };
    let (mut strongest, mut are_alike, mut are_several) = (before, true, false);
    for gap in gaps {
        strongest = strongest.max(gap);
        are_alike &= gap == before;
        are_several = true;
    }
    // `24 3,8` has the same form as `3 8,24`, so neither can be read.
    let is_listed_last = !are_several && before == Gap::Space && last == Gap::Comma;
    is_listed_last || last > strongest.max(Gap::Comma) || are_several && are_alike && last != before
}
