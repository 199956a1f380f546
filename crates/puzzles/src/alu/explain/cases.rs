//! Where comparisons can go either way, the conditions nest and are hard to read. If supposing
//! their outcomes leaves a few cases with plain conditions, those tell the story better.

use num_bigint::BigUint;

use super::formula::Requirement;
use super::notation::Notation;
use crate::alu::digits::Order;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Assumption, Groups, Reduction};
use crate::alu::solve::Case;
use crate::alu::tuning::MOST_CASES;
use crate::alu::verify::verify;

/// One of the ways to be accepted. No input is in two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct CaseSummary {
    /// The conditions, which name nothing but digits.
    pub requirements: Vec<Requirement>,
    /// The largest input that meets them.
    pub largest: String,
    /// The smallest input that meets them.
    pub smallest: String,
    /// How many inputs meet them.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::alu::json::text"))]
    pub count: BigUint,
}

/// All the cases, or none if they are many or would be no plainer.
pub fn cases(puzzle: &Puzzle, effort: &mut Effort) -> Result<Vec<CaseSummary>> {
    let (mut open, mut found) = (vec![Vec::new()], Vec::new());
    while let Some(assumptions) = open.pop() {
        let mut reduction = Reduction::new(assumptions, effort);
        match reduction.run(puzzle, effort) {
            Err(Halt::Impossible) => continue,
            result => result?,
        }
        let graph = reduction.graph();
        let is_linear = graph
            .conditions
            .iter()
            .all(|condition| graph.is_linear(graph.shown_form(condition)));
        if !is_linear {
            let Some(branch) = Groups::of(graph)
                .iter(graph)
                .find_map(|group| reduction.open_branch(group))
            else {
                return Ok(Vec::new());
            };
            open.extend(branch.halves(&reduction.assumptions));
            continue;
        }
        let mut notation = Notation::new(graph, effort)?;
        let requirements = notation.requirements(effort)?;
        match solve(puzzle, reduction.assumptions.clone(), requirements, effort) {
            Err(Halt::Impossible) => {}
            Ok(_) if found.len() == MOST_CASES => return Ok(Vec::new()),
            summary => found.push(summary?),
        }
    }
    Ok(found)
}

fn solve(
    puzzle: &Puzzle,
    assumptions: Vec<Assumption>,
    requirements: Vec<Requirement>,
    effort: &mut Effort,
) -> Result<CaseSummary> {
    let mut case = Case::new(puzzle, assumptions, effort)?;
    let mut first = |order| {
        case.start(order, effort)?;
        verify(puzzle, &case.input, effort).map(|()| case.input.escape_ascii().to_string())
    };
    let (largest, smallest) = (first(Order::Descending)?, first(Order::Ascending)?);
    Ok(CaseSummary {
        requirements,
        largest,
        smallest,
        count: case.count(effort)?.to_natural(),
    })
}
