//! A board, or a sheet of tiles to cut out, as SVG. A tile is four triangles and its number.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::palette::colours;
use crate::text::printable;
use crate::tiles::{Matching, Piece, Puzzle, Side};

/// The side of a tile, in which all other lengths are given.
const TILE: usize = 100;
const MARGIN: usize = 10;
/// The space between the tiles of a sheet, for the scissors.
const GAP: usize = 6;
/// The part of an A4 or Letter page that a printer reaches, in millimetres.
const PAGE: (f64, f64) = (190.0, 255.0);
const LARGEST_PRINTED_TILE: f64 = 60.0;

impl Picture<'_> {
    /// The picture as an SVG document.
    pub fn svg(&self) -> String {
        written(|svg| {
            let size = self.puzzle.size();
            let corner = |cell| {
                let (row, column) = size.position(cell);
                (MARGIN + TILE * column, MARGIN + TILE * row)
            };
            let (width, height) = (
                TILE * size.columns + 2 * MARGIN,
                TILE * size.rows + 2 * MARGIN,
            );
            let zoom = if size.columns.max(size.rows) <= 6 {
                2
            } else {
                1
            };
            let shown = format!(r#"width="{}" height="{}""#, zoom * width, zoom * height);
            let styles = open(svg, self.puzzle, (width, height), &shown)?;
            for (cell, piece) in self.cells.iter().enumerate() {
                piece.map_or(Ok(()), |piece| {
                    tile(svg, self.puzzle, &styles, piece, corner(cell), true)
                })?;
            }
            for cell in 0..size.cells() {
                let (x, y) = corner(cell);
                for (side, turn) in [(Side::North, 0), (Side::West, 90)] {
                    if self.clashes(cell, side) {
                        writeln!(
                            svg,
                            r##"<g transform="translate({x} {y}) rotate({turn})" stroke-linecap="round" class="mismatch"><path d="{CROSS}" stroke="#fff" stroke-width="9"/><path d="{CROSS}" stroke="#d00" stroke-width="5"/></g>"##
                        )?;
                    }
                }
            }
            writeln!(svg, "</svg>")
        })
    }
}

/// A bar along a joint, with a cross near each end, where it hides no label.
const CROSS: &str = "M3 0H97M12 -7l14 14m0 -14l-14 14M74 -7l14 14m0 -14l-14 14";

impl Puzzle {
    /// The tiles in the order of the file, as an SVG page to print and cut out.
    pub fn sheet(&self) -> String {
        written(|svg| {
            let (size, pitch) = (self.size(), TILE + GAP);
            let rules = rules(self);
            let width = (pitch * size.columns - GAP).max(3 * TILE) + 2 * MARGIN;
            let height = pitch * size.rows + 3 * MARGIN;
            let scale = (PAGE.0 / width as f64)
                .min(PAGE.1 / height as f64)
                .min(LARGEST_PRINTED_TILE / TILE as f64);
            let shown = format!(
                r#"width="{:.1}mm" height="{:.1}mm""#,
                scale * width as f64,
                scale * height as f64
            );
            let styles = open(svg, self, (width, height), &shown)?;
            for number in 0..size.cells() {
                let (row, column) = size.position(number);
                let corner = (MARGIN + pitch * column, MARGIN + pitch * row);
                tile(svg, self, &styles, Piece::new(number, 0), corner, false)?;
            }
            let font = font_size(&rules, width - 2 * MARGIN, 12.0);
            writeln!(
                svg,
                r#"<text x="{}" y="{}" font-size="{font:.1}">{}</text>"#,
                width / 2,
                height - 3 * MARGIN / 2,
                escaped(&rules)
            )?;
            writeln!(svg, "</svg>")
        })
    }
}

fn rules(puzzle: &Puzzle) -> String {
    let touching = match puzzle.matching() {
        Matching::Same => "are equal".into(),
        Matching::Halves => "are opposite halves".into(),
        pairs @ Matching::Pairs(_) => format!("are one of {pairs}"),
    };
    let border = puzzle
        .border()
        .map(|label| format!(", with {} all round", puzzle.name(label)));
    let upright = if puzzle.rotates() {
        ""
    } else {
        " Do not turn the tiles."
    };
    format!(
        "Lay {} so that touching edges {touching}{}.{upright}",
        puzzle.size(),
        border.unwrap_or_default()
    )
}

fn written(write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut svg = String::new();
    write(&mut svg).expect("a string takes any text");
    svg
}

/// How a label is drawn.
struct Style {
    fill: String,
    text: String,
    font: f64,
    /// Whether it is too long to stand upright on the left or the right.
    long: bool,
}

/// Starts the document, and returns the style of each label.
fn open(
    svg: &mut String,
    puzzle: &Puzzle,
    (width, height): (usize, usize),
    shown: &str,
) -> Result<Vec<Style>, fmt::Error> {
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {shown} font-family="sans-serif" text-anchor="middle">"#
    )?;
    writeln!(
        svg,
        r##"<rect width="{width}" height="{height}" fill="#fff"/>"##
    )?;
    let style = |(label, colour): (_, super::palette::Colour)| {
        let name = puzzle.name(label);
        let width = printable(name).width();
        let font = if width > 3 {
            font_size(name, 62, 12.0)
        } else {
            font_size(name, 28, 17.0)
        };
        Style {
            fill: colour.hex(),
            text: escaped(name),
            font,
            long: width > 3,
        }
    };
    Ok(puzzle.labels().zip(colours(puzzle)).map(style).collect())
}

fn tile(
    svg: &mut String,
    puzzle: &Puzzle,
    styles: &[Style],
    piece: Piece,
    (x, y): (usize, usize),
    laid: bool,
) -> fmt::Result {
    const TRIANGLES: [&str; 4] = ["M0 0H100", "M100 0V100", "M100 100H0", "M0 100V0"];
    const CENTRES: [(usize, usize); 4] = [(50, 14), (86, 50), (50, 86), (14, 50)];
    write!(svg, r#"<g transform="translate({x} {y})">"#)?;
    let edges = puzzle
        .shown(piece)
        .edges()
        .map(|label| &styles[label.index()]);
    for (triangle, style) in TRIANGLES.iter().zip(edges) {
        write!(
            svg,
            r##"<path d="{triangle}L50 50z" fill="#{}" stroke="#fff"/>"##,
            style.fill
        )?;
    }
    for (side, ((x, y), style)) in CENTRES.into_iter().zip(edges).enumerate() {
        // On a loose tile that may be turned, every label faces its own edge, so 6 is never 9.
        let turn = match side {
            _ if !laid && puzzle.rotates() => 90 * side,
            1 | 3 if style.long => 90 * side,
            _ => 0,
        };
        write!(
            svg,
            r#"<text transform="translate({x} {y}) rotate({turn})" dy=".35em" font-size="{:.1}">{}</text>"#,
            style.font, style.text
        )?;
    }
    write!(
        svg,
        r##"<rect width="100" height="100" fill="none" stroke="#222" stroke-width="1.5"/><circle cx="50" cy="50" r="17" fill="#fff"/>"##
    )?;
    let number = piece.tile + 1;
    if laid && puzzle.rotates() {
        write!(
            svg,
            r#"<text x="50" y="50" font-size="13" font-weight="bold">{number}</text><text x="50" y="61" font-size="10">↻{}</text>"#,
            piece.turns
        )?;
    } else {
        write!(
            svg,
            r##"<text x="50" y="54" font-size="11" fill="#555">#{number}</text>"##
        )?;
    }
    writeln!(svg, "</g>")
}

/// The size of type, up to `largest`, at which `text` fits `room`.
fn font_size(text: &str, room: usize, largest: f64) -> f64 {
    const COLUMN: f64 = 0.58;
    largest.min(room as f64 / (COLUMN * printable(text).width().max(1) as f64))
}

fn escaped(text: &str) -> String {
    // XML cannot hold the last two characters of the basic plane in any form.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
