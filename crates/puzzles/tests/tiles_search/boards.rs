//! Random puzzles, cut from a board on which every edge meets.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzles::tiles::{Matching, Placement, Puzzle, Shape, Side, Size, Topology};

pub fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_global_rejects: 100_000,
        ..Config::default()
    }
}

/// Random numbers below a bound.
pub fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Same,
    Halves,
    /// Each label meets itself and the next, so most have several partners.
    Chain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rim {
    Open,
    /// A border whose label is nowhere else.
    Frame,
    /// A border whose label is also used inside.
    Shared,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub size: Size,
    pub labels: i32,
    pub rule: Rule,
    pub rim: Rim,
    pub rotate: bool,
    /// The board looks the same after this many quarter turns, where its shape and rule allow.
    pub repeat: usize,
    pub placed: usize,
    /// Whether two edges are swapped afterwards, which often leaves no solution.
    pub spoilt: bool,
    pub seed: u64,
}

impl Recipe {
    pub fn new(columns: usize, rows: usize, labels: i32, rim: Rim, seed: u64) -> Self {
        Self {
            size: Size::new(columns, rows),
            labels,
            rule: Rule::Same,
            rim,
            rotate: true,
            repeat: 4,
            placed: 0,
            spoilt: false,
            seed,
        }
    }

    pub fn puzzle(self) -> Puzzle {
        let mut below = dice(self.seed);
        let mut tiles = self.solved_board(&mut below);
        if self.spoilt {
            let (one, other) = (below(tiles.len()), below(tiles.len()));
            (tiles[one][1], tiles[other][2]) = (tiles[other][2], tiles[one][1]);
        }
        let mut builder = Puzzle::builder().size(self.size).rotate(self.rotate);
        let mut cells: Vec<_> = (0..tiles.len()).collect();
        for tile in 0..tiles.len() {
            let cell = cells.swap_remove(below(cells.len()));
            let turns = if self.rotate { below(4) } else { 0 };
            tiles[cell].rotate_left(turns);
            builder = builder.tiles([tiles[cell]]);
            if tile < self.placed {
                let (row, column) = Topology::from(self.size).position(cell);
                let turns = (below(2) == 0).then(|| u8::try_from(turns).unwrap());
                builder = builder.place(Placement::new(tile, row, column).turns(turns));
            }
        }
        if self.rim != Rim::Open {
            builder = builder.border("0");
        }
        builder.matching(self.matching()).build().unwrap()
    }

    fn matching(self) -> Matching {
        let pairs = (0..=self.labels).flat_map(|label| [(label, label), (label, label + 1)]);
        match self.rule {
            Rule::Same => Matching::Same,
            Rule::Halves => Matching::Halves,
            Rule::Chain => {
                Matching::Pairs(pairs.map(|(a, b)| (a.to_string(), b.to_string())).collect())
            }
        }
    }

    fn solved_board(self, below: &mut impl FnMut(usize) -> usize) -> Vec<[i32; 4]> {
        let board = Topology::from(self.size);
        let mut tiles = vec![[0; 4]; board.cells()];
        for (cell, side) in board.sides() {
            let label = i32::try_from(below(self.labels as usize)).unwrap()
                + i32::from(self.rim != Rim::Shared);
            let (ours, theirs) = match (self.rule, below(2)) {
                (Rule::Halves, 0) => (label, -label),
                (Rule::Halves, _) => (-label, label),
                (Rule::Chain, step) => (label, label + i32::from(step == 1)),
                (Rule::Same, _) => (label, label),
            };
            for (cell, side) in self.orbit(cell, side) {
                match board.across(cell, side) {
                    Some((next, facing)) => {
                        tiles[cell][side.index()] = ours;
                        tiles[next][facing.index()] = theirs;
                    }
                    None if self.rim == Rim::Open => tiles[cell][side.index()] = ours,
                    None => {}
                }
            }
        }
        tiles
    }

    /// A side of a cell, and where the board's own turns take it.
    fn orbit(self, cell: usize, side: Side) -> Vec<(usize, Side)> {
        let size = self.size;
        let (row, column) = Topology::from(size).position(cell);
        let turned = |side: Side, turns| Side::new((side.index() + turns) % Shape::Square.edges());
        let mut orbit = vec![(cell, side)];
        if self.repeat == 1 && size.columns == size.rows {
            orbit.push((column * size.columns + size.rows - 1 - row, turned(side, 1)));
        }
        if self.repeat <= 2 {
            let opposite =
                |&(cell, side): &(usize, Side)| (size.area() - 1 - cell, turned(side, 2));
            orbit.extend(orbit.clone().iter().map(opposite));
        }
        orbit
    }
}

/// Recipes for boards of `cells` cells with `labels` labels.
pub fn recipes(
    cells: std::ops::RangeInclusive<usize>,
    labels: std::ops::RangeInclusive<i32>,
) -> impl Strategy<Value = Recipe> {
    let sides = 1..=*cells.end().min(&8);
    let sizes = sides
        .clone()
        .flat_map(|columns| sides.clone().map(move |rows| Size::new(columns, rows)));
    // Squares have the most symmetry, so they come up more often.
    let often = |size: Size| vec![size; if size.columns == size.rows { 4 } else { 1 }];
    let sizes: Vec<_> = sizes
        .filter(|size| cells.contains(&size.area()))
        .flat_map(often)
        .collect();
    let parts = (
        prop::sample::select(sizes),
        labels,
        prop::sample::select(&[Rule::Same, Rule::Same, Rule::Halves, Rule::Chain]),
        prop::sample::select(&[Rim::Open, Rim::Frame, Rim::Shared]),
        prop::bool::weighted(0.8),
        prop::sample::select(&[4, 4, 2, 1]),
        prop::sample::select(&[0, 0, 0, 1, 1, 2, 4]),
        prop::bool::weighted(0.2),
        any::<u64>(),
    );
    parts.prop_map(
        |(size, labels, rule, rim, rotate, repeat, placed, spoilt, seed)| Recipe {
            size,
            labels,
            rule,
            rim,
            rotate,
            repeat,
            placed,
            spoilt,
            seed,
        },
    )
}
