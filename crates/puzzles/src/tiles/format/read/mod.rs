//! Reading a tile file as people type and save it. The text goes through `lines` (settings and
//! rows), `table` (four cells for each tile), `spelling` (labels) and `guess` (the rest).

mod assemble;
mod cells;
mod error;
mod guess;
mod lines;
mod link;
mod margins;
mod order;
mod row;
mod settings;
mod spelling;
mod table;

use std::fmt;
use std::str::FromStr;

pub use error::{Fault, ReadError};
pub use order::Order;
pub use settings::{Setting, Settings};
pub(crate) use spelling::mixes_case;

use crate::text::excerpt;
use crate::tiles::model::frame::Frames;
use crate::tiles::model::halves::BLANK;
use crate::tiles::{Label, Matching, Puzzle, Tile};

/// A puzzle that was read from text, with what was guessed on the way. It prints as one line on
/// how the text was understood.
///
/// ```
/// use puzzles::tiles::{Reading, Setting, Settings};
///
/// let mut options = Settings::default();
/// options.set(Setting::Size, "2x1")?;
/// let reading = Reading::new("Top,Right,Bottom,Left\nA,b,C,d\nB,B,c,a", &options)?;
/// assert_eq!(reading.value(Setting::Match), "halves");
/// assert!(reading.assumed().contains(&Setting::Match));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reading {
    puzzle: Puzzle,
    assumed: Vec<Setting>,
    notes: Vec<String>,
    /// `None` where nothing said that the edges are clockwise from the top.
    order: Option<Order>,
    case_matters: bool,
    /// What was read, so that it can be read in other ways.
    source: (String, Settings),
}

impl Reading {
    /// Reads a tile file or a viewer link. `options` win over the settings in the text.
    pub fn new(text: &str, options: &Settings) -> Result<Self, ReadError> {
        let reading = assemble::read(text, options)?;
        Ok(Self {
            source: (text.into(), options.clone()),
            ..reading
        })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The settings that were guessed from the tiles.
    pub fn assumed(&self) -> &[Setting] {
        &self.assumed
    }

    /// What else a reader of the text might not expect, such as a line that was taken for a title.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The value that a setting has, given or not, as a file would have it. Placements are
    /// divided by semicolons, and a link is among them.
    pub fn value(&self, setting: Setting) -> String {
        let puzzle = &self.puzzle;
        match setting {
            Setting::Size => puzzle.size().to_string(),
            Setting::Match => puzzle.matching().to_string(),
            Setting::Rotate => if puzzle.rotates() { "yes" } else { "no" }.into(),
            Setting::Border => puzzle
                .border()
                .map_or("none", |label| puzzle.name(label))
                .into(),
            Setting::Order => self.order.unwrap_or_default().to_string(),
            Setting::Case => if self.case_matters {
                "matters"
            } else {
                "ignored"
            }
            .into(),
            Setting::Place | Setting::Link => {
                let placements = puzzle.placements().iter().map(ToString::to_string);
                placements.collect::<Vec<_>>().join("; ")
            }
        }
    }

    /// Refuses a text that says nothing of its border or the order of its edges, and whose tiles
    /// plainly make a frame in another order. To search it as it stands would answer a question
    /// that was not meant.
    pub fn unambiguous(&self) -> Result<(), ReadError> {
        let tiles = self.puzzle.tiles().len();
        // On a small board a label can make a frame by chance.
        let plain = |label| tiles >= 16 || tiles >= 9 && self.puzzle.name(label) == BLANK;
        match self.framing_order() {
            Some((order, label)) if self.assumed.contains(&Setting::Border) && plain(label) => {
                let label = self.puzzle.name(label).into();
                Err(ReadError::whole(Fault::OtherOrder { order, label }))
            }
            _ => Ok(()),
        }
    }

    /// Another order of the edges in which a label makes a frame and all edges can pair up, if
    /// the order was not given and there is no frame as it is.
    pub(crate) fn framing_order(&self) -> Option<(Order, Label)> {
        let puzzle = &self.puzzle;
        let frames = puzzle.frames();
        let unframed = puzzle.border().is_none() && self.assumed.contains(&Setting::Border);
        let broken = || puzzle.border().is_some() && puzzle.obstacle().is_some();
        if self.order.is_some() || !unframed && !broken() || frames.candidates(0).next().is_none() {
            return None;
        }
        Order::OTHERS.into_iter().find_map(|order| {
            let tiles: Vec<_> = puzzle
                .tiles()
                .iter()
                .map(|tile| Tile::new(&order.arrange(tile.edges())))
                .collect();
            let label = Frames {
                tiles: &tiles,
                ..frames
            }
            .within(0)
            .next()?;
            let other = puzzle.clone().with_placements(Vec::new()).ok()?;
            let other = other
                .with_faces(|tile| Tile::new(&order.arrange(tile.edges())))
                .with_border(Some(label));
            other.obstacle().is_none().then_some((order, label))
        })
    }

    /// The same text with one setting changed.
    pub(crate) fn with(&self, setting: Setting, value: &str) -> Option<Self> {
        let (text, mut options) = (&self.source.0, self.source.1.clone());
        options.set(setting, value).ok()?;
        assemble::read(text, &options).ok()
    }

    pub(crate) fn order_is_given(&self) -> bool {
        self.order.is_some()
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzle = &self.puzzle;
        let guessed = |setting| {
            if self.assumed.contains(&setting) {
                " (guessed)"
            } else {
                ""
            }
        };
        let name = |label| excerpt(puzzle.name(label));
        let tiles = puzzle.tiles().len();
        let plural = if tiles == 1 { "" } else { "s" };
        write!(
            f,
            "{tiles} tile{plural} on {}{}; ",
            puzzle.size(),
            guessed(Setting::Size)
        )?;
        let other_half = |label| puzzle.partners(label).iter().find(|&&other| other != label);
        match (
            puzzle.matching(),
            puzzle
                .labels()
                .find_map(|one| Some((one, *other_half(one)?))),
        ) {
            (Matching::Same, _) => write!(f, "equal labels meet")?,
            (Matching::Halves, Some((a, b))) => {
                write!(f, "halves meet, such as {} and {}", name(a), name(b))?
            }
            (Matching::Halves, None) => write!(f, "halves meet")?,
            (Matching::Pairs(_), _) => write!(f, "the listed pairs meet")?,
        }
        write!(
            f,
            "{}; tiles {}; ",
            guessed(Setting::Match),
            if puzzle.rotates() {
                "turn"
            } else {
                "do not turn"
            }
        )?;
        match puzzle.border() {
            Some(label) => write!(f, "border {}{}", name(label), guessed(Setting::Border))?,
            None => write!(f, "no border{}", guessed(Setting::Border))?,
        }
        if let Some(order) = self.order.filter(|&order| order != Order::default()) {
            write!(f, "; edges {order}")?;
        }
        if self.assumed.contains(&Setting::Case) {
            write!(f, "; letter case {} (guessed)", self.value(Setting::Case))?;
        }
        if !puzzle.placements().is_empty() {
            write!(f, "; {} placed", puzzle.placements().len())?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "; {note}"))
    }
}

impl Puzzle {
    /// Reads a tile file or a viewer link. [`Reading`] does the same, takes options, and tells
    /// what was guessed.
    ///
    /// ```
    /// let puzzle = puzzles::tiles::Puzzle::parse("size: 2x1\n0 1 0 0\n0 0 0 -1")?;
    /// assert_eq!(puzzle.border(), puzzle.label("0"));
    /// # Ok::<(), puzzles::tiles::ReadError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let reading = assemble::read(text, &Settings::default())?;
        reading.unambiguous().map(|()| reading.puzzle)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(text)
    }
}
