//! Tiles and boards as SVG. A tile is a wedge for each edge, around a disc with its number. Each
//! wedge is the one for a top edge, turned about the tile's centre to the hour that its side faces.

use std::fmt::{self, Write};

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::measures::Measures;
use super::palette::colours;
use super::scene::{Scene, number};
use crate::text::{printable, xml_text};
use crate::tiles::model::{Label, Piece, Puzzle, Side, Usage};

const MARGIN: f64 = 10.0;
/// A picture no larger than this is shown at twice its size.
const LARGEST_ZOOMED: f64 = 650.0;
/// On a larger board whose tiles are reused, each piece is drawn once and then referred to.
const MOST_DRAWN_IN_FULL: usize = 1024;

/// How a label is drawn.
struct Style {
    fill: String,
    text: String,
    font: f64,
    /// Whether it is too long to stand upright beside an edge that is not level.
    long: bool,
}

/// A document that is being written.
pub(super) struct Svg<'p> {
    puzzle: &'p Puzzle,
    pub measures: Measures,
    styles: Vec<Style>,
    out: String,
}

impl<'p> Svg<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let measures = Measures::of(puzzle.shape());
        let styles = puzzle.labels().zip(colours(puzzle)).map(|(label, colour)| {
            let name = puzzle.name(label);
            let long = printable(name).width() > 3;
            let (room, largest) = if long {
                (measures.room, 12.0)
            } else {
                (28.0, 17.0)
            };
            Style {
                fill: colour.hex(),
                text: xml_text(name),
                font: font_size(name, room, largest),
                long,
            }
        });
        Self {
            puzzle,
            measures,
            styles: styles.collect(),
            out: String::new(),
        }
    }

    /// What `write!` calls. A string takes any text, so there is no error to return.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        self.out.write_fmt(text).expect("a string takes any text");
    }

    /// Starts the document of a board.
    pub fn open(&mut self) {
        let (width, height) = self.board_extent();
        let zoom = if width.max(height) <= LARGEST_ZOOMED {
            2.0
        } else {
            1.0
        };
        writeln!(
            self,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}" width="{:.1}" height="{:.1}" font-family="sans-serif" text-anchor="middle">"#,
            zoom * width,
            zoom * height
        );
        writeln!(
            self,
            r##"<rect width="{width:.0}" height="{height:.0}" fill="#fff"/>"##
        );
    }

    pub fn close(self) -> String {
        self.out + "</svg>\n"
    }

    /// What has been written, as a part for another document.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.out)
    }

    /// The width and height of the board with its margins.
    pub fn board_extent(&self) -> (f64, f64) {
        let (width, height) = self.measures.extent(self.puzzle.size());
        (width + 2.0 * MARGIN, height + 2.0 * MARGIN)
    }

    pub fn centre(&self, cell: usize) -> (f64, f64) {
        let board = self.puzzle.topology();
        let (x, y) = (self.measures).centre(board.position(cell), board.hour(cell, Side::new(0)));
        (MARGIN + x, MARGIN + y)
    }

    /// Opens a group whose origin is the centre of a cell.
    fn enter(&mut self, cell: usize) {
        let (x, y) = self.centre(cell);
        write!(self, r#"<g transform="translate({x:.1} {y:.1})">"#);
    }

    pub fn board(&mut self, scene: &Scene) {
        let (puzzle, board) = (self.puzzle, self.puzzle.topology());
        let refers = puzzle.usage() == Usage::Any && board.cells() > MOST_DRAWN_IN_FULL;
        let mut drawn = FxHashSet::default();
        for (cell, &piece) in scene.cells.iter().enumerate() {
            let first = board.hour(cell, Side::new(0));
            self.enter(cell);
            match piece {
                Some(piece @ Piece { tile, face, turns }) if refers => {
                    let id = format_args!("t{tile}-{}-{turns}-{first}", face.number());
                    if drawn.insert((piece, first)) {
                        write!(self, r#"<g id="{id}">"#);
                        self.laid(piece, first);
                        write!(self, "</g>");
                    } else {
                        write!(self, r##"<use href="#{id}"/>"##);
                    }
                }
                Some(piece) => self.laid(piece, first),
                None => {
                    write!(self, r#"<g opacity=".5">"#);
                    self.edges(first, |side| scene.label(cell, side));
                    write!(self, "</g>");
                    self.outline(first, r##"stroke="#777" stroke-dasharray="5 4""##);
                    if scene.gap(cell).is_some() {
                        self.disc(r#"<text y="7" font-size="20" font-weight="bold">?</text>"#);
                    }
                }
            }
            writeln!(self, "</g>");
        }
        for joint in board.joints().filter(|it| scene.clashes(it.cell, it.side)) {
            self.enter(joint.cell);
            self.mismatch(board.hour(joint.cell, joint.side));
            writeln!(self, "</g>");
        }
    }

    /// A piece on the board.
    pub fn laid(&mut self, piece: Piece, first: u8) {
        let (shown, number) = (self.puzzle.shown(piece), number(piece));
        self.edges(first, |side| Some(shown.edge(side)));
        self.outline(first, r##"stroke="#222""##);
        self.disc(&match self.puzzle.rotates() {
            true => format!(
                r#"<text font-size="{:.1}" font-weight="bold">{number}</text><text y="11" font-size="10">↻{}</text>"#,
                font_size(&number, 26.0, 13.0),
                piece.turns
            ),
            false => plain_number(&number),
        });
    }

    /// The wedge and the text of each side that has a label.
    pub fn edges(&mut self, first: u8, label: impl Fn(Side) -> Option<Label>) {
        let Measures { side, apothem, .. } = self.measures;
        let labelled = (self.measures.angles(first))
            .filter_map(|(side, angle)| Some((&self.styles[label(side)?.index()], angle)));
        let (mut wedges, mut texts) = (String::new(), String::new());
        for (style, angle) in labelled {
            let (fill, text, font) = (&style.fill, &style.text, style.font);
            wedges += &format!(
                r##"<path transform="rotate({angle})" d="M0 0l-{} -{apothem:.1}h{side}z" fill="#{fill}" stroke="#fff"/>"##,
                side / 2.0
            );
            // A short label is turned back upright, and a long one so that it is not upside down.
            let back = match angle {
                _ if !style.long => 360 - angle,
                91..270 => 180,
                _ => 0,
            };
            texts += &format!(
                r#"<text transform="rotate({angle}) translate(0 {:.1}) rotate({back})" dy=".35em" font-size="{font:.1}">{text}</text>"#,
                self.measures.inset - apothem
            );
        }
        write!(self, "{wedges}{texts}");
    }

    /// The corner at which each side ends, going clockwise.
    pub fn corners(&self, first: u8) -> impl Iterator<Item = (f64, f64)> + use<> {
        let (radius, half) = (self.measures.radius, 180 / self.puzzle.shape().edges());
        self.measures.angles(first).map(move |(_, angle)| {
            let (sin, cos) = libm::sincos(((angle + half) as f64).to_radians());
            (radius * sin, -radius * cos)
        })
    }

    pub fn outline(&mut self, first: u8, stroke: &str) {
        write!(self, r#"<polygon points=""#);
        for (x, y) in self.corners(first) {
            write!(self, "{x:.1},{y:.1} ");
        }
        write!(
            self,
            r#"" fill="none" {stroke} stroke-width="1.5" stroke-linejoin="round"/>"#
        );
    }

    pub fn disc(&mut self, content: &str) {
        write!(self, r##"<circle r="17" fill="#fff"/>{content}"##);
    }

    /// A bar along a side, with a cross near each end, where it hides no label.
    fn mismatch(&mut self, hour: u8) {
        const CROSS: &str = "l14 14m0 -14l-14 14";
        let Measures { side, apothem, .. } = self.measures;
        let end = side / 2.0 - 3.0;
        let path = format!(
            "M-{end} 0H{end}M-{} -7{CROSS}M{} -7{CROSS}",
            end - 9.0,
            end - 23.0
        );
        write!(
            self,
            r##"<g transform="rotate({}) translate(0 -{apothem:.1})" stroke-linecap="round" class="mismatch"><path d="{path}" stroke="#fff" stroke-width="9"/><path d="{path}" stroke="#d00" stroke-width="5"/></g>"##,
            30 * usize::from(hour)
        );
    }
}

pub(super) fn plain_number(number: &str) -> String {
    let font = font_size(number, 25.0, 11.0);
    format!(r##"<text y="4" font-size="{font:.1}" fill="#555">#{number}</text>"##)
}

/// The size of type, up to `largest`, at which `text` fits `room`.
fn font_size(text: &str, room: f64, largest: f64) -> f64 {
    const COLUMN: f64 = 0.58;
    largest.min(room / (COLUMN * printable(text).width().max(1) as f64))
}
