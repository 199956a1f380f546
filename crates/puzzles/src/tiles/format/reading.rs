//! A puzzle that was read from text, with all that was guessed on the way.

use std::fmt;
use std::str::FromStr;

use super::assemble::{Assembled, assemble};
use super::error::{FormatError, ReadError};
use super::grammar;
use super::import::import;
use super::note::Note;
use super::order::Order;
use super::setting::Setting;
use super::settings::Settings;
use crate::text::excerpt;
use crate::tiles::lint::Warning;
use crate::tiles::model::{Matching, Outline, Puzzle, Shape, Size, Usage};

/// A puzzle that was read from text, with what was guessed on the way. It prints as one line on
/// how the text was understood.
///
/// ```
/// use puzzles::tiles::{Reading, Setting, Settings, Size};
///
/// let mut options = Settings::default();
/// options.size = Some(Size::new(2, 1));
/// let reading = Reading::new("Top,Right,Bottom,Left\nA,b,C,d\nB,B,c,a", &options)?;
/// assert_eq!(reading.value(Setting::Match), "halves");
/// assert!(reading.assumed().contains(&Setting::Match));
/// # Ok::<(), puzzles::tiles::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reading {
    assembled: Assembled,
    /// What was read, so that it can be read in other ways.
    text: String,
    options: Settings,
}

/// Another value for a setting, which a diagnosis tries. It prints as a line of a tile file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rereading {
    /// The setting.
    pub setting: Setting,
    /// Its value.
    pub value: String,
}

impl Reading {
    /// Reads a tile file or a viewer link. `options` win over the settings in the text. A text
    /// that can be read in two ways is refused.
    pub fn new(text: &str, options: &Settings) -> Result<Self, ReadError> {
        let reading = Self::tentative(text, options)?;
        refuse_ambiguity(&reading.assembled)?;
        Ok(reading)
    }

    /// Like [`Self::new`], but where the labels look like halves or the edges seem to be in another
    /// order, that is only among the [`warnings`](Self::warnings).
    pub fn tentative(text: &str, options: &Settings) -> Result<Self, ReadError> {
        Ok(Self {
            assembled: read(text, options)?,
            text: text.into(),
            options: options.clone(),
        })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.assembled.puzzle
    }

    /// The settings that neither the text nor an option gave, which text for people calls guessed.
    /// `wrap`, `use`, `missing` and `flip` are never among them: without them, a puzzle is of the
    /// usual kind.
    pub fn assumed(&self) -> &[Setting] {
        &self.assembled.assumed
    }

    /// What else was guessed, such as that a line is a title.
    pub fn notes(&self) -> &[Note] {
        &self.assembled.notes
    }

    /// The value that a setting has, given or not, as a file would have it. Placements are
    /// divided by semicolons, and a link is among them.
    pub fn value(&self, setting: Setting) -> String {
        fmt::from_fn(|f| self.assembled.write_value(setting, f)).to_string()
    }

    /// The signs of a typing mistake or a wrong guess. A proof that there is no solution comes last.
    pub fn warnings(&self) -> Vec<Warning> {
        let puzzle = self.puzzle();
        let frame = match self.assembled.other_order() {
            Some((order, label)) => Some(Warning::OtherOrder {
                order: order.to_string(),
                in_words: order.in_words(),
                label: puzzle.name(label).into(),
            }),
            None if self.assembled.is_assumed(Setting::Border) => Warning::near_frame(puzzle),
            None => None,
        };
        let halves = (self.assembled.like_halves.clone()).map(|(a, b)| Warning::LikeHalves(a, b));
        let guessed = frame.into_iter().chain(halves);
        guessed.chain(Warning::find(puzzle)).collect()
    }

    /// The other puzzles that the text could mean, each with the one setting that gives it. Each
    /// is read only when it is asked for.
    pub(crate) fn alternatives(&self) -> impl Iterator<Item = (Rereading, Puzzle)> {
        self.other_values()
            .into_iter()
            .filter_map(|(setting, value)| {
                let mut options = self.options.clone();
                options.set(setting, &value).ok()?;
                let puzzle = read(&self.text, &options).ok()?.puzzle;
                (puzzle != *self.puzzle()).then_some((Rereading { setting, value }, puzzle))
            })
    }

    /// Other values for the settings that were guessed, and for `match`.
    fn other_values(&self) -> Vec<(Setting, String)> {
        let (puzzle, is_assumed) = (self.puzzle(), |setting| self.assembled.is_assumed(setting));
        let mut values = Vec::new();
        let mut add = |setting, value: &dyn ToString| values.push((setting, value.to_string()));
        match puzzle.matching() {
            Matching::Same => add(Setting::Match, &Matching::Halves),
            Matching::Halves if is_assumed(Setting::Match) => add(Setting::Match, &Matching::Same),
            _ => {}
        }
        if is_assumed(Setting::Case) {
            add(Setting::Case, &"matters");
            add(Setting::Case, &"ignored");
        }
        if is_assumed(Setting::Border) {
            add(Setting::Border, &"none");
        }
        if is_assumed(Setting::Order) && puzzle.shape() == Shape::Square {
            (Order::OTHERS.iter()).for_each(|order| add(Setting::Order, order));
        }
        if !puzzle.placements().is_empty() {
            add(Setting::Place, &"none");
        }
        if is_assumed(Setting::Size) {
            let cells = puzzle.topology().cells();
            for rows in (2..puzzle.size().rows).filter(|&rows| cells.is_multiple_of(rows)) {
                add(Setting::Size, &Size::new(cells / rows, rows));
            }
        }
        values
    }

    fn describe_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzle, board) = (self.puzzle(), self.puzzle().topology());
        let tiles = puzzle.tiles().len();
        let plural = if tiles == 1 { "" } else { "s" };
        match puzzle.shape() {
            Shape::Square => write!(f, "{tiles} tile{plural} on ")?,
            shape => write!(f, "{tiles} {shape}{plural} on ")?,
        }
        match board.outline() {
            Outline::Drawn => write!(f, "a drawn board of {} cells", board.cells())?,
            Outline::Triangle(side) => write!(f, "a triangle of side {side}")?,
            Outline::Hexagon(side) => write!(f, "a hexagon of side {side}")?,
            outline => write!(f, "{outline}")?,
        }
        write!(
            f,
            "{}{}",
            self.mark(Setting::Size),
            self.mark(Setting::Board)
        )?;
        if board.wraps() {
            write!(f, ", which wraps")?;
        }
        match puzzle.usage() {
            Usage::All => {}
            Usage::Some => write!(f, "; each is used at most once")?,
            Usage::Any => write!(f, "; each is used as often as wanted")?,
        }
        match puzzle.missing() {
            0 => Ok(()),
            1 => write!(f, "; 1 cell stays empty"),
            cells => write!(f, "; {cells} cells stay empty"),
        }
    }

    fn describe_rules(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzle = self.puzzle();
        let name = |label| excerpt(puzzle.name(label));
        let with_other_half = |one| {
            let other = puzzle.partners(one).iter().find(|&&other| other != one)?;
            Some((one, *other))
        };
        match (puzzle.matching(), puzzle.labels().find_map(with_other_half)) {
            (Matching::Same, _) => write!(f, "equal labels meet")?,
            (Matching::Pairs(_), _) => write!(f, "the listed pairs meet")?,
            (Matching::Halves, None) => write!(f, "halves meet")?,
            (Matching::Halves, Some((one, other))) => {
                write!(f, "halves meet, such as {} and {}", name(one), name(other))?;
            }
        }
        let turn = if puzzle.rotates() {
            "turn"
        } else {
            "do not turn"
        };
        write!(
            f,
            "{}; tiles {turn}{}",
            self.mark(Setting::Match),
            self.mark(Setting::Rotate)
        )?;
        if puzzle.flips() {
            write!(f, "; they may be turned over")?;
        } else if puzzle.inventory().has_backs() {
            write!(f, "; they may have two faces")?;
        }
        match puzzle.border() {
            Some(label) => write!(f, "; border {}", name(label))?,
            None if puzzle.has_border() => write!(f, "; a border of several labels")?,
            None => write!(f, "; no border")?,
        }
        write!(f, "{}", self.mark(Setting::Border))
    }

    fn mark(&self, setting: Setting) -> &'static str {
        if self.assembled.is_assumed(setting) {
            " (guessed)"
        } else {
            ""
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe_board(f)?;
        write!(f, "; ")?;
        self.describe_rules(f)?;
        if self.assembled.is_assumed(Setting::Order) {
            write!(f, "; edges clockwise (guessed)")?;
        } else if !self.assembled.order.is_clockwise() {
            write!(f, "; edges {}", self.assembled.order)?;
        }
        if self.assembled.is_assumed(Setting::Case) {
            write!(f, "; letter case {} (guessed)", self.assembled.case)?;
        }
        if !self.puzzle().placements().is_empty() {
            write!(f, "; {} placed", self.puzzle().placements().len())?;
        }
        self.notes()
            .iter()
            .try_for_each(|note| write!(f, "; {note}"))
    }
}

impl fmt::Display for Rereading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.setting, self.value)
    }
}

/// Reads by the grammar if that gives a puzzle, and else by the importer, whose errors are the
/// more helpful.
fn read(text: &str, options: &Settings) -> Result<Assembled, ReadError> {
    if grammar::is_worth_trying(text)
        && let Ok(document) = grammar::parse(text, options)
        && let Ok(assembled) = assemble(document)
    {
        return Ok(assembled);
    }
    let (document, culprits) = import(text, options)?;
    assemble(document).map_err(|error| culprits.locate(error, text, options))
}

fn refuse_ambiguity(assembled: &Assembled) -> Result<(), ReadError> {
    let ambiguity = assembled.ambiguity().map(FormatError::from);
    ambiguity.map_or(Ok(()), |error| Err(ReadError::whole(error)))
}

impl Puzzle {
    /// Reads a tile file or a viewer link, as [`Reading`] does with no options.
    /// [`Puzzle::guesses`] has what was guessed.
    ///
    /// ```
    /// let puzzle = puzzles::tiles::Puzzle::parse("size: 2x1\n0 1 0 0\n0 0 0 -1")?;
    /// assert_eq!(puzzle.guesses(), ["match: halves", "rotate: yes", "border: 0", "order: NESW"]);
    /// # Ok::<(), puzzles::tiles::ReadError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let assembled = read(text, &Settings::default())?;
        refuse_ambiguity(&assembled)?;
        Ok(assembled.puzzle)
    }

    /// Reads only the strict grammar in which a puzzle prints, and so guesses nothing. The manual
    /// has that grammar.
    ///
    /// ```
    /// use puzzles::tiles::Puzzle;
    ///
    /// let typed = "Top,Right,Bottom,Left\nA,b,C,d";
    /// assert!(Puzzle::parse_strict(typed).is_err());
    /// let puzzle = Puzzle::parse(typed)?;
    /// assert_eq!(Puzzle::parse_strict(&puzzle.to_string())?, puzzle);
    /// # Ok::<(), puzzles::tiles::ReadError>(())
    /// ```
    pub fn parse_strict(text: &str) -> Result<Self, ReadError> {
        let document = grammar::parse(text, &Settings::default())
            .map_err(|(error, line)| ReadError::within(error, text, line))?;
        let assembled = assemble(document).map_err(ReadError::whole)?;
        if assembled.is_assumed(Setting::Case) {
            let error = FormatError::Grammar("`case` where labels mix letter cases");
            return Err(ReadError::whole(error));
        }
        Ok(assembled.puzzle)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(text)
    }
}
