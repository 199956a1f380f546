//! The solver's account with its [`Search`]. Beyond the user's limits it has private ones, so that
//! a method can be tried for a while and given up for another.

use super::int::Int;
use super::program::Program;
use crate::{Meter, Reservation, Search, Stopped};

/// A program of more bytes counts toward the memory limit itself.
const SMALL_PROGRAM: usize = 1 << 16;

/// Why a piece of work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// It is proved that no input is accepted.
    Impossible,
    /// The steps of a trial are used up.
    TooHard,
    /// A table does not fit in the memory limit.
    NoRoom,
    /// A number on this line may have more than [`Program::MAX_BITS`] bits.
    TooLarge(u32),
    /// The search has been stopped.
    Stopped,
}

pub(super) type Result<T = (), E = Halt> = std::result::Result<T, E>;

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

#[derive(Debug)]
pub(super) struct Effort<'a> {
    pub cx: &'a Search,
    pub meter: Meter<'a>,
    spent: u64,
    /// The value of `spent` at which the current trial ends.
    allowed: u64,
    _program: Option<Reservation<'a>>,
}

impl<'a> Effort<'a> {
    pub fn new(cx: &'a Search, program: &Program) -> Self {
        let bytes = size_of_val(program.instructions());
        // A refusal stops the search, and the first charge then says so.
        let _program = (bytes > SMALL_PROGRAM)
            .then(|| cx.reserve(bytes).ok())
            .flatten();
        Self {
            cx,
            meter: cx.meter(),
            spent: 0,
            allowed: u64::MAX,
            _program,
        }
    }

    /// Does all the work of a search, and tells the search if that ended early.
    pub fn run(cx: &'a Search, program: &Program, work: impl FnOnce(&mut Self) -> Result) {
        let mut effort = Self::new(cx, program);
        if let Err(halt) = work(&mut effort) {
            effort.report(halt);
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result {
        self.meter.tick(steps as u64)?;
        self.spent += steps as u64;
        if self.spent > self.allowed {
            Err(Halt::TooHard)
        } else {
            Ok(())
        }
    }

    /// Charges for arithmetic on `number`, which was made on `line`, and holds it to the limit.
    #[inline]
    pub fn weigh(&mut self, number: &Int, line: u32) -> Result {
        match number {
            Int::Small(_) => Ok(()),
            Int::Big(_) if number.bits() > Program::MAX_BITS => Err(Halt::TooLarge(line)),
            Int::Big(_) => self.tick(number.heap_words()),
        }
    }

    /// Runs `work`, which ends with [`Halt::TooHard`] if it needs more than `steps`.
    pub fn trial<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.allowed;
        self.allowed = outer.min(self.spent.saturating_add(steps));
        let result = work(self);
        self.allowed = outer;
        result
    }

    pub fn room(&self) -> Room<'a> {
        Room {
            cx: self.cx,
            reservation: None,
        }
    }

    /// Tells the search why the work as a whole ended early.
    pub fn report(&self, halt: Halt) {
        match halt {
            Halt::NoRoom => drop(self.cx.reserve(usize::MAX)),
            Halt::TooLarge(line) => self.cx.skip(format!(
                "all from line {line} on, where a number may grow past the limit of {} bits",
                Program::MAX_BITS
            )),
            Halt::Impossible | Halt::TooHard | Halt::Stopped => {}
        }
    }
}

/// The memory of one table.
#[derive(Debug)]
pub(super) struct Room<'a> {
    cx: &'a Search,
    reservation: Option<Reservation<'a>>,
}

impl Room<'_> {
    pub fn bytes(&self) -> usize {
        self.reservation.as_ref().map_or(0, Reservation::bytes)
    }

    /// Makes sure that at least `bytes` are reserved.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result {
        if bytes <= self.bytes() {
            return Ok(());
        }
        // A little more than asked for, so that a growing table seldom comes back.
        self.resize(bytes.saturating_add(bytes / 16))
    }

    pub fn resize(&mut self, bytes: usize) -> Result {
        let reservation = self
            .reservation
            .get_or_insert_with(|| self.cx.reservation());
        if reservation.try_resize(bytes) {
            Ok(())
        } else {
            Err(Halt::NoRoom)
        }
    }

    pub fn release(&mut self) {
        self.reservation = None;
    }
}
