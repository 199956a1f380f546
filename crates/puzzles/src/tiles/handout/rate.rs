//! How hard a puzzle is for a person: the number of tiles laid on the way to the first solution.
//!
//! The person lays any tile that fits, always in the cell with the most neighbours, and takes
//! tiles back when stuck. If that search tree has N partial boards, and S solutions lie at random
//! among them, N / (S + 1) come before the first. Nobody tries a board again turned round, so with
//! G symmetries it is N / (S + G). N is counted level by level, from a random sample where a level
//! is wide, so that the order of the tiles in the file makes next to no difference.

use std::cmp::Reverse;

use num_traits::ToPrimitive;
use rand::Rng;
use rustc_hash::FxHashMap;

use crate::cast::narrow;
use crate::random::seeded;
use crate::sorting::ColdSort;
use crate::tiles::Count;
use crate::tiles::model::{Label, Puzzle, Side, Tile, Topology, Usage};
use crate::tiles::tuning::handout::{COUNT_STEPS, MOST_RATED, SAMPLE};
use crate::{Search, Skip, Solver, Stopped};

/// Finds how many tiles a person can expect to lay before the first solution. There is no rating
/// for a puzzle with no solution, or one that is too large to count in a moment.
///
/// ```
/// use puzzles::tiles::{Puzzle, Rate};
/// use puzzles::{Budget, Solver};
///
/// let any_will_do = Puzzle::builder().tiles([[1, 1, 1, 1]; 9]).build()?;
/// assert_eq!(Rate::new(&any_will_do).solve(&Budget::default()).found, Some(9));
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rate<'p> {
    puzzle: &'p Puzzle,
}

impl<'p> Rate<'p> {
    /// Asks for the difficulty of a puzzle.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle }
    }
}

impl Solver for Rate<'_> {
    type Output = Option<u64>;

    fn search(&self, cx: &Search) -> Option<u64> {
        let puzzle = self.puzzle;
        let counted =
            is_small(puzzle).then(|| cx.attempt(COUNT_STEPS, |cx| Count::new(puzzle).search(cx)));
        cx.step(0).ok()?;
        let Some(counts) = counted.filter(|it| it.end.is_exhaustive()) else {
            cx.skip_as(Skip::Effort, "a puzzle that is too large to rate");
            return None;
        };
        let solutions = counts.found.solutions.to_f64().filter(|&it| it > 0.0)?;
        let symmetries = match puzzle.placements() {
            [] => puzzle.symmetries().count(),
            _ => 1,
        };
        let tries = partial_boards(puzzle, SAMPLE, cx).ok()? / (solutions + symmetries as f64);
        let to_lay = puzzle.topology().cells() - puzzle.placements().len() - puzzle.missing();
        Some(tries.round().to_u64()?.max(to_lay as u64))
    }
}

pub(super) fn is_small(puzzle: &Puzzle) -> bool {
    puzzle.topology().cells().max(puzzle.tiles().len()) <= MOST_RATED
}

/// About how many partial boards the search tree has. It is exact if no level has more than `sample`.
pub(super) fn partial_boards(puzzle: &Puzzle, sample: usize, cx: &Search) -> Result<f64, Stopped> {
    let (choices, order) = (Choices::of(puzzle), filling_order(puzzle));
    let (mut random, mut meter) = (seeded(0), cx.meter());
    // Each board of a level is the choice for each cell so far, and stands for `weight` boards.
    let (mut level, mut weight, mut total) = (vec![Vec::<u16>::new()], 1.0, 0.0);
    for (depth, &cell) in order.iter().enumerate() {
        let neighbours = earlier_neighbours(puzzle.topology(), cell, &order[..depth]);
        let candidates = choices.for_cell(puzzle, cell);
        let (mut next, mut one_in) = (Vec::new(), 1u32);
        for board in &level {
            meter.tick(candidates.len() as u64)?;
            for &choice in &candidates {
                if choices.fits(puzzle, choice, board, &neighbours)
                    && random.random_ratio(1, one_in)
                {
                    next.push([board, &[choice][..]].concat());
                }
            }
            // From here on, half as many boards of this level are kept.
            if next.len() > sample {
                next.retain(|_| random.random());
                one_in *= 2;
            }
        }
        (level, weight) = (next, weight * f64::from(one_in));
        total += weight * level.len() as f64;
    }
    Ok(total)
}

/// The order in which a person fills the cells: placed tiles first, then always the cell with the
/// most known edges, and of those the one with the most neighbours, nearest to the middle.
fn filling_order(puzzle: &Puzzle) -> Vec<usize> {
    let (board, size) = (puzzle.topology(), puzzle.size());
    let mut order: Vec<_> = puzzle
        .placements()
        .iter()
        .map(|&it| puzzle.cell_of(it))
        .collect();
    let rank = |cell: usize, order: &[usize]| {
        let laid = earlier_neighbours(board, cell, order).len();
        let outer = board.outer_sides(cell).count_ones() as usize;
        let (row, column) = board.position(cell);
        let off_centre =
            (2 * row + 1).abs_diff(size.rows) + (2 * column + 1).abs_diff(size.columns);
        let known = laid + if puzzle.has_border() { outer } else { 0 };
        (laid > 0, known, laid, Reverse((outer, off_centre, cell)))
    };
    while let Some(cell) = (0..board.cells())
        .filter(|cell| !order.contains(cell))
        .max_by_key(|&cell| rank(cell, &order))
    {
        order.push(cell);
    }
    order
}

/// A side of a cell, the depth at which the cell across it is filled, and that cell's side.
type Neighbour = (Side, usize, Side);

fn earlier_neighbours(board: &Topology, cell: usize, earlier: &[usize]) -> Vec<Neighbour> {
    let neighbour = |side| {
        let (next, facing) = board.across(cell, side)?;
        Some((side, earlier.iter().position(|&it| it == next)?, facing))
    };
    board.shape().sides().filter_map(neighbour).collect()
}

/// One thing that a cell may show.
struct Choice {
    /// The edges, or `None` for an empty cell.
    shown: Option<Tile>,
    /// Tiles that look alike are of one kind.
    kind: usize,
    /// The only cell for it, if its tile is placed.
    cell: Option<usize>,
}

struct Choices {
    choices: Vec<Choice>,
    /// For each kind, how often it may be used.
    copies: Vec<usize>,
}

impl Choices {
    fn of(puzzle: &Puzzle) -> Self {
        let looks = |pieces: &mut dyn Iterator<Item = _>| {
            let mut looks: Vec<_> = pieces.map(|piece| Some(puzzle.shown(piece))).collect();
            looks.cold_sort();
            looks.dedup();
            looks
        };
        let is_reused = puzzle.usage() == Usage::Any;
        let is_loose =
            |&tile: &usize| is_reused || puzzle.placements().iter().all(|it| it.tile != tile);
        let each = if is_reused {
            puzzle.topology().cells()
        } else {
            1
        };
        let loose = (0..puzzle.tiles().len()).filter(is_loose);
        let loose = loose.map(|tile| (looks(&mut puzzle.pieces_of(tile)), None, each));
        let placed = (puzzle.placements().iter()).map(|&it| {
            (
                looks(&mut puzzle.pieces_for(it)),
                Some(puzzle.cell_of(it)),
                1,
            )
        });
        let empty = (vec![None], None, puzzle.missing());

        let mut all = Self {
            choices: Vec::new(),
            copies: Vec::new(),
        };
        let mut kinds = FxHashMap::default();
        for (looks, cell, copies) in loose.chain(placed).chain([empty]) {
            let kind = *kinds.entry((looks, cell)).or_insert_with_key(|(looks, _)| {
                let kind = all.copies.len();
                all.choices
                    .extend(looks.iter().map(|&shown| Choice { shown, kind, cell }));
                all.copies.push(0);
                kind
            });
            all.copies[kind] += copies;
        }
        all
    }

    fn for_cell(&self, puzzle: &Puzzle, cell: usize) -> Vec<u16> {
        let own = self
            .choices
            .iter()
            .find_map(|it| it.cell.filter(|&it| it == cell));
        let suits = |it: &Choice| {
            it.cell == own && it.shown.is_none_or(|tile| puzzle.keeps_border(tile, cell))
        };
        let all = 0..self.choices.len();
        all.filter(|&nth| suits(&self.choices[nth]))
            .map(narrow)
            .collect()
    }

    fn fits(&self, puzzle: &Puzzle, choice: u16, board: &[u16], neighbours: &[Neighbour]) -> bool {
        let get = |choice: u16| &self.choices[usize::from(choice)];
        let edge = |choice, side| -> Option<Label> { Some(get(choice).shown?.edge(side)) };
        let meets = |&(side, depth, facing): &Neighbour| {
            let edges = edge(choice, side).zip(edge(board[depth], facing));
            edges.is_none_or(|(one, other)| puzzle.meets(one, other))
        };
        let kind = get(choice).kind;
        neighbours.iter().all(meets)
            && board.iter().filter(|&&it| get(it).kind == kind).count() < self.copies[kind]
    }
}
