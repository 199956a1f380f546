//! Why shards do not add up.

use crate::tiles::search::Shard;

/// Why some shards do not add up. A `usize` is a position in the list that was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// The list is empty.
    #[error("there are no shards to add up")]
    Empty,
    /// This one is not of the same puzzle as most of the others.
    #[error("shard {1} is of another puzzle, or of other settings")]
    OtherPuzzle(usize, Shard),
    /// This one is not of the same split as most of the others.
    #[error("shard {1} is of another split: another N, method or version")]
    OtherSplit(usize, Shard),
    /// This one was stopped before its end.
    #[error("shard {1} is not finished")]
    Unfinished(usize, Shard),
    /// This one came earlier in the list too.
    #[error("shard {1} is given twice")]
    Repeated(usize, Shard),
    /// These are not in the list.
    #[error("{}", missing(.0))]
    Missing(Vec<Shard>),
}

fn missing(shards: &[Shard]) -> String {
    const SHOWN: usize = 20;
    let names: Vec<_> = shards.iter().take(SHOWN).map(Shard::to_string).collect();
    match shards.len() {
        1 => format!("shard {} is missing", names[0]),
        ..=SHOWN => format!("shards {} are missing", names.join(", ")),
        all => format!(
            "shards {} and {} more are missing",
            names.join(", "),
            all - SHOWN
        ),
    }
}

impl MergeError {
    /// The position in the list of the shard that is to blame, if one is.
    pub fn culprit(&self) -> Option<usize> {
        match *self {
            Self::Empty | Self::Missing(_) => None,
            Self::OtherPuzzle(nth, _)
            | Self::OtherSplit(nth, _)
            | Self::Unfinished(nth, _)
            | Self::Repeated(nth, _) => Some(nth),
        }
    }
}
