//! The sheet that a picture is drawn on, from the top down, with a column for each digit.

use std::fmt::{Display, Write};

use crate::text::xml_text;

/// The room on the left for the names of the rows, and the margin on the other sides.
pub const GUTTER: f64 = 96.0;
pub const MARGIN: f64 = 20.0;
/// The width of a character of the 12-pixel fixed-width font.
pub const CHARACTER: f64 = 7.3;
pub const LINE: f64 = 18.0;
pub const INK: &str = "#1f2933";
pub const FAINT: &str = "#616e7c";

/// Up to this many digits, a column is wide enough for words, or else for one character.
const MOST_WIDE_COLUMNS: usize = 30;
const MOST_NARROW_COLUMNS: usize = 100;

/// What fits in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    Words,
    Characters,
    Nothing,
}

#[derive(Debug)]
pub struct Canvas {
    pub columns: Columns,
    /// The width of a column, and that of the sheet.
    pub pitch: f64,
    pub width: f64,
    /// How far down the sheet is used.
    pub y: f64,
    body: String,
}

impl Canvas {
    pub fn new(digits: usize) -> Self {
        let (columns, pitch) = if digits <= MOST_WIDE_COLUMNS {
            (Columns::Words, 64.0)
        } else if digits <= MOST_NARROW_COLUMNS {
            (Columns::Characters, 14.0)
        } else {
            (Columns::Nothing, 1100.0 / digits as f64)
        };
        let width = (GUTTER + pitch * digits as f64 + 2.0 * MARGIN)
            .max(640.0)
            .round();
        Self {
            columns,
            pitch,
            width,
            y: MARGIN,
            body: String::new(),
        }
    }

    /// The middle of the column of the digit at `place`.
    pub fn x(&self, place: usize) -> f64 {
        GUTTER + self.pitch * (place as f64 + 0.5)
    }

    pub fn push(&mut self, element: impl Display) {
        writeln!(self.body, "{element}").expect("a string takes any text");
    }

    /// Text that starts at `x`, on the baseline `y`.
    pub fn text(&mut self, x: f64, y: f64, attributes: &str, text: &str) {
        let text = xml_text(text);
        self.push(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{text}</text>"#
        ));
    }

    /// Text in the middle of a column.
    pub fn centred(&mut self, place: usize, y: f64, attributes: &str, text: &str) {
        self.text(
            self.x(place),
            y,
            &format!(r#"text-anchor="middle" {attributes}"#),
            text,
        );
    }

    /// The name of a row, in the gutter.
    pub fn name_row(&mut self, y: f64, name: &str) {
        self.text(MARGIN, y, &format!(r#"fill="{FAINT}""#), name);
    }

    /// A box as wide as a column, in a light shade of `colour`.
    pub fn cell(&mut self, place: usize, top: f64, height: f64, colour: &str) {
        let width = self.pitch
            - if self.columns == Columns::Words {
                6.0
            } else {
                2.0
            };
        let left = self.x(place) - width / 2.0;
        self.push(format_args!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="2" fill="{colour}" fill-opacity=".16" stroke="{colour}"/>"#
        ));
    }

    /// Writes `text` from `x` on as many lines as it needs, and cuts it after `most` of them.
    pub fn paragraph(&mut self, x: f64, text: &str, most: usize) {
        let columns = characters_in(self.width - MARGIN - x);
        let mut rest = text;
        for left in (0..most).rev() {
            self.y += LINE;
            if left == 0 || rest.len() <= columns {
                return self.text(x, self.y, "", &shortened(rest, columns));
            }
            let line = &rest[..rest.floor_char_boundary(columns)];
            let (line, after) = rest.split_at(line.rfind(' ').unwrap_or(line.len()));
            self.text(x, self.y, "", line);
            rest = after.trim_start();
        }
    }

    /// The document, with `title` as its name for screen readers.
    pub fn finish(self, title: &str) -> String {
        let (width, height, title) = (self.width, (self.y + MARGIN).ceil(), xml_text(title));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="12" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
{}</svg>
"#,
            self.body
        )
    }
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "it rounds down a width on the sheet"
)]
pub fn characters_in(width: f64) -> usize {
    (width / CHARACTER) as usize
}

/// `text` in at most `most` characters, with an ellipsis if it was cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text
            .chars()
            .take(most.saturating_sub(1))
            .chain(['…'])
            .collect(),
        None => text.to_owned(),
    }
}
