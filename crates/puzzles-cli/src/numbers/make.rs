//! `puzzles make`.

use std::path::PathBuf;

use puzzles::Solver;
use puzzles::numbers::{Batch, Hand, Make, Number, Rules, SetupError, Targets};

use super::rules::RuleOptions;
use super::table::{Table, Wanted};
use super::{batch, refuse};
use crate::exit::{Failure, Result};
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles make 24 3 3 8 8
  puzzles make 952 25 50 75 100 3 6 --rules countdown --steps
  puzzles make 1..100 2026 --rules year";

/// Reach targets with given numbers, as in the 24 game, Countdown or the year game
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A number such as 24, -5 or 1/3, a range such as 1..100, or `all`
    #[arg(required_unless_present = "batch")]
    targets: Option<Targets>,
    /// The numbers; a lone one, such as 2026, stands for its digits
    #[arg(value_name = "NUMBER", required_unless_present = "batch")]
    numbers: Vec<String>,
    /// Read `TARGETS NUMBER...` from each line of a file, and print a line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["targets", "worksheet"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    wanted: Wanted,
    #[command(flatten)]
    table: Table,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let rules = self.rules.rules(Rules::basic(), &[])?;
        let Some(targets) = self.targets.clone() else {
            return self.run_batch(session, rules);
        };
        let hand: Hand = (self.numbers.join(" ").parse())
            .map_err(|error| refuse(&self.numbers, Failure::new(error)))?;
        let title = match hand.was_split() {
            true => format!("From the digits {hand}, with {rules}."),
            false => format!("From {hand}, with {rules}."),
        };
        let make = Make::new(targets, hand.numbers()).and_then(|make| self.ask(make.rules(rules)));
        self.table
            .solve(session, &make.map_err(Failure::new)?, title, digits(&hand))
    }

    fn run_batch(&self, session: &mut Session, rules: Rules) -> Result {
        let hands = Batch::new(rules);
        // Options that no line could satisfy are refused once.
        let _ = (hands.make(1, [1]).and_then(|make| self.ask(make))).map_err(Failure::new)?;
        let path = self
            .batch
            .as_deref()
            .expect("clap asks for targets or a batch");
        batch::run(session, path, |line, budget, reply| {
            let (targets, hand) = Hand::with_targets(line).map_err(batch::cause)?;
            let make = hands
                .make(targets, hand.numbers())
                .and_then(|make| self.ask(make));
            let outcome = make.map_err(|error| error.to_string())?.solve(budget);
            reply.write(
                &self
                    .table
                    .document(&outcome.found, &outcome.end, digits(&hand)),
            );
            Ok(outcome.map(drop))
        })
    }

    fn ask(&self, make: Make) -> std::result::Result<Make, SetupError> {
        let make = make
            .closest(self.wanted.closest)
            .summary(self.table.summary);
        if self.wanted.all {
            make.all_answers()
        } else {
            Ok(make)
        }
    }
}

fn digits(hand: &Hand) -> Option<&[Number]> {
    hand.was_split().then(|| hand.numbers())
}
