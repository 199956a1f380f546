//! The digits on which a condition depends, for drawing it.

use crate::alu::effort::{Effort, Result};
use crate::alu::reduce::{Graph, Term};

/// A set of digits, of which the ends are always known, and the rest among the first 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub first: usize,
    pub last: usize,
    mask: u128,
}

impl Reach {
    /// The reach of each node of `graph`.
    pub fn of_nodes(graph: &Graph, effort: &mut Effort) -> Result<Vec<Option<Self>>> {
        let digit = |place| {
            let mask = if place < 128 { 1u128 << place } else { 0 };
            Some(Self {
                first: place,
                last: place,
                mask,
            })
        };
        let mut reaches = Vec::with_capacity(graph.ranges.len());
        reaches.extend((0..graph.digits).map(digit));
        for (_, node) in graph.operations() {
            effort.tick(4)?;
            reaches.push(Self::of_terms(graph.operands(node), &reaches));
        }
        Ok(reaches)
    }

    /// `None` if there are no terms.
    pub fn of_terms<'t>(
        terms: impl IntoIterator<Item = &'t Term>,
        nodes: &[Option<Self>],
    ) -> Option<Self> {
        let reaches = terms.into_iter().filter_map(|term| nodes[term.node]);
        reaches.reduce(|a, b| Self {
            first: a.first.min(b.first),
            last: a.last.max(b.last),
            mask: a.mask | b.mask,
        })
    }

    /// The digits that are known to be in it, between its ends.
    pub fn inner(self) -> impl Iterator<Item = usize> {
        (self.first + 1..self.last.min(128)).filter(move |place| self.mask >> place & 1 == 1)
    }
}
