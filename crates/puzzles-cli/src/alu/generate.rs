//! `puzzles alu generate`.

use std::io::Write;

use clap::Args;
use puzzles::alu::{Disguise, Generator};
use serde_json::json;

use crate::exit::{Exit, Failure, Result};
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
        let json = session.wants_json()?;
        let generator = Generator::new(self.seed)
            .digits(self.length)
            .base(self.base)
            .nested(self.nested);
        let disguises = Disguise::ALL.into_iter().filter(|_| self.disguise);
        let made = generator
            .disguises(disguises)
            .generate()
            .map_err(Failure::new)?;
        if json {
            session.json(&json!({
                "program": made.program.to_string(),
                "largest": made.largest,
                "smallest": made.smallest,
                "count": made.count.to_string(),
            }))?;
        } else {
            write!(session, "{}", made.program)?;
        }
        Ok(Exit::Found)
    }
}
