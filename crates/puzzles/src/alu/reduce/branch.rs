//! Instructions that have one of two results, and assumptions about which.

use super::form::NodeId;
use crate::alu::int::Int;

/// The result of the instruction with this index. It is either proved for every accepted input, or
/// it picks out one case of a split.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assumption {
    pub instruction: usize,
    pub result: Int,
}

/// An instruction with two possible results, usually an `eql`. It has the first if `node` is at
/// the bottom of its range, and the second if it is at the top.
#[derive(Clone, Debug)]
pub struct Branch {
    pub instruction: usize,
    pub node: NodeId,
    pub results: [Int; 2],
}

impl Branch {
    /// The assumption that the instruction has its first or its second result.
    pub fn assumption(&self, side: usize) -> Assumption {
        Assumption {
            instruction: self.instruction,
            result: self.results[side].clone(),
        }
    }

    /// The assumptions of the two cases into which this splits a case with `assumptions`.
    pub fn halves(&self, assumptions: &[Assumption]) -> [Vec<Assumption>; 2] {
        [0, 1].map(|side| [assumptions, &[self.assumption(side)]].concat())
    }
}
