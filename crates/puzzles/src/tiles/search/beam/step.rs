//! All that the inner loops read while one cell is filled.

use super::page::{Count, Layout};
use super::patch::Patch;
use super::processor::Processor;
use super::scan::{Scan, Visit};
use super::tables::Tables;
use super::weights::{Outlook, Weights};

#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub patch: &'a Patch<'a>,
    pub scan: &'a Scan<'a>,
    pub outlook: &'a Outlook,
    pub favours: &'a [i32],
    pub layout: Layout,
    pub processor: Processor,
    pub visit: &'a Visit,
    pub weights: &'a Weights,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub tables: Option<&'a Tables>,
    /// Boards must have fewer mismatches than this.
    pub bound: u32,
}

impl Step<'_> {
    /// A pile's favour is for its first tile. This is what it lacks of that on a board with `row`.
    #[inline]
    pub fn favour_lost<C: Count>(&self, pile: usize, row: &[C]) -> i32 {
        let worth = &self.outlook.copies;
        let lost = |slot: usize| worth[self.patch.piles[pile].copies] - worth[row[slot].get()];
        self.scan.counters[pile].map_or(0, lost)
    }
}
