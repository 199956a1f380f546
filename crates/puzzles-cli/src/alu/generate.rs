//! `puzzles alu generate`.

use clap::Args;
use puzzles::alu::commands::GenerateOptions;

use crate::exit::Result;
use crate::session::Session;

#[derive(Debug, Args)]
pub struct Generate {
    /// The same seed gives the same program
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many digits the program reads
    #[arg(long, value_name = "N", default_value_t = 14)]
    length: usize,
    /// The base of its stack
    #[arg(long, value_name = "N", default_value_t = 26)]
    base: u64,
    /// Put all pushes first, which makes the deepest stack
    #[arg(long)]
    nested: bool,
    /// Rewrite it so that no line stays in its usual place
    #[arg(long)]
    disguise: bool,
}

impl Generate {
    pub fn run(&self, session: &mut Session) -> Result {
        let mut options = GenerateOptions::default();
        (options.seed, options.length, options.base) = (self.seed, self.length, self.base);
        (options.nested, options.disguise) = (self.nested, self.disguise);
        let report = options.run(&session.budget())?;
        session.print(&report)
    }
}
