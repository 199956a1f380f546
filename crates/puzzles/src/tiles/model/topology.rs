//! The cells of a board, and which of their sides touch.
//!
//! Every board is a drawing on a grid of rows and columns, in which a cell's neighbours lie at
//! fixed steps. So no table of neighbours is kept, and a rectangle needs no memory at all.
//!
//! ```text
//!   squares     triangles     hexagons
//!    . x .      . . ^ . .     . x . x .
//!    x x x      . ^ v ^ .     x . x . x
//!    . x .      ^ v ^ v ^     . x . x .
//! ```

use std::sync::Arc;

use super::error::PuzzleError;
use super::limits::{MAX_CELLS, MAX_DRAWING};
use super::outline::Outline;
use super::shape::{Shape, Side};
use super::size::Size;
use crate::cast::narrow;

/// Where two cells touch, named by the one for which that side faces right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Joint {
    /// The cell.
    pub cell: usize,
    /// Its side. [`Topology::across`] gives the other cell.
    pub side: Side,
}

/// The cells of a board, numbered from 0 in reading order. It is cheap to clone.
///
/// ```
/// use puzzles::tiles::{Shape, Side, Topology};
///
/// let board = Topology::hexagon(Shape::Hexagon, 2)?;
/// assert_eq!((board.cells(), board.joint_count(), board.perimeter()), (7, 12, 18));
/// assert_eq!(board.across(0, Side::new(1)), Some((1, Side::new(4))));
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Topology {
    shape: Shape,
    size: Size,
    outline: Outline,
    wraps: bool,
    /// `None` for a rectangle of squares.
    drawing: Option<Arc<Drawing>>,
}

/// Which positions of the grid have a cell. A position is its row times the columns, plus its column.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Drawing {
    /// For each cell.
    positions: Vec<u32>,
    /// For each position, its cell or [`NO_CELL`].
    cells: Vec<u32>,
    /// The parity of the row plus the column of the triangles that point down.
    down: usize,
    perimeter: usize,
}

const NO_CELL: u32 = u32::MAX;

impl From<Size> for Topology {
    /// A rectangle of squares.
    fn from(size: Size) -> Self {
        Self {
            shape: Shape::Square,
            size,
            outline: Outline::Rectangle(size),
            wraps: false,
            drawing: None,
        }
    }
}

impl Topology {
    /// A triangle of triangles or hexagons, with `side` cells along a side.
    pub fn triangle(shape: Shape, side: usize) -> Result<Self, PuzzleError> {
        Self::named(shape, Outline::Triangle(side))
    }

    /// A hexagon of triangles or hexagons, with `side` cells along a side.
    pub fn hexagon(shape: Shape, side: usize) -> Result<Self, PuzzleError> {
        Self::named(shape, Outline::Hexagon(side))
    }

    /// Squares at these rows and columns of a drawing.
    pub fn squares(
        size: Size,
        positions: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, PuzzleError> {
        Self::drawn(Shape::Square, size, positions, true)
    }

    /// Hexagons at these rows and columns of a drawing, in which each takes every other column.
    pub fn hexagons(
        size: Size,
        positions: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, PuzzleError> {
        Self::drawn(Shape::Hexagon, size, positions, true)
    }

    /// Triangles at these rows and columns of a drawing. They point up and down in turn, so the
    /// first in reading order decides for all.
    pub fn triangles(
        size: Size,
        positions: impl IntoIterator<Item = (usize, usize)>,
        first_points_up: bool,
    ) -> Result<Self, PuzzleError> {
        Self::drawn(Shape::Triangle, size, positions, first_points_up)
    }

    pub(super) fn named(shape: Shape, outline: Outline) -> Result<Self, PuzzleError> {
        let size = (outline.drawing(shape)).ok_or(PuzzleError::WrongShape { shape, outline })?;
        match outline {
            Outline::Rectangle(_) => Ok(size.into()),
            _ => Self::drawn(shape, size, outline.positions(shape, size), true),
        }
    }

    fn drawn(
        shape: Shape,
        size: Size,
        positions: impl IntoIterator<Item = (usize, usize)>,
        first_points_up: bool,
    ) -> Result<Self, PuzzleError> {
        let mut board = Self {
            shape,
            drawing: Some(Arc::new(Drawing::new(size, positions)?)),
            ..size.into()
        };
        if shape == Shape::Square && board.cells() == size.area() {
            return Ok(size.into());
        }
        let parity = |(row, column)| (row + column) % 2;
        let first = parity(board.position(0));
        if shape == Shape::Hexagon
            && let Some((row, column)) = board.positions().find(|&at| parity(at) != first)
        {
            return Err(PuzzleError::OffGrid { row, column });
        }
        board.drawing_mut().down = first ^ usize::from(first_points_up);
        board.drawing_mut().perimeter = board.outside().count();
        let is_this = |outline: &Outline| {
            outline.drawing(shape) == Some(size)
                && outline.positions(shape, size).eq(board.positions())
        };
        let named = Outline::all_with(shape, board.cells()).find(is_this);
        board.outline = named.filter(|_| first_points_up).unwrap_or(Outline::Drawn);
        Ok(board)
    }

    fn drawing_mut(&mut self) -> &mut Drawing {
        let unshared = self.drawing.as_mut().and_then(Arc::get_mut);
        unshared.expect("a drawing is changed only while it is made")
    }

    /// The same rectangle of squares, with its opposite sides touching.
    pub fn wrapped(mut self) -> Result<Self, PuzzleError> {
        self.wraps = true;
        match self.drawing {
            None => Ok(self),
            Some(_) => Err(PuzzleError::WrapsOutline),
        }
    }

    /// The shape of its cells.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The columns and rows of its drawing.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its outline, which has its name also if it was drawn.
    pub fn outline(&self) -> Outline {
        self.outline
    }

    /// Whether its opposite sides touch.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// How many cells it has.
    #[inline]
    pub fn cells(&self) -> usize {
        (self.drawing.as_ref()).map_or(self.size.area(), |drawing| drawing.positions.len())
    }

    /// The row and the column of a cell.
    #[inline]
    pub fn position(&self, cell: usize) -> (usize, usize) {
        let at = (self.drawing.as_ref()).map_or(cell, |drawing| drawing.positions[cell] as usize);
        (at / self.size.columns, at % self.size.columns)
    }

    /// The row and the column of each cell.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone {
        (0..self.cells()).map(|cell| self.position(cell))
    }

    /// The cell in a row and column, if there is one.
    #[inline]
    pub fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        if row >= self.size.rows || column >= self.size.columns {
            return None;
        }
        let at = row * self.size.columns + column;
        match self.drawing.as_ref().map(|drawing| drawing.cells[at]) {
            None => Some(at),
            Some(NO_CELL) => None,
            Some(cell) => Some(cell as usize),
        }
    }

    /// Whether a cell is a triangle that points down.
    #[inline]
    pub fn points_down(&self, cell: usize) -> bool {
        self.shape == Shape::Triangle
            && self.drawing.as_ref().is_some_and(|drawing| {
                let (row, column) = self.position(cell);
                (row + column) % 2 == drawing.down
            })
    }

    /// The way that a side faces, as an hour on a clock: 0 is up and 3 is right.
    #[inline]
    pub(crate) fn hour(&self, cell: usize, side: Side) -> u8 {
        match self.shape {
            Shape::Square => 3 * side.0,
            Shape::Hexagon => 2 * side.0 + 1,
            Shape::Triangle => 4 * side.0 + if self.points_down(cell) { 0 } else { 2 },
        }
    }

    /// The side of any cell that faces an hour, if that cell has one that does.
    #[inline]
    pub(crate) fn side_facing(&self, hour: u8) -> Side {
        Side(hour % 12 * self.shape.turns() / 12)
    }

    /// What to call a side of a cell, such as "top" or "lower left".
    pub fn side_name(&self, cell: usize, side: Side) -> &'static str {
        match self.hour(cell, side) {
            0 => "top",
            1 => "upper right",
            2..=4 => "right",
            5 => "lower right",
            6 => "bottom",
            7 => "lower left",
            8..=10 => "left",
            _ => "upper left",
        }
    }

    /// The cell and side that touch this one, unless it is outside. On a board that wraps and is
    /// one cell wide or high, that can be the same cell.
    #[inline]
    pub fn across(&self, cell: usize, side: Side) -> Option<(usize, Side)> {
        let hour = self.hour(cell, side);
        let stride = if self.shape == Shape::Hexagon { 2 } else { 1 };
        let (down, right) = match hour {
            0 => (-1, 0),
            1 => (-1, 1),
            2..=4 => (0, stride),
            5 => (1, 1),
            6 => (1, 0),
            7 => (1, -1),
            8..=10 => (0, -stride),
            _ => (-1, -1),
        };
        let step = |at: usize, by: isize, length: usize| match at.wrapping_add_signed(by) {
            usize::MAX if self.wraps => length - 1,
            next if self.wraps && next == length => 0,
            next => next,
        };
        let (row, column) = self.position(cell);
        let row = step(row, down, self.size.rows);
        let next = self.cell_at(row, step(column, right, self.size.columns))?;
        Some((next, self.side_facing(hour + 6)))
    }

    /// A bit for each side of a cell that is outside, with the first side lowest.
    #[inline]
    pub fn outer_sides(&self, cell: usize) -> u8 {
        let outer = |side| u8::from(self.across(cell, side).is_none());
        self.shape.sides().map(|side| outer(side) << side.0).sum()
    }

    /// Each side of each cell.
    pub fn sides(&self) -> impl Iterator<Item = (usize, Side)> + Clone + use<> {
        let shape = self.shape;
        (0..self.cells()).flat_map(move |cell| shape.sides().map(move |side| (cell, side)))
    }

    /// The sides that are outside, cell by cell, and in each from its first side.
    pub fn outside(&self) -> impl Iterator<Item = (usize, Side)> + Clone {
        self.sides()
            .filter(|&(cell, side)| self.across(cell, side).is_none())
    }

    /// Each place where two sides touch, once.
    pub fn joints(&self) -> impl Iterator<Item = Joint> + Clone {
        self.sides()
            .filter(|&(cell, side)| (2..8).contains(&self.hour(cell, side)))
            .filter(|&(cell, side)| self.across(cell, side).is_some())
            .map(|(cell, side)| Joint { cell, side })
    }

    /// How many joints there are.
    pub fn joint_count(&self) -> usize {
        (self.shape.edges() * self.cells() - self.perimeter()) / 2
    }

    /// How many sides are outside.
    pub fn perimeter(&self) -> usize {
        match &self.drawing {
            Some(drawing) => drawing.perimeter,
            None if self.wraps => 0,
            None => 2 * (self.size.columns + self.size.rows),
        }
    }
}

impl Drawing {
    fn new(
        size: Size,
        positions: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, PuzzleError> {
        if size.area() > MAX_DRAWING {
            return Err(PuzzleError::TooManyCells);
        }
        let mut cells = vec![NO_CELL; size.area()];
        for (row, column) in positions {
            if row >= size.rows || column >= size.columns {
                return Err(PuzzleError::OffGrid { row, column });
            }
            cells[row * size.columns + column] = 0;
        }
        let mut positions = Vec::new();
        for (position, cell) in (0..).zip(&mut cells).filter(|(_, cell)| **cell == 0) {
            *cell = narrow(positions.len());
            positions.push(position);
        }
        match positions.len() {
            0 => Err(PuzzleError::NoCells),
            cells if cells > MAX_CELLS => Err(PuzzleError::TooManyCells),
            _ => Ok(Self {
                positions,
                cells,
                down: 0,
                perimeter: 0,
            }),
        }
    }
}
