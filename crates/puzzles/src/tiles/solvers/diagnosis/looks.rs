//! All that a cell of a small puzzle can show, numbered for the search for near misses.

use crate::tiles::compile::Kinds;
use crate::tiles::model::{Piece, Puzzle, Tile, Usage};

/// The most looks and cells, so that a look's number is a byte.
pub const MOST_LOOKS: usize = 256;

/// A bit for each look.
pub type Set<const WORDS: usize> = [u64; WORDS];

/// One of the different ways in which a copy of a kind of tile can lie. An empty cell is a kind too.
#[derive(Clone)]
pub struct Look {
    /// What it shows, and what it would if its tile had been typed the other way round. An empty
    /// cell shows nothing.
    pub shown: Option<[Tile; 2]>,
    /// All the pieces that look like this, of every copy.
    pub pieces: Vec<Piece>,
    /// The only cell for it, if its tile is placed.
    pub cell: Option<usize>,
    kind: usize,
    copy: usize,
}

/// The copies of a kind are laid in turn, so that no board is found twice: only the first is free
/// at the start, and laying one frees the next.
pub struct Looks(pub Vec<Look>);

impl Looks {
    /// `None` if the puzzle is too large, or if a change to a tile would show in several cells
    /// because tiles are reused.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (tiles, cells) = (puzzle.tiles().len(), puzzle.topology().cells());
        if puzzle.usage() == Usage::Any || tiles.max(cells) > MOST_LOOKS {
            return None;
        }
        let (mut firsts, mut copies) = (Vec::<Look>::new(), vec![0; 2 * tiles]);
        for (tile, alike) in Kinds::new(puzzle, None).of_tile.into_iter().enumerate() {
            let placed = puzzle.placements().iter().find(|it| it.tile == tile);
            // A placed tile is a kind of its own.
            let kind = placed.map_or(alike, |_| tiles + tile);
            copies[kind] += 1;
            let is_allowed = |&piece: &Piece| placed.is_none_or(|it| it.allows(piece));
            for piece in puzzle.pieces_of(tile).filter(is_allowed) {
                let mirrored = puzzle.face(tile, piece.face)?.mirrored();
                let shown = [puzzle.shown(piece), mirrored.turned(piece.turns)];
                // Pieces that look alike have the same mirror images, though perhaps in other turns.
                let is_alike = |it: &&mut Look| {
                    it.kind == kind && it.shown.is_some_and(|it| it[0] == shown[0])
                };
                match firsts.iter_mut().find(is_alike) {
                    Some(look) => look.pieces.push(piece),
                    None => firsts.push(Look {
                        shown: Some(shown),
                        pieces: vec![piece],
                        cell: placed.map(|&it| puzzle.cell_of(it)),
                        kind,
                        copy: 0,
                    }),
                }
            }
        }
        firsts.push(Look {
            shown: None,
            pieces: Vec::new(),
            cell: None,
            kind: copies.len(),
            copy: 0,
        });
        copies.push(puzzle.missing());
        let mut looks = Vec::new();
        for first in firsts {
            for copy in 0..copies[first.kind] {
                let look = first.clone();
                looks.push(Look { copy, ..look });
            }
        }
        (looks.len() <= MOST_LOOKS).then_some(Self(looks))
    }

    pub fn set<const WORDS: usize>(&self, has: impl Fn(&Look) -> bool) -> Set<WORDS> {
        let mut set = [0; WORDS];
        for (nth, look) in self.0.iter().enumerate() {
            set[nth / 64] |= u64::from(has(look)) << (nth % 64);
        }
        set
    }

    /// The looks that are free on an empty board.
    pub fn free_at_first<const WORDS: usize>(&self) -> Set<WORDS> {
        self.set(|look| look.copy == 0)
    }

    /// The looks that stop or start being free when one is laid.
    pub fn toggled_by<const WORDS: usize>(&self, laid: &Look) -> Set<WORDS> {
        self.set(|it| it.kind == laid.kind && (it.copy == laid.copy || it.copy == laid.copy + 1))
    }
}
