//! Random puzzles of every shape and setting, cut from a board on which every edge meets.

use proptest::prelude::*;
use proptest::sample::select;
use puzzles::tiles::{Face, Matching, Placement, Puzzle, Shape, Side, Size, Topology, Usage};

use crate::boards::dice;
use crate::oracle::motions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Open,
    /// One label that is nowhere else.
    Own,
    /// One label that is also used inside.
    Shared,
    /// A label for each outer side.
    Varied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Faces {
    One,
    Flipped,
    /// Some tiles have a second face, which is often another tile's too.
    Two,
}

#[derive(Clone, Debug)]
pub struct Design {
    pub board: Topology,
    pub labels: usize,
    pub halves: bool,
    pub border: Border,
    pub rotate: bool,
    pub faces: Faces,
    pub usage: Usage,
    pub missing: usize,
    pub placed: usize,
    /// Whether one of the board's motions leaves the solution as it is.
    pub symmetric: bool,
    pub seed: u64,
}

impl Design {
    pub fn new(board: Topology, labels: usize, border: Border, seed: u64) -> Self {
        Self {
            board,
            labels,
            halves: false,
            border,
            rotate: true,
            faces: Faces::One,
            usage: Usage::All,
            missing: 0,
            placed: 0,
            symmetric: false,
            seed,
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        let (board, below) = (&self.board, &mut dice(self.seed));
        let solved = self.solved_board(below);
        let mut builder = Puzzle::builder().board(board.clone()).rotate(self.rotate);
        let mut cells: Vec<_> = (0..board.cells()).collect();
        let missing = self.missing.min(board.cells() - 1);
        let (laid, edges) = (board.cells() - missing, board.shape().edges());
        let tiles = match self.usage {
            Usage::Some => laid + 1 + below(2),
            Usage::Any => laid.min(2 + below(2)),
            _ => laid,
        };
        for tile in 0..tiles {
            let cell = if tile < laid {
                cells.swap_remove(below(cells.len()))
            } else {
                below(board.cells())
            };
            let turns = if self.rotate { below(edges) } else { 0 };
            let (mut face, mut other) = (solved[cell].clone(), solved[below(solved.len())].clone());
            face.rotate_left(turns);
            let is_back = self.faces != Faces::One && below(2) == 0;
            other.swap(0, below(2));
            builder = match self.faces {
                Faces::Two if is_back => builder.two_faced(&other, &face),
                Faces::Flipped if is_back => {
                    face[1..].reverse();
                    builder.tile(face)
                }
                _ => builder.tile(face),
            };
            if tile < self.placed.min(laid) {
                let (row, column) = board.position(cell);
                let placed = Placement::new(tile, row, column);
                let faced = placed.face(if is_back { Face::Back } else { Face::Front });
                builder =
                    builder.place([placed, faced, faced.turns(u8::try_from(turns).ok())][below(3)]);
            }
        }
        let frame = board
            .outside()
            .map(|(cell, side)| &solved[cell][side.index()]);
        if self.border != Border::Open {
            builder = builder.frame(frame);
        }
        let matching = if self.halves {
            Matching::Halves
        } else {
            Matching::Same
        };
        let builder = builder
            .matching(matching)
            .flip(self.faces == Faces::Flipped);
        builder.usage(self.usage).missing(missing).build().unwrap()
    }

    fn solved_board(&self, below: &mut impl FnMut(usize) -> usize) -> Vec<Vec<String>> {
        let (board, all) = (&self.board, motions(&self.board));
        let motion = &all[if self.symmetric { below(all.len()) } else { 0 }].0;
        let mut cells = vec![vec![String::new(); board.shape().edges()]; board.cells()];
        for start in board.sides() {
            let label = below(self.labels) + usize::from(self.border != Border::Shared);
            let signs = [["", "-"], ["-", ""], ["", ""]][if self.halves && label > 0 {
                below(2)
            } else {
                2
            }];
            let [ours, theirs] = signs.map(|sign| format!("{sign}{label}"));
            let next = |&(cell, side): &(usize, Side)| {
                Some((motion[cell].0, Side::new(motion[cell].1[side.index()])))
                    .filter(|&it| it != start)
            };
            for (cell, side) in std::iter::successors(Some(start), next) {
                cells[cell][side.index()] = ours.clone();
                match board.across(cell, side) {
                    Some((next, facing)) => cells[next][facing.index()] = theirs.clone(),
                    None if matches!(self.border, Border::Open | Border::Varied) => {}
                    None => cells[cell][side.index()] = "0".into(),
                }
            }
        }
        cells
    }
}

/// A board from rows between `/`, with `.` where there is no cell.
pub fn drawn(shape: Shape, drawing: &str) -> Topology {
    let rows: Vec<_> = drawing.split('/').collect();
    let size = Size::new(rows[0].len(), rows.len());
    let cells = (0..size.area()).map(|at| (at / size.columns, at % size.columns));
    let cells = cells.filter(|&(row, column)| rows[row].as_bytes()[column] != b'.');
    match shape {
        Shape::Square => Topology::squares(size, cells),
        Shape::Hexagon => Topology::hexagons(size, cells),
        _ => Topology::triangles(
            size,
            cells,
            drawing.trim_start_matches('.').starts_with('^'),
        ),
    }
    .unwrap()
}

pub fn torus(columns: usize, rows: usize) -> Topology {
    Topology::from(Size::new(columns, rows)).wrapped().unwrap()
}

fn small_boards() -> Vec<Topology> {
    let squares =
        "x xx xxx xx/xx xxx/xxx xxx/xxx/xxx .x./xxx/.x. xxx/x.x/xxx xx./.xx xx/x. xxx/.x.";
    let triangles = "^ ^v ^/v ^v^ .^./^v^ v^v/.v. ^v^/v^v ^v^v ..^../.^v^./^v^v^ ^v^v/v^v^ ^v^/v..";
    let hexagons =
        "x x.x .x./x.x x.x.x .x./x.x/.x. .x.x./x.x.x/.x.x. .x.x./x...x/.x.x. ..x../.x.x./x.x.x";
    let drawings = [
        (Shape::Square, squares),
        (Shape::Triangle, triangles),
        (Shape::Hexagon, hexagons),
    ];
    let drawn = drawings
        .into_iter()
        .flat_map(|(shape, all)| all.split(' ').map(move |it| drawn(shape, it)));
    let tori = [
        (1, 1),
        (2, 1),
        (1, 3),
        (4, 1),
        (2, 2),
        (3, 2),
        (2, 4),
        (3, 3),
    ];
    drawn
        .chain(tori.map(|(columns, rows)| torus(columns, rows)))
        .collect()
}

/// Designs for boards that a brute force can often solve.
pub fn small_designs() -> impl Strategy<Value = Design> {
    let board = (
        select(small_boards()),
        1..=5usize,
        prop::bool::weighted(0.25),
        select(&[
            Border::Open,
            Border::Open,
            Border::Own,
            Border::Shared,
            Border::Varied,
        ]),
        prop::bool::weighted(0.5),
        any::<u64>(),
    );
    let settings = (
        prop::bool::weighted(0.75),
        select(&[Faces::One, Faces::One, Faces::Flipped, Faces::Two]),
        select(&[Usage::All, Usage::All, Usage::All, Usage::Some, Usage::Any]),
        select(&[0, 0, 0, 0, 1, 2]),
        select(&[0, 0, 0, 1, 1, 2]),
    );
    (board, settings).prop_map(
        |(
            (board, labels, halves, border, symmetric, seed),
            (rotate, faces, usage, missing, placed),
        )| Design {
            border: if board.wraps() { Border::Open } else { border },
            board,
            labels,
            halves,
            rotate,
            faces,
            usage,
            missing,
            placed,
            symmetric,
            seed,
        },
    )
}
