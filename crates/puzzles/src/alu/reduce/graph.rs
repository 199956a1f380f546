//! What a program is reduced to: nodes, each one operation on affine forms over earlier nodes, and
//! conditions on them. An input is accepted exactly if it meets all the conditions.

use std::ops::Range;

use super::branch::Branch;
use super::form::{Form, FormView, NodeId, Term};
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
    Select,
}

/// A form whose terms lie in the graph.
#[derive(Clone, Debug, Default)]
pub struct StoredForm {
    constant: Int,
    terms: Range<usize>,
}

/// One operation that is not linear, from the instruction on `line`.
#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub left: StoredForm,
    pub right: StoredForm,
    pub selector: Option<Selector>,
    pub line: u32,
}

/// Why a condition must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The comparison with this index in the puzzle's `Accept` asks for it.
    Accept(usize),
    /// The `div` or `mod` with this index would be undefined without it.
    Fault(usize),
    /// It is the outcome of the instruction with this index, which is known in advance.
    Assumption(usize),
}

/// `value` must lie in `allowed`.
#[derive(Clone, Debug)]
pub struct Condition {
    pub value: StoredForm,
    pub allowed: Interval,
    pub cause: Cause,
    pub line: u32,
}

/// A node with two values, which is all that one side of a product depends on.
#[derive(Clone, Copy, Debug)]
pub struct Selector {
    pub node: NodeId,
    /// Whether that side is greater at the greater value.
    pub rises: bool,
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
    pub branches: Vec<Branch>,
    is_refuted: bool,
    heap_words: usize,
}

impl Graph {
    /// Leaves only the digits of `puzzle`, and keeps the buffers.
    pub fn reset(&mut self, puzzle: &Puzzle) {
        // This only saves the first few steps of growth.
        let expected = (puzzle.program.instructions.len() / 4).min(1 << 14);
        self.digits = puzzle.program.inputs;
        self.operations.clear();
        self.operations.reserve(expected);
        self.terms.clear();
        self.terms.reserve(2 * expected);
        self.ranges.clear();
        self.ranges.reserve(self.digits + expected);
        self.ranges
            .extend((0..self.digits).map(|place| puzzle.range(place)));

        self.conditions.clear();
        self.conditions.reserve(expected / 4);
        self.branches.clear();
        self.branches.reserve(expected / 4);
        (self.is_refuted, self.heap_words) = (false, 0);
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
    pub fn form<'a>(&'a self, stored: &'a StoredForm) -> FormView<'a> {
        FormView {
            constant: &stored.constant,
            terms: &self.terms[stored.terms.clone()],
        }
    }

    /// The terms of both operands.
    pub fn operands<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Term> {
        self.form(&node.left)
            .terms
            .iter()
            .chain(self.form(&node.right).terms)
    }

    /// The left operand and the constant right operand of a node of this kind.
    #[inline]
    pub fn by_constant(&self, node: NodeId, kind: Kind) -> Option<(FormView<'_>, &Int)> {
        let node = self.node(node).filter(|node| node.kind == kind)?;
        Some((self.form(&node.left), self.form(&node.right).as_constant()?))
    }

    #[inline(always)]
    pub fn range(&self, form: FormView) -> Interval {
        form.range(&self.ranges)
    }

    #[inline(always)]
    pub fn store(&mut self, form: FormView) -> StoredForm {
        let start = self.terms.len();
        for term in form.terms {
            self.heap_words += term.factor.heap_words();
            self.terms.push(term.clone());
        }
        self.heap_words += form.constant.heap_words();
        StoredForm {
            constant: form.constant.clone(),
            terms: start..self.terms.len(),
        }
    }

    /// Adds a node whose value lies in `range`.
    #[inline(always)]
    pub fn push(&mut self, node: Node, range: Interval) -> NodeId {
        self.heap_words += range.heap_words();
        self.operations.push(node);
        self.ranges.push(range);
        self.ranges.len() - 1
    }

    /// Removes the latest node if it is a zero test and `form` is just that, and returns its
    /// operand.
    pub fn take_zero_test(&mut self, form: &Form) -> Option<StoredForm> {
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
            !self.is_linear(self.form(&condition.value)) && self.operations.iter().any(is_guarded);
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

    /// The form that must not be 0, if that is what `condition` says.
    pub fn as_not_equal(&self, condition: &Condition) -> Option<FormView<'_>> {
        let FormView {
            constant,
            terms: [term],
        } = self.form(&condition.value)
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

    /// The form that `condition` is about, as a reader is shown it.
    pub fn shown_form<'a>(&'a self, condition: &'a Condition) -> FormView<'a> {
        self.as_not_equal(condition)
            .unwrap_or(self.form(&condition.value))
    }

    /// Whether `form` has no nodes but digits.
    pub fn is_linear(&self, form: FormView) -> bool {
        form.terms.last().is_none_or(|term| term.node < self.digits)
    }

    /// The memory of its long numbers.
    pub fn heap_bytes(&self) -> usize {
        8 * self.heap_words
    }

    /// The memory in use. The factors allow for the tables that the later passes keep for each
    /// condition and each node.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.operations[..])
            + size_of_val(&self.terms[..])
            + 2 * size_of_val(&self.conditions[..])
            + size_of_val(&self.branches[..])
            + 4 * size_of_val(&self.ranges[..])
            + 2 * self.heap_bytes()
    }
}
