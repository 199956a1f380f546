//! `puzzles tiles hint`.

use clap::Args;
use puzzles::tiles::commands::HintOptions;

use super::input::{TileFile, finish};
use crate::exit::Result;
use crate::session::Session;

/// Give one more tile of a solution, or say which placed tile is wrong
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles hint fridge.txt --place '4 at 2,2'")]
pub struct Hint {
    #[command(flatten)]
    file: TileFile,
}

impl Hint {
    pub fn run(self, session: &mut Session) -> Result {
        let (input, _) = self.file.read(None, session)?;
        let report = HintOptions::default().run_on(&input, &session.budget());
        finish(&report, None, session)
    }
}
