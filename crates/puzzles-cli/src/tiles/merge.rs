//! `puzzles tiles merge`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use puzzles::End;
use puzzles::tiles::{Checkpoint, Counts};
use serde::{Deserialize, Serialize};

use super::count::Figures;
use crate::ended::Ended;
use crate::exit::{Exit, Failure, Result};
use crate::files::Source;
use crate::session::Session;

/// Add up the results of all the shards of a count
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  puzzles tiles merge 1.json 2.json 3.json")]
pub struct Merge {
    /// What `tiles count --shard` printed, or its finished checkpoint
    #[arg(required = true, value_name = "RESULT")]
    results: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Document {
    #[serde(flatten)]
    figures: Figures,
    shards: usize,
}

/// What is read of the JSON of `tiles count`.
#[derive(Deserialize)]
struct Printed {
    #[serde(flatten)]
    figures: Figures,
    result: Option<String>,
}

impl Merge {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        let shards = self.results.iter().map(|path| read(path));
        let shards = shards.collect::<Result<Vec<_>>>()?;
        let counts = Checkpoint::merge(&shards).map_err(|error| match error.culprit() {
            Some(nth) => Failure::new(format_args!("{}: {error}", self.results[nth].display())),
            None => Failure::new(error),
        })?;
        let document = Document {
            figures: Figures::new(&counts),
            shards: shards.len(),
        };
        if json {
            session.json(&Ended::new(&End::Exhaustive, document))?;
        } else {
            document.figures.print(session, true)?;
            writeln!(
                session,
                "The search was {}, with every shard counted once.",
                End::Exhaustive
            )?;
        }
        Ok(Exit::from(counts != Counts::default()))
    }
}

fn read(path: &Path) -> Result<Checkpoint> {
    let Source { name, text } = Source::read(path)?;
    let refuse =
        |why: &dyn std::fmt::Display| Failure::new(format_args!("cannot add up {name}: {why}"));
    if text.trim().is_empty() {
        return Err(refuse(&"it is empty, as if its shard had not ended"));
    } else if !text.trim_start().starts_with('{') {
        return text.parse().map_err(|error| refuse(&error));
    }
    let printed: Printed = serde_json::from_str(&text).map_err(|error| {
        refuse(&format_args!(
            "it is damaged, or not from `tiles count`: {error}"
        ))
    })?;
    let result = printed
        .result
        .ok_or_else(|| refuse(&"it was counted without --shard"))?;
    let shard: Checkpoint = result.parse().map_err(|error| refuse(&error))?;
    if printed.figures != Figures::new(&shard.counts()) {
        return Err(refuse(&"it is damaged: its counts have been changed"));
    }
    Ok(shard)
}
