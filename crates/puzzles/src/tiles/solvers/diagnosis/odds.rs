//! How likely it is that a change undoes the mistake that was really made.
//!
//! By Bayes' rule, that goes as how readily people make that mistake, times how readily a designer
//! makes the changed set of tiles. Designers have habits, such as two heads and two tails on every
//! card, or each animal once. These are learnt from the set itself, so a change that brings a tile
//! into line with the others gains, and in a random set none does.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::change::Change;
use crate::tiles::lint::{Edge, Slip, SlipKind, lone_labels, misspelling_of};
use crate::tiles::model::{Label, Puzzle, Shape, Tile};
use crate::tiles::tuning::odds::*;

/// Something about a tile that a designer may repeat: numbers for its edges, in their least turn.
type Pattern = [usize; Shape::MAX_EDGES];

#[derive(Clone, Copy)]
enum Feature {
    /// Which edges show first halves.
    Halves,
    /// Which edges show the same picture.
    Pictures,
    /// The whole tile.
    Labels,
}

/// A feature, under the hypothesis that each tile copies it from an earlier one or draws it anew
/// (a Dirichlet process).
struct Habit {
    feature: Feature,
    /// How many earlier tiles drawing anew weighs as much as.
    novelty: f64,
    counts: FxHashMap<Pattern, f64>,
    /// The logarithm of how much better this explains the typed set than chance does.
    evidence: f64,
}

pub struct Odds<'p> {
    puzzle: &'p Puzzle,
    first_halves: Vec<bool>,
    pictures: usize,
    habits: Vec<Habit>,
    /// For each label, whether it is on one edge only, and meets nothing.
    lone: Vec<bool>,
    /// For some labels that meet nothing, the one that each may be a misspelling of.
    respelt: Vec<(Label, OnceLock<Option<Label>>)>,
}

impl<'p> Odds<'p> {
    /// `first_halves` is from the labels as they were typed.
    pub fn new(puzzle: &'p Puzzle, mut first_halves: Vec<bool>) -> Self {
        for label in puzzle.labels().skip(first_halves.len()) {
            first_halves.push(!first_halves[puzzle.partners(label)[0].index()]);
        }
        let (lone, counts) = (lone_labels(puzzle), puzzle.label_counts());
        let suspect = puzzle
            .labels()
            .filter(|it| lone[it.index()] && counts[it.index()] > 0);
        let mut odds = Self {
            puzzle,
            first_halves,
            pictures: puzzle
                .labels()
                .filter(|&it| picture(puzzle, it) == it)
                .count(),
            habits: Vec::new(),
            respelt: suspect
                .take(MOST_RESPELT)
                .map(|it| (it, OnceLock::new()))
                .collect(),
            lone: (lone.iter().zip(&counts))
                .map(|(&lone, &edges)| lone && edges == 1)
                .collect(),
        };
        for (feature, novelty) in [
            (Feature::Halves, NEW_PATTERN),
            (Feature::Pictures, NEW_PATTERN),
            (Feature::Labels, NEW_TILE),
        ] {
            let mut habit = Habit {
                feature,
                novelty,
                counts: FxHashMap::default(),
                evidence: 0.0,
            };
            for (earlier, (_, _, face)) in puzzle.inventory().given_faces().enumerate() {
                let (pattern, chance) = odds.pattern(feature, face);
                let alike = habit.counts.entry(pattern).or_default();
                habit.evidence +=
                    libm::log((*alike / chance + novelty) / (earlier as f64 + novelty));
                *alike += 1.0;
            }
            odds.habits.push(habit);
        }
        odds
    }

    /// A tile's pattern, and the chance that a tile with random labels has it.
    fn pattern(&self, feature: Feature, tile: Tile) -> (Pattern, f64) {
        let puzzle = self.puzzle;
        let numbered = |turns| {
            let (mut pattern, mut seen) = (Pattern::default(), SmallVec::<[_; 6]>::new());
            for (number, label) in pattern.iter_mut().zip(tile.turned(turns).labels()) {
                *number = match feature {
                    Feature::Halves => self.first_halves[label.index()].into(),
                    Feature::Labels => label.index(),
                    Feature::Pictures => {
                        let picture = picture(puzzle, label);
                        seen.extend((!seen.contains(&picture)).then_some(picture));
                        seen.iter().take_while(|&&it| it != picture).count()
                    }
                };
            }
            pattern
        };
        let mut turns: SmallVec<[_; 6]> = puzzle.inventory().turns().map(numbered).collect();
        turns.sort_unstable();
        turns.dedup();
        let (pattern, edges) = (turns[0], tile.shape().edges());
        let different = 1 + pattern.iter().max().unwrap_or(&0);
        let each = |choices: usize| (0..edges).map(|_| 1.0 / choices as f64).product::<f64>();
        let chance = match feature {
            Feature::Halves => each(2),
            Feature::Labels => each(puzzle.labels().len()),
            Feature::Pictures => {
                let ways = (0..different).map(|used| (self.pictures - used) as f64);
                ways.product::<f64>() * each(self.pictures)
            }
        };
        (pattern, chance * turns.len() as f64)
    }

    /// The odds of one change, which is given twice, or of two together. Only their ratios mean
    /// anything.
    pub fn of(&self, [one, other]: [Change; 2]) -> f64 {
        let typed = |change: Change| {
            let (tile, face) = change.target();
            self.puzzle
                .face(tile, face)
                .expect("a change is to a face that was given")
        };
        let swap = |change: Change| [typed(change), change.apply(typed(change))];
        match () {
            () if one == other => self.readiness(one) * self.design(&[swap(one)]),
            () => {
                let design = match one.target() == other.target() {
                    true => self.design(&[[typed(one), other.apply(swap(one)[1])]]),
                    false => self.design(&[swap(one), swap(other)]),
                };
                2.0 * SECOND_MISTAKE * self.readiness(one) * self.readiness(other) * design
            }
        }
    }

    /// The chance that a mistake is the one that `change` undoes.
    fn readiness(&self, change: Change) -> f64 {
        let (tiles, labels) = (self.puzzle.tiles().len(), self.puzzle.labels().len());
        let Change::Relabel(edge, meant) = change else {
            return MIRRORED / tiles as f64;
        };
        let share = match self.kind(edge, meant) {
            SlipKind::Misspelling => LONE,
            SlipKind::SwappedHalf => SWAPPED_HALF,
            SlipKind::OtherLabel => OTHER_LABEL / labels.saturating_sub(2).max(1) as f64,
        };
        let suspicion = if self.lone[edge.label(self.puzzle).index()] {
            LONE
        } else {
            1.0
        };
        share * suspicion / (tiles * self.puzzle.shape().edges()) as f64
    }

    /// How much likelier the set is as a design if each first tile becomes the second. A designer
    /// is as likely to have a habit as not.
    fn design(&self, swaps: &[[Tile; 2]]) -> f64 {
        let either = |evidence: f64| evidence.max(0.0) + libm::log1p(libm::exp(-evidence.abs()));
        let gain = self.habits.iter().map(|habit| {
            let (mut evidence, mut moved) =
                (habit.evidence, SmallVec::<[(Pattern, f64); 4]>::new());
            for (&tile, step) in swaps.iter().flat_map(|swap| swap.iter().zip([-1.0, 1.0])) {
                let (pattern, chance) = self.pattern(habit.feature, tile);
                let since = moved.iter().filter(|it| it.0 == pattern).map(|it| it.1);
                let count = habit.counts.get(&pattern).unwrap_or(&0.0) + since.sum::<f64>();
                evidence +=
                    step * libm::log((count + f64::min(step, 0.0)) / chance + habit.novelty);
                moved.push((pattern, step));
            }
            either(evidence) - either(habit.evidence)
        });
        libm::exp(gain.sum())
    }

    fn kind(&self, edge: Edge, meant: Label) -> SlipKind {
        let typed = edge.label(self.puzzle);
        let respelt = self.respelt.iter().find(|it| it.0 == typed);
        let near = respelt.and_then(|it| *it.1.get_or_init(|| misspelling_of(self.puzzle, typed)));
        match () {
            () if self.puzzle.meets(typed, meant) => SlipKind::SwappedHalf,
            () if near == Some(meant) => SlipKind::Misspelling,
            () => SlipKind::OtherLabel,
        }
    }

    /// The slip that a change undoes, if it changes one edge.
    pub fn slip(&self, change: Change) -> Option<Slip> {
        let Change::Relabel(edge, meant) = change else {
            return None;
        };
        Some(Slip {
            edge,
            typed: self.puzzle.name(edge.label(self.puzzle)).into(),
            meant: self.puzzle.name(meant).into(),
            kind: self.kind(edge, meant),
        })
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
