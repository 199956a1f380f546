//! The single edges that may have been typed wrongly, and the puzzle as it would be without each.

use std::fmt;

use super::balance::counts_add_up;
use super::edge::Edge;
use super::warning::{lone_labels, misspelling_of};
use crate::text::excerpt;
use crate::tiles::model::{Label, Puzzle};
use crate::{Search, Skip, Stopped};

/// The most changes that are tried, which is more than there is time for.
const MOST: usize = 100_000;

/// The ways to mistype an edge, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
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
    /// The edge.
    pub edge: Edge,
    /// The label that it has.
    pub typed: String,
    /// The label that it should perhaps have.
    pub meant: String,
    /// What kind of slip that would be.
    pub kind: SlipKind,
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (typed, meant) = (excerpt(&self.typed), excerpt(&self.meant));
        write!(f, "{}: `{meant}` in place of `{typed}`", self.edge)?;
        f.write_str(match self.kind {
            SlipKind::Misspelling => " (a misspelling)",
            SlipKind::SwappedHalf => " (the other half)",
            SlipKind::OtherLabel => "",
        })
    }
}

/// A [`Slip`] by its labels. The likelier of two is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Change {
    pub kind: SlipKind,
    /// Whether the typed label meets another edge. One that does not is more suspect.
    met: bool,
    edge: Edge,
    typed: Label,
    meant: Label,
}

/// A puzzle whose labels include the halves that no tile shows, since a slip may have taken one.
#[derive(Debug)]
pub(crate) struct Suspect(Puzzle);

impl Suspect {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut puzzle = puzzle.clone();
        puzzle.alphabet = puzzle.alphabet.completed(&puzzle.label_counts()).into();
        Self(puzzle)
    }

    /// The changes that leave few enough edges without a partner, the likeliest first.
    pub fn changes(&self, cx: &Search) -> Result<Vec<Change>, Stopped> {
        let (puzzle, lone) = (&self.0, lone_labels(&self.0));
        // Edges that are alike in this change the counts of labels alike.
        let class = |&(edge, typed): &(Edge, Label)| {
            let side = Some(edge.side).filter(|_| !puzzle.rotates());
            (!lone[typed.index()], typed, side)
        };
        let mut edges: Vec<_> = Edge::all(puzzle).collect();
        edges.sort_by_key(class);
        let mut changes = Vec::new();
        'classes: for alike in edges.chunk_by(|one, other| class(one) == class(other)) {
            let (met, typed, _) = class(&alike[0]);
            let respelt = (!met).then(|| misspelling_of(puzzle, typed)).flatten();
            for meant in puzzle.labels().filter(|&meant| meant != typed) {
                cx.step(edges.len() as u64)?;
                let kind = match () {
                    () if puzzle.meets(typed, meant) => SlipKind::SwappedHalf,
                    () if respelt == Some(meant) => SlipKind::Misspelling,
                    () => SlipKind::OtherLabel,
                };
                let change = |&(edge, _): &_| Change {
                    kind,
                    met,
                    edge,
                    typed,
                    meant,
                };
                if counts_add_up(&self.after(change(&alike[0]))) {
                    changes.extend(alike.iter().map(change));
                }
                if changes.len() > MOST {
                    cx.skip_as(Skip::Effort, "some of the edges that could be changed");
                    break 'classes;
                }
            }
        }
        changes.sort_unstable();
        Ok(changes)
    }

    pub fn after(&self, Change { edge, meant, .. }: Change) -> Puzzle {
        self.0
            .clone()
            .with_edge(edge.tile, edge.face, edge.side, meant)
    }

    pub fn slip(&self, change: Change) -> Slip {
        Slip {
            edge: change.edge,
            typed: self.0.name(change.typed).into(),
            meant: self.0.name(change.meant).into(),
            kind: change.kind,
        }
    }
}
