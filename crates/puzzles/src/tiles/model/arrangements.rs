//! In how many ways tiles can be laid, whether or not their edges meet.

use std::f64::consts::{LN_10, LOG10_2};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::inventory::{Inventory, Usage};
use super::piece::{Face, Placement};
use super::shape::Shape;
use crate::cast::narrow;

pub(super) struct Arrangements {
    /// The cells with no placed tile, and how many of them hold a tile.
    cells: usize,
    laid: usize,
    /// The tiles for those cells, and how many of them have two faces.
    tiles: usize,
    double: usize,
    reused: bool,
    /// Independent choices: how many ways there are, and how often that choice is made.
    powers: Vec<(usize, usize)>,
}

impl Arrangements {
    pub fn new(
        inventory: &Inventory,
        cells: usize,
        missing: usize,
        placements: &[Placement],
    ) -> Self {
        let reused = inventory.usage == Usage::Any;
        let mut loose = vec![true; inventory.tiles().len()];
        let mut placed_with = [0; 2 * Shape::MAX_EDGES + 1];
        for placed in placements {
            loose[placed.tile] = reused;
            placed_with[inventory
                .pieces_of(placed.tile)
                .filter(|&it| placed.allows(it))
                .count()] += 1;
        }
        let loose = (0..loose.len()).filter(|&tile| loose[tile]);
        let tiles = loose.clone().count();
        let double = loose
            .filter(|&tile| inventory.face(tile, Face::Back).is_some())
            .count();
        let cells = cells - placements.len();
        let laid = cells - missing;
        let mut powers = Vec::from_iter(placed_with.into_iter().enumerate().skip(2));
        powers.push((inventory.turns().len(), laid));
        powers.extend(reused.then_some((tiles + double, laid)));
        Self {
            cells,
            laid,
            tiles,
            double,
            reused,
            powers,
        }
    }

    pub fn exact(&self) -> BigUint {
        let powers = self
            .powers
            .iter()
            .map(|&(ways, times)| BigUint::from(ways).pow(narrow(times)));
        powers.product::<BigUint>() * binomial(self.cells, self.laid) * self.dealt()
    }

    pub fn log10(&self) -> f64 {
        let powers = self
            .powers
            .iter()
            .map(|&(ways, times)| times as f64 * libm::log10(ways as f64));
        let factorial = |n: usize| libm::lgamma(n as f64 + 1.0) / LN_10;
        let binomial =
            factorial(self.cells) - factorial(self.laid) - factorial(self.cells - self.laid);
        let dealt = self.dealt();
        let dropped = dealt.bits().saturating_sub(64);
        let leading = (dealt >> dropped).to_f64().unwrap_or(1.0);
        powers.sum::<f64>() + binomial + libm::log10(leading) + dropped as f64 * LOG10_2
    }

    /// The ways to give each cell a face of a tile of its own, unless tiles are reused.
    fn dealt(&self) -> BigUint {
        match self.reused {
            true => 1u8.into(),
            false => {
                (1..=self.laid).map(BigUint::from).product::<BigUint>()
                    * sets(self.tiles, self.double, self.laid)
            }
        }
    }
}

fn binomial(all: usize, chosen: usize) -> BigUint {
    (0..chosen.min(all - chosen)).fold(BigUint::from(1u8), |ways, n| ways * (all - n) / (n + 1))
}

/// The ways to choose `chosen` of some tiles, and a face for each, where `double` have two faces.
fn sets(tiles: usize, double: usize, chosen: usize) -> BigUint {
    // Term by term, over how many of the chosen have two faces.
    let single = tiles - double;
    let least = chosen.saturating_sub(single);
    let mut term = (binomial(double, least) * binomial(single, chosen - least)) << least;
    let mut sum = term.clone();
    for n in least..double.min(chosen) {
        term = term * (2 * (double - n) * (chosen - n)) / ((n + 1) * (single + n + 1 - chosen));
        sum += &term;
    }
    sum
}
