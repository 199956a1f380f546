//! `puzzles tiles count`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzles::command::InputError;
use puzzles::tiles::commands::{CountOptions, CountReport, Input};
use puzzles::tiles::{Checkpoint, Method, Shard};

use super::input::{TileFile, finish};
use crate::exit::{Failure, Result};
use crate::files::Source;
use crate::output::Output;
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
        (options.file, options.settings) = (self.file.name(), self.file.settings()?);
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
    let output @ Output::File(_) = session.output(path)? else {
        return Err(Failure::new("--checkpoint needs a file of its own"));
    };
    let is_new = path.try_exists().is_ok_and(|exists| !exists);
    let saved: Option<Source> = (!is_new).then(|| session.read(path)).transpose()?;
    let saved = saved.as_ref().map(|source| source.text.as_str());
    let cannot_resume = |error: InputError| {
        Failure::new(format_args!(
            "cannot resume from {}: {}; to start afresh, give a file that does not exist",
            path.display(),
            error.message()
        ))
    };
    let save = |checkpoint: &Checkpoint| {
        output.write(format!("{checkpoint}\n").as_bytes(), &mut io::sink())
    };
    (options.run_saving(input, &session.budget(), saved, save)).map_err(cannot_resume)?
}
