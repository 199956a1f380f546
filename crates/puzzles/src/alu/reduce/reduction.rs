//! The forward and the backward pass in turns, until they learn nothing new.

use super::backward::find_required;
use super::branch::{Assumption, Branch};
use super::conditions::{has_only_pairs, simplify_conditions};
use super::forward::Forward;
use super::graph::Graph;
use super::groups::Group;
use crate::alu::effort::{Effort, Result};
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::tuning::MOST_ROUNDS;

#[derive(Debug)]
pub struct Reduction<'a> {
    pub forward: Forward<'a>,
    /// In the order of their instructions.
    pub assumptions: Vec<Assumption>,
    /// See [`Self::required`]. Empty if the last backward pass was not worth running.
    required: Vec<Interval>,
}

impl<'a> Reduction<'a> {
    /// Prepares to reduce a puzzle, keeping only the inputs that bear out `assumptions`.
    pub fn new(assumptions: Vec<Assumption>, effort: &Effort<'a>) -> Self {
        Self {
            forward: Forward::new(effort),
            assumptions,
            required: Vec::new(),
        }
    }

    pub fn graph(&self) -> &Graph {
        self.forward.graph()
    }

    /// Bounds that each node keeps on every accepted input.
    pub fn required(&self) -> &[Interval] {
        if self.required.is_empty() {
            &self.graph().ranges
        } else {
            &self.required
        }
    }

    /// After an error the graph shows how far the reduction came.
    pub fn run(&mut self, puzzle: &Puzzle, effort: &mut Effort) -> Result {
        for round in 1..=MOST_ROUNDS {
            self.assumptions.sort_unstable();
            self.forward.run(puzzle, &self.assumptions, effort)?;
            if round == MOST_ROUNDS || !self.learn(effort)? {
                break;
            }
        }
        simplify_conditions(&mut self.forward.builder.graph, effort)?;
        let graph = self.forward.graph();
        if has_only_pairs(graph) {
            self.required.clear();
            return Ok(());
        }
        find_required(graph, &mut self.required, effort)
    }

    /// Adds an assumption for each branch that can go only one way, and says whether there was any.
    pub fn learn(&mut self, effort: &mut Effort) -> Result<bool> {
        let graph = self.forward.graph();
        if graph.branches.is_empty() {
            return Ok(false);
        }
        find_required(graph, &mut self.required, effort)?;
        let known = self.assumptions.len();
        self.assumptions.reserve(graph.branches.len());
        for branch in graph
            .branches
            .iter()
            .filter(|branch| self.required[branch.node].is_point())
        {
            let side = usize::from(self.required[branch.node].low != graph.ranges[branch.node].low);
            self.assumptions.push(branch.assumption(side));
        }
        Ok(self.assumptions.len() > known)
    }

    /// The first branch in `group` that can still go both ways.
    pub fn open_branch(&self, group: Group) -> Option<&Branch> {
        let branches = &self.graph().branches;
        let mut open = group
            .nodes
            .iter()
            .filter(|&&node| !self.required()[node].is_point());
        open.find_map(|node| {
            Some(
                &branches[branches
                    .binary_search_by_key(node, |branch| branch.node)
                    .ok()?],
            )
        })
    }
}
