//! The usual edge-matching backtracker: it lays rows from the top left, and looks up the tiles
//! that fit by the labels above and to the left.

use puzzles::tiles::{Puzzle, Side, Size, Tile};

/// A tile in one turn, with the labels that it leaves for the cells to its right and below.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    tile: u16,
    east: u8,
    south: u8,
}

/// For each label above and each to the left, the candidates that meet both.
type Table = Vec<Vec<Candidate>>;

struct Scan<'a> {
    /// For each cell.
    tables: Vec<&'a Table>,
    labels: usize,
    columns: usize,
    used: Vec<bool>,
    /// For each cell, and a row more, the label above it.
    above: Vec<u8>,
}

impl Scan<'_> {
    fn count(&mut self, cell: usize, left: u8) -> u64 {
        let Some(&table) = self.tables.get(cell) else {
            return 1;
        };
        let mut solutions = 0;
        for candidate in &table[usize::from(self.above[cell]) * self.labels + usize::from(left)] {
            let tile = usize::from(candidate.tile);
            if !self.used[tile] {
                self.used[tile] = true;
                self.above[cell + self.columns] = candidate.south;
                solutions += self.count(cell + 1, candidate.east);
                self.used[tile] = false;
            }
        }
        solutions
    }
}

/// The labelled solutions of a puzzle with at most 256 labels, whose border is used nowhere else.
pub fn count(puzzle: &Puzzle) -> u64 {
    let size = puzzle.size();
    // On a framed square, one corner tile in one corner stands for all four turns.
    let is_corner = |tile: &Tile| {
        let edges = tile.edges().into_iter();
        edges.filter(|&edge| Some(edge) == puzzle.border()).count() == 2
    };
    let turns_freely =
        size.columns == size.rows && puzzle.rotates() && puzzle.placements().is_empty();
    let corner = puzzle
        .tiles()
        .iter()
        .position(is_corner)
        .filter(|_| turns_freely);

    // Cells that are alike share a table, which keeps the tables in the cache.
    let key = |cell: usize| {
        let mut placements = puzzle.placements().iter();
        let placed = placements.find(|at| size.cell(at.row, at.column) == cell);
        let only = placed.map(|at| (at.tile, at.turns));
        (
            size.outer_sides(cell),
            only.or(corner.filter(|_| cell == 0).map(|tile| (tile, None))),
        )
    };
    let mut tables = std::collections::HashMap::new();
    for cell in 0..size.cells() {
        tables
            .entry(key(cell))
            .or_insert_with(|| table(puzzle, size, cell, key(cell).1));
    }
    let mut scan = Scan {
        tables: (0..size.cells()).map(|cell| &tables[&key(cell)]).collect(),
        labels: puzzle.labels().len(),
        columns: size.columns,
        used: vec![false; size.cells()],
        above: vec![0; size.cells() + size.columns],
    };
    scan.count(0, 0) * if corner.is_some() { 4 } else { 1 }
}

fn table(puzzle: &Puzzle, size: Size, cell: usize, only: Option<(usize, Option<u8>)>) -> Table {
    let (labels, outer) = (puzzle.labels().len(), size.outer_sides(cell));
    let mut table = vec![Vec::new(); labels * labels];
    let tiles = only.map_or(0..size.cells(), |(tile, _)| tile..tile + 1);
    for tile in tiles {
        for turns in puzzle.turns(only.and_then(|(_, turns)| turns)) {
            let shown = puzzle.tiles()[tile].turned(turns);
            let framed =
                |side: Side| (Some(shown.edge(side)) == puzzle.border()) == outer[side.index()];
            if puzzle.border().is_some() && !Side::ALL.into_iter().all(framed) {
                continue;
            }
            // The outside counts as label 0.
            let meeting = |side: Side| match outer[side.index()] {
                true => vec![0],
                false => puzzle
                    .partners(shown.edge(side))
                    .iter()
                    .map(|label| label.index())
                    .collect(),
            };
            let leaves = |side: Side| {
                if outer[side.index()] {
                    0
                } else {
                    shown.edge(side).index() as u8
                }
            };
            let candidate = Candidate {
                tile: tile as u16,
                east: leaves(Side::East),
                south: leaves(Side::South),
            };
            for above in meeting(Side::North) {
                for left in meeting(Side::West) {
                    table[above * labels + left].push(candidate);
                }
            }
        }
    }
    table
}
