//! What the engine spends, and the ways in which a piece of its work can end early. [`Effort`]
//! wraps a [`Meter`] and [`Memory`] a [`Reservation`], so that each refusal is a [`Halt`].

use super::instruction::Instruction;
use super::int::Int;
use super::interpreter::{Registers, RunError};
use super::interval::Interval;
use super::limits::MAX_BITS;
use super::program::Program;
use super::tuning::UNCOUNTED_BYTES;
use crate::{Meter, Reservation, Search, Skip, Stopped};

/// Why a piece of work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// It is proved that no input is accepted.
    Impossible,
    /// The steps of a trial are used up.
    OutOfSteps,
    /// A table does not fit in the memory limit. Another method may need none.
    OutOfMemory,
    /// A number on this line may have more than [`MAX_BITS`] bits.
    TooLarge(u32),
    /// The search has been stopped.
    Stopped,
}

pub(super) type Result<T = (), E = Halt> = std::result::Result<T, E>;

impl From<Stopped> for Halt {
    fn from(refusal: Stopped) -> Self {
        if refusal.is_end_of_trial() {
            Self::OutOfSteps
        } else {
            Self::Stopped
        }
    }
}

/// Takes a proof that no input is accepted as an answer, which is `None`.
pub(super) fn unless_impossible<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Halt::Impossible) => Ok(None),
        result => result.map(Some),
    }
}

#[derive(Debug)]
pub(super) struct Effort<'a> {
    meter: Meter<'a>,
    _program: Option<Reservation<'a>>,
}

impl<'a> Effort<'a> {
    pub fn new(cx: &'a Search, program: &Program) -> Self {
        let bytes = program.bytes();
        // A refusal stops the search, and the first charge then says so.
        let reserved = (bytes > UNCOUNTED_BYTES).then(|| cx.reserve(bytes).ok());
        Self {
            meter: cx.meter(),
            _program: reserved.flatten(),
        }
    }

    /// Does all the work of a search. It gives `None`, and tells the search, if that ends early.
    pub fn run<T>(
        cx: &'a Search,
        program: &Program,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Option<T> {
        let mut effort = Self::new(cx, program);
        work(&mut effort).map_err(|halt| effort.give_up(halt)).ok()
    }

    /// Ends the work as a whole. Whatever `halt` is, the search is no longer exhaustive, so a proof
    /// of impossibility counts only where a caller has taken it as an answer.
    pub fn give_up(&self, halt: Halt) {
        let cx = self.search();
        if let Halt::TooLarge(line) = halt {
            let what = format!(
                "all from line {line} on, where a number may grow past the limit of {MAX_BITS} bits"
            );
            return cx.skip_as(Skip::TooLarge, what);
        }
        if halt == Halt::OutOfMemory {
            cx.stop_for_memory();
        }
        if !cx.is_stopped() {
            cx.skip_as(Skip::Other, "the rest, after the solver gave up");
        }
    }

    pub fn search(&self) -> &'a Search {
        self.meter.search()
    }

    pub fn spent(&self) -> u64 {
        self.meter.spent()
    }

    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result {
        Ok(self.meter.tick(steps as u64)?)
    }

    /// Fails if the current trial is over. After an inner trial, the outer one may be over too.
    pub fn check(&mut self) -> Result {
        self.tick(0)
    }

    /// Charges for arithmetic on `number`, which was made on `line`, and holds it to the limit.
    #[inline]
    pub fn charge_number(&mut self, number: &Int, line: u32) -> Result {
        match number {
            Int::Small(_) => Ok(()),
            Int::Big(_) if number.bits() > MAX_BITS => Err(Halt::TooLarge(line)),
            Int::Big(_) => self.tick(number.heap_words()),
        }
    }

    /// The same for both ends of `range`.
    #[inline]
    pub fn charge_range(&mut self, range: &Interval, line: u32) -> Result {
        self.charge_number(&range.low, line)?;
        self.charge_number(&range.high, line)
    }

    /// Has the interpreter carry out an instruction, and says whether that was defined.
    #[inline(always)]
    pub fn execute(
        &mut self,
        instruction: &Instruction,
        input: &Int,
        registers: &mut Registers,
    ) -> Result<bool> {
        match registers.execute(instruction, input, &mut self.meter) {
            Ok(()) => Ok(true),
            Err(RunError::Fault { .. }) => Ok(false),
            Err(RunError::TooLarge { .. }) => Err(Halt::TooLarge(instruction.line)),
            Err(RunError::Stopped) if self.search().is_stopped() => Err(Halt::Stopped),
            Err(RunError::Stopped) => Err(Halt::OutOfSteps),
        }
    }

    /// Runs `work`, which ends with [`Halt::OutOfSteps`] if it needs more than `steps`.
    pub fn trial<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.meter.start_trial(steps);
        let result = work(self);
        self.meter.end_trial(outer);
        result
    }

    pub fn memory(&self) -> Memory<'a> {
        Memory {
            cx: self.search(),
            reservation: None,
        }
    }
}

/// The memory of one table. A refusal leaves the search running, so that another method can be
/// tried. Most tables stay empty, and never touch the search's account.
#[derive(Debug)]
pub(super) struct Memory<'a> {
    cx: &'a Search,
    reservation: Option<Reservation<'a>>,
}

impl Memory<'_> {
    pub fn bytes(&self) -> usize {
        self.reservation.as_ref().map_or(0, Reservation::bytes)
    }

    /// Makes sure that at least `bytes` are reserved.
    #[inline]
    pub fn grow_to(&mut self, bytes: usize) -> Result {
        if bytes <= self.bytes() {
            return Ok(());
        }
        // A little more than asked for, so that a growing table seldom comes back.
        self.resize(bytes.saturating_add(bytes / 16))
    }

    /// Reserves `bytes` more.
    pub fn grow_by(&mut self, bytes: usize) -> Result {
        self.resize(self.bytes().saturating_add(bytes))
    }

    pub fn resize(&mut self, bytes: usize) -> Result {
        let reservation = self
            .reservation
            .get_or_insert_with(|| self.cx.reservation());
        if reservation.try_resize(bytes) {
            Ok(())
        } else {
            Err(Halt::OutOfMemory)
        }
    }

    pub fn release(&mut self) {
        self.reservation = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, End, Stop};

    #[test]
    fn no_halt_leaves_a_search_exhaustive() {
        let program = Program::parse("inp z").unwrap();
        let end = |halt, memory| {
            let budget = Budget::default().memory(memory);
            budget
                .run(|cx| Effort::run::<()>(cx, &program, |_| Err(halt)))
                .end
        };
        for halt in [
            Halt::Impossible,
            Halt::OutOfSteps,
            Halt::TooLarge(1),
            Halt::Stopped,
        ] {
            assert!(matches!(end(halt, 1000), End::Bounded(_)), "{halt:?}");
        }
        for memory in [1000, usize::MAX] {
            assert_eq!(end(Halt::OutOfMemory, memory), End::Stopped(Stop::Memory));
        }
    }
}
