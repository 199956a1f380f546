//! Edges that can have no partner. Labels fall into groups that meet only one another. Where a
//! group has two camps, as halves do, the larger camp has edges left over; otherwise an odd
//! total leaves one.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use crate::text::excerpt;
use crate::tiles::{Label, Puzzle, Side};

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

/// The edges with one of some labels: on one side of their tiles, or on any.
#[derive(Clone, Copy)]
struct Camp<'a> {
    labels: &'a [Label],
    side: Option<Side>,
    edges: usize,
}

impl<'a> Camp<'a> {
    fn new(labels: &'a [Label], side: Option<Side>, inner: &[[isize; 4]]) -> Self {
        let edges = |label: &Label| match side {
            Some(side) => inner[label.index()][side.index()],
            None => inner[label.index()].iter().sum(),
        };
        let edges = labels.iter().map(edges).sum::<isize>().max(0) as usize;
        Self {
            labels,
            side,
            edges,
        }
    }
}

impl Puzzle {
    /// How many edges, at least, have no partner. The border's own edges do not count.
    pub(crate) fn unpaired_edges(&self) -> usize {
        let mut total = 0;
        self.each_surplus(|edges, _, _| total += edges);
        total
    }

    /// The same edges, group by group.
    pub(crate) fn surplus(&self) -> Vec<Surplus> {
        let describe = |camp: Camp| {
            let names = camp
                .labels
                .iter()
                .take(4)
                .map(|&label| excerpt(self.name(label)));
            let more = if camp.labels.len() > 4 {
                " and others"
            } else {
                ""
            };
            let names = names.collect::<Vec<_>>().join("` or `");
            let side = camp.side.map_or(String::new(), |side| format!("{side} "));
            let inner = self
                .border()
                .is_some_and(|border| camp.labels.contains(&border));
            let inner = if inner { "inner " } else { "" };
            let plural = if camp.edges == 1 { "" } else { "s" };
            format!(
                "`{names}`{more} is on {} {inner}{side}edge{plural}",
                camp.edges
            )
        };
        let mut all = Vec::new();
        self.each_surplus(|edges, one, other| {
            let explanation = match other {
                None => format!("{}, an odd number", describe(one)),
                Some(Camp { labels: [], .. }) => format!("{} and meets nothing", describe(one)),
                Some(other) => format!("{} but {}", describe(one), describe(other)),
            };
            all.push(Surplus { edges, explanation });
        });
        all
    }

    /// Calls `found` with each number of edges left over, their camp, and the camp that it faces
    /// unless that is itself.
    fn each_surplus(&self, mut found: impl FnMut(usize, Camp, Option<Camp>)) {
        let inner = self.inner_edges();
        let mut colours: SmallVec<[_; 64]> = smallvec![None; inner.len()];
        for first in self.labels() {
            if colours[first.index()].is_some() {
                continue;
            }
            let (ours, theirs) = self.group(first, &mut colours);
            let camp = |labels, side| Camp::new(labels, side, &inner);
            let mut compare = |one: Camp, other: Camp| match one.edges.abs_diff(other.edges) {
                0 => {}
                edges if one.edges > other.edges => found(edges, one, Some(other)),
                edges => found(edges, other, Some(one)),
            };
            match (&theirs, self.rotates()) {
                (Some(theirs), true) => compare(camp(&ours, None), camp(theirs, None)),
                (None, true) if camp(&ours, None).edges % 2 == 0 => {}
                (None, true) => found(1, camp(&ours, None), None),
                (_, false) => {
                    let sides = &Side::ALL[..if theirs.is_some() { 4 } else { 2 }];
                    for &side in sides {
                        let facing = camp(theirs.as_ref().unwrap_or(&ours), Some(side.opposite()));
                        compare(camp(&ours, Some(side)), facing);
                    }
                }
            }
        }
    }

    /// For each label and side, the edges that show it, less those that the border takes.
    fn inner_edges(&self) -> SmallVec<[[isize; 4]; 16]> {
        let mut edges = SmallVec::<[[isize; 4]; 16]>::from_elem([0; 4], self.labels().len());
        for tile in self.tiles() {
            for side in Side::ALL {
                edges[tile.edge(side).index()][side.index()] += 1;
            }
        }
        if let Some(border) = self.border() {
            let lengths = [self.size().columns, self.size().rows];
            for side in 0..4 {
                edges[border.index()][side] -= lengths[side % 2] as isize;
            }
        }
        edges
    }

    /// The labels that `first` is linked to: two camps if no label meets its own, and else one.
    fn group(&self, first: Label, colours: &mut [Option<bool>]) -> (Labels, Option<Labels>) {
        let mut all: Labels = smallvec![first];
        let mut two_camps = true;
        colours[first.index()] = Some(false);
        let mut next = 0;
        while let Some(&label) = all.get(next) {
            next += 1;
            let colour = colours[label.index()];
            for &partner in self.partners(label) {
                match colours[partner.index()] {
                    None => {
                        colours[partner.index()] = colour.map(|colour| !colour);
                        all.push(partner);
                    }
                    theirs => two_camps &= theirs != colour,
                }
            }
        }
        if !two_camps {
            return (all, None);
        }
        let (theirs, ours) = all
            .into_iter()
            .partition(|label| colours[label.index()] == Some(true));
        (ours, Some(theirs))
    }
}

type Labels = SmallVec<[Label; 8]>;
