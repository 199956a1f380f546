//! `puzzles fewest`.

use puzzles::numbers::commands::{AnswersReport, FewestOptions, TypedTargets};

use super::print::{self, AnswerArgs, LayoutArgs};
use super::rules::RuleArgs;
use crate::exit::Result;
use crate::session::Session;

/// Write each target with as few copies of a digit as possible, as in Tchisla
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  puzzles fewest 2017 7\n  puzzles fewest 1..100 4")]
#[command(arg = print::table_formats())]
pub struct Args {
    /// A number such as 24, -5 or 1/3, or a range such as 1..100
    targets: TypedTargets,
    /// The digit, or any whole number, which joins only if it is below 10
    digit: u64,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    wanted: AnswerArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = FewestOptions::default();
        options.targets = Some(self.targets);
        options.digit = self.digit;
        options.rules = self.rules.into();
        options.wanted = self.wanted.into();
        options.layout = self.layout.options(session)?;
        print::table(
            session,
            |budget| options.run(budget),
            AnswersReport::sheet,
            |format, budget, sink| options.list(format, budget, sink),
        )
    }
}
