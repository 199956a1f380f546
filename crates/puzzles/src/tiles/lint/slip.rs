//! The single edges that may have been typed wrongly, and the puzzle as it would be without each.

use std::fmt;
use std::sync::Arc;

use crate::text::excerpt;
use crate::tiles::model::alphabet::{Alphabet, intern, tally};
use crate::tiles::model::halves::Halves;
use crate::tiles::{Label, Matching, Puzzle, Side};
use crate::{Search, Stopped};

/// The most changes that are tried, which is more than there is time for.
const MOST: usize = 100_000;

/// The ways to mistype an edge, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlipKind {
    /// The label meets nothing, and is nearly the name of the right one.
    Misspelling,
    /// The label is the other half of the right one.
    SwappedHalf,
    /// Any other label.
    OtherLabel,
}

/// One edge, and what it should perhaps have been.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slip {
    /// The tile's position in [`Puzzle::tiles`].
    pub tile: usize,
    /// The side of the tile, not turned.
    pub side: Side,
    /// The label that it has.
    pub typed: String,
    /// The label that it should perhaps have.
    pub meant: String,
    /// What kind of slip that would be.
    pub kind: SlipKind,
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tile, typed, meant) = (self.tile + 1, excerpt(&self.typed), excerpt(&self.meant));
        write!(
            f,
            "tile {tile}, {} edge: `{meant}` in place of `{typed}`",
            self.side
        )?;
        f.write_str(match self.kind {
            SlipKind::Misspelling => " (a misspelling)",
            SlipKind::SwappedHalf => " (the other half)",
            SlipKind::OtherLabel => "",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Change {
    pub kind: SlipKind,
    /// Whether the typed label meets another edge. One that does not is more suspect.
    met: bool,
    tile: usize,
    side: Side,
    meant: Label,
}

/// A puzzle whose labels include the halves that no tile shows, since a slip may have taken one.
#[derive(Debug)]
pub(crate) struct Suspect(Puzzle);

impl Suspect {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut alphabet = Alphabet::clone(&puzzle.alphabet);
        let counts = tally(puzzle.tiles(), puzzle.labels().len());
        let halves = Halves {
            names: &puzzle.alphabet.names,
            counts: &counts,
        };
        let notation = halves.notation();
        let unmet = puzzle
            .labels()
            .filter(|&label| puzzle.partners(label).is_empty());
        // One slip leaves no more than two labels without their halves, but the outside may too.
        for label in unmet.take(64) {
            let name = puzzle.name(label);
            let partner = match puzzle.matching() {
                Matching::Same => None,
                Matching::Halves => halves.other_half(notation, label),
                Matching::Pairs(pairs) => pairs.iter().find_map(|(one, other)| {
                    (one == name)
                        .then_some(other)
                        .or((other == name).then_some(one))
                        .cloned()
                }),
            };
            if let Some(partner) = partner.filter(|name| !alphabet.names.contains(name.as_str())) {
                let partner = intern(&mut alphabet.names, &partner);
                alphabet.partners.push([label].as_slice().into());
                alphabet.partners[label.index()].push(partner);
            }
        }
        let mut puzzle = puzzle.clone();
        puzzle.alphabet = Arc::new(alphabet);
        Self(puzzle)
    }

    /// The changes that leave few enough edges without a partner, the likeliest first.
    pub fn changes(&self, cx: &Search) -> Result<Vec<Change>, Stopped> {
        let puzzle = &self.0;
        let mut lone = vec![false; puzzle.labels().len()];
        for (tile, side) in puzzle.lone_edges() {
            lone[puzzle.tiles()[tile].edge(side).index()] = true;
        }
        // Edges that are alike in this change the counts of labels alike.
        let class = |&(tile, side): &(usize, Side)| {
            let typed = puzzle.tiles()[tile].edge(side);
            (
                !lone[typed.index()],
                typed,
                Some(side).filter(|_| !puzzle.rotates()),
            )
        };
        let mut edges: Vec<_> = (0..puzzle.tiles().len())
            .flat_map(|tile| Side::ALL.map(|side| (tile, side)))
            .collect();
        edges.sort_by_key(class);
        let mut changes = Vec::new();
        for alike in edges.chunk_by(|one, other| class(one) == class(other)) {
            let (met, typed, _) = class(&alike[0]);
            let respelt = if met {
                None
            } else {
                puzzle.misspelling_of(typed)
            };
            for meant in puzzle.labels().filter(|&meant| meant != typed) {
                cx.step(edges.len() as u64)?;
                let kind = match () {
                    () if puzzle.meets(typed, meant) => SlipKind::SwappedHalf,
                    () if respelt == Some(meant) => SlipKind::Misspelling,
                    () => SlipKind::OtherLabel,
                };
                let change = |&(tile, side)| Change {
                    kind,
                    met,
                    tile,
                    side,
                    meant,
                };
                if self.after(change(&alike[0])).counts_add_up() {
                    changes.extend(alike.iter().map(change));
                }
                if changes.len() > MOST {
                    cx.skip("some of the edges that could be changed");
                    changes.sort_unstable();
                    return Ok(changes);
                }
            }
        }
        changes.sort_unstable();
        Ok(changes)
    }

    pub fn after(&self, change: Change) -> Puzzle {
        let tile = self.0.tiles()[change.tile].with_edge(change.side, change.meant);
        self.0
            .clone()
            .with_face(change.tile, crate::tiles::Face::Front, tile)
    }

    pub fn slip(
        &self,
        Change {
            kind,
            tile,
            side,
            meant,
            ..
        }: Change,
    ) -> Slip {
        let typed = self.0.name(self.0.tiles()[tile].edge(side)).into();
        Slip {
            tile,
            side,
            typed,
            meant: self.0.name(meant).into(),
            kind,
        }
    }
}
