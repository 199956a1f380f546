//! A count that can be split between machines, stopped and resumed.

use std::ops::ControlFlow;

use super::run::{Ended, Run, stop_for_memory};
use super::{Checkpoint, CheckpointError, Shard};
use crate::tiles::Puzzle;
use crate::tiles::search::Method;
use crate::tiles::search::plan::Part;
use crate::tiles::search::stock::Stock;
use crate::tiles::search::symmetry::Term;
use crate::tiles::search::work::Cursor;
use crate::{Budget, Outcome, Search, Solver};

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
pub struct LongCount<'p> {
    stock: Stock<'p>,
    method: Method,
    start: Checkpoint,
    /// Those of the plan that it starts with, if there is one.
    parts: Vec<Part<'p>>,
}

impl<'p> LongCount<'p> {
    /// Starts on one shard, which may be [`Shard::WHOLE`].
    pub fn new(puzzle: &'p Puzzle, shard: Shard) -> Self {
        let stock = Stock::new(puzzle);
        Self {
            start: Checkpoint::new(&stock, shard),
            stock,
            method: Method::Auto,
            parts: Vec::new(),
        }
    }

    /// Uses this method. All shards of a count must have the same, and a count that is resumed
    /// keeps its choice for or against [`Method::Join`].
    #[must_use]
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
        let terms = Term::all(&self.stock);
        let choices = checkpoint.plan.iter().flatten();
        let parts = choices.map(|choice| choice.rebuild(&self.stock, &terms));
        let reachable = |parts: &Vec<Part>| match parts.get(checkpoint.parts) {
            Some(part) => Cursor::resume(part, checkpoint.shard, &checkpoint.position).is_some(),
            None => checkpoint.position.units == 0,
        };
        let parts = parts.collect::<Option<_>>().filter(reachable);
        Ok(Self {
            parts: parts.ok_or(CheckpointError::Damaged)?,
            start: checkpoint,
            ..self
        })
    }

    /// Where it starts from.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.start
    }

    /// Counts, and calls `save` with a checkpoint every few seconds, and more often at first.
    /// If that fails, the count ends with its error. The caller saves the one that is returned.
    ///
    /// After a stop it runs on for a moment if that saves work, so it may return a finished
    /// checkpoint from a stopped search. An outermost caller can then [`Search::settle`] it.
    pub fn saving<E>(
        &self,
        cx: &Search,
        mut save: impl FnMut(&Checkpoint) -> Result<(), E>,
    ) -> Result<Checkpoint, E> {
        let mut state = self.start.clone();
        let mut saved = Ok(());
        let mut save_or_end = |state: &Checkpoint| {
            saved = save(state);
            if saved.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let run = Run {
            state: &mut state,
            method: self.method,
            save: Some(&mut save_or_end),
            longest: f64::INFINITY,
            cx,
        };
        match run.finish(&self.stock, self.parts.clone()) {
            Ok(()) => {}
            // The split is fixed, so no other method can take over.
            Err(Ended::Full) => stop_for_memory(cx),
            Err(Ended::Early) if cx.is_stopped() => {}
            Err(Ended::Early) => cx.skip("the work after a checkpoint that could not be saved"),
        }
        if state.shard != Shard::WHOLE {
            cx.skip("the other shards");
        }
        saved.map(|()| state)
    }
}

impl Solver for LongCount<'_> {
    type Output = Checkpoint;

    fn search(&self, cx: &Search) -> Checkpoint {
        let Ok(state) = self.saving(cx, |_| Ok::<(), std::convert::Infallible>(()));
        state
    }

    fn solve(&self, budget: &Budget) -> Outcome<Checkpoint> {
        budget.run(|cx| {
            let state = self.search(cx);
            if state.is_finished() {
                cx.settle();
            }
            state
        })
    }
}
