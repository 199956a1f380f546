//! A printer of one's own, which walks an expression's tree: the four fours from 0 to 20 as MathML.

use std::error::Error;

use puzzles::numbers::{Digits, Node, Notation, Precedence, Spec};
use puzzles::{Budget, Solver};

/// How tightly a node holds together. An operand gets brackets if it is looser than its place needs.
fn tightness(node: Node<'_>) -> u8 {
    let spec = match node {
        Node::Literal(_) => return 5,
        Node::Unary(operation, _) => operation.spec(),
        Node::Binary(operation, ..) => operation.spec(),
    };
    match spec.notation() {
        Notation::Infix(_, Precedence::Sum) => 1,
        Notation::Infix(_, Precedence::Product) => 2,
        Notation::Prefix(_) => 3,
        Notation::Infix(..) | Notation::Postfix(_) => 4,
        _ => 5,
    }
}

fn sign(spec: &Spec) -> String {
    let symbol = match spec.symbol() {
        "*" => "×".into(),
        "-" => "−".into(),
        other => other.replace('&', "&amp;").replace('<', "&lt;"),
    };
    format!("<mo>{symbol}</mo>")
}

/// One MathML element for `node`, in a place that needs the tightness `least`.
fn mathml(node: Node<'_>, least: u8) -> String {
    let own = tightness(node);
    if own < least {
        return format!("<mrow><mo>(</mo>{}<mo>)</mo></mrow>", mathml(node, 0));
    }
    match node {
        Node::Literal(literal) => {
            // A combining dot stands over each digit that recurs.
            format!("<mn>{}</mn>", literal.to_string().replace('\'', "\u{307}"))
        }
        Node::Unary(operation, a) => {
            let (spec, a) = (operation.spec(), a.root());
            match spec.notation() {
                _ if spec.name() == "sqrt" => format!("<msqrt>{}</msqrt>", mathml(a, 0)),
                Notation::Prefix(_) => format!("<mrow>{}{}</mrow>", sign(spec), mathml(a, 4)),
                Notation::Postfix(_) => format!("<mrow>{}{}</mrow>", mathml(a, 5), sign(spec)),
                _ => format!("<mrow>{}{}</mrow>", sign(spec), mathml(a, u8::MAX)),
            }
        }
        Node::Binary(operation, a, b) => {
            let (spec, a, b) = (operation.spec(), a.root(), b.root());
            match (spec.name(), spec.notation()) {
                ("div", _) => format!("<mfrac>{}{}</mfrac>", mathml(a, 0), mathml(b, 0)),
                ("pow", _) => format!("<msup>{}{}</msup>", mathml(a, 5), mathml(b, 0)),
                (_, Notation::Infix(..)) => {
                    let (a, b) = (mathml(a, own), mathml(b, own + 1));
                    format!("<mrow>{a}{}{b}</mrow>", sign(spec))
                }
                _ => {
                    let (name, a, b) = (sign(spec), mathml(a, 0), mathml(b, 0));
                    format!("<mrow>{name}<mo>(</mo>{a}<mo>,</mo>{b}<mo>)</mo></mrow>")
                }
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let answers = Digits::new(4, 4, 0..=20)?.solve(&Budget::default()).found;
    println!("<!doctype html><meta charset=\"utf-8\"><title>Four fours</title>");
    for answer in answers.iter() {
        let (value, formula) = (answer.value(), mathml(answer.expression().root(), 0));
        println!("<math display=\"block\"><mn>{value}</mn><mo>=</mo>{formula}</math>");
    }
    Ok(())
}

#[test]
fn brackets_stand_only_where_the_layout_does_not_group() {
    let expression: puzzles::numbers::Expression = "(1 - 2)^3 / sqrt(4 + 5!)".parse().unwrap();
    assert_eq!(
        mathml(expression.root(), 0),
        "<mfrac><msup><mrow><mo>(</mo><mrow><mn>1</mn><mo>−</mo><mn>2</mn></mrow><mo>)</mo></mrow>\
         <mn>3</mn></msup><msqrt><mrow><mn>4</mn><mo>+</mo><mrow><mn>5</mn><mo>!</mo></mrow></mrow>\
         </msqrt></mfrac>"
    );
}
