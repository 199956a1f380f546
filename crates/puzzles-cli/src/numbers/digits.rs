//! `puzzles digits`.

use clap::value_parser;
use puzzles::numbers::{Digits, Rules};

use super::rules::RuleOptions;
use super::table::{Table, Wanted};
use crate::exit::{Failure, Result};
use crate::session::Session;

/// Write each integer from 0 to MAX with exactly COUNT copies of a digit
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  puzzles digits 4 4 100\n  puzzles digits 4 4 100 + - '*' /")]
pub struct Args {
    /// The digit, from 0 to 9
    #[arg(value_parser = value_parser!(u8).range(0..=9))]
    digit: u8,
    /// How many copies of it each answer has
    count: usize,
    /// The last target
    #[arg(value_parser = value_parser!(i64).range(0..))]
    max: i64,
    /// The operations that are allowed [default: + - '*' / ^ sqrt ! % neg repeat]
    #[arg(value_name = "OP")]
    operations: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    wanted: Wanted,
    #[command(flatten)]
    table: Table,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let Self { digit, count, .. } = self;
        let rules = self.rules.rules(Rules::classic(), &self.operations)?;
        let copies = if count == 1 { "copy" } else { "copies" };
        let title = format!("From {count} {copies} of {digit}, with {rules}.");
        let digits = Digits::new(digit, count, 0..=self.max).and_then(|digits| {
            let digits = digits
                .rules(rules)
                .closest(self.wanted.closest)
                .summary(self.table.summary);
            if self.wanted.all {
                digits.all_answers()
            } else {
                Ok(digits)
            }
        });
        self.table
            .solve(session, &digits.map_err(Failure::new)?, title, None)
    }
}
