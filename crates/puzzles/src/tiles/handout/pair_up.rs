//! A puzzle from questions and answers.
//!
//! Each pair goes on one joint, and all other edges are blank. The joints with pairs include a
//! spanning tree of the board, so that they hold every tile in its place. That makes the solution
//! unique unless texts repeat, so each draft is searched for a second one.

use rand::Rng;
use rand::seq::SliceRandom;

use super::pairs::Pairs;
use super::rules::BLANKS;
use crate::random::{Random, seeded};
use crate::tiles::Solve;
use crate::tiles::model::{Joint, Matching, Puzzle, PuzzleError, Shape, Size, Topology};
use crate::tiles::tuning::handout::DRAFTS;
use crate::{Search, Skip, Solver};

/// Makes a puzzle that has each of some pairs on one joint, and one distinct solution. It finds
/// none if too many texts are equal, or the board has too many cells for the pairs.
///
/// ```
/// use puzzles::tiles::{PairUp, Pairs, Shape};
/// use puzzles::{Budget, Solver};
///
/// let pairs = Pairs::new((1..=9).map(|n| (format!("{n} x 7"), (7 * n).to_string())))?;
/// let board = PairUp::smallest_board(&pairs, Shape::Triangle)?;
/// let puzzle = PairUp::new(&pairs, board)?.solve(&Budget::default()).found;
/// assert_eq!(puzzle.map(|puzzle| puzzle.tiles().len()), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PairUp<'a> {
    pairs: &'a [(String, String)],
    board: Topology,
    rotate: bool,
    seed: u64,
}

/// Why some pairs cannot go on a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PairUpError {
    /// There are more pairs than joints.
    #[error(
        "the board has room for {joints} pairs, not {pairs}; leave it out for the smallest that holds them"
    )]
    NoRoom {
        /// How many pairs there are.
        pairs: usize,
        /// How many joints the board has.
        joints: usize,
    },
    /// The board is not one that a puzzle can have.
    #[error(transparent)]
    Board(#[from] PuzzleError),
}

impl<'a> PairUp<'a> {
    /// Asks for a puzzle on this board, whose tiles turn.
    pub fn new(pairs: &'a Pairs, board: Topology) -> Result<Self, PairUpError> {
        let pairs = pairs.as_slice();
        if board.wraps() {
            return Err(PuzzleError::WrapsBorder.into());
        } else if board.cells() > Puzzle::MAX_TILES {
            return Err(PuzzleError::TooLarge.into());
        } else if board.cells() == 0 {
            return Err(PuzzleError::NoCells.into());
        } else if board.joint_count() < pairs.len() {
            let (pairs, joints) = (pairs.len(), board.joint_count());
            return Err(PairUpError::NoRoom { pairs, joints });
        }
        Ok(Self {
            pairs,
            board,
            rotate: true,
            seed: 0,
        })
    }

    /// The rectangle, triangle or hexagon with the fewest cells that has a joint for each pair. If
    /// the pairs are too few to hold its tiles together, the top of a triangle takes its place.
    pub fn smallest_board(pairs: &Pairs, shape: Shape) -> Result<Topology, PuzzleError> {
        let pairs = pairs.as_slice().len();
        if shape == Shape::Square {
            // A rectangle has columns * (2 * rows - 1) - rows joints.
            let with_rows = |rows: usize| Size::new((pairs + rows).div_ceil(2 * rows - 1), rows);
            let sizes = (1..)
                .map(with_rows)
                .take_while(|size| size.columns >= size.rows);
            let smallest = sizes.min_by_key(|size| (size.area(), size.columns));
            return smallest.map(Topology::from).ok_or(PuzzleError::NoCells);
        }
        let first_to_hold = |board: &dyn Fn(usize) -> Result<Topology, PuzzleError>| {
            let holds =
                |it: &Result<Topology, _>| !it.as_ref().is_ok_and(|it| it.joint_count() < pairs);
            (1..)
                .map(board)
                .find(holds)
                .unwrap_or(Err(PuzzleError::TooLarge))
        };
        let triangle = first_to_hold(&|side| Topology::triangle(shape, side))?;
        let hexagon = first_to_hold(&|side| Topology::hexagon(shape, side))?;
        let named = std::cmp::min_by_key(triangle.clone(), hexagon, Topology::cells);
        // A spanning tree has one joint less than there are cells.
        if named.cells() <= pairs + 1 {
            return Ok(named);
        }
        first_to_hold(&|cells| top_of(&triangle, cells))
    }

    /// Sets whether the tiles turn.
    pub fn rotate(mut self, rotate: bool) -> Self {
        self.rotate = rotate;
        self
    }

    /// Sets the seed of the random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// A name for the blank edges that no question or answer has.
    fn blank(&self) -> String {
        let is_free = |name: &String| self.pairs.iter().all(|(a, b)| a != name && b != name);
        let numbered = (1..).map(|n| format!("{}{n}", BLANKS[1]));
        let mut names = BLANKS[1..].iter().map(|&name| name.into()).chain(numbered);
        names.find(is_free).unwrap_or_default()
    }

    /// The joints at random, but for those of a spanning tree, which come first (Kruskal's method).
    fn shuffled_joints(&self, random: &mut Random) -> Vec<Joint> {
        let mut joints: Vec<_> = self.board.joints().collect();
        joints.shuffle(random);
        // The parts that are joined so far, as a union-find forest.
        let mut parents: Vec<_> = (0..self.board.cells()).collect();
        let joins_two_parts = |joint: &Joint| {
            let across = self.board.across(joint.cell, joint.side);
            let other = across.map_or(joint.cell, |it| it.0);
            let [one, other] = [joint.cell, other].map(|mut cell| {
                while parents[cell] != cell {
                    parents[cell] = parents[parents[cell]];
                    cell = parents[cell];
                }
                cell
            });
            parents[one] = other;
            one != other
        };
        let (tree, others): (Vec<_>, Vec<_>) = joints.into_iter().partition(joins_two_parts);
        [tree, others].concat()
    }

    fn draft(&self, blank: &str, random: &mut Random) -> Result<Puzzle, PuzzleError> {
        let (board, shape) = (&self.board, self.board.shape());
        let mut pairs = self.pairs.to_vec();
        pairs.shuffle(random);
        let mut tiles = vec![vec![blank; shape.edges()]; board.cells()];
        for (Joint { cell, side }, (question, answer)) in
            self.shuffled_joints(random).into_iter().zip(&pairs)
        {
            let texts = if random.random() {
                [question, answer]
            } else {
                [answer, question]
            };
            let sides = std::iter::once((cell, side)).chain(board.across(cell, side));
            sides
                .zip(texts)
                .for_each(|((cell, side), text)| tiles[cell][side.index()] = text);
        }
        tiles.shuffle(random);
        for tile in tiles.iter_mut().filter(|_| self.rotate) {
            tile.rotate_left(random.random_range(0..shape.turns()).into());
        }
        let blanks = (self.pairs.len() < board.joint_count()).then(|| (blank.into(), blank.into()));
        Puzzle::builder()
            .board(board.clone())
            .matching(Matching::Pairs(
                self.pairs.iter().cloned().chain(blanks).collect(),
            ))
            .rotate(self.rotate)
            .border(blank)
            .tiles(tiles)
            .build()
    }
}

/// The first cells of a triangle, with no empty row or column around them.
fn top_of(triangle: &Topology, cells: usize) -> Result<Topology, PuzzleError> {
    let positions = triangle.positions().take(cells);
    let columns = positions.clone().map(|(_, column)| column);
    let (left, right) = (
        columns.clone().min().unwrap_or(0),
        columns.max().unwrap_or(0),
    );
    let size = Size::new(right - left + 1, triangle.position(cells - 1).0 + 1);
    let positions = positions.map(|(row, column)| (row, column - left));
    match triangle.shape() {
        Shape::Triangle => Topology::triangles(size, positions, true),
        _ => Topology::hexagons(size, positions),
    }
}

impl Solver for PairUp<'_> {
    type Output = Option<Puzzle>;

    fn search(&self, cx: &Search) -> Option<Puzzle> {
        let (blank, mut random) = (self.blank(), seeded(self.seed));
        for _ in 0..DRAFTS {
            let puzzle = self
                .draft(&blank, &mut random)
                .expect("the pairs and the board were checked");
            let solutions = Solve::first(&puzzle).limit(2).search(cx).len();
            cx.step(100 * self.board.cells() as u64).ok()?;
            assert!(
                solutions > 0,
                "a puzzle lacks the solution that it was cut from"
            );
            if solutions == 1 {
                return Some(puzzle);
            }
        }
        cx.skip_as(
            Skip::Effort,
            format!("all but {DRAFTS} boards, none of which had only one solution"),
        );
        None
    }
}
