//! The numbers commands, with each answer set as MathML.

use std::fmt::Display;

use puzzles::command::{InputError, Report, Status};
use puzzles::numbers::commands::{
    AnswersReport, CheckOptions, DealOptions, FewestOptions, MakeOptions,
};
use puzzles::numbers::{Answer, Expression, Grade, Literals, Number, Rules, Step, Vocabulary};
use serde_json::{Value, json};

use crate::object;
use crate::request::Request;

/// Nobody reads further on a page, and the text of the report has every row.
const MOST_ROWS: usize = 2000;
const MOST_HANDS: usize = 200;

/// The built-in operations, and what each rule set allows.
pub fn rules() -> Value {
    let vocabulary = Vocabulary::default();
    let operations = vocabulary.meanings().map(
        |(spec, meaning)| json!({ "name": spec.name(), "symbol": spec.symbol(), "meaning": meaning }),
    );
    let sets = Rules::NAMES.into_iter().filter_map(|name| {
        let rules = Rules::named(name)?;
        let operations = rules.operations().specs().map(|spec| spec.name());
        let repeat = rules.allows_repeat().then_some("repeat");
        Some(json!({
            "name": name,
            "meaning": rules.to_string(),
            "operations": Vec::from_iter(operations.chain(repeat)),
            "literals": match rules.literals() {
                Literals::Plain => "plain",
                Literals::Concat => "concat",
                Literals::Decimal => "decimal",
            },
            "in_order": rules.is_in_order(),
            "subset": rules.is_subset(),
            "whole": rules.is_whole(),
            "natural": rules.is_natural(),
        }))
    });
    json!({ "operations": Vec::from_iter(operations), "sets": Vec::from_iter(sets) })
}

pub fn make(request: &Request) -> Result<Value, InputError> {
    let options: MakeOptions = request.options()?;
    Ok(table(&options.run(&request.budget)?))
}

pub fn fewest(request: &Request) -> Result<Value, InputError> {
    let options: FewestOptions = request.options()?;
    Ok(table(&options.run(&request.budget)?))
}

pub fn check(request: &Request) -> Result<Value, InputError> {
    let options: CheckOptions = request.options()?;
    let report = options.run(&request.budget)?;
    if let Some(why) = report.refusal().filter(|_| report.grade().is_none()) {
        return Err(why);
    }
    Ok(json!({
        "report": report,
        "expression": report.expression().map(expression),
        "value": report.grade().and_then(Grade::value).map(number),
        "steps": steps(report.steps()),
    }))
}

pub fn deal(request: &Request) -> Result<Value, InputError> {
    let options: DealOptions = request.options()?;
    let report = options.run(&request.budget)?;
    let hands = report.hands().iter().take(MOST_HANDS).map(|dealt| {
        json!({
            "numbers": Vec::from_iter(dealt.numbers.iter().map(number)),
            "target": number(&dealt.target),
            "expression": dealt.answer.as_ref().map(|it| expression(it.expression())),
        })
    });
    Ok(json!({
        "stopped": report.status() == Status::Stopped,
        "title": report.title(),
        "hands": Vec::from_iter(hands),
        "omitted": report.hands().len().saturating_sub(MOST_HANDS),
        "text": report.to_string(),
    }))
}

fn table(report: &AnswersReport) -> Value {
    let rows = || report.answers().into_iter().flat_map(|all| all.rows());
    let shown = rows().take(MOST_ROWS).map(|row| {
        object([
            ("target", number(&row.target)),
            ("answer", row.answer.map(answer).into()),
        ])
    });
    // The steps of a row in a table are asked for when it is opened.
    let lone = rows().next().filter(|_| rows().nth(1).is_none());
    let working = lone.and_then(|row| row.answer?.expression().steps().ok());
    let summary = report.summary();
    object([
        ("end", json!(report.end())),
        ("targets", json!(summary.targets())),
        ("reached", json!(summary.reached())),
        (
            "first_gap",
            summary.first_gap().as_ref().map(Number::to_string).into(),
        ),
        ("rows", shown.collect()),
        ("steps", steps(&working.unwrap_or_default())),
        ("omitted", rows().skip(MOST_ROWS).count().into()),
        ("text", report.to_string().into()),
    ])
}

fn answer(answer: &Answer) -> Value {
    object([
        ("value", number(answer.value())),
        ("expression", expression(answer.expression())),
        ("uses", answer.uses().into()),
        ("exact", answer.is_exact().into()),
        ("simplest", answer.is_simplest().into()),
    ])
}

fn steps(steps: &[Step]) -> Value {
    let step = |step: &Step| formula(step, step.mathml());
    steps.iter().map(step).collect()
}

fn expression(expression: &Expression) -> Value {
    formula(expression, expression.mathml())
}

fn number(number: &Number) -> Value {
    formula(number, Expression::literal(number.clone().into()).mathml())
}

fn formula(text: impl Display, mathml: impl Display) -> Value {
    object([
        ("text", text.to_string().into()),
        ("mathml", mathml.to_string().into()),
    ])
}
