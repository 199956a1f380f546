//! `puzzles deal`.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use puzzles::Solver;
use puzzles::numbers::{Deal, Dealt, Hand, Rules, Sheet, Targets};
use serde::Serialize;

use super::bad;
use super::rules::RuleOptions;
use super::table::{Each, Layout, Text, texts};
use crate::ended::Ended;
use crate::exit::{Exit, Result};
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles deal --count 20 --numbers 4 --from 1..13 --targets 24 --worksheet
  puzzles deal --count 100000 --seed 1 --format json";

/// Deal random hands that can be solved, each with a target and an answer
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many hands
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// The same seed gives the same hands [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many numbers a hand has
    #[arg(long, value_name = "RANGE", default_value = "3..4", value_parser = range::<usize>)]
    numbers: RangeInclusive<usize>,
    /// The range that each number is drawn from
    #[arg(long, value_name = "RANGE", default_value = "1..100", value_parser = range::<i64>)]
    from: RangeInclusive<i64>,
    /// Draw each hand from these cards instead, none of them twice, as in 1,1,2,2,25,50
    #[arg(long, value_name = "NUMBERS", conflicts_with = "from")]
    deck: Option<Hand>,
    /// The targets that a hand may be given
    #[arg(long, value_name = "RANGE", default_value = "1..1000")]
    targets: Targets,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    layout: Layout,
}

#[derive(Serialize)]
struct Document<Rows> {
    seed: Text<u64>,
    results: Rows,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        self.layout.check(session)?;
        let rules = self.rules.rules(Rules::basic(), &[])?;
        let seed = (self.seed).unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let title = format!("Make each target from its numbers, with {rules}. Seed {seed}.");
        let deal = Deal::new(self.count).map_err(|error| bad("--count", error))?;
        let deal = deal
            .numbers(self.numbers)
            .map_err(|error| bad("--numbers", error))?;
        let deal = deal
            .targets(self.targets)
            .map_err(|error| bad("--targets", error))?;
        let deal = match self.deck {
            Some(cards) => deal.deck(cards).map_err(|error| bad("--deck", error))?,
            None => deal.from(self.from).map_err(|error| bad("--from", error))?,
        };
        let outcome = deal.rules(rules).seed(seed).solve(&session.budget());
        let (hands, end) = session.record(outcome);
        let rows = || {
            hands.iter().map(
                |Dealt {
                     numbers, answer, ..
                 }| {
                    let mut row = self.layout.row(answer.target().clone(), Some(answer));
                    row.numbers = Some(texts(numbers));
                    row
                },
            )
        };
        let document = Document {
            seed: Text(seed),
            results: Each(rows),
        };
        self.layout.print(
            session,
            Sheet::dealt(&hands, &end).title(title),
            &Ended::new(&end, document),
        )?;
        Ok(Exit::after(&end, hands.len() == self.count))
    }
}

/// `3..4` with both ends included, or `4` alone.
fn range<T: std::str::FromStr>(text: &str) -> std::result::Result<RangeInclusive<T>, &'static str> {
    let text = text.replace('−', "-");
    let (first, last) = text.split_once("..").unwrap_or((&text, &text));
    let end = |part: &str| part.trim_matches([' ', '=']).parse().ok();
    let ends = end(first).zip(end(last));
    ends.map(|(first, last)| first..=last)
        .ok_or("expected a number, or a range such as 3..4")
}
