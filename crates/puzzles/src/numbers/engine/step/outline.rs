//! Ruling pairs out before a step is taken. Where roots and powers are allowed, most steps give
//! nothing that is kept: a sum of unlike roots, a huge power, a root that is not exact. A few facts
//! about each operand show that for a whole run at once, with no arithmetic on fractions.

use super::binary::{Action, Step};
use super::fused::{Fused, MOST_FACTORS};
use super::screen::mask;
use crate::numbers::Number;
use crate::numbers::engine::problem::{Limits, Skipped};
use crate::numbers::operation::Classic;
use crate::numbers::value::SizeLimit;

/// What decides whether a step on a number can give a result that is kept.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct Outline {
    /// Its root, which only a like one can be added to, or [`ANY_SURD`].
    surd: u32,
    magnitude: f32,
    /// Its odd part if it is an integer other than 0, and else infinity.
    odd_part: f32,
    /// As a base: the bits that each unit of an exponent adds, and how many square roots it takes
    /// without leaving two machine words.
    bits: f32,
    square_roots: u8,
    /// As an exponent: how many square roots its denominator takes, or [`IRRATIONAL`].
    needed_roots: u8,
}

/// What a step asks of the operand from the larger part. Steps that differ only in signs ask the same.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) enum Precondition {
    LikeRoots,
    Base,
    Exponent,
    RootedBase,
    RootedExponent,
    NearInteger,
}

impl Precondition {
    pub const COUNT: usize = 6;

    #[inline]
    pub fn of(step: &Step) -> Option<Self> {
        Some(match (&step.action, step.classic(), step.smaller_left) {
            (_, Some(Classic::Add | Classic::Sub), _) => Self::LikeRoots,
            (_, Some(Classic::Pow), false) => Self::Base,
            (_, Some(Classic::Pow), true) => Self::Exponent,
            (Action::Fused(Fused::RootedPower { .. }), _, false) => Self::RootedBase,
            (Action::Fused(Fused::RootedPower { .. }), _, true) => Self::RootedExponent,
            (Action::Fused(Fused::FactorialRatio { .. }), ..) => Self::NearInteger,
            (Action::Apply(_), ..) => return None,
        })
    }

    /// What a pair that does not meet it is skipped as.
    pub fn skipped(self) -> Skipped {
        match self {
            Self::LikeRoots => Skipped::UNREPRESENTABLE,
            Self::Base | Self::Exponent => Skipped::LARGE,
            // A fused step only adds to the plain ones, which note what they skip.
            Self::RootedBase | Self::RootedExponent | Self::NearInteger => Skipped::NOTHING,
        }
    }
}

/// That of 0, which may be added to anything, and of a long number, whose root is not known.
const ANY_SURD: u32 = u32::MAX;

/// Only a base of 1 has a power to such an exponent.
const IRRATIONAL: u8 = u8::MAX;

/// The square roots of a base that can take those of any fraction as an exponent.
const ANY_ROOTS: u8 = IRRATIONAL - 1;

impl Outline {
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the floats are estimates, and a word has at most 64 zeros"
    )]
    pub fn of(number: &Number) -> Self {
        let magnitude = number.to_f64().abs();
        let (bits, square_roots) = match number.surd() {
            // Such powers are trivial or undefined, which is left to the arithmetic.
            _ if !number.is_positive() || *number == Number::ONE => (0.0, IRRATIONAL),
            None => (number.bits_per_power(), ANY_ROOTS),
            Some(_) => (number.bits_per_power(), short_square_roots(number)),
        };
        let integer = number.to_i64().filter(|&integer| integer != 0);
        let odd_part = integer.map(|integer| (integer >> integer.trailing_zeros()).unsigned_abs());
        Self {
            surd: number
                .surd()
                .filter(|_| !number.is_zero())
                .unwrap_or(ANY_SURD),
            magnitude: magnitude as f32,
            odd_part: odd_part.map_or(f32::INFINITY, |odd| odd as f32),
            bits: bits as f32,
            square_roots,
            needed_roots: match number.fraction() {
                Some((_, denominator)) => denominator.trailing_zeros() as u8,
                None if number.is_rational() => 0,
                None => IRRATIONAL,
            },
        }
    }

    /// A bit for each operand of `run` that meets `precondition` beside this one from the smaller part.
    pub fn meeting(&self, precondition: Precondition, run: &[Self], limits: &Limits) -> u64 {
        // One bit more allows for the rounding.
        let most = (limits.integer_bits + 1) as f32;
        let spare_roots = if limits.size.allows_heap {
            ANY_ROOTS
        } else {
            0
        };
        let has_power = |base: &Self, exponent: &Self| {
            // A square may be long and still be kept, as that of the root of a factorial.
            let is_too_long = (base.bits * exponent.magnitude > most) & (exponent.magnitude > 2.0);
            !is_too_long & (exponent.needed_roots <= base.square_roots.max(spare_roots))
        };
        let has_rooted_power = |base: &Self, exponent: &Self| {
            let further = if limits.every_root {
                base.square_roots.max(spare_roots)
            } else {
                0
            };
            let has_roots = (further > 0) | (exponent.odd_part < exponent.magnitude);
            has_roots
                & (base.bits * exponent.odd_part <= most * f32::from(1_u16 << further.min(15)))
        };
        let is_like = |other: &Self| {
            (other.surd == self.surd) | (other.surd == ANY_SURD) | (self.surd == ANY_SURD)
        };
        let is_near = |other: &Self| (other.magnitude - self.magnitude).abs() <= MOST_FACTORS;
        match precondition {
            Precondition::LikeRoots => mask(run, is_like),
            Precondition::Base => mask(run, |base| has_power(base, self)),
            Precondition::Exponent => mask(run, |exponent| has_power(self, exponent)),
            Precondition::RootedBase => mask(run, |base| has_rooted_power(base, self)),
            Precondition::RootedExponent => mask(run, |exponent| has_rooted_power(self, exponent)),
            Precondition::NearInteger => {
                mask(run, |other| is_near(other) & (other.needed_roots == 0))
            }
        }
    }
}

/// For a short number above 0 other than 1.
fn short_square_roots(number: &Number) -> u8 {
    let limit = SizeLimit {
        allows_heap: false,
        ..SizeLimit::FULL
    };
    let (mut root, mut count) = (number.clone(), 0);
    while let Ok(next) = root.sqrt_within(&limit) {
        (root, count) = (next, count + 1);
    }
    count
}
