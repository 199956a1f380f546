//! The boards that have a name, and where their cells lie in a drawing.

use std::fmt;
use std::ops::Range;

use super::shape::Shape;
use super::size::Size;

/// The outline of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outline {
    /// A rectangle of squares.
    Rectangle(Size),
    /// A triangle that points up, with this many cells along a side.
    Triangle(usize),
    /// A hexagon with a flat top, with this many cells along a side.
    Hexagon(usize),
    /// Any other.
    Drawn,
}

impl Outline {
    /// The size of its drawing in cells of this shape, if they can fill it.
    pub(super) fn drawing(self, shape: Shape) -> Option<Size> {
        let times = |side: usize, factor, less| side.saturating_mul(factor).saturating_sub(less);
        Some(match (self, shape) {
            (Self::Rectangle(size), Shape::Square) => size,
            (Self::Triangle(side), Shape::Triangle | Shape::Hexagon) => {
                Size::new(times(side, 2, 1), side)
            }
            (Self::Hexagon(side), Shape::Triangle) => {
                Size::new(times(side, 4, 1), times(side, 2, 0))
            }
            (Self::Hexagon(side), Shape::Hexagon) => {
                Size::new(times(side, 4, 3), times(side, 2, 1))
            }
            _ => return None,
        })
    }

    /// The rows and columns of its cells, in reading order, in a drawing of this size.
    pub(super) fn positions(
        self,
        shape: Shape,
        size: Size,
    ) -> impl Iterator<Item = (usize, usize)> {
        let columns = move |row: usize| -> Range<usize> {
            let below = size.rows - 1 - row;
            let indent = match self {
                Self::Triangle(_) => below,
                Self::Hexagon(side) => side - 1 - row.min(below),
                Self::Rectangle(_) | Self::Drawn => 0,
            };
            indent..size.columns - indent
        };
        let stride = if shape == Shape::Hexagon { 2 } else { 1 };
        (0..size.rows).flat_map(move |row| {
            columns(row)
                .step_by(stride)
                .map(move |column| (row, column))
        })
    }

    /// The square, triangle and hexagon that have exactly this many cells of one shape.
    pub(crate) fn all_with(shape: Shape, cells: usize) -> impl Iterator<Item = Self> {
        let square = |side| Self::Rectangle(Size::new(side, side));
        let fitting = move |outline: fn(usize) -> Self, count: fn(usize) -> usize| {
            let side = (1..).find(|&side| count(side) >= cells)?;
            (count(side) == cells).then(|| outline(side))
        };
        let found = match shape {
            Shape::Square => [fitting(square, |n| n * n), None],
            Shape::Triangle => [
                fitting(Self::Triangle, |n| n * n),
                fitting(Self::Hexagon, |n| 6 * n * n),
            ],
            // One hexagon is both, and is called a hexagon.
            Shape::Hexagon => [
                fitting(Self::Triangle, |n| n * (n + 1) / 2).filter(|_| cells > 1),
                fitting(Self::Hexagon, |n| 3 * n * (n - 1) + 1),
            ],
        };
        found.into_iter().flatten()
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rectangle(size) => size.fmt(f),
            Self::Triangle(side) => write!(f, "triangle {side}"),
            Self::Hexagon(side) => write!(f, "hexagon {side}"),
            Self::Drawn => f.write_str("a drawn board"),
        }
    }
}
