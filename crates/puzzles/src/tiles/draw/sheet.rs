//! A page of tiles to print and cut out.

use super::scene::Scene;
use super::svg::{MARGIN, Svg};
use crate::tiles::model::{Matching, Outline, Piece, Puzzle, Shape, Usage};

/// The space between tiles, for the scissors.
const GAP: f64 = 6.0;
/// The height of a line of the rules.
const LINE: f64 = 16.0;
/// The least width of the page, which the rules need.
const NARROWEST: f64 = 300.0;
/// The height of the small picture of the board.
const PLAN: f64 = 150.0;
/// The part of an A4 or Letter page that a printer reaches, in millimetres.
const PAGE: (f64, f64) = (190.0, 255.0);
const MOST_MILLIMETRES_PER_UNIT: f64 = 0.6;

/// The tiles of a puzzle in the order in which they were given, with the rules, as a page to
/// print and cut out. A second face follows its tile.
///
/// ```
/// use puzzles::tiles::{Puzzle, Sheet};
///
/// let puzzle = Puzzle::builder().tiles([[1, 2, 3]; 4]).build()?;
/// assert!(Sheet::new(&puzzle).svg().contains("Lay a triangle"));
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sheet<'p> {
    puzzle: &'p Puzzle,
}

impl<'p> Sheet<'p> {
    /// The sheet of a puzzle.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle }
    }

    /// The page as an SVG document.
    pub fn svg(&self) -> String {
        let (puzzle, mut svg) = (self.puzzle, Svg::new(self.puzzle));
        let (faces, rules) = (puzzle.inventory().given_faces(), self.rules());
        let (count, outline) = (faces.clone().count(), puzzle.topology().outline());
        let columns = match outline {
            Outline::Rectangle(size) if size.area() == count => size.columns,
            _ => count.isqrt(),
        };
        let (_, (across, down)) = svg.grid();
        let width = ((across + GAP) * columns as f64 - GAP).max(NARROWEST) + 2.0 * MARGIN;
        let rules_top = MARGIN + (down + GAP) * count.div_ceil(columns) as f64;
        let plan_top = rules_top + LINE * rules.len() as f64;
        let has_plan = outline == Outline::Drawn || puzzle.frame().is_some();
        let height = plan_top + if has_plan { PLAN } else { 0.0 } + MARGIN;
        let scale = (PAGE.0 / width).min(PAGE.1 / height);
        svg.open((width, height), scale.min(MOST_MILLIMETRES_PER_UNIT), "mm");
        // Triangles point up, and hexagons have a point at the top.
        let first = match puzzle.shape() {
            Shape::Square => 0,
            Shape::Hexagon => 1,
            Shape::Triangle => 2,
        };
        for (nth, (tile, face, _)) in faces.enumerate() {
            let x = MARGIN + (across + GAP) * (nth % columns) as f64 + across / 2.0;
            let y = MARGIN + (down + GAP) * (nth / columns) as f64 + svg.depth(first);
            write!(svg, r#"<g transform="translate({x:.1} {y:.1})">"#);
            svg.loose(Piece::new(tile, 0).face(face), first);
            writeln!(svg, "</g>");
        }
        for (line, rule) in (1..).zip(&rules) {
            let middle = (width / 2.0, rules_top + LINE * f64::from(line) - 4.0);
            svg.caption(rule, middle, width - 2.0 * MARGIN);
        }
        if has_plan {
            let extent = svg.board_extent();
            let scale = (PLAN / extent.1).min(width / extent.0);
            let left = (width - scale * extent.0) / 2.0;
            writeln!(
                svg,
                r#"<g transform="translate({left:.1} {plan_top:.1}) scale({scale:.4})">"#
            );
            svg.board(&Scene::empty(puzzle));
            writeln!(svg, "</g>");
        }
        svg.close()
    }

    fn rules(&self) -> Vec<String> {
        let puzzle = self.puzzle;
        let board = match puzzle.topology().outline() {
            Outline::Rectangle(size) => size.to_string(),
            Outline::Triangle(side) => format!("a triangle, {side} to a side,"),
            Outline::Hexagon(side) => format!("a hexagon, {side} to a side,"),
            Outline::Drawn => "the board below".into(),
        };
        let touching = match puzzle.matching() {
            Matching::Same => "are equal".into(),
            Matching::Halves => "are opposite halves".into(),
            Matching::Pairs(pairs) => {
                let pairs = Vec::from_iter(pairs.iter().map(|(a, b)| format!("{a}={b}")));
                format!("are one of {}", pairs.join(" "))
            }
        };
        let border = match (puzzle.border(), puzzle.has_border()) {
            (Some(label), _) => format!(", with {} all round", puzzle.name(label)),
            (None, true) => ", with the outer edges as below".into(),
            (None, false) => String::new(),
        };
        let empty = match puzzle.missing() {
            1 => "One cell stays empty.".into(),
            cells => format!("{cells} cells stay empty."),
        };
        let others = [
            (
                puzzle.topology().wraps(),
                "Opposite sides of the board touch.",
            ),
            (!puzzle.rotates(), "Do not turn the tiles."),
            (puzzle.flips(), "Tiles may be turned over."),
            (
                puzzle.inventory().has_backs(),
                "#5' is the back of #5; either may be up.",
            ),
            (
                puzzle.usage() == Usage::Some,
                "Some tiles may be left over.",
            ),
            (
                puzzle.usage() == Usage::Any,
                "Use each tile as often as you like.",
            ),
            (puzzle.missing() > 0, &empty),
        ];
        let others = others.into_iter().filter(|&(holds, _)| holds);
        let first = format!("Lay {board} so that touching edges {touching}{border}.");
        std::iter::once(first)
            .chain(others.map(|(_, rule)| rule.into()))
            .collect()
    }
}

impl Puzzle {
    #[doc(hidden)]
    pub fn sheet(&self) -> String {
        Sheet::new(self).svg()
    }
}
