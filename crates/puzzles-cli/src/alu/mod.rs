//! `puzzles alu`: programs that accept or reject strings of digits.

mod answers;
mod file;
mod generate;
mod list;
mod run;

use clap::Subcommand;

use crate::exit::Result;
use crate::session::Session;
use file::ProgramFile;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find the largest and the smallest accepted input
    #[command(after_help = "Example:\n  puzzles alu solve monad.alu --pattern '9?????????????'")]
    Solve(ProgramFile),
    /// Count the accepted inputs
    #[command(after_help = "Example:\n  puzzles alu count monad.alu --digits 0..9")]
    Count(ProgramFile),
    /// Print the accepted inputs in order, one a line
    #[command(after_help = "Example:\n  puzzles alu list monad.alu --descending --limit 10")]
    List(list::List),
    /// Show the conditions on the digits, where they come from, and how the answers follow
    #[command(after_help = "Example:\n  puzzles alu explain monad.alu --svg monad.svg")]
    Explain(answers::Explain),
    /// Print the simplified program
    #[command(after_help = "Example:\n  puzzles alu reduce monad.alu --registers")]
    Reduce(answers::Reduce),
    /// Run a program on one input, and name the conditions that a rejected one fails
    #[command(
        after_help = "Examples:\n  puzzles alu run monad.alu 13579246899999 --by-digit\n  \
                            puzzles alu run divide.alu --inputs 13,-5"
    )]
    Run(run::Run),
    /// Print a random program like the puzzle's
    #[command(after_help = "Example:\n  puzzles alu generate --seed 7 > monad.alu")]
    Generate(generate::Generate),
}

impl Command {
    pub fn run(self, session: &mut Session) -> Result {
        match self {
            Self::Solve(file) => answers::solve(&file, session),
            Self::Count(file) => answers::count(&file, session),
            Self::List(list) => list.run(session),
            Self::Explain(explain) => answers::explain(&explain, session),
            Self::Reduce(reduce) => answers::reduce(&reduce, session),
            Self::Run(run) => run.run(session),
            Self::Generate(generate) => generate.run(session),
        }
    }
}
