//! `puzzles deal`.

use puzzles::numbers::commands::{DealOptions, DealReport, Span};
use puzzles::numbers::{Hand, Targets};

use super::print::{self, LayoutArgs};
use super::rules::RuleArgs;
use crate::exit::Result;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles deal --count 20 --numbers 4 --from 1..13 --targets 24 --worksheet
  puzzles deal --count 100000 --seed 1 --format json";

/// Deal random hands that can be solved, each with a target and an answer
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, arg = print::table_formats())]
pub struct Args {
    /// How many hands
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// The same seed gives the same hands [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many numbers a hand has
    #[arg(long, value_name = "RANGE", default_value = "3..4")]
    numbers: Span<usize>,
    /// The range that each number is drawn from
    #[arg(long, value_name = "RANGE", default_value = "1..100")]
    from: Span<i64>,
    /// Draw each hand from these cards instead, none of them twice, as in 1,1,2,2,25,50
    #[arg(long, value_name = "NUMBERS", conflicts_with = "from")]
    deck: Option<Hand>,
    /// The targets that a hand may be given
    #[arg(long, value_name = "RANGE", default_value = "1..1000")]
    targets: Targets,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = DealOptions::default();
        options.count = self.count;
        options.seed = self.seed;
        options.numbers = self.numbers;
        options.from = self.from;
        options.deck = self.deck;
        options.targets = self.targets;
        options.rules = self.rules.into();
        options.layout = self.layout.options(session)?;
        print::table(
            session,
            |budget| options.run(budget),
            DealReport::sheet,
            |format, budget, sink| options.list(format, budget, sink),
        )
    }
}
