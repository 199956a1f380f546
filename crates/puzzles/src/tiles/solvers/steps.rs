//! A search shown one tile at a time.

use crate::Budget;
use crate::tiles::compile::{Compiled, Route, Term};
use crate::tiles::lint::Contradiction;
use crate::tiles::model::{Board, Piece, Puzzle, Tile, Usage};
use crate::tiles::search::backtrack::{Backtracker, Event};
use crate::tiles::search::plan;

/// One move of a search. Cells count from 0, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A cell is filled so that it meets all its neighbours.
    Place {
        /// The cell.
        cell: usize,
        /// What lies there, or `None` if the cell is one of those that stay empty.
        piece: Option<Piece>,
    },
    /// The cell that was filled last is cleared.
    TakeBack {
        /// The cell.
        cell: usize,
    },
    /// The board is full, and is distinct from the earlier solutions.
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
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Steps<'p> {
    compiled: Compiled<'p>,
    routes: Vec<Route<'p>>,
    /// The route that is being searched.
    current: usize,
    backtracker: Option<Backtracker>,
    /// What lies in each cell.
    pieces: Vec<Option<Piece>>,
    /// For each tile, whether it is on the board and cannot be laid again.
    in_use: Vec<bool>,
    solved: Option<Board>,
}

impl<'p> Steps<'p> {
    /// Starts with an empty board. Tiles that the puzzle places are laid when their turn comes.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let compiled = Compiled::new(puzzle, None);
        let routes = match Contradiction::find(puzzle) {
            Some(_) => Vec::new(),
            None => plan::guess(&compiled, &Term::solutions(&compiled.kinds)),
        };
        Self {
            compiled,
            routes,
            current: 0,
            backtracker: None,
            pieces: vec![None; puzzle.topology().cells()],
            in_use: vec![false; puzzle.tiles().len()],
            solved: None,
        }
    }

    /// The physical tile that will show a kind with this `look` in a cell, unless it is the blank.
    fn piece(&self, cell: usize, kind: usize, look: Tile) -> Option<Piece> {
        let (kinds, puzzle) = (&self.compiled.kinds, self.compiled.kinds.puzzle);
        let shows = |&piece: &Piece| puzzle.shown(piece) == look;
        if let Some(&placed) = (puzzle.placements().iter()).find(|&&it| puzzle.cell_of(it) == cell)
        {
            return puzzle.pieces_for(placed).find(shows);
        }
        let tile = kinds
            .unplaced(kind)
            .iter()
            .find(|&&tile| !self.in_use[tile])?;
        puzzle.pieces_of(*tile).find(shows)
    }

    /// The step for the pose that has just been laid.
    fn place(&mut self) -> Option<Step> {
        let (route, path) = (
            &self.routes[self.current],
            self.backtracker.as_ref()?.path(),
        );
        let (region, &pose) = (&*route.region, path.last()?);
        let (puzzle, cell) = (region.puzzle, route.cell(path.len() - 1).place);
        let piece = self.piece(
            cell,
            region.piles[region.pile(pose)].kind,
            *region.look(pose),
        );
        self.pieces[cell] = piece;
        if let Some(piece) = piece {
            self.in_use[piece.tile] = puzzle.usage() != Usage::Any;
        }
        let cases = self.routes.iter().map(|route| &route.region.case);
        // The comparison needs a meter. An iterator has no budget, so it gets one of its own.
        let is_representative = || {
            let (compiled, filling) = (&self.compiled, route.filling(path));
            let outcome = Budget::default()
                .run(|cx| compiled.is_representative(&filling, cases, &mut cx.meter()));
            outcome.found == Ok(true)
        };
        if path.len() == route.cells() && is_representative() {
            let board = Board::new(puzzle.topology().clone(), self.pieces.iter().copied());
            assert_eq!(board.check(puzzle), Ok(()), "a search laid a wrong board");
            self.solved = Some(board);
        }
        Some(Step::Place { cell, piece })
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if let Some(board) = self.solved.take() {
            return Some(Step::Solved(board));
        }
        loop {
            let route = self.routes.get(self.current)?;
            let search =
                (self.backtracker).get_or_insert_with(|| Backtracker::new(route, route.cells()));
            match search.step(route) {
                Event::Lay => return self.place(),
                Event::TakeBack => {
                    let cell = route.cell(search.path().len()).place;
                    if let Some(piece) = self.pieces[cell].take() {
                        self.in_use[piece.tile] = false;
                    }
                    return Some(Step::TakeBack { cell });
                }
                Event::End => (self.current, self.backtracker) = (self.current + 1, None),
            }
        }
    }
}
