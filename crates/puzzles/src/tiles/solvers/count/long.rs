//! A count that can be split between machines, stopped and resumed.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::checkpoint::Checkpoint;
use super::counting::{Counting, CountingError};
use super::record::CheckpointError;
use super::tally::Tally;
use crate::search::SaveTimer;
use crate::tiles::compile::Compiled;
use crate::tiles::model::Puzzle;
use crate::tiles::search::plan::{Part, Strategy};
use crate::tiles::search::work::Cursor;
use crate::tiles::search::{Method, Shard};
use crate::{Budget, Outcome, Search, Skip, Solver};

/// Where a [`LongCount`] has come to, with the search that took it there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resumable {
    /// The state to resume from, or to merge.
    pub checkpoint: Checkpoint,
    /// The search that did most of this run's work, which is never [`Method::Auto`]. There is none
    /// if nothing was left to search, or if a stop came before any search.
    pub method: Option<Method>,
}

/// Counts one [`Shard`] of a puzzle's solutions, and ends with a [`Checkpoint`] to resume from or
/// to merge. The split into shards is the same on every machine and for any number of threads.
///
/// ```
/// use puzzles::tiles::{Checkpoint, LongCount, Puzzle, Shard};
/// use puzzles::{Budget, Solver};
///
/// let puzzle = Puzzle::parse(include_str!("../../../../examples/data/fridge.txt"))?;
/// let mut results = Vec::new();
/// for number in 1..=3 {
///     let count = LongCount::new(&puzzle, Shard::new(number, 3)?);
///     let saved = count.solve(&Budget::default().steps(100)).found.to_string();
///     let count = count.resume(saved.parse()?)?;
///     results.push(count.solve(&Budget::default()).found);
/// }
/// assert_eq!(Checkpoint::merge(&results)?.distinct, 3u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LongCount<'p> {
    puzzle: &'p Puzzle,
    method: Method,
    start: Checkpoint,
    /// Those of the plan that it starts with, if there is one.
    parts: Vec<Part<'p>>,
}

impl<'p> LongCount<'p> {
    /// Starts on one shard, which may be [`Shard::WHOLE`].
    pub fn new(puzzle: &'p Puzzle, shard: Shard) -> Self {
        Self {
            start: Checkpoint::new(puzzle, shard, Tally::for_puzzle(puzzle)),
            puzzle,
            method: Method::Auto,
            parts: Vec::new(),
        }
    }

    /// Uses this method. All shards of a count must have the same, and a count that is resumed
    /// keeps its choice for or against [`Method::Join`].
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Goes on from `checkpoint`, which must be of the same puzzle and shard.
    pub fn resume(self, checkpoint: Checkpoint) -> Result<Self, CheckpointError> {
        if checkpoint.puzzle != self.start.puzzle {
            return Err(CheckpointError::OtherPuzzle);
        } else if checkpoint.shard != self.start.shard {
            return Err(CheckpointError::OtherShard(checkpoint.shard));
        }
        Ok(Self {
            parts: self.parts_of(&checkpoint).ok_or(CheckpointError::Damaged)?,
            start: checkpoint,
            ..self
        })
    }

    /// The parts of a checkpoint's plan, unless no count of this puzzle could have saved it.
    fn parts_of(&self, checkpoint: &Checkpoint) -> Option<Vec<Part<'p>>> {
        let Checkpoint {
            shard,
            position,
            tally,
            ..
        } = checkpoint;
        let (specs, mut parts) = (checkpoint.plan.as_deref().unwrap_or_default(), Vec::new());
        if tally.emptied() != self.start.tally.emptied() {
            return None;
        } else if !specs.is_empty() {
            let compiled = Compiled::new(self.puzzle, None);
            let terms = tally.terms(&compiled);
            for spec in specs {
                let suits = !tally.needs_visits() || matches!(spec.strategy, Strategy::Tree { .. });
                parts.push(Part::rebuild(spec, &compiled, &terms).filter(|_| suits)?);
            }
        }
        let is_reachable = match parts.get(checkpoint.parts) {
            Some(part) => Cursor::resume(part, *shard, position).is_some(),
            None => position.units == 0,
        };
        is_reachable.then_some(parts)
    }

    /// Where it starts from.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.start
    }

    /// Counts within `budget`, and keeps its state safe with `save`. That is called before any
    /// work, so that a fault shows at once; then every few seconds, or less often if it is slow;
    /// and at the end. If it fails, the count ends with its error.
    pub fn run<E>(
        &self,
        budget: &Budget,
        mut save: impl FnMut(&Checkpoint) -> Result<(), E>,
    ) -> Outcome<Result<Resumable, E>> {
        budget.run(|cx| {
            let mut timer = SaveTimer::default();
            let mut save_if_due = |state: &Checkpoint| timer.save_if_due(|| save(state));
            save_if_due(&self.start).inspect_err(|_| skip_unsaved(cx))?;
            let reached = self.count(cx, save_if_due)?;
            // A stop lets a batch run on for a moment, and that may have been the last.
            if reached.checkpoint.is_finished() {
                cx.settle();
            }
            save(&reached.checkpoint).map(|()| reached)
        })
    }

    /// Counts as part of another search, and calls `save` with a checkpoint every few seconds, and
    /// more often at first. If that fails, the count ends with its error. The caller saves the one
    /// that is returned, which may be finished although the search was stopped.
    pub fn saving<E>(
        &self,
        cx: &Search,
        save: impl FnMut(&Checkpoint) -> Result<(), E>,
    ) -> Result<Checkpoint, E> {
        Ok(self.count(cx, save)?.checkpoint)
    }

    fn count<E>(
        &self,
        cx: &Search,
        mut save: impl FnMut(&Checkpoint) -> Result<(), E>,
    ) -> Result<Resumable, E> {
        let mut saved = Ok(());
        let mut save_or_end = |state: &Checkpoint| {
            saved = save(state);
            match saved {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        };
        let mut run = Counting::new(self.start.clone(), self.method, Some(&mut save_or_end), cx);
        match run.finish(self.puzzle, self.parts.clone(), f64::INFINITY) {
            Ok(()) => {}
            // The split is fixed, so no other method can take over.
            Err(CountingError::NoRoom) => _ = cx.stop_for_memory(),
            Err(CountingError::Interrupted) if cx.is_stopped() => {}
            Err(CountingError::Interrupted) => skip_unsaved(cx),
        }
        if self.start.shard != Shard::WHOLE {
            cx.skip_as(Skip::OtherShards, "the other shards");
        }
        let (method, checkpoint) = (run.method(), run.state);
        saved.map(|()| Resumable { checkpoint, method })
    }
}

fn skip_unsaved(cx: &Search) {
    cx.skip_as(
        Skip::Other,
        "the work after a checkpoint that could not be saved",
    );
}

impl Solver for LongCount<'_> {
    type Output = Checkpoint;

    fn search(&self, cx: &Search) -> Checkpoint {
        let Ok(state) = self.saving(cx, |_| Ok::<(), Infallible>(()));
        state
    }

    fn solve(&self, budget: &Budget) -> Outcome<Checkpoint> {
        let outcome = self.run(budget, |_| Ok::<(), Infallible>(()));
        outcome.map(|Ok(reached)| reached.checkpoint)
    }
}
