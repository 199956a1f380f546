//! A route cut in two, with all that the threads of a join share.

use super::symmetry::CutSymmetries;
use super::wiring::Wiring;
use crate::cast::narrow;
use crate::tiles::compile::{Encoding, Route};
use crate::tiles::model::{Label, Puzzle, Usage};
use crate::tiles::tuning::join::{
    BLOCK_TOLERANCE, BLOCKS_PER_SHARD, COUNTED_CUTS, MOST_BLOCKS, MOST_CUTS, SHORTEST_BLOCK,
};
use crate::{Meter, Stopped};

#[derive(Clone, Debug)]
pub struct Join {
    pub encoding: Encoding,
    /// For each edge of the cut, how many codes it has.
    pub radices: Vec<u32>,
    pub symmetries: CutSymmetries,
    /// For each edge of the cut and each code, by what factor it changes the size of a layer.
    growths: Vec<Vec<f64>>,
    pub(super) wiring: Wiring,
}

impl Join {
    /// The cut after the `first_cells`, unless tiles may be left over or a layer's keys would
    /// be too wide.
    pub fn new(route: &Route, first_cells: usize) -> Option<Self> {
        let region = &*route.region;
        let is_whole = region.puzzle.usage() == Usage::All && region.case.core.cells.is_empty();
        if !is_whole || !(1..route.cells()).contains(&first_cells) {
            return None;
        }
        let encoding = Encoding::new(route)?;
        let cut: Vec<_> = encoding.entering(first_cells..route.cells()).collect();
        if encoding.choices(cut.iter().copied()) > MOST_CUTS {
            return None;
        }
        Some(Self {
            wiring: Wiring::new(&encoding, first_cells, &cut)?,
            radices: cut
                .iter()
                .map(|&edge| narrow(encoding.radix(edge)))
                .collect(),
            symmetries: CutSymmetries::new(route, &encoding, &cut),
            growths: growths(region.puzzle, &encoding, &cut),
            encoding,
        })
    }

    /// Moves `cut` on to the next that must be counted, and says whether there is one.
    pub fn next_cut(&self, cut: &mut [u32], meter: &mut Meter) -> Result<bool, Stopped> {
        while count_up(cut, &self.radices) {
            meter.tick(4)?;
            if self.symmetries.weight(cut) > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The work of each cut that must be counted, if they are few enough to list: after the cut
    /// before it, whose layers it shares as far as their codes agree, and as the first of a block.
    fn work_of_cuts(&self) -> Option<Vec<(f64, f64)>> {
        let all = self.all_cuts();
        if all * self.symmetries.count() as u64 > COUNTED_CUTS {
            return None;
        }
        let (mut cut, mut last, mut work) = (vec![0; self.radices.len()], Vec::new(), Vec::new());
        for _ in 0..all {
            if self.symmetries.weight(&cut) > 0 {
                let shared = cut.iter().zip(&last).take_while(|(new, old)| new == old);
                let layers = cut
                    .iter()
                    .zip(&self.growths)
                    .scan(1.0, |size, (&code, growths)| {
                        *size *= growths[code as usize];
                        Some(*size)
                    });
                work.push((layers.clone().skip(shared.count()).sum(), layers.sum()));
                last.clone_from(&cut);
            }
            count_up(&mut cut, &self.radices);
        }
        Some(work)
    }

    fn all_cuts(&self) -> u64 {
        self.radices.iter().map(|&radix| u64::from(radix)).product()
    }

    /// How many cuts must be counted: exactly if they are few, and otherwise a little too few.
    pub fn cuts(&self) -> u64 {
        let least = self.all_cuts().div_ceil(self.symmetries.count() as u64);
        self.work_of_cuts().map_or(least, |work| work.len() as u64)
    }

    /// The number of the first cut in each block, for blocks of about equal work. They are at most
    /// a multiple of the `shards`, and a shard gets several only if they are then still long.
    pub fn blocks(&self, shards: u64) -> Vec<u64> {
        let cuts = self.cuts();
        let each = (cuts / (shards * SHORTEST_BLOCK)).min(MOST_BLOCKS / shards);
        let blocks = (shards * each.clamp(1, BLOCKS_PER_SHARD)).min(cuts);
        let Some(work) = self.work_of_cuts().filter(|_| blocks < cuts) else {
            return (0..blocks).map(|block| block * cuts / blocks).collect();
        };
        let starts_for = |most: f64| {
            let (mut starts, mut own) = (Vec::new(), f64::INFINITY);
            for (cut, &(following, first)) in (0..).zip(&work) {
                own += following;
                if own > most {
                    starts.push(cut);
                    own = first;
                }
            }
            starts
        };
        // Bisection finds the least work for a block with which the blocks are enough.
        let (mut low, mut high) = (0.0, work.iter().map(|it| it.0 + it.1).sum::<f64>());
        while high - low > high * BLOCK_TOLERANCE {
            match low.midpoint(high) {
                middle if starts_for(middle).len() as u64 <= blocks => high = middle,
                middle => low = middle,
            }
        }
        starts_for(high)
    }
}

/// A label on the cut leaves partial boards in proportion to its edges that can face inward. Many
/// of those merge, and on MacMahon's squares the layers go as the square root.
fn growths(puzzle: &Puzzle, encoding: &Encoding, cut: &[usize]) -> Vec<Vec<f64>> {
    let mut inward = puzzle.label_counts();
    let border = puzzle.topology().outside();
    for label in border.filter_map(|(cell, side)| puzzle.border_at(cell, side)) {
        inward[label.index()] = inward[label.index()].saturating_sub(1);
    }
    let most = inward.iter().copied().max().unwrap_or(0).max(1) as f64;
    // The blank of an empty cell is none of the puzzle's labels.
    let growth =
        |label: &Label| (inward.get(label.index()).map_or(1, |&it| it.max(1)) as f64 / most).sqrt();
    let of_edge = |&edge: &usize| encoding.edges[edge].labels.iter().map(growth).collect();
    cut.iter().map(of_edge).collect()
}

/// Adds one to a number in mixed radix, and says whether that fitted.
fn count_up(digits: &mut [u32], radices: &[u32]) -> bool {
    digits.iter_mut().zip(radices).rev().any(|(digit, radix)| {
        *digit = (*digit + 1) % radix;
        *digit != 0
    })
}
