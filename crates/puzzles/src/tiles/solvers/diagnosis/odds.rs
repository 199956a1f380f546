//! How likely it is that a change undoes the mistake that was really made.
//!
//! By Bayes' rule, that is in proportion to the chance of making that mistake, times the chance that
//! a designer makes the changed set of tiles, which is a matter of [`Habits`].

use std::cell::OnceCell;

use super::change::Change;
use super::cures::Cure;
use super::habits::Habits;
use crate::tiles::lint::{Slip, SlipKind, lone_labels, misspelling_of};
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

    /// The odds of a cure. Only their ratios mean anything.
    pub fn of(&self, [one, other]: Cure) -> f64 {
        let before_and_after = |change: Change| {
            let typed = change.typed(self.puzzle);
            [typed, change.apply(typed)]
        };
        let first @ [typed, changed] = before_and_after(one);
        if one == other {
            return self.chance(one) * self.habits.gain(&[first]);
        }
        let design = match one.target() == other.target() {
            true => self.habits.gain(&[[typed, other.apply(changed)]]),
            false => self.habits.gain(&[first, before_and_after(other)]),
        };
        // Either of the two mistakes may have been the first.
        2.0 * SECOND_MISTAKE * self.chance(one) * self.chance(other) * design
    }

    /// The chance that a mistake is the one that `change` undoes.
    fn chance(&self, change: Change) -> f64 {
        let (tiles, labels) = (self.puzzle.tiles().len(), self.puzzle.labels().len());
        let Change::Relabel(edge, meant) = change else {
            return MIRRORED / tiles as f64;
        };
        let typed = edge.label(self.puzzle);
        let share = match self.kind(typed, meant) {
            SlipKind::Misspelling => MISSPELLING,
            SlipKind::SwappedHalf => SWAPPED_HALF,
            SlipKind::OtherLabel => OTHER_LABEL / labels.saturating_sub(2).max(1) as f64,
        };
        let suspicion = if self.lone[typed.index()] { LONE } else { 1.0 };
        share * suspicion / (tiles * self.puzzle.shape().edges()) as f64
    }

    fn kind(&self, typed: Label, meant: Label) -> SlipKind {
        let respelt = self.respelt.iter().find(|it| it.0 == typed);
        let near = respelt.and_then(|it| *it.1.get_or_init(|| misspelling_of(self.puzzle, typed)));
        if self.puzzle.meets(typed, meant) {
            SlipKind::SwappedHalf
        } else if near == Some(meant) {
            SlipKind::Misspelling
        } else {
            SlipKind::OtherLabel
        }
    }

    /// The slip that a change undoes, if it changes one edge.
    pub fn slip(&self, change: Change) -> Option<Slip> {
        let Change::Relabel(edge, meant) = change else {
            return None;
        };
        let typed = edge.label(self.puzzle);
        Some(Slip {
            edge,
            typed: self.puzzle.name(typed).into(),
            meant: self.puzzle.name(meant).into(),
            kind: self.kind(typed, meant),
        })
    }
}
