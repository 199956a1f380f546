//! Why a program accepts what it does, for a reader who could not work it out.

mod notation;
mod page;
mod reasons;
mod reduced;
mod replay;
mod scenarios;
mod stack;

use num_bigint::BigUint;

pub use notation::Definition;
use notation::Notation;
pub use reasons::Reasoned;
use reasons::Reasoner;
pub use reduced::{Reduce, Reduced, Requirement};
use replay::Replay;
pub use scenarios::Scenario;
use stack::Stack;

use super::answers::{Extreme, Extremes, count};
use super::digits::{Digits, Order};
use super::effort::{Effort, Halt, Result};
use super::int::Int;
use super::options::Accept;
use super::puzzle::Puzzle;
use super::reduce::{Cause, Parts, Reduction};
use super::solve::Survey;
use crate::{Search, Solver};

/// Counts and possible digits are extras. They are left out if they would take more steps.
const EXTRA_STEPS: u64 = 10_000_000;
/// Each group may take this many steps even when those are spent.
const STEPS_PER_GROUP: u64 = 10_000;

/// Explains a program. It finds `None` only if it ends before it knows the conditions.
///
/// ```
/// use puzzles::alu::{Explain, Program, Puzzle};
/// use puzzles::{Budget, Solver};
///
/// let program = Program::parse("inp x\ninp z\nadd x 4\neql z x\neql z 0")?;
/// let page = Explain(&Puzzle::new(&program)).solve(&Budget::default()).found.unwrap();
/// assert_eq!(page.groups[0].conditions[0].formula, "d2 = d1 + 4");
/// assert!(page.to_string().contains("d1 can be 1..5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Explain<'a>(pub &'a Puzzle<'a>);

/// The conditions on the digits, and how the answers follow. It prints as a page of text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The names that the conditions use. See [`Reduced`] for the notation.
    pub definitions: Vec<Definition>,
    /// The digits, in groups that do not depend on one another. If nothing is accepted, there is
    /// one group, whose conditions cannot hold.
    pub groups: Vec<DigitGroup>,
    /// The same conditions case by case, where that is plainer, and else empty.
    pub scenarios: Vec<Scenario>,
    /// The answers.
    pub extremes: Extremes,
    /// How many inputs are accepted, unless that is hard to tell.
    pub count: Option<BigUint>,
    accept: Accept,
    digits: Digits,
    fixed: Vec<Option<u8>>,
    stack: Option<Stack>,
    read_on: Vec<usize>,
    inputs: usize,
}

/// Digits that conditions tie together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DigitGroup {
    /// The places of the digits in the input, counted from 0.
    pub places: Vec<usize>,
    /// None for a digit that is free.
    pub conditions: Vec<Reasoned>,
    /// The values that each digit has in some accepted input, unless that is hard to tell.
    pub possible: Option<Vec<Digits>>,
    /// How many ways there are to choose the digits, unless that is hard to tell.
    pub count: Option<BigUint>,
}

impl Solver for Explain<'_> {
    type Output = Option<Explanation>;

    fn search(&self, cx: &Search) -> Option<Explanation> {
        let mut page = None;
        Effort::run(cx, self.0.program, |effort| {
            let (reduction, is_contradictory) = reduce(self.0, effort)?;
            let page = page.insert(Explanation::outline(
                self.0,
                &reduction,
                is_contradictory,
                effort,
            )?);
            if is_contradictory {
                return Ok(());
            }
            match page.extremes.find(self.0, effort) {
                Err(Halt::Impossible) => page.keep_impossible_group(self.0, &reduction, effort),
                result => result.and_then(|()| page.add_extras(self.0, &reduction, effort)),
            }
        });
        page
    }
}

/// The reduction to show, and whether it ended in a contradiction.
fn reduce<'a>(puzzle: &Puzzle, effort: &mut Effort<'a>) -> Result<(Reduction<'a>, bool)> {
    let mut reduction = Reduction::new(Vec::new(), effort);
    match reduction.run(puzzle, effort) {
        Err(Halt::Impossible) => {}
        result => return result.map(|()| (reduction, false)),
    }
    // A comparison that can never hold is folded away before it is known to matter, which leaves
    // only "z is too large". With folding off at first, it is found to be needed, and then fails.
    let mut closer = Reduction::new(Vec::new(), effort);
    closer.forward.fold = false;
    let needed =
        (closer.forward.run(puzzle, &[], effort, |_, _| {})).and_then(|()| closer.learn(effort));
    closer.forward.fold = true;
    let is_closer = needed == Ok(true)
        && closer.run(puzzle, effort) == Err(Halt::Impossible)
        && closer
            .graph()
            .refuted()
            .is_some_and(|refuted| matches!(refuted.cause, Cause::Fact(_)));
    Ok((if is_closer { closer } else { reduction }, true))
}

/// The result of work that may be left out.
fn extra<'a, T>(
    steps: u64,
    effort: &mut Effort<'a>,
    work: impl FnOnce(&mut Effort<'a>) -> Result<T>,
) -> Result<Option<T>> {
    match effort.trial(steps, work) {
        Err(Halt::TooHard | Halt::NoRoom) => Ok(None),
        result => result.map(Some),
    }
}

impl Explanation {
    /// All that is known without searching.
    fn outline(
        puzzle: &Puzzle,
        reduction: &Reduction,
        is_contradictory: bool,
        effort: &mut Effort,
    ) -> Result<Self> {
        let graph = reduction.graph();
        let replay = Replay::new(puzzle, &reduction.facts, effort)?;
        let notation = Notation::new(graph, &graph.conditions, effort)?;
        let stack = Stack::find(&replay, graph, &notation);
        let reasoner = Reasoner {
            base: stack.as_ref().map(|stack| &stack.base),
            puzzle,
            reduction,
            replay: &replay,
            notation: &notation,
        };
        let mut groups = Vec::new();
        if let (Some(refuted), [guards @ .., _]) = (graph.refuted(), &graph.conditions[..]) {
            let guards = guards.iter().map(|guard| reasoner.reason(guard, effort));
            let mut conditions = guards.collect::<Result<Vec<_>>>()?;
            conditions.push(reasoner.refute(refuted, effort)?);
            groups.push(DigitGroup {
                conditions,
                ..DigitGroup::default()
            });
        } else {
            for part in Parts::of(graph).iter(graph) {
                let conditions = part
                    .conditions()
                    .map(|condition| reasoner.reason(condition, effort));
                let conditions = conditions.collect::<Result<_>>()?;
                groups.push(DigitGroup {
                    places: part.digits.to_vec(),
                    conditions,
                    ..DigitGroup::default()
                });
            }
        }
        let mut page = Self {
            stack,
            definitions: notation.definitions,
            groups,
            scenarios: Vec::new(),
            extremes: Extremes::default(),
            count: None,
            accept: puzzle.accept.clone(),
            digits: puzzle.digits,
            fixed: puzzle.fixed.clone(),
            read_on: replay.read_on,
            inputs: puzzle.program.inputs,
        };
        if is_contradictory {
            page.extremes = Extremes {
                largest: Extreme::Impossible,
                smallest: Extreme::Impossible,
            };
            page.keep_impossible_group(puzzle, reduction, effort)?;
        }
        Ok(page)
    }

    /// Leaves one group that has no solution, or else joins all groups into one.
    fn keep_impossible_group(
        &mut self,
        puzzle: &Puzzle,
        reduction: &Reduction,
        effort: &mut Effort,
    ) -> Result {
        self.count = Some(BigUint::ZERO);
        let graph = reduction.graph();
        if graph.refuted().is_some() {
            return Ok(());
        }
        // The backward pass may have ended half way, so its bounds are not used.
        let (survey, parts) = (Survey::new(puzzle, &graph.ranges), Parts::of(graph));
        let end = effort.spent() + EXTRA_STEPS;
        let impossible = parts.iter(graph).position(|part| {
            let steps = STEPS_PER_GROUP + end.saturating_sub(effort.spent());
            effort.trial(steps, |effort| survey.first(part, Order::Ascending, effort))
                == Err(Halt::Impossible)
        });
        let conditions = match impossible {
            Some(index) => self.groups.swap_remove(index).conditions,
            None => self
                .groups
                .drain(..)
                .flat_map(|group| group.conditions)
                .collect(),
        };
        self.groups = vec![DigitGroup {
            conditions,
            ..DigitGroup::default()
        }];
        Ok(())
    }

    fn add_extras(
        &mut self,
        puzzle: &Puzzle,
        reduction: &Reduction,
        effort: &mut Effort,
    ) -> Result {
        let steps = EXTRA_STEPS + STEPS_PER_GROUP * self.groups.len() as u64;
        let mut total = Int::ZERO;
        let counted = extra(steps, effort, |effort| count(puzzle, &mut total, effort))?;
        self.count = counted.map(|()| total.to_natural());

        if !self.definitions.is_empty() {
            let found = extra(EXTRA_STEPS / 8, effort, |effort| {
                scenarios::scenarios(puzzle, effort)
            })?;
            self.scenarios = found.unwrap_or_default();
        }

        let graph = reduction.graph();
        let mut survey = Survey::new(puzzle, reduction.needs());
        let end = effort.spent() + 2 * EXTRA_STEPS;
        for (group, part) in self.groups.iter_mut().zip(Parts::of(graph).iter(graph)) {
            let steps = STEPS_PER_GROUP + end.saturating_sub(effort.spent()) / 2;
            group.count = extra(steps, effort, |effort| survey.count(part, effort))?
                .map(|count| count.to_natural());
            group.possible = extra(steps, effort, |effort| survey.possible(part, effort))?;
        }
        Ok(())
    }
}
