//! How likely a designer is to make a set of tiles.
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

/// Each feature and its novelty: a new pattern is drawn as often as one that so many tiles have.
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
    /// How many of the typed faces have it.
    faces: f64,
}

pub struct Habits<'p> {
    puzzle: &'p Puzzle,
    first_halves: Vec<bool>,
    pictures: usize,
    /// For each feature, how many faces have each pattern, and the chance that the designer has a
    /// habit in it.
    counts: [FxHashMap<u128, f64>; 3],
    has_habit: [f64; 3],
    /// Thousands of pairs of changes lead to the same few hundred tiles.
    known: RefCell<FxHashMap<Tile, [Pattern; 3]>>,
}

impl<'p> Habits<'p> {
    /// `first_halves` is for the labels as they were typed. Any later ones are their other halves.
    pub fn new(puzzle: &'p Puzzle, mut first_halves: Vec<bool>) -> Self {
        for label in puzzle.labels().skip(first_halves.len()) {
            let partner = first_halves.get(puzzle.partners(label)[0].index());
            first_halves.push(partner != Some(&true));
        }
        let mut habits = Self {
            puzzle,
            first_halves,
            pictures: puzzle
                .labels()
                .filter(|&it| picture(puzzle, it) == it)
                .count(),
            counts: Default::default(),
            has_habit: [0.0; 3],
            known: RefCell::default(),
        };
        for (nth, (_, novelty)) in FEATURES.into_iter().enumerate() {
            // The logarithm of how much better a habit explains the typed set than chance does.
            let mut evidence = 0.0;
            for (earlier, (_, _, face)) in puzzle.inventory().given_faces().enumerate() {
                let Pattern { key, chance, faces } = habits.pattern(nth, face);
                evidence += libm::log((faces / chance + novelty) / (earlier as f64 + novelty));
                habits.counts[nth].insert(key, faces + 1.0);
            }
            // Before the set is seen, a designer is as likely to have a habit as not.
            habits.has_habit[nth] = 1.0 / (1.0 + libm::exp(-evidence));
        }
        habits
    }

    /// How much likelier the set is as a design if, in each of one or two `swaps`, the first tile
    /// leaves it and the second joins it.
    pub fn gain(&self, swaps: &[[Tile; 2]]) -> f64 {
        let mut tiles = SmallVec::<[_; 4]>::new();
        for &tile in swaps.as_flattened() {
            let work_out = || [0, 1, 2].map(|nth| self.pattern(nth, tile));
            tiles.push(*self.known.borrow_mut().entry(tile).or_insert_with(work_out));
        }
        let joins = |turn: usize| turn % 2 == 1;
        let mut gain = 1.0;
        for (nth, (_, novelty)) in FEATURES.into_iter().enumerate() {
            let mut ratio = 1.0;
            for (turn, patterns) in tiles.iter().enumerate() {
                let Pattern { key, chance, faces } = patterns[nth];
                // The other faces that have this pattern by now.
                let mut others = faces - f64::from(!joins(turn));
                for earlier in (0..turn).filter(|&it| tiles[it][nth].key == key) {
                    others += if joins(earlier) { 1.0 } else { -1.0 };
                }
                let weight = others / chance + novelty;
                ratio *= if joins(turn) { weight } else { 1.0 / weight };
            }
            gain *= self.has_habit[nth] * ratio + (1.0 - self.has_habit[nth]);
        }
        gain
    }

    /// What a tile has for the `nth` feature.
    fn pattern(&self, nth: usize, tile: Tile) -> Pattern {
        let (puzzle, feature) = (self.puzzle, FEATURES[nth].0);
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
        let keys: SmallVec<[u128; 6]> = keys.collect();
        let key = keys.iter().copied().min().unwrap_or(0);
        // Each of the different turns comes up equally often.
        let turns = keys.len() / keys.iter().filter(|&&it| it == key).count();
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
            key,
            chance: chance * turns as f64,
            faces: self.counts[nth].get(&key).copied().unwrap_or(0.0),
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
