//! A board in box-drawing characters.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::palette::colours;
use crate::text::printable;
use crate::tiles::{Piece, Side};

/// A wider picture gives each tile's number a line of its own, which makes it narrower.
const WIDE: usize = 100;
const RESET: &str = "\x1b[0m";

/// Some text, perhaps with colour codes, and the columns that it takes.
#[derive(Default)]
struct Text {
    shown: String,
    width: usize,
}

impl Text {
    fn new(text: &str, style: Option<&str>) -> Self {
        let shown = style.map_or_else(
            || text.into(),
            |style| format!("\x1b[{style}m{text}{RESET}"),
        );
        Self {
            shown,
            width: text.width(),
        }
    }
}

struct Canvas<'a> {
    picture: &'a Picture<'a>,
    labels: Vec<Text>,
    /// The columns of the widest label, and those inside a tile.
    label_width: usize,
    width: usize,
    /// Whether the number stands under the left and right labels and not between them.
    stacked: bool,
    cross: Text,
    out: String,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut canvas = Canvas::new(self);
        for row in 0..self.puzzle.size().rows {
            canvas.rule(row);
            canvas.row(row);
            f.write_str(&canvas.out)?;
            canvas.out.clear();
        }
        canvas.rule(self.puzzle.size().rows);
        f.write_str(&canvas.out)
    }
}

impl<'a> Canvas<'a> {
    fn new(picture: &'a Picture<'a>) -> Self {
        let puzzle = picture.puzzle;
        let colours = if picture.colour {
            colours(puzzle)
        } else {
            Vec::new()
        };
        let labels: Vec<_> = (puzzle.labels())
            .map(|label| {
                let style = colours
                    .get(label.index())
                    .map(|it| format!("38;5;16;48;5;{}", it.code));
                Text::new(&printable(puzzle.name(label)), style.as_deref())
            })
            .collect();
        let label_width = labels.iter().map(|label| label.width).max().unwrap_or(0);
        let number_width =
            puzzle.tiles().len().to_string().len() + if puzzle.rotates() { 2 } else { 0 };
        let beside = 2 * label_width + number_width + 2;
        let stacked = (beside + 1) * puzzle.size().columns >= WIDE;
        let width = if stacked {
            number_width.max(2 * label_width + 1)
        } else {
            beside
        };
        let cross = Text::new("X", picture.colour.then_some("1;97;41"));
        Self {
            picture,
            labels,
            label_width,
            width,
            stacked,
            cross,
            out: String::new(),
        }
    }

    /// The line above a row.
    fn rule(&mut self, row: usize) {
        let size = self.picture.puzzle.size();
        let [left, middle, right] = match row {
            0 => ['┌', '┬', '┐'],
            _ if row == size.rows => ['└', '┴', '┘'],
            _ => ['├', '┼', '┤'],
        };
        for column in 0..size.columns {
            self.out.push(if column == 0 { left } else { middle });
            let clashes =
                row < size.rows && self.picture.clashes(size.cell(row, column), Side::North);
            let mark = if clashes {
                &self.cross
            } else {
                &Text::default()
            };
            centre(&mut self.out, mark, self.width, '─');
        }
        self.out.extend([right, '\n']);
    }

    fn row(&mut self, row: usize) {
        let size = self.picture.puzzle.size();
        for line in (0..4)
            .filter(|&line| line != 2 || self.stacked)
            .collect::<Vec<_>>()
        {
            for cell in (0..size.columns).map(|column| size.cell(row, column)) {
                let clashes = line == 1 && self.picture.clashes(cell, Side::West);
                self.out
                    .push_str(if clashes { &self.cross.shown } else { "│" });
                match self.picture.cells[cell] {
                    Some(piece) => self.line(piece, line),
                    None => centre(&mut self.out, &Text::default(), self.width, ' '),
                }
            }
            self.out.push_str("│\n");
        }
    }

    /// One line of a tile: its top, its left and right, its number if stacked, or its bottom.
    fn line(&mut self, piece: Piece, line: usize) {
        let Self {
            picture,
            labels,
            out,
            ..
        } = self;
        let [top, right, bottom, left] = picture
            .puzzle
            .shown(piece)
            .edges()
            .map(|label| &labels[label.index()]);
        let number = || {
            let mut text = (piece.tile + 1).to_string();
            if picture.puzzle.rotates() {
                let _ = write!(text, "↻{}", piece.turns);
            }
            Text::new(&text, picture.colour.then_some("1"))
        };
        match line {
            0 => centre(out, top, self.width, ' '),
            1 => {
                let between = if self.stacked {
                    Text::default()
                } else {
                    number()
                };
                out.push_str(&left.shown);
                pad(out, self.label_width - left.width, ' ');
                centre(out, &between, self.width - 2 * self.label_width, ' ');
                pad(out, self.label_width - right.width, ' ');
                out.push_str(&right.shown);
            }
            2 => centre(out, &number(), self.width, ' '),
            _ => centre(out, bottom, self.width, ' '),
        }
    }
}

fn pad(out: &mut String, width: usize, fill: char) {
    out.extend(std::iter::repeat_n(fill, width));
}

fn centre(out: &mut String, text: &Text, width: usize, fill: char) {
    let spare = width.saturating_sub(text.width);
    pad(out, spare / 2, fill);
    out.push_str(&text.shown);
    pad(out, spare - spare / 2, fill);
}
