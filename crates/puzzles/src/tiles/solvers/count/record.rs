//! A [`Checkpoint`] as one line of text: its name and version, fields written `name=value`, and a
//! checksum of all that comes before it.

use std::fmt::{self, Display};
use std::str::FromStr;

use twox_hash::XxHash64;

use super::checkpoint::Checkpoint;
use super::tally::{Labelled, Tally};
use crate::text::excerpt;
use crate::tiles::search::Shard;
use crate::tiles::search::plan::Spec;
use crate::tiles::search::work::Position;

const NAME: &str = "puzzles-count/";

/// It must rise with any change to the fields, or to what a stored plan means: the numbering of
/// kinds, poses, terms, cases or cut edges, or the dealing of units to shards.
const VERSION: &str = "1";

/// The most digits in a number. Reading one takes quadratic time, and so does counting up to it.
const MAX_DIGITS: usize = 1_000_000;

/// Why a [`Checkpoint`] cannot be read, or cannot be used for some count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The text has no line that starts as a checkpoint does.
    #[error("it is not a checkpoint or a shard's result")]
    NotACheckpoint,
    /// It is in a format that this version of the library does not know.
    #[error("it is in format {}, and this version reads format {VERSION}", excerpt(.0))]
    Version(String),
    /// It was cut short or changed.
    #[error("it is damaged")]
    Damaged,
    /// It belongs to other tiles or other settings.
    #[error("it is of another puzzle, or of other settings")]
    OtherPuzzle,
    /// It belongs to this other shard of the same puzzle.
    #[error("it is of shard {0}")]
    OtherShard(Shard),
}

fn checksum(text: &str) -> String {
    format!("{:016x}", XxHash64::oneshot(0, text.as_bytes()))
}

fn list(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split_terminator(',')
        .map(|number| number.parse().ok())
        .collect()
}

impl Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            puzzle,
            shard,
            plan,
            parts,
            position,
            tally,
        } = self;
        let Tally {
            solutions,
            weighted,
            divisor,
            labelled,
        } = tally;
        let labelled = match labelled {
            Labelled::PerSolution(labellings) => format!("labellings={labellings}"),
            Labelled::Total(total) => format!("labelled={total}"),
        };
        let plan = match plan {
            Some(plan) => list(plan.iter().map(|part| list(part.to_numbers(), ",")), ";"),
            None => "none".into(),
        };
        let (units, last) = (position.units, list(&position.last, ","));
        let text = format!(
            "{NAME}{VERSION} puzzle={puzzle:016x} shard={shard} solutions={solutions} \
             weighted={weighted} turns={divisor} {labelled} plan={plan} parts={parts} \
             units={units} last={last}"
        );
        write!(f, "{text} check={}", checksum(&text))
    }
}

impl FromStr for Checkpoint {
    type Err = CheckpointError;

    /// Reads the one line of `text` that is a checkpoint. Other lines are passed over.
    fn from_str(text: &str) -> Result<Self, CheckpointError> {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let mut lines = lines.filter(|line| line.starts_with(NAME));
        let line = lines.next().ok_or(CheckpointError::NotACheckpoint)?;
        let (version, fields) = line[NAME.len()..]
            .split_once(' ')
            .ok_or(CheckpointError::Damaged)?;
        if version != VERSION {
            return Err(CheckpointError::Version(version.into()));
        }
        let sound = line
            .rsplit_once(" check=")
            .is_some_and(|(text, check)| checksum(text) == check);
        let read = (sound && lines.next().is_none()).then(|| read_fields(fields));
        read.flatten().ok_or(CheckpointError::Damaged)
    }
}

fn read_fields(fields: &str) -> Option<Checkpoint> {
    let fields: Vec<_> = fields
        .split(' ')
        .map(|field| field.split_once('='))
        .collect::<Option<_>>()?;
    let field = |name: &str| Some(fields.iter().find(|field| field.0 == name)?.1);
    let big = |text: &&str| text.len() <= MAX_DIGITS;
    let puzzle = u64::from_str_radix(field("puzzle")?, 16).ok()?;
    let shard = field("shard")?.parse().ok()?;
    let tally = Tally {
        solutions: field("solutions").filter(big)?.parse().ok()?,
        weighted: field("weighted").filter(big)?.parse().ok()?,
        divisor: field("turns")?
            .parse()
            .ok()
            .filter(|&divisor| divisor > 0)?,
        labelled: match field("labellings") {
            Some(each) => Labelled::PerSolution(Some(each).filter(big)?.parse().ok()?),
            None => Labelled::Total(field("labelled").filter(big)?.parse().ok()?),
        },
    };
    let part = |text| Spec::from_numbers(&numbers(text)?);
    let plan = match field("plan")? {
        "none" => None,
        parts => Some(
            parts
                .split_terminator(';')
                .map(part)
                .collect::<Option<Vec<_>>>()?,
        ),
    };
    let parts = field("parts")?.parse().ok()?;
    let position = Position {
        units: field("units")?.parse().ok()?,
        last: numbers(field("last")?)?,
    };
    let planned = plan.as_ref().map_or(0, Vec::len);
    (parts <= planned).then_some(Checkpoint {
        puzzle,
        shard,
        plan,
        parts,
        position,
        tally,
    })
}

impl From<Checkpoint> for String {
    fn from(checkpoint: Checkpoint) -> Self {
        checkpoint.to_string()
    }
}

impl TryFrom<String> for Checkpoint {
    type Error = CheckpointError;

    fn try_from(text: String) -> Result<Self, CheckpointError> {
        text.parse()
    }
}
