//! All accepted inputs in order, one at a time. Each case stands at its own next input, and the
//! listing takes the first of those.

use super::digits::Order;
use super::effort::{Effort, Result};
use super::puzzle::Puzzle;
use super::solve::{Case, Query, search_cases};
use super::tuning::{LOOK_AHEAD_STEPS, STEPS_BETWEEN_MEMORY_CHECKS};
use super::verify::Verifier;
use crate::Search;

/// The accepted inputs of a puzzle. It ends early if its search is stopped.
///
/// ```
/// use puzzles::Budget;
/// use puzzles::alu::{Order, Program, Puzzle};
///
/// let program = Program::parse("inp z\ninp x\nadd z x\nmod z 7")?;
/// let puzzle = Puzzle::new(&program);
/// let budget = Budget::default();
/// let top = budget.run(|cx| Vec::from_iter(puzzle.list(Order::Descending, cx).take(3)));
/// assert_eq!(top.found, ["95", "86", "77"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Listing<'a> {
    puzzle: &'a Puzzle<'a>,
    order: Order,
    effort: Effort<'a>,
    is_started: bool,
    is_halted: bool,
    /// The cases that have inputs left. The last stands at the first of these.
    cases: Vec<Case<'a>>,
    verifier: Verifier<'a>,
    /// The steps that had been spent when the memory was last checked.
    checked_at: u64,
}

/// The cases that are not empty, each at its first input.
struct Started(Order);

impl<'a> Query<'a> for Started {
    type Answer = Vec<Case<'a>>;

    fn ask(
        &self,
        case: &mut Case<'a>,
        cases: &mut Self::Answer,
        effort: &mut Effort<'a>,
    ) -> Result {
        case.start(self.0, effort)?;
        cases.push(std::mem::take(case));
        Ok(())
    }
}

impl<'a> Listing<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>, order: Order, cx: &'a Search) -> Self {
        let effort = Effort::new(cx, puzzle.program);
        Self {
            puzzle,
            order,
            verifier: Verifier::new(&effort),
            effort,
            is_started: false,
            is_halted: false,
            cases: Vec::new(),
            checked_at: 0,
        }
    }

    /// The next input, like [`Iterator::next`] but without allocating.
    pub fn advance(&mut self) -> Option<&str> {
        let moved = if self.is_started {
            self.step()
        } else {
            self.start()
        };
        if let Err(halt) = moved.and_then(|()| self.verify()) {
            self.cases.clear();
            self.is_halted = true;
            self.effort.give_up(halt);
        }
        self.cases.last()?;
        str::from_utf8(&self.verifier.previous).ok()
    }

    /// Whether a brief search proves that no input is left. It tells a listing that was cut short
    /// from one that happened to end there, and never stops the search.
    pub fn is_complete(mut self) -> bool {
        let [last] = &mut self.cases[..] else {
            return self.cases.is_empty() && self.is_started && !self.is_halted;
        };
        let look = |cx: &Search| {
            Effort::run(cx, self.puzzle.program, |effort| {
                last.advance(self.order, effort)
            })
        };
        self.effort.search().attempt(LOOK_AHEAD_STEPS, look).found == Some(false)
    }

    fn start(&mut self) -> Result {
        self.is_started = true;
        let Self {
            puzzle,
            order,
            effort,
            cases,
            ..
        } = self;
        if let Some(mut whole) = Case::whole(puzzle, effort)? {
            search_cases(puzzle, &mut whole, &Started(*order), cases, effort)?;
        }
        cases.sort_by(|a, b| order.compare(&b.input, &a.input));
        Ok(())
    }

    fn step(&mut self) -> Result {
        self.check_memory();
        let Some((case, others)) = self.cases.split_last_mut() else {
            return Ok(());
        };
        if !case.advance(self.order, &mut self.effort)? {
            self.cases.pop();
            return Ok(());
        }
        let is_later = |other: &Case| self.order.compare(&other.input, &case.input).is_gt();
        if !others.last().is_none_or(is_later) {
            let nth = others.partition_point(is_later);
            self.effort.tick(self.cases.len() - nth)?;
            self.cases[nth..].rotate_right(1);
        }
        Ok(())
    }

    /// A long listing meets ever new states, so it starts learning afresh when memory gets short.
    fn check_memory(&mut self) {
        if self.effort.spent() - self.checked_at >= STEPS_BETWEEN_MEMORY_CHECKS {
            self.checked_at = self.effort.spent();
            let learnt: usize = self.cases.iter_mut().map(Case::memo_bytes).sum();
            if learnt > self.effort.search().memory_left() / 4 {
                self.cases.iter_mut().for_each(|case| case.forget());
            }
        }
    }

    fn verify(&mut self) -> Result {
        match self.cases.last() {
            Some(case) => self
                .verifier
                .verify(self.puzzle, &case.input, &mut self.effort),
            None => Ok(()),
        }
    }
}

impl Iterator for Listing<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.advance().map(str::to_owned)
    }
}
