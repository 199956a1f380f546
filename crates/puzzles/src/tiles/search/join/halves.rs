//! A route cut in two, with all that the threads of a join share.

use super::layout::Layout;
use super::symmetry::CutSymmetries;
use crate::cast::narrow;
use crate::tiles::compile::{Encoding, Route};
use crate::tiles::model::Usage;
use crate::tiles::tuning::join::MOST_CUTS;

#[derive(Clone, Debug)]
pub struct Join {
    pub encoding: Encoding,
    /// For each edge of the cut, how many codes it has.
    pub radices: Vec<u32>,
    pub symmetries: CutSymmetries,
    pub(super) layout: Layout,
}

impl Join {
    /// The cut after the first `half` cells, unless tiles may be left over or a layer's keys would
    /// be too wide.
    pub fn new(route: &Route, half: usize) -> Option<Self> {
        let region = &*route.region;
        let is_whole = region.puzzle.usage() == Usage::All && region.case.core.cells.is_empty();
        if !is_whole || !(1..route.cells()).contains(&half) {
            return None;
        }
        let encoding = Encoding::new(route)?;
        let cut: Vec<_> = encoding.entering(half..route.cells()).collect();
        if encoding.choices(cut.iter().copied()) > MOST_CUTS {
            return None;
        }
        Some(Self {
            layout: Layout::new(&encoding, half, &cut)?,
            radices: cut
                .iter()
                .map(|&edge| narrow(encoding.radix(edge)))
                .collect(),
            symmetries: CutSymmetries::new(route, &encoding, &cut),
            encoding,
        })
    }
}
