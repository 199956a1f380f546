//! `distinct` as a sum of plain counts.
//!
//! By Burnside's lemma, the classes of boards under a group are the average, over its elements, of
//! the boards that an element leaves as they are. Placed tiles spoil that, because an image of a
//! solution need not be one. So the lemma is applied to the boards that obey some image of the
//! placements, and those are counted by inclusion and exclusion. Nearly always, counting the tiles
//! shows that all terms but the first are zero.

use rustc_hash::FxHashSet;

use super::fold::Fold;
use super::group::Group;
use super::pins::Pins;
use crate::sorting::ColdSort;
use crate::tiles::compile::kinds::Kinds;
use crate::tiles::tuning::symmetry::{MOST_ELEMENTS, MOST_ELEMENTS_WITH_PINS};

/// The boards that obey some pins and that a fold leaves as they are.
#[derive(Clone, Debug)]
pub struct Term {
    /// Its position in [`Self::all`].
    pub number: usize,
    /// Only cells that stand for their orbits are pinned.
    pub pins: Pins,
    pub fold: Fold,
    /// How often its count goes into `distinct` times the order of the group.
    pub multiple: i32,
}

impl Term {
    /// The term that counts the solutions themselves.
    pub fn solutions(kinds: &Kinds) -> Self {
        Self {
            number: 0,
            pins: Pins::placed(kinds),
            fold: Fold::none(),
            multiple: 0,
        }
    }

    /// Whether [`Self::all`] is of use. It counts fillings, so it needs one for each picture, and
    /// its length can grow exponentially with the group.
    pub fn can_count(kinds: &Kinds, group: &Group) -> bool {
        let most = match kinds.puzzle.placements() {
            [] => MOST_ELEMENTS,
            _ => MOST_ELEMENTS_WITH_PINS,
        };
        kinds.shared_faces.is_empty() && group.order() <= most
    }

    /// All terms that might not be zero. The first is [`Self::solutions`], and checkpoints depend
    /// on the order of the others.
    pub fn all(kinds: &Kinds, group: &Group) -> Vec<Self> {
        let mut terms = vec![Self::solutions(kinds)];
        let folds = folds(kinds, group);
        for (pins, sign) in intersections(kinds, group, &terms[0].pins) {
            for (fold, forced, elements) in &folds {
                let Some(pins) = fold.fold_pins(kinds, &pins, forced) else {
                    continue;
                };
                let multiple = sign * elements;
                match (terms.iter_mut()).find(|term| term.is_equivalent(kinds, group, fold, &pins))
                {
                    Some(term) => term.multiple += multiple,
                    None => terms.push(Self {
                        number: terms.len(),
                        pins,
                        fold: fold.clone(),
                        multiple,
                    }),
                }
            }
        }
        terms
    }

    /// Whether some symmetry takes its boards to those of this fold with these pins.
    fn is_equivalent(&self, kinds: &Kinds, group: &Group, fold: &Fold, pins: &Pins) -> bool {
        let keeps_fold = |element| {
            let mut powers = fold.powers().iter().skip(1).take(1);
            powers.all(|&power| fold.powers().contains(&group.conjugate(power, element)))
        };
        let is_way = |element| self.pins.turn_into(pins, kinds, element) && keeps_fold(element);
        self.fold == *fold && group.iter().any(is_way)
    }

    /// The symmetries that take its boards to one another, as far as a search makes use of them.
    pub fn symmetries<'p>(&self, kinds: &Kinds, group: &Group<'p>) -> Group<'p> {
        group.subgroup(|element| match self.fold.order() {
            1 => self.pins.turn_into(&self.pins, kinds, element),
            _ => element == self.fold.powers()[0],
        })
    }
}

/// The folds that the tiles might allow, from the least, each with its forced pins and with the
/// number of elements that leave as many boards alone: those that generate it or a conjugate.
fn folds(kinds: &Kinds, group: &Group) -> Vec<(Fold, Pins, i32)> {
    let (mut folds, mut seen) = (
        vec![(Fold::none(), Pins::default(), 1)],
        FxHashSet::default(),
    );
    for element in group.iter().skip(1) {
        if seen.contains(&element) {
            continue;
        }
        let (fold, mut elements) = (Fold::new(group.board, element), 0);
        for power in fold.generators() {
            if !seen.contains(&power) {
                for other in group.iter() {
                    elements += i32::from(seen.insert(group.conjugate(power, other)));
                }
            }
        }
        folds.extend(fold.forced_pins(kinds).map(|pins| (fold, pins, elements)));
    }
    folds.cold_sort_by_key(|(fold, ..)| fold.order());
    folds
}

/// The pins of each set of images of `placed` that can hold at once, with that set's sign in the
/// sum by inclusion and exclusion.
fn intersections(kinds: &Kinds, group: &Group, placed: &Pins) -> Vec<(Pins, i32)> {
    let mut images: Vec<_> = group.iter().map(|it| placed.moved(kinds, it)).collect();
    images.cold_sort();
    images.dedup();
    let mut sets = vec![(Pins::default(), -1)];
    for image in &images {
        for smaller in 0..sets.len() {
            let (pins, sign) = &sets[smaller];
            let joined = Fold::none().fold_pins(kinds, pins, image);
            sets.extend(joined.map(|pins| (pins, -sign)));
        }
    }
    sets.split_off(1)
}
