//! The regions that make up a term, and the orders of their cells that are worth an estimate.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::tiles::compile::{Breaking, Compiled, Pattern, Region, Term, View};
use crate::tiles::model::{Puzzle, Shape};

#[derive(Debug)]
pub struct Cover<'p> {
    puzzle: &'p Puzzle,
    pub breaking: Breaking,
    /// Each with its number among the cases of the breaking.
    pub regions: Vec<(usize, Arc<Region<'p>>)>,
}

impl<'p> Cover<'p> {
    pub fn new(compiled: &Compiled<'p>, term: &Term, breaking: Breaking) -> Self {
        let cases = compiled.cases(term, breaking).into_iter().enumerate();
        let region = |(nth, case)| Some((nth, Arc::new(Region::new(&compiled.kinds, case)?)));
        Self {
            puzzle: compiled.kinds.puzzle,
            breaking,
            regions: cases.filter_map(region).collect(),
        }
    }

    /// The views of a region, from the likeliest.
    pub fn views(region: &Region) -> SmallVec<[View; 12]> {
        let pinned = region.case.pins.iter().map(|pin| pin.cell);
        View::all(region.puzzle.topology(), pinned)
    }

    /// The patterns that are worth a try, from the likeliest, and how many views of each.
    pub fn variants(&self) -> (Vec<Pattern>, usize) {
        let (board, size) = (self.puzzle.topology(), self.puzzle.size());
        let (short, long) = (size.columns.min(size.rows), size.columns.max(size.rows));
        let rows = |head, tail| Pattern::Rows { head, tail };
        let square = Pattern::square(board);
        let patterns = match (self.breaking, self.puzzle.has_border(), board.shape()) {
            (Breaking::Core, ..) => vec![Pattern::Spiral],
            (_, false, Shape::Square) => vec![square, Pattern::ROWS, Pattern::Spiral],
            (_, true, Shape::Square) => {
                vec![
                    Pattern::ROWS,
                    square,
                    rows(0, short / 2),
                    rows(2, 0),
                    rows(0, short - 1),
                ]
            }
            (_, false, _) => vec![Pattern::Spiral, Pattern::ROWS, rows(0, long)],
            (_, true, _) => vec![Pattern::ROWS, rows(0, long), rows(0, short / 2)],
        };
        let views = match self.breaking {
            _ if board.shape() != Shape::Square => 12,
            _ if board.cells() < size.area() => 8,
            Breaking::Anchor(_) => 1 + usize::from(long == short),
            _ if long <= short + 1 => 8,
            _ => 4,
        };
        (patterns, views)
    }
}
