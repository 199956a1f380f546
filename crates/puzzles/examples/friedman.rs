//! The Friedman numbers below 10,000: those that their own digits make with `+ - * / ^` and
//! concatenation, other than by being written out.

use std::error::Error;

use puzzles::numbers::{Batch, Binary, Expression, Literals, Operations, Rules};
use puzzles::{Budget, Solver};

fn friedman_numbers(below: u32) -> Result<Vec<(u32, Expression)>, Box<dyn Error>> {
    let operations = Operations::basic().with(Binary::pow())?;
    // Many numbers have the same digits, and a batch shares the work between them.
    let batch = Batch::new(Rules::new(operations).with_literals(Literals::Concat));
    let mut found = Vec::new();
    for number in 10..below {
        let digits = number
            .to_string()
            .into_bytes()
            .into_iter()
            .map(|digit| digit - b'0');
        // The simplest answer is the number itself, so the others are needed.
        let answers = batch
            .make(number, digits)?
            .all_answers()?
            .solve(&Budget::default())
            .finished()?;
        let mut expressions = answers.iter().map(|answer| answer.expression());
        if let Some(expression) = expressions.find(|expression| !expression.is_literal()) {
            found.push((number, expression.clone()));
        }
    }
    Ok(found)
}

fn main() -> Result<(), Box<dyn Error>> {
    let found = friedman_numbers(10_000)?;
    for (number, expression) in &found {
        println!("{number:4} = {expression}");
    }
    println!("{} Friedman numbers", found.len());
    Ok(())
}

#[test]
fn there_are_72() {
    assert_eq!(friedman_numbers(10_000).unwrap().len(), 72);
}
