//! `puzzles ops`.

use puzzles::numbers::commands::OpsOptions;

use crate::exit::Result;
use crate::session::Session;

/// List the operations and the rule sets
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzles ops")]
pub struct Args {}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let report = OpsOptions::default().run(&session.limits())?;
        session.print(&report)
    }
}
