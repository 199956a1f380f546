//! `tiles count`.

use std::convert::Infallible;
use std::fmt;

use serde::Deserialize;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::fields;
use super::input::Input;
use super::report::{Finding, SearchReport, how_far};
use super::shard_result::{SOURCE_LINE, Source, write_counts};
use crate::command::{AsText, InputError};
use crate::text::printable;
use crate::tiles::format::Settings;
use crate::tiles::model::Puzzle;
use crate::tiles::{Checkpoint, Count, Counts, LongCount, Method, Shard};
use crate::{Budget, End, Outcome};

/// Asks for the number of solutions.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CountOptions {
    /// The one share of the work to count, for `merge` to add up.
    #[serde(deserialize_with = "fields::optional")]
    pub shard: Option<Shard>,
    /// How to search. All methods give the same counts.
    #[serde(deserialize_with = "fields::optional")]
    pub method: Option<Method>,
    /// The name of the file that has the text. A shard's result records it, so that `merge` can
    /// tell if the file has changed since.
    pub file: Option<String>,
    /// The settings that win over the file's.
    #[serde(flatten)]
    pub settings: Settings,
}

/// The result of `count`.
pub type CountReport = SearchReport<Totals>;

/// What a count found, and how.
#[derive(Clone, Debug)]
pub struct Totals {
    /// The counts, which are lower bounds unless the search was exhaustive.
    pub counts: Counts,
    /// The search that ran, or `None` if there was no need for one.
    pub method: Option<Method>,
    /// How far a count with a shard or a checkpoint has come.
    pub checkpoint: Option<Checkpoint>,
    /// About what share of the work is done, if the count was stopped.
    pub fraction: Option<f64>,
    wanted: Method,
    is_shard: bool,
    is_saved: bool,
    source: Option<Source>,
}

impl CountOptions {
    /// Counts the solutions of the puzzle in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<CountReport, InputError> {
        let budget = budget.clone().start_clock();
        Ok(self.run_on(&Input::new(text, &self.settings)?, &budget))
    }

    /// Like [`Self::run`], for a text that has been read.
    pub fn run_on(&self, input: &Input, budget: &Budget) -> CountReport {
        let (puzzle, budget) = (input.puzzle(), budget.clone().start_clock());
        let outcome = if self.shard.is_some() {
            let outcome = self
                .long_count(puzzle)
                .run(&budget, |_| Ok::<_, Infallible>(()));
            outcome
                .map(|Ok(it)| self.totals(it.checkpoint.counts(), it.method, Some(it.checkpoint)))
        } else {
            let outcome = Count::new(puzzle).method(self.wanted()).run(&budget);
            outcome.map(|it| Totals {
                fraction: Some(it.fraction).filter(|&done| done < 1.0),
                ..self.totals(it.counts, it.method, None)
            })
        };
        SearchReport::new(input, outcome, &budget)
    }

    /// Like [`Self::run_on`], but goes on from the text of a checkpoint if there is one, and hands
    /// `save` a new one before the work, every few seconds, and at the end. The outer error is
    /// that of a checkpoint that cannot be used, and the inner one that of `save`.
    pub fn run_saving<E>(
        &self,
        input: &Input,
        budget: &Budget,
        saved: Option<&str>,
        save: impl FnMut(&Checkpoint) -> Result<(), E>,
    ) -> Result<Result<CountReport, E>, InputError> {
        let (mut count, budget) = (
            self.long_count(input.puzzle()),
            budget.clone().start_clock(),
        );
        if let Some(text) = saved {
            let resumed = text.parse().and_then(|checkpoint| count.resume(checkpoint));
            count = resumed.map_err(|error| InputError::new(error).in_option("checkpoint"))?;
        }
        let Outcome { found, end, stats } = count.run(&budget, save);
        Ok(found.map(|it| {
            let found = Totals {
                is_saved: true,
                ..self.totals(it.checkpoint.counts(), it.method, Some(it.checkpoint))
            };
            SearchReport::new(input, Outcome { found, end, stats }, &budget)
        }))
    }

    fn wanted(&self) -> Method {
        self.method.unwrap_or_default()
    }

    fn long_count<'p>(&self, puzzle: &'p Puzzle) -> LongCount<'p> {
        LongCount::new(puzzle, self.shard.unwrap_or(Shard::WHOLE)).method(self.wanted())
    }

    fn totals(
        &self,
        counts: Counts,
        method: Option<Method>,
        checkpoint: Option<Checkpoint>,
    ) -> Totals {
        let source = |file| Source {
            file,
            options: self.settings.clone(),
        };
        Totals {
            counts,
            method,
            fraction: checkpoint
                .as_ref()
                .map(Checkpoint::fraction)
                .filter(|&done| done < 1.0),
            checkpoint,
            wanted: self.wanted(),
            is_shard: self.shard.is_some(),
            is_saved: false,
            source: self.shard.and(self.file.clone()).map(source),
        }
    }
}

impl Finding for Totals {
    /// A shard with no solution has done its job too.
    fn is_success(&self) -> bool {
        !self.is_empty() || self.is_shard
    }

    fn is_empty(&self) -> bool {
        self.counts == Counts::default()
    }

    fn write(&self, puzzle: &Puzzle, end: &End, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_counts(&self.counts, end.is_exhaustive(), Some(puzzle), f)?;
        writeln!(f, "The search was {end}.")?;
        if !self.is_saved {
            f.write_str(&how_far(self.fraction))?;
        }
        match (self.wanted, self.method) {
            (Method::Auto, _) => {}
            (wanted, Some(ran)) if ran == wanted => {}
            (wanted, Some(ran)) => writeln!(
                f,
                "The method was {ran}: {wanted} could not take this count."
            )?,
            (wanted, None) => writeln!(f, "No search ran, so {wanted} did not.")?,
        }
        let Some(checkpoint) = &self.checkpoint else {
            return Ok(());
        };
        let shard = checkpoint.shard();
        if self.is_saved && !checkpoint.is_finished() {
            let percent = 100.0 * checkpoint.fraction();
            writeln!(
                f,
                "About {percent:.1}% is done and saved. Run the same command to go on."
            )?;
        } else if self.is_shard && checkpoint.is_finished() {
            let all = shard.total();
            writeln!(
                f,
                "Shard {shard} is finished. `puzzles tiles merge` adds up all {all}."
            )?;
        }
        if let Some(source) = &self.source {
            let source = serde_json::to_string(source).map_err(|_| fmt::Error)?;
            // JSON lets some characters stand that steer a terminal.
            if printable(&source) == source {
                writeln!(f, "{SOURCE_LINE}{source}")?;
            }
        }
        if self.is_shard {
            writeln!(f, "{checkpoint}")?;
        }
        Ok(())
    }
}

impl Serialize for Totals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solutions", &AsText(&self.counts.solutions))?;
        map.serialize_entry("distinct", &AsText(&self.counts.distinct))?;
        map.serialize_entry("labelled", &AsText(&self.counts.labelled))?;
        map.serialize_entry("method", &self.method.map(AsText))?;
        if let Some(fraction) = self.fraction {
            map.serialize_entry("fraction", &fraction)?;
        }
        if let Some(checkpoint) = self.checkpoint.as_ref().filter(|_| self.is_shard) {
            map.serialize_entry("shard", &AsText(checkpoint.shard()))?;
            map.serialize_entry("result", &AsText(checkpoint))?;
        }
        if let Some(source) = &self.source {
            map.serialize_entry("source", source)?;
        }
        map.end()
    }
}
