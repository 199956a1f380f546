//! Every way to count and to solve against brute force, on any tiles for a board of up to 4x3.
#![no_main]

#[path = "../../crates/puzzles/tests/tiles_search/oracle.rs"]
mod oracle;

use std::collections::BTreeSet;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use puzzles::tiles::{Count, Matching, Method, Placement, Puzzle, Size, Solve};
use puzzles::{Budget, Solver};

#[derive(Arbitrary, Debug)]
struct Case {
    size: [u8; 2],
    labels: u8,
    rule: u8,
    rotate: bool,
    border: bool,
    pairs: [(u8, u8); 4],
    placed: [Option<(u8, u8, Option<u8>)>; 2],
    tiles: [[u8; 4]; 12],
}

impl Case {
    fn puzzle(&self) -> Option<Puzzle> {
        let size = Size::new(
            1 + usize::from(self.size[0] % 4),
            1 + usize::from(self.size[1] % 3),
        );
        let label = |byte: u8| [0, 1, -1, 2, -2, 3][usize::from(byte % (2 + self.labels % 5))];
        let pairs = self
            .pairs
            .map(|(a, b)| (label(a).to_string(), label(b).to_string()));
        let matching = match self.rule % 3 {
            0 => Matching::Same,
            1 => Matching::Halves,
            _ => Matching::Pairs(pairs.into()),
        };
        let tiles = self.tiles[..size.cells()]
            .iter()
            .map(|tile| tile.map(label));
        let mut builder = Puzzle::builder()
            .size(size)
            .rotate(self.rotate)
            .matching(matching)
            .tiles(tiles);
        if self.border {
            builder = builder.border("0");
        }
        for &(tile, cell, turns) in self.placed.iter().flatten() {
            let (row, column) = size.position(usize::from(cell) % size.cells());
            let (tile, turns) = (
                usize::from(tile) % size.cells(),
                turns.map(|turns| turns % 4),
            );
            builder = builder.place(Placement {
                tile,
                row,
                column,
                turns,
            });
        }
        builder.build().ok()
    }
}

fuzz_target!(|case: Case| {
    let Some(puzzle) = case.puzzle() else { return };
    let Some(truth) = oracle::solve(&puzzle, 5_000) else {
        return;
    };
    let budget = Budget::default().threads(1);
    for method in Method::available() {
        let counts = Count::new(&puzzle).method(method).solve(&budget).finished();
        assert_eq!(counts, Ok(truth.counts()), "{method:?}\n{puzzle}");
        let boards = Solve::all(&puzzle).method(method).solve(&budget).found;
        let class = |board| oracle::class(&puzzle, &oracle::picture(&puzzle, board));
        assert_eq!(
            boards.iter().map(class).collect::<BTreeSet<_>>(),
            truth.classes,
            "{method:?}\n{puzzle}"
        );
        assert_eq!(boards.len(), truth.classes.len(), "{method:?}\n{puzzle}");
    }
});
