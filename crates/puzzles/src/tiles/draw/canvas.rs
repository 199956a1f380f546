//! A few lines of a terminal, on which strokes and text can be put in any order. The lines that
//! are finished are written out, so a picture of any height needs only one row of tiles in memory.

use std::fmt::{self, Write};
use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

/// The arms of a box-drawing character, as bits.
pub(super) const UP: u8 = 1;
pub(super) const RIGHT: u8 = 2;
pub(super) const DOWN: u8 = 4;
pub(super) const LEFT: u8 = 8;
const BOXES: [char; 16] = [
    ' ', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼',
];

/// Some text, perhaps with colour codes, and the columns that it takes.
#[derive(Clone)]
pub(super) struct Text {
    shown: Rc<str>,
    pub width: usize,
}

impl Text {
    /// `style` is the parameters of an ANSI colour code.
    pub fn new(text: &str, style: Option<&str>) -> Self {
        // Text of no width, such as a lone accent, needs a column to stand in.
        let base = if text.width() == 0 { " " } else { "" };
        let shown = match style {
            Some(style) => format!("\x1b[{style}m{base}{text}\x1b[0m"),
            None => format!("{base}{text}"),
        };
        Self {
            shown: shown.into(),
            width: text.width().max(1),
        }
    }
}

#[derive(Clone, Default)]
enum Glyph {
    #[default]
    Blank,
    Arms(u8),
    Stroke(char),
    Text(Text),
}

pub(super) struct Canvas {
    lines: Vec<Vec<Glyph>>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            lines: vec![vec![Glyph::Blank; width]; height],
        }
    }

    /// Adds arms to the box-drawing character at a column and line.
    pub fn arms(&mut self, (x, y): (usize, usize), arms: u8) {
        match &mut self.lines[y][x] {
            Glyph::Arms(old) => *old |= arms,
            blank @ Glyph::Blank => *blank = Glyph::Arms(arms),
            _ => {}
        }
    }

    /// Puts a character where there is nothing yet.
    pub fn stroke(&mut self, (x, y): (usize, usize), stroke: char) {
        if let blank @ Glyph::Blank = &mut self.lines[y][x] {
            *blank = Glyph::Stroke(stroke);
        }
    }

    /// Puts text that starts at a column, over any strokes.
    pub fn text(&mut self, (x, y): (usize, usize), text: &Text) {
        self.lines[y][x] = Glyph::Text(text.clone());
    }

    /// Writes the first `count` lines, and moves the others up.
    pub fn scroll(&mut self, count: usize, out: &mut impl Write) -> fmt::Result {
        let mut written = String::with_capacity(count * (3 * self.lines[0].len() + 1));
        for line in &mut self.lines[..count] {
            let last = line.iter().rposition(|it| !matches!(it, Glyph::Blank));
            let (end, mut x) = (last.map_or(0, |last| last + 1), 0);
            while x < end {
                match &line[x] {
                    Glyph::Blank => written.push(' '),
                    &Glyph::Arms(arms) => written.push(BOXES[usize::from(arms)]),
                    &Glyph::Stroke(stroke) => written.push(stroke),
                    Glyph::Text(text) => {
                        written.push_str(&text.shown);
                        x += text.width - 1;
                    }
                }
                x += 1;
            }
            line[..end].fill_with(Glyph::default);
            written.push('\n');
        }
        self.lines.rotate_left(count);
        out.write_str(&written)
    }
}
