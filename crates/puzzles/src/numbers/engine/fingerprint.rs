//! Telling formulas apart. Each different number becomes a letter with an arbitrary residue
//! modulo a large prime, and a formula is known by its value there. Two different formulas agree
//! about once in 10^17 tries.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::numbers::operation::Classic;
use crate::numbers::{Binary, Number};

const PRIME: u64 = (1 << 61) - 1;

/// A fraction, because dividing residues is slow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fingerprint {
    top: u64,
    bottom: u64,
    /// The base and the exponent of a power, so that `(a^b)^c` is the same as `a^(b*c)`.
    power: Option<(u64, u64)>,
}

impl Fingerprint {
    pub fn of_letter(number: &Number) -> Self {
        Self {
            top: scramble(number),
            bottom: 1,
            power: None,
        }
    }

    pub fn of(operation: &Binary, [left, right]: [Self; 2]) -> Self {
        let (a, b, c, d) = (left.top, left.bottom, right.top, right.bottom);
        let mut power = None;
        let (top, bottom) = match operation.classic() {
            Some(Classic::Add) => ((product(a, d) + product(c, b)) % PRIME, product(b, d)),
            Some(Classic::Sub) => (
                (product(a, d) + PRIME - product(c, b)) % PRIME,
                product(b, d),
            ),
            Some(Classic::Mul) => (product(a, c), product(b, d)),
            Some(Classic::Div) => (product(a, d), product(b, c)),
            Some(Classic::Pow) => {
                let (base, exponent) = left.power.unwrap_or_else(|| (left.residue(), 1));
                (
                    scramble(power.insert((base, product(exponent, right.residue())))),
                    1,
                )
            }
            _ => {
                let mut operands = [left.residue(), right.residue()];
                if operation.spec().is_commutative() {
                    operands.sort_unstable();
                }
                (scramble(&(operation.spec().name(), operands)), 1)
            }
        };
        Self { top, bottom, power }
    }

    pub fn residue(&self) -> u64 {
        product(self.top, inverse(self.bottom))
    }
}

impl PartialEq for Fingerprint {
    fn eq(&self, other: &Self) -> bool {
        product(self.top, other.bottom) == product(other.top, self.bottom)
    }
}

/// A residue that keeps no arithmetic relation between items. The hash alone is nearly linear.
fn scramble(item: &impl Hash) -> u64 {
    let mix = |x: u64| (x ^ x >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mix(mix(mix(FxBuildHasher.hash_one(item)))) % PRIME
}

fn product(a: u64, b: u64) -> u64 {
    let wide = u128::from(a) * u128::from(b);
    ((wide as u64 & PRIME) + (wide >> 61) as u64) % PRIME
}

/// By the extended Euclidean algorithm.
fn inverse(a: u64) -> u64 {
    let (mut rests, mut factors) = ((PRIME, a), (0_i64, 1_i64));
    while rests.1 != 0 {
        let quotient = rests.0 / rests.1;
        rests = (rests.1, rests.0 % rests.1);
        factors = (factors.1, factors.0 - quotient as i64 * factors.1);
    }
    factors.0.rem_euclid(PRIME as i64) as u64
}
