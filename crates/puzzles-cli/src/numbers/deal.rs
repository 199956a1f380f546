//! `puzzles deal`.

use std::path::PathBuf;

use puzzles::numbers::commands::{DealOptions, DealReport, Span};
use puzzles::numbers::{Hand, Level, Targets};

use super::print::{self, LayoutArgs};
use super::rules::RuleArgs;
use crate::exit::Result;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles deal --count 20 --numbers 4 --from 1..13 --targets 24 --worksheet
  puzzles deal --rules krypto --numbers 5 --deck 1..10x3,11..17x2,18..25 --targets 1..25 --cards
  puzzles deal --count 100000 --exclude test.jsonl --seed 1 --format jsonl";

/// Deal random hands, each with a target, an answer and a difficulty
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
    /// Draw each hand from these cards instead, none of them twice, as in 1..10x2,25,50
    #[arg(long, value_name = "NUMBERS", conflicts_with = "from", value_parser = Hand::deck)]
    deck: Option<Hand>,
    /// The targets that a hand may be given
    #[arg(long, value_name = "RANGE", default_value = "1..1000")]
    targets: Targets,
    /// Deal only a third of the puzzles, by difficulty: easy, medium or hard
    #[arg(long)]
    level: Option<Level>,
    /// The share of the puzzles that are proved to have no answer, as in 0.2
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    unsolvable: f64,
    /// Deal none of the puzzles in a file of records, such as a test set; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Print cards to cut out, from easy to hard, and then an answer key
    #[arg(long, conflicts_with = "worksheet")]
    cards: bool,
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
        options.level = self.level;
        options.unsolvable = self.unsolvable;
        for path in &self.exclude {
            options.exclude.push(session.read(path)?.text);
        }
        print::refuse_for_programs(self.cards, "cards are", session)?;
        options.cards = self.cards;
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
