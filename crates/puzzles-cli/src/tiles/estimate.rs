//! `puzzles tiles estimate`.

use clap::Args;
use puzzles::tiles::commands::EstimateOptions;

use super::input::{TileFile, finish};
use crate::exit::Result;
use crate::session::Session;

/// Estimate the size of a count, its solutions and its time, in about a second
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles estimate big.txt --threads 8")]
pub struct Estimate {
    #[command(flatten)]
    file: TileFile,
}

impl Estimate {
    pub fn run(self, session: &mut Session) -> Result {
        let (input, _) = self.file.read(None, session)?;
        let report = EstimateOptions::default().run_on(&input, &session.budget());
        finish(&report, None, session)
    }
}
