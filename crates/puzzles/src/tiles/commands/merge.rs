//! `tiles merge`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::shard_result::{Source, read_result, write_counts};
use crate::End;
use crate::command::{InputError, Report, Status};
use crate::tiles::format::{Reading, Settings};
use crate::tiles::{Checkpoint, Counts};

/// Asks for the sum of all the shards of a count.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MergeOptions {
    /// Whether to add the shards up even if the file that they were counted from has changed.
    pub as_counted: bool,
}

/// The result of `merge`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MergeReport {
    #[serde(flatten)]
    end: End,
    /// The exact counts.
    #[serde(flatten)]
    pub counts: Counts,
    /// How many shards there are.
    pub shards: usize,
}

impl MergeOptions {
    /// Adds up `results`, each of which is a name for messages and what a shard printed or saved.
    ///
    /// A result may name the file that it was counted from. `read` gives the present text of such
    /// a file, if it is at hand, and results that are no longer of that text are refused.
    pub fn run(
        &self,
        results: &[(impl AsRef<str>, impl AsRef<str>)],
        mut read: impl FnMut(&str) -> Option<String>,
    ) -> Result<MergeReport, InputError> {
        let refuse = |nth: usize, why: &dyn fmt::Display| {
            InputError::new(format_args!(
                "cannot add up {}: {why}",
                results[nth].0.as_ref()
            ))
        };
        let (mut shards, mut checked) = (Vec::new(), None);
        for (nth, (_, text)) in results.iter().enumerate() {
            let (shard, source) = read_result(text.as_ref()).map_err(|why| refuse(nth, &why))?;
            // The shards must all be of one puzzle, so one look at a file is enough.
            if let Some(source) =
                source.filter(|it| !self.as_counted && checked.as_ref() != Some(it))
            {
                let Source { file, options } = &source;
                if read(file).is_some_and(|text| !is_of(&shard, &text, options)) {
                    let why = format!(
                        "{file} has changed since this shard was counted; count it again, or give \
                         --as-counted for the total of the earlier puzzle"
                    );
                    return Err(refuse(nth, &why));
                }
                checked = Some(source);
            }
            shards.push(shard);
        }
        let counts = Checkpoint::merge(&shards).map_err(|error| match error.culprit() {
            Some(nth) => refuse(nth, &error),
            None => InputError::new(error),
        })?;
        Ok(MergeReport {
            end: End::Exhaustive,
            counts,
            shards: shards.len(),
        })
    }
}

fn is_of(shard: &Checkpoint, text: &str, options: &Settings) -> bool {
    Reading::new(text, options).is_ok_and(|reading| shard.is_of(reading.puzzle()))
}

impl fmt::Display for MergeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_counts(&self.counts, true, None, f)?;
        writeln!(
            f,
            "The search was {}, with every shard counted once.",
            self.end
        )
    }
}

impl Report for MergeReport {
    fn status(&self) -> Status {
        Status::from(self.counts != Counts::default())
    }
}
