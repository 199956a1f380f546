//! Operations that are typed as formulas. Where a parameter occurs once, undoing the operations
//! above it one by one gives an inverse, so a search can work back from its targets.

use super::error::ParseError;
use super::error::ParseErrorKind::{Head, TooComplex};
use super::lexicon::Lexicon;
use super::limits::MAX_DEFINITION;
use super::parse;
use super::scan::{Scanner, is_letter, read_part};
use crate::numbers::expression::{Root, Term};
use crate::numbers::literal::Literal;
use crate::numbers::operation::{AnyOperator, Binary, Known, Operands, Operation, Spec, Unary};
use crate::numbers::value::{Number, Reject};
use crate::text::Located;

/// Reads `avg(a,b) = (a+b)/2`. Gives the operation, its name as a slice of `text`, and how many
/// built-in terms it stands for.
pub(super) fn read<'a>(
    lexicon: &Lexicon,
    text: &'a str,
) -> Result<(AnyOperator, &'a str, usize), ParseError> {
    let (head, body) = text.split_once('=').unwrap_or((text, ""));
    let (name, names) = split_head(head)
        .filter(|_| text.contains('='))
        .ok_or_else(|| Located::within(Head, text, head))?;
    let parameters = Vec::from_iter(names.into_iter().zip([0, 1].map(Leaf::Parameter)));
    let terms = read_part(lexicon, text, body, |scanner: Scanner<'_>| {
        parse::whole(scanner, &parameters)
    })?;
    let size_of = |term: &Term<Leaf>| {
        let mut entries = lexicon.entries().iter();
        let entry = entries.find(|entry| Some(entry.operator.spec()) == term.spec());
        entry.map_or(1, |entry| entry.size)
    };
    let size = terms.iter().map(size_of).sum();
    if size > MAX_DEFINITION {
        return Err(Located::within(TooComplex, text, body));
    }
    let definition = Definition {
        name: name.into(),
        terms: terms.into(),
    };
    let operator = match parameters.len() {
        1 => Unary::new(definition).into(),
        _ => Binary::new(definition).into(),
    };
    Ok((operator, name, size))
}

/// The name and the parameters of `avg(a, b)`.
fn split_head(head: &str) -> Option<(&str, Vec<&str>)> {
    let (name, list) = head.trim().strip_suffix(')')?.split_once('(')?;
    let (name, parameters): (_, Vec<_>) = (name.trim(), list.split(',').map(str::trim).collect());
    let is_name = |word: &&str| {
        word.starts_with(is_letter) && word.chars().all(|c| is_letter(c) || c.is_ascii_digit())
    };
    let counted = match parameters[..] {
        [_] => true,
        [a, b] => a != b,
        _ => false,
    };
    (counted && is_name(&name) && parameters.iter().all(is_name)).then_some((name, parameters))
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Leaf {
    Constant(Number),
    Parameter(usize),
}

impl From<Literal> for Leaf {
    fn from(literal: Literal) -> Self {
        Self::Constant(literal.value().clone())
    }
}

type Formula = [Term<Leaf>];

struct Definition {
    name: String,
    terms: Box<Formula>,
}

impl<const N: usize> Operation<N> for Definition {
    fn spec(&self) -> Spec {
        let spec = Spec::function(&self.name);
        match N == 2 && is_mirror(&self.terms, &self.terms) {
            true => spec.commutative(),
            false => spec,
        }
    }

    fn apply(&self, operands: [&Number; N]) -> Result<Number, Reject> {
        value(&self.terms, &operands)
    }

    fn invert(&self, result: &Number, known: Known<'_>) -> Result<Operands, Reject> {
        let (wanted, other) = match known {
            Known::Nothing => (0, result),
            Known::Right(other) => (0, other),
            Known::Left(other) => (1, other),
        };
        match occurrences(&self.terms, wanted) {
            1 => solve(&self.terms, result, wanted, other),
            _ => Ok(Operands::Unknown),
        }
    }
}

fn value(formula: &Formula, operands: &[&Number]) -> Result<Number, Reject> {
    match Root::of(formula) {
        Root::Leaf(Leaf::Constant(constant)) => Ok(constant.clone()),
        Root::Leaf(Leaf::Parameter(index)) => Ok(operands[*index].clone()),
        Root::Unary(operation, a) => operation.apply([&value(a, operands)?]),
        Root::Binary(operation, a, b) => {
            operation.apply([&value(a, operands)?, &value(b, operands)?])
        }
    }
}

fn occurrences(formula: &Formula, parameter: usize) -> usize {
    let is_it =
        |term: &&Term<Leaf>| matches!(term, Term::Leaf(Leaf::Parameter(p)) if *p == parameter);
    formula.iter().filter(is_it).count()
}

/// The values of the parameter `wanted`, which occurs once, for which `formula` gives `result`.
fn solve(
    formula: &Formula,
    result: &Number,
    wanted: usize,
    other: &Number,
) -> Result<Operands, Reject> {
    let (inner, needed) = match Root::of(formula) {
        Root::Leaf(_) => return Ok(result.clone().into()),
        Root::Unary(operation, a) => (a, operation.invert(result, Known::Nothing)?),
        Root::Binary(operation, a, b) if occurrences(a, wanted) == 1 => (
            a,
            operation.invert(result, Known::Right(&value(b, &[other; 2])?))?,
        ),
        Root::Binary(operation, a, b) => (
            b,
            operation.invert(result, Known::Left(&value(a, &[other; 2])?))?,
        ),
    };
    let several = match needed.listed() {
        Some([one]) => return solve(inner, one, wanted, other),
        Some(several) => several,
        None => return Ok(needed),
    };
    let mut found = Vec::new();
    for needed in several {
        match solve(inner, needed, wanted, other) {
            Err(Reject::Undefined) => {}
            Err(reject) => return Err(reject),
            Ok(operands) => match operands.listed() {
                Some(listed) => found.extend_from_slice(listed),
                None => return Ok(operands),
            },
        }
    }
    Ok(found.into())
}

/// Whether `b` is `a` with the parameters swapped, up to the order of commutative operands. Only
/// this proof is trusted: samples could miss a case, and make a search call a target impossible.
fn is_mirror(a: &Formula, b: &Formula) -> bool {
    if a.len() != b.len() {
        return false;
    }
    match (Root::of(a), Root::of(b)) {
        (Root::Leaf(Leaf::Parameter(a)), Root::Leaf(Leaf::Parameter(b))) => a != b,
        (Root::Leaf(a), Root::Leaf(b)) => a == b,
        (Root::Unary(f, a), Root::Unary(g, b)) => f == g && is_mirror(a, b),
        (Root::Binary(f, a, b), Root::Binary(g, c, d)) if f == g => {
            is_mirror(a, c) && is_mirror(b, d)
                || f.spec().is_commutative() && is_mirror(a, d) && is_mirror(b, c)
        }
        _ => false,
    }
}
