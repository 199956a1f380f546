//! `puzzles tiles best`.

use std::path::PathBuf;

use clap::Args;
use puzzles::tiles::commands::BestOptions;

use super::checkpoint::CheckpointFile;
use super::input::{TileFile, finish, link_or_file};
use crate::exit::Result;
use crate::session::Session;

/// Find a full board with as many matched edges as possible, in 10 s or the --time-limit
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  puzzles tiles best eternity2.txt --time-limit 1m --svg best.svg\n  \
    puzzles tiles best eternity2.txt --time-limit 8h --checkpoint best.json"
)]
pub struct Best {
    /// Also draw the board in this SVG file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// The seed of the random choices; another gives another board
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start from this board: a viewer link, or a file with what `best` printed or saved
    #[arg(long, value_name = "BOARD")]
    from: Option<PathBuf>,
    /// Save the best board in this file, and go on from it if it exists
    #[arg(long, value_name = "STATE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    file: TileFile,
}

impl Best {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = BestOptions::default();
        options.seed = self.seed;
        if let Some(from) = &self.from {
            options.from = Some(link_or_file(from, session)?.text);
        }
        let (input, svg) = self.file.read(self.svg.as_deref(), session)?;
        let report = match &self.checkpoint {
            Some(path) => {
                let file = CheckpointFile::open(path, session)?;
                let (saved, budget) = (file.saved.as_deref(), session.budget());
                let report = options.run_saving(&input, &budget, saved, |text| file.save(text));
                report.map_err(|error| file.refuse(error))??
            }
            None => options.run_on(&input, &session.budget())?,
        };
        finish(&report, svg, session)
    }
}
