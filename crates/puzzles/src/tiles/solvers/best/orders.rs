//! Choosing how a beam goes over the board, by the results of narrow beams.
//!
//! One trial says little, and the combinations are many. So the view, the head, the tail and
//! whether the deal is kept are each judged alone, by how the trials that had them did against the
//! others.

use indexmap::IndexSet;
use rand::Rng;
use rustc_hash::FxBuildHasher;

use super::order::{CellOrder, breadth};
use crate::random::Random;
use crate::tiles::compile::View;
use crate::tiles::model::Puzzle;
use crate::tiles::tuning::best::{BAND_UNIT, DOUBT, FORGETTING, HEADS, NO_BOARD, TAILS};

/// How one beam goes over the board.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub order: CellOrder,
    /// Whether the frame keeps the tiles that the record has there.
    /// See [`Patch::new`](crate::tiles::search::beam::Patch::new).
    pub keeps_deal: bool,
    /// The numbers of its view, head, tail and choice of deal.
    options: [usize; 4],
}

/// The trials that had one option.
#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    trials: f64,
    /// The sum of their mismatches above those of the trials beside them.
    excess: f64,
}

#[derive(Debug)]
pub struct Orders {
    /// The options for each, with the likeliest first.
    pub views: Vec<View>,
    heads: Vec<usize>,
    tails: Vec<usize>,
    standings: [Vec<Standing>; 4],
    /// How far the latest trials lay from their mean.
    spread: f64,
}

impl Orders {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.topology();
        let placed = puzzle.placements().iter().map(|&it| puzzle.cell_of(it));
        let mut views = View::all(board, placed).into_vec();
        let shortest = breadth(board, views[0]);
        views.retain(|&view| breadth(board, view) <= shortest + shortest / 4);
        let unit = (shortest / BAND_UNIT).max(1);
        let heads = HEADS.map(|units| (units * shortest / BAND_UNIT).max(1));
        let heads = Vec::from_iter(IndexSet::<_, FxBuildHasher>::from_iter(heads));
        let tails =
            TAILS.map(|units| (shortest / 4).saturating_add_signed(units * unit.cast_signed()));
        let deals = 1 + usize::from(puzzle.has_border());
        let counts = [views.len(), heads.len(), tails.len(), deals];
        Self {
            views,
            heads,
            tails: tails.to_vec(),
            standings: counts.map(|count| vec![Standing::default(); count]),
            spread: 1.0,
        }
    }

    /// The recipe that has done best.
    pub fn best(&self) -> Recipe {
        self.recipe(|_| 0.0)
    }

    /// A recipe to try. Options that have had few trials get the benefit of the doubt.
    pub fn next(&self, random: &mut Random) -> Recipe {
        let doubt = |trials: f64| DOUBT * self.spread / (trials + 1.0).sqrt();
        self.recipe(|trials| -doubt(trials) * random.random::<f64>())
    }

    fn recipe(&self, mut luck: impl FnMut(f64) -> f64) -> Recipe {
        let options = self.standings.each_ref().map(|standings| {
            let mut rating = |it: &Standing| it.excess / (it.trials + 1.0) + luck(it.trials);
            let rated = standings.iter().map(&mut rating).enumerate();
            rated
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map_or(0, |(option, _)| option)
        });
        let order = CellOrder {
            view: self.views[options[0]],
            head: self.heads[options[1]],
            tail: self.tails[options[2]],
        };
        Recipe {
            order,
            keeps_deal: options[3] == 1,
            options,
        }
    }

    /// Takes in the merits of trials of one width. One that found no board has none.
    pub fn learn(&mut self, trials: &[(Recipe, Option<f64>)]) {
        let worst = trials.iter().filter_map(|it| it.1).fold(0.0, f64::max);
        let merits = trials.iter().map(|it| it.1.unwrap_or(worst + NO_BOARD));
        let mean = merits.clone().sum::<f64>() / trials.len() as f64;
        let excesses = merits.map(|merit| merit - mean);
        let distance = excesses.clone().map(f64::abs).sum::<f64>() / trials.len() as f64;
        self.spread = self.spread.midpoint(distance);
        for ((recipe, _), excess) in trials.iter().zip(excesses) {
            for (standings, option) in self.standings.iter_mut().zip(recipe.options) {
                standings[option].trials += 1.0;
                standings[option].excess += excess;
            }
        }
    }

    /// Makes the trials so far count for less, since wider ones follow.
    pub fn forget(&mut self) {
        for standing in self.standings.iter_mut().flatten() {
            standing.trials *= FORGETTING;
            standing.excess *= FORGETTING;
        }
    }
}
