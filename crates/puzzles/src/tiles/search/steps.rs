//! A search shown one tile at a time.

use super::backtrack::{Backtracker, Move};
use super::plan;
use super::route::Route;
use super::solve::is_first_of_its_turns;
use super::stock::Stock;
use super::symmetry::Term;
use crate::tiles::{Board, Piece, Puzzle, Tile};

/// One move of a search. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A tile is laid in an empty cell, where it meets all its neighbours.
    Place {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// The tile's position in [`Puzzle::tiles`].
        tile: usize,
        /// Its quarter turns clockwise.
        turns: u8,
    },
    /// The tile that was laid last is taken back.
    TakeBack {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
    },
    /// The board is full, and is no turn of an earlier solution.
    Solved(Board),
}

/// The moves of a backtracking search for every distinct solution, for a person to watch. It has
/// no budget: each item is a moment's work, and the caller decides how many to take.
///
/// ```
/// use puzzles::tiles::{Puzzle, Step, Steps};
///
/// let puzzle = Puzzle::builder().tiles([[1, 1, 1, 1]; 4]).build()?;
/// let before = Steps::new(&puzzle).take_while(|step| !matches!(step, Step::Solved(_)));
/// assert_eq!(before.count(), 4);
/// # Ok::<(), puzzles::tiles::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Steps<'p> {
    stock: Stock<'p>,
    routes: Vec<Route<'p>>,
    /// The route that is being searched.
    current: usize,
    backtracker: Option<Backtracker>,
    /// What lies in each cell.
    pieces: Vec<Option<Piece>>,
    /// For each tile, whether it is on the board.
    laid: Vec<bool>,
    solved: Option<Board>,
}

impl<'p> Steps<'p> {
    /// Starts with an empty board. Tiles that the puzzle places are laid when their turn comes.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let stock = Stock::new(puzzle);
        let routes = match puzzle.obstacle() {
            Some(_) => Vec::new(),
            None => plan::guess(&stock, &Term::solutions(&stock)),
        };
        Self {
            stock,
            routes,
            current: 0,
            backtracker: None,
            pieces: vec![None; puzzle.tiles().len()],
            laid: vec![false; puzzle.tiles().len()],
            solved: None,
        }
    }

    /// The physical tile that will show `shown` in a cell.
    fn pick(&self, row: usize, column: usize, shown: Tile) -> Piece {
        let mut placements = self.stock.puzzle.placements().iter();
        if let Some(placed) = placements.find(|at| (at.row, at.column) == (row, column)) {
            return self.stock.piece(placed.tile, shown, placed.turns);
        }
        let mut copies = self.stock.loose_copies(shown).iter();
        let tile = copies.find(|&&tile| !self.laid[tile]);
        (self.stock).piece(
            *tile.expect("only kinds with a copy left are laid"),
            shown,
            None,
        )
    }

    fn check_board(&self) -> Option<Board> {
        let puzzle = self.stock.puzzle;
        let pieces: Vec<_> = self.pieces.iter().copied().collect::<Option<_>>()?;
        let picture: Vec<_> = pieces.iter().map(|&piece| puzzle.shown(piece)).collect();
        let board = Board::new(puzzle.size(), pieces);
        assert_eq!(board.check(puzzle), Ok(()), "a search laid a wrong board");
        is_first_of_its_turns(&self.stock, self.routes.iter(), &picture).then_some(board)
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if let Some(board) = self.solved.take() {
            return Some(Step::Solved(board));
        }
        let size = self.stock.puzzle.size();
        loop {
            let route = self.routes.get(self.current)?;
            let search =
                (self.backtracker).get_or_insert_with(|| Backtracker::new(route, route.cells()));
            match (search.step(route), search.path()) {
                (Move::Lay, path @ [.., pose]) => {
                    let (place, full) = (route.place(path.len() - 1), path.len() == route.cells());
                    let ((row, column), shown) = (size.position(place), route.region.shown(*pose));
                    let piece @ Piece { tile, turns, .. } = self.pick(row, column, shown);
                    (self.pieces[place], self.laid[tile]) = (Some(piece), true);
                    self.solved = full.then(|| self.check_board()).flatten();
                    return Some(Step::Place {
                        row,
                        column,
                        tile,
                        turns,
                    });
                }
                (Move::TakeBack, path) => {
                    let place = route.place(path.len());
                    self.laid[self.pieces[place].take()?.tile] = false;
                    let (row, column) = size.position(place);
                    return Some(Step::TakeBack { row, column });
                }
                _ => (self.current, self.backtracker) = (self.current + 1, None),
            }
        }
    }
}
