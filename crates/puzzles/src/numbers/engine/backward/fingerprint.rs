//! Telling formulas apart. Each different number becomes a letter with an arbitrary residue
//! modulo a large prime, and a formula is known by its value there. Two different formulas agree
//! about once in 10^17 tries.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::numbers::engine::residue::{PRIME, difference, inverse, product, sum};
use crate::numbers::operation::Classic;
use crate::numbers::{Binary, Node, Number};

/// A formula as `top / bottom * exp(exponent)`. Dividing residues is slow, hence the fraction.
///
/// Powers go into the exponent, by a stand-in for the logarithm that changes its sign with the
/// reciprocal. So `(a^b)^c` is `a^(b*c)`, `(a/b)^(c-d)` is `(b/a)^(d-c)`, and `a / b^(c-d)` is
/// `a * b^(d-c)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fingerprint {
    top: u64,
    bottom: u64,
    exponent: u64,
}

impl Fingerprint {
    pub fn of_letter(number: &Number) -> Self {
        Self::whole(scramble(number))
    }

    /// Of an expression with no unary operation.
    pub fn of_tree(node: Node<'_>) -> Self {
        match node {
            Node::Literal(literal) => Self::of_letter(literal.value()),
            Node::Binary(operation, a, b) => Self::of(
                operation,
                [a, b].map(|operand| Self::of_tree(operand.root())),
            ),
            Node::Unary(..) => unreachable!("answers are listed for binary operations only"),
        }
    }

    pub fn of(operation: &Binary, [left, right]: [Self; 2]) -> Self {
        match operation.classic() {
            Some(Classic::Add) => left.combined(right, sum),
            Some(Classic::Sub) => left.combined(right, difference),
            Some(Classic::Mul) => left.times(right),
            Some(Classic::Div) => left.times(right.reciprocal()),
            Some(Classic::Pow) => left.to_the(right),
            _ if operation.version_in(&[Binary::root()]).is_some() => {
                right.to_the(left.reciprocal())
            }
            _ => {
                let mut operands = [left.residue(), right.residue()];
                if operation.spec().is_commutative() {
                    operands.sort_unstable();
                }
                Self::whole(scramble(&(operation.spec().name(), operands)))
            }
        }
    }

    /// What two equal formulas have in common.
    pub fn residue(self) -> u64 {
        product(self.numerator(), inverse(self.bottom))
    }

    /// Whether the two have the same residue, without the division.
    pub fn is_same(self, other: Self) -> bool {
        if self.bottom == 0 || other.bottom == 0 {
            return self.residue() == other.residue();
        }
        product(self.numerator(), other.bottom) == product(other.numerator(), self.bottom)
    }

    fn whole(top: u64) -> Self {
        Self {
            top,
            bottom: 1,
            exponent: 0,
        }
    }

    /// The top with the exponential multiplied in.
    fn numerator(self) -> u64 {
        match self.exponent {
            0 => self.top,
            exponent => product(self.top, scramble(&exponent)),
        }
    }

    fn combined(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        let top = combine(
            product(self.numerator(), other.bottom),
            product(other.numerator(), self.bottom),
        );
        Self {
            top,
            bottom: product(self.bottom, other.bottom),
            exponent: 0,
        }
    }

    fn times(self, other: Self) -> Self {
        Self {
            top: product(self.top, other.top),
            bottom: product(self.bottom, other.bottom),
            exponent: sum(self.exponent, other.exponent),
        }
    }

    fn reciprocal(self) -> Self {
        Self {
            top: self.bottom,
            bottom: self.top,
            exponent: difference(0, self.exponent),
        }
    }

    fn to_the(self, power: Self) -> Self {
        if self.top == 0 {
            return Self::whole((power.top == 0).into());
        }
        let [fraction, reciprocal] = [self, self.reciprocal()].map(|side| {
            Self {
                exponent: 0,
                ..side
            }
            .residue()
        });
        // The base -1 is its own reciprocal too, but is not 1.
        let of_sign = u64::from(fraction == PRIME - 1);
        let logarithm = sum(
            difference(scramble(&fraction), scramble(&reciprocal)),
            sum(self.exponent, of_sign),
        );
        Self {
            exponent: product(logarithm, power.residue()),
            ..Self::whole(1)
        }
    }
}

/// A residue that keeps no arithmetic relation between items. The hash alone is nearly linear.
fn scramble(item: &impl Hash) -> u64 {
    let mix = |x: u64| (x ^ x >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mix(mix(mix(FxBuildHasher.hash_one(item)))) % PRIME
}
