//! A board in characters. Each shape has a stencil, which says where its outline and its text go.
//!
//! ```text
//!                       /\            .-'^'-.
//!   ┌───────┐          /  \        .-'       '-.
//!   │   a   │         /1↻0 \      |  f      a   |
//!   │d 1↻0 b│        /c    a\     |e    1↻0    b|
//!   │   c   │       /   b    \    |  d      c   |
//!   └───────┘      /__________\    '-.       .-'
//!                                     '-._.-'
//! ```

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, DOWN, LEFT, RIGHT, Text, UP};
use super::palette::colours;
use super::scene::{Scene, number};
use crate::text::printable;
use crate::tiles::model::{Puzzle, Shape, Size};

/// A wider picture of squares gives each tile's number a line of its own, which makes it narrower.
const WIDE: usize = 100;
/// A triangle grows in both directions with its labels, so longer ones go into a key below it.
const LONGEST_IN_TRIANGLE: usize = 12;

/// A board with more columns is drawn in panels, one below another, which bounds the memory.
const PANEL: usize = 4096;

/// A column and a line, from a cell's upper left.
type Point = (usize, usize);

/// Where some text goes.
#[derive(Clone, Copy)]
enum Anchor {
    /// It starts here.
    Left(Point),
    /// It ends just before here.
    Right(Point),
    /// It is centred in this many columns from here.
    Centre(Point, usize),
}

/// How to draw one kind of cell.
struct Stencil {
    /// The columns and lines between neighbouring positions of the board's drawing.
    pitch: Point,
    /// The columns and lines that a cell takes, with the outline that it shares.
    extent: Point,
    arms: Vec<(Point, u8)>,
    strokes: Vec<(Point, char)>,
    number: Anchor,
    /// For each side, its label, and the point on the outline that marks a mismatch.
    sides: Vec<(Anchor, Point)>,
}

impl Stencil {
    /// For labels and numbers of these widths.
    fn square(label: usize, number: usize, columns: usize) -> Self {
        let beside = 2 * label + number + 2;
        let stacked = (beside + 1) * columns >= WIDE;
        let inside = if stacked {
            number.max(2 * label + 1)
        } else {
            beside
        };
        let (right, bottom) = (inside + 1, 4 + usize::from(stacked));
        let across =
            (1..=right).flat_map(|x| [0, bottom].map(|y| ((x, y), LEFT, (x - 1, y), RIGHT)));
        let down = (1..=bottom).flat_map(|y| [0, right].map(|x| ((x, y), UP, (x, y - 1), DOWN)));
        let line = |y| Anchor::Centre((1, y), inside);
        Self {
            pitch: (right, bottom),
            extent: (right + 1, bottom + 1),
            arms: (across.chain(down))
                .flat_map(|(a, to_b, b, to_a)| [(a, to_b), (b, to_a)])
                .collect(),
            strokes: Vec::new(),
            number: line(bottom - 2),
            sides: vec![
                (line(1), (right / 2, 0)),
                (Anchor::Right((right, 2)), (right, 2)),
                (line(bottom - 1), (right / 2, bottom)),
                (Anchor::Left((1, 2)), (0, 2)),
            ],
        }
    }

    fn triangle(label: usize, number: usize, down: bool) -> Self {
        // Line 0 is the top of a triangle that points down, and the base of the row above.
        let height = (label + 4).max(number.div_ceil(2) + 4);
        let indent = |y: usize| if down { y - 1 } else { height - y };
        let (left, right) = (|y| (indent(y), y), |y| (2 * height - 1 - indent(y), y));
        let [first, second] = if down { ['\\', '/'] } else { ['/', '\\'] };
        let slopes = (1..=height).flat_map(|y| [(left(y), first), (right(y), second)]);
        let flat = if down { 0 } else { height };
        let base = (1..2 * height - 1).map(|x| ((x, flat), '_'));
        // The lines of text, from the flat side inwards.
        let [near, middle, far] = [1, 2, 3].map(|lines| flat.abs_diff(lines));
        let line = |y| Anchor::Centre((0, y), 2 * height);
        let [flat, right, left] = [
            (line(near), (height - 1, flat)),
            (Anchor::Right(right(middle)), right(height / 2 + 1)),
            (
                Anchor::Left((indent(middle) + 1, middle)),
                left(height / 2 + 1),
            ),
        ];
        Self {
            pitch: (height, height),
            extent: (2 * height, height + 1),
            arms: Vec::new(),
            strokes: slopes.chain(base).collect(),
            number: line(far),
            sides: if down {
                vec![flat, right, left]
            } else {
                vec![right, flat, left]
            },
        }
    }

    fn hexagon(label: usize, number: usize) -> Self {
        // An odd half lets a slope read the same from both of the hexagons that share it.
        let half = (label + 2 + number / 2).max(7) | 1;
        let (right, bottom) = (2 * half, 6);
        // A slope rises through two lines, and through three heights of character in each.
        let slope = (1..half).flat_map(|x| {
            let from_end = |x: usize| 3 * (2 * x - 1) / (half - 1);
            let level = if 2 * x < half {
                from_end(x)
            } else {
                5 - from_end(half - x)
            };
            let (y, rise) = (1 - level / 3, level % 3);
            let (upper, lower) = (['.', '-', '\''][rise], ['\'', '-', '.'][rise]);
            [x, right - x].map(|x| [((x, y), upper), ((x, bottom - y), lower)])
        });
        let points = [((half, 0), '^'), ((half, bottom), '_')];
        let upright = (2..=4).flat_map(|y| [((0, y), '|'), ((right, y), '|')]);
        let (west, east) = (
            |y| Anchor::Centre((1, y), half - 1),
            |y| Anchor::Centre((half + 1, y), half - 1),
        );
        let quarter = half / 2;
        Self {
            pitch: (half, 5),
            extent: (right + 1, bottom + 1),
            arms: Vec::new(),
            strokes: slope.flatten().chain(points).chain(upright).collect(),
            number: Anchor::Centre((1, 3), right - 1),
            sides: vec![
                (east(2), (right - quarter, 1)),
                (Anchor::Right((right, 3)), (right, 3)),
                (east(4), (half + quarter, bottom)),
                (west(4), (half - quarter, bottom)),
                (Anchor::Left((1, 3)), (0, 3)),
                (west(2), (quarter, 1)),
            ],
        }
    }
}

impl Anchor {
    fn start(self, text: &Text) -> Point {
        match self {
            Self::Left(start) => start,
            Self::Right((x, y)) => (x - text.width, y),
            Self::Centre((x, y), room) => (x + (room - text.width) / 2, y),
        }
    }
}

pub(super) fn write(scene: &Scene, colour: bool, out: &mut impl Write) -> fmt::Result {
    let (puzzle, board) = (scene.puzzle, scene.puzzle.topology());
    let (labels, key) = labels(puzzle, colour);
    let widest = labels.iter().map(|label| label.width).max().unwrap_or(1);
    let marks = 2 * usize::from(puzzle.rotates()) + usize::from(puzzle.has_two_faces());
    let digits = puzzle.tiles().len().to_string().len() + marks;
    let stencils = match puzzle.shape() {
        Shape::Square => vec![Stencil::square(widest, digits, board.size().columns)],
        Shape::Triangle => [false, true]
            .map(|down| Stencil::triangle(widest, digits, down))
            .into(),
        Shape::Hexagon => vec![Stencil::hexagon(widest, digits)],
    };
    let Stencil { pitch, extent, .. } = stencils[0];
    let (bold, cross) = (
        colour.then_some("1"),
        Text::new("X", colour.then_some("1;97;41")),
    );
    let Size { columns, rows } = board.size();
    let mut canvas = Canvas::new(pitch.0 * (columns.min(PANEL) - 1) + extent.0, extent.1);
    let panels = (0..columns).step_by(PANEL);
    for (left, row) in panels.flat_map(|left| (0..rows).map(move |row| (left, row))) {
        for column in left..columns.min(left + PANEL) {
            let Some(cell) = board.cell_at(row, column) else {
                continue;
            };
            let stencil = &stencils[usize::from(board.points_down(cell))];
            let at = |(x, y): Point| (pitch.0 * (column - left) + x, y);
            (stencil.arms.iter()).for_each(|&(point, arms)| canvas.arms(at(point), arms));
            (stencil.strokes.iter()).for_each(|&(point, it)| canvas.stroke(at(point), it));
            let middle = match scene.cells[cell] {
                Some(piece) if puzzle.rotates() => {
                    Some(format!("{}↻{}", number(piece), piece.turns))
                }
                Some(piece) => Some(number(piece)),
                None => scene.gap(cell).map(|_| "?".into()),
            };
            if let Some(text) = middle.map(|text| Text::new(&text, bold)) {
                canvas.text(at(stencil.number.start(&text)), &text);
            }
            for (side, &(anchor, mark)) in puzzle.shape().sides().zip(&stencil.sides) {
                if let Some(text) = scene.label(cell, side).map(|label| &labels[label.index()]) {
                    canvas.text(at(anchor.start(text)), text);
                }
                if scene.clashes(cell, side) {
                    canvas.text(at(mark), &cross);
                }
            }
        }
        canvas.scroll(if row + 1 < rows { pitch.1 } else { extent.1 }, out)?;
    }
    out.write_str(&key)
}

/// The text for each label, and the lines that spell out those that are too long for the picture.
fn labels(puzzle: &Puzzle, colour: bool) -> (Vec<Text>, String) {
    let (mut key, mut keyed) = (String::new(), 0);
    let labels = puzzle.labels().zip(colours(puzzle)).map(|(label, fill)| {
        let mut name = printable(puzzle.name(label));
        if puzzle.shape() == Shape::Triangle && name.width() > LONGEST_IN_TRIANGLE {
            keyed += 1;
            key += &format!("[{keyed}] {name}\n");
            name = format!("[{keyed}]").into();
        }
        let style = colour.then(|| format!("38;5;16;48;5;{}", fill.code));
        Text::new(&name, style.as_deref())
    });
    (labels.collect(), key)
}
