//! How far a count has come, and the adding up of finished shards.

use std::hash::Hasher;

use twox_hash::XxHash64;

use super::tally::Tally;
use super::{Counts, Shard};
use crate::tiles::Puzzle;
use crate::tiles::search::plan::Choice;
use crate::tiles::search::stock::Stock;
use crate::tiles::search::work::Position;

/// The state of a [`LongCount`](super::LongCount), and the result of a finished shard.
///
/// It prints as one line of text and parses from that. The line has a format version, a
/// fingerprint of the puzzle, the plan that splits the work, and a checksum.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "String", try_from = "String"))]
pub struct Checkpoint {
    pub(super) puzzle: u64,
    pub(super) shard: Shard,
    /// There is none until planning has ended.
    pub(super) plan: Option<Vec<Choice>>,
    /// How many parts of the plan are done.
    pub(super) parts: usize,
    /// What is done of the next.
    pub(super) position: Position,
    pub(super) tally: Tally,
}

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

impl Checkpoint {
    pub(super) fn new(stock: &Stock, shard: Shard) -> Self {
        Self {
            puzzle: fingerprint(stock.puzzle),
            shard,
            plan: None,
            parts: 0,
            position: Position::default(),
            tally: Tally::new(stock),
        }
    }

    /// The share of the count that it is about.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Whether its shard has been counted to the end.
    pub fn is_finished(&self) -> bool {
        self.plan
            .as_ref()
            .is_some_and(|plan| self.parts == plan.len())
    }

    /// What has been counted. It is exact if this is the [`Shard::WHOLE`] and finished, and
    /// otherwise a lower bound for the whole puzzle.
    pub fn counts(&self) -> Counts {
        let exact = self.is_finished() && self.shard == Shard::WHOLE;
        let only_adds = self.plan.iter().flatten().all(|part| part.multiple >= 0);
        self.tally.counts(exact || only_adds)
    }

    /// The estimated share of its shard's work that is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let Some(plan) = &self.plan else {
            return 0.0;
        };
        match plan.get(self.parts) {
            None => 1.0,
            Some(part) => {
                let done = self.position.share_of(part);
                (nanoseconds(&plan[..self.parts]) + done * part.nanoseconds)
                    / self.nanoseconds().max(1.0)
            }
        }
    }

    /// The estimated time for the whole plan.
    pub(super) fn nanoseconds(&self) -> f64 {
        self.plan.as_deref().map_or(0.0, nanoseconds)
    }

    /// The exact counts from all the finished shards of one count, in any order.
    pub fn merge(shards: &[Self]) -> Result<Counts, MergeError> {
        let model = most_usual(shards).ok_or(MergeError::Empty)?;
        let total = model.shard.total();
        let mut seen = vec![false; total as usize];
        let mut sum = Tally {
            solutions: 0u8.into(),
            weighted: 0.into(),
            ..model.tally.clone()
        };
        for (nth, one) in shards.iter().enumerate() {
            if one.puzzle != model.puzzle {
                return Err(MergeError::OtherPuzzle(nth, one.shard));
            } else if !one.is_finished() {
                return Err(MergeError::Unfinished(nth, one.shard));
            } else if model.is_finished() && !one.splits_like(model) {
                return Err(MergeError::OtherSplit(nth, one.shard));
            } else if seen
                .get_mut(one.shard.number() as usize - 1)
                .is_some_and(|seen| std::mem::replace(seen, true))
            {
                return Err(MergeError::Repeated(nth, one.shard));
            }
            sum.solutions += &one.tally.solutions;
            sum.weighted += &one.tally.weighted;
        }
        let absent = (1..=total).filter(|&number| !seen[number as usize - 1]);
        let absent: Vec<_> = absent
            .filter_map(|number| Shard::new(number, total).ok())
            .collect();
        if absent.is_empty() {
            Ok(sum.counts(true))
        } else {
            Err(MergeError::Missing(absent))
        }
    }

    fn splits_like(&self, other: &Self) -> bool {
        (self.puzzle, self.shard.total(), &self.plan)
            == (other.puzzle, other.shard.total(), &other.plan)
    }
}

fn nanoseconds(parts: &[Choice]) -> f64 {
    parts.iter().map(|part| part.nanoseconds).sum()
}

/// The one that most of them agree with, if most agree (Boyer and Moore's vote), so that the odd
/// one out gets the blame.
fn most_usual(shards: &[Checkpoint]) -> Option<&Checkpoint> {
    let (mut leader, mut lead) = (shards.first()?, 0);
    for shard in shards {
        if lead == 0 {
            leader = shard;
        }
        lead += if shard.splits_like(leader) { 1 } else { -1 };
    }
    Some(if lead == 0 { &shards[0] } else { leader })
}

/// Covers all that a plan depends on, which is everything but the names of the labels.
pub fn fingerprint(puzzle: &Puzzle) -> u64 {
    let mut hasher = XxHash64::with_seed(0);
    let mut note = |number: usize| hasher.write(&(number as u32).to_le_bytes());
    let (size, border) = (
        puzzle.size(),
        puzzle.border().map_or(0, |label| label.index() + 1),
    );
    let settings = [size.columns, size.rows, puzzle.rotates().into(), border];
    (settings.into_iter().chain([puzzle.labels().len()])).for_each(&mut note);
    (puzzle.tiles().iter().flat_map(|tile| tile.edges())).for_each(|label| note(label.index()));
    for partners in puzzle.labels().map(|label| puzzle.partners(label)) {
        note(partners.len());
        partners.iter().for_each(|label| note(label.index()));
    }
    let mut placements: Vec<_> = (puzzle.placements().iter())
        .map(|at| [at.tile, at.row, at.column, at.turns.unwrap_or(4).into()])
        .collect();
    placements.sort_unstable();
    placements.into_iter().flatten().for_each(note);
    hasher.finish()
}
