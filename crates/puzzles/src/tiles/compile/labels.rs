//! Which labels meet. An empty cell is searched as a blank tile, whose label meets every other.

use crate::tiles::model::{Label, Puzzle};

/// The labels of a puzzle, and after them the blank one if some cells stay empty.
#[derive(Clone, Copy, Debug)]
pub struct Labels<'p> {
    puzzle: &'p Puzzle,
    pub blank: Option<Label>,
}

impl<'p> Labels<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let blank = (puzzle.missing() > 0).then(|| Label::new(puzzle.labels().len()));
        Self { puzzle, blank }
    }

    pub fn count(self) -> usize {
        self.puzzle.labels().len() + usize::from(self.blank.is_some())
    }

    /// The labels that may touch `label`, in ascending order.
    #[inline]
    pub fn partners(self, label: Label) -> impl Iterator<Item = Label> + use<'p> {
        let (listed, all) = match self.blank == Some(label) {
            true => (&[][..], 0..label.index()),
            false => (self.puzzle.partners(label), 0..0),
        };
        (listed.iter().copied().chain(all.map(Label::new))).chain(self.blank)
    }

    #[inline]
    pub fn meet(self, one: Label, other: Label) -> bool {
        self.blank == Some(one) || self.blank == Some(other) || self.puzzle.meets(one, other)
    }
}
