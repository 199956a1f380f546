//! Edges that can have no partner.
//!
//! Labels fall into groups that meet only one another. A group is either two classes, each of
//! which meets only the other, as halves do: then the larger class has edges left over. Or it is
//! one class, and an odd total leaves one edge. Where tiles keep their sides, each side is
//! compared with the opposite one.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use crate::text::excerpt;
use crate::tiles::model::{Board, Label, Puzzle, Shape, Side, Usage};

/// Some edges that cannot all have a partner. It prints as an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Surplus {
    edges: usize,
    explanation: String,
}

impl Surplus {
    /// How many of them, at least, are left over.
    pub fn edges(&self) -> usize {
        self.edges
    }
}

impl fmt::Display for Surplus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation)
    }
}

/// Whether every tile lies on the board once.
pub(super) fn uses_all_tiles(puzzle: &Puzzle) -> bool {
    puzzle.usage() != Usage::Any
        && puzzle.tiles().len() + puzzle.missing() == puzzle.topology().cells()
}

/// Whether the border has enough edges, and enough of the others have a partner.
pub(crate) fn counts_add_up(puzzle: &Puzzle) -> bool {
    short_border(puzzle).is_none() && Balance::of(puzzle).is_none_or(|it| it.excess() == 0)
}

/// A number of mismatches that every board has at least.
pub(crate) fn fewest_mismatches(puzzle: &Puzzle) -> usize {
    match Board::placed(puzzle) {
        Some(board) => board.mismatches(puzzle).count(),
        None => Balance::of(puzzle).map_or(0, |balance| balance.excess().div_ceil(2)),
    }
}

/// A label of the border, how many edges can show it, and the greater number that must.
pub(super) fn short_border(puzzle: &Puzzle) -> Option<(Label, usize, usize)> {
    if !puzzle.has_border() {
        return None;
    }
    let mut needed = vec![0; puzzle.labels().len()];
    if let Some(label) = puzzle.border() {
        needed[label.index()] = puzzle.topology().perimeter();
    }
    (puzzle.frame().into_iter().flatten()).for_each(|label| needed[label.index()] += 1);
    // An empty cell may lie on the outside, where it needs no edges.
    let spared = puzzle.missing() * puzzle.shape().edges();
    let counts = puzzle.label_counts();
    puzzle.labels().find_map(|label| {
        let (edges, needed) = (counts[label.index()], needed[label.index()]);
        let reused = edges > 0 && puzzle.usage() == Usage::Any;
        (!reused && edges + spared < needed).then(|| (label, edges, needed - spared))
    })
}

/// The counts of the edges, for a puzzle whose every board shows the same ones.
pub(super) struct Balance<'p> {
    puzzle: &'p Puzzle,
    /// For each label and side, the edges that show it, less those that the border takes.
    inner: SmallVec<[[i32; Shape::MAX_EDGES]; 16]>,
}

/// The edges with one of some labels: on one side of their tiles, or on any.
#[derive(Clone, Copy)]
struct Class<'a> {
    labels: &'a [Label],
    side: Option<Side>,
    edges: usize,
}

type Labels = SmallVec<[Label; 8]>;

impl<'p> Balance<'p> {
    /// `None` where the choice of tiles or of faces decides what edges there are.
    pub fn of(puzzle: &'p Puzzle) -> Option<Self> {
        if !uses_all_tiles(puzzle) || puzzle.inventory().has_backs() {
            return None;
        }
        let mut inner: SmallVec<[[i32; Shape::MAX_EDGES]; 16]> =
            smallvec![[0; Shape::MAX_EDGES]; puzzle.labels().len()];
        for tile in puzzle.tiles() {
            (tile.labels().enumerate()).for_each(|(side, label)| inner[label.index()][side] += 1);
        }
        if puzzle.has_border() {
            for (cell, side) in puzzle.topology().sides() {
                if let Some(label) = puzzle.border_at(cell, side) {
                    inner[label.index()][side.index()] -= 1;
                }
            }
        }
        Some(Self { puzzle, inner })
    }

    /// How many edges with any label can face the outside or an empty cell.
    pub fn room(&self) -> usize {
        let outside = match self.puzzle.has_border() {
            true => 0,
            false => self.puzzle.topology().perimeter(),
        };
        outside + self.puzzle.missing() * self.puzzle.shape().edges()
    }

    /// How many more edges have no partner than there is room for.
    pub fn excess(&self) -> usize {
        let mut total = 0;
        self.each_surplus(|edges, _, _| total += edges);
        total.saturating_sub(self.room())
    }

    /// The edges that have no partner, group by group.
    pub fn surplus(&self) -> Vec<Surplus> {
        let mut all = Vec::new();
        self.each_surplus(|edges, one, other| {
            let one = self.describe(one);
            let explanation = match other {
                None => format!("{one}, an odd number"),
                Some(Class { labels: [], .. }) => format!("{one} and meets nothing"),
                Some(other) => format!("{one} but {}", self.describe(other)),
            };
            all.push(Surplus { edges, explanation });
        });
        all
    }

    fn describe(&self, class: Class) -> String {
        const NAMED: usize = 4;
        let (puzzle, labels, edges) = (self.puzzle, class.labels, class.edges);
        let names = labels
            .iter()
            .take(NAMED)
            .map(|&label| excerpt(puzzle.name(label)));
        let names = names.collect::<Vec<_>>().join("` or `");
        let more = if labels.len() > NAMED {
            " and others"
        } else {
            ""
        };
        let outside =
            puzzle.frame().is_some() || puzzle.border().is_some_and(|it| labels.contains(&it));
        let inner = if outside { "inner " } else { "" };
        let side = class.side.map_or(String::new(), |side| {
            format!("{} ", puzzle.shape().edge_name(side))
        });
        let plural = if edges == 1 { "" } else { "s" };
        format!("`{names}`{more} is on {edges} {inner}{side}edge{plural}")
    }

    /// Calls `found` with each number of edges left over, their class, and the class that it faces
    /// unless that is itself.
    fn each_surplus(&self, mut found: impl FnMut(usize, Class, Option<Class>)) {
        let (puzzle, edges) = (self.puzzle, self.puzzle.shape().edges());
        // A triangle's first edge touches a different one in a cell that points down.
        let keeps_sides = !puzzle.rotates() && !puzzle.flips() && puzzle.shape() != Shape::Triangle;
        let mut colours: SmallVec<[_; 64]> = smallvec![None; self.inner.len()];
        for first in puzzle.labels() {
            if colours[first.index()].is_some() {
                continue;
            }
            let (ours, theirs) = self.group(first, &mut colours);
            let mut compare = |one: Class, other: Class| match one.edges.abs_diff(other.edges) {
                0 => {}
                edges if one.edges > other.edges => found(edges, one, Some(other)),
                edges => found(edges, other, Some(one)),
            };
            if keeps_sides {
                // Where a class meets itself, the second half of the sides would repeat the first.
                for side in 0..if theirs.is_some() { edges } else { edges / 2 } {
                    let opposite = Side::new((side + edges / 2) % edges);
                    let facing = self.class(theirs.as_ref().unwrap_or(&ours), Some(opposite));
                    compare(self.class(&ours, Some(Side::new(side))), facing);
                }
            } else if let Some(theirs) = &theirs {
                compare(self.class(&ours, None), self.class(theirs, None));
            } else if self.class(&ours, None).edges % 2 == 1 {
                found(1, self.class(&ours, None), None);
            }
        }
    }

    fn class<'a>(&self, labels: &'a [Label], side: Option<Side>) -> Class<'a> {
        let edges = |label: &Label| match side {
            Some(side) => self.inner[label.index()][side.index()],
            None => self.inner[label.index()].iter().sum(),
        };
        let edges = usize::try_from(labels.iter().map(edges).sum::<i32>()).unwrap_or(0);
        Class {
            labels,
            side,
            edges,
        }
    }

    /// The labels that `first` is linked to: two classes if they can be coloured so that no label
    /// meets its own colour, and else one.
    fn group(&self, first: Label, colours: &mut [Option<bool>]) -> (Labels, Option<Labels>) {
        let mut all: Labels = smallvec![first];
        let mut bipartite = true;
        colours[first.index()] = Some(false);
        let mut next = 0;
        while let Some(&label) = all.get(next) {
            next += 1;
            let colour = colours[label.index()];
            for &partner in self.puzzle.partners(label) {
                match colours[partner.index()] {
                    None => {
                        colours[partner.index()] = colour.map(|colour| !colour);
                        all.push(partner);
                    }
                    theirs => bipartite &= theirs != colour,
                }
            }
        }
        if !bipartite {
            return (all, None);
        }
        let (theirs, ours) = (all.into_iter()).partition(|it| colours[it.index()] == Some(true));
        (ours, Some(theirs))
    }
}
