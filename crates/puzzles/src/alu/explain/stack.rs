//! Showing a register as a stack, if that is how it is used: its terms sit at the powers of one
//! base, and it both grows and shrinks.

use super::notation::Notation;
use super::replay::Replay;
use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::int::Int;
use crate::alu::reduce::{Form, Graph, Kind};
use crate::alu::tuning::MOST_STACK_ENTRIES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    pub base: Int,
    /// The entries after each digit, from the bottom.
    pub rows: Vec<Vec<String>>,
    /// The lines whose comparisons always fail, and the two sides of the last.
    pub never_equal: Vec<usize>,
    pub unequal_sides: [String; 2],
}

impl Stack {
    /// The stack in the register that `replay` followed, if it is one. Its text is charged to `memory`.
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
            .map(|side| notation.sum(side.view()));
        Ok(Some(Self {
            base,
            rows,
            never_equal: replay.never_equal.clone(),
            unequal_sides,
        }))
    }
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
            entries.push("...".to_owned());
            break;
        }
        let is_entry =
            graph.is_linear(top.view()) && top.terms.iter().all(|term| term.factor < *base);
        if !is_entry || rest.constant.is_negative() {
            return None;
        }
        entries.push(notation.sum(top.view()));
        rest.divide_factors(base);
    }
    entries.reverse();
    Some(entries)
}
