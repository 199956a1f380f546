//! `puzzles tiles merge`.

use std::path::{Path, PathBuf};

use clap::Args;
use puzzles::tiles::commands::MergeOptions;

use crate::exit::Result;
use crate::session::Session;

/// Add up the results of all the shards of a count
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles merge 1.json 2.json 3.json")]
pub struct Merge {
    /// What `tiles count --shard` printed, or its finished checkpoint
    #[arg(required = true, value_name = "RESULT")]
    results: Vec<PathBuf>,
    /// Add them up even if the tile file that they were counted from has changed since
    #[arg(long)]
    as_counted: bool,
}

impl Merge {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = MergeOptions::default();
        options.as_counted = self.as_counted;
        let results = self.results.iter().map(|path| session.read(path));
        let results = results.map(|source| source.map(|it| (it.name, it.text)));
        let results = results.collect::<Result<Vec<_>>>()?;
        let report = options.run(&results, |name| {
            let path = Some(Path::new(name)).filter(|path| name != "-" && path.is_file())?;
            session.read(path).ok().map(|source| source.text)
        })?;
        session.print(&report)
    }
}
