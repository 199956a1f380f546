//! One formula as people type it, in plain text or LaTeX, read by precedence climbing. A chain such
//! as `1 + 2 + 3` is a loop, so only nesting recurses, and that has a limit.
//!
//! ```text
//! formula = operand { postfix | infix formula | raised digits | operand with no sign }
//! operand = literal | parameter | ( formula ) | prefix formula | name ( formula, ... )
//!         | name operand | !operand | \frac{..}{..} | \sqrt[..]{..} | \binom{..}{..} | ⌊ formula ⌋
//! ```

use super::error::ParseError;
use super::error::ParseErrorKind::{Ambiguous, Call, TooDeep, Unclosed};
use super::limits::MAX_NESTING;
use super::numeral;
use super::scan::{Scanner, is_letter};
use crate::numbers::expression::{Binding, Term};
use crate::numbers::literal::Literal;
use crate::numbers::operation::{AnyOperator, Binary, Classic, Notation, Precedence, Unary};
use crate::text::Located;

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

type Round = fn() -> Unary;

/// Brackets that are an operation.
const ROUNDING: [(&str, &str, Round); 4] = [
    ("⌊", "⌋", Unary::floor),
    ("⌈", "⌉", Unary::ceil),
    (r"\lfloor", r"\rfloor", Unary::floor),
    (r"\lceil", r"\rceil", Unary::ceil),
];

const FRACTIONS: [&str; 4] = [r"\frac", r"\dfrac", r"\tfrac", r"\cfrac"];

/// Reads all that `scanner` has as one formula, in which the names of `parameters` are leaves too.
pub(super) fn whole<Leaf: Clone + From<Literal>>(
    mut scanner: Scanner<'_>,
    parameters: &[(&str, Leaf)],
) -> Result<Vec<Term<Leaf>>, ParseError> {
    let terms = formula(&mut scanner, parameters, &|_| false)?;
    match scanner.rest {
        "" => Ok(terms),
        _ => Err(scanner.expected("an operation")),
    }
}

/// Reads the longest formula that starts here. Outside brackets it also ends before any token for
/// which `is_end` holds, if it is complete there.
pub(super) fn formula<Leaf: Clone + From<Literal>>(
    scanner: &mut Scanner<'_>,
    parameters: &[(&str, Leaf)],
    is_end: &dyn Fn(&Scanner<'_>) -> bool,
) -> Result<Vec<Term<Leaf>>, ParseError> {
    let mut parser = Parser {
        scanner: *scanner,
        parameters,
        is_end,
        terms: Vec::with_capacity(8),
        depth: 0,
        open_brackets: 0,
        last_closed: 0,
    };
    parser.formula(Binding::Sum)?;
    *scanner = parser.scanner;
    Ok(parser.terms)
}

struct Parser<'a, 'p, Leaf> {
    scanner: Scanner<'a>,
    parameters: &'p [(&'p str, Leaf)],
    is_end: &'p dyn Fn(&Scanner<'_>) -> bool,
    terms: Vec<Term<Leaf>>,
    depth: usize,
    open_brackets: usize,
    /// How many terms there were when the last bracket closed.
    last_closed: usize,
}

type Parsed = Result<(), ParseError>;

impl<'a, 'p, Leaf: Clone + From<Literal>> Parser<'a, 'p, Leaf> {
    /// An operand, and all operations after it that bind at least as tightly as `loosest`.
    fn formula(&mut self, loosest: Binding) -> Parsed {
        self.nested(Self::operand)?;
        while !(self.scanner.rest.is_empty()
            || self.open_brackets == 0 && (self.is_end)(&self.scanner))
        {
            match self.trailing() {
                Some((length, AnyOperator::Unary(postfix))) => {
                    let (sign, after) = self.scanner.rest.split_at(length);
                    if sign.ends_with(['!', '‼']) && after.starts_with(['!', '‼']) {
                        return Err(self.ambiguous("use brackets, as in ((4!)!)! or (4!!)!"));
                    }
                    self.scanner.take(length);
                    self.terms.push(Term::Unary(postfix.clone()));
                }
                Some((length, AnyOperator::Binary(infix))) => {
                    let (binding, _, right) = Binding::infix(precedence(infix));
                    if binding < loosest {
                        break;
                    }
                    self.scanner.take(length);
                    self.right_operand(infix.clone(), |parser| parser.formula(right))?;
                }
                None if self.scanner.rest.starts_with(numeral::is_raised) => {
                    self.right_operand(Binary::pow(), Self::raised)?;
                }
                None if loosest <= Binding::Product && self.factor_follows() => {
                    self.refuse_doubtful_product()?;
                    self.right_operand(Binary::mul(), |parser| parser.formula(Binding::Prefix))?;
                }
                None => break,
            }
        }
        Ok(())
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
            return Err(self.scanner.error(TooDeep));
        }
        self.depth += 1;
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        // A plus sign in front changes nothing.
        self.scanner.eat("+");
        let rest = self.scanner.rest;
        if rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let literal = numeral::literal(&mut self.scanner)?;
            self.terms.push(Term::Leaf(literal.into()));
            return Ok(());
        }
        if let Some(pair) = self.bracket() {
            return self.enclosed(pair);
        }
        let word = self.scanner.word();
        if let Some(parameter) = self.parameter(word) {
            self.terms.push(Term::Leaf(parameter.clone()));
            self.scanner.take(word.len());
            return Ok(());
        }
        match self.leading() {
            Some((length, AnyOperator::Unary(prefix))) if is_prefix(prefix, &rest[..length]) => {
                self.scanner.take(length);
                self.formula(Binding::Prefix)?;
                self.terms.push(Term::Unary(prefix.clone()));
                Ok(())
            }
            Some((length, operator)) => self.call(length, operator),
            None if rest.starts_with('!') => self.call(1, &Unary::subfactorial().into()),
            None if word.is_empty() => self.typeset(),
            None => Err((self.scanner).error(self.scanner.lexicon.unknown(word).into())),
        }
    }

    fn raised(&mut self) -> Parsed {
        let (literal, is_negative) = numeral::raised(&mut self.scanner)?;
        self.terms.push(Term::Leaf(literal.into()));
        (self.terms).extend(is_negative.then(|| Term::Unary(Unary::neg())));
        Ok(())
    }

    /// An operation by its name. One operand needs no brackets, as in `√4`.
    fn call(&mut self, length: usize, operator: &AnyOperator) -> Parsed {
        let (text, written) = (self.scanner.text, self.scanner.take(length));
        let operands = 1 + usize::from(matches!(operator, AnyOperator::Binary(_)));
        let misused = || {
            let name = operator.spec().name().into();
            Located::within(Call { name, operands }, text, written)
        };
        match (operator, self.bracket()) {
            (AnyOperator::Unary(unary), Some(pair)) => {
                self.list(pair, 1, Some(&misused))?;
                self.terms.push(Term::Unary(unary.clone()));
            }
            (AnyOperator::Unary(unary), None) => {
                self.nested(Self::operand)?;
                if matches!(self.trailing(), Some((_, AnyOperator::Unary(_)))) {
                    return Err(self.ambiguous("use brackets, as in sqrt(4!) or sqrt(4)!"));
                }
                self.terms.push(Term::Unary(unary.clone()));
            }
            (AnyOperator::Binary(binary), Some(pair)) => {
                let right = self.list(pair, 2, Some(&misused))?;
                self.terms.push(Term::Binary(binary.clone(), right));
            }
            (AnyOperator::Binary(_), None) => return Err(misused()),
        }
        Ok(())
    }

    /// An operand that a textbook sets in two dimensions: a fraction, a root, a binomial
    /// coefficient, or a rounded value.
    fn typeset(&mut self) -> Parsed {
        let (rest, command) = (self.scanner.rest, self.scanner.command());
        if let Some(&(open, close, round)) = ROUNDING.iter().find(|it| rest.starts_with(it.0)) {
            self.enclosed((open, close))?;
            self.terms.push(Term::Unary(round()));
            return Ok(());
        }
        let binary = match command {
            _ if FRACTIONS.contains(&command) => Binary::div(),
            r"\binom" | r"\dbinom" => Binary::choose(),
            r"\sqrt" => Binary::root(),
            _ => return Err(self.scanner.expected("a number")),
        };
        self.scanner.take(command.len());
        let is_square_root = command == r"\sqrt" && !self.scanner.rest.starts_with('[');
        self.nested(Self::argument)?;
        if is_square_root {
            self.terms.push(Term::Unary(Unary::sqrt()));
        } else {
            self.right_operand(binary, Self::argument)?;
        }
        self.last_closed = self.terms.len();
        Ok(())
    }

    /// An argument of a LaTeX command, which needs no braces if it is one digit.
    fn argument(&mut self) -> Parsed {
        if let Some(pair) = self.bracket() {
            return self.enclosed(pair);
        }
        let digit = self.scanner.rest.get(..1).map(str::parse::<Literal>);
        let digit = digit.and_then(Result::ok);
        let digit = digit.ok_or_else(|| self.scanner.expected("`{`"))?;
        self.scanner.take(1);
        self.terms.push(Term::Leaf(digit.into()));
        Ok(())
    }

    fn enclosed(&mut self, pair: (&'static str, &'static str)) -> Parsed {
        self.list(pair, 1, None).map(drop)
    }

    /// `count` formulas in brackets, parted by commas. Gives the number of terms in the last.
    /// `miscounted` is the error for more or fewer.
    fn list(
        &mut self,
        (open, close): (&'static str, &'static str),
        count: usize,
        miscounted: Option<&dyn Fn() -> ParseError>,
    ) -> Result<usize, ParseError> {
        let opening = self.scanner.take(open.len());
        self.open_brackets += 1;
        let mut start = 0;
        for left in (0..count).rev() {
            start = self.terms.len();
            self.formula(Binding::Sum)?;
            let scanner = &mut self.scanner;
            if left == 0 && scanner.eat(close) || left > 0 && (scanner.eat(",") || scanner.eat(";"))
            {
                continue;
            }
            let ends_item = scanner.rest.starts_with(close) || scanner.rest.starts_with(',');
            return Err(match miscounted {
                _ if scanner.rest.is_empty() => {
                    Located::within(Unclosed(open), scanner.text, opening)
                }
                Some(miscounted) if ends_item => miscounted(),
                _ => scanner.expected("an operation or the closing bracket"),
            });
        }
        self.open_brackets -= 1;
        self.last_closed = self.terms.len();
        Ok(self.last_closed - start)
    }

    /// The operation that starts an operand here, and the length of its spelling.
    fn leading(&self) -> Option<(usize, &'a AnyOperator)> {
        let Scanner { lexicon, rest, .. } = self.scanner;
        lexicon.starting(rest).find(|&(length, operator)| {
            let (spelling, after) = rest.split_at(length);
            let leads = operator.spec().notation().leads();
            match is_word(spelling) {
                // `x` is only ever a sign, and `sqrt4` is a call.
                true => !after.starts_with(is_letter) && (leads || length > 1),
                false => leads,
            }
        })
    }

    /// The operation that follows an operand here, and the length of its spelling.
    fn trailing(&self) -> Option<(usize, &'a AnyOperator)> {
        let Scanner { lexicon, rest, .. } = self.scanner;
        if rest.starts_with(')') || self.parameter(self.scanner.word()).is_some() {
            return None;
        }
        lexicon.starting(rest).find(|&(length, operator)| {
            let (spelling, after) = rest.split_at(length);
            !operator.spec().notation().leads()
                && (length == 1 || !is_word(spelling) || !after.starts_with(is_letter))
        })
    }

    /// Whether the next operand is multiplied with no sign. Two numbers in a row never are.
    fn factor_follows(&self) -> bool {
        let (rest, command) = (self.scanner.rest, self.scanner.command());
        self.bracket().is_some()
            || rest.starts_with(|c| is_letter(c) || c == '√')
            || ROUNDING.iter().any(|it| rest.starts_with(it.0))
            || FRACTIONS.contains(&command)
            || matches!(command, r"\sqrt" | r"\binom" | r"\dbinom")
    }

    /// A product with no sign is refused after a divisor, and where it looks like a mixed number.
    fn refuse_doubtful_product(&self) -> Parsed {
        let is_bare = self.last_closed != self.terms.len();
        match self.terms.last().filter(|_| is_bare) {
            Some(Term::Binary(last, _)) if last.classic() == Some(Classic::Div) => {
                Err(self.ambiguous("use brackets, as in 8/(2*(2+2)) or (8/2)*(2+2)"))
            }
            Some(_) if FRACTIONS.contains(&self.scanner.command()) => {
                Err(self.ambiguous("write + or * before the fraction"))
            }
            _ => Ok(()),
        }
    }

    fn ambiguous(&self, advice: &'static str) -> ParseError {
        self.scanner.error(Ambiguous(advice))
    }

    /// The pair of brackets that opens here.
    fn bracket(&self) -> Option<(&'static str, &'static str)> {
        (BRACKETS.into_iter()).find(|pair| self.scanner.rest.starts_with(pair.0))
    }

    fn parameter(&self, word: &str) -> Option<&'p Leaf> {
        let mut parameters = self.parameters.iter();
        let exact = parameters.clone().find(|(name, _)| *name == word);
        let found = exact.or_else(|| parameters.find(|(name, _)| name.eq_ignore_ascii_case(word)));
        found.map(|(_, leaf)| leaf)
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

fn is_word(spelling: &str) -> bool {
    spelling.starts_with(is_letter)
}
