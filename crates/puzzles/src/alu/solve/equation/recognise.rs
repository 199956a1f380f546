//! Finding the equation in a part. Nodes that depend on one digit are worked out for each of its
//! values. The rest must be sums, or remainders that the equation's own modulus makes needless.

use super::Equation;
use super::residues::{Addend, Modulus};
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Condition, Kind, Part, Sum, Term};
use crate::alu::solve::automaton::Value;

/// `constant` and the part's nodes times their `weights` add up to 0, or a multiple of `modulus`.
struct Linear {
    constant: Int,
    weights: Vec<Int>,
    modulus: Option<Int>,
}

/// The one digit, if any, on which each node of a part depends.
struct Owners<'a>(Part<'a>, Vec<Option<usize>>);

impl<'a> Owners<'a> {
    fn new(part: Part<'a>) -> Self {
        let mut owners = Self(part, (0..part.digits.len()).map(Some).collect());
        for node in part.nodes.iter().filter_map(|&node| part.graph.node(node)) {
            owners.1.push(owners.of(part.graph.operands(node)));
        }
        owners
    }

    fn of<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Option<usize> {
        let mut owners = terms
            .into_iter()
            .map(|term| self.1[self.0.index(term.node)]);
        let first = owners.next()??;
        owners.all(|owner| owner == Some(first)).then_some(first)
    }

    fn of_condition(&self, condition: &Condition) -> Option<usize> {
        self.of(self.0.graph.sum(&condition.value).terms)
    }
}

impl<'a> Equation<'a> {
    pub fn recognise(part: Part, puzzle: &Puzzle, effort: &mut Effort<'a>) -> Result<Option<Self>> {
        let owners = Owners::new(part);
        let mut joint = part
            .conditions()
            .filter(|condition| owners.of_condition(condition).is_none());
        let (Some(condition), None) = (joint.next(), joint.next()) else {
            return Ok(None);
        };
        let Some(Linear {
            constant,
            weights,
            modulus,
        }) = flatten(condition, &owners, effort)?
        else {
            return Ok(None);
        };
        let mut room = effort.room();
        room.cover(part.digits.len() * 2 * size_of::<[Int; 10]>())?;
        let (choices, mut shares) = tabulate(&owners, &weights, puzzle, effort)?;

        // Without a modulus, shares are counted from their least, and any modulus above their
        // greatest total does no harm.
        let mut goal = -&constant;
        let modulus = match modulus {
            Some(modulus) => modulus,
            None => {
                let mut most = Int::ZERO;
                for (choices, shares) in choices.iter().zip(&mut shares) {
                    let values = choices.iter().map(|digit| &shares[usize::from(digit)]);
                    let least = values.clone().min().cloned().unwrap_or_default();
                    most = most + values.max().unwrap_or(&least) - &least;
                    shares
                        .iter_mut()
                        .for_each(|share| *share = &*share - &least);
                    goal = goal - least;
                }
                if goal.is_negative() || goal > most {
                    return Err(Halt::Impossible);
                }
                most + Int::ONE
            }
        };
        let word = |value: &Int| {
            value
                .modulo(&modulus)
                .to_i128()
                .and_then(|v| v.try_into().ok())
        };
        let (Some(top), Some(goal)) = (word(&Int::MINUS_ONE), word(&goal)) else {
            return Ok(None);
        };
        let addend = |(choices, shares): (Digits, [Int; 10])| Addend {
            choices,
            values: shares.map(|share| word(&share).unwrap_or_default()),
        };
        let addends = choices.into_iter().zip(shares).map(addend).collect();
        Ok(Some(Self::new(addends, Modulus(top), goal, effort)))
    }
}

/// Hands the weight of each node that depends on several digits down to its terms, latest first,
/// which takes one pass however long the chain.
fn flatten(condition: &Condition, owners: &Owners, effort: &mut Effort) -> Result<Option<Linear>> {
    let Owners(part, owners) = owners;
    let (graph, mut sum) = (part.graph, part.graph.sum(&condition.value));
    if !condition.allowed.is_point() {
        return Ok(None);
    }
    let mut constant = -&condition.allowed.low;
    let mut modulus = None;
    if let [term] = sum.terms
        && let Some((inside, by)) = graph.by_constant(term.node, Kind::Remainder)
    {
        constant = (constant + sum.constant) / &term.factor;
        (sum, modulus) = (inside, Some(by.clone()));
    }
    let mut weights = vec![Int::ZERO; part.nodes.len()];
    let mut spread = |weights: &mut [Int], weight: &Int, sum: Sum| {
        constant.add_product(weight, sum.constant);
        for term in sum.terms {
            weights[part.index(term.node)].add_product(weight, &term.factor);
        }
    };
    spread(&mut weights, &Int::ONE, sum);
    for (index, &node) in part.nodes.iter().enumerate().rev() {
        if let Some(modulus) = &modulus {
            weights[index] = weights[index].modulo(modulus);
        }
        if owners[index].is_some() || weights[index].is_zero() {
            continue;
        }
        let weight = std::mem::take(&mut weights[index]);
        let vanishes = |(_, by): &(Sum, &Int)| {
            modulus
                .as_ref()
                .is_some_and(|modulus| (&weight * *by).is_multiple_of(modulus))
        };
        let remainder = graph.by_constant(node, Kind::Remainder).filter(vanishes);
        match remainder.or(graph.by_constant(node, Kind::Bundle)) {
            Some((inside, _)) if weight.bits() <= 64 => {
                effort.tick(8 * inside.terms.len())?;
                spread(&mut weights, &weight, inside);
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(Linear {
        constant,
        weights,
        modulus,
    }))
}

/// For each digit, the values that meet the conditions on it alone, and what each adds to the sum.
fn tabulate(
    owners: &Owners,
    weights: &[Int],
    puzzle: &Puzzle,
    effort: &mut Effort,
) -> Result<(Vec<Digits>, Vec<[Int; 10]>)> {
    let (part, graph) = (owners.0, owners.0.graph);
    let mut choices: Vec<_> = part
        .digits
        .iter()
        .map(|&place| puzzle.choices(place))
        .collect();
    let mut shares = vec![[Int::ZERO; 10]; choices.len()];
    let mut room = effort.room();
    room.cover(part.nodes.len() * size_of::<[Int; 10]>())?;
    let mut tables: Vec<[Int; 10]> = Vec::with_capacity(part.nodes.len());
    let evaluate = |sum: Sum, tables: &[[Int; 10]]| {
        let mut totals = std::array::from_fn::<_, 10, _>(|_| sum.constant.clone());
        for term in sum.terms {
            let values = totals.iter_mut().zip(&tables[part.index(term.node)]);
            values.for_each(|(total, value)| total.add_product(&term.factor, value));
        }
        totals
    };
    for (index, &id) in part.nodes.iter().enumerate() {
        let mut table = std::array::from_fn(|digit| Int::from(digit as u8));
        if let Some(owner) = owners.1[index] {
            let words = graph.ranges[id].heap_words() + weights[index].heap_words();
            effort.tick(30 * (1 + words))?;
            room.cover(room.bytes() + 80 * words)?;
            if let Some(node) = graph.node(id) {
                let [left, right] =
                    [&node.left, &node.right].map(|sum| evaluate(graph.sum(sum), &tables));
                for digit in choices[owner].iter() {
                    let at = usize::from(digit);
                    // A value out of range means that an earlier condition has failed.
                    match Int::apply(node.kind, &left[at], &right[at]) {
                        Some(value) if graph.ranges[id].contains(&value) => table[at] = value,
                        _ => choices[owner].remove(digit),
                    }
                }
            }
            let values = shares[owner].iter_mut().zip(&table);
            values.for_each(|(share, value)| share.add_product(&weights[index], value));
        }
        tables.push(table);
    }
    for condition in part.conditions() {
        if let Some(owner) = owners.of_condition(condition) {
            let values = (0..).zip(evaluate(graph.sum(&condition.value), &tables));
            let failing = values.filter(|(_, value)| !condition.allowed.contains(value));
            failing.for_each(|(digit, _)| choices[owner].remove(digit));
        }
    }
    if choices.iter().any(|choices| choices.is_empty()) {
        return Err(Halt::Impossible);
    }
    Ok((choices, shares))
}
