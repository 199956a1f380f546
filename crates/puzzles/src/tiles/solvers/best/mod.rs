//! The full board with the most matched edges.
//!
//! | File | Job |
//! |---|---|
//! | `deal` | A first board, dealt at random |
//! | `rounds` | Sharing the work between the methods, with more in each round |
//! | `order`, `orders` | The orders in which a beam may fill the cells, and choosing one by trials |
//! | `restart` | The parts of the best board that are filled anew |
//! | `gauge` | How wide a beam the limits still allow |
//! | `record` | The best board so far |

mod deal;
mod gauge;
mod order;
mod orders;
mod record;
mod restart;
mod rounds;

use std::ops::ControlFlow;

use self::deal::deal;
use self::record::Record;
use self::rounds::Rounds;
use crate::random::seeded;
use crate::tiles::compile::Kinds;
use crate::tiles::model::{Board, BoardError, Puzzle};
use crate::{Search, Solver};

/// Finds a full board with as many matched edges as it can, which keeps the border and the placed
/// tiles. It improves the board until it is stopped or knows that none is better, so give it a
/// limit. It plans its work to end with that limit, and finds nothing only if no board keeps the
/// border.
///
/// ```
/// use puzzles::tiles::{Best, Generate, Size};
/// use puzzles::{Budget, Solver};
///
/// let puzzle = Generate::new(Size::new(10, 10))?.solve(&Budget::default()).found.unwrap();
/// let budget = Budget::default().steps(5_000_000);
/// let board = Best::new(&puzzle).solve(&budget).found.unwrap();
/// assert!(board.matched(&puzzle) >= 150);
///
/// let later = Best::new(&puzzle).seed(1).start_from(&board)?.solve(&budget).found.unwrap();
/// assert!(later.matched(&puzzle) >= board.matched(&puzzle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Best<'p> {
    puzzle: &'p Puzzle,
    seed: u64,
    start: Option<&'p Board>,
}

impl<'p> Best<'p> {
    /// Asks for the best board of `puzzle`.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            seed: 0,
            start: None,
        }
    }

    /// Sets the seed of the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Starts from `board`, and so never ends with fewer matched edges than that has. It must pass
    /// [`Board::check_layout`].
    pub fn start_from(self, board: &'p Board) -> Result<Self, BoardError> {
        board.check_layout(self.puzzle)?;
        let start = Some(board);
        Ok(Self { start, ..self })
    }

    /// Searches, and hands `sink` the first board and then better ones, ending with the one that
    /// it returns. A slow sink, such as one that saves a file, is spared boards that are soon
    /// bettered. If it breaks, the search ends as [`End::Bounded`](crate::End::Bounded).
    pub fn each(
        &self,
        cx: &Search,
        mut sink: impl FnMut(&Board) -> ControlFlow<()>,
    ) -> Option<Board> {
        let (kinds, mut random) = (Kinds::new(self.puzzle, None), seeded(self.seed));
        let first = match self.start {
            Some(board) => board.clone(),
            None => deal(&kinds, &mut random)?.board(&kinds),
        };
        let mut record = Record::new(&kinds, first, &mut sink, cx);
        if !record.is_over() {
            // The search knows of a stop, and the record stands.
            let _ = Rounds::new(&kinds, &mut record, random, cx).run(self.start.is_some());
        }
        Some(record.finish())
    }
}

impl Solver for Best<'_> {
    type Output = Option<Board>;

    fn search(&self, cx: &Search) -> Option<Board> {
        self.each(cx, |_| ControlFlow::Continue(()))
    }
}
