//! A puzzle's kinds and symmetries, from which every exact search starts.

use smallvec::SmallVec;

use super::filling::Filling;
use super::kinds::Kinds;
use super::symmetry::{Breaking, Case, Group, Term};
use crate::tiles::model::Puzzle;
use crate::{Meter, Stopped};

/// The kinds of a puzzle's tiles, and the symmetries of its board.
#[derive(Clone, Debug)]
pub struct Compiled<'p> {
    pub kinds: Kinds<'p>,
    pub group: Group<'p>,
}

impl<'p> Compiled<'p> {
    /// With a `seed`, the kinds are in random order.
    pub fn new(puzzle: &'p Puzzle, seed: Option<u64>) -> Self {
        Self {
            kinds: Kinds::new(puzzle, seed),
            group: Group::of(puzzle),
        }
    }

    pub fn breakings(&self, term: &Term) -> SmallVec<[Breaking; 4]> {
        Breaking::all(&self.kinds, &self.group, term)
    }

    pub fn cases(&self, term: &Term, breaking: Breaking) -> Vec<Case> {
        breaking.cases(&self.kinds, &self.group, term)
    }

    /// Whether `filling` is the one that is reported for its distinct solution, out of all that the
    /// searches of `cases` find. That is so if they find no lesser image of its picture.
    pub fn is_representative<'a>(
        &self,
        filling: &Filling,
        cases: impl Iterator<Item = &'a Case> + Clone,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let picture = |cell: usize| filling.picture[cell];
        let lesser = self.group.find_image(picture, meter, |element, cell| {
            let image = self.group.image(picture, element);
            image(cell) < picture(cell) && cases.clone().any(|case| case.finds(&self.kinds, image))
        })?;
        Ok(lesser.is_none() && filling.stands_for_its_picture(&self.kinds))
    }
}
