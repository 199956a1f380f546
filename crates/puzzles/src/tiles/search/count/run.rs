//! Counting by a plan, batch by batch.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::Checkpoint;
use crate::tiles::search::Method;

use crate::tiles::search::join::Halt;
use crate::tiles::search::pace::Pace;
use crate::tiles::search::plan::{self, Part, Purpose, Way};
use crate::tiles::search::stock::Stock;
use crate::tiles::search::symmetry::Term;

use crate::tiles::search::work::{
    self, Aim, Batch, Cursor, Joiners, Position, Searchers, Setup, Sizing,
};
use crate::{Search, Stopped};

/// How long the first batch takes each thread: short if it is saved, so that even a brief run gets
/// somewhere, and otherwise only short enough to show progress.
const FIRST_SAVED_NANOSECONDS: f64 = 1e7;
const FIRST_NANOSECONDS: f64 = 4e8;

/// How long the batches after that take.
const USUAL_NANOSECONDS: f64 = 2e9;

/// The steps, some 50 ms of them, that a thread may take after a stop to end a plan or a
/// batch that would otherwise be lost.
const GRACE: u64 = 1 << 24;

/// Why a run ended before the count did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ended {
    /// The search was stopped, or a checkpoint could not be saved.
    Early,
    /// A join ran out of memory, or the plan to replace it is too long. The search has not been
    /// told.
    Full,
}

impl From<Stopped> for Ended {
    fn from(_: Stopped) -> Self {
        Self::Early
    }
}

pub type Saver<'a> = &'a mut dyn FnMut(&Checkpoint) -> ControlFlow<()>;

pub struct Run<'a> {
    pub state: &'a mut Checkpoint,
    pub method: Method,
    /// Without one, `state` is not for resuming, and keeps what a stopped batch had found.
    pub save: Option<Saver<'a>>,
    /// A plan that should take more nanoseconds than this is not started.
    pub longest: f64,
    pub cx: &'a Search,
}

impl Run<'_> {
    /// Counts from `state` on. `parts` are those of its plan, if it has one.
    pub fn finish<'p>(mut self, stock: &Stock<'p>, mut parts: Vec<Part<'p>>) -> Result<(), Ended> {
        if self.state.plan.is_none() {
            let purpose = Purpose::Count(self.method, self.state.shard.total());
            let terms = if stock.puzzle.obstacle().is_some() {
                Vec::new()
            } else {
                Term::all(stock)
            };
            let pace = &mut Pace::new(self.cx, self.grace());
            for term in &terms {
                parts.extend(plan::make(stock, term, purpose, pace)?);
            }
            self.state.plan = Some(parts.iter().map(|part| part.choice.clone()).collect());
        }
        if self.state.nanoseconds() > self.longest {
            return Err(Ended::Full);
        }
        (parts[self.state.parts..].iter()).try_for_each(|part| self.count_part(part))
    }

    fn grace(&self) -> u64 {
        if self.save.is_some() { GRACE } else { 0 }
    }

    fn count_part(&mut self, part: &Part) -> Result<(), Ended> {
        let (cx, route) = (self.cx, &part.route);
        cx.step(0)?;

        let grace = self.grace();
        match part.choice.way {
            Way::Tree { .. } => {
                let sizes = part.sizes(&mut Pace::new(cx, grace))?;
                let usual = Sizing::new(part, USUAL_NANOSECONDS, cx).units(cx) as f64;
                let units = usual.min(part.choice.units / f64::from(self.state.shard.total()));
                let setup = Setup::new(part, &sizes, units, Aim::Count, self.method, cx);
                let mut searchers = Searchers::new(&setup, cx)?;
                self.count_batches(part, |batch, boards| {
                    Ok(searchers.count(batch, grace, boards)?)
                })
            }
            Way::Join { .. } => {
                let join = part.join();
                let mut joiners = Joiners::new(&join, work::threads(part, cx), cx);
                self.count_batches(part, |batch, boards| {
                    let end = joiners.count(batch, grace, boards);
                    *boards *= route.weight(&[]);
                    end.map_err(|halt| {
                        if halt == Halt::Full {
                            Ended::Full
                        } else {
                            Ended::Early
                        }
                    })
                })
            }
        }
    }

    fn count_batches(
        &mut self,
        part: &Part,

        mut count: impl FnMut(&Batch, &mut BigUint) -> Result<(), Ended>,
    ) -> Result<(), Ended> {
        let grace = self.grace();
        let (cx, state, choice) = (self.cx, &mut *self.state, &part.choice);
        let mut cursor =
            Cursor::resume(part, state.shard, &state.position).expect("the position was checked");
        let first = match self.save {
            Some(_) => FIRST_SAVED_NANOSECONDS
                .min(choice.nanoseconds / (16 * work::threads(part, cx)) as f64),
            None => FIRST_NANOSECONDS,
        };
        let mut sizing = Sizing::new(part, first, cx);
        loop {
            let batch = cursor.batch(sizing.units(cx), &mut Pace::new(cx, grace))?;
            let _memory = cx.reserve(2 * batch.bytes())?;
            let mut boards = BigUint::ZERO;
            let end = count(&batch, &mut boards);
            if end.is_ok() || self.save.is_none() {
                state.tally.add(choice.term, choice.multiple, boards);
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
                return Err(Ended::Early);
            } else if cursor.has_ended() {
                return Ok(());
            }
            cx.step(0)?;
            sizing.learn(cx);
        }
    }
}

/// Tells the search that memory has run out, by asking for more than it can have.
pub fn stop_for_memory(cx: &Search) {
    drop(cx.reserve(usize::MAX));
}
