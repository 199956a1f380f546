//! Expressions as people type them, read by precedence climbing. A chain such as `1 + 2 + 3` is a
//! loop, so only nesting recurses, and that has a limit.

use super::error::ParseError;
use super::error::ParseErrorKind::{self, Ambiguous, Call, Expected, TooDeep, TooLong, Unclosed};
use super::lexicon::Lexicon;
use super::limits::{MAX_LENGTH, MAX_NESTING};
use crate::numbers::expression::{Binding, Term};
use crate::numbers::literal::Literal;
use crate::numbers::operation::{AnyOperator, Binary, Classic, Notation, Precedence, Unary};
use crate::numbers::value::NumberError;
use crate::text::{Located, excerpt};

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];
/// What follows a digit that recurs: an apostrophe, what an editor makes of one, a dot or a bar.
const RECURS: [char; 5] = ['\'', '’', '′', '\u{307}', '\u{305}'];
const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Reads `part`, a slice of `text`, in which the names of `parameters` are leaves too.
pub(super) fn formula<Leaf: Clone + From<Literal>>(
    lexicon: &Lexicon,
    text: &str,
    part: &str,
    parameters: &[(&str, Leaf)],
) -> Result<Vec<Term<Leaf>>, ParseError> {
    if text.len() > MAX_LENGTH {
        return Err(Located::whole(TooLong));
    }
    let mut parser = Parser {
        lexicon,
        parameters,
        text,
        rest: part.trim_start_matches('\u{feff}').trim(),
        terms: Vec::with_capacity(16),
        depth: 0,
        closed: 0,
    };
    parser.formula(Binding::Sum)?;
    if !parser.rest.is_empty() {
        return Err(parser.expected("an operation"));
    }
    Ok(parser.terms)
}

struct Parser<'a, Leaf> {
    lexicon: &'a Lexicon,
    parameters: &'a [(&'a str, Leaf)],
    text: &'a str,
    /// What is still to be read. It never starts with a space.
    rest: &'a str,
    terms: Vec<Term<Leaf>>,
    depth: usize,
    /// How many terms there were when the last bracket closed.
    closed: usize,
}

type Parsed = Result<(), ParseError>;

impl<'a, Leaf: Clone + From<Literal>> Parser<'a, Leaf> {
    /// An operand, and all operations after it that bind at least as tightly as `loosest`.
    fn formula(&mut self, loosest: Binding) -> Parsed {
        self.nested(Self::operand)?;
        loop {
            match self.trailing() {
                Some((length, AnyOperator::Unary(postfix))) => {
                    let (sign, after) = self.rest.split_at(length);
                    if sign.ends_with(['!', '‼']) && after.starts_with(['!', '‼']) {
                        return Err(self.error(Ambiguous("((4!)!)! or (4!!)!")));
                    }
                    self.take(length);
                    self.terms.push(Term::Unary(postfix.clone()));
                }
                Some((length, AnyOperator::Binary(infix))) => {
                    let (binding, _, right) = Binding::infix(precedence(infix));
                    if binding < loosest {
                        return Ok(());
                    }
                    self.take(length);
                    self.right_operand(infix.clone(), |parser| parser.formula(right))?;
                }
                None if self.rest.starts_with(is_raised) => {
                    self.right_operand(Binary::pow(), Self::raised)?;
                }
                None if loosest <= Binding::Product && self.factor_follows() => {
                    if self.ends_with_division() {
                        return Err(self.error(Ambiguous("8/(2*(2+2)) or (8/2)*(2+2)")));
                    }
                    self.right_operand(Binary::mul(), |parser| parser.formula(Binding::Prefix))?;
                }
                None => return Ok(()),
            }
        }
    }

    fn right_operand(&mut self, infix: Binary, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let start = self.terms.len();
        self.nested(read)?;
        let length = self.terms.len() - start;
        self.terms.push(Term::Binary(infix, length));
        Ok(())
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.depth > MAX_NESTING {
            return Err(self.error(TooDeep));
        }
        self.depth += 1;
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        // A plus sign in front changes nothing.
        if self.rest.starts_with('+') {
            self.take(1);
        }
        if self
            .rest
            .starts_with(|c: char| c.is_ascii_digit() || c == '.')
        {
            return self.literal();
        }
        if self.opens_bracket() {
            let miscounted = |parser: &Self| parser.expected("an operation");
            return self.operands(1, miscounted).map(drop);
        }
        let word = self.word();
        if let Some(parameter) = self.parameter(word) {
            self.terms.push(Term::Leaf(parameter.clone()));
            self.take(word.len());
            return Ok(());
        }
        match self.leading() {
            Some((length, AnyOperator::Unary(prefix)))
                if is_prefix(prefix, &self.rest[..length]) =>
            {
                self.take(length);
                self.formula(Binding::Prefix)?;
                self.terms.push(Term::Unary(prefix.clone()));
                Ok(())
            }
            Some((length, operator)) => self.call(length, operator),
            None if word.is_empty() => Err(self.expected("a number")),
            None => Err(self.error(self.lexicon.unknown(word).into())),
        }
    }

    fn literal(&mut self) -> Parsed {
        let belongs = |c: char| c.is_ascii_digit() || c == '.' || RECURS.contains(&c);
        let length = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        let written = self.take(length);
        let literal: Result<Literal, _> = match written.is_ascii() {
            true => written.parse(),
            false => written.replace(RECURS, "'").parse(),
        };
        let literal = literal.map_err(|error| Located::within(error.into(), self.text, written))?;
        self.terms.push(Term::Leaf(literal.into()));
        Ok(())
    }

    /// An exponent in raised digits, such as `²` or `⁻¹`.
    fn raised(&mut self) -> Parsed {
        let negative = self.rest.starts_with('⁻');
        let unsigned = self.rest.strip_prefix('⁻').unwrap_or(self.rest);
        let value = |c| ('0'..='9').zip(RAISED_DIGITS).find(|pair| pair.1 == c);
        let digits: String = unsigned.chars().map_while(|c| Some(value(c)?.0)).collect();
        let literal: Literal = digits
            .parse()
            .map_err(|error: NumberError| self.error(error.into()))?;
        self.rest = unsigned.trim_start_matches(RAISED_DIGITS).trim_start();
        self.terms.push(Term::Leaf(literal.into()));
        self.terms
            .extend(negative.then(|| Term::Unary(Unary::neg())));
        Ok(())
    }

    /// An operation by its name. One operand needs no brackets, as in `√4`.
    fn call(&mut self, length: usize, operator: &AnyOperator) -> Parsed {
        let written = self.take(length);
        let operands = 1 + usize::from(matches!(operator, AnyOperator::Binary(_)));
        let misused = |parser: &Self| {
            let name = operator.spec().name().into();
            Located::within(Call { name, operands }, parser.text, written)
        };
        match operator {
            AnyOperator::Unary(unary) => {
                if self.opens_bracket() {
                    self.operands(1, misused)?;
                } else {
                    self.nested(Self::operand)?;
                    if matches!(self.trailing(), Some((_, AnyOperator::Unary(_)))) {
                        return Err(self.error(Ambiguous("sqrt(4!) or sqrt(4)!")));
                    }
                }
                self.terms.push(Term::Unary(unary.clone()));
            }
            AnyOperator::Binary(_) if !self.opens_bracket() => return Err(misused(self)),
            AnyOperator::Binary(binary) => {
                let right = self.operands(2, misused)?;
                self.terms.push(Term::Binary(binary.clone(), right));
            }
        }
        Ok(())
    }

    /// `count` formulas in brackets, parted by commas. Gives the number of terms in the last.
    fn operands(
        &mut self,
        count: usize,
        miscounted: impl Fn(&Self) -> ParseError,
    ) -> Result<usize, ParseError> {
        let opening = self.take(1);
        let pair = BRACKETS.iter().find(|pair| opening.starts_with(pair.0));
        let &(open, close) = pair.expect("the caller saw a bracket");
        let mut start = 0;
        for left in (0..count).rev() {
            start = self.terms.len();
            self.formula(Binding::Sum)?;
            match self.rest.chars().next() {
                Some(',' | ';') if left > 0 => self.take(1),
                Some(next) if next == close && left == 0 => self.take(1),
                Some(next) if next == close || next == ',' => return Err(miscounted(self)),
                Some(_) => return Err(self.expected("an operation or the closing bracket")),
                None => return Err(Located::within(Unclosed(open), self.text, opening)),
            };
        }
        self.closed = self.terms.len();
        Ok(self.closed - start)
    }

    /// The operation that starts an operand here, and the length of its spelling.
    fn leading(&self) -> Option<(usize, &'a AnyOperator)> {
        let mut candidates = self.lexicon.starting(self.rest);
        let (length, operator) = candidates.find(|&(length, operator)| {
            let (spelling, after) = self.rest.split_at(length);
            let leads = matches!(
                operator.spec().notation(),
                Notation::Function | Notation::Prefix(_)
            );
            match is_word(spelling) {
                // `x` is only ever a sign, and `sqrt4` is a call.
                true => !after.starts_with(is_letter) && (leads || length > 1),
                false => leads,
            }
        })?;
        Some((length, operator))
    }

    /// The operation that follows an operand here, and the length of its spelling.
    fn trailing(&self) -> Option<(usize, &'a AnyOperator)> {
        if self.rest.is_empty()
            || self.rest.starts_with(')')
            || self.parameter(self.word()).is_some()
        {
            return None;
        }
        let mut candidates = self.lexicon.starting(self.rest);
        let (length, operator) = candidates.find(|&(length, operator)| {
            let (spelling, after) = self.rest.split_at(length);
            let trails = matches!(
                operator.spec().notation(),
                Notation::Infix(..) | Notation::Postfix(_)
            );
            trails && (length == 1 || !is_word(spelling) || !after.starts_with(is_letter))
        })?;
        Some((length, operator))
    }

    /// Whether the next operand is multiplied with no sign. Two numbers in a row never are.
    fn factor_follows(&self) -> bool {
        self.opens_bracket() || self.rest.starts_with(|c| is_letter(c) || c == '√')
    }

    /// Whether the operand just read is a divisor, with no bracket closed around the quotient.
    fn ends_with_division(&self) -> bool {
        matches!(self.terms.last(), Some(Term::Binary(last, _)) if last.classic() == Some(Classic::Div))
            && self.closed != self.terms.len()
    }

    fn opens_bracket(&self) -> bool {
        self.rest.starts_with(BRACKETS.map(|pair| pair.0))
    }

    /// The name that starts here, which is empty if none does.
    fn word(&self) -> &'a str {
        let starts = self.rest.starts_with(is_letter);
        let ends = |c: char| !starts || !is_letter(c) && !c.is_ascii_digit();
        self.rest.split(ends).next().unwrap_or_default()
    }

    fn parameter(&self, word: &str) -> Option<&'a Leaf> {
        let mut parameters = self.parameters.iter();
        let exact = parameters.clone().find(|(name, _)| *name == word);
        let found = exact.or_else(|| parameters.find(|(name, _)| name.eq_ignore_ascii_case(word)));
        found.map(|(_, leaf)| leaf)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    /// The word or the character that is next.
    fn next(&self) -> &'a str {
        let length = self.word().len().max(self.rest.ceil_char_boundary(1));
        &self.rest[..length]
    }

    fn error(&self, kind: ParseErrorKind) -> ParseError {
        Located::within(kind, self.text, self.next())
    }

    fn expected(&self, wanted: &'static str) -> ParseError {
        let found = match self.next() {
            "" => "the end".into(),
            next => format!("`{}`", excerpt(next)),
        };
        self.error(Expected { wanted, found })
    }
}

fn precedence(infix: &Binary) -> Precedence {
    match infix.spec().notation() {
        Notation::Infix(_, precedence) => *precedence,
        _ => unreachable!("only a symbol between operands trails with two"),
    }
}

/// Whether `written` is the sign of an operation such as `-`, rather than its name, `neg`.
fn is_prefix(operation: &Unary, written: &str) -> bool {
    matches!(operation.spec().notation(),
        Notation::Prefix(symbol) if !is_word(written) || symbol.eq_ignore_ascii_case(written))
}

fn is_raised(c: char) -> bool {
    c == '⁻' || RAISED_DIGITS.contains(&c)
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn is_word(spelling: &str) -> bool {
    spelling.starts_with(is_letter)
}
