//! All accepted inputs in order, one at a time. Each case stands at its own next input, and the
//! listing takes the first of those.

use super::digits::Order;
use super::effort::{Effort, Halt, Result};
use super::puzzle::Puzzle;
use super::solve::{Case, Question, cover};
use super::verify::Verifier;
use crate::Search;

/// What the walks have learnt is weighed against the memory limit once in this many steps.
const STEPS_BETWEEN_WEIGHINGS: u64 = 1 << 18;

/// The accepted inputs of a puzzle. It ends early if its search is stopped.
///
/// ```
/// use puzzles::Budget;
/// use puzzles::alu::{Order, Program, Puzzle};
///
/// let program = Program::parse("inp z\ninp x\nadd z x\nmod z 7")?;
/// let puzzle = Puzzle::new(&program);
/// let top = Budget::default().run(|cx| puzzle.list(Order::Descending, cx).take(3).collect::<Vec<_>>());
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
    weighed_at: u64,
}

impl<'a> Puzzle<'a> {
    /// Lists the accepted inputs, at the expense of `cx`.
    pub fn list(&'a self, order: Order, cx: &'a Search) -> Listing<'a> {
        let effort = Effort::new(cx, self.program);
        Listing {
            puzzle: self,
            order,
            verifier: Verifier::new(&effort),
            effort,
            is_started: false,
            is_halted: false,
            cases: Vec::new(),
            weighed_at: 0,
        }
    }
}

/// The cases that are not empty, each at its first input.
struct Started(Order);

impl<'a> Question<'a> for Started {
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

impl Listing<'_> {
    /// The next input, like [`Iterator::next`] but without allocating.
    pub fn advance(&mut self) -> Option<&str> {
        let found = if self.is_started {
            self.step()
        } else {
            self.start()
        };
        match found.and_then(|()| self.check()) {
            Ok(()) => str::from_utf8(&self.verifier.previous).ok(),
            Err(halt) => {
                self.cases.clear();
                self.is_halted |= halt != Halt::Impossible;
                self.effort.report(halt);
                None
            }
        }
    }

    /// Whether a brief search proves that no input is left. It tells a listing that was cut short
    /// from one that happened to end there.
    pub fn is_complete(mut self) -> bool {
        const BRIEF: u64 = 100_000;
        let order = self.order;
        match &mut self.cases[..] {
            [last] => {
                self.effort
                    .trial(BRIEF, |effort| last.advance(order, effort))
                    == Ok(false)
            }
            [] => self.is_started && !self.is_halted,
            _ => false,
        }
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
        let mut whole = Case::new(puzzle, Vec::new(), effort)?;
        cover(puzzle, &mut whole, &Started(*order), cases, effort)?;
        cases.sort_by(|a, b| order.compare(&b.input, &a.input));
        Ok(())
    }

    fn step(&mut self) -> Result {
        self.make_room();
        let (case, others) = self.cases.split_last_mut().ok_or(Halt::Impossible)?;
        if !case.advance(self.order, &mut self.effort)? {
            self.cases.pop();
            return Ok(());
        }
        let is_later = |other: &Case| self.order.compare(&other.input, &case.input).is_gt();
        if !others.last().is_none_or(is_later) {
            let place = others.partition_point(is_later);
            self.effort.tick(self.cases.len() - place)?;
            self.cases[place..].rotate_right(1);
        }
        Ok(())
    }

    /// A long listing meets ever new states, so it starts learning afresh when memory gets short.
    fn make_room(&mut self) {
        if self.effort.spent() - self.weighed_at >= STEPS_BETWEEN_WEIGHINGS {
            self.weighed_at = self.effort.spent();
            let learnt: usize = self.cases.iter_mut().map(Case::memo_bytes).sum();
            if 4 * learnt > self.effort.cx.memory_left() {
                self.cases.iter_mut().for_each(|case| case.forget());
            }
        }
    }

    fn check(&mut self) -> Result {
        let case = self.cases.last().ok_or(Halt::Impossible)?;
        self.verifier
            .verify(self.puzzle, &case.input, &mut self.effort)
    }
}

impl Iterator for Listing<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.advance().map(str::to_owned)
    }
}
