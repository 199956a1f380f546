//! The `puzzles` command: arguments in, a call to the library, output.

// The commands of each engine use only some of what they share.
#![cfg_attr(
    not(all(feature = "numbers", feature = "alu", feature = "tiles")),
    allow(dead_code)
)]

#[cfg(feature = "alu")]
mod alu;
mod exit;
mod files;
#[cfg(feature = "numbers")]
mod numbers;
mod options;
mod output;
mod progress;
mod session;
mod signals;
mod stdout;
#[cfg(feature = "tiles")]
mod tiles;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use puzzles::command::Status;

use exit::{Failure, Result};
use options::Format;
use session::Session;

/// Exact solvers for number puzzles, ALU programs and edge-matching tiles
#[derive(Debug, Parser)]
#[command(name = "puzzles", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: options::Options,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[cfg(feature = "numbers")]
    #[command(flatten)]
    Numbers(Box<numbers::Command>),
    /// ALU programs: find, count and explain the inputs that they accept
    #[cfg(feature = "alu")]
    #[command(subcommand)]
    Alu(alu::Command),
    /// Edge-matching puzzles: solve, count, check and make them
    #[cfg(feature = "tiles")]
    #[command(subcommand)]
    Tiles(Box<tiles::Command>),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  puzzles completions bash >> ~/.bash_completion")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

fn grammar() -> clap::Command {
    Format::offer(Cli::command())
}

fn run(command: Command, session: &mut Session) -> Result {
    match command {
        #[cfg(feature = "numbers")]
        Command::Numbers(command) => command.run(session),
        #[cfg(feature = "alu")]
        Command::Alu(command) => command.run(session),
        #[cfg(feature = "tiles")]
        Command::Tiles(command) => command.run(session),
        Command::Completions { shell } => {
            // The generator panics on a write error, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(), "puzzles", &mut script);
            session.write_all(&script)?;
            Ok(Status::Found)
        }
    }
}

fn main() -> ExitCode {
    let args = std::env::args_os();
    #[cfg(feature = "numbers")]
    let args = numbers::with_minus_signs(args);
    let mut grammar = grammar();
    let matches = grammar
        .try_get_matches_from_mut(args)
        .unwrap_or_else(|error| error.exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Err(message) = cli.options.format.check(&grammar, &matches) {
        return exit::code(Err(Failure::new(message)));
    }
    let mut session = Session::new(cli.options);
    let result = run(cli.command, &mut session);
    let closed = session.close();
    exit::code(result.and_then(|status| closed.map(|()| status)))
}
