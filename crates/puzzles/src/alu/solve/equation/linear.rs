//! A condition as a weighted sum of nodes that each depend on one digit. Whatever lies between
//! them and the condition must be sums, or remainders that the sum's own modulus makes needless.

use crate::alu::effort::{Effort, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::reduce::{Condition, FormView, Group, Kind, Term};

/// The one digit, if any, on which each node of a group depends.
pub struct Owners<'a> {
    pub group: Group<'a>,
    pub of_node: Vec<Option<usize>>,
}

impl<'a> Owners<'a> {
    pub fn new(group: Group<'a>) -> Self {
        let mut owners = Self {
            group,
            of_node: (0..group.digits.len()).map(Some).collect(),
        };
        for node in group
            .nodes
            .iter()
            .filter_map(|&node| group.graph.node(node))
        {
            owners.of_node.push(owners.of(group.graph.operands(node)));
        }
        owners
    }

    fn of<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Option<usize> {
        let mut owners = terms
            .into_iter()
            .map(|term| self.of_node[self.group.index(term.node)]);
        let first = owners.next()??;
        owners.all(|owner| owner == Some(first)).then_some(first)
    }

    pub fn of_condition(&self, condition: &Condition) -> Option<usize> {
        self.of(self.group.graph.form(&condition.value).terms)
    }
}

/// The group's nodes times their `weights` add up to a value in `allowed`, or to one that differs
/// from such a value by a multiple of `modulus`.
pub struct Linear {
    pub weights: Vec<Int>,
    pub allowed: Interval,
    pub modulus: Option<Int>,
}

impl Linear {
    /// Hands the weight of each node that depends on several digits down to its terms, latest
    /// first, which takes one pass however long the chain.
    pub fn of(condition: &Condition, owners: &Owners, effort: &mut Effort) -> Result<Option<Self>> {
        let (group, graph) = (owners.group, owners.group.graph);
        let unequal = graph.as_not_equal(condition);
        let form = unequal.unwrap_or(graph.form(&condition.value));
        let range = graph.range(form);
        let mut allowed = match unequal {
            Some(_) => Interval::ZERO,
            None => condition.allowed.intersection(&range),
        };
        // A congruence says the same, if the sum cannot be off by a whole modulus.
        let farthest = (&range.high - &allowed.low).max(&allowed.high - &range.low);
        let modulus = form.terms.iter().find_map(|term| {
            let (_, by) = graph.by_constant(term.node, Kind::Remainder)?;
            Some(term.factor.abs() * by)
                .filter(|modulus| *modulus > farthest && owners.of([term]).is_none())
        });

        match (unequal, &modulus) {
            (Some(_), Some(modulus)) => allowed = Interval::new(Int::ONE, modulus - Int::ONE),
            (Some(_), None) => return Ok(None),
            (None, _) => {}
        }

        let mut linear = Self {
            weights: vec![Int::ZERO; group.nodes.len()],
            allowed,
            modulus,
        };
        linear.add(&Int::ONE, form, group);
        for (index, &node) in group.nodes.iter().enumerate().rev() {
            if let Some(modulus) = &linear.modulus {
                linear.weights[index] = linear.weights[index].modulo(modulus);
            }
            if owners.of_node[index].is_some() || linear.weights[index].is_zero() {
                continue;
            }
            let weight = std::mem::take(&mut linear.weights[index]);
            let vanishes = |(_, by): &(FormView, &Int)| {
                (linear.modulus.as_ref())
                    .is_some_and(|modulus| (&weight * *by).is_multiple_of(modulus))
            };
            let remainder = graph.by_constant(node, Kind::Remainder).filter(vanishes);
            match remainder.or(graph.by_constant(node, Kind::Bundle)) {
                Some((inside, _)) if weight.bits() <= 64 => {
                    effort.tick(8 * inside.terms.len())?;
                    linear.add(&weight, inside, group);
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(linear))
    }

    fn add(&mut self, weight: &Int, form: FormView, group: Group) {
        self.allowed = self.allowed.shifted(&-&(weight * form.constant));
        for term in form.terms {
            self.weights[group.index(term.node)].add_product(weight, &term.factor);
        }
    }

    /// One congruence that says as much as two with coprime moduli `m` and `n`: `n` times the first
    /// plus `m` times the second, modulo `m * n`.
    pub fn join(self, other: Self) -> Option<Self> {
        let (m, n) = (self.modulus?, other.modulus?);
        let are_coprime = num_integer::gcd(m.to_word()?, n.to_word()?) == 1;
        if !(are_coprime && self.allowed.is_point() && other.allowed.is_point()) {
            return None;
        }
        let joined = |a: &Int, b: &Int| a * &n + b * &m;
        Some(Self {
            weights: self
                .weights
                .iter()
                .zip(&other.weights)
                .map(|(a, b)| joined(a, b))
                .collect(),
            allowed: Interval::point(joined(&self.allowed.low, &other.allowed.low)),
            modulus: Some(&m * &n),
        })
    }
}
