//! The pieces of a small puzzle as sets of bits, for the search for near misses.

use std::ops::{BitAnd, Not};

use rustc_hash::FxHashMap;

use crate::tiles::compile::Kinds;
use crate::tiles::model::{Piece, Placement, Puzzle, Tile, Usage};

const WORDS: usize = 4;

/// A set of positions in [`Pieces::looks`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Set(pub [u64; WORDS]);

impl BitAnd for Set {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Set {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// One of the different ways in which a kind of tile can lie.
pub struct Look {
    /// What it shows, and what it would if its tile had been typed the other way round.
    pub shown: [Tile; 2],
    pub kind: usize,
    /// All the pieces that look like this.
    pub pieces: Vec<Piece>,
}

/// Tiles that can look alike in every way. A placed tile is a kind of its own.
pub struct Kind {
    pub copies: usize,
    pub placed: Option<Placement>,
    pub looks: Set,
}

pub struct Pieces {
    pub looks: Vec<Look>,
    pub kinds: Vec<Kind>,
}

impl Pieces {
    /// `None` if the puzzle is too large for a set, or if a change to a tile would show in several
    /// cells because tiles are reused.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let most = 64 * WORDS;
        if puzzle.usage() == Usage::Any
            || puzzle.tiles().len().max(puzzle.topology().cells()) > most
        {
            return None;
        }
        let (mut looks, mut kinds) = (Vec::<Look>::new(), Vec::<Kind>::new());
        let mut numbers = FxHashMap::default();
        for (tile, alike) in Kinds::new(puzzle, None).of_tile.into_iter().enumerate() {
            let placed = puzzle
                .placements()
                .iter()
                .copied()
                .find(|it| it.tile == tile);
            let pieces = (puzzle.pieces_of(tile))
                .filter(|&it| placed.is_none_or(|placed| placed.allows(it)));
            let kind = *numbers.entry((alike, placed)).or_insert(kinds.len());
            if kind == kinds.len() {
                kinds.push(Kind {
                    copies: 0,
                    placed,
                    looks: Set::default(),
                });
            }
            kinds[kind].copies += 1;
            for piece in pieces {
                let mirrored = puzzle
                    .face(tile, piece.face)?
                    .mirrored()
                    .turned(piece.turns);
                let shown = [puzzle.shown(piece), mirrored];
                match looks
                    .iter_mut()
                    .find(|it| it.kind == kind && it.shown[0] == shown[0])
                {
                    Some(look) => look.pieces.push(piece),
                    None => looks.push(Look {
                        shown,
                        kind,
                        pieces: vec![piece],
                    }),
                }
            }
            (looks.len() <= most).then_some(())?;
        }
        let mut pieces = Self { looks, kinds };
        for kind in 0..pieces.kinds.len() {
            pieces.kinds[kind].looks = pieces.set(|look| look.kind == kind);
        }
        Some(pieces)
    }

    pub fn set(&self, has: impl Fn(&Look) -> bool) -> Set {
        let mut set = Set::default();
        for (nth, look) in self.looks.iter().enumerate() {
            set.0[nth / 64] |= u64::from(has(look)) << (nth % 64);
        }
        set
    }
}
