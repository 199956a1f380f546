//! Expressions as MathML, which a browser sets with the fractions, roots and raised exponents of a
//! textbook. A row of operations stays one flat row, so a long sum does not nest.

use std::fmt;

use super::print::Piece::{Name, Operand, Text};
use super::print::{Binding, Pending, Style};
use super::term::{Root, Term};
use crate::numbers::literal::Literal;
use crate::numbers::operation::{Classic, Notation};
use crate::text::xml_text;

/// With `BARS` a division is set as a fraction, and without as `÷`.
pub(super) struct MathMl<const BARS: bool>;

impl<const BARS: bool> Style for MathMl<BARS> {
    const BRACKETS: [&'static str; 2] = ["<mrow><mo>(</mo>", "<mo>)</mo></mrow>"];

    fn literal(literal: &Literal, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The brackets around a given number are left to its binding.
        number(literal.to_string().trim_matches(['(', ')']), f)
    }

    fn name(name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match name {
            "*" => f.write_str("×"),
            "/" => f.write_str("÷"),
            "-" => f.write_str("−"),
            _ => f.write_str(&xml_text(name)),
        }
    }

    fn binding(terms: &[Term]) -> Binding {
        // A bar groups a fraction or a root, except as a base or before a `!`.
        match Root::of(terms) {
            Root::Leaf(literal) if literal.value().is_negative() => Binding::Sum,
            Root::Leaf(literal) if !literal.value().is_integer() && !literal.is_decimal() => {
                Binding::Power
            }
            Root::Unary(it, _) if it.classic() == Some(Classic::Sqrt) => Binding::Power,
            Root::Binary(it, ..) if BARS && it.classic() == Some(Classic::Div) => Binding::Power,
            _ => Binding::of(terms),
        }
    }

    fn special<'a>(root: &Root<'a>, pending: &mut Pending<'a>) -> bool {
        let [open, close] = Self::BRACKETS.map(Text);
        let free = |terms| Operand(terms, Binding::Sum);
        let between = Text("</mrow><mrow>");
        match *root {
            Root::Leaf(_) => return false,
            Root::Unary(operation, a) => match operation.spec().notation() {
                _ if operation.classic() == Some(Classic::Sqrt) => {
                    pending.prepend([Text("<msqrt>"), free(a), Text("</msqrt>")]);
                }
                Notation::Prefix(symbol) => {
                    pending.prepend([Operand(a, Binding::Power), Text("</mrow>")]);
                    pending.prepend([Text("<mrow><mo>"), Name(symbol), Text("</mo>")]);
                }
                Notation::Postfix(symbol) => {
                    pending.prepend([Text("<mo>"), Name(symbol), Text("</mo></mrow>")]);
                    pending.prepend([Text("<mrow>"), Operand(a, Binding::Atom)]);
                }
                _ => {
                    pending.prepend([open, free(a), close]);
                    pending.prepend([Text("<mi>"), Name(operation.spec().name()), Text("</mi>")]);
                }
            },
            Root::Binary(operation, a, b) => match operation.spec().notation() {
                _ if BARS && operation.classic() == Some(Classic::Div) => {
                    let [start, end] = ["<mfrac><mrow>", "</mrow></mfrac>"].map(Text);
                    pending.prepend([start, free(a), between, free(b), end]);
                }
                _ if operation.classic() == Some(Classic::Pow) => {
                    let [start, end] = ["<msup><mrow>", "</mrow></msup>"].map(Text);
                    pending.prepend([start, Operand(a, Binding::Atom), between, free(b), end]);
                }
                Notation::Infix(symbol, precedence) => {
                    let (_, left, right) = Binding::infix(*precedence);
                    pending.prepend([Text("</mo>"), Operand(b, right)]);
                    pending.prepend([Operand(a, left), Text("<mo>"), Name(symbol)]);
                }
                _ => {
                    pending.prepend([open, free(a), Text("<mo>,</mo>"), free(b), close]);
                    pending.prepend([Text("<mi>"), Name(operation.spec().name()), Text("</mi>")]);
                }
            },
        }
        true
    }
}

/// Sets a number from the way it prints, less any closing bracket: `44`, `.4'`, `-1/3`, `sqrt(2` or
/// `root(3, 5/7`.
fn number(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let part = |text| fmt::from_fn(move |f| number(text, f));
    let rooted = (text.strip_prefix("root(")).and_then(|rest| rest.split_once(", "));
    if let Some(magnitude) = text.strip_prefix('-') {
        write!(f, "<mrow><mo>−</mo>{}</mrow>", part(magnitude))
    } else if let Some(radicand) = text.strip_prefix("sqrt(") {
        write!(f, "<msqrt>{}</msqrt>", part(radicand))
    } else if let Some((index, radicand)) = rooted {
        write!(f, "<mroot>{}{}</mroot>", part(radicand), part(index))
    } else if let Some((top, bottom)) = text.split_once('/') {
        write!(f, "<mfrac>{}{}</mfrac>", part(top), part(bottom))
    } else if let Some(mark) = text.find('\'') {
        let (fixed, cycle) = text.split_at(mark - 1);
        let cycle = cycle.replace('\'', "");
        let over = if cycle.len() == 1 { '˙' } else { '‾' };
        let cycle = format_args!(r#"<mover accent="true"><mn>{cycle}</mn><mo>{over}</mo></mover>"#);
        write!(f, "<mrow><mn>{fixed}</mn>{cycle}</mrow>")
    } else {
        write!(f, "<mn>{text}</mn>")
    }
}

#[cfg(test)]
mod tests {
    use crate::numbers::{Binary, Expression, Number, Precedence};

    /// The MathML without its rows, and with each other element as its name and brackets.
    fn outline(expression: &Expression) -> String {
        let mut text = expression.mathml().to_string();
        for tag in ["mrow", "mn", "mo", "mi"] {
            text = (text.replace(&format!("<{tag}>"), "")).replace(&format!("</{tag}>"), "");
        }
        for tag in ["frac", "sqrt", "root", "sup"] {
            text = text.replace(&format!("<m{tag}>"), &format!("{tag}["));
            text = text.replace(&format!("</m{tag}>"), "]");
        }
        text
    }

    #[test]
    fn brackets_stand_only_where_the_layout_does_not_group() {
        for (text, set) in [
            (
                "(1 - 2)^(3 + 4) / sqrt(4 + 5!)",
                "frac[sup[(1−2)3+4]sqrt[4+5!]]",
            ),
            ("1 - (2 - 3) * (4 / 5)", "1−(2−3)×frac[45]"),
            ("(4 / 2)! + (3!)! - -(-2)", "(frac[42])!+(3!)!−−(−2)"),
            ("choose(4, 1 + 1)^2", "sup[choose(4,1+1)2]"),
        ] {
            assert_eq!(outline(&text.parse().unwrap()), set);
        }
    }

    #[test]
    fn values_are_set_like_the_expressions_that_they_print_as() {
        let value = |text: &str| {
            let value: Number = text.parse::<Expression>().unwrap().evaluate().unwrap();
            Expression::literal(value.into())
        };
        assert_eq!(outline(&value("-1/3")), "−frac[13]");
        assert_eq!(outline(&value("(5/7)^(1/3)")), "root[frac[57]3]");
        let power = Expression::binary(Binary::pow(), value("sqrt(2)"), value("-2"));
        assert_eq!(outline(&power), "sup[(sqrt[2])−2]");
        let recurring: Expression = ".16'".parse().unwrap();
        let set = recurring.mathml().to_string();
        assert!(set.contains(r#"<mn>.1</mn><mover accent="true"><mn>6</mn>"#));
    }

    #[test]
    fn a_step_divides_with_a_sign_and_keeps_the_bar_for_values() {
        let steps = "8 / 3".parse::<Expression>().unwrap().steps().unwrap();
        assert_eq!(
            steps[0].mathml().to_string(),
            "<mn>8</mn><mo>÷</mo><mn>3</mn><mo>=</mo><mfrac><mn>8</mn><mn>3</mn></mfrac>"
        );
    }

    #[test]
    fn a_symbol_stays_text() {
        let less = Binary::infix("<&", Precedence::Sum, |a, _| Ok(a.clone()));
        let one = || Expression::literal(Number::ONE.into());
        assert_eq!(
            outline(&Expression::binary(less, one(), one())),
            "1&lt;&amp;1"
        );
    }
}
