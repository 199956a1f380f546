//! A solved board, whose edges can be drawn again, and its cutting into a shuffled puzzle.

use rand::prelude::*;
use rustc_hash::FxHashMap;

use super::rules::Rules;
use crate::random::{Random, seeded};
use crate::tiles::model::halves::BLANK;
use crate::tiles::model::{
    Board, Face, Orientation, Piece, Puzzle, PuzzleError, Shape, Side, Usage,
};

type Edges<'a> = [&'a str; Shape::MAX_EDGES];

pub(super) struct Draft<'a> {
    rules: &'a Rules,
    /// The pairs of labels that a joint may show.
    pairs: &'a [(String, String)],
    /// What each cell shows, then the spare tiles, and then a second face for each of those.
    faces: Vec<Edges<'a>>,
    /// The faces of the cells whose tiles are not missing, and of the spare tiles.
    kept: Vec<usize>,
    random: Random,
}

/// A puzzle that was cut from a draft.
pub(super) struct Cut {
    pub puzzle: Puzzle,
    pub planted: Board,
    /// For the front and the back of each tile, its face in the draft, and how it lies there.
    sources: Vec<[(usize, Orientation); 2]>,
}

impl<'a> Draft<'a> {
    pub fn new(rules: &'a Rules, pairs: &'a [(String, String)], seed: u64) -> Self {
        let tiles = rules.board.cells() + rules.spare();
        let faces = tiles * (1 + usize::from(rules.two_faced));
        let mut draft = Self {
            rules,
            pairs,
            faces: vec![[BLANK; Shape::MAX_EDGES]; faces],
            kept: Vec::new(),
            random: seeded(seed),
        };
        for face in 0..faces {
            (rules.board.shape().sides()).for_each(|side| draft.redraw(face, side));
        }
        draft.lose_tiles();
        draft
    }

    /// Chooses the cells whose tiles are missing.
    fn lose_tiles(&mut self) {
        let (cells, missing) = (self.rules.board.cells(), self.rules.missing);
        self.kept = (0..cells).collect();
        if missing > 0 {
            self.kept.shuffle(&mut self.random);
            self.kept.truncate(cells - missing);
        }
        self.kept.extend(cells..cells + self.rules.spare());
    }

    /// The face and side that touch this one, if it is a cell's.
    fn across(&self, face: usize, side: Side) -> Option<(usize, Side)> {
        let board = &self.rules.board;
        (face < board.cells()).then(|| board.across(face, side))?
    }

    /// Draws new labels for an edge and the one that it touches.
    fn redraw(&mut self, face: usize, side: Side) {
        let (one, other) = self
            .pairs
            .choose(&mut self.random)
            .expect("some labels meet");
        let (one, other) = if self.random.random() {
            (one, other)
        } else {
            (other, one)
        };
        // A face that is off the board has the blank edges of some cell, or it would stand out.
        let board = &self.rules.board;
        if self.rules.has_blank_border() && board.across(face % board.cells(), side).is_none() {
            return;
        } else if let Some((next, facing)) = self.across(face, side) {
            self.faces[next][facing.index()] = other;
        }
        self.faces[face][side.index()] = one;
    }

    /// Shuffles and turns the tiles, and notes where each lies in the solution.
    pub fn cut(&mut self) -> Result<Cut, PuzzleError> {
        let (rules, board) = (self.rules, &self.rules.board);
        let mut order = self.kept.clone();
        order.shuffle(&mut self.random);
        let (mut builder, mut sources) = (rules.builder(), Vec::new());
        let mut pieces = vec![None; board.cells()];
        let mut known = FxHashMap::default();
        for face in order {
            let mut orientation = self.orientation();
            let mut tile = sources.len();
            if rules.usage == Usage::Any {
                // Of tiles that look alike, one is enough. It is given in the way that reads least.
                let ways = rules.orientations();
                orientation = ways
                    .min_by_key(|&way| self.given(face, way))
                    .unwrap_or(orientation);
                tile = *known.entry(self.given(face, orientation)).or_insert(tile);
            }
            if tile == sources.len() {
                let mut two = [(face, orientation); 2];
                if rules.two_faced {
                    let other = (face + self.faces.len() / 2, self.orientation());
                    two[usize::from(self.random.random::<bool>())] = other;
                }
                let [front, back] = two.map(|(face, orientation)| self.given(face, orientation));
                let edges = |all: Edges<'a>| all.into_iter().take(board.shape().edges());
                builder = match rules.two_faced {
                    true => builder.two_faced(edges(front), edges(back)),
                    false => builder.tile(edges(front)),
                };
                sources.push(two);
            }
            // The faces after those of the cells and the spare tiles are the unused second faces.
            let back_up =
                orientation.mirrored || sources[tile][0].0 >= board.cells() + rules.spare();
            if let Some(piece) = pieces.get_mut(face) {
                let up = if back_up { Face::Back } else { Face::Front };
                *piece = Some(Piece::new(tile, orientation.turns).face(up));
            }
        }
        if rules.labelled_frame {
            builder = builder.frame(
                board
                    .outside()
                    .map(|(cell, side)| self.faces[cell][side.index()]),
            );
        }
        Ok(Cut {
            puzzle: builder.build()?,
            planted: Board::new(board.clone(), pieces),
            sources,
        })
    }

    fn orientation(&mut self) -> Orientation {
        let (rules, random) = (self.rules, &mut self.random);
        let turns = rules
            .rotate
            .then(|| random.random_range(0..rules.board.shape().turns()));
        Orientation {
            turns: turns.unwrap_or(0),
            mirrored: rules.flip && random.random(),
        }
    }

    /// The edges of the tile that looks like a face when it lies in this way.
    fn given(&self, face: usize, orientation: Orientation) -> Edges<'a> {
        let (shape, mut edges) = (self.rules.board.shape(), [BLANK; Shape::MAX_EDGES]);
        for side in shape.sides() {
            edges[side.index()] = self.faces[face][orientation.side(shape, side).index()];
        }
        edges
    }

    /// Redraws an edge that in one of `solutions` touches another edge than it does here.
    pub fn spoil(&mut self, cut: &Cut, solutions: &[Board]) {
        let (board, shape) = (&self.rules.board, self.rules.board.shape());
        // The face and side here of what a solution has at some cell and side.
        let source = |solution: &Board, (cell, side): (usize, Side)| {
            let Piece { tile, face, turns } = solution.cells()[cell]?;
            let mirrored = self.rules.flip && face == Face::Back;
            let given = Orientation { mirrored, turns }.inverse(shape);
            let (face, orientation) = cut.sources[tile][face as usize];
            Some((face, orientation.side(shape, given.side(shape, side))))
        };
        let mut by_chance = Vec::new();
        for solution in solutions {
            for (cell, side) in board.sides() {
                let other = board.across(cell, side).and_then(|it| source(solution, it));
                if let Some((ours, theirs)) = source(solution, (cell, side)).zip(other)
                    && self.across(ours.0, ours.1) != Some(theirs)
                {
                    by_chance.push(ours);
                }
            }
        }
        match by_chance.choose(&mut self.random) {
            Some(&(face, side)) => self.redraw(face, side),
            // The same tiles touch in both, so they slide or turn as a block, into an empty cell.
            None => self.lose_tiles(),
        }
    }
}
