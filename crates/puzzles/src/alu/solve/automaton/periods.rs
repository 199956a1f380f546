//! How much of each node matters. If a value is only ever used modulo `m`, so are the terms of its
//! sums and the factors of its products, and states that differ by a multiple of `m` are one.

use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::reduce::{Graph, Kind, Node, Part, Sum};

/// The period of a value that must be known exactly.
pub const EXACT: Int = Int::ZERO;

/// For each node of `part`, the number modulo which it must be known.
pub fn periods(part: Part, effort: &mut Effort) -> Result<Vec<Int>> {
    let graph = part.graph;
    let mut periods = vec![Int::ONE; part.nodes.len()];
    let demand = |periods: &mut [Int], sum: Sum, period: &Int| {
        for term in sum.terms {
            let known = &mut periods[part.index(term.node)];
            *known = if period.is_zero() || known.is_zero() {
                EXACT
            } else {
                let own = period / term.factor.common_divisor(period);
                &own / own.common_divisor(known) * &*known
            };
            if *known > graph.ranges[term.node].width() {
                *known = EXACT;
            }
        }
    };
    for condition in part.conditions() {
        demand(&mut periods, graph.sum(&condition.value), &EXACT);
    }
    for (index, &id) in part.nodes.iter().enumerate().rev() {
        if let Some(node) = graph.node(id) {
            let [left, right] = operand_periods(graph, node, &periods[index]);
            effort.tick(32 * (1 + left.heap_words()))?;
            demand(&mut periods, graph.sum(&node.left), &left);
            demand(&mut periods, graph.sum(&node.right), &right);
        }
    }
    Ok(periods)
}

/// The periods that a node with `period` asks of its operands.
pub fn operand_periods(graph: &Graph, node: &Node, period: &Int) -> [Int; 2] {
    let constant = graph.sum(&node.right).as_constant();
    match (node.kind, constant) {
        (Kind::Product, _) => [period.clone(), period.clone()],
        (Kind::Bundle, _) => [period.clone(), EXACT],
        (Kind::Remainder, Some(modulus)) if !period.is_zero() && modulus.is_multiple_of(period) => {
            [period.clone(), EXACT]
        }
        (Kind::Remainder, Some(modulus)) => [modulus.clone(), EXACT],
        (Kind::Quotient, Some(divisor))
            if divisor.is_positive() && !graph.range(graph.sum(&node.left)).low.is_negative() =>
        {
            [period * divisor, EXACT]
        }
        _ => [EXACT, EXACT],
    }
}
