//! What a search has put in each cell, and the way back from that to the puzzle's own tiles.

use num_bigint::BigUint;

use super::assignment::assign;
use super::kinds::{Kinds, least_turn};
use crate::tiles::model::{Board, Piece, Placement, Puzzle, Tile, Usage};

/// A full board in the terms of the searches.
#[derive(Clone, Debug)]
pub struct Filling {
    /// For each cell.
    pub kinds: Vec<usize>,
    /// For each cell, what it shows.
    pub picture: Vec<Tile>,
}

impl Filling {
    /// What `board` holds. It must pass [`Board::check_layout`].
    pub fn of(kinds: &Kinds, board: &Board) -> Self {
        let puzzle = kinds.puzzle;
        let cell = |piece: &Option<Piece>| match (*piece, kinds.blank.zip(kinds.labels.blank)) {
            (Some(piece), _) => (kinds.of_tile[piece.tile], puzzle.shown(piece)),
            (None, Some((blank, label))) => (blank, Tile::from_fn(puzzle.shape(), |_| label)),
            (None, None) => panic!("a cell is empty, but no tile is missing"),
        };
        let (kinds, picture) = board.cells().iter().map(cell).unzip();
        Self { kinds, picture }
    }

    /// One choice of kinds that shows `picture` and keeps the placed tiles, if there is any. It is
    /// for puzzles with [`Kinds::shared_faces`], where there can be several.
    pub fn showing(kinds: &Kinds, picture: Vec<Tile>) -> Option<Self> {
        let puzzle = kinds.puzzle;
        let mut copies: Vec<_> = kinds.list.iter().map(|kind| kind.copies).collect();
        let (mut chosen, mut open) = (vec![0; picture.len()], Vec::new());
        for (cell, placed) in placements_by_cell(puzzle).into_iter().enumerate() {
            match placed {
                None => open.push((least_turn(puzzle, picture[cell]), cell)),
                Some(placed) => {
                    showing(puzzle, puzzle.pieces_for(placed), picture[cell]).next()?;
                    chosen[cell] = kinds.of_tile[placed.tile];
                    copies[chosen[cell]] -= 1;
                }
            }
        }
        open.sort_unstable();
        let groups: Vec<_> = open.chunk_by(|a, b| a.0 == b.0).collect();
        let owners = |group: &&[(Tile, usize)]| {
            let (face, faces) = (group[0].0, &kinds.shared_faces);
            let same = faces[faces.partition_point(|other| other.0 < face)..].iter();
            (same
                .take_while(|other| other.0 == face)
                .map(|other| other.1))
            .collect()
        };
        let needs: Vec<_> = groups.iter().map(|group| group.len()).collect();
        let accepts: Vec<_> = groups.iter().map(owners).collect();
        let assigned = assign(&needs, &accepts, copies)?.into_iter().flatten();
        (open.iter().zip(assigned)).for_each(|(&(_, cell), kind)| chosen[cell] = kind);
        Some(Self {
            kinds: chosen,
            picture,
        })
    }

    /// Whether this is the one filling that stands for all with the same picture.
    pub fn stands_for_its_picture(&self, kinds: &Kinds) -> bool {
        kinds.shared_faces.is_empty()
            || Self::showing(kinds, self.picture.clone()).is_some_and(|it| it.kinds == self.kinds)
    }

    /// The board that shows it. The copies of a kind are laid in the order in which they were given.
    pub fn board(&self, kinds: &Kinds) -> Board {
        let (puzzle, placements) = (kinds.puzzle, placements_by_cell(kinds.puzzle));
        let mut laid = vec![0; kinds.list.len()];
        let cells = (self.kinds.iter().zip(&self.picture)).zip(placements);
        let pieces = cells.map(|((&kind, &look), placed)| match placed {
            Some(placed) => showing(puzzle, puzzle.pieces_for(placed), look).next(),
            None => {
                // The blank kind has no tiles.
                let &tile = kinds.unplaced(kind).get(laid[kind])?;
                laid[kind] += usize::from(puzzle.usage() != Usage::Any);
                showing(puzzle, puzzle.pieces_of(tile), look).next()
            }
        });
        Board::new(puzzle.topology().clone(), pieces)
    }

    /// How many choices of a tile, a face and a turn for each cell give this filling.
    pub fn labellings(&self, kinds: &Kinds) -> BigUint {
        let (puzzle, placements) = (kinds.puzzle, placements_by_cell(kinds.puzzle));
        let mut laid = vec![0; kinds.list.len()];
        let cells = (self.kinds.iter().zip(&self.picture)).zip(placements);
        product(cells.map(|((&kind, &look), placed)| match placed {
            Some(placed) => showing(puzzle, puzzle.pieces_for(placed), look).count(),
            None if kinds.blank == Some(kind) => 1,
            None => {
                let tiles = &kinds.unplaced(kind)[laid[kind]..];
                laid[kind] += usize::from(puzzle.usage() != Usage::Any);
                tiles.len() * showing(puzzle, puzzle.pieces_of(tiles[0]), look).count()
            }
        }))
    }

    /// The labellings of every filling, if all have as many.
    pub fn common_labellings(kinds: &Kinds) -> Option<BigUint> {
        let puzzle = kinds.puzzle;
        let mut ways = Vec::with_capacity(puzzle.tiles().len());
        for &placed in puzzle.placements() {
            ways.push(ways_for_each_look(puzzle, puzzle.pieces_for(placed))?);
        }
        let open = puzzle.topology().cells() - puzzle.missing() - ways.len();
        let mut shared = None;
        for kind in 0..kinds.list.len() {
            for (earlier, &tile) in kinds.unplaced(kind).iter().enumerate() {
                let own = ways_for_each_look(puzzle, puzzle.pieces_of(tile))?;
                match puzzle.usage() {
                    Usage::All => ways.push((earlier + 1) * own),
                    // Where tiles are left over, it must not matter which.
                    _ if earlier > 0 || *shared.get_or_insert(own) != own => return None,
                    _ => {}
                }
            }
        }
        let alike = shared
            .into_iter()
            .flat_map(|own| std::iter::repeat_n(own, open));
        Some(product(ways.into_iter().chain(alike)))
    }
}

fn placements_by_cell(puzzle: &Puzzle) -> Vec<Option<Placement>> {
    let mut placements = vec![None; puzzle.topology().cells()];
    for &placed in puzzle.placements() {
        placements[puzzle.cell_of(placed)] = Some(placed);
    }
    placements
}

fn showing(
    puzzle: &Puzzle,
    pieces: impl Iterator<Item = Piece>,
    look: Tile,
) -> impl Iterator<Item = Piece> {
    pieces.filter(move |&piece| puzzle.shown(piece) == look)
}

/// How many of the `pieces` of one tile show each of their looks, if that is the same for all.
fn ways_for_each_look(
    puzzle: &Puzzle,
    pieces: impl DoubleEndedIterator<Item = Piece> + Clone,
) -> Option<usize> {
    let ways = |piece| showing(puzzle, pieces.clone(), puzzle.shown(piece)).count();
    // The turns of one face are all alike in this, so one piece of each face is enough.
    let (first, last) = (pieces.clone().next()?, pieces.clone().next_back()?);
    Some(ways(first)).filter(|&own| first.face == last.face || own == ways(last))
}

/// Gathers small factors in a word, so that few of the multiplications are long ones.
fn product(factors: impl Iterator<Item = usize>) -> BigUint {
    let (mut long, mut short) = (BigUint::from(1u8), 1u64);
    for factor in factors.map(|factor| factor as u64) {
        short = short.checked_mul(factor).unwrap_or_else(|| {
            long *= short;
            factor
        });
    }
    long * short
}
