//! Expressions with the signs of a schoolbook: `× ÷ − √`.

use std::fmt;

use super::print::Piece::{Operand, Text};
use super::print::{Binding, Pending, Style};
use super::term::{Root, Term};
use crate::numbers::literal::Literal;
use crate::numbers::operation::Classic;

pub(super) struct Unicode;

impl Style for Unicode {
    const BRACKETS: [&'static str; 2] = ["(", ")"];

    fn literal(literal: &Literal, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&literal.to_string().replace('-', "−"))
    }

    fn name(name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match name {
            "*" => "×",
            "/" => "÷",
            "-" => "−",
            other => other,
        })
    }

    fn binding(terms: &[Term]) -> Binding {
        // `√4!` and `√4^2` could be read in two ways.
        if is_root(terms) {
            Binding::Prefix
        } else {
            Binding::of(terms)
        }
    }

    fn special<'a>(root: &Root<'a>, pending: &mut Pending<'a>) -> bool {
        match *root {
            Root::Unary(operation, a) if operation.classic() == Some(Classic::Sqrt) => {
                match is_root(a) || a.len() == 1 {
                    true => pending.prepend([Text("√"), Operand(a, Binding::Sum)]),
                    false => pending.prepend([Text("√("), Operand(a, Binding::Sum), Text(")")]),
                }
                true
            }
            _ => false,
        }
    }
}

fn is_root(terms: &[Term]) -> bool {
    matches!(terms.last(), Some(Term::Unary(last)) if last.classic() == Some(Classic::Sqrt))
}
