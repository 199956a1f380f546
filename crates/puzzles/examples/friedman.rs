//! The Friedman numbers: those that their own digits make with `+ - * / ^` and concatenation, other
//! than by being written out. It lists those below 10,000, or below its argument.

use std::error::Error;
use std::ops::ControlFlow;

use puzzles::Budget;
use puzzles::numbers::{Batch, Binary, Expression, Literals, Operations, Rules};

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
        // The simplest answer is the number itself, so the listing goes on to the next.
        let answers = batch.make(number, digits)?.all_answers()?;
        let listing = Budget::default().run(|cx| {
            answers.each(cx, |answer| {
                if answer.expression().is_literal() {
                    return ControlFlow::Continue(());
                }
                found.push((number, answer.expression().clone()));
                ControlFlow::Break(())
            });
        });
        listing.finished()?;
    }
    Ok(found)
}

fn main() -> Result<(), Box<dyn Error>> {
    let below = std::env::args()
        .nth(1)
        .map_or(Ok(10_000), |text| text.parse())?;
    let found = friedman_numbers(below)?;
    for (number, expression) in &found {
        println!("{number:4} = {expression}");
    }
    println!("{} Friedman numbers", found.len());
    Ok(())
}

#[test]
fn there_are_72_below_10_000() {
    assert_eq!(friedman_numbers(10_000).unwrap().len(), 72);
}
