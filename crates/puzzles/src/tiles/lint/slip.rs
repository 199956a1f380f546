//! An edge that may have been typed wrongly.

use std::fmt;

use super::edge::Edge;
use crate::text::excerpt;

/// The ways to mistype an edge, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SlipKind {
    /// The label meets nothing, and is nearly the name of the right one.
    Misspelling,
    /// The label is the other half of the right one.
    SwappedHalf,
    /// Any other label.
    OtherLabel,
}

/// One edge, and what it should perhaps have been.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slip {
    /// The edge.
    pub edge: Edge,
    /// The label that it has.
    pub typed: String,
    /// The label that it should perhaps have.
    pub meant: String,
    /// What kind of slip that would be.
    pub kind: SlipKind,
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (typed, meant) = (excerpt(&self.typed), excerpt(&self.meant));
        write!(f, "{}: `{meant}` in place of `{typed}`", self.edge)?;
        f.write_str(match self.kind {
            SlipKind::Misspelling => " (a misspelling)",
            SlipKind::SwappedHalf => " (the other half)",
            SlipKind::OtherLabel => "",
        })
    }
}
