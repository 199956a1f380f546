//! `puzzles fewest`.

use clap::value_parser;
use puzzles::numbers::{Fewest, Rules, Targets};

use super::rules::RuleOptions;
use super::table::Table;
use crate::exit::{Failure, Result};
use crate::session::Session;

/// Write each target with as few copies of a digit as possible, as in Tchisla
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  puzzles fewest 2017 7\n  puzzles fewest 1..100 4")]
pub struct Args {
    /// A number such as 24, -5 or 1/3, or a range such as 1..100
    targets: Targets,
    /// The digit, from 0 to 9
    #[arg(value_parser = value_parser!(u8).range(0..=9))]
    digit: u8,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    table: Table,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let rules = self.rules.rules(Rules::tchisla(), &[])?;
        let title = format!("From the fewest copies of {}, with {rules}.", self.digit);
        let fewest = Fewest::new(self.targets, self.digit).map_err(Failure::new)?;
        let fewest = fewest.rules(rules).summary(self.table.summary);
        self.table.solve(session, &fewest, title, None)
    }
}
