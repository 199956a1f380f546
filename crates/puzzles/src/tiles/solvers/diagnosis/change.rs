//! The changes to a tile that would undo a typing mistake.

use crate::tiles::lint::{Edge, counts_add_up, lone_labels};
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

    pub fn apply(self, face: Tile) -> Tile {
        match self {
            Self::Relabel(edge, label) => face.with_edge(edge.side, label),
            Self::Mirror(..) => face.mirrored(),
        }
    }

    /// The puzzle as it would be after this change.
    pub fn made_to(self, puzzle: &Puzzle) -> Puzzle {
        let (tile, face) = self.target();
        let typed = puzzle
            .face(tile, face)
            .expect("a change is to a face that was given");
        puzzle.clone().with_face(tile, face, self.apply(typed))
    }

    /// Each new label for one edge after which enough edges have a partner. Where there are too
    /// many, those for labels that meet nothing are kept.
    pub fn relabellings(puzzle: &Puzzle, cx: &Search) -> Result<Vec<Self>, Stopped> {
        let lone = lone_labels(puzzle);
        // Edges that are alike in this change the counts of labels alike.
        let class = |&(edge, typed): &(Edge, Label)| {
            let side = Some(edge.side).filter(|_| !puzzle.rotates());
            (!lone[typed.index()], typed, side)
        };
        let mut edges = Vec::from_iter(Edge::all(puzzle));
        edges.sort_by_key(class);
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

    /// The mirror image of each face. It makes no difference to the counts of labels, nor at all
    /// where tiles flip.
    pub fn mirrorings(puzzle: &Puzzle) -> Vec<Self> {
        let helps = !puzzle.flips() && (counts_add_up(puzzle) || !puzzle.rotates());
        let faces = puzzle.inventory().given_faces().filter(|_| helps);
        faces
            .map(|(tile, face, _)| Self::Mirror(tile, face))
            .collect()
    }
}
