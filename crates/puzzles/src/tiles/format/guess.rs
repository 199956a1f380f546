//! The settings that a file leaves out, guessed from its tiles.

use rustc_hash::FxHashMap;

use super::order::Order;
use crate::tiles::lint::Contradiction;
use crate::tiles::model::halves::{BLANK, Halves, Notation};
use crate::tiles::model::names::{Names, tally};
use crate::tiles::model::{Builder, Label, Matching, Puzzle, Shape, Tile, Topology};
use crate::tiles::tuning::guess::{EDGES_FOR_A_HALF, EDGES_FOR_THE_RARER_CASE};

/// The labels of some tiles, and how many edges show each.
#[derive(Debug)]
pub(super) struct LabelCounts<'a> {
    names: &'a Names,
    counts: Vec<usize>,
}

impl<'a> LabelCounts<'a> {
    pub fn of(tiles: &'a Builder) -> Self {
        let faces = tiles.tiles.iter().chain(tiles.backs.iter().flatten());
        Self {
            names: &tiles.names,
            counts: tally(faces, tiles.names.len()),
        }
    }

    /// Leaves out the border's label, so that a border of `-1` is not taken for the other half of `1`.
    pub fn without(mut self, name: Option<&str>) -> Self {
        if let Some(label) = name.and_then(|name| self.names.get_index_of(name)) {
            self.counts[label] = 0;
        }
        self
    }

    pub fn halves(&self) -> Halves<'_> {
        Halves {
            names: self.names,
            counts: &self.counts,
        }
    }

    /// Halves, if too many edges are written as halves for that to be slips of the hand.
    pub fn matching(&self) -> Matching {
        let halves = self.halves();
        let edges = halves.pictured_edges().max(1);
        let is_used = |notation| EDGES_FOR_A_HALF * halves.paired_edges(notation) >= edges;
        if Notation::PLAIN.into_iter().any(is_used) {
            Matching::Halves
        } else {
            Matching::Same
        }
    }

    /// Two labels that look like the halves of one picture, if nearly all labels look like halves.
    pub fn like_halves(&self) -> Option<(String, String)> {
        let (one, other) = self.halves().example()?;
        let name = |label: Label| self.names[label.index()].to_string();
        Some((name(one), name(other)))
    }

    /// Whether some labels come in both letter cases too often for slips of the hand.
    fn uses_both_cases(&self, among: impl Fn(&str) -> bool) -> bool {
        let (mut rarer, mut all) = (0, 0);
        for (name, &count) in self.names.iter().zip(&self.counts) {
            let lower = name.to_lowercase();
            if let Some(twin) = self.names.get_index_of(&*lower)
                && lower != **name
                && among(name)
            {
                rarer += count.min(self.counts[twin]);
                all += count + self.counts[twin];
            }
        }
        all > 0 && EDGES_FOR_THE_RARER_CASE * rarer >= all
    }
}

/// The label that makes exactly a frame. Where several do, only `0` is sure to be meant.
pub(super) fn border(tiles: &Builder, board: &Topology, rotate: bool) -> Option<String> {
    let finder = tiles.border_finder(board, rotate);
    let name = |label: Label| &*tiles.names[label.index()];
    match finder.within(0).map(name).collect::<Vec<_>>()[..] {
        [only] => Some(only.into()),
        ref several => several.contains(&BLANK).then(|| BLANK.into()),
    }
}

/// Two labels such as `CAT` and `cat`, if case looks as if it told halves apart.
pub(super) fn halves_by_case(tiles: &Builder) -> Option<(String, String)> {
    tiles
        .names
        .iter()
        .find(|name| name.contains(char::is_uppercase))?;
    let tally = LabelCounts::of(tiles);
    tally
        .uses_both_cases(|_| true)
        .then(|| tally.like_halves())?
}

pub(super) fn lower_case(tiles: &Builder) -> Builder {
    tiles.renamed(|name| name.to_lowercase().into())
}

/// Whether case is likely to carry meaning in labels that mix it.
pub(super) fn case_matters(tiles: &Builder, matching: Option<&Matching>) -> bool {
    let paired_edges = |tiles: &Builder| {
        let tally = LabelCounts::of(tiles);
        tally.halves().paired_edges(tally.halves().notation())
    };
    match matching {
        Some(Matching::Pairs(pairs)) => {
            let mut spellings = FxHashMap::default();
            let mut listed = pairs.iter().flat_map(|(one, other)| [one, other]);
            listed.any(|name| *spellings.entry(name.to_lowercase()).or_insert(name) != name)
        }
        Some(Matching::Halves) if paired_edges(&lower_case(tiles)) < paired_edges(tiles) => true,
        _ => {
            let has_one_letter = |name: &str| name.matches(char::is_alphabetic).count() == 1;
            LabelCounts::of(tiles).uses_both_cases(has_one_letter)
        }
    }
}

/// Another order of a square's edges, in which a label makes a frame and all edges can pair up.
pub(super) fn framing_order(puzzle: &Puzzle) -> Option<(Order, Label)> {
    if puzzle.shape() != Shape::Square {
        return None;
    }
    puzzle.border_finder().candidates(0).next()?;
    Order::OTHERS.into_iter().find_map(|order| {
        let rearranged = puzzle.clone().with_faces(|face| {
            let mut labels: Vec<_> = face.labels().collect();
            order.arrange(&mut labels);
            Tile::new(&labels)
        });
        let label = rearranged.border_finder().within(0).next()?;
        let framed = rearranged.with_border(Some(label));
        let free = framed.with_placements(Vec::new()).ok()?;
        Contradiction::find(&free)
            .is_none()
            .then_some((order, label))
    })
}
