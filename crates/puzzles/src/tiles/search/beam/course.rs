//! All that a beam works out before it lays its first tile.

use super::page::{Dimensions, Number};
use super::patch::Patch;
use super::processor::Processor;
use super::scan::Scan;
use super::weights::Prospects;
use crate::random::Random;
use crate::{Search, Stopped};

#[derive(Debug)]
pub struct Course<'a> {
    pub patch: &'a Patch<'a>,
    pub prospects: Prospects,
    /// For each pile, what laying one of its tiles adds to the score of any board.
    pub favours: Vec<i32>,
    pub scan: Scan<'a>,
    /// Whether every number of a board's row fits in a byte.
    pub fits_bytes: bool,
    pub dimensions: Dimensions,
    pub processor: Processor,
}

impl<'a> Course<'a> {
    pub fn new(patch: &'a Patch, random: &mut Random, cx: &'a Search) -> Result<Self, Stopped> {
        let prospects = Prospects::new(patch);
        let favours = prospects.favours(patch, random);
        let scan = Scan::new(patch, &favours, cx)?;
        let counted = patch.piles.iter().zip(&scan.counters);
        let copies = counted.filter_map(|(pile, slot)| slot.map(|_| pile.copies));
        let largest = copies.fold(patch.labels().max(prospects.span - 1), usize::max);
        let fits_bytes = largest <= <u8 as Number>::MAX;
        Ok(Self {
            dimensions: match fits_bytes {
                true => Dimensions::new::<u8>(patch.piles.len(), scan.row),
                false => Dimensions::new::<u16>(patch.piles.len(), scan.row),
            },
            patch,
            prospects,
            favours,
            scan,
            fits_bytes,
            processor: Processor::fastest(),
        })
    }
}
