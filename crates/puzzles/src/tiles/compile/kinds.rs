//! The tiles of a puzzle, merged into kinds. The searches lay kinds, so they never tell apart
//! identical tiles, or identical turns of one tile. Tile numbers come back only in a board.

use std::ops::Range;

use rand::seq::SliceRandom;

use super::labels::Labels;
use crate::random::seeded;
use crate::sorting::ColdSort;
use crate::tiles::model::{Face, Label, Puzzle, Tile, Usage};

/// A bit for each way in which a kind can lie: the turns of its first face, then of its second.
pub type Ways = u16;

/// Tiles that have the same faces, in some turn.
#[derive(Clone, Debug)]
pub struct Kind {
    /// See [`faces_key`].
    faces: (Tile, Option<Tile>),
    /// How many cells it can fill.
    pub copies: usize,
    /// One way to lie for each of its looks.
    pub looks: Ways,
    /// Where its tiles stand in [`Kinds::unplaced`].
    unplaced: Range<usize>,
}

/// Checkpoints depend on the order of the kinds, which is that of their faces.
#[derive(Clone, Debug)]
pub struct Kinds<'p> {
    pub puzzle: &'p Puzzle,
    pub labels: Labels<'p>,
    pub list: Vec<Kind>,
    /// The kind that stands for an empty cell. It is the last.
    pub blank: Option<usize>,
    /// For each tile, its kind.
    pub of_tile: Vec<usize>,
    /// Each face with its kind, in order, if some kinds have a face in common. Otherwise a look
    /// belongs to one kind, and this is empty.
    pub shared_faces: Vec<(Tile, usize)>,
    /// The tiles that are free for the cells without a placement, kind by kind.
    unplaced: Vec<usize>,
    /// For each label, whether a solution might show it to another cell. It is empty if all might.
    inward: Vec<bool>,
}

impl<'p> Kinds<'p> {
    /// With a `seed`, the kinds are in random order, so that a search meets other solutions first.
    pub fn new(puzzle: &'p Puzzle, seed: Option<u64>) -> Self {
        let (labels, reused) = (Labels::new(puzzle), puzzle.usage() == Usage::Any);
        let keyed = (puzzle.tiles().iter().enumerate()).map(|(tile, &front)| {
            let key = faces_key(puzzle, front, puzzle.face(tile, Face::Back));
            (key, tile, true)
        });
        let mut keyed: Vec<_> = keyed.collect();
        for placed in puzzle.placements() {
            keyed[placed.tile].2 = reused;
        }
        keyed.sort_unstable();
        let mut groups: Vec<_> = keyed.chunk_by(|a, b| a.0 == b.0).collect();
        if let Some(seed) = seed {
            groups.shuffle(&mut seeded(seed));
        }
        let mut kinds = Self {
            puzzle,
            labels,
            list: Vec::with_capacity(groups.len() + 1),
            blank: labels.blank.map(|_| groups.len()),
            of_tile: vec![0; keyed.len()],
            shared_faces: Vec::new(),
            unplaced: Vec::with_capacity(keyed.len()),
            inward: inward_labels(puzzle),
        };
        for group in groups {
            let first = kinds.unplaced.len();
            for &(_, tile, is_free) in group {
                kinds.of_tile[tile] = kinds.list.len();
                kinds.unplaced.extend(is_free.then_some(tile));
            }
            let cells = puzzle.topology().cells();
            kinds.add(group[0].0, if reused { cells } else { group.len() }, first);
        }
        if let Some(label) = labels.blank {
            let blank = Tile::from_fn(puzzle.shape(), |_| label);
            kinds.add((blank, None), puzzle.missing(), kinds.unplaced.len());
        }
        if puzzle.inventory().has_backs() {
            kinds.find_shared_faces();
        }
        kinds
    }

    fn add(&mut self, faces: (Tile, Option<Tile>), copies: usize, first_unplaced: usize) {
        let turns = self.puzzle.inventory().turns();
        let different_turns = |face: Tile| -> Ways {
            let period = turns.clone().skip(1).find(|&n| face.turned(n) == face);
            (1 << period.unwrap_or(turns.end)) - 1
        };
        let back = faces.1.filter(|&back| back != faces.0);
        let looks = different_turns(faces.0) | back.map_or(0, different_turns) << turns.end;
        self.list.push(Kind {
            faces,
            copies,
            looks,
            unplaced: first_unplaced..self.unplaced.len(),
        });
    }

    fn find_shared_faces(&mut self) {
        let mut faces = Vec::new();
        for (number, Kind { faces: own, .. }) in self.list.iter().enumerate() {
            faces.extend([own.0].into_iter().chain(own.1).map(|face| (face, number)));
        }
        faces.cold_sort();
        faces.dedup();
        if faces.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            self.shared_faces = faces;
        }
    }

    /// In how many ways each kind can lie, whether or not they look different.
    pub fn ways(&self) -> usize {
        let two_faces = self.puzzle.flips() || self.puzzle.inventory().has_backs();
        self.puzzle.inventory().turns().len() << usize::from(two_faces)
    }

    /// How a kind looks in each of its [`Ways`].
    #[inline]
    pub fn looks(&self, kind: usize) -> impl Iterator<Item = Tile> + Clone + use<> {
        let (faces, turns) = (self.list[kind].faces, self.puzzle.inventory().turns().end);
        (0..)
            .take(self.ways())
            .map(move |way: u8| match way.checked_sub(turns) {
                None => faces.0.turned(way),
                Some(turns) => faces.1.unwrap_or(faces.0).turned(turns),
            })
    }

    /// The ways in which a kind has a look that is `wanted`.
    pub fn ways_where(&self, kind: usize, wanted: impl Fn(Tile) -> bool) -> Ways {
        let looks = self.looks(kind).enumerate();
        looks
            .map(|(way, look)| Ways::from(wanted(look)) << way)
            .sum()
    }

    /// The tiles of a kind that are free for the cells without a placement.
    pub fn unplaced(&self, kind: usize) -> &[usize] {
        &self.unplaced[self.list[kind].unplaced.clone()]
    }

    /// Whether some solution might show `label` to another cell.
    #[inline]
    pub fn faces_inward(&self, label: Label) -> bool {
        self.inward.get(label.index()) != Some(&false)
    }

    pub fn all_face_inward(&self) -> bool {
        self.inward.is_empty()
    }
}

/// The least of the turns that `puzzle` allows a face.
#[inline]
pub fn least_turn(puzzle: &Puzzle, face: Tile) -> Tile {
    let turns = puzzle.inventory().turns().skip(1);
    turns.map(|n| face.turned(n)).fold(face, Tile::min)
}

/// What tiles of one kind agree in: the least turn of each face, in order.
#[inline]
pub fn faces_key(puzzle: &Puzzle, front: Tile, back: Option<Tile>) -> (Tile, Option<Tile>) {
    let front = least_turn(puzzle, front);
    match back.map(|back| least_turn(puzzle, back)) {
        Some(back) => (front.min(back), Some(front.max(back))),
        None => (front, None),
    }
}

/// A label faces inward only if the border leaves an edge with it and another with a partner.
fn inward_labels(puzzle: &Puzzle) -> Vec<bool> {
    if puzzle.missing() > 0 || puzzle.usage() == Usage::Any {
        return Vec::new();
    }
    let mut spare = puzzle.label_counts();
    let mut take = |label: Label, edges: usize| {
        spare[label.index()] = spare[label.index()].saturating_sub(edges);
    };
    if let Some(border) = puzzle.border() {
        take(border, puzzle.topology().perimeter());
    }
    (puzzle.frame().into_iter().flatten()).for_each(|label| take(label, 1));
    let inward = |label: Label| {
        let free = |&partner: &Label| spare[partner.index()] > usize::from(partner == label);
        spare[label.index()] > 0 && puzzle.partners(label).iter().any(free)
    };
    match puzzle.labels().all(inward) {
        true => Vec::new(),
        false => puzzle.labels().map(inward).collect(),
    }
}
