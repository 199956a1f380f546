//! Where comparisons can go either way, the conditions nest and are hard to read. If supposing
//! their outcomes leaves a few cases with plain conditions, those tell the story better.

use num_bigint::BigUint;

use super::notation::Notation;
use super::reduced::Requirement;
use crate::alu::digits::Order;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Fact, Parts, Reduction};
use crate::alu::solve::Case;
use crate::alu::verify::verify;

const MOST_SCENARIOS: usize = 24;

/// One of the ways to be accepted. No input is in two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// The conditions, which name nothing but digits.
    pub requirements: Vec<Requirement>,
    /// The largest input that meets them.
    pub largest: String,
    /// The smallest input that meets them.
    pub smallest: String,
    /// How many inputs meet them.
    pub count: BigUint,
}

/// All the scenarios, or none if they are many or would be no plainer.
pub fn scenarios(puzzle: &Puzzle, effort: &mut Effort) -> Result<Vec<Scenario>> {
    let (mut open, mut found) = (vec![Vec::new()], Vec::new());
    while let Some(facts) = open.pop() {
        let mut reduction = Reduction::new(facts, effort);
        match reduction.run(puzzle, effort) {
            Err(Halt::Impossible) => continue,
            result => result?,
        }
        let graph = reduction.graph();
        let is_plain = graph.conditions.iter().all(|condition| {
            graph.is_plain(
                graph
                    .as_inequality(condition)
                    .unwrap_or(graph.sum(&condition.value)),
            )
        });
        if !is_plain {
            let Some(fork) = Parts::of(graph)
                .iter(graph)
                .find_map(|part| reduction.open_fork(part))
            else {
                return Ok(Vec::new());
            };
            open.extend(fork.halves(&reduction.facts));
            continue;
        }
        let notation = Notation::new(graph, &graph.conditions, effort)?;
        let requirements = notation.requirements(&graph.conditions, effort)?;
        match solve(puzzle, reduction.facts.clone(), requirements, effort) {
            Err(Halt::Impossible) => {}
            Ok(_) if found.len() == MOST_SCENARIOS => return Ok(Vec::new()),
            scenario => found.push(scenario?),
        }
    }
    Ok(found)
}

fn solve(
    puzzle: &Puzzle,
    facts: Vec<Fact>,
    requirements: Vec<Requirement>,
    effort: &mut Effort,
) -> Result<Scenario> {
    let mut case = Case::new(puzzle, facts, effort)?;
    let mut first = |order| {
        case.start(order, effort)?;
        verify(puzzle, &case.input, effort).map(|()| case.input.escape_ascii().to_string())
    };
    let (largest, smallest) = (first(Order::Descending)?, first(Order::Ascending)?);
    Ok(Scenario {
        requirements,
        largest,
        smallest,
        count: case.count(effort)?.to_natural(),
    })
}
