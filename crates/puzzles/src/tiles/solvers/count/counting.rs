//! Counting by a plan, batch by batch.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::checkpoint::Checkpoint;
use super::tally::{Counts, Tally};
use super::tree::{self, TreeCount};
use crate::tiles::compile::Compiled;
use crate::tiles::lint::Contradiction;
use crate::tiles::model::Puzzle;
use crate::tiles::search::join::JoinError;
use crate::tiles::search::plan::{self, Part, Purpose, Strategy};
use crate::tiles::search::work::{self, Batch, BatchSize, Cursor, Joiners, Position, Searchers};
use crate::tiles::search::{Method, reuse};
use crate::tiles::tuning::count::{FIRST_BATCH, FIRST_SAVED_BATCH, GRACE};
use crate::{Meter, Search, Stopped};

/// Why a counting ended before the count did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountingError {
    /// The search was stopped, or a checkpoint could not be saved.
    Interrupted,
    /// A join ran out of memory, or the plan to replace it is too long. The search has not been
    /// told.
    NoRoom,
}

impl From<Stopped> for CountingError {
    fn from(_: Stopped) -> Self {
        Self::Interrupted
    }
}

pub type Saver<'a> = &'a mut dyn FnMut(&Checkpoint) -> ControlFlow<()>;

pub struct Counting<'a> {
    pub state: Checkpoint,
    /// The method that was asked for.
    method: Method,
    /// The one that has run on the longest part so far, with that part's estimated nanoseconds.
    ran: Option<(Method, f64)>,
    /// Without one, `state` is not for resuming, and keeps what a stopped batch had found.
    save: Option<Saver<'a>>,
    cx: &'a Search,
}

impl<'a> Counting<'a> {
    pub fn new(state: Checkpoint, method: Method, save: Option<Saver<'a>>, cx: &'a Search) -> Self {
        Self {
            state,
            method,
            ran: None,
            save,
            cx,
        }
    }

    /// The method that has done most of the work, if any has started.
    pub fn method(&self) -> Option<Method> {
        self.ran.map(|(method, _)| method)
    }

    /// Counts from `state` on, unless the plan should take more than `longest` nanoseconds.
    /// `parts` are those of the state's plan, if it has one.
    pub fn finish<'p>(
        &mut self,
        puzzle: &'p Puzzle,
        mut parts: Vec<Part<'p>>,
        longest: f64,
    ) -> Result<(), CountingError> {
        if self.state.plan.is_none() && Contradiction::find(puzzle).is_some() {
            self.state.plan = Some(Vec::new());
        }
        if self.state.is_finished() {
            return Ok(());
        } else if self.state.plan.is_none() && self.method.leaves_to_reuse(puzzle) {
            return self.count_by_frontier(puzzle);
        }
        let compiled = Compiled::new(puzzle, None);
        if self.state.plan.is_none() {
            let (tally, shards) = (&self.state.tally, self.state.shard.total());
            parts = plan_count(&compiled, tally, self.method, shards, &mut self.meter())?;
            self.state.plan = Some(parts.iter().map(|part| part.spec.clone()).collect());
        }
        if self.state.nanoseconds() > longest {
            return Err(CountingError::NoRoom);
        }
        for part in &parts[self.state.parts..] {
            self.cx.step(0)?;
            match part.spec.strategy {
                Strategy::Tree { .. } => self.count_tree(&compiled, part, &parts)?,
                Strategy::Join { .. } => self.count_join(part)?,
            }
        }
        Ok(())
    }

    fn meter(&self) -> Meter<'a> {
        self.cx
            .meter()
            .with_grace(if self.save.is_some() { GRACE } else { 0 })
    }

    fn note(&mut self, method: Method, nanoseconds: f64) {
        if self.ran.is_none_or(|(_, longest)| nanoseconds > longest) {
            self.ran = Some((method, nanoseconds));
        }
    }

    /// This sum cannot be split, so it is all the first shard's.
    fn count_by_frontier(&mut self, puzzle: &Puzzle) -> Result<(), CountingError> {
        self.note(Method::Frontier, 0.0);
        if self.state.shard.number() == 1 {
            let totals = reuse::count(puzzle, self.cx)?;
            self.state.tally = Tally::of(Counts {
                solutions: totals.solutions,
                distinct: totals.distinct,
                labelled: totals.labelled,
            });
        }
        self.state.plan = Some(Vec::new());
        Ok(())
    }

    fn count_tree(
        &mut self,
        compiled: &Compiled,
        part: &Part,
        parts: &[Part],
    ) -> Result<(), CountingError> {
        let (shards, meter) = (self.state.shard.total(), &mut self.meter());
        let setup = tree::setup(part, shards, &self.state.tally, self.method, meter)?;
        self.note(setup.method(), part.spec.nanoseconds);
        let mut searchers = Searchers::new(&setup, self.cx)?;
        self.count_batches(part, |batch, meter, tally| {
            Ok(TreeCount {
                compiled,
                part,
                parts,
            }
            .count(&mut searchers, batch, meter, tally)?)
        })
    }

    fn count_join(&mut self, part: &Part) -> Result<(), CountingError> {
        let (join, spec) = (part.join(), &part.spec);
        let mut joiners = Joiners::new(&join, work::threads(part, self.cx), self.cx);
        self.note(Method::Join, spec.nanoseconds);
        self.count_batches(part, |batch, meter, tally| {
            let mut paths = BigUint::ZERO;
            let end = joiners.count(batch, meter, &mut paths);
            tally.add_term(spec.term, spec.multiple, paths * part.route.weight(&[]));
            end.map_err(|error| match error {
                JoinError::OutOfMemory => CountingError::NoRoom,
                JoinError::Stopped(_) => CountingError::Interrupted,
                JoinError::Overflow => unreachable!("a joiner goes on in big integers"),
            })
        })
    }

    /// `count` adds what it finds in a batch to an empty tally.
    fn count_batches(
        &mut self,
        part: &Part,
        mut count: impl FnMut(&Batch, &Meter, &mut Tally) -> Result<(), CountingError>,
    ) -> Result<(), CountingError> {
        let cx = self.cx;
        let mut cursor = Cursor::resume(part, self.state.shard, &self.state.position)
            .expect("the position was checked");
        let first = match self.save {
            Some(_) => {
                FIRST_SAVED_BATCH.min(part.spec.nanoseconds / (16 * work::threads(part, cx)) as f64)
            }
            None => FIRST_BATCH,
        };
        let mut size = BatchSize::new(part, first, cx);
        loop {
            let batch = cursor.batch(size.units(cx), &mut self.meter())?;
            let _memory = cx.reserve(2 * batch.bytes())?;
            let mut found = self.state.tally.emptied();
            let (end, state) = (count(&batch, &self.meter(), &mut found), &mut self.state);
            if end.is_ok() || self.save.is_none() {
                state.tally.add(&found);
            }
            end?;
            state.position = cursor.position().clone();
            if cursor.has_ended() {
                (state.parts, state.position) = (state.parts + 1, Position::default());
            }
            cx.progress(state.fraction());
            if self
                .save
                .as_mut()
                .is_some_and(|save| save(state).is_break())
            {
                return Err(CountingError::Interrupted);
            } else if cursor.has_ended() {
                return Ok(());
            }
            cx.step(0)?;
            size.learn(cx);
        }
    }
}

/// The parts whose searches fill `tally`.
pub fn plan_count<'p>(
    compiled: &Compiled<'p>,
    tally: &Tally,
    method: Method,
    shards: u32,
    meter: &mut Meter,
) -> Result<Vec<Part<'p>>, Stopped> {
    // The join visits no solution.
    let method = if tally.needs_visits() {
        Method::Backtrack
    } else {
        method
    };
    let mut parts = Vec::new();
    for term in &tally.terms(compiled) {
        parts.extend(plan::make(
            compiled,
            term,
            Purpose::Count { method, shards },
            meter,
        )?);
    }
    Ok(parts)
}
