//! `puzzles check`.

use std::path::PathBuf;

use puzzles::numbers::commands::CheckOptions;
use puzzles::numbers::{Hand, Number};

use super::print;
use super::rules::RuleArgs;
use super::shell::refuse;
use crate::exit::{Failure, Result};
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles check '4! × √4 ÷ (4 − .4)'
  puzzles check '7*8 - 4*8' --equals 24 --using 4,8,7,8 --rules basic";

/// Evaluate an expression exactly, and say whether it answers a puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The expression, which may end with its value, as in '4 * 6 = 24'
    #[arg(required_unless_present = "batch")]
    expression: Vec<String>,
    /// The value that it must have
    #[arg(long, value_name = "N")]
    equals: Option<Number>,
    /// The numbers that it must use, as in 4,8,7,8
    #[arg(long, value_name = "NUMBERS")]
    using: Option<Hand>,
    /// Also give the working, as one step a line
    #[arg(long)]
    steps: bool,
    /// Read `TARGET NUMBER... = EXPRESSION` from each line of a file, and print a line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["expression", "equals", "using"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = CheckOptions::default();
        options.expression = self.expression.join(" ");
        options.equals = self.equals;
        options.using = self.using;
        options.steps = self.steps;
        options.rules = self.rules.into();
        if let Some(path) = &self.batch {
            return print::batch(session, path, |input, budget, sink| {
                options.batch(input, budget, sink)
            });
        }
        let report = options.run(&session.budget()).map_err(|error| {
            refuse(&self.expression, Failure::blaming("the expression", &error))
        })?;
        session.print(&report)
    }
}
