//! Reads the formulas of a reduced program back, to check that the text says what the program does.

use std::collections::HashMap;

use puzzles::alu::{Diagnose, Puzzle, Reduce, Reduced};
use puzzles::{BigInt, Budget, Solver};

use crate::oracle::Row;

/// Panics unless, of `rows`, exactly the `accepted` meet the printed requirements, a diagnosis
/// names conditions that fail for just the others, and the registers' formulas give their values.
pub fn check<'a>(puzzle: &Puzzle, rows: impl Iterator<Item = &'a Row>, accepted: &[String]) {
    let budget = Budget::default();
    let reduced = Reduce::new(puzzle)
        .registers(true)
        .solve(&budget)
        .found
        .unwrap();
    assert!(
        !reduced.is_contradictory || accepted.is_empty(),
        "{reduced}"
    );
    for (input, registers) in rows {
        let is_accepted = accepted.binary_search(input).is_ok();
        let names = names(&reduced, input);
        let holds = |formula: &str| evaluate(formula, &names) == Some(1.into());
        let meets = reduced
            .requirements
            .iter()
            .all(|requirement| holds(&requirement.formula));
        assert_eq!(meets, is_accepted, "{input} in\n{reduced}");

        if let Some(values) = registers {
            let formulas = reduced.registers.iter().flatten();
            let computed: Option<Vec<_>> = formulas
                .map(|(_, formula)| evaluate(formula, &names))
                .collect();
            assert_eq!(computed, Some(values.to_vec()), "{input} in\n{reduced}");
        }

        let failed = Diagnose::on_digits(puzzle, input).unwrap().solve(&budget);
        assert!(failed.end.is_exhaustive());
        assert_eq!(
            failed.found.is_empty(),
            is_accepted,
            "{input} in\n{reduced}"
        );
        for failure in failed.found {
            let shown = failure
                .values
                .iter()
                .map(|(name, value)| (name.clone(), Some(value.clone())));
            assert_eq!(
                evaluate(&failure.condition, &shown.collect()),
                Some(0.into()),
                "{failure}"
            );
        }
    }
}

/// A name has no value if its formula is undefined.
type Names = HashMap<String, Option<BigInt>>;

fn names(reduced: &Reduced, input: &str) -> Names {
    let digits = (1..).zip(input.bytes());
    let mut names: Names = digits
        .map(|(number, digit)| (format!("d{number}"), Some((digit - b'0').into())))
        .collect();
    for definition in &reduced.definitions {
        names.insert(
            definition.name.clone(),
            evaluate(&definition.formula, &names),
        );
    }
    names
}

fn evaluate(formula: &str, names: &Names) -> Option<BigInt> {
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
    names: &'a Names,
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
            word => word.parse().ok().or_else(|| self.names[word].clone()),
        }
    }
}
