//! The graph while a forward pass adds to it, with all that only the pass needs to know.

use super::form::{Form, FormView};
use super::graph::{Graph, Kind, Node, Selector};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;

#[derive(Debug)]
pub struct Builder {
    pub graph: Graph,
    /// Whether `div` and `mod` by a constant look into their operand. Without that, more
    /// comparisons stay open, which lets an explanation find the one that fails.
    pub fold: bool,
    /// The index and the line of the instruction that is being reduced.
    pub instruction: usize,
    pub line: u32,
    /// Whether any form has been long enough for a bundle.
    pub is_deep: bool,
    /// Whether a product has been seen that may be the `s*(b - a)` of a [`Kind::Select`].
    pub has_selects: bool,
}

impl Builder {
    pub fn new() -> Self {
        Self {
            graph: Graph::default(),
            fold: true,
            instruction: 0,
            line: 0,
            is_deep: false,
            has_selects: false,
        }
    }

    /// Starts another pass.
    pub fn reset(&mut self, puzzle: &Puzzle) {
        self.graph.reset(puzzle);
        (self.is_deep, self.has_selects) = (false, false);
    }

    /// Replaces `left` by the result of an operation, which is known to lie in `range`.
    #[inline(always)]
    pub fn apply(&mut self, kind: Kind, left: &mut Form, right: FormView, range: Interval) {
        if range.is_point() {
            return left.set_constant(range.low);
        }
        let node = Node {
            kind,
            left: self.graph.store(left.view()),
            right: self.graph.store(right),
            selector: (kind == Kind::Product)
                .then(|| find_selector(&self.graph, left.view(), right))
                .flatten(),
            line: self.line,
        };
        left.set_constant(Int::ZERO);
        left.add_term(self.graph.push(node, range), Int::ONE);
    }
}

/// The selector of a product of these sides, if it has one, and the later if it has two.
#[inline]
fn find_selector(graph: &Graph, left: FormView, right: FormView) -> Option<Selector> {
    let selector = |side: FormView| match side.terms {
        [term] if graph.ranges[term.node].width().is_one() => Some(Selector {
            node: term.node,
            rises: !term.factor.is_negative(),
        }),
        _ => None,
    };
    [left, right]
        .into_iter()
        .filter_map(selector)
        .max_by_key(|selector| selector.node)
}
