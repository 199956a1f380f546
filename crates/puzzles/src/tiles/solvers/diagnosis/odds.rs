//! How likely it is that a change undoes the mistake that was really made.
//!
//! By Bayes' rule, that goes as how readily people make that mistake, times how readily a designer
//! makes the changed set of tiles, which is a matter of [`Habits`].

use std::cell::OnceCell;

use super::change::Change;
use super::habits::Habits;
use crate::tiles::lint::{Edge, Slip, SlipKind, lone_labels, misspelling_of};
use crate::tiles::model::{Label, Puzzle};
use crate::tiles::tuning::odds::*;

pub struct Odds<'p> {
    puzzle: &'p Puzzle,
    habits: Habits<'p>,
    /// For each label, whether it is on one edge only, and meets nothing.
    lone: Vec<bool>,
    /// For some labels that meet nothing, the one that each may be a misspelling of.
    respelt: Vec<(Label, OnceCell<Option<Label>>)>,
}

impl<'p> Odds<'p> {
    pub fn new(puzzle: &'p Puzzle, habits: Habits<'p>) -> Self {
        let (lone, counts) = (lone_labels(puzzle), puzzle.label_counts());
        let suspect = puzzle
            .labels()
            .filter(|it| lone[it.index()] && counts[it.index()] > 0);
        Self {
            puzzle,
            habits,
            respelt: suspect
                .take(MOST_RESPELT)
                .map(|it| (it, OnceCell::new()))
                .collect(),
            lone: (lone.iter().zip(&counts))
                .map(|(&lone, &edges)| lone && edges == 1)
                .collect(),
        }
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
            () if one == other => self.readiness(one) * self.habits.gain(&[swap(one)]),
            () => {
                let design = match one.target() == other.target() {
                    true => self.habits.gain(&[[typed(one), other.apply(swap(one)[1])]]),
                    false => self.habits.gain(&[swap(one), swap(other)]),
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
