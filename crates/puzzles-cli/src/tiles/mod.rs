//! `puzzles tiles`: edge-matching puzzles.

mod check;
mod input;

use clap::Subcommand;

use crate::exit::Result;
use crate::session::Session;

#[derive(Debug, Subcommand)]
pub enum Command {
    Check(check::Check),
}

impl Command {
    pub fn run(self, session: &mut Session) -> Result {
        match self {
            Self::Check(command) => command.run(session),
        }
    }
}
