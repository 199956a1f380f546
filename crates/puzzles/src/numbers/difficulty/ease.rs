//! How readily people notice one step. The factors, and what they were fitted to, are in `tuning`.

use crate::numbers::answers::Answer;
use crate::numbers::expression::{Term, evaluate};
use crate::numbers::literal::Literals;
use crate::numbers::operation::{Binary, Classic, Operator};
use crate::numbers::rules::Rules;
use crate::numbers::tuning::ease;
use crate::numbers::value::{Number, SizeLimit};

/// Nobody works with longer numbers, so they are not worth computing.
pub(super) const LIMIT: SizeLimit = SizeLimit {
    bits: LONGEST as u64,
    ..SizeLimit::FULL
};

const LONGEST: usize = 64;

/// `factor` to each power up to [`LONGEST`]. `powi` may round differently between machines.
const fn powers(factor: f64) -> [f64; LONGEST + 1] {
    let (mut powers, mut exponent) = ([1.0; LONGEST + 1], 1);
    while exponent <= LONGEST {
        powers[exponent] = powers[exponent - 1] * factor;
        exponent += 1;
    }
    powers
}

/// The binary digits of the numerator.
#[inline]
fn length(number: &Number) -> usize {
    usize::try_from(number.size().numerator_bits).map_or(LONGEST, |bits| bits.min(LONGEST))
}

/// The part of a step's ease that depends on its result.
#[inline]
pub(super) fn of_result(result: &Number) -> f64 {
    const BY_LENGTH: [f64; LONGEST + 1] = powers(ease::BIT_OF_RESULT);
    let fraction = if result.is_integer() {
        1.0
    } else {
        ease::FRACTION
    };
    let negative = if result.is_negative() {
        ease::NEGATIVE
    } else {
        1.0
    };
    BY_LENGTH[length(result)] * fraction * negative
}

#[inline]
pub(super) fn of_step<const N: usize>(
    operation: &Operator<N>,
    operands: [&Number; N],
    result: &Number,
) -> f64 {
    const BY_LENGTH: [f64; LONGEST + 1] = powers(ease::BIT_OF_SHORTER_OPERAND);
    let own = match operation.classic() {
        Some(Classic::Add | Classic::Sub | Classic::Mul) => 1.0,
        Some(Classic::Div) => ease::DIVISION,
        _ => ease::OTHER_OPERATION / f64::from(operation.spec().cost()),
    };
    let (a, b) = (operands[0], operands[N - 1]);
    let equal = if N == 2 && a == b {
        ease::EQUAL_OPERANDS
    } else {
        1.0
    };
    own * equal * BY_LENGTH[length(a).min(length(b))] * of_result(result)
}

/// A way to use an operation on two numbers that were picked in their order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move<'a> {
    pub operation: &'a Binary,
    pub is_swapped: bool,
}

impl Move<'_> {
    #[inline]
    pub fn operands<'n>(self, first: &'n Number, second: &'n Number) -> [&'n Number; 2] {
        if self.is_swapped {
            [second, first]
        } else {
            [first, second]
        }
    }
}

/// A move on the numbers in two places of a hand.
pub(super) struct NextStep {
    pub first: usize,
    pub second: usize,
    pub result: Number,
    pub ease: f64,
}

/// What a person may do under some rules.
#[derive(Debug)]
pub(super) struct Model<'a> {
    pub rules: &'a Rules,
    pub moves: Vec<Move<'a>>,
    /// Whether there is nothing but `+ - * /` on the numbers as they are given.
    pub is_basic_and_plain: bool,
}

impl<'a> Model<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (operations, mut moves) = (rules.operations(), Vec::new());
        for operation in operations.binary() {
            let may_swap = !operation.spec().is_commutative() && !rules.is_in_order();
            let orders = [false].into_iter().chain(may_swap.then_some(true));
            moves.extend(orders.map(|is_swapped| Move {
                operation,
                is_swapped,
            }));
        }
        let is_basic_and_plain = operations.is_basic() && rules.literals() == Literals::Plain;
        Self {
            rules,
            moves,
            is_basic_and_plain,
        }
    }

    /// The result of a move and its ease, if the rules allow it.
    #[inline]
    pub fn apply(&self, it: Move<'_>, first: &Number, second: &Number) -> Option<(Number, f64)> {
        let operands = it.operands(first, second);
        let result = it.operation.apply_within(operands, &LIMIT).ok()?;
        let ease = of_step(it.operation, operands, &result);
        self.rules.allows_step(&result).then_some((result, ease))
    }

    /// Each step that a try may take next.
    pub fn steps(&self, numbers: &[Number]) -> Vec<NextStep> {
        let mut steps = Vec::new();
        for second in 1..numbers.len() {
            let lowest = if self.rules.is_in_order() {
                second - 1
            } else {
                0
            };
            for first in lowest..second {
                let made = (self.moves.iter())
                    .filter_map(|&it| self.apply(it, &numbers[first], &numbers[second]));
                steps.extend(made.map(|(result, ease)| NextStep {
                    first,
                    second,
                    result,
                    ease,
                }));
            }
        }
        steps
    }

    /// In how many ways a try on `size` numbers can begin with the steps that join `used` of them.
    pub fn tries(&self, size: usize, used: usize) -> f64 {
        let pairs = |n: usize| {
            if self.rules.is_in_order() {
                n - 1
            } else {
                n * (n - 1) / 2
            }
        };
        let sizes = (2..=size).rev().take(used.saturating_sub(1));
        sizes
            .map(|n| (pairs(n) * self.moves.len().max(1)) as f64)
            .product()
    }

    /// The product of the ease of all the steps of one answer.
    pub fn ease_of(&self, answer: &Answer) -> f64 {
        let expression = answer.expression();
        let joins = answer.uses().saturating_sub(expression.literals().count());
        let mut product: f64 = std::iter::repeat_n(ease::SPELLING, joins).product();
        for literal in expression.literals().filter(|it| it.is_decimal()) {
            product *= of_result(literal.value());
        }
        let _ = evaluate(expression.terms(), |applied, result| {
            product *= match (applied.operation(), applied.operands, &result) {
                (Term::Unary(operation), [a], Ok(result)) => of_step(operation, [a], result),
                (Term::Binary(operation, _), [a, b], Ok(result)) => {
                    of_step(operation, [a, b], result)
                }
                _ => 1.0,
            };
            result
        });
        product
    }
}
