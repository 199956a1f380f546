//! `puzzles tiles check`.

use clap::Args;
use puzzles::tiles::commands::CheckOptions;

use super::input::TileFile;
use crate::exit::Result;
use crate::session::Session;

/// Say how a tile file is understood, and what is wrong with it
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles check fridge.txt")]
pub struct Check {
    #[command(flatten)]
    file: TileFile,
}

impl Check {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = CheckOptions::default();
        options.settings = self.file.settings(session)?;
        let source = self.file.source(session)?;
        let report = options.run(&source.text, &session.budget());
        session.print(&report.map_err(|error| source.refuse(&error))?)
    }
}
