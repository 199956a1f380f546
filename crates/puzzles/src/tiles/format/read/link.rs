//! Reading links to the e2.bucas.name viewer. A link has four letters for each cell, clockwise
//! from the top, with `a` for the border and `aaaa` for an empty cell.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Fault;
use super::settings::number;
use crate::tiles::{Builder, Invalid, Label, Piece, Placement, Puzzle, Side, Size, Tile};

const EMPTY: &str = "aaaa";
/// How many tiles may be tried in cells, in the search for the labels that the letters stand for.
const MOST_TRIES: usize = 20_000_000;

#[derive(Debug)]
pub(super) struct Link<'a> {
    pub size: Size,
    cells: Vec<&'a str>,
    /// Three digits for each cell, which number its tile.
    numbers: Option<&'a str>,
}

impl<'a> Link<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let field = |name: &str| {
            let mut fields = text.split(['#', '?', '&', ';']);
            let value = fields.find_map(|field| field.strip_prefix(name)?.strip_prefix('='))?;
            Some(value.trim_end_matches(|c: char| c.is_ascii_punctuation()))
        };
        let edges = field("board_edges").ok_or(Fault::Link("it has no `board_edges`"))?;
        if edges.len() > 4 * Puzzle::MAX_TILES {
            return Err(Invalid::TooLarge.into());
        } else if !edges.bytes().all(|letter| letter.is_ascii_lowercase()) {
            return Err(Fault::Link(
                "`board_edges` has something other than small letters",
            ));
        }
        let length = |name| field(name).map_or(Some((edges.len() / 4).isqrt()), number);
        let size = length("board_w")
            .zip(length("board_h"))
            .map(|(w, h)| Size::new(w, h));
        let size = size
            .filter(|size| size.cells() > 0 && size.cells().checked_mul(4) == Some(edges.len()));
        Ok(Self {
            size: size.ok_or(Fault::Link(
                "it does not have four letters for each cell; was it cut short?",
            ))?,
            cells: (0..edges.len())
                .step_by(4)
                .map(|at| &edges[at..at + 4])
                .collect(),
            numbers: field("board_pieces"),
        })
    }

    /// The tiles of a full board, in the order of their numbers if it has them.
    pub fn tiles(&self) -> Result<Builder, Fault> {
        if self.cells.contains(&EMPTY) {
            return Err(Fault::Link(
                "it has empty cells, so the tiles must be given too",
            ));
        }
        let letters = |cell: usize| [0, 1, 2, 3].map(|side| &self.cells[cell][side..=side]);
        Ok(self
            .cells_by_tile()
            .into_iter()
            .map(letters)
            .fold(Builder::default(), Builder::tile))
    }

    /// `a`, if the outside shows nothing else.
    pub fn border(&self) -> Option<String> {
        let framed = |(cell, letters): (usize, &&str)| {
            letters
                .bytes()
                .zip(self.size.outer_sides(cell))
                .all(|(letter, outer)| !outer || letter == b'a')
        };
        self.cells
            .iter()
            .enumerate()
            .all(framed)
            .then(|| "a".into())
    }

    /// Where the link has its own [`tiles`](Self::tiles).
    pub fn own_placements(&self) -> Vec<Placement> {
        let cells = self.cells_by_tile().into_iter().enumerate();
        cells
            .map(|(tile, cell)| Piece::new(tile, 0).at(self.size, cell))
            .collect()
    }

    fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells: Vec<_> = (0..self.cells.len()).collect();
        let number_in = |&cell: &usize| number(self.numbers?.get(3 * cell..3 * cell + 3)?);
        cells.sort_by_key(number_in);
        if !cells
            .iter()
            .zip(1..)
            .all(|(cell, due)| number_in(cell) == Some(due))
        {
            cells.sort_unstable();
        }
        cells
    }

    /// Where the link has the tiles of `puzzle`. Programs disagree on which letter stands for
    /// which label, so if our own choice does not fit, the one that does is worked out.
    pub fn placements(&self, puzzle: &Puzzle) -> Result<Vec<Placement>, Fault> {
        if self.size != puzzle.size() {
            return Err(Fault::Link("its board has another size than the tiles'"));
        }
        let mut key: Key = [None; 26];
        for (label, letter) in puzzle.labels().zip(puzzle.letters().unwrap_or_default()) {
            key[usize::from(letter - b'a')] = Some(label);
        }
        if let Some(placements) = self.place(puzzle, &key) {
            return Ok(placements);
        }
        let filled = self.cells.iter().filter(|&&cell| cell != EMPTY);
        let mut decoder = Decoder {
            puzzle,
            cells: filled.map(|cell| indices(cell)).collect(),
            tries: 0,
            found: Vec::new(),
        };
        let mut key: Key = [None; 26];
        key[0] = puzzle.border();
        decoder.extend(self, key);
        match decoder.found.pop() {
            Some(placements) if decoder.found.is_empty() && decoder.tries < MOST_TRIES => {
                Ok(placements)
            }
            None if decoder.tries < MOST_TRIES => {
                Err(Fault::Link("its tiles are not those of the file"))
            }
            _ => Err(Fault::Link(
                "it has too few tiles to tell which label each letter stands for",
            )),
        }
    }

    /// The placements under a complete key, if each cell gets a tile of its own.
    fn place(&self, puzzle: &Puzzle, key: &Key) -> Option<Vec<Placement>> {
        let mut pieces = FxHashMap::<Tile, Vec<Piece>>::default();
        for piece in puzzle.pieces().rev() {
            pieces.entry(puzzle.shown(piece)).or_default().push(piece);
        }
        let mut used = vec![false; puzzle.tiles().len()];
        let filled = self
            .cells
            .iter()
            .enumerate()
            .filter(|(_, letters)| **letters != EMPTY);
        let place = |(cell, letters): (usize, &&str)| {
            let [north, east, south, west] = indices(letters).map(|letter| key[letter]);
            let alike = pieces.get_mut(&Tile::new(&[north?, east?, south?, west?]))?;
            let piece = std::iter::from_fn(|| alike.pop()).find(|piece| !used[piece.tile])?;
            used[piece.tile] = true;
            Some(piece.at(self.size, cell))
        };
        filled.map(place).collect()
    }
}

/// The label that each letter stands for.
type Key = [Option<Label>; 26];

fn indices(cell: &str) -> [usize; 4] {
    Side::ALL.map(|side| usize::from(cell.as_bytes()[side.index()] - b'a'))
}

/// Finds up to two keys. Each level of the search gives a label to at least one more letter.
struct Decoder<'a> {
    puzzle: &'a Puzzle,
    cells: Vec<[usize; 4]>,
    tries: usize,
    found: Vec<Vec<Placement>>,
}

impl Decoder<'_> {
    fn extend(&mut self, link: &Link, key: Key) {
        let puzzle = self.puzzle;
        let shown = || puzzle.pieces().map(|piece| puzzle.shown(piece));
        let known =
            |cell: &[usize; 4]| cell.iter().filter(|&&letter| key[letter].is_some()).count();
        let is_tile = |cell: &[usize; 4]| {
            shown().any(|tile| cell.map(|letter| key[letter]) == tile.edges().map(Some))
        };
        let mut settled = self.cells.iter().filter(|cell| known(cell) == 4);
        let mut tries = 1;
        let sound = settled.all(|cell| {
            tries += 1;
            is_tile(cell)
        });
        self.tries += tries * puzzle.tiles().len();
        if !sound {
            return;
        }
        let open = self.cells.iter().filter(|cell| known(cell) < 4);
        let Some(&cell) = open.min_by_key(|cell| Reverse(known(cell))) else {
            return self.found.extend(link.place(puzzle, &key));
        };
        let mut keys: Vec<_> = shown()
            .filter_map(|tile| with_tile(key, cell, tile))
            .collect();
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            if self.found.len() < 2 && self.tries < MOST_TRIES {
                self.extend(link, key);
            }
        }
    }
}

/// The key under which `cell` shows `tile`, if that contradicts nothing.
fn with_tile(mut key: Key, cell: [usize; 4], tile: Tile) -> Option<Key> {
    for (letter, label) in cell.into_iter().zip(tile.edges().map(Some)) {
        if key[letter] != label && (key[letter].is_some() || key.contains(&label)) {
            return None;
        }
        key[letter] = label;
    }
    Some(key)
}
