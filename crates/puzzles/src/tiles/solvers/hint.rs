//! One more tile of a solution, or which of the placed tiles stand in the way of any.

use std::cmp::Reverse;

use crate::tiles::Solve;
use crate::tiles::model::{Board, Placement, Puzzle};
use crate::{Search, Solver, Stopped};

/// What to do next with the tiles that are placed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// A solution has the placed tiles and this one. Those that were placed with no turns may lie
    /// in any way there.
    Place(Placement),
    /// The placed tiles make a solution.
    Solved,
    /// No solution has all the placed tiles, but one has all except any one of these.
    RemoveOne(Vec<Placement>),
    /// Several placed tiles are wrong. A solution has all except these, and none can be put back.
    RemoveAll(Vec<Placement>),
    /// There is no solution, even with no tile placed.
    Impossible,
}

/// Finds the [`Advice`] for a puzzle and its placements. There is none if the search is stopped.
///
/// ```
/// use puzzles::tiles::{Advice, Hint, Puzzle};
/// use puzzles::{Budget, Solver};
///
/// let puzzle = Puzzle::parse("size: 2x1\nplace: 1 at 1,1\n0 1 0 0\n0 1 0 0")?;
/// let Some(Advice::Place(next)) = Hint::new(&puzzle).solve(&Budget::default()).found else {
///     panic!("the puzzle has a solution");
/// };
/// assert_eq!(next.to_string(), "2 at 1,2 turns 2");
/// # Ok::<(), puzzles::tiles::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Hint<'p> {
    puzzle: &'p Puzzle,
}

impl<'p> Hint<'p> {
    /// Asks what to do next.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle }
    }

    /// The advice, and the solution that it leads to if the placed tiles are right.
    pub(crate) fn advice(&self, cx: &Search) -> Result<(Advice, Option<Board>), Stopped> {
        let solution = self.solution(self.puzzle.placements().to_vec(), cx)?;
        let advice = match &solution {
            Some(board) => self.next(board).map_or(Advice::Solved, Advice::Place),
            None => self.wrong_tiles(cx)?,
        };
        Ok((advice, solution))
    }

    /// What to take off, where no solution has all the placed tiles.
    fn wrong_tiles(&self, cx: &Search) -> Result<Advice, Stopped> {
        let placed = self.puzzle.placements();
        let mut culprits = Vec::new();
        for (nth, &suspect) in placed.iter().enumerate().rev() {
            let others = [&placed[..nth], &placed[nth + 1..]].concat();
            if self.solution(others, cx)?.is_some() {
                culprits.push(suspect);
            }
        }
        if !culprits.is_empty() {
            return Ok(Advice::RemoveOne(culprits));
        }
        if placed.len() < 2 || self.solution(Vec::new(), cx)?.is_none() {
            return Ok(Advice::Impossible);
        }
        let mut kept = Vec::new();
        for &suspect in placed {
            kept.push(suspect);
            if self.solution(kept.clone(), cx)?.is_none() {
                culprits.extend(kept.pop());
            }
        }
        Ok(Advice::RemoveAll(culprits))
    }

    /// A solution with only some of the placed tiles.
    fn solution(&self, placements: Vec<Placement>, cx: &Search) -> Result<Option<Board>, Stopped> {
        let puzzle = self
            .puzzle
            .clone()
            .with_placements(placements)
            .expect("fewer placements are valid too");
        match Solve::first(&puzzle).search(cx).pop() {
            None => cx.step(puzzle.topology().cells() as u64).map(|()| None),
            found => Ok(found),
        }
    }

    /// The piece that is not yet placed and has most placed neighbours, which is the easiest to lay.
    fn next(&self, board: &Board) -> Option<Placement> {
        let topology = board.topology();
        let mut placed = vec![false; topology.cells()];
        for &placement in self.puzzle.placements() {
            placed[self.puzzle.cell_of(placement)] = true;
        }
        let neighbours = |cell| {
            let around = (topology.shape().sides()).filter_map(|side| topology.across(cell, side));
            around.filter(|&(next, _)| placed[next]).count()
        };
        let loose = (0..topology.cells()).filter(|&cell| !placed[cell]);
        let pieces = loose.filter_map(|cell| Some((cell, board.cells()[cell]?)));
        let (cell, piece) = pieces.min_by_key(|&(cell, _)| Reverse(neighbours(cell)))?;
        Some(piece.placed(topology.position(cell)))
    }
}

impl Solver for Hint<'_> {
    type Output = Option<Advice>;

    fn search(&self, cx: &Search) -> Option<Advice> {
        self.advice(cx).ok().map(|(advice, _)| advice)
    }
}
