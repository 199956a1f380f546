//! An expression on up to four numbers, packed into a word.

use smallvec::SmallVec;

use super::Cost;
use super::fingerprint::Fingerprint;
use super::hand::Hand;
use super::moves::{Action, Moves, Step, arrange};
use crate::numbers::expression::Term;
use crate::numbers::{Binary, Expression, Number};

/// A byte below this is a place in the hand, and any other is this plus a place among the steps.
const FIRST_STEP: u8 = 4;

/// Of two formulas the lesser is the simpler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Formula {
    length: u8,
    cost: Cost,
    /// How many right operands are more than a number, and so may need brackets.
    nested: u8,
    /// A byte for each term, with each operation after its operands and the last one lowest.
    terms: u64,
}

impl Formula {
    pub fn number(place: usize) -> Self {
        Self {
            length: 1,
            cost: 0,
            nested: 0,
            terms: place as u64,
        }
    }

    /// `step`, which has this `place` among the steps, on this formula and one of a larger part.
    #[inline]
    pub fn join(self, larger: Self, place: usize, step: &Step) -> Self {
        let [left, right] = arrange(step.smaller_left, self, larger);
        let operands = left.terms << (8 * right.length) | right.terms;
        Self {
            length: left.length + right.length + 1,
            cost: left.cost + right.cost + step.cost,
            nested: left.nested + right.nested + u8::from(right.length > 1),
            terms: operands << 8 | (u64::from(FIRST_STEP) + place as u64),
        }
    }

    pub fn uses(self) -> usize {
        usize::from(self.length).div_ceil(2)
    }

    pub fn fingerprint(self, hand: &Hand, moves: &Moves) -> Fingerprint {
        self.fold(hand, moves, Fingerprint::of_letter, Fingerprint::of)
    }

    pub fn expression(self, hand: &Hand, moves: &Moves) -> Expression {
        let terms = std::cell::RefCell::new(Vec::with_capacity(self.length.into()));
        let push = |term: Term, operands: usize| {
            terms.borrow_mut().push(term);
            operands + 1
        };
        self.fold(
            hand,
            moves,
            |number| push(Term::Leaf(number.clone().into()), 0),
            |operation, [left, right]| push(Term::Binary(operation.clone(), right), left + right),
        );
        Expression::from_terms(terms.into_inner())
    }

    fn fold<T: Copy>(
        self,
        hand: &Hand,
        moves: &Moves,
        leaf: impl Fn(&Number) -> T,
        node: impl Fn(&Binary, [T; 2]) -> T,
    ) -> T {
        let mut stack: SmallVec<[T; 4]> = SmallVec::new();
        for &term in &self.terms.to_be_bytes()[usize::from(8 - self.length)..] {
            let step = term
                .checked_sub(FIRST_STEP)
                .map(|place| &moves.steps[usize::from(place)]);
            match (step.map(|step| &step.action), &mut stack[..]) {
                (Some(Action::Apply(operation)), [.., left, right]) => {
                    *left = node(operation, [*left, *right]);
                    stack.pop();
                }
                _ => stack.push(leaf(&hand.numbers()[usize::from(term)])),
            }
        }
        stack[0]
    }
}
