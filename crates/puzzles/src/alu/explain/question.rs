//! Working out an explanation: first the conditions, then the answers, then what else is cheap.

use num_bigint::BigUint;

use super::cases::cases;
use super::contradiction::reduce_for_reader;
use super::explanation::{Background, DigitGroup, Explanation};
use super::notation::Notation;
use super::reach::Reach;
use super::reasons::{ExplainedCondition, Reasoner};
use super::replay::Replay;
use super::stack::Stack;
use crate::alu::count::count;
use crate::alu::digits::Order;
use crate::alu::effort::{Effort, Halt, Memory, Result};
use crate::alu::extremes::Extremes;
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Groups, Reduction};
use crate::alu::solve::GroupSolver;
use crate::alu::tuning::{EXTRA_STEPS, STEPS_PER_GROUP};
use crate::{Search, Solver};

/// Explains a program. It finds `None` only if it ends before it knows the conditions.
///
/// ```
/// use puzzles::alu::{Explain, Program, Puzzle};
/// use puzzles::{Budget, Solver};
///
/// let program = Program::parse("inp x\ninp z\nadd x 4\neql z x\neql z 0")?;
/// let page = Explain::new(&Puzzle::new(&program)).solve(&Budget::default()).found.unwrap();
/// assert_eq!(page.groups[0].conditions[0].formula, "d2 = d1 + 4");
/// assert!(page.to_string().contains("d1 can be 1..5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Explain<'a> {
    puzzle: &'a Puzzle<'a>,
}

impl<'a> Explain<'a> {
    /// Asks why `puzzle` accepts what it does.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self { puzzle }
    }
}

impl Solver for Explain<'_> {
    type Output = Option<Explanation>;

    fn search(&self, cx: &Search) -> Option<Explanation> {
        let (puzzle, mut page) = (self.puzzle, None);
        Effort::run(cx, puzzle.program, |effort| {
            let (reduction, is_contradictory) = reduce_for_reader(puzzle, effort)?;
            let mut memory = effort.memory();
            let page = page.insert(outline(puzzle, &reduction, &mut memory, effort)?);
            if is_contradictory {
                page.extremes = Extremes::IMPOSSIBLE;
            } else {
                page.extremes.find(puzzle, effort)?;
            }
            if page.extremes.is_impossible() {
                keep_impossible_group(page, puzzle, &reduction, effort)
            } else {
                add_extras(page, puzzle, &reduction, effort)
            }
        });
        page
    }
}

/// All that is known without searching. Its text is charged to `memory`.
fn outline(
    puzzle: &Puzzle,
    reduction: &Reduction,
    memory: &mut Memory,
    effort: &mut Effort,
) -> Result<Explanation> {
    let (graph, mut notes) = (reduction.graph(), effort.memory());
    let replay = Replay::new(puzzle, &reduction.assumptions, &mut notes, effort)?;
    let notation = Notation::new(graph, effort)?;
    let stack = Stack::find(&replay, graph, &notation, memory, effort)?;
    notes.grow_by(graph.ranges.len() * size_of::<Option<Reach>>())?;
    let reaches = Reach::of_nodes(graph, effort)?;
    let reasoner = Reasoner {
        reaches: &reaches,
        base: stack.as_ref().map(|stack| &stack.base),
        puzzle,
        reduction,
        replay: &replay,
        notation: &notation,
    };
    // Each digit may be a group, whose lists and count have allocations of their own.
    memory.grow_by(3 * size_of::<DigitGroup>() * graph.digits)?;
    let mut keep = |explained: Result<ExplainedCondition>| {
        memory.grow_by(explained.as_ref().map_or(0, ExplainedCondition::bytes))?;
        explained
    };
    let mut groups = Vec::new();
    if let (Some(refuted), [guards @ .., _]) = (graph.refuted(), &graph.conditions[..]) {
        let guards = guards
            .iter()
            .map(|guard| keep(reasoner.reason(guard, effort)));
        let mut conditions = guards.collect::<Result<Vec<_>>>()?;
        conditions.push(reasoner.refute(refuted, effort)?);
        groups.push(DigitGroup {
            conditions,
            ..DigitGroup::default()
        });
    } else {
        for group in Groups::of(graph).iter(graph) {
            let mut conditions = Vec::with_capacity(group.conditions().len());
            for condition in group.conditions() {
                conditions.push(keep(reasoner.reason(condition, effort))?);
            }
            groups.push(DigitGroup {
                places: group.digits.to_vec(),
                conditions,
                ..DigitGroup::default()
            });
        }
    }
    let definitions = notation.into_definitions(memory)?;
    Ok(Explanation {
        definitions,
        groups,
        cases: Vec::new(),
        extremes: Extremes::default(),
        count: None,
        background: Background {
            accept: puzzle.accept.clone(),
            digits: puzzle.digits,
            fixed: puzzle.fixed.clone(),
            inputs: puzzle.program.inputs,
            read_on: replay.read_on,
            stack,
        },
    })
}

/// Leaves one group that has no solution, or else joins all groups into one.
fn keep_impossible_group(
    page: &mut Explanation,
    puzzle: &Puzzle,
    reduction: &Reduction,
    effort: &mut Effort,
) -> Result {
    page.count = Some(BigUint::ZERO);
    let graph = reduction.graph();
    if graph.refuted().is_some() {
        return Ok(());
    }
    // The backward pass may have ended half way, so its bounds are not used.
    let solver = GroupSolver::new(puzzle, &graph.ranges);
    let end = effort.spent() + EXTRA_STEPS;
    for (index, group) in Groups::of(graph).iter(graph).enumerate() {
        let steps = STEPS_PER_GROUP + end.saturating_sub(effort.spent());
        match if_cheap(steps, effort, |effort| {
            solver.first(group, Order::Ascending, effort)
        }) {
            Ok(_) => {}
            Err(Halt::Impossible) => {
                page.groups = vec![page.groups.swap_remove(index)];
                break;
            }
            Err(halt) => return Err(halt),
        }
    }
    let conditions = page
        .groups
        .drain(..)
        .flat_map(|group| group.conditions)
        .collect();
    page.groups = vec![DigitGroup {
        conditions,
        ..DigitGroup::default()
    }];
    Ok(())
}

/// Adds the counts, the cases and the possible digits, each unless it would take long.
fn add_extras(
    page: &mut Explanation,
    puzzle: &Puzzle,
    reduction: &Reduction,
    effort: &mut Effort,
) -> Result {
    let steps = EXTRA_STEPS + STEPS_PER_GROUP * page.groups.len() as u64;
    let mut total = Int::ZERO;
    let counted = if_cheap(steps, effort, |effort| count(puzzle, &mut total, effort))?;
    page.count = counted.map(|()| total.to_natural());

    if !page.definitions.is_empty() {
        let found = if_cheap(EXTRA_STEPS / 8, effort, |effort| cases(puzzle, effort))?;
        page.cases = found.unwrap_or_default();
    }

    let graph = reduction.graph();
    let mut solver = GroupSolver::new(puzzle, reduction.required());
    let end = effort.spent() + 2 * EXTRA_STEPS;
    for (shown, group) in page.groups.iter_mut().zip(Groups::of(graph).iter(graph)) {
        let steps = STEPS_PER_GROUP + end.saturating_sub(effort.spent()) / 2;
        let count = if_cheap(steps, effort, |effort| solver.count(group, effort))?;
        shown.count = count.map(|count| count.to_natural());
        shown.possible = if_cheap(steps, effort, |effort| solver.possible(group, effort))?;
    }
    Ok(())
}

/// The result of work that may be left out.
fn if_cheap<'a, T>(
    steps: u64,
    effort: &mut Effort<'a>,
    work: impl FnOnce(&mut Effort<'a>) -> Result<T>,
) -> Result<Option<T>> {
    match effort.trial(steps, work) {
        Err(Halt::OutOfSteps | Halt::OutOfMemory) => Ok(None),
        result => result.map(Some),
    }
}
