//! From a program to conditions on its digits, by arithmetic alone.
//!
//! The forward pass turns registers into affine forms with bounds. The backward pass finds the
//! comparisons that can come out only one way on an accepted input. With those as constants, the
//! forward pass sees further, and so on until nothing new is found.

mod arithmetic;
mod backward;
mod bundle;
mod conditions;
mod form;
mod forward;
mod graph;
mod instruction;
mod parts;
mod tighten;

pub(super) use form::{Form, NodeId, Sum, Term};
pub(super) use forward::{Fact, Forward};
pub(super) use graph::{Cause, Condition, Fork, Graph, Kind, Node};
pub(super) use parts::{Part, Parts};

use super::effort::{Effort, Result};
use super::interval::Interval;
use super::puzzle::Puzzle;

/// Puzzles take two rounds. A program that gives up one fact a round is left to the search.
const MOST_ROUNDS: usize = 12;

#[derive(Debug)]
pub(super) struct Reduction<'a> {
    pub forward: Forward<'a>,
    /// In the order of their instructions.
    pub facts: Vec<Fact>,
    /// Empty if the last backward pass was not worth running.
    needs: Vec<Interval>,
}

impl<'a> Reduction<'a> {
    /// Prepares to reduce a puzzle, keeping only the inputs that bear out `facts`.
    pub fn new(facts: Vec<Fact>, effort: &Effort<'a>) -> Self {
        Self {
            forward: Forward::new(effort),
            facts,
            needs: Vec::new(),
        }
    }

    pub fn graph(&self) -> &Graph {
        &self.forward.graph
    }

    /// Bounds that each node keeps on every accepted input.
    pub fn needs(&self) -> &[Interval] {
        if self.needs.is_empty() {
            &self.graph().ranges
        } else {
            &self.needs
        }
    }

    /// After an error the graph shows how far the reduction came.
    pub fn run(&mut self, puzzle: &Puzzle, effort: &mut Effort) -> Result {
        for round in 1..=MOST_ROUNDS {
            self.facts.sort_unstable();
            self.forward.run(puzzle, &self.facts, effort, |_, _| {})?;
            if round == MOST_ROUNDS || !self.learn(effort)? {
                break;
            }
        }
        self.forward.graph.simplify_conditions(effort)?;
        let graph = &self.forward.graph;
        if graph.has_only_pairs() {
            self.needs.clear();
            return Ok(());
        }
        graph.find_needs(&mut self.needs, effort)
    }

    /// Adds a fact for each fork that can go only one way, and says whether there was any.
    pub fn learn(&mut self, effort: &mut Effort) -> Result<bool> {
        let graph = &self.forward.graph;
        if graph.forks.is_empty() {
            return Ok(false);
        }
        graph.find_needs(&mut self.needs, effort)?;
        let known = self.facts.len();
        self.facts.reserve(graph.forks.len());
        for fork in graph
            .forks
            .iter()
            .filter(|fork| self.needs[fork.node].is_point())
        {
            let side = usize::from(self.needs[fork.node].low != graph.ranges[fork.node].low);
            self.facts.push(fork.fact(side));
        }
        Ok(self.facts.len() > known)
    }

    /// The first fork in `part` that can still go both ways.
    pub fn open_fork(&self, part: Part) -> Option<&Fork> {
        let forks = &self.graph().forks;
        let mut open = part
            .nodes
            .iter()
            .filter(|&&node| !self.needs()[node].is_point());
        open.find_map(|node| Some(&forks[forks.binary_search_by_key(node, |fork| fork.node).ok()?]))
    }
}

impl Fork {
    /// The facts of the two cases into which this splits a case with `facts`.
    pub fn halves(&self, facts: &[Fact]) -> [Vec<Fact>; 2] {
        [0, 1].map(|side| [facts, &[self.fact(side)]].concat())
    }

    /// The fact that the instruction has its first or its second result.
    fn fact(&self, side: usize) -> Fact {
        Fact {
            instruction: self.instruction,
            result: self.results[side].clone(),
        }
    }
}
