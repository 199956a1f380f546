//! The three counts, from counts by the frontier.
//!
//! Let `k` symmetries take a solution to a solution, and let `s` of them keep it. Then its class
//! has `k / s` members, so `distinct` is the sum of `s / k` over the solutions. That is summed here
//! symmetry by symmetry, over the solutions that each keeps. With no tile placed, `k` is the size
//! of the group and this is Burnside's lemma.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use rustc_hash::FxHashSet;

use super::frontier::Frontier;
use super::looks::Looks;
use super::quotient::{Quotient, narrowest_order};
use crate::tiles::compile::Fold;
use crate::tiles::model::{Puzzle, Symmetry};
use crate::{Meter, Reservation, Search, Stopped};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    pub labelled: BigUint,
    pub solutions: BigUint,
    pub distinct: BigUint,
}

/// Counts the solutions of a puzzle whose tiles are reused.
pub fn count(puzzle: &Puzzle, cx: &Search) -> Result<Sums, Stopped> {
    let (looks, meter) = (Looks::new(puzzle), &mut cx.meter());
    let counter = Counter::new(&looks, cx)?;
    let solutions = counter.solutions(false, meter)?;
    if solutions == BigUint::ZERO {
        return Ok(Sums::default());
    }
    let labelled = match looks.has_twins() {
        true => counter.solutions(true, meter)?,
        false => solutions.clone(),
    };
    let distinct = counter.distinct(&solutions, meter)?;
    Ok(Sums {
        labelled,
        solutions,
        distinct,
    })
}

/// Whether there is a solution.
pub fn is_solvable(looks: &Looks, cx: &Search) -> Result<bool, Stopped> {
    Ok(Counter::new(looks, cx)?.solutions(false, &mut cx.meter())? != BigUint::ZERO)
}

struct Counter<'a> {
    looks: &'a Looks<'a>,
    order: Vec<u32>,
    _memory: Reservation<'a>,
}

impl<'a> Counter<'a> {
    fn new(looks: &'a Looks, cx: &'a Search) -> Result<Self, Stopped> {
        let board = looks.puzzle.topology();
        let bytes = size_of::<u32>() + Quotient::BYTES_PER_CELL + Frontier::BYTES_PER_CELL;
        let memory = cx.reserve(bytes * board.cells())?;
        cx.step(8 * board.cells() as u64)?;
        Ok(Self {
            looks,
            order: narrowest_order(board),
            _memory: memory,
        })
    }

    /// The solutions that a symmetry keeps, by how many of their `images` keep the placed tiles.
    fn kept_by(
        &self,
        symmetry: Symmetry,
        images: &[Symmetry],
        labelled: bool,
        meter: &mut Meter,
    ) -> Result<BTreeMap<usize, BigUint>, Stopped> {
        let puzzle = self.looks.puzzle;
        let tests = images.len().saturating_mul(puzzle.placements().len());
        let _memory = meter
            .search()
            .reserve(tests.saturating_mul(Frontier::BYTES_PER_TEST))?;
        meter.tick(8 * (self.order.len() + tests) as u64)?;
        let quotient = Quotient::new(puzzle.topology(), &self.order, symmetry);
        Frontier::new(self.looks, &quotient, images).count(labelled, meter)
    }

    fn solutions(&self, labelled: bool, meter: &mut Meter) -> Result<BigUint, Stopped> {
        let boards = self.kept_by(Symmetry::IDENTITY, &[], labelled, meter)?;
        Ok(boards.into_values().sum())
    }

    fn distinct(&self, solutions: &BigUint, meter: &mut Meter) -> Result<BigUint, Stopped> {
        let (puzzle, board) = (self.looks.puzzle, self.looks.puzzle.topology());
        let size = puzzle.symmetries().count();
        let _memory = meter.search().reserve(4 * size * size_of::<Symmetry>())?;
        let group = Vec::from_iter(puzzle.symmetries());
        let images = if puzzle.placements().is_empty() {
            &[]
        } else {
            &group[..]
        };
        // For each `k`, the sum of `s` over the solutions that have it.
        let mut sums = BTreeMap::<usize, BigUint>::new();
        let mut done = FxHashSet::default();
        for (nth, &symmetry) in group.iter().enumerate() {
            if done.contains(&symmetry) {
                continue;
            }
            // The symmetries that have the same powers keep the same boards.
            let fold = Fold::new(board, symmetry);
            let alike = fold.generators();
            let alike = alike.filter(|&power| done.insert(power)).count();
            let kept = match nth {
                0 if images.is_empty() => [(0, solutions.clone())].into(),
                _ => self.kept_by(symmetry, images, false, meter)?,
            };
            for (obeyed, boards) in kept {
                *sums.entry(size - images.len() + obeyed).or_default() += boards * alike;
            }
        }
        Ok(sums.into_iter().map(|(k, sum)| sum / k).sum())
    }
}
