//! Finding the tiles of a puzzle in the cells of a link. Programs disagree on which letter stands
//! for which label, so the key may have to be searched for.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::letters::{GREY, Key, Letter};
use crate::sorting::ColdSort;
use crate::tiles::model::{Piece, Placement, Puzzle, Tile, Usage};
use crate::tiles::tuning::guess::LINK_TRIES;

/// A cell of a link that is not empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filled {
    pub cell: usize,
    pub letters: [Letter; 4],
    /// The tile, if the link numbers it.
    pub tile: Option<usize>,
}

/// What a search for the key found.
#[derive(Debug)]
pub(super) enum Decoded {
    Only(Vec<Placement>),
    Several,
    Nothing,
}

/// The placements under a key, if each cell gets a tile.
pub(super) fn place(puzzle: &Puzzle, cells: &[Filled], key: &Key) -> Option<Vec<Placement>> {
    let mut pieces = FxHashMap::<Tile, Vec<Piece>>::default();
    for piece in puzzle.pieces().rev() {
        pieces.entry(puzzle.shown(piece)).or_default().push(piece);
    }
    let mut is_used = vec![false; puzzle.tiles().len()];
    let place = |filled: &Filled| {
        let shown = filled.shown(key)?;
        let piece = match filled.tile {
            Some(tile) => puzzle
                .pieces_of(tile)
                .find(|&it| puzzle.shown(it) == shown)?,
            None => {
                let alike = pieces.get_mut(&shown)?;
                while is_used[alike.last()?.tile] {
                    alike.pop();
                }
                *alike.last()?
            }
        };
        let was_used = std::mem::replace(&mut is_used[piece.tile], puzzle.usage() != Usage::Any);
        (!was_used).then(|| piece.placed(puzzle.topology().position(filled.cell)))
    };
    cells.iter().map(place).collect()
}

/// Tries every key in which grey is the border.
pub(super) fn search(puzzle: &Puzzle, cells: &[Filled]) -> Decoded {
    let mut search = KeySearch {
        puzzle,
        cells,
        tries: 0,
        found: Vec::new(),
    };
    let mut key = Key::default();
    key[usize::from(GREY)] = puzzle.border();
    search.extend(key);
    match search.found.pop() {
        _ if search.tries >= LINK_TRIES || !search.found.is_empty() => Decoded::Several,
        Some(placements) => Decoded::Only(placements),
        None => Decoded::Nothing,
    }
}

impl Filled {
    fn known(&self, key: &Key) -> usize {
        let labels = self.letters.map(|letter| key[usize::from(letter)]);
        labels.iter().flatten().count()
    }

    fn shown(&self, key: &Key) -> Option<Tile> {
        let [top, right, bottom, left] = self.letters.map(|letter| key[usize::from(letter)]);
        Some(Tile::new(&[top?, right?, bottom?, left?]))
    }

    /// What the tiles that may lie here can show.
    fn candidates(&self, puzzle: &Puzzle) -> impl Iterator<Item = Tile> {
        let tiles = self
            .tile
            .map_or(0..puzzle.tiles().len(), |tile| tile..tile + 1);
        let pieces = tiles.flat_map(|tile| puzzle.pieces_of(tile));
        pieces.map(|piece| puzzle.shown(piece))
    }

    /// The key under which this cell shows `tile`, if that contradicts nothing in `key`.
    fn key_for(&self, tile: Tile, mut key: Key) -> Option<Key> {
        for (letter, label) in self.letters.map(usize::from).into_iter().zip(tile.labels()) {
            let label = Some(label);
            if key[letter] != label && (key[letter].is_some() || key.contains(&label)) {
                return None;
            }
            key[letter] = label;
        }
        Some(key)
    }
}

/// Finds up to two keys. Each level of the search gives a label to at least one more letter.
struct KeySearch<'a> {
    puzzle: &'a Puzzle,
    cells: &'a [Filled],
    tries: usize,
    found: Vec<Vec<Placement>>,
}

impl KeySearch<'_> {
    fn extend(&mut self, key: Key) {
        let puzzle = self.puzzle;
        self.tries += puzzle.tiles().len() + self.cells.len();
        for cell in self.cells {
            if let Some(shown) = cell.shown(&key) {
                self.tries += cell.tile.map_or(puzzle.tiles().len(), |_| 1);
                if !cell.candidates(puzzle).any(|tile| tile == shown) {
                    return;
                }
            }
        }
        let open = self.cells.iter().filter(|cell| cell.known(&key) < 4);
        let Some(cell) = open.min_by_key(|cell| Reverse(cell.known(&key))) else {
            return self.found.extend(place(puzzle, self.cells, &key));
        };
        let candidates = cell.candidates(puzzle);
        let mut keys: Vec<_> = candidates.filter_map(|it| cell.key_for(it, key)).collect();
        keys.cold_sort();
        keys.dedup();
        for key in keys {
            if self.found.len() < 2 && self.tries < LINK_TRIES {
                self.extend(key);
            }
        }
    }
}
