//! What a program is reduced to: nodes, each one operation on affine forms over earlier nodes, and
//! conditions on them. An input is accepted exactly if it meets all the conditions.

use std::ops::Range;

use super::form::{Form, NodeId, Sum, Term};
use super::tighten::Switch;
use crate::alu::effort::Halt;
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;

/// What a node computes from its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Product,
    /// Truncated toward zero.
    Quotient,
    /// Never negative. The left operand may be, because it is only congruent to the program's.
    Remainder,
    /// 1 if the left operand is 0, and else 0.
    IsZero,
    /// The left operand itself, standing for many terms.
    Bundle,
    /// The left operand itself, which is one of two values and so has a narrower range than its
    /// terms suggest. Unlike a bundle it is never opened.
    Choice,
}

/// A form whose terms lie in the graph.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    constant: Int,
    terms: Range<usize>,
}

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub left: Stored,
    pub right: Stored,
    pub switch: Option<Switch>,
    pub line: u32,
}

/// Why a condition must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is the result that is accepted.
    Result,
    /// The `div` or `mod` with this index would be undefined without it.
    Fault(usize),
    /// It is the outcome of the instruction with this index, which is known in advance.
    Fact(usize),
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub value: Stored,
    pub allowed: Interval,
    pub cause: Cause,
    pub line: u32,
}

/// An instruction whose result is one of two, as `node` is at the bottom or the top of its range.
#[derive(Clone, Debug)]
pub struct Fork {
    pub instruction: usize,
    pub node: NodeId,
    pub results: [Int; 2],
}

#[derive(Debug, Default)]
pub struct Graph {
    /// How many of the nodes are digits. These have no entry in `operations`.
    pub digits: usize,
    operations: Vec<Node>,
    terms: Vec<Term>,
    /// Bounds on each node, for inputs that meet the conditions of the lines before it.
    pub ranges: Vec<Interval>,
    pub conditions: Vec<Condition>,
    pub forks: Vec<Fork>,
    is_refuted: bool,
    /// The index and the line of the instruction that is being reduced.
    pub instruction: usize,
    pub line: u32,
    /// Whether any form has been long enough for a bundle.
    pub is_deep: bool,
    /// Whether a product has been seen that may be half of a choice.
    pub has_choices: bool,
    heap_words: usize,
}

impl Graph {
    /// Leaves only the digits of `puzzle`, and keeps the buffers.
    pub fn reset(&mut self, puzzle: &Puzzle) {
        let expected = (puzzle.program.instructions.len() / 4).min(1 << 14);
        self.digits = puzzle.program.inputs;
        self.operations.clear();
        self.operations.reserve(expected);
        self.terms.clear();
        self.terms.reserve(2 * expected);
        self.ranges.clear();
        self.ranges.reserve(self.digits + expected);
        self.ranges
            .extend((0..self.digits).map(|place| puzzle.choices(place).span()));
        self.has_choices = false;
        self.conditions.clear();
        self.conditions.reserve(expected / 4);
        self.forks.clear();
        self.forks.reserve(expected / 4);
        (self.is_refuted, self.is_deep, self.heap_words) = (false, false, 0);
    }

    /// The operation of a node, or `None` for a digit.
    #[inline]
    pub fn node(&self, node: NodeId) -> Option<&Node> {
        self.operations.get(node.wrapping_sub(self.digits))
    }

    /// The nodes that are not digits, operands first.
    pub fn operations(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> {
        (self.digits..self.ranges.len()).zip(&self.operations)
    }

    #[inline]
    pub fn sum<'a>(&'a self, stored: &'a Stored) -> Sum<'a> {
        Sum {
            constant: &stored.constant,
            terms: &self.terms[stored.terms.clone()],
        }
    }

    /// The terms of both operands.
    pub fn operands<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Term> {
        self.sum(&node.left)
            .terms
            .iter()
            .chain(self.sum(&node.right).terms)
    }

    /// The left operand and the constant right operand of a node of this kind.
    #[inline]
    pub fn by_constant(&self, node: NodeId, kind: Kind) -> Option<(Sum<'_>, &Int)> {
        let node = self.node(node).filter(|node| node.kind == kind)?;
        Some((self.sum(&node.left), self.sum(&node.right).as_constant()?))
    }

    #[inline(always)]
    pub fn range(&self, sum: Sum) -> Interval {
        sum.range(&self.ranges)
    }

    #[inline(always)]
    pub fn store(&mut self, sum: Sum) -> Stored {
        let start = self.terms.len();
        for term in sum.terms {
            self.heap_words += term.factor.heap_words();
            self.terms.push(term.clone());
        }
        self.heap_words += sum.constant.heap_words();
        Stored {
            constant: sum.constant.clone(),
            terms: start..self.terms.len(),
        }
    }

    /// Replaces `left` by the result of an operation, which is known to lie in `range`.
    #[inline(always)]
    pub fn apply(&mut self, kind: Kind, left: &mut Form, right: Sum, range: Interval) {
        if range.is_point() {
            return left.set_constant(range.low);
        }
        let node = Node {
            kind,
            left: self.store(left.sum()),
            right: self.store(right),
            switch: (kind == Kind::Product)
                .then(|| self.find_switch(left.sum(), right))
                .flatten(),
            line: self.line,
        };
        left.set_constant(Int::ZERO);
        left.add_term(self.ranges.len(), Int::ONE);
        self.heap_words += range.heap_words();
        self.operations.push(node);
        self.ranges.push(range);
    }

    /// Removes the latest node if it is a zero test and `form` is just that, and returns its operand.
    pub fn take_zero_test(&mut self, form: &Form) -> Option<Stored> {
        let latest = Term {
            node: self.ranges.len() - 1,
            factor: Int::ONE,
        };
        let is_latest = form.constant.is_zero() && form.terms == [latest];
        let node = self
            .operations
            .pop_if(|node| is_latest && node.kind == Kind::IsZero)?;
        self.ranges.pop();
        Some(node.left)
    }

    /// Ends the reduction on a condition that its bounds rule out. Of the others it keeps only
    /// those on which the bounds may rest, which guard a division by a register.
    #[cold]
    pub fn refute(&mut self, condition: Condition) -> Halt {
        let is_guarded = |node: &Node| {
            matches!(node.kind, Kind::Quotient | Kind::Remainder) && !node.right.terms.is_empty()
        };
        let may_rest =
            !self.is_plain(self.sum(&condition.value)) && self.operations.iter().any(is_guarded);
        self.conditions
            .retain(|other| may_rest && matches!(other.cause, Cause::Fault(_)));
        self.conditions.push(condition);
        self.is_refuted = true;
        Halt::Impossible
    }

    /// The condition on which the reduction ended, if it did. It is the last.
    pub fn refuted(&self) -> Option<&Condition> {
        self.conditions.last().filter(|_| self.is_refuted)
    }

    /// The sum that must not be 0, if that is what `condition` says.
    pub fn as_inequality(&self, condition: &Condition) -> Option<Sum<'_>> {
        let Sum {
            constant,
            terms: [term],
        } = self.sum(&condition.value)
        else {
            return None;
        };
        let (difference, _) = self.by_constant(term.node, Kind::IsZero)?;
        let allows = |value: Int| {
            condition
                .allowed
                .contains(&(constant + value * &term.factor))
        };
        (allows(Int::ZERO) && !allows(Int::ONE)).then_some(difference)
    }

    /// Whether `sum` has no nodes but digits.
    pub fn is_plain(&self, sum: Sum) -> bool {
        sum.terms.last().is_none_or(|term| term.node < self.digits)
    }

    /// The memory in use, with that of the later passes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.operations[..])
            + size_of_val(&self.terms[..])
            + 2 * size_of_val(&self.conditions[..])
            + size_of_val(&self.forks[..])
            + 4 * size_of_val(&self.ranges[..])
            + 2 * 8 * self.heap_words
    }
}
