//! The lengths of a tile, and where the cells of a board lie in a picture.
//!
//! A direction is an hour on a clock. Wherever a tile is drawn, `first` is the hour that its first
//! side faces: 0 for a square and a triangle that points down, 1 for a hexagon, and 2 for a triangle
//! that points up.

use crate::tiles::model::{Shape, Side, Size};

const ROOT_3: f64 = 1.732_050_807_568_877_2;

/// The lengths of a shape.
#[derive(Clone, Copy)]
pub(crate) struct Measures {
    shape: Shape,
    pub side: f64,
    /// From the centre to the middle of a side, and to a corner.
    pub apothem: f64,
    pub radius: f64,
    /// The room for a label that runs along its edge.
    pub(super) room: f64,
    /// How far the middle of a label is from its edge.
    pub(super) inset: f64,
}

impl Measures {
    pub fn of(shape: Shape) -> Self {
        let (side, apothem, room, inset) = match shape {
            Shape::Triangle => (160.0, 80.0 / ROOT_3, 88.0, 14.0),
            Shape::Square => (100.0, 50.0, 62.0, 14.0),
            Shape::Hexagon => (80.0, 40.0 * ROOT_3, 52.0, 18.0),
        };
        let radius = (apothem * apothem + side * side / 4.0).sqrt();
        Self {
            shape,
            side,
            apothem,
            radius,
            room,
            inset,
        }
    }

    /// The distance between columns and between rows of a board's drawing, and the width and
    /// height of a cell.
    pub fn grid(self) -> ((f64, f64), (f64, f64)) {
        let (side, apothem, radius) = (self.side, self.apothem, self.radius);
        match self.shape {
            Shape::Square => ((side, side), (side, side)),
            Shape::Triangle => ((side / 2.0, 3.0 * apothem), (side, 3.0 * apothem)),
            Shape::Hexagon => ((apothem, 1.5 * radius), (2.0 * apothem, 2.0 * radius)),
        }
    }

    /// The width and height of a board's drawing.
    pub fn extent(self, size: Size) -> (f64, f64) {
        let (pitch, cell) = self.grid();
        (
            pitch.0 * (size.columns - 1) as f64 + cell.0,
            pitch.1 * (size.rows - 1) as f64 + cell.1,
        )
    }

    /// The centre of the cell in a row and column, from the upper left of the drawing.
    pub fn centre(self, (row, column): (usize, usize), first: u8) -> (f64, f64) {
        let (pitch, (width, _)) = self.grid();
        let depth = if first == 0 {
            self.apothem
        } else {
            self.radius
        };
        (
            pitch.0 * column as f64 + width / 2.0,
            pitch.1 * row as f64 + depth,
        )
    }

    /// The angle of each side, clockwise from the top, given the hour that the first faces.
    pub fn angles(self, first: u8) -> impl Iterator<Item = (Side, usize)> + Clone {
        let shape = self.shape;
        let angle = move |side: Side| 30 * usize::from(first) + 360 * side.index() / shape.edges();
        shape.sides().map(move |side| (side, angle(side) % 360))
    }
}
