//! Where solutions leave a search. It lets one board of each distinct solution through, once.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::tiles::compile::{Case, Compiled, Filling};
use crate::tiles::model::{Board, Tile};
use crate::tiles::tuning::listing::REMEMBERED_CELLS;
use crate::{Meter, Reservation, Search, Stopped};

/// Why a stage of a listing ends before its last solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The search was stopped, or no more boards are wanted.
    Finished,
    /// No more boards can be remembered, so they must come in order from now on.
    MemoryFull,
}

impl From<Stopped> for Interruption {
    fn from(_: Stopped) -> Self {
        Self::Finished
    }
}

pub struct Reporter<'a> {
    compiled: &'a Compiled<'a>,
    sink: &'a mut dyn FnMut(Board) -> ControlFlow<()>,
    /// The most boards that the sink will still take.
    wanted: u64,
    /// The least image of each board that was found by chance.
    known: FxHashSet<Vec<Tile>>,
    memory: Reservation<'a>,
    meter: Meter<'a>,
}

impl<'a> Reporter<'a> {
    pub fn new(
        compiled: &'a Compiled,
        wanted: u64,
        sink: &'a mut dyn FnMut(Board) -> ControlFlow<()>,
        cx: &'a Search,
    ) -> Self {
        Self {
            compiled,
            sink,
            wanted,
            known: FxHashSet::default(),
            memory: cx.reservation(),
            meter: cx.meter(),
        }
    }

    pub fn wanted(&self) -> u64 {
        self.wanted
    }

    /// Whether no board has been found by chance.
    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// Whether it can take more boards that are found by chance.
    pub fn has_room(&self) -> bool {
        self.known.len() * self.compiled.group.board.cells() < REMEMBERED_CELLS
    }

    /// Takes a solution that may come again, as itself or as an image.
    pub fn report_by_chance(&mut self, filling: &Filling) -> Result<(), Interruption> {
        if self.wanted == 1 && self.known.is_empty() {
            return self.deliver(filling);
        }
        let least = self
            .compiled
            .group
            .least_image(&filling.picture, &mut self.meter)?;
        if self.known.insert(least) {
            self.deliver(filling)?;
            self.memory
                .grow(size_of_val(&*filling.picture) + 3 * size_of::<Vec<Tile>>())?;
        }
        Ok(())
    }

    /// Takes a solution from the searches of `cases`, which find each filling just once.
    pub fn report<'c>(
        &mut self,
        cases: impl Iterator<Item = &'c Case> + Clone,
        filling: &Filling,
    ) -> Result<(), Interruption> {
        let (compiled, meter) = (self.compiled, &mut self.meter);
        let is_new = compiled.is_representative(filling, cases, meter)?
            && (self.known.is_empty()
                || !self
                    .known
                    .contains(&compiled.group.least_image(&filling.picture, meter)?));
        if is_new {
            self.deliver(filling)?;
        }
        Ok(())
    }

    fn deliver(&mut self, filling: &Filling) -> Result<(), Interruption> {
        self.wanted -= 1;
        let (kinds, board) = (&self.compiled.kinds, filling.board(&self.compiled.kinds));
        assert_eq!(
            board.check(kinds.puzzle),
            Ok(()),
            "a search laid a wrong board"
        );
        match (self.sink)(board) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Interruption::Finished),
        }
    }
}
