//! Expressions as ASCII. A style says how one operation is laid out around its operands, and one
//! loop unfolds that; the brackets follow from how tightly each operand binds.

use std::fmt;

use smallvec::SmallVec;

use super::term::{Root, Term};
use crate::numbers::literal::Literal;
use crate::numbers::operation::{Classic, Notation, Precedence, Unary};

/// How tightly a formula holds together, from loosest to tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binding {
    Sum,
    Product,
    Prefix,
    Power,
    Postfix,
    Atom,
}

impl Binding {
    pub fn of(terms: &[Term]) -> Self {
        match terms
            .last()
            .and_then(Term::spec)
            .map(|spec| spec.notation())
        {
            None | Some(Notation::Function) => Self::Atom,
            Some(Notation::Prefix(_)) => Self::Prefix,
            Some(Notation::Postfix(_)) => Self::Postfix,
            Some(Notation::Infix(_, precedence)) => Self::infix(*precedence).0,
        }
    }

    /// For a symbol between operands: its own binding, and the loosest that its left and its
    /// right operand may have without brackets.
    pub fn infix(precedence: Precedence) -> (Self, Self, Self) {
        match precedence {
            Precedence::Sum => (Self::Sum, Self::Sum, Self::Product),
            Precedence::Product => (Self::Product, Self::Product, Self::Prefix),
            Precedence::Power => (Self::Power, Self::Postfix, Self::Prefix),
        }
    }
}

/// A part of the output.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    /// An operation's name or symbol, which a user may have chosen.
    Name(&'a str),
    /// An operand, and the loosest binding that it may have without brackets.
    Operand(&'a [Term], Binding),
}

use Piece::{Name, Operand, Text};

/// What is still to be written, the next piece last.
pub(super) struct Pending<'a>(SmallVec<[Piece<'a>; 32]>);

impl<'a> Pending<'a> {
    /// Has these pieces written next, in this order.
    pub fn prepend<const N: usize>(&mut self, pieces: [Piece<'a>; N]) {
        self.0.extend(pieces.into_iter().rev());
    }
}

/// What differs between the ways to print.
pub(super) trait Style {
    const BRACKETS: [&'static str; 2];

    fn literal(literal: &Literal, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    fn name(name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    fn binding(terms: &[Term]) -> Binding {
        Binding::of(terms)
    }

    /// Lays out an operation that the style has a form of its own for, and says whether it did.
    fn special<'a>(_root: &Root<'a>, _pending: &mut Pending<'a>) -> bool {
        false
    }
}

pub(super) fn write<S: Style>(terms: &[Term], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let [open, close] = S::BRACKETS.map(Text);
    let mut pending = Pending(SmallVec::new());
    pending.prepend([Operand(terms, Binding::Sum)]);
    while let Some(piece) = pending.0.pop() {
        match piece {
            Text(text) => f.write_str(text)?,
            Name(name) => S::name(name, f)?,
            Operand(terms, loosest) if S::binding(terms) < loosest => {
                pending.prepend([open, Operand(terms, Binding::Sum), close]);
            }
            Operand(terms, _) => match Root::of(terms) {
                Root::Leaf(literal) => S::literal(literal, f)?,
                root if S::special(&root, &mut pending) => {}
                root => lay_out(&root, [open, close], &mut pending),
            },
        }
    }
    Ok(())
}

fn lay_out<'a>(root: &Root<'a>, [open, close]: [Piece<'a>; 2], pending: &mut Pending<'a>) {
    let free = |terms| Operand(terms, Binding::Sum);
    // A symbol that is a word must not run into its neighbour.
    let gap = |symbol: &str| Text(if is_word(symbol) { " " } else { "" });
    match *root {
        Root::Leaf(_) => {}
        Root::Unary(operation, a) => match operation.spec().notation() {
            Notation::Prefix(symbol) => {
                pending.prepend([Name(symbol), gap(symbol), Operand(a, Binding::Prefix)]);
            }
            Notation::Postfix(symbol) => {
                let loosest = match Root::of(a) {
                    Root::Unary(inner, _) if would_merge(inner, operation) => Binding::Atom,
                    _ => Binding::Postfix,
                };
                pending.prepend([Operand(a, loosest), gap(symbol), Name(symbol)]);
            }
            _ => pending.prepend([Name(operation.spec().name()), open, free(a), close]),
        },
        Root::Binary(operation, a, b) => match operation.spec().notation() {
            Notation::Infix(symbol, precedence) => {
                let (_, left, right) = Binding::infix(*precedence);
                let gap = match precedence {
                    Precedence::Power => gap(symbol),
                    _ => Text(" "),
                };
                pending.prepend([Operand(a, left), gap, Name(symbol), gap, Operand(b, right)]);
            }
            _ => {
                let name = Name(operation.spec().name());
                pending.prepend([name, open, free(a), Text(", "), free(b), close]);
            }
        },
    }
}

fn is_word(symbol: &str) -> bool {
    symbol.contains(char::is_alphabetic)
}

/// Whether two symbols in a row would be read as one, as `!` twice is read as `!!`.
fn would_merge(inner: &Unary, outer: &Unary) -> bool {
    let (first, second) = (inner.spec().symbol(), outer.spec().symbol());
    first.chars().last() == second.chars().next() && outer.classic() != Some(Classic::Percent)
}

pub(super) struct Ascii;

impl Style for Ascii {
    const BRACKETS: [&'static str; 2] = ["(", ")"];

    fn literal(literal: &Literal, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(literal, f)
    }

    fn name(name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(name)
    }
}
