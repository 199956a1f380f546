//! Showing a register as a stack, if that is how it is used: its terms sit at the powers of one
//! base, and it both grows and shrinks.

use super::notation::Notation;
use super::replay::Replay;
use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::int::Int;
use crate::alu::reduce::{Form, Graph, Kind};
use crate::alu::tuning::MOST_STACK_ENTRIES;

/// Stands for the entries below those that are shown.
pub const HIDDEN: &str = "...";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    pub base: Int,
    /// The entries after each digit, from the bottom.
    pub rows: Vec<Vec<String>>,
    /// How many entries there are after each digit, with those that are hidden.
    pub depths: Vec<usize>,
    /// The lines whose comparisons always fail, and the two sides of the last.
    pub never_equal: Vec<usize>,
    pub unequal_sides: [String; 2],
}

impl Stack {
    /// The stack in the register that `replay` followed, if it is one. Its text is charged to
    /// `memory`.
    pub fn find(
        replay: &Replay,
        graph: &Graph,
        notation: &Notation,
        memory: &mut Memory,
        effort: &mut Effort,
    ) -> Result<Option<Self>> {
        let snapshots = &replay.snapshots;
        let factors = snapshots
            .iter()
            .flat_map(|form| &form.terms)
            .map(|term| &term.factor);
        let shrinks = snapshots
            .windows(2)
            .any(|pair| pair[1].terms.len() < pair[0].terms.len());
        let base = factors.filter(|&factor| *factor > Int::ONE).min();
        let Some(base) = base.filter(|_| shrinks).cloned() else {
            return Ok(None);
        };
        let mut rows = Vec::new();
        for form in snapshots {
            let Some(row) = entries(form.clone(), &base, graph, notation) else {
                return Ok(None);
            };
            let bytes = row
                .iter()
                .map(|entry| size_of::<String>() + entry.capacity())
                .sum();
            effort.tick(form.view().bytes() + 16 * bytes)?;
            memory.grow_by(bytes)?;
            rows.push(row);
        }
        let unequal_sides = replay
            .unequal_sides
            .each_ref()
            .map(|side| notation.text(side.view()));
        Ok(Some(Self {
            depths: depths(&replay.greatest, &base, effort)?,
            base,
            rows,
            never_equal: replay.never_equal.clone(),
            unequal_sides,
        }))
    }
}

/// The base of the main register, if that is a stack.
#[cfg(feature = "serde")]
pub fn base_of_stack(
    puzzle: &crate::alu::puzzle::Puzzle,
    effort: &mut Effort,
) -> Result<Option<Int>> {
    let (reduction, _) = super::contradiction::reduce_for_reader(puzzle, effort)?;
    let (graph, mut memory) = (reduction.graph(), effort.memory());
    let replay = Replay::new(puzzle, &reduction.assumptions, &mut memory, effort)?;
    let notation = Notation::new(graph, effort)?;
    Ok(Stack::find(&replay, graph, &notation, &mut memory, effort)?.map(|stack| stack.base))
}

/// The length of each of `values` in `base`. Each is found from the one before, which is near.
fn depths(values: &[Int], base: &Int, effort: &mut Effort) -> Result<Vec<usize>> {
    // The least number that is longer than `depth`.
    let (mut depth, mut beyond) = (0, Int::ONE);
    let length = |value: &Int| {
        while depth > 0 && beyond > *value {
            effort.tick(1 + beyond.heap_words())?;
            (depth, beyond) = (depth - 1, &beyond / base);
        }
        while beyond <= *value {
            effort.tick(1 + beyond.heap_words())?;
            (depth, beyond) = (depth + 1, &beyond * base);
        }
        Ok(depth)
    };
    values.iter().map(length).collect()
}

/// The entries of a register, from the bottom.
pub fn entries(
    mut rest: Form,
    base: &Int,
    graph: &Graph,
    notation: &Notation,
) -> Option<Vec<String>> {
    let mut entries = Vec::new();
    while rest != Form::default() {
        let terms = rest
            .terms
            .extract_if(.., |term| !term.factor.is_multiple_of(base))
            .collect();
        let top = Form {
            constant: rest.constant.modulo(base),
            terms,
        };
        let is_bundled = top
            .terms
            .iter()
            .any(|term| graph.by_constant(term.node, Kind::Bundle).is_some());
        if is_bundled || entries.len() == MOST_STACK_ENTRIES {
            entries.push(HIDDEN.to_owned());
            break;
        }
        let is_entry =
            graph.is_linear(top.view()) && top.terms.iter().all(|term| term.factor < *base);
        if !is_entry || rest.constant.is_negative() {
            return None;
        }
        entries.push(notation.text(top.view()));
        rest.divide_factors(base);
    }
    entries.reverse();
    Some(entries)
}
