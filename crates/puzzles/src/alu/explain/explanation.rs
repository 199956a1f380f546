//! What an explanation holds.

use num_bigint::BigUint;

use super::cases::CaseSummary;
use super::formula::Definition;
use super::reasons::ExplainedCondition;
use super::stack::Stack;
use crate::alu::accept::Accept;
use crate::alu::digits::Digits;
use crate::alu::extremes::Extremes;

/// The conditions on the digits, and how the answers follow. It prints as a page of text, and
/// [`Picture`](super::Picture) draws it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// The names that the conditions use. See [`Reduced`](super::Reduced) for the notation.
    pub definitions: Vec<Definition>,
    /// The digits, in groups that do not depend on one another. If nothing is accepted, there is
    /// one group, whose conditions cannot hold.
    pub groups: Vec<DigitGroup>,
    /// The same conditions case by case, where that is plainer, and else empty.
    pub cases: Vec<CaseSummary>,
    /// The answers.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub extremes: Extremes,
    /// How many inputs are accepted, unless that is hard to tell.
    #[cfg_attr(
        feature = "serde",
        serde(serialize_with = "crate::alu::json::optional_text")
    )]
    pub count: Option<BigUint>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) background: Background,
}

/// Digits that conditions tie together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct DigitGroup {
    /// The places of the digits in the input, counted from 0.
    #[cfg_attr(
        feature = "serde",
        serde(rename = "digits", serialize_with = "crate::alu::json::digit_names")
    )]
    pub places: Vec<usize>,
    /// None for a digit that is free.
    pub conditions: Vec<ExplainedCondition>,
    /// The values that each digit has in some accepted input, unless that is hard to tell.
    pub possible: Option<Vec<Digits>>,
    /// How many ways there are to choose the digits, unless that is hard to tell.
    #[cfg_attr(
        feature = "serde",
        serde(serialize_with = "crate::alu::json::optional_text")
    )]
    pub count: Option<BigUint>,
}

/// What the page says of the puzzle and its program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Background {
    pub accept: Accept,
    pub digits: Digits,
    /// The digit that the pattern fixes at each place. Empty without a pattern.
    pub fixed: Vec<Option<u8>>,
    pub inputs: usize,
    /// The line on which each digit is read.
    pub read_on: Vec<usize>,
    pub stack: Option<Stack>,
}
