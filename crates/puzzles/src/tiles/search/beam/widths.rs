//! How many boards a beam keeps after each cell. Width is worth most where there is least choice.

use std::collections::VecDeque;
use std::ops::Range;

use super::weights::Prospects;
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::beam::WIDTH;

#[derive(Debug)]
pub struct Widths {
    /// For each cell that is still to come, and their sum.
    planned: VecDeque<f64>,
    to_come: f64,
    widest: f64,
}

impl Widths {
    /// Shares `boards` out among some cells, with no more than `widest` for any.
    pub fn new(prospects: &Prospects, depths: Range<usize>, boards: f64, widest: usize) -> Self {
        let share = |depth| f64::from(libm::expf(prospects.at(&WIDTH, depth)));
        let mut planned: VecDeque<_> = depths.map(share).collect();
        let widest = widest as f64;
        let scale = boards / planned.iter().sum::<f64>();
        planned.iter_mut().for_each(|width| *width *= scale);
        // What the cells at the limit cannot take goes to the others.
        for _ in 0..4 {
            (planned.iter_mut()).for_each(|width| *width = width.clamp(1.0, widest));
            let full: f64 = planned.iter().filter(|&&it| it >= widest).sum();
            let rest = planned.iter().sum::<f64>() - full;
            for width in planned.iter_mut().filter(|it| **it < widest) {
                *width = (*width * (boards - full) / rest).clamp(1.0, widest);
            }
        }
        Self {
            to_come: planned.iter().sum(),
            planned,
            widest,
        }
    }

    /// The width that is planned after the first cell.
    pub fn first(&self) -> usize {
        whole(self.planned.front().copied().unwrap_or(1.0))
    }

    pub fn limit(&mut self, widest: usize) {
        self.widest = self.widest.min(widest.max(1) as f64);
    }

    /// The width after the next cell, where this many boards can still be `afforded`.
    pub fn next(&mut self, afforded: Option<f64>) -> usize {
        let scale = afforded.map_or(1.0, |boards| boards / self.to_come.max(1.0));
        let planned = self.planned.pop_front().unwrap_or(1.0);
        self.to_come -= planned;
        whole((planned * scale).clamp(1.0, self.widest))
    }
}
