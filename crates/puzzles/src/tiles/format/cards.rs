//! A tile file that is being entered edge by edge, and need not be a puzzle yet.

use std::fmt;

use super::board_shape::BoardShape;
use super::document::{Cells, Faces};
use super::error::ReadError;
use super::grammar;
use super::import::import;
use super::label::{Written, read_label};
use super::order::Order;
use super::reading::Reading;
use super::settings::Settings;
use super::values::{Border, spaced};
use crate::tiles::model::{Face, Puzzle, Shape, Side, Size, Usage};

/// The tiles and settings of a file, however many tiles there are and whichever edges are still to
/// come. It prints as a tile file, without the comments of the one that was read.
///
/// ```
/// use puzzles::tiles::{Cards, Face, Puzzle, Shape, Side};
///
/// let mut cards = Cards::unfilled(Shape::Triangle, 1);
/// for (side, label) in ["sea", "dry land", "sea"].into_iter().enumerate() {
///     cards.set_edge(0, Face::Front, Side::new(side), label);
/// }
/// assert_eq!(cards.to_string(), "order: clockwise\nTile 1 sea \"dry land\" sea\n");
/// assert!(Puzzle::parse(&cards.to_string()).is_ok());
/// # Ok::<(), puzzles::tiles::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cards {
    settings: Settings,
    shape: Shape,
    /// The labels on the one or two faces of each tile, clockwise.
    tiles: Vec<Vec<Vec<String>>>,
}

impl Cards {
    /// The label of an edge that has not been entered.
    pub const UNFILLED: &'static str = "…";

    /// This many cards, with no edge entered.
    pub fn unfilled(shape: Shape, count: usize) -> Self {
        let mut cards = Self {
            settings: Settings::default(),
            shape,
            tiles: Vec::new(),
        };
        (0..count.clamp(1, Puzzle::MAX_TILES)).for_each(|_| cards.add());
        cards
    }

    /// Reads the lines of a tile file as [`Reading`] does. It has one card at least.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let document = match grammar::parse(text, &Settings::default()) {
            Ok(document) => document,
            Err(_) => import(text, &Settings::default())?.0,
        };
        let edges = document.tiles.first().map_or(0, |tile| tile.front.len());
        let order = document.settings.order.unwrap_or(Order::CLOCKWISE);
        let labels = |words: &Cells| {
            let mut words = words.clone();
            order.arrange(&mut words);
            Vec::from_iter(words.iter().map(|word| read_label(word).into_owned()))
        };
        let faces = |tile: &Faces| {
            let faces = [&tile.front].into_iter().chain(tile.back.as_deref());
            Vec::from_iter(faces.map(labels))
        };
        let tiles = Vec::from_iter(document.tiles.iter().map(faces));
        let is_even = tiles.iter().flatten().all(|face| face.len() == edges);
        match Shape::of(edges).filter(|_| is_even) {
            Some(shape) => Ok(Self {
                settings: document.settings,
                shape,
                tiles,
            }),
            // The tiles are in a viewer link, or else the reader says what is wrong.
            None => {
                let reading = Reading::tentative(text, &Settings::default())?;
                Self::read(&reading.puzzle().to_string())
            }
        }
    }

    /// Gives an edge a label, written as in a file, or empties it. An edge that is not there is
    /// passed over.
    pub fn set_edge(&mut self, tile: usize, face: Face, side: Side, label: &str) {
        let faces = self.tiles.get_mut(tile);
        let edges = faces.and_then(|faces| faces.get_mut(usize::from(face == Face::Back)));
        if let Some(edge) = edges.and_then(|edges| edges.get_mut(side.index())) {
            let name = read_label(label.trim());
            *edge = Some(&*name)
                .filter(|it| !it.is_empty())
                .unwrap_or(Self::UNFILLED)
                .into();
        }
    }

    /// Adds a card with no edge entered.
    pub fn add(&mut self) {
        let edges = vec![Self::UNFILLED.into(); self.shape.edges()];
        self.tiles.push(vec![edges]);
        self.free_board();
    }

    /// Takes a card away, unless it is the only one.
    pub fn remove(&mut self, tile: usize) {
        if tile < self.tiles.len() && self.tiles.len() > 1 {
            self.tiles.remove(tile);
            self.free_board();
        }
    }

    /// How many edges have not been entered.
    pub fn unfilled_edges(&self) -> usize {
        let edges = self.tiles.iter().flatten().flatten();
        edges.filter(|edge| *edge == Self::UNFILLED).count()
    }

    /// A puzzle with these tiles, for drawing them. It is the one that they make under `options`,
    /// and until they make one, a stand-in with a board of one cell.
    pub fn to_draw(&self, options: &Settings) -> Result<Puzzle, ReadError> {
        let read = |cards: &Self, options| {
            Reading::tentative(&cards.to_string(), options).map(|it| it.puzzle().clone())
        };
        if self.unfilled_edges() == 0
            && let Ok(puzzle) = read(self, options)
        {
            return Ok(puzzle);
        }
        let is_square = self.shape == Shape::Square;
        let settings = Settings {
            size: is_square.then(|| Size::new(1, 1)),
            board: (!is_square).then_some(BoardShape::Triangle(1)),
            usage: Some(Usage::Any),
            matching: options.matching.clone().or(self.settings.matching.clone()),
            // A border is drawn in grey.
            border: Some(Border::Label(Self::UNFILLED.into())),
            case: self.settings.case,
            ..Settings::default()
        };
        let stand_in = Self {
            settings,
            ..self.clone()
        };
        read(&stand_in, &Settings::default())
    }

    /// Drops the settings that suited only the former number of cards.
    fn free_board(&mut self) {
        let settings = &mut self.settings;
        if settings.usage.unwrap_or_default() == Usage::All {
            (settings.size, settings.board) = (None, None);
        }
        (settings.placements, settings.link) = (Vec::new(), None);
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = Settings {
            order: Some(Order::of_shape(self.shape)),
            ..self.settings.clone()
        };
        settings.fmt(f)?;
        // The reader takes no line that is numbered in turn for a title, a header or a footnote.
        for (number, faces) in (1..).zip(&self.tiles) {
            write!(f, "Tile {number}")?;
            for (face, edges) in faces.iter().enumerate() {
                f.write_str(if face == 0 { " " } else { " or " })?;
                spaced(f, edges.iter(), |f, name| Written(name).fmt(f))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No stage of the entering may lose a card or an edge, as by taking a line for a title.
    #[test]
    fn every_stage_of_entering_reads_back_and_can_be_drawn() {
        let alphabets: [&[&str]; 10] = [
            &["cat/head", "owl/tail", "cat/tail", "owl/head", "fox/head"],
            &["1", "2", "3", "4", "5", "6", "7"],
            &["N", "E", "S", "W", "n"],
            &["Top", "Right", "Bottom", "Left"],
            &["id", "top", "left", "right", "bottom", "qty", "2"],
            &["Tile", "red car", "#", "or", "<b>", "size:", "a,b"],
            &["1", "-1", "2", "-2", "0"],
            &["cat", "front", "owl", "back"],
            &[
                "e2.bucas.name",
                "board_edges=",
                "no",
                "(",
                ")",
                "|",
                "-",
                "a;b",
                "x=yes",
            ],
            &["a\"b", "“", "//", "---", "é", "3x3", "2x"],
        ];
        for shape in [Shape::Triangle, Shape::Square, Shape::Hexagon] {
            for (alphabet, count) in alphabets.iter().flat_map(|it| [1, 2, 5].map(|n| (it, n))) {
                let mut cards = Cards::unfilled(shape, count);
                let edges = (0..count).flat_map(|tile| shape.sides().map(move |side| (tile, side)));
                for ((tile, side), label) in edges.zip(alphabet.iter().cycle()) {
                    cards.set_edge(tile, Face::Front, side, label);
                    let text = cards.to_string();
                    let read = Cards::read(&text).map(|cards| cards.tiles);
                    assert_eq!(read.as_ref(), Ok(&cards.tiles), "{text}");
                    let drawn = cards.to_draw(&Settings::default());
                    let drawn = drawn.map(|it| (it.shape(), it.tiles().len()));
                    assert_eq!(drawn, Ok((shape, count)), "{text}");
                }
                assert_eq!(cards.unfilled_edges(), 0);
            }
        }
    }

    #[test]
    fn a_card_added_to_a_full_set_is_not_a_footnote() {
        let mut cards = Cards::read(&"cat owl cat owl\n".repeat(9)).unwrap();
        cards.add();
        for (side, word) in Shape::Square.sides().zip(["typed", "up", "by", "me"]) {
            cards.set_edge(9, Face::Front, side, word);
            let text = cards.to_string();
            assert_eq!(Cards::read(&text).unwrap().tiles, cards.tiles);
            assert!(
                Puzzle::parse(&text)
                    .unwrap_err()
                    .to_string()
                    .contains("10 tiles")
            );
        }
    }

    #[test]
    fn a_written_puzzle_keeps_a_tile_that_names_the_sides() {
        let builder = Puzzle::builder().size(Size::new(3, 3)).usage(Usage::Any);
        let tiles = [["N", "E", "S", "W"], ["a", "b", "c", "d"]];
        let puzzle = builder.tiles(tiles).build().unwrap();
        let cards = Cards::read(&puzzle.to_string()).unwrap();
        assert_eq!(Puzzle::parse(&cards.to_string()), Ok(puzzle));
    }

    #[test]
    fn a_second_face_is_kept() {
        let mut cards = Cards::read("size: 2x1\na b c d or e f g h\na a a a").unwrap();
        cards.set_edge(0, Face::Back, Side::new(1), "x");
        let expected = "size: 2x1\norder: NESW\na b c d or e x g h\na a a a";
        assert_eq!(
            Puzzle::parse(&cards.to_string()),
            Ok(expected.parse().unwrap())
        );
    }

    #[test]
    fn a_typed_file_keeps_its_meaning() {
        let text = "size: 2x1\nplace: 1 at 1,1\nTop,Bottom,Left,Right\na,b,c,d\ne,b,d,a";
        let mut cards = Cards::read(text).unwrap();
        assert_eq!(Puzzle::parse(&cards.to_string()), Puzzle::parse(text));
        cards.remove(0);
        assert_eq!(cards.to_string(), "order: NESW\nTile 1 e a b d\n");
    }
}
