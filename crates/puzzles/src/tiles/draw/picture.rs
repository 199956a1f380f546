//! A board, ready to be drawn.

use std::fmt;

use super::scene::Scene;
use super::svg::Svg;
use super::terminal;
use crate::tiles::model::{Board, Piece, Puzzle, Shape};

/// A board, full or not, ready to be drawn. It prints for a terminal.
///
/// ```
/// use puzzles::tiles::{Board, Picture, Puzzle};
///
/// let puzzle = Puzzle::parse("place: 1 at 1,1 turns 1\na b c d")?;
/// let picture = Picture::new(&puzzle, &Board::placed(&puzzle).unwrap());
/// assert!(picture.to_string().contains("c 1↻1 a"));
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), puzzles::tiles::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'p> {
    scene: Scene<'p>,
    colour: bool,
}

impl<'p> Picture<'p> {
    /// A picture of one of `puzzle`'s boards. An empty cell shows the edges that its missing tile
    /// must have had.
    ///
    /// # Panics
    ///
    /// It may, now or when it is drawn, if the board is another puzzle's.
    pub fn new(puzzle: &'p Puzzle, board: &Board) -> Self {
        Self {
            scene: Scene::new(puzzle, board),
            colour: false,
        }
    }

    /// A picture with no tile in it.
    pub fn empty(puzzle: &'p Puzzle) -> Self {
        Self {
            scene: Scene::empty(puzzle),
            colour: false,
        }
    }

    /// Puts one of the puzzle's pieces in a cell of the board, or empties it.
    ///
    /// # Panics
    ///
    /// If the board has no such cell.
    pub fn set(&mut self, cell: usize, piece: Option<Piece>) {
        self.scene.set(cell, piece);
    }

    /// Sets whether it prints with ANSI colours, which by default it does not.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// How to read it, a line for each thing that needs a word. It is empty if nothing does.
    pub fn legend(&self) -> String {
        let puzzle = self.scene.puzzle;
        let (turn, first) = match puzzle.shape() {
            Shape::Square => ("1 quarter turn", None),
            Shape::Triangle => (
                "1 third of a turn",
                Some("on the right in △, and on top in ▽"),
            ),
            Shape::Hexagon => ("1 sixth of a turn", Some("at the upper right")),
        };
        let back = if puzzle.flips() {
            "turned over"
        } else {
            "with its second face up"
        };
        let lines = [
            puzzle.rotates().then(|| {
                format!("5↻1 is tile 5 after {turn} clockwise. Edges are shown as they then lie.")
            }),
            first.map(|first| format!("With no turn, a tile's first edge is {first}.")),
            puzzle
                .has_two_faces()
                .then(|| format!("5' is tile 5 {back}.")),
            (self.scene.has_gaps())
                .then(|| "? is a missing tile, with the edges that it must have had.".into()),
            (puzzle.topology().wraps()).then(|| "Opposite sides of the board touch.".into()),
        ];
        Vec::from_iter(lines.into_iter().flatten()).join("\n")
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> String {
        let mut svg = Svg::new(self.scene.puzzle);
        svg.open();
        svg.board(&self.scene);
        svg.close()
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        terminal::write(&self.scene, self.colour, f)
    }
}
