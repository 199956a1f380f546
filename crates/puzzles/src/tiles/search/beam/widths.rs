//! How many boards a beam keeps after each cell. Width is worth most where there is least choice.

use super::weights::Prospects;
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::beam::WIDTH;

#[derive(Debug)]
pub struct Widths {
    planned: Vec<f64>,
    /// The sum of those that are still to come.
    to_come: f64,
    widest: f64,
}

impl Widths {
    /// Shares `boards` out among the cells, with no more than `widest` for any.
    pub fn new(prospects: &Prospects, cells: usize, boards: f64, widest: usize) -> Self {
        let share = |depth| f64::from(libm::expf(prospects.at(&WIDTH, depth)));
        let (mut planned, widest): (Vec<_>, _) = ((0..cells).map(share).collect(), widest as f64);
        // What the cells at the limit cannot take goes to the others.
        for _ in 0..4 {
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

    pub fn limit(&mut self, widest: usize) {
        self.widest = self.widest.min(widest.max(1) as f64);
    }

    /// The width after cell number `depth`, where this many boards can still be `afforded`.
    pub fn next(&mut self, depth: usize, afforded: Option<f64>) -> usize {
        let scale = afforded.map_or(1.0, |boards| boards / self.to_come.max(1.0));
        self.to_come -= self.planned[depth];
        whole((self.planned[depth] * scale).clamp(1.0, self.widest))
    }
}
