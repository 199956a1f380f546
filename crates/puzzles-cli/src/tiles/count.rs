//! `puzzles tiles count`.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzles::tiles::commands::{CountOptions, CountReport, Input};
use puzzles::tiles::{Checkpoint, Method, Shard};

use super::checkpoint::CheckpointFile;
use super::input::{TileFile, finish};
use crate::exit::Result;
use crate::session::Session;

/// Count the solutions
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  puzzles tiles count fridge.txt\n  \
    puzzles tiles count big.txt --shard 2/5 --checkpoint 2.state --format json > 2.json")]
pub struct Count {
    /// Count only share K of N, for `tiles merge` to add up
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Save the progress in this file, and resume from it if it exists
    #[arg(long, value_name = "STATE")]
    checkpoint: Option<PathBuf>,
    /// How to search; all give the same counts, so one can check another [default: auto]
    #[arg(long, ignore_case = true, value_parser = methods())]
    method: Option<Method>,
    #[command(flatten)]
    file: TileFile,
}

fn methods() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::available().map(Method::name)).map(|name| {
        let named = Method::available().find(|method| method.name().eq_ignore_ascii_case(&name));
        named.unwrap_or_default()
    })
}

impl Count {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = CountOptions::default();
        (options.shard, options.method) = (self.shard, self.method);
        (options.file, options.settings) = (self.file.name(), self.file.settings(session)?);
        let (input, _) = self.file.read(None, session)?;
        let report = match &self.checkpoint {
            Some(path) => count_saving(&options, &input, path, session)?,
            None => options.run_on(&input, &session.budget()),
        };
        finish(&report, None, session)
    }
}

fn count_saving(
    options: &CountOptions,
    input: &Input,
    path: &Path,
    session: &mut Session,
) -> Result<CountReport> {
    let file = CheckpointFile::open(path, session)?;
    let save = |checkpoint: &Checkpoint| file.save(&format!("{checkpoint}\n"));
    let report = options.run_saving(input, &session.budget(), file.saved.as_deref(), save);
    report.map_err(|error| file.refuse(error))?
}
