//! How much of each node matters. If a value is only ever used modulo `m`, so are the terms of its
//! sums and the factors of its products; if it only matters whether a product is 0, the same goes
//! for its factors. States that differ in nothing that matters are one.

use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::reduce::{FormView, Graph, Group, Kind, Node};

/// What must be known of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Demand {
    Nothing,
    Sign,
    Modulo(Int),
    /// The value itself, which on an accepted input divides this positive number.
    Divisor(Int),
    Exact,
}

impl Demand {
    /// Whether a node has its true value, so that its bounds can be checked.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Divisor(_) | Self::Exact)
    }

    /// What must be known of a term of `form` with this `factor`, for this to be known of `form`.
    fn of_term(&self, form: FormView, factor: &Int) -> Self {
        match self {
            Self::Modulo(period) => Self::Modulo(period / factor.common_divisor(period)),
            _ if form.terms.len() == 1 && form.constant.is_zero() => self.clone(),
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

/// What must be known of each node of `group`.
pub fn demands(group: Group, required: &[Interval], effort: &mut Effort) -> Result<Vec<Demand>> {
    let graph = group.graph;
    let mut demands = vec![Demand::Nothing; group.nodes.len()];
    let ask = |demands: &mut [Demand], form: FormView, demand: &Demand| {
        for term in form.terms {
            let known = &mut demands[group.index(term.node)];
            *known = match known.clone().and(demand.of_term(form, &term.factor)) {
                Demand::Modulo(period) if period > graph.ranges[term.node].width() => Demand::Exact,
                both => both,
            };
        }
    };
    for condition in group.conditions() {
        let demand = if condition.allowed == Interval::ZERO {
            Demand::Sign
        } else {
            Demand::Exact
        };
        ask(&mut demands, graph.form(&condition.value), &demand);
    }
    for (index, &id) in group.nodes.iter().enumerate().rev() {
        let Some(node) = graph.node(id) else { continue };
        effort.tick(32 * (1 + graph.ranges[id].heap_words()))?;
        let bounds = &required[id];
        if node.kind == Kind::Product && bounds.is_point() && !bounds.low.is_zero() {
            demands[index] = Demand::Divisor(bounds.low.abs());
        }
        let [left, right] = operand_demands(graph, node, &demands[index]);
        ask(&mut demands, graph.form(&node.left), &left);
        ask(&mut demands, graph.form(&node.right), &right);
    }
    Ok(demands)
}

/// What a node asks of its operands, for `demand` to be known of it.
pub fn operand_demands(graph: &Graph, node: &Node, demand: &Demand) -> [Demand; 2] {
    let is_natural = || !graph.range(graph.form(&node.left)).low.is_negative();
    let left = match (node.kind, graph.form(&node.right).as_constant(), demand) {
        (Kind::Product, ..) => return [demand.clone(), demand.clone()],
        (Kind::Bundle | Kind::Select, _, Demand::Modulo(_)) => demand.clone(),
        (Kind::IsZero, ..) => Demand::Sign,
        (Kind::Remainder, Some(modulus), Demand::Modulo(period))
            if modulus.is_multiple_of(period) =>
        {
            demand.clone()
        }
        (Kind::Remainder, Some(modulus), _) => Demand::Modulo(modulus.clone()),
        (Kind::Quotient, Some(divisor), Demand::Modulo(period))
            if divisor.is_positive() && is_natural() =>
        {
            Demand::Modulo(period * divisor)
        }
        _ => Demand::Exact,
    };
    [left, Demand::Exact]
}
