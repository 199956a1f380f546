//! Every way to count and to solve, the hint and the best board against brute force, on any tiles, of
//! any shape and with any settings, for a board of up to 12 cells.
#![no_main]

#[path = "../../crates/puzzles/tests/tiles_search/oracle.rs"]
mod oracle;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use puzzles::tiles::{
    Advice, Best, Count, Hint, Matching, Method, Placement, Puzzle, Shape, Size, Solve, Topology,
    Usage,
};
use puzzles::{Budget, Solver};

#[derive(Arbitrary, Debug)]
struct Case {
    board: u8,
    size: [u8; 2],
    /// The faces, the usage and the empty cells.
    settings: [u8; 3],
    labels: u8,
    rule: u8,
    rotate: bool,
    border: bool,
    pairs: [(u8, u8); 4],
    placed: [Option<(u8, u8, Option<u8>)>; 2],
    tiles: [[u8; 6]; 14],
}

impl Case {
    fn puzzle(&self) -> Option<Puzzle> {
        let size = Size::new(
            1 + usize::from(self.size[0] % 4),
            1 + usize::from(self.size[1] % 3),
        );
        let board = match self.board % 8 {
            0 => Topology::from(size).wrapped(),
            1 => Topology::triangle(Shape::Triangle, size.rows),
            2 => Topology::hexagon(Shape::Triangle, 1),
            3 => Topology::triangle(Shape::Hexagon, size.rows),
            4 => Topology::hexagon(Shape::Hexagon, 2),
            _ => Ok(size.into()),
        };
        let (board, [faces, usage, missing]) = (board.ok()?, self.settings.map(|it| it % 4));
        let missing = usize::from(missing.saturating_sub(1));
        let laid = board.cells().checked_sub(missing)?;
        let (usage, tiles) = match usage {
            0 => (Usage::Some, laid + 1),
            1 => (Usage::Any, 3),
            _ => (Usage::All, laid),
        };
        let label = |byte: u8| [0, 1, -1, 2, -2, 3][usize::from(byte % (2 + self.labels % 5))];
        let pairs = self
            .pairs
            .map(|(a, b)| (label(a).to_string(), label(b).to_string()));
        let matching = match self.rule % 3 {
            0 => Matching::Same,
            1 => Matching::Halves,
            _ => Matching::Pairs(pairs.into()),
        };
        let face = |nth: usize| {
            let bytes = self.tiles[nth][..board.shape().edges()].iter();
            bytes.map(|&byte| label(byte).to_string())
        };
        let builder = Puzzle::builder().board(board.clone()).rotate(self.rotate);
        let builder = builder.flip(faces == 0).usage(usage).missing(missing);
        let mut builder = (0..tiles).fold(builder.matching(matching), |builder, nth| {
            match faces == 1 && nth % 2 == 0 {
                true => builder.two_faced(face(nth), face(nth + 1)),
                false => builder.tile(face(nth)),
            }
        });
        if self.border {
            builder = builder.border("0");
        }
        for &(tile, cell, turns) in self.placed.iter().flatten() {
            let (row, column) = board.position(usize::from(cell) % board.cells());
            let placed = Placement::new(usize::from(tile) % tiles.max(1), row, column);
            builder = builder.place(placed.turns(turns.map(|turns| turns % 6)));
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
        let classes = oracle::classes(&puzzle, &boards);
        assert_eq!(classes, truth.classes, "{method:?}\n{puzzle}");
        assert_eq!(boards.len(), truth.classes.len(), "{method:?}\n{puzzle}");
    }

    let (is_solvable, budget) = (truth.labelled > 0, budget.steps(100_000));
    if let Some(advice) = Hint::new(&puzzle).solve(&budget).found {
        let goes_on = matches!(advice, Advice::Place(_) | Advice::Solved);
        assert_eq!(goes_on, is_solvable, "{advice:?}\n{puzzle}");
    }
    let best = Best::new(&puzzle).solve(&budget);
    if let Some(board) = &best.found {
        assert_eq!(board.check_layout(&puzzle), Ok(()), "{puzzle}");
    }
    if best.end.is_exhaustive() {
        let is_solved = best.found.is_some_and(|it| it.check(&puzzle).is_ok());
        assert_eq!(is_solved, is_solvable, "{puzzle}");
    }
});
