//! The changes to a tile that would undo a typing mistake.

use crate::sorting::ColdSort;
use crate::tiles::lint::{Edge, counts_add_up, fewest_mismatches, lone_labels};
use crate::tiles::model::{Face, Label, Puzzle, Tile};
use crate::tiles::tuning::diagnosis::MOST_CHANGES;
use crate::{Search, Skip, Stopped};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Change {
    /// An edge gets another label.
    Relabel(Edge, Label),
    /// A face of a tile is read the other way round.
    Mirror(usize, Face),
}

impl Change {
    /// The tile and the face that it changes.
    pub fn target(self) -> (usize, Face) {
        match self {
            Self::Relabel(edge, _) => (edge.tile, edge.face),
            Self::Mirror(tile, face) => (tile, face),
        }
    }

    pub fn tile(self) -> usize {
        self.target().0
    }

    /// The face that it changes, as that was typed.
    pub fn typed(self, puzzle: &Puzzle) -> Tile {
        let (tile, face) = self.target();
        let typed = puzzle.face(tile, face);
        typed.expect("a change is to a face that was given")
    }

    pub fn apply(self, face: Tile) -> Tile {
        match self {
            Self::Relabel(edge, label) => face.with_edge(edge.side, label),
            Self::Mirror(..) => face.mirrored(),
        }
    }

    /// The puzzle as it would be after this change.
    pub fn made_to(self, puzzle: &Puzzle) -> Puzzle {
        let (tile, face) = self.target();
        (puzzle.clone()).with_face(tile, face, self.apply(self.typed(puzzle)))
    }

    /// Whether a tile that is read the other way round could give a solution. It cannot where tiles
    /// flip anyway. Where they turn, it leaves the counts of the labels as they are.
    pub fn can_mirroring_help(puzzle: &Puzzle) -> bool {
        !puzzle.flips() && (counts_add_up(puzzle) || !puzzle.rotates())
    }

    /// The single changes that counting does not rule out.
    pub fn worth_trying(puzzle: &Puzzle, cx: &Search) -> Result<Vec<Self>, Stopped> {
        let mut changes = match fewest_mismatches(puzzle) {
            0 | 1 => Self::relabellings(puzzle, cx)?,
            _ => Vec::new(),
        };
        if Self::can_mirroring_help(puzzle) {
            let faces = puzzle.inventory().given_faces();
            changes.extend(faces.map(|(tile, face, _)| Self::Mirror(tile, face)));
        }
        Ok(changes)
    }

    /// Each new label for one edge after which enough edges have a partner. Where there are too
    /// many, those for labels that meet nothing are kept.
    fn relabellings(puzzle: &Puzzle, cx: &Search) -> Result<Vec<Self>, Stopped> {
        let lone = lone_labels(puzzle);
        // The edges of a class have the same effect on the counts, so one is tried for all.
        let class = |&(edge, typed): &(Edge, Label)| {
            let side = Some(edge.side).filter(|_| !puzzle.rotates());
            (!lone[typed.index()], typed, side)
        };
        let mut edges = Vec::from_iter(Edge::all(puzzle));
        edges.cold_sort_by_key(class);
        let mut changes = Vec::new();
        for alike in edges.chunk_by(|one, other| class(one) == class(other)) {
            let (first, typed) = alike[0];
            for meant in puzzle.labels().filter(|&meant| meant != typed) {
                cx.step((edges.len() + puzzle.topology().cells()) as u64)?;
                if counts_add_up(&Self::Relabel(first, meant).made_to(puzzle)) {
                    changes.extend(alike.iter().map(|&(edge, _)| Self::Relabel(edge, meant)));
                }
                if changes.len() > MOST_CHANGES {
                    cx.skip_as(Skip::Effort, "some of the edges that could be changed");
                    return Ok(changes);
                }
            }
        }
        Ok(changes)
    }
}
