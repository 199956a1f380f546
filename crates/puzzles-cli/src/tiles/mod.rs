//! `puzzles tiles`: edge-matching puzzles.

mod best;
mod check;
mod checkpoint;
mod count;
mod estimate;
mod generate;
mod hint;
mod input;
mod merge;
mod print;
mod solve;
mod watch;

use clap::Subcommand;

use crate::exit::Result;
use crate::session::Session;

#[derive(Debug, Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Estimate(estimate::Estimate),
    Merge(merge::Merge),
    Check(check::Check),
    Hint(hint::Hint),
    Best(best::Best),
    Generate(generate::Generate),
    Print(print::Print),
}

impl Command {
    pub fn run(self, session: &mut Session) -> Result {
        match self {
            Self::Solve(command) => command.run(session),
            Self::Count(command) => command.run(session),
            Self::Estimate(command) => command.run(session),
            Self::Merge(command) => command.run(session),
            Self::Check(command) => command.run(session),
            Self::Hint(command) => command.run(session),
            Self::Best(command) => command.run(session),
            Self::Generate(command) => command.run(session),
            Self::Print(command) => command.run(session),
        }
    }
}
