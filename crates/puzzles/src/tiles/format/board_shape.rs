//! The value of the `board` setting.

use std::fmt;
use std::str::FromStr;

use super::error::FormatError;
use super::setting::Setting;
use super::words::{is_blank, is_one_of, number, words};
use crate::tiles::model::{Outline, PuzzleError, Shape, Size, Topology};

/// A board as a file gives it. It becomes a [`Topology`] once the shape of the tiles is known.
///
/// ```
/// use puzzles::tiles::{BoardShape, Shape};
///
/// let drawn: BoardShape = ".x.x./x.x.x/.x.x.".parse()?;
/// assert_eq!(BoardShape::of(&drawn.topology(Shape::Hexagon)?), BoardShape::Hexagon(2));
/// # Ok::<(), puzzles::tiles::FormatError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardShape {
    /// `triangle N`, with this many cells along a side.
    Triangle(usize),
    /// `hexagon N`, with this many cells along a side.
    Hexagon(usize),
    /// Rows between `/`. `.` is no cell, `x` a square or a hexagon, and `^` or `v` a triangle.
    Drawing(String),
}

impl BoardShape {
    /// The name of a board, or else its drawing.
    pub fn of(board: &Topology) -> Self {
        let mark = |row, column| match board.cell_at(row, column) {
            None => '.',
            Some(_) if board.shape() != Shape::Triangle => 'x',
            Some(cell) if board.points_down(cell) => 'v',
            Some(_) => '^',
        };
        let Size { columns, rows } = board.size();
        let row = |row| (0..columns).map(|column| mark(row, column)).collect();
        match board.outline() {
            Outline::Triangle(side) => Self::Triangle(side),
            Outline::Hexagon(side) => Self::Hexagon(side),
            _ => Self::Drawing((0..rows).map(row).collect::<Vec<String>>().join("/")),
        }
    }

    /// This board, for tiles of some shape.
    pub fn topology(&self, shape: Shape) -> Result<Topology, FormatError> {
        let drawing = match self {
            &Self::Triangle(side) => return Ok(Topology::triangle(shape, side)?),
            &Self::Hexagon(side) => return Ok(Topology::hexagon(shape, side)?),
            Self::Drawing(drawing) => drawing,
        };
        let rows = drawing.split('/').map(str::as_bytes);
        let columns = rows.clone().map(<[u8]>::len).max().unwrap_or(0);
        let size = Size::new(columns, rows.clone().count());
        let marks = rows.enumerate().flat_map(|(row, marks)| {
            let cells = marks.iter().enumerate().filter(|(_, mark)| **mark != b'.');
            cells.map(move |(column, &mark)| ((row, column), mark))
        });
        let positions = marks.clone().map(|(position, _)| position);
        let first = marks.clone().next().ok_or(PuzzleError::NoCells)?.1;
        let board = match (shape, first) {
            (Shape::Square, b'x') => return Ok(Topology::squares(size, positions)?),
            (Shape::Hexagon, b'x') => return Ok(Topology::hexagons(size, positions)?),
            (Shape::Triangle, b'^' | b'v') => Topology::triangles(size, positions, first == b'^')?,
            _ => {
                let outline = Outline::Drawn;
                return Err(PuzzleError::WrongShape { shape, outline }.into());
            }
        };
        let mut cells = marks.enumerate();
        match cells.find(|&(cell, (_, mark))| board.points_down(cell) != (mark == b'v')) {
            Some((_, ((row, column), _))) => Err(FormatError::Pointing { row, column }),
            None => Ok(board),
        }
    }

    /// The shape of tile that it is most likely meant for. A drawing in which no two cells stand
    /// side by side or one above the other is of hexagons.
    pub fn likely_shape(&self) -> Shape {
        let is_loose = |board: Topology| board.cells() > 1 && board.joint_count() == 0;
        match self {
            Self::Hexagon(_) => Shape::Hexagon,
            _ if !self.takes_squares() => Shape::Triangle,
            _ if self.topology(Shape::Square).is_ok_and(is_loose) => Shape::Hexagon,
            _ => Shape::Square,
        }
    }

    /// Whether squares can fill it.
    pub(super) fn takes_squares(&self) -> bool {
        matches!(self, Self::Drawing(drawing) if drawing.contains('x'))
    }
}

impl FromStr for BoardShape {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let refuse = || FormatError::value(Setting::Board, text);
        let side = |digits| number(digits).filter(|&side| side > 0).ok_or_else(refuse);
        match words(text, |_| false).take(3).collect::<Vec<_>>()[..] {
            [name, digits] if is_one_of(name, "triangle") => side(digits).map(Self::Triangle),
            [name, digits] if is_one_of(name, "hexagon") => side(digits).map(Self::Hexagon),
            _ => {
                let rows: Vec<_> =
                    (text.split('/').map(|row| row.trim_matches(is_blank))).collect();
                let drawing = rows.join("/").to_ascii_lowercase();
                let is_drawn_with = |marks: &[char]| {
                    let is_known = |c| c == '.' || c == '/' || marks.contains(&c);
                    drawing.contains(marks) && drawing.chars().all(is_known)
                };
                let is_drawing = is_drawn_with(&['x']) || is_drawn_with(&['^', 'v']);
                is_drawing
                    .then_some(Self::Drawing(drawing))
                    .ok_or_else(refuse)
            }
        }
    }
}

impl fmt::Display for BoardShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::Triangle(side) => Outline::Triangle(side).fmt(f),
            &Self::Hexagon(side) => Outline::Hexagon(side).fmt(f),
            Self::Drawing(drawing) => f.write_str(drawing),
        }
    }
}
