//! How readily a designer would make a set of tiles.
//!
//! Designers have habits, such as two heads and two tails on every card, or each animal once.
//! These are learnt from the set itself: for each feature, either the tiles are random, or each
//! tile copies the feature from an earlier one or draws it anew (a Dirichlet process). So a change
//! that brings a tile into line with the others gains, and in a random set none gains much.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::tiles::model::{Label, Puzzle, Tile};
use crate::tiles::tuning::odds::{NEW_PATTERN, NEW_TILE};

#[derive(Clone, Copy)]
enum Feature {
    /// Which edges show first halves.
    Halves,
    /// Which edges show the same picture.
    Pictures,
    /// The whole tile.
    Labels,
}

/// Each feature, with how many earlier tiles drawing it anew weighs as much as.
const FEATURES: [(Feature, f64); 3] = [
    (Feature::Halves, NEW_PATTERN),
    (Feature::Pictures, NEW_PATTERN),
    (Feature::Labels, NEW_TILE),
];

/// What a tile has for a feature.
#[derive(Clone, Copy)]
struct Pattern {
    /// A number of 16 bits for each edge, in the turn in which they read least.
    key: u128,
    /// The chance that a tile with random labels has it.
    chance: f64,
}

pub struct Habits<'p> {
    puzzle: &'p Puzzle,
    first_halves: Vec<bool>,
    pictures: usize,
    /// For each feature, how many faces have each pattern, and the logarithm of how much better a
    /// habit explains the typed set than chance does.
    counts: [FxHashMap<u128, f64>; 3],
    evidence: [f64; 3],
    /// Thousands of pairs of changes lead to the same few hundred tiles.
    known: RefCell<FxHashMap<Tile, [Pattern; 3]>>,
}

impl<'p> Habits<'p> {
    /// `first_halves` is for the labels as they were typed. Any later ones are their other halves.
    pub fn new(puzzle: &'p Puzzle, mut first_halves: Vec<bool>) -> Self {
        for label in puzzle.labels().skip(first_halves.len()) {
            first_halves.push(!first_halves[puzzle.partners(label)[0].index()]);
        }
        let mut habits = Self {
            puzzle,
            first_halves,
            pictures: puzzle
                .labels()
                .filter(|&it| picture(puzzle, it) == it)
                .count(),
            counts: Default::default(),
            evidence: [0.0; 3],
            known: RefCell::default(),
        };
        for (earlier, (_, _, face)) in puzzle.inventory().given_faces().enumerate() {
            for (nth, Pattern { key, chance }) in habits.patterns(face).into_iter().enumerate() {
                let (alike, novelty) =
                    (habits.counts[nth].entry(key).or_default(), FEATURES[nth].1);
                habits.evidence[nth] +=
                    libm::log((*alike / chance + novelty) / (earlier as f64 + novelty));
                *alike += 1.0;
            }
        }
        habits
    }

    /// How much likelier the set is as a design if each first tile becomes the second. A designer
    /// is as likely to have a habit as not.
    pub fn gain(&self, swaps: &[[Tile; 2]]) -> f64 {
        // A tile leaves, then one joins, and so on.
        let moves = swaps.iter().flatten().map(|&tile| self.patterns(tile));
        let moves: SmallVec<[_; 4]> = moves.zip([-1.0f64, 1.0].into_iter().cycle()).collect();
        let gains = FEATURES.iter().enumerate().map(|(nth, &(_, novelty))| {
            let mut ratio = 1.0;
            for (done, &(patterns, step)) in moves.iter().enumerate() {
                let Pattern { key, chance } = patterns[nth];
                let since = moves[..done]
                    .iter()
                    .filter(|it| it.0[nth].key == key)
                    .map(|it| it.1);
                let others =
                    self.counts[nth].get(&key).unwrap_or(&0.0) + since.sum::<f64>() + step.min(0.0);
                let weight = others / chance + novelty;
                ratio *= if step > 0.0 { weight } else { 1.0 / weight };
            }
            let has_habit = 1.0 / (1.0 + libm::exp(-self.evidence[nth]));
            has_habit * ratio + (1.0 - has_habit)
        });
        gains.product()
    }

    fn patterns(&self, tile: Tile) -> [Pattern; 3] {
        let work_out = || FEATURES.map(|(feature, _)| self.pattern(feature, tile));
        *self.known.borrow_mut().entry(tile).or_insert_with(work_out)
    }

    fn pattern(&self, feature: Feature, tile: Tile) -> Pattern {
        let puzzle = self.puzzle;
        let mut pictures = SmallVec::<[Label; 6]>::new();
        let keys = puzzle.inventory().turns().map(|turns| {
            pictures.clear();
            let numbers = tile.turned(turns).labels().map(|label| match feature {
                Feature::Halves => self.first_halves[label.index()].into(),
                Feature::Labels => label.index(),
                Feature::Pictures => {
                    let picture = picture(puzzle, label);
                    pictures.extend((!pictures.contains(&picture)).then_some(picture));
                    pictures.iter().take_while(|&&it| it != picture).count()
                }
            });
            numbers.fold(0, |key, number| key << 16 | number as u128)
        });
        let mut keys: SmallVec<[_; 6]> = keys.collect();
        keys.sort_unstable();
        keys.dedup();
        let each = |choices: usize| tile.labels().map(|_| 1.0 / choices as f64).product::<f64>();
        let chance = match feature {
            Feature::Halves => each(2),
            Feature::Labels => each(puzzle.labels().len()),
            Feature::Pictures => {
                let ways = (0..pictures.len()).map(|used| (self.pictures - used) as f64);
                ways.product::<f64>() * each(self.pictures)
            }
        };
        Pattern {
            key: keys[0],
            chance: chance * keys.len() as f64,
        }
    }
}

/// A label that stands for both halves of a picture.
fn picture(puzzle: &Puzzle, label: Label) -> Label {
    let least = puzzle
        .partners(label)
        .first()
        .map_or(label, |&it| it.min(label));
    // Where labels have several partners, the least may have a lesser one still.
    let is_least = puzzle.partners(least).first().is_none_or(|&it| it >= least);
    if is_least { least } else { label }
}
