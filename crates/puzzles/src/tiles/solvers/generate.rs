//! New puzzles. A solved board is drawn at random, cut up and shuffled. To make it unique, each
//! other solution that turns up is spoilt by drawing again one of the edges on which it relies.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::random::{Random, seeded};
use crate::tiles::model::builder::fitting_size;
use crate::tiles::model::halves::BLANK;
use crate::tiles::{Board, Builder, Invalid, Matching, Piece, Puzzle, Side, Size, Solve};
use crate::{Search, Solver, Stopped};

/// How many boards are tried before giving up on a unique one.
const ATTEMPTS: usize = 20_000;

/// How many ways to fill any part of the board the default labels may leave.
const PART_BOARDS: f64 = 1e6;

/// Makes a puzzle that has a solution. The same settings and seed give the same puzzle. It finds
/// none if it is stopped, or if the labels are too few for a unique one.
///
/// ```
/// use puzzles::tiles::{Count, Generate, Matching, Size};
/// use puzzles::{Budget, Solver};
///
/// let generate = Generate::new(Size::new(3, 3))?.matching(Matching::Halves).unique(true).seed(7);
/// let puzzle = generate.solve(&Budget::default()).found.expect("there are enough labels");
/// assert_eq!(Count::new(&puzzle).solve(&Budget::default()).found.distinct, 1u8.into());
/// # Ok::<(), puzzles::tiles::Invalid>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generate {
    size: Size,
    labels: Option<u16>,
    matching: Matching,
    rotate: bool,
    framed: bool,
    unique: bool,
    seed: u64,
}

impl Generate {
    /// Asks for a puzzle of this size in which equal labels meet and tiles turn, with no border.
    pub fn new(size: Size) -> Result<Self, Invalid> {
        Ok(Self {
            size: fitting_size(Some(size), size.cells())?,
            labels: None,
            matching: Matching::Same,
            rotate: true,
            framed: false,
            unique: false,
            seed: 0,
        })
    }

    /// Draws the labels from 1 to `count`, which is at least 1. With halves each also has its
    /// negative, and with pairs this has no effect. The default grows with the board, so that
    /// there are few solutions.
    pub fn labels(self, count: u16) -> Self {
        Self {
            labels: Some(count.max(1)),
            ..self
        }
    }

    /// Sets which labels meet.
    pub fn matching(self, matching: Matching) -> Self {
        Self { matching, ..self }
    }

    /// Sets whether the tiles turn.
    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// Sets whether the outside is a border of `0`.
    pub fn framed(self, framed: bool) -> Self {
        Self { framed, ..self }
    }

    /// Sets whether there must be only one distinct solution.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Sets the seed of the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// With this many labels few solutions arise by chance, and the search for them is short.
    fn enough_labels(&self) -> usize {
        let (cells, turns) = (self.size.cells(), if self.rotate { 4 } else { 1 });
        // About one piece fits a cell with two neighbours, which is enough within a frame.
        let least = (cells * turns).isqrt() + 2 + cells / 50;
        if self.framed {
            return least;
        }
        // A search fills a growing block. The ways to fill it, divided by the number of labels once
        // for each joint, must stay few, and for the whole board no more than its turns.
        let (across, along) = (
            self.size.columns.min(self.size.rows),
            self.size.columns.max(self.size.rows),
        );
        let (mut filled, mut ways, mut enough) = (0, 0.0, least as f64);
        for block in (1..=along).map(|length| Size::new(length.min(across), length)) {
            ways += (filled..block.cells())
                .map(|used| ((turns * (cells - used)) as f64).ln())
                .sum::<f64>();
            filled = block.cells();
            let allowed = if filled == cells {
                turns as f64
            } else {
                PART_BOARDS
            };
            enough = enough.max(((ways - allowed.ln()) / block.joints().max(1) as f64).exp());
        }
        enough.ceil() as usize
    }

    /// The pairs of labels that a joint may show.
    fn joints(&self) -> Vec<(String, String)> {
        let enough = self.enough_labels();
        let count = |default: usize| 1..=self.labels.map_or(default, usize::from);
        match &self.matching {
            Matching::Same => count(enough)
                .map(|n| (n.to_string(), n.to_string()))
                .collect(),
            Matching::Halves => count(enough.div_ceil(2))
                .map(|n| (n.to_string(), format!("-{n}")))
                .collect(),
            Matching::Pairs(pairs) => pairs.clone(),
        }
    }

    fn make(&self, cx: &Search) -> Result<Option<Puzzle>, Stopped> {
        let joints = self.joints();
        let mut draft = Draft {
            generate: self,
            joints: &joints,
            cells: vec![[BLANK; 4]; self.size.cells()],
            random: seeded(self.seed),
        };
        for cell in 0..self.size.cells() {
            Side::ALL
                .into_iter()
                .for_each(|side| draft.redraw(cell, side));
        }
        for _ in 0..ATTEMPTS {
            cx.step(100 * self.size.cells() as u64)?;
            let Ok((puzzle, planted)) = draft.cut() else {
                cx.skip("pairs with a label that is empty or too long");
                return Ok(None);
            };
            assert_eq!(
                planted.check(&puzzle),
                Ok(()),
                "a puzzle lacks the solution it was cut from"
            );
            let mut solutions = Vec::new();
            if self.unique {
                solutions = Solve::first(&puzzle).limit(2).search(cx);
                cx.step(0)?;
            }
            if solutions.len() < 2 {
                return Ok(Some(puzzle));
            }
            draft.spoil(&planted, &solutions);
        }
        cx.skip(format!(
            "all but {ATTEMPTS} boards, none of which had only one solution"
        ));
        Ok(None)
    }
}

impl Solver for Generate {
    type Output = Option<Puzzle>;

    fn search(&self, cx: &Search) -> Option<Puzzle> {
        // With no pairs nothing meets, so there is no puzzle with a solution to draw.
        let hopeless = self.matching == Matching::Pairs(Vec::new());
        if hopeless { None } else { self.make(cx).ok()? }
    }
}

/// A solved board.
struct Draft<'a> {
    generate: &'a Generate,
    joints: &'a [(String, String)],
    cells: Vec<[&'a str; 4]>,
    random: Random,
}

impl Draft<'_> {
    /// Draws new labels for an edge and the one that it touches.
    fn redraw(&mut self, cell: usize, side: Side) {
        let (one, other) = self
            .joints
            .choose(&mut self.random)
            .expect("some labels meet");
        let (one, other) = if self.random.random() {
            (one, other)
        } else {
            (other, one)
        };
        match self.generate.size.neighbour(cell, side) {
            Some(next) => self.cells[next][side.opposite().index()] = other,
            None if self.generate.framed => return,
            None => {}
        }
        self.cells[cell][side.index()] = one;
    }

    /// The shuffled puzzle, and where its tiles came from.
    fn cut(&mut self) -> Result<(Puzzle, Board), Invalid> {
        let Generate {
            size,
            ref matching,
            rotate,
            framed,
            ..
        } = *self.generate;
        let mut order: Vec<_> = (0..size.cells()).collect();
        order.shuffle(&mut self.random);
        let mut pieces = vec![Piece::new(0, 0); size.cells()];
        let mut puzzle = Puzzle::builder()
            .size(size)
            .matching(matching.clone())
            .rotate(rotate);
        for (tile, cell) in order.into_iter().enumerate() {
            let turns: u8 = if rotate {
                self.random.random_range(0..4)
            } else {
                0
            };
            let mut edges = self.cells[cell];
            edges.rotate_left(turns.into());
            puzzle = puzzle.tile(edges);
            pieces[cell] = Piece::new(tile, turns);
        }
        let puzzle = framed
            .then_some(BLANK)
            .into_iter()
            .fold(puzzle, Builder::border);
        Ok((puzzle.build()?, Board::new(size, pieces)))
    }

    /// Redraws an edge that in one of `solutions` touches another edge than it does here.
    fn spoil(&mut self, planted: &Board, solutions: &[Board]) {
        let size = planted.size();
        let mut homes = vec![0; size.cells()];
        planted
            .pieces()
            .iter()
            .enumerate()
            .for_each(|(cell, piece)| homes[piece.tile] = cell);
        // The cell and side here of what a solution has at some cell and side.
        let home = |board: &Board, cell: usize, side: Side| {
            let Piece { tile, turns, .. } = board.pieces()[cell];
            let turned = usize::from(4 + planted.pieces()[homes[tile]].turns - turns);
            (homes[tile], Side::ALL[(side.index() + turned) % 4])
        };
        let mut chance = Vec::new();
        for (board, cell) in solutions
            .iter()
            .flat_map(|board| (0..size.cells()).map(move |cell| (board, cell)))
        {
            for side in Side::ALL {
                let Some(next) = size.neighbour(cell, side) else {
                    continue;
                };
                let (at, facing) = home(board, cell, side);
                let touched = size
                    .neighbour(at, facing)
                    .map(|next| (next, facing.opposite()));
                if touched != Some(home(board, next, side.opposite())) {
                    chance.push((at, facing));
                }
            }
        }
        if let Some(&(cell, side)) = chance.choose(&mut self.random) {
            self.redraw(cell, side);
        }
    }
}
