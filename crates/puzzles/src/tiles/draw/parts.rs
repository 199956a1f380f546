//! A picture taken apart, for a front end in which tiles are clicked and dragged.

use std::fmt;

use super::scene::number;
use super::svg::{Svg, plain_number};
use crate::tiles::model::{Face, Piece, Puzzle, Shape, Side};

/// Where the cells of a puzzle lie in [`Picture::svg`](super::Picture::svg), and its tiles drawn
/// one at a time. A drawing is SVG elements about the origin, in the units of that picture.
///
/// ```
/// use puzzles::tiles::{Face, Parts, Puzzle};
///
/// let puzzle = Puzzle::builder().tiles([["a", "<b>", "c", "d"]; 4]).build()?;
/// let mut parts = Parts::new(&puzzle);
/// assert_eq!((parts.extent(), parts.centre(1)), ((220.0, 220.0), (160.0, 60.0)));
/// let [start, end] = [0, 1].map(|corner| parts.corners(1)[corner]);
/// assert_eq!([start.0, start.1, end.0, end.1].map(f64::round), [-50.0, -50.0, 50.0, -50.0]);
/// assert!(parts.card(0, Face::Front).contains("&lt;b&gt;"));
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
/// ```
pub struct Parts<'p> {
    puzzle: &'p Puzzle,
    svg: Svg<'p>,
}

impl<'p> Parts<'p> {
    /// The parts of a puzzle's pictures.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let svg = Svg::new(puzzle);
        Self { puzzle, svg }
    }

    /// The width and the height of the picture.
    pub fn extent(&self) -> (f64, f64) {
        self.svg.board_extent()
    }

    /// The centre of a cell.
    pub fn centre(&self, cell: usize) -> (f64, f64) {
        self.svg.centre(cell)
    }

    /// The corners of a cell, about its centre. Side `s` runs from corner `s` to the next.
    pub fn corners(&self, cell: usize) -> Vec<(f64, f64)> {
        self.corners_from(self.hour(cell))
    }

    /// A piece as it would lie in a cell.
    pub fn piece(&mut self, piece: Piece, cell: usize) -> String {
        self.svg.laid(piece, self.hour(cell));
        self.svg.take()
    }

    /// A face of a tile as it was given, with its first edge at the top.
    pub fn card(&mut self, tile: usize, face: Face) -> String {
        let (piece, first) = (Piece::new(tile, 0).face(face), self.card_hour());
        let shown = self.puzzle.shown(piece);
        self.svg.edges(first, |side| Some(shown.edge(side)));
        self.svg.outline(first, r##"stroke="#222""##);
        self.svg.disc(&plain_number(&number(piece)));
        self.svg.take()
    }

    /// As [`corners`](Self::corners), for a [`card`](Self::card).
    pub fn card_corners(&self) -> Vec<(f64, f64)> {
        self.corners_from(self.card_hour())
    }

    fn hour(&self, cell: usize) -> u8 {
        self.puzzle.topology().hour(cell, Side::new(0))
    }

    /// A hexagon keeps its point at the top, as on a board.
    fn card_hour(&self) -> u8 {
        u8::from(self.puzzle.shape() == Shape::Hexagon)
    }

    fn corners_from(&self, first: u8) -> Vec<(f64, f64)> {
        let mut corners = Vec::from_iter(self.svg.corners(first));
        corners.rotate_right(1);
        corners
    }
}

impl fmt::Debug for Parts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Parts").field(self.puzzle).finish()
    }
}
