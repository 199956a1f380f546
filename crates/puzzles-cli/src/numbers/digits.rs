//! `puzzles digits`.

use clap::value_parser;
use puzzles::numbers::commands::{AnswersReport, DigitsOptions};

use super::print::{self, AnswerArgs, FurtherArgs, LayoutArgs};
use super::rules::RuleArgs;
use super::shell::refuse;
use crate::exit::Result;
use crate::session::Session;

/// Write each integer from 0 to MAX with exactly COUNT copies of a digit
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  puzzles digits 4 4 100\n  puzzles digits 4 4 100 + - '*' /")]
#[command(arg = print::table_formats())]
pub struct Args {
    /// The digit, or any whole number, which joins only if it is below 10
    digit: u64,
    /// How many copies of it each answer has
    count: usize,
    /// The last target
    #[arg(value_parser = value_parser!(i64).range(0..))]
    max: i64,
    /// The operations that are allowed [default: + - '*' / ^ sqrt ! % neg repeat]
    #[arg(value_name = "OP")]
    operations: Vec<String>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    further: FurtherArgs,
    #[command(flatten)]
    wanted: AnswerArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = DigitsOptions::default();
        options.digit = self.digit;
        options.count = self.count;
        options.max = self.max;
        options.operations = self.operations;
        options.all = self.further.all;
        options.closest = self.further.closest;
        options.rules = self.rules.into();
        options.wanted = self.wanted.into();
        options.layout = self.layout.options(session)?;
        print::table(
            session,
            |budget| options.run(budget),
            AnswersReport::sheet,
            |format, budget, sink| options.list(format, budget, sink),
        )
        .map_err(|failure| refuse(&options.operations, failure))
    }
}
