//! The record of what a search left out, which decides whether a missing target is impossible.

use std::ops::{BitOr, BitOrAssign};

use crate::numbers::Reject;

/// The kinds of value that a search left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Skipped(u8);

impl Skipped {
    pub const NOTHING: Self = Self(0);
    pub const LARGE: Self = Self(1);
    pub const UNREPRESENTABLE: Self = Self(2);
    pub const CHAINS: Self = Self(4);
    /// A round was cut short because it would take too long.
    pub const WORK: Self = Self(8);

    pub fn contains(self, kind: Self) -> bool {
        self.0 & kind.0 != 0
    }

    /// The result, if there is one. A rejection that spoils a proof is noted.
    #[inline]
    pub fn note<T>(&mut self, result: Result<T, Reject>) -> Option<T> {
        result.inspect_err(|&reject| *self |= reject.into()).ok()
    }
}

impl From<Reject> for Skipped {
    #[inline]
    fn from(reject: Reject) -> Self {
        match reject {
            Reject::Undefined => Self::NOTHING,
            Reject::TooLarge => Self::LARGE,
            Reject::Unrepresentable => Self::UNREPRESENTABLE,
        }
    }
}

impl BitOr for Skipped {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Skipped {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
