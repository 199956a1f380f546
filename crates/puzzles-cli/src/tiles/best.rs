//! `puzzles tiles best`.

use std::path::PathBuf;

use clap::Args;
use puzzles::tiles::commands::BestOptions;

use super::input::{TileFile, finish};
use crate::exit::Result;
use crate::session::Session;

/// Find a full board with as many matched edges as possible, in 10 s or the --time-limit
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  puzzles tiles best eternity2.txt --time-limit 1m --svg best.svg"
)]
pub struct Best {
    /// Also draw the board in this SVG file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// The seed of the random choices; another gives another board
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    file: TileFile,
}

impl Best {
    pub fn run(self, session: &mut Session) -> Result {
        let (input, svg) = self.file.read(self.svg.as_deref(), session)?;
        let mut options = BestOptions::default();
        options.seed = self.seed;
        finish(&options.run_on(&input, &session.budget()), svg, session)
    }
}
