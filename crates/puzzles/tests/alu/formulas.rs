//! Reads the formulas of a reduced program back, to check that the text says what the program does.

use std::collections::HashMap;

use puzzles::alu::{Puzzle, Reduce, Reduced};
use puzzles::{BigInt, Budget, Solver};

/// Panics unless, of `inputs`, exactly the `accepted` meet the printed requirements.
pub fn check<'a>(puzzle: &Puzzle, inputs: impl Iterator<Item = &'a String>, accepted: &[String]) {
    let reduced = Reduce::new(puzzle).solve(&Budget::default()).found.unwrap();
    assert!(
        !reduced.is_contradictory || accepted.is_empty(),
        "{reduced}"
    );
    for input in inputs {
        let is_accepted = accepted.binary_search(input).is_ok();
        assert_eq!(
            meets(&reduced, input) == Some(true),
            is_accepted,
            "{input} in\n{reduced}"
        );
    }
}

fn meets(reduced: &Reduced, input: &str) -> Option<bool> {
    let digits = input.bytes().enumerate();
    let mut names: HashMap<_, _> = digits
        .map(|(i, digit)| (format!("d{}", i + 1), (digit - b'0').into()))
        .collect();
    for definition in &reduced.definitions {
        names.insert(
            definition.name.clone(),
            evaluate(&definition.formula, &names)?,
        );
    }
    let holds = |formula| evaluate(formula, &names) == Some(1.into());
    Some(
        reduced
            .requirements
            .iter()
            .all(|requirement| holds(&requirement.formula)),
    )
}

fn evaluate(formula: &str, names: &HashMap<String, BigInt>) -> Option<BigInt> {
    let spaced = ["(", ")", "*", "-"]
        .iter()
        .fold(formula.to_owned(), |text, sign| {
            text.replace(sign, &format!(" {sign} "))
        });
    let mut reader = Reader {
        words: spaced.split_whitespace().rev().collect(),
        names,
    };
    let value = reader.comparison()?;
    assert!(reader.words.is_empty(), "{formula}");
    Some(value)
}

struct Reader<'a> {
    /// The next word is the last.
    words: Vec<&'a str>,
    names: &'a HashMap<String, BigInt>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, signs: &[&str]) -> Option<&'a str> {
        self.words.pop_if(|word| signs.contains(word))
    }

    fn comparison(&mut self) -> Option<BigInt> {
        let (mut left, mut holds) = (self.sum()?, None);
        while let Some(sign) = self.take(&["=", "==", "!=", "<=", ">="]) {
            let right = self.sum()?;
            *holds.get_or_insert(true) &= match sign {
                "!=" => left != right,
                "<=" => left <= right,
                ">=" => left >= right,
                _ => left == right,
            };
            left = right;
        }
        Some(holds.map_or(left, |holds| u8::from(holds).into()))
    }

    fn sum(&mut self) -> Option<BigInt> {
        let mut total = self.product()?;
        while let Some(sign) = self.take(&["+", "-"]) {
            total += self.product()? * if sign == "-" { -1 } else { 1 };
        }
        Some(total)
    }

    fn product(&mut self) -> Option<BigInt> {
        let mut left = self.operand()?;
        while let Some(sign) = self.take(&["*", "/", "mod"]) {
            let right = self.operand()?;
            left = match sign {
                "*" => left * right,
                "/" => left.checked_div(&right)?,
                _ => (right > BigInt::ZERO).then(|| (left % &right + &right) % &right)?,
            };
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<BigInt> {
        match self.words.pop().unwrap() {
            "-" => self.operand().map(|value| -value),
            "(" => self
                .comparison()
                .inspect(|_| assert_eq!(self.words.pop(), Some(")"))),
            word => Some(word.parse().unwrap_or_else(|_| self.names[word].clone())),
        }
    }
}
