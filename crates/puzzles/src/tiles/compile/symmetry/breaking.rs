//! Searching one board of each set of images, and giving it the weight of them all.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::case::{Case, Core};
use super::group::Group;
use super::pins::{Pin, Pins};
use super::term::Term;
use crate::tiles::compile::kinds::Kinds;
use crate::tiles::compile::view::middle_cells;
use crate::tiles::model::{Tile, Usage};
use crate::tiles::tuning::symmetry::{ANCHORS, MOST_CASES};

/// A way to tell which image of a board is the one to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Breaking {
    /// Every image is searched.
    None,
    /// The image in which the cells in the middle read least. They are laid first.
    Core,
    /// The image in which the only tile of this kind is in the earliest cell, and there reads
    /// least. A corner tile has one such case on a square, and two on any other rectangle.
    Anchor(usize),
}

impl Breaking {
    /// Those that are worth a try for a term. The first is the best guess without an estimate.
    pub fn all(kinds: &Kinds, group: &Group, term: &Term) -> SmallVec<[Self; 4]> {
        let (puzzle, board) = (kinds.puzzle, group.board);
        let mut all = SmallVec::new();
        let images = term.symmetries(kinds, group).order();
        if board.cells() == 1 || images == 1 {
            // There is nothing to gain.
        } else if !puzzle.has_border() && !board.wraps() {
            // Round a hole, the middle cells lie apart and make a poor start.
            let middle = middle_cells(board);
            let touches_another = |&cell: &usize| {
                let mut around = board
                    .shape()
                    .sides()
                    .filter_map(|it| board.across(cell, it));
                around.any(|(next, _)| middle.contains(&next))
            };
            if middle.len() == 1 || middle.iter().all(touches_another) {
                all.push(Self::Core);
            }
        } else if puzzle.usage() == Usage::All && kinds.shared_faces.is_empty() {
            // An anchor should have few cells to go to: the corners, or any one if the board wraps.
            let outer_sides = |cell| board.outer_sides(cell).count_ones() as usize;
            let corner = (0..board.cells()).map(outer_sides).max();
            let corners = (0..board.cells()).filter(|&cell| Some(outer_sides(cell)) == corner);
            let most = if corners.count() <= MOST_CASES * images {
                ANCHORS
            } else {
                0
            };
            let outward = |look: Tile| look.labels().filter(|&it| !kinds.faces_inward(it)).count();
            let anchors = (0..kinds.list.len()).filter(|&kind| {
                kinds.list[kind].copies == 1 && kinds.looks(kind).map(outward).min() == corner
            });
            all.extend(anchors.map(Self::Anchor).take(most));
        }
        all.push(Self::None);
        all
    }

    /// The cases whose weighted counts add up to the term's. Checkpoints depend on their order.
    pub fn cases(self, kinds: &Kinds, group: &Group, term: &Term) -> Vec<Case> {
        let whole = Case {
            fold: term.fold.clone(),
            ..Case::of_pins(term.pins.clone())
        };
        match self {
            Self::None => vec![whole],
            Self::Core => {
                let group = term.symmetries(kinds, group);
                vec![Case {
                    core: Core::new(&group, middle_cells(group.board)),
                    images: group.order(),
                    ..whole
                }]
            }
            Self::Anchor(kind) => {
                let pins = anchor_pins(kinds, &term.symmetries(kinds, group), kind);
                let case = |(pin, images)| {
                    let pins = Pins::all_of(term.pins.iter().chain([pin]))?;
                    Some(Case {
                        images,
                        ..Case::of_pins(pins)
                    })
                };
                pins.into_iter().filter_map(case).collect()
            }
        }
    }
}

/// One of each set of images of the cells and looks that a kind may have, with the size of the
/// set. Those that agree in the cell and the size share a pin.
fn anchor_pins(kinds: &Kinds, group: &Group, kind: usize) -> Vec<(Pin, usize)> {
    let (puzzle, board) = (kinds.puzzle, group.board);
    let (mut pins, mut seen) = (Vec::new(), vec![false; board.cells()]);
    for cell in 0..board.cells() {
        let suits = |look: Tile| {
            let outer = board.outer_sides(cell);
            let suits_side = |(side, label)| outer >> side & 1 == 1 || kinds.faces_inward(label);
            look.labels().enumerate().all(suits_side) && puzzle.keeps_border(look, cell)
        };
        if seen[cell] || kinds.ways_where(kind, suits) == 0 {
            continue;
        }
        let mut keeping = Vec::new();
        for (image, orientation) in group.iter().map(|element| element.apply(board, cell)) {
            seen[image] = true;
            keeping.extend((image == cell).then_some(orientation));
        }
        let mut by_size = BTreeMap::<usize, Vec<Tile>>::new();
        for look in kinds.looks(kind).filter(|&look| suits(look)) {
            let images = keeping.iter().map(|&turn| look.oriented(turn));
            if images.clone().all(|image| look <= image) {
                let alike = images.filter(|&image| image == look).count();
                by_size.entry(group.order() / alike).or_default().push(look);
            }
        }
        for (size, looks) in by_size {
            let pin = Pin::new(kinds, cell, kind, |look| looks.contains(&look));
            pins.push((pin, size));
        }
    }
    pins
}
