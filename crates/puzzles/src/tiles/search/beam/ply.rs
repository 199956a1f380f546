//! All that the inner loops read while one cell is filled.

use super::course::Course;
use super::moves::{Move, pose_of};
use super::page::{Dimensions, Number};
use super::patch::Patch;
use super::processor::Processor;
use super::scan::{Scan, Visit};
use super::tables::Tables;
use super::weights::{Prospects, Weights};

#[derive(Clone, Copy, Debug)]
pub struct Ply<'a> {
    pub patch: &'a Patch<'a>,
    pub scan: &'a Scan<'a>,
    pub prospects: &'a Prospects,
    pub favours: &'a [i32],
    pub dimensions: Dimensions,
    pub processor: Processor,
    pub visit: &'a Visit,
    pub weights: &'a Weights,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub tables: Option<&'a Tables>,
    /// Boards must have fewer mismatches than this.
    pub bound: u32,
}

impl<'a> Ply<'a> {
    /// The ply that fills the next cell of boards with `depth` cells.
    pub fn new(
        course: &'a Course<'a>,
        depth: usize,
        (weights, tables): (&'a Weights, Option<&'a Tables>),
        bound: u32,
    ) -> Self {
        Self {
            patch: course.patch,
            scan: &course.scan,
            prospects: &course.prospects,
            favours: &course.favours,
            dimensions: course.dimensions,
            processor: course.processor,
            visit: &course.scan.visits[depth],
            weights,
            tables,
            bound,
        }
    }

    /// The pile that a move draws from.
    #[inline(always)]
    pub fn pile_of(&self, mv: Move) -> usize {
        self.patch.pile_of(pose_of(mv))
    }

    /// A pile's favour is that of its first tile. This is how much less its next tile is worth on
    /// a board with `row`.
    #[inline]
    pub fn favour_lost<N: Number>(&self, pile: usize, row: &[N]) -> i32 {
        let worth = &self.prospects.copies;
        let lost = |slot: usize| worth[self.patch.piles[pile].copies] - worth[row[slot].get()];
        self.scan.counters[pile].map_or(0, lost)
    }
}
