//! The ways to turn, mirror or shift a board onto itself.
//!
//! Each is a rigid motion, so it is known from its turn, whether it mirrors, and the cell to which
//! it takes the first. No permutation is stored, because a board that wraps can have millions.

use super::shape::{Orientation, Shape, Side};
use super::topology::Topology;

/// A motion that carries a board's cells onto its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    /// Whether left and right are swapped before the turn.
    mirrored: bool,
    /// The turn clockwise, in hours of a clock.
    hours: u8,
    /// Where cell 0 goes.
    first: usize,
}

/// The centre of a cell, down and across, in units that make every turn map integers to integers:
/// a square's side; or for triangles and hexagons, a third of a row and a column.
pub(crate) type Point = (isize, isize);

impl Symmetry {
    /// The motion that moves nothing.
    pub const IDENTITY: Self = Self {
        mirrored: false,
        hours: 0,
        first: 0,
    };

    /// All symmetries of a board that turn it only if `turns`, and mirror it only if `mirrors`.
    /// Without `turns`, a mirror image counts only if it needs no tile to turn. They make a group,
    /// and come in ascending order, so the identity is first.
    pub(crate) fn all(
        board: &Topology,
        turns: bool,
        mirrors: bool,
    ) -> impl Iterator<Item = Self> + Clone {
        let least = if board.shape() == Shape::Square { 3 } else { 2 };
        let motions = [false, true]
            .into_iter()
            .filter(move |&mirrored| mirrors || !mirrored)
            .flat_map(move |mirrored| (0..12).step_by(least).map(move |hours| (mirrored, hours)))
            .filter(move |&(mirrored, hours)| turns || mirrored || hours == 0);
        let upright = move |motion: &Self| {
            (0..board.cells()).all(|cell| motion.apply(board, cell).1.turns == 0)
        };
        let shifts = if board.wraps() { board.cells() } else { 1 };
        motions
            .filter_map(move |(mirrored, hours)| Self::fitting(board, mirrored, hours))
            .filter(move |motion| turns || !motion.mirrored || upright(motion))
            .flat_map(move |motion| {
                (0..shifts).map(move |shift| Self {
                    first: motion.first + shift,
                    ..motion
                })
            })
    }

    /// The symmetry with this turn, if the board has one. Where the board wraps, it keeps cell 0.
    fn fitting(board: &Topology, mirrored: bool, hours: u8) -> Option<Self> {
        let mut motion = Self {
            mirrored,
            hours,
            first: 0,
        };
        let size = board.size();
        if motion == Self::IDENTITY {
            return Some(motion);
        } else if board.shape() == Shape::Square && board.cells() == size.area() {
            // A rectangle needs no trial: its first cell goes to one of its corners.
            let (down, right) = motion.turn(Shape::Square, (1, 1));
            let corner = |step, length: usize| match step < 0 && !board.wraps() {
                true => length - 1,
                false => 0,
            };
            motion.first = board.cell_at(corner(down, size.rows), corner(right, size.columns))?;
            return (hours.is_multiple_of(6) || size.rows == size.columns).then_some(motion);
        }
        // The cell that comes out least must land on the one that is least now.
        let centres = (0..board.cells()).map(|cell| centre(board, cell));
        let moved = (0..board.cells()).map(|cell| motion.offset(board, cell));
        let (least, least_moved) = (centres.min()?, moved.min()?);
        motion.first = cell_at(board, (least.0 - least_moved.0, least.1 - least_moved.1))?;
        let lands = |cell| {
            motion.image(board, cell).is_some_and(|image| {
                let hour = motion.hour(board.hour(cell, Side::new(0)));
                board.hour(image, board.side_facing(hour)) == hour
            })
        };
        (0..board.cells()).all(lands).then_some(motion)
    }

    /// Where a cell of `board` goes, and what happens to the sides of the tile in it.
    ///
    /// # Panics
    ///
    /// It may, if this is a symmetry of another board.
    #[inline]
    pub fn apply(self, board: &Topology, cell: usize) -> (usize, Orientation) {
        let image = self.image(board, cell).expect("a symmetry keeps the board");
        let orientation = Orientation {
            mirrored: self.mirrored,
            turns: board
                .side_facing(self.hour(board.hour(cell, Side::new(0))))
                .0,
        };
        (image, orientation)
    }

    /// This one followed by `next`.
    #[must_use]
    pub fn then(self, board: &Topology, next: Self) -> Self {
        Self {
            mirrored: self.mirrored != next.mirrored,
            hours: next.hour(self.hours),
            first: next.apply(board, self.first).0,
        }
    }

    /// The one that undoes this one.
    #[must_use]
    pub fn inverse(self, board: &Topology) -> Self {
        let back = Self {
            hours: match self.mirrored {
                true => self.hours,
                false => (12 - self.hours) % 12,
            },
            ..self
        };
        let (origin, (down, right)) = (centre(board, 0), back.offset(board, self.first));
        let first = cell_at(board, (origin.0 - down, origin.1 - right));
        Self {
            first: first.expect("a symmetry keeps the board"),
            ..back
        }
    }

    /// Whether it makes a mirror image.
    pub fn is_mirror(self) -> bool {
        self.mirrored
    }

    /// The hour that a side faces afterwards, given the one that it faced before.
    #[inline]
    fn hour(self, hour: u8) -> u8 {
        (self.hours + if self.mirrored { 12 - hour } else { hour }) % 12
    }

    #[inline]
    fn image(self, board: &Topology, cell: usize) -> Option<usize> {
        let (origin, (down, right)) = (centre(board, self.first), self.offset(board, cell));
        cell_at(board, (origin.0 + down, origin.1 + right))
    }

    /// The way from cell 0 to `cell`, as it points afterwards.
    #[inline]
    fn offset(self, board: &Topology, cell: usize) -> Point {
        let (from, to) = (centre(board, 0), centre(board, cell));
        self.turn(board.shape(), (to.0 - from.0, to.1 - from.1))
    }

    #[inline]
    fn turn(self, shape: Shape, (down, right): Point) -> Point {
        let mirrored = (down, if self.mirrored { -right } else { right });
        match shape {
            Shape::Square => (0..self.hours / 3).fold(mirrored, |(y, x), _| (x, -y)),
            _ => turned_by_sixths(mirrored, self.hours / 2),
        }
    }
}

/// A point among triangles or hexagons after turns clockwise by 60 degrees. The origin must be the
/// centre of a hexagon or the tip of a triangle, or the point an offset that such turns keep whole.
#[inline]
pub(crate) fn turned_by_sixths(point: Point, sixths: u8) -> Point {
    (0..sixths).fold(point, |(y, x), _| ((3 * x + y) / 2, (x - y) / 2))
}

#[inline]
pub(crate) fn centre(board: &Topology, cell: usize) -> Point {
    let (row, column) = board.position(cell);
    let down = match board.shape() {
        Shape::Square => row,
        Shape::Hexagon => 3 * row,
        Shape::Triangle => 3 * row + if board.points_down(cell) { 1 } else { 2 },
    };
    (down.cast_signed(), column.cast_signed())
}

#[inline]
fn cell_at(board: &Topology, (down, right): Point) -> Option<usize> {
    let size = board.size();
    if board.wraps() {
        let within = |at: isize, length: usize| at.rem_euclid(length.cast_signed()).cast_unsigned();
        return board.cell_at(within(down, size.rows), within(right, size.columns));
    }
    let (row, column) = (usize::try_from(down).ok()?, usize::try_from(right).ok()?);
    match board.shape() {
        Shape::Square => board.cell_at(row, column),
        _ => (board.cell_at(row / 3, column)).filter(|&cell| centre(board, cell) == (down, right)),
    }
}
