//! `puzzles check`.

use std::path::PathBuf;

use puzzles::numbers::commands::CheckOptions;
use puzzles::numbers::{Hand, Number, Symbols};

use super::print;
use super::rules::RuleArgs;
use super::shell::refuse;
use crate::exit::{Failure, Result};
use crate::options::Format;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles check '4! × √4 ÷ (4 − .4)'
  puzzles check '7*8 - 4*8' --equals 24 --using 4,8,7,8 --rules basic
  puzzles check '7+1=8, 8x3=24' --equals 24 --using 7,1,3
  puzzles check --batch class.csv --equals 24 --using 7,1,3 --format csv";

/// Evaluate an expression exactly, and say whether it answers a puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, arg = Format::among(&[Format::Text, Format::Json, Format::Jsonl, Format::Csv]))]
pub struct Args {
    /// The answer: an expression, steps such as '7+1=8, 8x3=24', LaTeX, or a model's tagged reply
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
    /// The signs to print: ascii, or unicode for × ÷ − √
    #[arg(long, value_name = "KIND", default_value = "ascii")]
    symbols: Symbols,
    /// Mark each case of a file: lines `TARGET NUMBER... = ANSWER`, or records of JSON Lines or CSV
    #[arg(long, value_name = "FILE", conflicts_with = "expression")]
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
        options.symbols = self.symbols;
        options.rules = self.rules.into();
        if let Some(path) = &self.batch {
            return print::batch(session, path, |input, format, budget, sink| {
                options.batch(input, format, budget, sink)
            });
        }
        if matches!(session.options.format, Format::Jsonl | Format::Csv) {
            return Err(Failure::new("jsonl and csv are for --batch"));
        }
        let report = options.run(&session.budget())?;
        let Some(refusal) = report.refusal() else {
            return session.print(&report);
        };
        if session.options.format == Format::Json {
            session.json(&report)?;
        }
        Err(refuse(
            &self.expression,
            Failure::blaming("the expression", &refusal),
        ))
    }
}
