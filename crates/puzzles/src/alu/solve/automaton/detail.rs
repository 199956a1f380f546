//! How much of each node matters. If a value is only ever used modulo `m`, so are the terms of its
//! sums and the factors of its products; if it only matters whether a product is 0, the same goes
//! for its factors. States that differ in nothing that matters are one.

use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::reduce::{Graph, Kind, Node, Part, Sum};

/// What must be known of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    Nothing,
    Sign,
    Modulo(Int),
    /// The value itself, which on an accepted input divides this positive number.
    Divisor(Int),
    Exact,
}

impl Detail {
    /// Whether a node has its true value, so that its bounds can be checked.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Divisor(_) | Self::Exact)
    }

    /// What must be known of a term of `sum` with this `factor`, for this to be known of `sum`.
    fn of_term(&self, sum: Sum, factor: &Int) -> Self {
        match self {
            Self::Modulo(period) => Self::Modulo(period / factor.common_divisor(period)),
            _ if sum.terms.len() == 1 && sum.constant.is_zero() => self.clone(),
            _ => Self::Exact,
        }
    }

    /// Enough for both uses.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only @ Self::Divisor(_), _) | (_, only @ Self::Divisor(_)) => {
                only
            }
            (Self::Sign, Self::Sign) => Self::Sign,
            (Self::Modulo(a), Self::Modulo(b)) => Self::Modulo(&a / a.common_divisor(&b) * b),
            _ => Self::Exact,
        }
    }
}

/// What must be known of each node of `part`.
pub fn details(part: Part, needs: &[Interval], effort: &mut Effort) -> Result<Vec<Detail>> {
    let graph = part.graph;
    let mut details = vec![Detail::Nothing; part.nodes.len()];
    let ask = |details: &mut [Detail], sum: Sum, detail: &Detail| {
        for term in sum.terms {
            let known = &mut details[part.index(term.node)];
            *known = match known.clone().and(detail.of_term(sum, &term.factor)) {
                Detail::Modulo(period) if period > graph.ranges[term.node].width() => Detail::Exact,
                both => both,
            };
        }
    };
    for condition in part.conditions() {
        let detail = if condition.allowed == Interval::ZERO {
            Detail::Sign
        } else {
            Detail::Exact
        };
        ask(&mut details, graph.sum(&condition.value), &detail);
    }
    for (index, &id) in part.nodes.iter().enumerate().rev() {
        let Some(node) = graph.node(id) else { continue };
        effort.tick(32 * (1 + graph.ranges[id].heap_words()))?;
        let need = &needs[id];
        if node.kind == Kind::Product && need.is_point() && !need.low.is_zero() {
            details[index] = Detail::Divisor(need.low.abs());
        }
        let [left, right] = operand_details(graph, node, &details[index]);
        ask(&mut details, graph.sum(&node.left), &left);
        ask(&mut details, graph.sum(&node.right), &right);
    }
    Ok(details)
}

/// What a node asks of its operands, for `detail` to be known of it.
pub fn operand_details(graph: &Graph, node: &Node, detail: &Detail) -> [Detail; 2] {
    let is_natural = || !graph.range(graph.sum(&node.left)).low.is_negative();
    let left = match (node.kind, graph.sum(&node.right).as_constant(), detail) {
        (Kind::Product, ..) => return [detail.clone(), detail.clone()],
        (Kind::Bundle | Kind::Choice, _, Detail::Modulo(_)) => detail.clone(),
        (Kind::IsZero, ..) => Detail::Sign,
        (Kind::Remainder, Some(modulus), Detail::Modulo(period))
            if modulus.is_multiple_of(period) =>
        {
            detail.clone()
        }
        (Kind::Remainder, Some(modulus), _) => Detail::Modulo(modulus.clone()),
        (Kind::Quotient, Some(divisor), Detail::Modulo(period))
            if divisor.is_positive() && is_natural() =>
        {
            Detail::Modulo(period * divisor)
        }
        _ => Detail::Exact,
    };
    [left, Detail::Exact]
}
