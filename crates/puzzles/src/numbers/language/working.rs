//! An answer with its working: formulas with equals signs between them, in one step or several.
//!
//! ```text
//! working = [=] step { separator step } [.]
//! step    = [label] formula { = formula } [remark]
//! ```
//!
//! A separator is `,`, `;`, `.`, a line break, an arrow or a word such as `then`. A label is `1.`,
//! `Step 1:` or a bullet. A remark is text in brackets, as in `7 * 6 = 42 (left: 42 3)`. A dash is
//! a bullet where it starts several lines that are equations, and otherwise a minus sign.

use smallvec::SmallVec;

use super::error::ParseError;
use super::error::ParseErrorKind::{Ambiguous, Blank, TooManySteps};
use super::limits::MAX_STEPS;
use super::parse;
use super::scan::{Scanner, first_word, is_letter};
use crate::numbers::expression::Expression;

/// Formulas that are said to be equal. There is at least one.
pub(crate) type Equation = SmallVec<[Expression; 2]>;

const SEPARATORS: [&str; 6] = [",", ";", ".", "→", "⇒", r"\Rightarrow"];
const CONNECTIVES: [&str; 3] = ["then", "and", "so"];

/// Reads all that `scanner` has.
pub(super) fn read(mut scanner: Scanner<'_>) -> Result<Vec<Equation>, ParseError> {
    if scanner.rest.is_empty() {
        return Err(scanner.error(Blank));
    }
    let mut steps: Vec<Equation> = Vec::with_capacity(1);
    let has_dashes = is_dashed_list(scanner.rest);
    scanner.eat("=");
    loop {
        let start = scanner;
        let starts_line = steps.is_empty() || start.is_after_line_break;
        if let Some(length) = dash(scanner.rest).filter(|_| has_dashes && starts_line) {
            scanner.take(length);
        }
        let step = step(&mut scanner, has_dashes)?;
        let end = scanner;
        let mut is_parted = scanner.is_after_line_break;
        while let Some(length) = separator(&scanner) {
            scanner.take(length);
            is_parted = true;
        }
        let is_last = scanner.rest.is_empty();
        if !is_parted && !is_last {
            return Err(scanner.expected("an operation"));
        }
        // A formula with no `=` needs a line of its own, or `1,250` and `2,5` would be two steps.
        let ends_line = is_last || end.is_after_line_break || scanner.is_after_line_break;
        if step.len() == 1 && !(starts_line && ends_line) {
            let advice = "each step needs an `=`; write 1250 for 1,250, and 2.5 for 2,5";
            return Err(if starts_line { end } else { start }.error(Ambiguous(advice)));
        }
        steps.push(step);
        if is_last {
            return Ok(steps);
        }
        if steps.len() == MAX_STEPS {
            return Err(scanner.error(TooManySteps));
        }
    }
}

fn step(scanner: &mut Scanner<'_>, has_dashes: bool) -> Result<Equation, ParseError> {
    if let Some(length) = label(scanner.rest) {
        scanner.take(length);
    }
    let (mut parts, mut has_work) = (Equation::new(), false);
    loop {
        let follows_equals = !parts.is_empty();
        let is_end = |at: &Scanner<'_>| {
            // Before any `=`, a formula may go on in the next line with an operation.
            let is_bullet = || has_dashes && dash(at.rest).is_some();
            let goes_on = || {
                !follows_equals
                    && !is_bullet()
                    && at.rest.starts_with(['+', '-', '*', '/', '×', '÷'])
            };
            at.is_after_line_break && !goes_on()
                || is_connective(at.word())
                || follows_equals && remark(at, has_work).is_some()
        };
        parts.push(Expression::from_terms(parse::formula(
            scanner,
            &[],
            &is_end,
        )?));
        if let Some(length) = remark(scanner, has_work).filter(|_| follows_equals) {
            scanner.take(length);
        }
        has_work |= !parts[parts.len() - 1].is_literal();
        if !(scanner.eat("==") || scanner.eat("=")) {
            return Ok(parts);
        }
    }
}

fn is_connective(word: &str) -> bool {
    (CONNECTIVES.iter()).any(|known| known.eq_ignore_ascii_case(word))
}

/// The length of the separator that is next, if one is.
fn separator(at: &Scanner<'_>) -> Option<usize> {
    let is_decimal = matches!(at.rest.as_bytes(), [b'.', b'0'..=b'9', ..]);
    let sign = SEPARATORS
        .into_iter()
        .find(|sign| at.rest.starts_with(sign));
    let word = Some(at.word()).filter(|word| is_connective(word));
    sign.filter(|_| !is_decimal).or(word).map(str::len)
}

/// The length of the dash that `text` starts with, if a space follows it.
fn dash(text: &str) -> Option<usize> {
    let after = text.strip_prefix(['-', '–', '—'])?;
    (after.starts_with([' ', '\t', '\u{a0}'])).then_some(text.len() - after.len())
}

fn is_dashed_list(text: &str) -> bool {
    let is_item = |line: &&str| dash(line.trim_start()).is_some() && line.contains('=');
    let has_lines = text.contains('\n') || text.contains('\r');
    has_lines && text.split(['\n', '\r']).filter(is_item).nth(1).is_some()
}

/// The length of the label that `text` starts with, if it has one.
fn label(text: &str) -> Option<usize> {
    if let Some(bullet) = ["•", "* "].into_iter().find(|it| text.starts_with(it)) {
        return Some(bullet.len());
    }
    let is_named = text
        .get(..4)
        .is_some_and(|word| word.eq_ignore_ascii_case("step"));
    let number = if is_named {
        text[4..].trim_start()
    } else {
        text
    };
    let after_number = number.trim_start_matches(|c: char| c.is_ascii_digit());
    // Without the word, a colon is a sign of division.
    let marks: &[char] = if is_named {
        &['.', ')', ':']
    } else {
        &['.', ')']
    };
    let after = after_number.strip_prefix(marks)?;
    let is_label = after_number.len() < number.len() && (is_named || after.starts_with(' '));
    is_label.then_some(text.len() - after.len())
}

/// The length of the remark that is next, if one is. It is in brackets and ends its step. Since
/// `24 = 4 (3 + 3)` is a product, it must hold a word, or stand apart after work that has its result.
fn remark(at: &Scanner<'_>, has_work: bool) -> Option<usize> {
    if !at.rest.starts_with(['(', '[']) || at.is_after_line_break {
        return None;
    }
    let mut depth = 0;
    let last = at.rest.find(|c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth == 0 || c == '\n'
    })?;
    let mut after = *at;
    let inside = after.take(last + 1);
    let ends_step =
        after.rest.is_empty() || after.is_after_line_break || separator(&after).is_some();
    let is_prose = |word: &str| {
        let word = first_word(word);
        word.len() > 1 && at.lexicon.starting(word).next().is_none()
    };
    let has_prose = || inside.split(|c| !is_letter(c) && c != '\\').any(is_prose);
    (depth == 0 && ends_step && (has_work && at.is_after_gap || has_prose())).then_some(last + 1)
}
