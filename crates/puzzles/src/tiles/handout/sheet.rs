//! Pages of tiles to print and cut out, and the key to them.

use super::page::{Area, Artwork, MARGIN, Page};
use super::paper::{Length, MAX_PAGES, MIN_EDGE, Paper, SheetError};
use super::rules::rules;
use crate::text::printable;
use crate::tiles::draw::Measures;
use crate::tiles::model::{Board, Face, Piece, Puzzle, Shape};

// All lengths are in millimetres.
/// The space between tiles, for the scissors.
const GAP: f64 = 2.0;
const TITLE_SIZE: f64 = 6.0;
const TEXT_SIZE: f64 = 3.6;
const FOOT_SIZE: f64 = 2.8;
/// The width and height of the small picture of the board beside the rules.
const PLAN: (f64, f64) = (34.0, 24.0);
/// The size of type that tiles are not shrunk below to save paper, which is 9 points.
const READABLE: f64 = 3.2;
/// A board with more cells has no small picture.
const MOST_IN_PLAN: usize = 400;
/// The most characters of a title.
const LONGEST_TITLE: usize = 200;

/// The tiles of a puzzle, in the order in which they were given, as SVG pages to print at 100% and
/// cut out. A second face follows its tile. Nothing on them says which listed pairs meet.
///
/// ```
/// use puzzles::tiles::{Paper, Puzzle, Sheet};
///
/// let puzzle = Puzzle::builder().tiles([[1, 2, 3]; 16]).build()?;
/// let sheet = Sheet::new(&puzzle).paper(Paper::Letter).tile_size("10cm".parse()?);
/// assert_eq!(sheet.pages()?.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sheet<'p> {
    puzzle: &'p Puzzle,
    paper: Paper,
    tile_size: Option<Length>,
    title: Option<String>,
    footnote: Option<String>,
}

/// Where a tile goes: its centre, and the hour that its first side faces.
type Slot = ((f64, f64), u8);

impl<'p> Sheet<'p> {
    /// The sheet of a puzzle, on A4.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            paper: Paper::A4,
            tile_size: None,
            title: None,
            footnote: None,
        }
    }

    /// Sets the paper.
    pub fn paper(mut self, paper: Paper) -> Self {
        self.paper = paper;
        self
    }

    /// Sets the length of a tile's edge. The default is a handy size that wastes no page.
    pub fn tile_size(mut self, edge: Length) -> Self {
        self.tile_size = Some(edge);
        self
    }

    /// Sets a title for the first page and the key.
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(printable(title).chars().take(LONGEST_TITLE).collect());
        self
    }

    /// Sets a few words for the foot of each page, by which a sheet and its key are matched.
    pub fn footnote(mut self, footnote: &str) -> Self {
        self.footnote = Some(footnote.into());
        self
    }

    /// The pages. If the board has placed tiles or a frame of several labels, the last shows it.
    pub fn pages(&self) -> Result<Vec<String>, SheetError> {
        let (puzzle, art) = (self.puzzle, Artwork::new(self.puzzle));
        let faces = (0..puzzle.tiles().len())
            .flat_map(|tile| [Face::Front, Face::Back].map(|face| Piece::new(tile, 0).face(face)))
            .filter(|piece| puzzle.face(piece.tile, piece.face).is_some());
        let faces: Vec<_> = faces.collect();
        let mut first = Page::new(&art, self.paper);
        let areas = [self.write_rules(&mut first), self.area(MARGIN)];
        let scale = self.edge(&art, areas, faces.len())? / art.measures.side;
        let [on_first, on_others] = areas.map(|area| self.slots(art.measures, scale, area));

        let mut pages = Vec::new();
        // The first page is there even if the rules leave no room on it for a tile.
        let (mut left, mut first) = (&faces[..], Some((first, &on_first)));
        while !left.is_empty() {
            let (mut page, slots) = first
                .take()
                .unwrap_or_else(|| (Page::new(&art, self.paper), &on_others));
            for (&piece, &(centre, hour)) in left.iter().zip(slots) {
                page.piece(piece, hour, centre, scale);
            }
            left = &left[slots.len().min(left.len())..];
            pages.push(page);
        }
        if self.has_board_page() {
            pages.push(self.board_page(&art, scale));
        }
        let count = pages.len();
        let close = |(page, number)| self.close(page, &format!("Page {number} of {count}"));
        Ok(pages.into_iter().zip(1..).map(close).collect())
    }

    /// A page that shows a solution.
    pub fn key(&self, solution: &Board) -> Result<String, SheetError> {
        if solution.cells().len() > Puzzle::MAX_TILES {
            return Err(SheetError::LargeKey);
        }
        let art = Artwork::new(self.puzzle);
        let mut page = Page::new(&art, self.paper);
        let title = self
            .title
            .as_ref()
            .map_or("Key".into(), |title| format!("Key: {title}"));
        let area = self.write_title(&mut page, &title);
        let largest = self.usual_edges().1 / art.measures.side;
        page.board(area, largest, |cell| Some((solution.cells()[cell]?, true)));
        Ok(self.close(page, "Key"))
    }

    /// What is left of the page from `top` down.
    fn area(&self, top: f64) -> Area {
        let (width, height) = self.paper.size();
        let bottom = height - MARGIN - 2.0 * FOOT_SIZE;
        Area {
            left: MARGIN,
            top,
            width: width - 2.0 * MARGIN,
            height: bottom - top,
        }
    }

    fn has_board_page(&self) -> bool {
        let puzzle = self.puzzle;
        (puzzle.frame().is_some() || !puzzle.placements().is_empty())
            && puzzle.topology().cells() <= Puzzle::MAX_TILES
    }

    /// Writes a title across the page, and returns the area below it.
    fn write_title(&self, page: &mut Page, title: &str) -> Area {
        let bottom = page.paragraph(title, self.area(MARGIN), TITLE_SIZE, "bold");
        self.area(bottom + 2.0 * GAP)
    }

    /// Writes the title, the rules and a small picture of the board, and returns the area below.
    fn write_rules(&self, page: &mut Page) -> Area {
        let whole = self.area(MARGIN);
        let width = whole.width - PLAN.0 - 2.0 * GAP;
        let beside_plan = |top| Area {
            top,
            width,
            ..whole
        };
        let mut bottom = MARGIN;
        if let Some(title) = &self.title {
            bottom = page.paragraph(title, beside_plan(bottom), TITLE_SIZE, "bold");
        }
        bottom = page.paragraph(
            &rules(self.puzzle),
            beside_plan(bottom),
            TEXT_SIZE,
            "normal",
        );
        if !self.has_board_page() && self.puzzle.topology().cells() <= MOST_IN_PLAN {
            let plan = Area {
                left: whole.left + whole.width - PLAN.0,
                top: MARGIN,
                width: PLAN.0,
                height: PLAN.1,
            };
            page.board(plan, 1.0, |_| None);
            bottom = bottom.max(MARGIN + PLAN.1);
        }
        self.area(bottom + 2.0 * GAP)
    }

    /// The board, at the size of the tiles if that fits.
    fn board_page<'a>(&self, art: &'a Artwork, scale: f64) -> Page<'a> {
        let (puzzle, mut page) = (self.puzzle, Page::new(art, self.paper));
        let mut placed = vec![None; puzzle.topology().cells()];
        for &placement in puzzle.placements() {
            let mut pieces = puzzle.pieces_for(placement);
            placed[puzzle.cell_of(placement)] =
                pieces.next().map(|it| (it, pieces.next().is_none()));
        }
        let area = self.write_title(&mut page, "The board");
        page.board(area, scale, |cell| placed[cell]);
        page
    }

    /// The least and the greatest edge that is chosen when none is given.
    fn usual_edges(&self) -> (f64, f64) {
        match self.puzzle.shape() {
            Shape::Triangle => (55.0, 90.0),
            Shape::Square => (40.0, 60.0),
            Shape::Hexagon => (25.0, 45.0),
        }
    }

    /// The length of an edge: the one that was given, or else the longest usual one that needs no
    /// more pages than the shortest whose labels can be read. `areas` are those for tiles on the
    /// first page and on the others.
    fn edge(&self, art: &Artwork, areas: [Area; 2], faces: usize) -> Result<f64, SheetError> {
        let (measures, whole) = (art.measures, areas[1]);
        let (_, (width, height)) = measures.grid();
        let longest =
            (measures.side * (whole.width / width).min(whole.height / height)).floor() - 2.0 * GAP;
        let pages = |edge: f64| {
            let [first, others] =
                areas.map(|it| self.slots(measures, edge / measures.side, it).len());
            1 + faces.saturating_sub(first).div_ceil(others.max(1))
        };
        let edge = self.tile_size.map(|it| it.millimetres).unwrap_or_else(|| {
            let (least, most) = self.usual_edges();
            let least = (READABLE / art.finest_print()).clamp(least, most);
            let mut edges = std::iter::successors(Some(most), |edge| Some(edge - 5.0));
            edges
                .find(|&edge| pages(edge) <= pages(least))
                .unwrap_or(least)
        });
        if !(MIN_EDGE..=longest).contains(&edge) {
            return Err(SheetError::TileSize(longest));
        }
        (pages(edge) <= MAX_PAGES)
            .then_some(edge)
            .ok_or(SheetError::TooManyPages)
    }

    /// The places of tiles in an area. They are the cells of a board that is a little too large for
    /// them, which leaves the gaps.
    fn slots(&self, measures: Measures, scale: f64, area: Area) -> Vec<Slot> {
        let spread = scale + GAP / 2.0 / measures.apothem;
        let (pitch, cell) = measures.grid();
        let fitting = |room: f64, pitch: f64, cell: f64| {
            (0..).take_while(move |&nth: &usize| spread * (pitch * nth as f64 + cell) <= room + GAP)
        };
        let slot = |row: usize, column: usize| {
            let hour = match (self.puzzle.shape(), (row + column) % 2) {
                (Shape::Square, _) => 0,
                (Shape::Hexagon, 0) => 1,
                (Shape::Triangle, 0) => 2,
                // Triangles that are never turned all point up, so that their numbers mean the same.
                (Shape::Triangle, _) if self.puzzle.rotates() => 0,
                _ => return None,
            };
            let (x, y) = measures.centre((row, column), hour);
            let (left, top) = (area.left - GAP / 2.0, area.top - GAP / 2.0);
            Some(((left + spread * x, top + spread * y), hour))
        };
        let columns = fitting(area.width, pitch.0, cell.0);
        let rows = fitting(area.height, pitch.1, cell.1);
        rows.flat_map(|row| columns.clone().filter_map(move |column| slot(row, column)))
            .collect()
    }

    /// Ends a page with the footnote and what it is called.
    fn close(&self, mut page: Page, what: &str) -> String {
        let foot = Vec::from_iter(self.footnote.as_deref().into_iter().chain([what]));
        let baseline = self.paper.size().1 - MARGIN;
        page.line(&foot.join(" · "), baseline, FOOT_SIZE, "normal");
        page.close()
    }
}
