//! Proofs, found by counting alone, that a puzzle has no solution. Every search starts with
//! these, because a mistyped edge would otherwise keep it busy for ever.

use std::fmt;

use rustc_hash::FxHashMap;

use super::balance::{Balance, Surplus, short_border, uses_all_tiles};
use super::fit::{Census, Fit};
use crate::text::excerpt;
use crate::tiles::model::{Outline, Placement, Puzzle, Side, Usage};

/// A proof that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contradiction {
    /// Fewer edges show a label of the border than must.
    #[non_exhaustive]
    ShortBorder {
        /// The name of the label.
        label: String,
        /// How many edges show it.
        edges: usize,
        /// How many are needed.
        needed: usize,
    },
    /// More edges are left without a partner than the outside and the empty cells can take.
    #[non_exhaustive]
    Unpaired {
        /// The labels whose edges cannot all pair up.
        surplus: Vec<Surplus>,
        /// How many such edges those can take. An outside that has a border takes none.
        room: usize,
    },
    /// This tile can lie in no cell.
    NoCell(usize),
    /// The tiles that can lie in one kind of cell are too few, or those that must are too many.
    #[non_exhaustive]
    Crowded {
        /// How many outer sides such a cell has.
        outer_sides: usize,
        /// How many tiles can, or must, lie there.
        tiles: usize,
        /// How many such cells there are.
        cells: usize,
    },
    /// The tiles that have the border cannot form a ring, because more of them lead on with one
    /// label than follow on with its partner.
    #[non_exhaustive]
    OpenRing {
        /// The name of the label.
        label: String,
        /// How many tiles of the ring have it on their clockwise side.
        leading: usize,
        /// How many have its partner on their other side.
        following: usize,
    },
    /// A placed tile shows the wrong edges to the outside or the inside.
    Misplaced(Placement),
    /// Two placed tiles touch with edges that do not meet.
    Clash(Placement, Placement),
}

impl fmt::Display for Contradiction {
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
                        "{edges} edges are left without a partner, and there is room for {room}"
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
            Self::Crowded {
                outer_sides,
                tiles,
                cells,
            } => {
                let spot = match outer_sides {
                    0 => "inside".into(),
                    1 => "with 1 edge outside".into(),
                    _ => format!("with {outer_sides} edges outside"),
                };
                match tiles < cells {
                    true => write!(
                        f,
                        "the board needs {cells} tiles {spot}, but only {tiles} can lie so"
                    ),
                    false => write!(
                        f,
                        "{tiles} tiles can lie only {spot}, and there is room for {cells}"
                    ),
                }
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

impl Contradiction {
    /// A proof that `puzzle` has no solution, if counting edges finds one. `None` proves nothing.
    pub fn find(puzzle: &Puzzle) -> Option<Self> {
        if let Some((label, edges, needed)) = short_border(puzzle) {
            let label = puzzle.name(label).into();
            return Some(Self::ShortBorder {
                label,
                edges,
                needed,
            });
        }
        if let Some(balance) = Balance::of(puzzle).filter(|balance| balance.excess() > 0) {
            let (surplus, room) = (balance.surplus(), balance.room());
            return Some(Self::Unpaired { surplus, room });
        }
        let counts = puzzle.label_counts();
        let fit = Fit::new(puzzle, &counts);
        Self::crowded(puzzle, &fit)
            .or_else(|| Self::open_ring(puzzle, &counts))
            .or_else(|| Self::bad_placement(puzzle, &fit))
    }

    fn crowded(puzzle: &Puzzle, fit: &Fit) -> Option<Self> {
        let (census, homeless) = fit.restricts().then(|| fit.census())?;
        let all_used = uses_all_tiles(puzzle);
        if let Some(tile) = homeless.filter(|_| all_used) {
            return Some(Self::NoCell(tile));
        }
        let mut census = census.into_iter().enumerate().rev();
        census.find_map(|(outer_sides, Census { cells, can, must })| {
            let filled = cells.saturating_sub(puzzle.missing());
            let reused = can > 0 && puzzle.usage() == Usage::Any;
            let (tiles, cells) = (can < filled && !reused)
                .then_some((can, filled))
                .or((all_used && must > cells).then_some((must, cells)))?;
            Some(Self::Crowded {
                outer_sides,
                tiles,
                cells,
            })
        })
    }

    /// Where all edges with the border's label are on the outside of a rectangle, each tile of the
    /// outer ring has only one way to lie, so the edges along the ring must pair up among themselves.
    fn open_ring(puzzle: &Puzzle, counts: &[usize]) -> Option<Self> {
        let (border, board) = (puzzle.border()?, puzzle.topology());
        let Outline::Rectangle(size) = board.outline() else {
            return None;
        };
        let full = uses_all_tiles(puzzle) && puzzle.missing() == 0;
        let outside_only = counts[border.index()] == board.perimeter();
        if !(!puzzle.has_two_faces() && full && outside_only && size.columns.min(size.rows) > 1) {
            return None;
        }
        let (mut leading, mut following) = (vec![0; counts.len()], vec![0; counts.len()]);
        for tile in puzzle.tiles() {
            let label = |side: usize| tile.edge(Side::new(side % 4));
            for outer in (0..4).filter(|&side| label(side) == border) {
                leading[label(outer + 1).index()] += 1;
                following[label(outer + 3).index()] += 1;
            }
        }
        let mut inner = puzzle.labels().filter(|&label| label != border);
        inner.find_map(|label| {
            let (leading, partners) = (leading[label.index()], puzzle.partners(label).iter());
            let following = partners.map(|other| following[other.index()]).sum();
            (leading > following).then(|| Self::OpenRing {
                label: puzzle.name(label).into(),
                leading,
                following,
            })
        })
    }

    fn bad_placement(puzzle: &Puzzle, fit: &Fit) -> Option<Self> {
        let mut earlier = FxHashMap::default();
        for &placed in puzzle.placements() {
            let (cell, looks) = (puzzle.cell_of(placed), fit.looks(placed));
            if looks.is_empty() {
                return Some(Self::Misplaced(placed));
            }
            for side in puzzle.shape().sides() {
                if let Some((next, facing)) = puzzle.topology().across(cell, side)
                    && let Some(&other) = earlier.get(&next)
                    && !fit.looks(other).iter().any(|theirs| {
                        (looks.iter()).any(|it| puzzle.meets(it.edge(side), theirs.edge(facing)))
                    })
                {
                    return Some(Self::Clash(other, placed));
                }
            }
            earlier.insert(cell, placed);
        }
        None
    }
}
