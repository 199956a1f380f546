//! The record of what a search left out. It decides whether a missing target is impossible, and
//! whether an answer is the cheapest.

use std::ops::{BitOr, BitOrAssign};

use super::cost::Cost;
use crate::numbers::Reject;

/// The kinds of expression that were left out, and the least that any of them could cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::numbers) struct Skipped {
    kinds: u8,
    least_cost: Cost,
}

impl Skipped {
    pub const NOTHING: Self = Self {
        kinds: 0,
        least_cost: Cost::MAX,
    };
    pub const LARGE: Self = Self::kind(1);
    pub const UNREPRESENTABLE: Self = Self::kind(2);
    /// Longer chains of unary operations.
    pub const CHAINS: Self = Self::kind(4);
    /// Whatever would have taken too long.
    pub const WORK: Self = Self::kind(8);

    const fn kind(kinds: u8) -> Self {
        Self {
            kinds,
            least_cost: 0,
        }
    }

    pub fn contains(self, kind: Self) -> bool {
        self.kinds & kind.kinds != 0
    }

    pub fn is_nothing(self) -> bool {
        self.kinds == 0
    }

    /// Whether an expression that was left out might cost less than `cost`.
    pub fn may_beat(self, cost: Cost) -> bool {
        self.least_cost < cost
    }

    /// The same, inside expressions that cost `cost` more.
    #[inline]
    pub fn costing(self, cost: Cost) -> Self {
        let least_cost = self.least_cost.saturating_add(cost);
        Self { least_cost, ..self }
    }

    /// The result, if there is one. A rejection that spoils a proof is noted, at `cost`.
    #[inline]
    pub fn note<T>(&mut self, result: Result<T, Reject>, cost: Cost) -> Option<T> {
        let skipped = match result {
            Ok(value) => return Some(value),
            Err(Reject::Undefined) => return None,
            Err(Reject::TooLarge) => Self::LARGE,
            Err(Reject::Unrepresentable) => Self::UNREPRESENTABLE,
        };
        *self |= skipped.costing(cost);
        None
    }
}

impl BitOr for Skipped {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self {
            kinds: self.kinds | other.kinds,
            least_cost: self.least_cost.min(other.least_cost),
        }
    }
}

impl BitOrAssign for Skipped {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl FromIterator<Self> for Skipped {
    fn from_iter<I: IntoIterator<Item = Self>>(each: I) -> Self {
        each.into_iter().fold(Self::NOTHING, BitOr::bitor)
    }
}
