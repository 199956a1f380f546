//! How hard a patch is, judged from the labels of its tiles.

use libm::logf as ln;

use super::patch::Patch;
use crate::tiles::compile::Pose;
use crate::tiles::model::{Side, Usage};
use crate::tiles::tuning::beam as tuning;

/// How hard the cells of a domain are to fill, before any tile is laid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Difficulty {
    /// The logarithm of the odds against two edges meeting.
    pub surprise: f32,
    /// How many poses are expected to fit a cell.
    pub choice: f32,
}

impl Difficulty {
    /// Those of the commonest domain, but with the least choice of any that is not rare. That is
    /// often the frame's.
    pub fn new(patch: &Patch) -> Self {
        let mut cells = vec![(0, 0); patch.domains.len()];
        for &(cell, domain) in &patch.cells {
            cells[domain] = (cells[domain].0 + 1, cell);
        }
        let odds = |domain: usize| Self::of(patch, domain, cells[domain].1);
        let commonest = (0..cells.len()).max_by_key(|&domain| cells[domain].0);
        let usual = commonest.map(odds).unwrap_or_default();
        let least = tuning::RARE_DOMAIN.max(patch.cells.len() / tuning::RARE_SHARE);
        let frequent = (0..cells.len()).filter(|&domain| cells[domain].0 > least);
        let choice = frequent
            .map(|domain| odds(domain).choice)
            .fold(usual.choice, f32::min);
        Self { choice, ..usual }
    }

    /// A cell pays for half of the surprise on each of its joints.
    fn of(patch: &Patch, domain: usize, cell: usize) -> Self {
        let (puzzle, poses) = (patch.kinds.puzzle, &patch.domains[domain]);
        let copies = |&pose: &Pose| match puzzle.usage() {
            Usage::Any => 1.0,
            _ => patch.piles[patch.pile_of(pose)].copies as f32,
        };
        let all = poses.iter().map(copies).sum::<f32>().max(1.0);
        let surprise = |side: Side| {
            let mut shown = vec![0.0f32; patch.labels()];
            for pose in poses {
                shown[usize::from(patch.edges[*pose as usize][side.index()])] += copies(pose);
            }
            // Where tiles do not turn, the partners lie on another side, and are about as many.
            let meeting = shown.iter().zip(&patch.partners).map(|(&own, partners)| {
                let others = partners.iter().map(|&other| shown[usize::from(other)]);
                own * others.sum::<f32>().max(own)
            });
            ln(all * all / meeting.sum::<f32>().max(1.0))
        };
        let inner = puzzle
            .shape()
            .sides()
            .filter(|&it| puzzle.border_at(cell, it).is_none());
        let (sides, total) = inner.fold((0.0f32, 0.0), |(n, sum), side| {
            (n + 1.0, sum + surprise(side))
        });
        Self {
            surprise: total / sides.max(1.0),
            choice: all * libm::expf(-total / 2.0),
        }
    }
}
