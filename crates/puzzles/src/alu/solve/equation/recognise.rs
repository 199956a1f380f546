//! Finding the equation in a group, and working out what each value of each digit adds to it.

use super::linear::{Linear, Owners};
use super::method::Equation;
use super::residues::{Addend, Congruence, Modulus};
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{FormView, Group};
use crate::alu::solve::value::Value;
use crate::cast::narrow;

/// The equation that `group` comes to, if it is one.
pub fn recognise<'a>(
    group: Group,
    puzzle: &Puzzle,
    effort: &mut Effort<'a>,
) -> Result<Option<Equation<'a>>> {
    let owners = Owners::new(group);
    let Some(Linear {
        weights,
        mut allowed,
        modulus,
    }) = joint_condition(&owners, effort)?
    else {
        return Ok(None);
    };
    let mut memory = effort.memory();
    memory.grow_to(group.digits.len() * 2 * size_of::<[Int; 10]>())?;
    let (choices, mut shares) = tabulate(&owners, &weights, puzzle, effort)?;
    let modulus = match modulus {
        Some(modulus) => modulus,
        None => harmless_modulus(&choices, &mut shares, &mut allowed)?,
    };
    let word = |value: &Int| u64::try_from(value.modulo(&modulus).to_i128()?).ok();
    let [Some(top), Some(goal), Some(slack)] =
        [&Int::MINUS_ONE, &allowed.high, &allowed.width()].map(word)
    else {
        return Ok(None);
    };
    let addend = |(choices, shares): (Digits, [Int; 10])| {
        Addend::new(
            choices,
            shares.map(|share| word(&share).unwrap_or_default()),
        )
    };
    let addends: Vec<_> = choices.into_iter().zip(shares).map(addend).collect();
    memory.resize(2 * size_of_val(&addends[..]))?;
    let congruence = Congruence {
        modulus: Modulus(top),
        goal,
        slack,
    };
    Ok(Some(Equation::new(addends, congruence, memory)))
}

/// The conditions on more than one digit, if they come to a single linear one.
fn joint_condition(owners: &Owners, effort: &mut Effort) -> Result<Option<Linear>> {
    let mut joint: Option<Linear> = None;
    for condition in owners
        .group
        .conditions()
        .filter(|condition| owners.of_condition(condition).is_none())
    {
        joint = match (joint, Linear::of(condition, owners, effort)?) {
            (Some(earlier), Some(linear)) => earlier.join(linear),
            (_, linear) => linear,
        };
        if joint.is_none() {
            break;
        }
    }
    Ok(joint)
}

/// Turns a plain sum into a modular one: each digit's shares are counted from their least, and the
/// modulus is so large that a total past the goal can never come round to it again.
fn harmless_modulus(
    choices: &[Digits],
    shares: &mut [[Int; 10]],
    allowed: &mut Interval,
) -> Result<Int> {
    let mut most = Int::ZERO;
    for (choices, shares) in choices.iter().zip(shares) {
        let values = choices.iter().map(|digit| &shares[usize::from(digit)]);
        let least = values.clone().min().cloned().unwrap_or_default();
        most = most + values.max().unwrap_or(&least) - &least;
        shares
            .iter_mut()
            .for_each(|share| *share = &*share - &least);
        *allowed = allowed.shifted(&-&least);
    }
    *allowed = allowed.intersection(&Interval::new(Int::ZERO, most.clone()));
    if allowed.is_empty() {
        Err(Halt::Impossible)
    } else {
        Ok(most + allowed.width() + Int::ONE)
    }
}

/// For each digit, the values that meet the conditions on it alone, and what each adds to the sum.
fn tabulate(
    owners: &Owners,
    weights: &[Int],
    puzzle: &Puzzle,
    effort: &mut Effort,
) -> Result<(Vec<Digits>, Vec<[Int; 10]>)> {
    let (group, graph) = (owners.group, owners.group.graph);
    let mut choices: Vec<_> = group
        .digits
        .iter()
        .map(|&place| puzzle.choices(place))
        .collect();
    let mut shares = vec![[Int::ZERO; 10]; choices.len()];
    let mut memory = effort.memory();
    memory.grow_to(group.nodes.len() * size_of::<[Int; 10]>())?;
    let mut tables: Vec<[Int; 10]> = Vec::with_capacity(group.nodes.len());
    let evaluate = |form: FormView, tables: &[[Int; 10]]| {
        let mut totals = std::array::from_fn::<_, 10, _>(|_| form.constant.clone());
        for term in form.terms {
            let values = totals.iter_mut().zip(&tables[group.index(term.node)]);
            values.for_each(|(total, value)| total.add_product(&term.factor, value));
        }
        totals
    };
    for (index, &id) in group.nodes.iter().enumerate() {
        let mut table = std::array::from_fn(|digit| Int::Small(narrow(digit)));
        if let Some(owner) = owners.of_node[index] {
            let words = graph.ranges[id].heap_words() + weights[index].heap_words();
            effort.tick(30 * (1 + words))?;
            memory.grow_to(memory.bytes() + 80 * words)?;
            if let Some(node) = graph.node(id) {
                let [left, right] =
                    [&node.left, &node.right].map(|form| evaluate(graph.form(form), &tables));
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
    for condition in group.conditions() {
        if let Some(owner) = owners.of_condition(condition) {
            let values = (0..).zip(evaluate(graph.form(&condition.value), &tables));
            let failing = values.filter(|(_, value)| !condition.allowed.contains(value));
            failing.for_each(|(digit, _)| choices[owner].remove(digit));
        }
    }
    if choices.iter().any(|choices| choices.is_empty()) {
        return Err(Halt::Impossible);
    }
    Ok((choices, shares))
}
