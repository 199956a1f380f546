//! The three shapes of tile, their sides, and the ways in which one can lie.

use std::fmt;

/// The shape of a puzzle's tiles and cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Three edges.
    Triangle = 3,
    /// Four edges.
    #[default]
    Square = 4,
    /// Six edges, with a point at the top.
    Hexagon = 6,
}

impl Shape {
    /// The most edges that a tile of any shape has.
    pub const MAX_EDGES: usize = 6;

    /// The shape with this many edges.
    pub fn of(edges: usize) -> Option<Self> {
        [Self::Triangle, Self::Square, Self::Hexagon]
            .into_iter()
            .find(|shape| shape.edges() == edges)
    }

    /// How many edges it has.
    #[inline]
    pub const fn edges(self) -> usize {
        self as usize
    }

    /// How many turns bring a tile back to how it lay.
    #[inline]
    pub const fn turns(self) -> u8 {
        self as u8
    }

    /// Its sides, clockwise from the first.
    #[inline]
    pub fn sides(self) -> impl ExactSizeIterator<Item = Side> + DoubleEndedIterator + Clone {
        (0..self.turns()).map(Side)
    }

    /// What to call an edge of a tile that lies in no cell. Only a square has a top there.
    ///
    /// # Panics
    ///
    /// It may if the shape has no such side.
    pub fn edge_name(self, side: Side) -> &'static str {
        match self {
            Self::Square => ["top", "right", "bottom", "left"][side.index()],
            _ => ["first", "second", "third", "fourth", "fifth", "sixth"][side.index()],
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Triangle => "triangle",
            Self::Square => "square",
            Self::Hexagon => "hexagon",
        })
    }
}

/// A side of a cell or a tile. Sides count clockwise from 0.
///
/// | Cell | Its sides |
/// |---|---|
/// | Square | top, right, bottom, left |
/// | Triangle that points up | right, bottom, left |
/// | Triangle that points down | top, right, left |
/// | Hexagon | upper right, right, lower right, lower left, left, upper left |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(pub(super) u8);

impl Side {
    /// The side with this number.
    ///
    /// # Panics
    ///
    /// If no shape has such a side.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "it is below 6")]
    pub const fn new(index: usize) -> Self {
        assert!(index < Shape::MAX_EDGES, "no shape has this side");
        Self(index as u8)
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A permutation of a tile's sides that keeps its outline: perhaps a mirror image, then turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Orientation {
    /// Whether the first edge stays and the others are reversed.
    pub mirrored: bool,
    /// How many sides each edge then moves clockwise. It is less than the number of sides.
    pub turns: u8,
}

impl Orientation {
    /// The side to which it moves an edge. Both the side and the turns must be the shape's.
    #[inline]
    pub fn side(self, shape: Shape, side: Side) -> Side {
        let from = if self.mirrored {
            shape.turns() - side.0
        } else {
            side.0
        };
        Side((from + self.turns) % shape.turns())
    }

    /// The one that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(self, shape: Shape) -> Self {
        let turns = match self.mirrored {
            true => self.turns,
            false => (shape.turns() - self.turns) % shape.turns(),
        };
        Self { turns, ..self }
    }

    /// This one followed by `next`.
    #[must_use]
    pub fn then(self, shape: Shape, next: Self) -> Self {
        Self {
            mirrored: self.mirrored != next.mirrored,
            turns: next.side(shape, Side(self.turns)).0,
        }
    }
}
