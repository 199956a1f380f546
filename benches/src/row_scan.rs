//! The usual edge-matching backtracker: it lays rows from the top left, and looks up the tiles
//! that fit by the labels that the earlier cells show.

use std::collections::HashMap;

use puzzles::tiles::{Piece, Placement, Puzzle, Shape, Side};

/// A tile in one turn, with the labels that it leaves for later cells. A cell has at most `N`
/// earlier neighbours, and as many later ones.
#[derive(Clone, Copy, Debug)]
struct Candidate<const N: usize> {
    tile: u16,
    leaves: [u8; N],
}

/// For each choice of labels that the earlier neighbours show, the candidates that meet them.
type Table<const N: usize> = Vec<Vec<Candidate<N>>>;

/// What decides a cell's table.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Setting {
    /// The sides that touch earlier cells, and those that touch later ones.
    earlier: Vec<Side>,
    later: Vec<Side>,
    only: Option<Vec<Piece>>,
}

struct Cell<'a, const N: usize> {
    table: &'a Table<N>,
    /// Where the labels that it reads and leaves are kept.
    reads: [usize; N],
    writes: [usize; N],
}

struct Scan<'a, const N: usize> {
    cells: &'a [Cell<'a, N>],
    labels: usize,
    used: Vec<bool>,
    /// The label on each side of each cell, then one that stays 0, then one that is never read.
    edges: Vec<u8>,
}

impl<const N: usize> Scan<'_, N> {
    fn count(&mut self, depth: usize) -> u64 {
        let Some(cell) = self.cells.get(depth) else {
            return 1;
        };
        let key = (cell.reads.iter()).fold(0, |key, &at| {
            key * self.labels + usize::from(self.edges[at])
        });
        let mut solutions = 0;
        for candidate in &cell.table[key] {
            let tile = usize::from(candidate.tile);
            if !self.used[tile] {
                self.used[tile] = true;
                for (at, label) in cell.writes.into_iter().zip(candidate.leaves) {
                    self.edges[at] = label;
                }
                solutions += self.count(depth + 1);
                self.used[tile] = false;
            }
        }
        solutions
    }
}

/// The labelled solutions of a puzzle with at most 256 labels, whose tiles are all used, whose
/// board does not wrap, and whose border is one label that is used nowhere else.
pub fn count(puzzle: &Puzzle) -> u64 {
    match puzzle.shape() {
        Shape::Hexagon => count_with::<3>(puzzle),
        _ => count_with::<2>(puzzle),
    }
}

fn count_with<const N: usize>(puzzle: &Puzzle) -> u64 {
    let (board, sides) = (puzzle.topology(), puzzle.shape().edges());
    let corner = corner_tile(puzzle).map(|tile| Placement::new(tile, 0, board.position(0).1));
    let setting = |cell: usize| {
        let inner = board
            .shape()
            .sides()
            .filter(|&side| board.across(cell, side).is_some());
        let (earlier, later) =
            inner.partition(|&side| board.across(cell, side) < Some((cell, side)));
        let placed =
            (puzzle.placements().iter().chain(&corner)).find(|&&at| puzzle.cell_of(at) == cell);
        let only = placed.map(|&at| puzzle.pieces_for(at).collect());
        Setting {
            earlier,
            later,
            only,
        }
    };
    // Cells that are alike share a table, which keeps the tables in the cache.
    let mut tables = HashMap::new();
    for cell in 0..board.cells() {
        tables
            .entry(setting(cell))
            .or_insert_with_key(|setting| table::<N>(puzzle, setting));
    }
    let zero = sides * board.cells();
    let cell = |cell: usize| {
        let (setting, slot) = (setting(cell), |(cell, side): (usize, Side)| {
            sides * cell + side.index()
        });
        let source = |nth: usize| board.across(cell, *setting.earlier.get(nth)?);
        let target = |nth: usize| Some((cell, *setting.later.get(nth)?));
        Cell {
            table: &tables[&setting],
            reads: std::array::from_fn(|nth| source(nth).map_or(zero, slot)),
            writes: std::array::from_fn(|nth| target(nth).map_or(zero + 1, slot)),
        }
    };
    let mut scan = Scan {
        cells: &Vec::from_iter((0..board.cells()).map(cell)),
        labels: puzzle.labels().len(),
        used: vec![false; board.cells()],
        edges: vec![0; zero + 2],
    };
    scan.count(0) * corner.map_or(1, |_| puzzle.symmetries().count() as u64)
}

/// A tile that may be kept in the first cell, because each turn of a framed board has it in
/// another corner.
fn corner_tile(puzzle: &Puzzle) -> Option<usize> {
    let (board, border) = (puzzle.topology(), puzzle.border()?);
    let outer = |cell| board.outer_sides(cell).count_ones() as usize;
    let corners = (0..board.cells()).filter(|&cell| outer(cell) >= outer(0));
    let is_free = puzzle.placements().is_empty() && !puzzle.flips();
    let mut edges =
        (puzzle.tiles().iter()).map(|tile| tile.labels().filter(|&it| it == border).count());
    let tile = edges.position(|edges| edges == outer(0));
    tile.filter(|_| is_free && corners.count() == puzzle.symmetries().count())
}

fn table<const N: usize>(puzzle: &Puzzle, setting: &Setting) -> Table<N> {
    let labels = puzzle.labels().len();
    let mut table = vec![Vec::new(); [labels; N].iter().product()];
    for piece in setting
        .only
        .clone()
        .unwrap_or_else(|| puzzle.pieces().collect())
    {
        let shown = puzzle.shown(piece);
        let is_inner = |side| setting.earlier.contains(&side) || setting.later.contains(&side);
        let keeps = |border| {
            (puzzle.shape().sides()).all(|side| (shown.edge(side) != border) == is_inner(side))
        };
        if !puzzle.border().is_none_or(keeps) {
            continue;
        }
        let label = |side: &Side| u8::try_from(shown.edge(*side).index()).expect("few labels");
        let candidate = Candidate {
            tile: piece.tile.try_into().expect("at most 10,000 tiles"),
            leaves: std::array::from_fn(|nth| setting.later.get(nth).map_or(0, label)),
        };
        let keys = (0..N).fold(vec![0], |keys, nth| {
            let meeting: Vec<_> = match setting.earlier.get(nth) {
                Some(&side) => puzzle
                    .partners(shown.edge(side))
                    .iter()
                    .map(|it| it.index())
                    .collect(),
                None => vec![0],
            };
            let longer = keys
                .iter()
                .flat_map(|key| meeting.iter().map(move |it| key * labels + it));
            longer.collect()
        });
        keys.into_iter().for_each(|key| table[key].push(candidate));
    }
    table
}
