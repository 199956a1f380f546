//! `puzzles make`.

use std::path::PathBuf;

use puzzles::numbers::commands::{AnswersReport, MakeOptions, TypedTargets};

use super::print::{self, AnswerArgs, FurtherArgs, LayoutArgs};
use super::rules::RuleArgs;
use super::shell::refuse;
use crate::exit::{Failure, Result};
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles make 24 3 3 8 8
  puzzles make 952 25 50 75 100 3 6 --rules countdown --steps
  puzzles make 1..100 2026 --rules year";

/// Reach targets with given numbers, as in the 24 game, Countdown or the year game
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, arg = print::table_formats())]
pub struct Args {
    /// A number such as 24, -5 or 1/3, a range such as 1..100, or `all`
    #[arg(required_unless_present = "batch")]
    targets: Option<TypedTargets>,
    /// The numbers, or the cards A J Q K; a lone one, such as 2026, stands for its digits
    #[arg(value_name = "NUMBER", required_unless_present = "batch")]
    numbers: Vec<String>,
    /// Answer each case of a file: lines `TARGETS NUMBER...`, or records of JSON Lines or CSV
    #[arg(long, value_name = "FILE", conflicts_with_all = ["targets", "worksheet"])]
    batch: Option<PathBuf>,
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
        let mut options = MakeOptions::default();
        options.all = self.further.all;
        options.closest = self.further.closest;
        options.rules = self.rules.into();
        options.wanted = self.wanted.into();
        options.layout = self.layout.options(session)?;
        if let Some(path) = &self.batch {
            return print::batch(session, path, |input, format, budget, sink| {
                options.batch(input, format, budget, sink)
            });
        }
        let hand = self.numbers.join(" ").parse();
        options.numbers = Some(hand.map_err(|error| refuse(&self.numbers, Failure::new(error)))?);
        options.targets = self.targets;
        print::table(
            session,
            |budget| options.run(budget),
            AnswersReport::sheet,
            |format, budget, sink| options.list(format, budget, sink),
        )
    }
}
