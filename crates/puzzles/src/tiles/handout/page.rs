//! One page of SVG, in millimetres, and the tiles and boards on it.

use std::fmt::{self, Write};

use super::lettering::{ASCENT, LEADING, Lettering, is_ambiguous_when_turned, width, wrapped};
use super::paper::Paper;
use super::rules::blank_label;
use crate::text::{printable, xml_text};
use crate::tiles::draw::{Measures, colours, number};
use crate::tiles::model::{Label, Matching, Piece, Puzzle, Side};

/// What printers leave white.
pub(super) const MARGIN: f64 = 10.0;
/// The distance between the baselines of a paragraph, in units of the font's size.
const LINE_SPACING: f64 = 1.35;

/// A rectangle on the page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// How the tiles of a puzzle look on paper.
pub(super) struct Artwork<'p> {
    puzzle: &'p Puzzle,
    pub measures: Measures,
    /// For each label, its colour if it has one, and its text unless it is blank.
    labels: Vec<(Option<String>, Option<Lettering>)>,
}

impl<'p> Artwork<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let (measures, blank) = (Measures::of(puzzle.shape()), blank_label(puzzle));
        // Labels that meet share a colour, which would give away a question's answer.
        let has_colours = !matches!(puzzle.matching(), Matching::Pairs(_));
        let labels = puzzle.labels().zip(colours(puzzle)).map(|(label, colour)| {
            let text = printable(puzzle.name(label));
            let lettering =
                (Some(label) != blank).then(|| Lettering::fit(&text, measures, disc(measures)));
            (
                (has_colours && lettering.is_some()).then(|| colour.hex()),
                lettering,
            )
        });
        Self {
            puzzle,
            measures,
            labels: labels.collect(),
        }
    }

    /// The smallest lettering, as a share of an edge's length.
    pub fn finest_print(&self) -> f64 {
        let sizes = self
            .labels
            .iter()
            .filter_map(|(_, it)| Some(it.as_ref()?.size));
        sizes.fold(self.measures.side, f64::min) / self.measures.side
    }
}

/// The radius of the disc with a tile's number.
fn disc(tile: Measures) -> f64 {
    0.17 * tile.apothem
}

pub(super) struct Page<'a> {
    art: &'a Artwork<'a>,
    svg: String,
}

impl<'a> Page<'a> {
    pub fn new(art: &'a Artwork<'a>, paper: Paper) -> Self {
        let (width, height) = paper.size();
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linejoin="round">
<rect width="{width}" height="{height}" fill="#fff"/>
"##
        );
        Self { art, svg }
    }

    /// What `write!` calls. A string takes any text, so there is no error to return.
    fn write_fmt(&mut self, text: fmt::Arguments) {
        self.svg.write_fmt(text).expect("a string takes any text");
    }

    pub fn close(self) -> String {
        self.svg + "</svg>\n"
    }

    /// A line of text from the left margin, on a baseline.
    pub fn line(&mut self, text: &str, baseline: f64, size: f64, weight: &str) {
        writeln!(
            self,
            r#"<text x="{MARGIN}" y="{baseline:.1}" font-size="{size}" font-weight="{weight}" text-anchor="start">{}</text>"#,
            xml_text(text)
        );
    }

    /// Text from the top of an area that starts at the left margin. Returns where it ends.
    pub fn paragraph(&mut self, text: &str, area: Area, size: f64, weight: &str) -> f64 {
        let mut top = area.top;
        for line in wrapped(text, area.width / size) {
            self.line(line.trim_end(), top + size, size, weight);
            top += LINE_SPACING * size;
        }
        top
    }

    /// A piece around a point, where `first` is the hour that its first side faces and `scale` the
    /// millimetres in a unit of its measures.
    pub fn piece(&mut self, piece: Piece, first: u8, centre: (f64, f64), scale: f64) {
        let shown = self.art.puzzle.shown(piece);
        let label = |side| Some(shown.edge(side));
        self.cell(first, centre, scale, label, Some(&number(piece)));
    }

    /// The board, as large as fits up to the scale `largest`, with the labels of its frame.
    /// `content` gives the piece in a cell, and whether it is known how that lies.
    pub fn board(
        &mut self,
        area: Area,
        largest: f64,
        content: impl Fn(usize) -> Option<(Piece, bool)>,
    ) {
        let (puzzle, measures) = (self.art.puzzle, self.art.measures);
        let board = puzzle.topology();
        let (width, height) = measures.extent(board.size());
        let scale = (area.width / width).min(area.height / height).min(largest);
        let left = area.left + (area.width - scale * width) / 2.0;
        for nth in 0..board.cells() {
            let first = board.hour(nth, Side::new(0));
            let (x, y) = measures.centre(board.position(nth), first);
            let centre = (left + scale * x, area.top + scale * y);
            let frame = |side| puzzle.frame().and_then(|_| puzzle.border_at(nth, side));
            match content(nth) {
                Some((piece, true)) => self.piece(piece, first, centre, scale),
                Some((piece, false)) => {
                    self.cell(first, centre, scale, frame, Some(&number(piece)))
                }
                None => self.cell(first, centre, scale, frame, None),
            }
        }
    }

    /// A cell with the labels that are known, and the number of its tile if it has one.
    fn cell(
        &mut self,
        first: u8,
        (x, y): (f64, f64),
        scale: f64,
        label: impl Fn(Side) -> Option<Label>,
        number: Option<&str>,
    ) {
        let (art, length, apothem) = (self.art, self.art.measures.side, self.art.measures.apothem);
        // Lines are 0.3 mm wide, and thinner on tiles that are very small.
        let (half, stroke) = (length / 2.0, 0.3 / scale.max(0.15));
        // Each wedge is the one for a bottom edge, turned about the centre.
        let wedges = art
            .measures
            .angles(first)
            .map(|(side, angle)| (label(side), (angle + 180) % 360));
        write!(
            self,
            r#"<g transform="translate({x:.2} {y:.2}) scale({scale:.5})">"#
        );
        for (label, angle) in wedges.clone() {
            if let Some((Some(colour), _)) = label.map(|it| &art.labels[it.index()]) {
                write!(
                    self,
                    r##"<path transform="rotate({angle})" d="M0 0l-{half} {apothem:.2}h{length}z" fill="#{colour}" stroke="#fff"/>"##
                );
            }
        }
        for (label, angle) in wedges {
            write!(
                self,
                r##"<g transform="rotate({angle})"><path d="M-{half} {apothem:.2}h{length}" stroke="#000" stroke-width="{stroke:.2}" stroke-linecap="round"/>"##
            );
            if let Some((_, Some(lettering))) = label.map(|it| &art.labels[it.index()]) {
                self.label(lettering, angle);
            }
            write!(self, "</g>");
        }
        if let Some(number) = number {
            let (radius, text) = (disc(art.measures), format!("#{number}"));
            let size = radius * (1.7 / width(&text)).min(0.8);
            write!(
                self,
                r##"<circle r="{radius:.1}" fill="#fff"/><text y="{:.1}" font-size="{size:.1}" fill="#666">{text}</text>"##,
                ASCENT / 2.0 * size
            );
        }
        writeln!(self, "</g>");
    }

    /// A label on the bottom edge of a wedge that is turned by `angle`.
    fn label(&mut self, Lettering { size, lines, lift }: &Lettering, angle: usize) {
        // The baseline of the last line.
        let last = self.art.measures.apothem - lift;
        // A tile that is never turned has a top, so a short label can stand upright.
        if let [text] = &lines[..]
            && !self.art.puzzle.rotates()
            && width(text) < 1.5
        {
            let middle = last - 0.55 * size;
            return write!(
                self,
                r#"<text transform="translate(0 {middle:.1}) rotate(-{angle})" y="{:.1}" font-size="{size:.2}">{}</text>"#,
                ASCENT / 2.0 * size,
                xml_text(text)
            );
        }
        for (above, text) in (0..lines.len()).rev().zip(lines) {
            let baseline = last - LEADING * size * above as f64;
            write!(
                self,
                r#"<text y="{baseline:.1}" font-size="{size:.2}">{}</text>"#,
                xml_text(text)
            );
        }
        if let [text] = &lines[..]
            && is_ambiguous_when_turned(text)
        {
            let drop = if text.contains(['p', 'q']) {
                0.27
            } else {
                0.14
            };
            let (length, y) = (0.9 * size * width(text), last + size * drop);
            write!(
                self,
                r##"<path class="underline" d="M{:.1} {y:.1}h{length:.1}" stroke="#000" stroke-width="{:.2}"/>"##,
                -length / 2.0,
                0.07 * size
            );
        }
    }
}
