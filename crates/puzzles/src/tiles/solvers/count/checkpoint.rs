//! How far a count has come, and the adding up of finished shards.

use super::fingerprint::fingerprint;
use super::merge_error::MergeError;
use super::tally::{Counts, Tally};
use crate::tiles::model::Puzzle;
use crate::tiles::search::Shard;
use crate::tiles::search::plan::Spec;
use crate::tiles::search::work::Position;

/// The state of a [`LongCount`](crate::tiles::LongCount), and the result of a finished shard.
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
    pub(super) plan: Option<Vec<Spec>>,
    /// How many parts of the plan are done.
    pub(super) parts: usize,
    /// What is done of the next.
    pub(super) position: Position,
    pub(super) tally: Tally,
}

impl Checkpoint {
    pub(super) fn new(puzzle: &Puzzle, shard: Shard, tally: Tally) -> Self {
        Self {
            puzzle: fingerprint(puzzle),
            shard,
            plan: None,
            parts: 0,
            position: Position::default(),
            tally,
        }
    }

    /// The share of the count that it is about.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Whether it belongs to this puzzle, with these settings.
    pub fn is_of(&self, puzzle: &Puzzle) -> bool {
        self.puzzle == fingerprint(puzzle)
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
        let (mut seen, mut sum) = (vec![false; total as usize], model.tally.emptied());
        for (nth, one) in shards.iter().enumerate() {
            let seen = seen.get_mut(one.shard.number() as usize - 1);
            if one.puzzle != model.puzzle {
                return Err(MergeError::OtherPuzzle(nth, one.shard));
            } else if !one.is_finished() {
                return Err(MergeError::Unfinished(nth, one.shard));
            } else if model.is_finished() && !one.splits_like(model) {
                return Err(MergeError::OtherSplit(nth, one.shard));
            } else if seen.is_some_and(|seen| std::mem::replace(seen, true)) {
                return Err(MergeError::Repeated(nth, one.shard));
            }
            sum.add(&one.tally);
        }
        let absent = (1..=total).filter(|&number| !seen[number as usize - 1]);
        match Vec::from_iter(absent.filter_map(|number| Shard::new(number, total).ok())) {
            absent if absent.is_empty() => Ok(sum.counts(true)),
            absent => Err(MergeError::Missing(absent)),
        }
    }

    fn splits_like(&self, other: &Self) -> bool {
        (self.puzzle, self.shard.total(), &self.plan)
            == (other.puzzle, other.shard.total(), &other.plan)
    }
}

fn nanoseconds(parts: &[Spec]) -> f64 {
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
