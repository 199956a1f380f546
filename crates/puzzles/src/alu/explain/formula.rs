//! The pieces of a simplified program, as users get them.

use std::fmt;

/// A name for a value, such as `t1 = (d1 + d2) mod 7`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Definition {
    /// `t1`, `t2` and so on.
    pub name: String,
    /// A formula in the digits and the earlier names.
    pub formula: String,
    /// The line that computes the value.
    pub line: usize,
}

impl Definition {
    /// The memory that it takes, with its share of a list.
    pub(super) fn bytes(&self) -> usize {
        2 * size_of::<Self>() + self.formula.capacity()
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} = {}", self.name, self.formula))
    }
}

/// A condition that every accepted input meets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Requirement {
    /// Such as `d4 = d3 + 4`.
    pub formula: String,
    /// The line that it comes from.
    pub line: usize,
}

impl Requirement {
    /// The memory that it takes, with its share of a list.
    pub(super) fn bytes(&self) -> usize {
        2 * size_of::<Self>() + self.formula.capacity()
    }
}
