//! Expressions as LaTeX, with the fractions, roots and raised exponents of a textbook. Nothing
//! needs a package.

use std::fmt;

use super::print::Piece::{Operand, Text};
use super::print::{Binding, Pending, Style};
use super::term::{Root, Term};
use crate::numbers::literal::Literal;
use crate::numbers::operation::{Classic, Unary};

pub(super) struct Latex;

impl Style for Latex {
    const BRACKETS: [&'static str; 2] = [r"\left(", r"\right)"];

    fn literal(literal: &Literal, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = literal.to_string();
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            match characters.next_if_eq(&'\'') {
                Some(_) => write!(f, r"\dot{{{character}}}")?,
                None => write!(f, "{character}")?,
            }
        }
        Ok(())
    }

    fn name(name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match name {
            "+" | "-" | "!" | "!!" => f.write_str(name),
            "%" => f.write_str(r"\%"),
            "*" => f.write_str(r"\times"),
            _ => write!(f, r"\,\textrm{{{}}}", escape(name)),
        }
    }

    fn binding(terms: &[Term]) -> Binding {
        match Root::of(terms) {
            // The bar groups a fraction, except as a base or before a `!`.
            Root::Binary(operation, ..) if operation.classic() == Some(Classic::Div) => {
                Binding::Power
            }
            _ => Binding::of(terms),
        }
    }

    fn special<'a>(root: &Root<'a>, pending: &mut Pending<'a>) -> bool {
        let free = |terms| Operand(terms, Binding::Sum);
        match *root {
            Root::Unary(operation, a) if operation.classic() == Some(Classic::Sqrt) => {
                pending.prepend([Text(r"\sqrt{"), free(a), Text("}")]);
            }
            Root::Binary(operation, a, b) if operation.classic() == Some(Classic::Div) => {
                pending.prepend([Text(r"\frac{"), free(a), Text("}{"), free(b), Text("}")]);
            }
            Root::Binary(operation, a, b) if operation.classic() == Some(Classic::Pow) => {
                let base = Operand(a, Binding::Atom);
                pending.prepend([Text("{"), base, Text("}^{"), free(b), Text("}")]);
            }
            Root::Unary(operation, a) if operation.is_version_of(&Unary::floor()) => {
                pending.prepend([Text(r"\left\lfloor "), free(a), Text(r"\right\rfloor ")]);
            }
            Root::Unary(operation, a) if operation.is_version_of(&Unary::ceil()) => {
                pending.prepend([Text(r"\left\lceil "), free(a), Text(r"\right\rceil ")]);
            }
            _ => return false,
        }
        true
    }
}

/// `text` for LaTeX's text mode, in which no character of it can act as a command. One that the
/// standard fonts lack is given by its code point, so that the document still compiles.
pub(crate) fn escape(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|character| match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => write!(f, r"\{character}"),
            '\\' | '^' | '~' | '<' | '>' | '|' | '"' | '`' => {
                write!(f, r"\texttt{{\symbol{{{}}}}}", u32::from(character))
            }
            '²' => f.write_str(r"\textsuperscript{2}"),
            '³' => f.write_str(r"\textsuperscript{3}"),
            ' '..='~' | 'À'..='ÿ' if !"ÐÞðþ×÷".contains(character) => {
                write!(f, "{character}")
            }
            _ => write!(f, r"\texttt{{U+{:04X}}}", u32::from(character)),
        })
    })
}
