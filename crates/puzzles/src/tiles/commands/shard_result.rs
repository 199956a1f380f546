//! What `count` prints of its counts, and what `merge` reads back from that.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::command::AsText;
use crate::tiles::format::Settings;
use crate::tiles::model::Puzzle;
use crate::tiles::{Checkpoint, Counts};

/// What starts the line with the [`Source`] in a shard's text.
pub(super) const SOURCE_LINE: &str = "Source: ";

/// Where a shard's puzzle came from, so that `merge` can tell whether that has changed since.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Source {
    pub file: String,
    pub options: Settings,
}

impl Serialize for Counts {
    /// The counts are strings, so that no reader rounds them.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([
            ("solutions", AsText(&self.solutions)),
            ("distinct", AsText(&self.distinct)),
            ("labelled", AsText(&self.labelled)),
        ])
    }
}

/// Writes the three counts, each with what it means for `puzzle` if that is known.
pub(super) fn write_counts(
    counts: &Counts,
    is_exact: bool,
    puzzle: Option<&Puzzle>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let bound = if is_exact { "" } else { "at least " };
    let motions = puzzle.map_or("symmetric copies", |puzzle| {
        match (puzzle.rotates(), puzzle.flips(), puzzle.topology().wraps()) {
            (_, false, false) => "turns",
            (true, true, false) => "turns and mirror images",
            (false, true, false) => "mirror images",
            (true, false, true) => "turns and shifts",
            (false, false, true) => "shifts",
            (true, true, true) => "turns, mirror images and shifts",
            (false, true, true) => "mirror images and shifts",
        }
    });
    let has_faces = puzzle.is_some_and(|it| it.flips() || it.inventory().has_backs());
    let face = if has_faces { ", face" } else { "" };
    let Counts {
        solutions,
        distinct,
        labelled,
        ..
    } = counts;
    writeln!(
        f,
        "Solutions: {bound}{solutions} (boards that look different)"
    )?;
    writeln!(
        f,
        "Distinct:  {bound}{distinct} ({motions} of a board counted once)"
    )?;
    writeln!(
        f,
        "Labelled:  {bound}{labelled} (every tile{face} and turn told apart)"
    )
}

/// Reads what a shard printed, as JSON or as text, or its checkpoint.
pub(super) fn read_result(text: &str) -> Result<(Checkpoint, Option<Source>), String> {
    #[derive(Deserialize)]
    struct Printed {
        solutions: String,
        distinct: String,
        labelled: String,
        result: Option<String>,
        source: Option<Source>,
    }
    let damaged = |error| format!("it is damaged, or not from `tiles count`: {error}");
    let checkpoint = |text: &str| text.parse::<Checkpoint>().map_err(|it| it.to_string());
    if text.trim().is_empty() {
        return Err("it is empty, as if its shard had not ended".into());
    } else if !text.trim_start().starts_with('{') {
        let source = text.lines().find_map(|line| line.strip_prefix(SOURCE_LINE));
        let source = source.map(serde_json::from_str).transpose();
        return Ok((checkpoint(text)?, source.map_err(damaged)?));
    }
    let printed: Printed = serde_json::from_str(text).map_err(damaged)?;
    let shard = checkpoint(&printed.result.ok_or("it was counted without --shard")?)?;
    let counts = shard.counts();
    let figures = [counts.solutions, counts.distinct, counts.labelled].map(|it| it.to_string());
    if figures != [printed.solutions, printed.distinct, printed.labelled] {
        return Err("it is damaged: its counts have been changed".into());
    }
    Ok((shard, printed.source))
}
