//! Making a puzzle harder, by local search. One joint of its solution gets other labels, and the
//! change stays if the solution is still the only one, and the search tree is nearly as large as
//! the largest so far. Small steps down let it leave a puzzle that no single change improves.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::rate::{is_small, partial_boards};
use crate::random::{Random, seeded};
use crate::tiles::Solve;
use crate::tiles::lint::Edge;
use crate::tiles::model::{Board, Label, Puzzle, Side, Usage};
use crate::tiles::tuning::handout::{
    CHANGES_PER_CELL, CLIMBING_SAMPLE, CLIMBING_STEPS, HARD_ENOUGH, MOST_RATED, STEP_DOWN,
};
use crate::{Search, Skip, Solver, Stopped};

/// Finds a puzzle with the same board, rules and labels that [`Rate`](super::Rate) rates higher,
/// and that still has one distinct solution. A stopped search gives the hardest so far.
///
/// ```
/// use puzzles::tiles::{Generate, Harden, Rate, Size};
/// use puzzles::{Budget, Solver};
///
/// let budget = Budget::default();
/// let easy = Generate::new(Size::new(3, 3))?.unique(true).solve(&budget).found.unwrap();
/// let hard = Harden::new(&easy)?.solve(&budget).found;
/// assert!(Rate::new(&hard).solve(&budget).found > Rate::new(&easy).solve(&budget).found);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Harden<'p> {
    puzzle: &'p Puzzle,
    seed: u64,
}

/// Why a puzzle cannot be made harder.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HardenError {
    /// It is too large to rate.
    #[error("difficulty is rated only up to the limit of {MOST_RATED} tiles")]
    TooLarge,
    /// A change to a tile that is reused would change every joint that it has.
    #[error("a puzzle with `use: any` cannot be made harder")]
    Reused,
}

impl<'p> Harden<'p> {
    /// Starts from a puzzle that has one distinct solution. Any other is given back as it is.
    pub fn new(puzzle: &'p Puzzle) -> Result<Self, HardenError> {
        Self::check(puzzle.topology().cells(), puzzle.usage())?;
        is_small(puzzle)
            .then_some(Self { puzzle, seed: 0 })
            .ok_or(HardenError::TooLarge)
    }

    /// Tells before a puzzle is made whether its board and usage rule this out.
    pub(crate) fn check(cells: usize, usage: Usage) -> Result<(), HardenError> {
        match usage {
            Usage::Any => Err(HardenError::Reused),
            _ if cells > MOST_RATED => Err(HardenError::TooLarge),
            _ => Ok(()),
        }
    }

    /// Sets the seed of the random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    fn climb(&self, best: &mut Puzzle, cx: &Search) -> Result<(), Stopped> {
        let Some(solution) = only_solution(best, cx)? else {
            cx.skip_as(
                Skip::Other,
                "a puzzle that does not have exactly one solution",
            );
            return Ok(());
        };
        let is_free =
            |&label: &Label| best.border() != Some(label) && !best.partners(label).is_empty();
        let labels: Vec<_> = best.labels().filter(is_free).collect();
        let (mut random, mut spent) = (seeded(self.seed), 0);
        let (mut current, mut size) = (best.clone(), partial_boards(best, CLIMBING_SAMPLE, cx)?);
        for _ in 0..CHANGES_PER_CELL * solution.cells().len() {
            if size > HARD_ENOUGH || spent > CLIMBING_STEPS {
                break;
            }
            let Some(changed) = changed(&current, &solution, &labels, &mut random) else {
                continue;
            };
            // Only these steps count, because those of a search depend on the processor.
            let before = cx.steps();
            let new_size = partial_boards(&changed, CLIMBING_SAMPLE, cx)?;
            spent += cx.steps() - before;
            if new_size >= STEP_DOWN * size && only_solution(&changed, cx)?.is_some() {
                current = changed;
                if new_size > size {
                    (*best, size) = (current.clone(), new_size);
                }
            }
        }
        Ok(())
    }
}

fn only_solution(puzzle: &Puzzle, cx: &Search) -> Result<Option<Board>, Stopped> {
    let mut solutions = Solve::first(puzzle).limit(2).search(cx);
    cx.step(0)?;
    Ok(solutions.pop().filter(|_| solutions.is_empty()))
}

/// The puzzle with other labels on a random edge and the one that it touches in `solution`. There
/// is none if that edge is the border's or an empty cell's.
fn changed(
    puzzle: &Puzzle,
    solution: &Board,
    labels: &[Label],
    random: &mut Random,
) -> Option<Puzzle> {
    let board = puzzle.topology();
    let cell = random.random_range(0..board.cells());
    let side = Side::new(random.random_range(0..puzzle.shape().turns()).into());
    let label = *labels
        .choose(random)
        .filter(|_| puzzle.border_at(cell, side).is_none())?;
    let partner = *puzzle.partners(label).choose(random)?;
    let changed = relabelled(puzzle.clone(), solution, (cell, side), label)?;
    match board.across(cell, side) {
        Some(other) => relabelled(changed, solution, other, partner),
        None => Some(changed),
    }
}

/// The puzzle with another label on the edge that `solution` has at a side of a cell.
fn relabelled(
    puzzle: Puzzle,
    solution: &Board,
    (cell, side): (usize, Side),
    label: Label,
) -> Option<Puzzle> {
    let Edge {
        tile, face, side, ..
    } = Edge::of(&puzzle, solution.cells()[cell]?, side);
    let labels = puzzle.face(tile, face)?.with_edge(side, label);
    Some(puzzle.with_face(tile, face, labels))
}

impl Solver for Harden<'_> {
    type Output = Puzzle;

    fn search(&self, cx: &Search) -> Puzzle {
        let mut best = self.puzzle.clone();
        // The search knows of a stop, and the hardest puzzle before it stands.
        let _ = self.climb(&mut best, cx);
        best
    }
}
