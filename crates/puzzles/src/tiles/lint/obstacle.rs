//! Proofs, found by counting alone, that a puzzle has no solution. Every search starts with
//! these, because a mistyped edge would otherwise keep it busy for ever.

use std::fmt;

use crate::text::excerpt;
use crate::tiles::lint::fit::Fit;
use crate::tiles::lint::surplus::Surplus;
use crate::tiles::model::alphabet::tally;
use crate::tiles::{Placement, Puzzle, Spot};

/// A proof that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// Fewer edges show the border's label than lie on the outside.
    ShortBorder {
        /// The name of the border's label.
        label: String,
        /// How many edges show it.
        edges: usize,
        /// How many are needed.
        needed: usize,
    },
    /// More edges are left without a partner than the outside can take.
    Unpaired {
        /// The labels whose edges cannot all pair up.
        surplus: Vec<Surplus>,
        /// How many such edges the outside can take: none, if there is a border.
        room: usize,
    },
    /// This tile can lie in no cell.
    NoCell(usize),
    /// The tiles that can lie in one kind of cell are too few, or those that must are too many.
    Crowded {
        /// The kind of cell.
        spot: Spot,
        /// How many tiles can, or must, lie there.
        tiles: usize,
        /// How many such cells there are.
        cells: usize,
    },
    /// The tiles that have the border cannot form a ring, because more of them lead on with one
    /// label than follow on with its partner.
    OpenRing {
        /// The name of the label.
        label: String,
        /// How many tiles of the frame have it on their clockwise side.
        leading: usize,
        /// How many have its partner on their other side.
        following: usize,
    },
    /// A placed tile shows the wrong edges to the outside or the inside.
    Misplaced(Placement),
    /// Two placed tiles touch with edges that do not meet.
    Clash(Placement, Placement),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShortBorder {
                label,
                edges,
                needed,
            } => write!(
                f,
                "the border needs {needed} edges with `{}`, but the tiles have {edges}",
                excerpt(label)
            ),
            Self::Unpaired { surplus, room } => {
                const SHOWN: usize = 6;
                match surplus.iter().map(Surplus::edges).sum::<usize>() {
                    _ if *room == 0 => write!(f, "some edges are left without a partner")?,
                    edges => write!(
                        f,
                        "{edges} edges are left without a partner, and the outside takes {room}"
                    )?,
                }
                for (nth, group) in surplus.iter().take(SHOWN).enumerate() {
                    write!(f, "{} {group}", if nth == 0 { ':' } else { ';' })?;
                }
                f.write_str(if surplus.len() > SHOWN {
                    "; and more"
                } else {
                    ""
                })
            }
            Self::NoCell(tile) => write!(f, "the edges of tile {} fit no cell", tile + 1),
            Self::Crowded { spot, tiles, cells } if tiles < cells => {
                write!(
                    f,
                    "the board needs {cells} tiles {spot}, but only {tiles} can lie there"
                )
            }
            Self::Crowded { spot, tiles, cells } => {
                write!(
                    f,
                    "{tiles} tiles can lie only {spot}, where there is room for {cells}"
                )
            }
            Self::OpenRing {
                label,
                leading,
                following,
            } => write!(
                f,
                "the frame cannot close: `{}` is on the clockwise side of {leading} of its tiles, and what meets it on the other side of {following}",
                excerpt(label)
            ),
            Self::Misplaced(placed) => write!(f, "tile {placed} does not fit that cell"),
            Self::Clash(one, other) => write!(f, "tile {one} does not meet tile {other}"),
        }
    }
}

impl Puzzle {
    /// A proof that there is no solution, if counting edges finds one. `None` proves nothing.
    pub fn obstacle(&self) -> Option<Obstacle> {
        if self.topology() != &self.size().into()
            || self.frame().is_some()
            || self.flips()
            || self.inventory().has_backs()
            || self.missing() > 0
            || self.usage() != crate::tiles::Usage::All
        {
            return None;
        }
        let counts = tally(self.tiles(), self.labels().len());
        let fit = Fit::new(self, &counts);
        (self.short_border(&counts))
            .or_else(|| self.unpaired())
            .or_else(|| fit.too_few_cells())
            .or_else(|| self.open_ring(&counts))
            .or_else(|| fit.bad_placement())
    }

    /// Whether the border has enough edges, and enough of the others have a partner.
    pub(crate) fn counts_add_up(&self) -> bool {
        self.short_border(&tally(self.tiles(), self.labels().len()))
            .is_none()
            && self.unpaired_edges() <= self.room_outside()
    }

    /// How many edges with any label the outside takes.
    pub(crate) fn room_outside(&self) -> usize {
        self.border().map_or(self.size().perimeter(), |_| 0)
    }

    fn short_border(&self, counts: &[usize]) -> Option<Obstacle> {
        let border = self.border()?;
        let (edges, needed) = (counts[border.index()], self.size().perimeter());
        (edges < needed).then(|| Obstacle::ShortBorder {
            label: self.name(border).into(),
            edges,
            needed,
        })
    }

    /// Where all edges with the border's label are outside, each tile of the frame has only one
    /// way to lie, so the edges along the frame must pair up among themselves.
    fn open_ring(&self, counts: &[usize]) -> Option<Obstacle> {
        let border = self
            .border()
            .filter(|border| counts[border.index()] == self.size().perimeter())?;
        if self.size().columns.min(self.size().rows) < 2 {
            return None;
        }
        let (mut leading, mut following) = (vec![0; counts.len()], vec![0; counts.len()]);
        for (tile, turns) in self
            .tiles()
            .iter()
            .flat_map(|tile| (0..4).map(move |n| (tile, n)))
        {
            let [outer, ahead, _, behind] = tile.turned(turns).edges();
            if outer == border {
                leading[ahead.index()] += 1;
                following[behind.index()] += 1;
            }
        }
        self.labels()
            .filter(|&label| label != border)
            .find_map(|label| {
                let leading = leading[label.index()];
                let following = self
                    .partners(label)
                    .iter()
                    .map(|other| following[other.index()])
                    .sum();
                (leading > following).then(|| Obstacle::OpenRing {
                    label: self.name(label).into(),
                    leading,
                    following,
                })
            })
    }

    fn unpaired(&self) -> Option<Obstacle> {
        let room = self.room_outside();
        (self.unpaired_edges() > room).then(|| Obstacle::Unpaired {
            surplus: self.surplus(),
            room,
        })
    }
}
