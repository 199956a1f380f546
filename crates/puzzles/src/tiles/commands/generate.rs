//! `tiles generate`.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU16;
use std::str::FromStr;

use serde::ser::Serializer;
use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use super::fields;
use crate::command::{AsText, InputError, Report, Status};
use crate::tiles::format::BoardShape;
use crate::tiles::model::{Matching, Puzzle, PuzzleError, Shape, Size, Topology, Usage};
use crate::tiles::{Generate, Sheet};
use crate::{Budget, End, Solver};

/// Asks for a new puzzle. Without a board it is 3x3, or nine triangles, or seven hexagons.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The board, if it is a rectangle of squares.
    #[serde(deserialize_with = "fields::optional")]
    pub size: Option<Size>,
    /// Any other board.
    #[serde(deserialize_with = "fields::optional")]
    pub board: Option<BoardShape>,
    /// The shape of the tiles, where it is not the one that the board suggests.
    #[serde(deserialize_with = "fields::optional")]
    pub shape: Option<Shape>,
    /// Whether opposite sides of the rectangle touch.
    #[serde(deserialize_with = "fields::switch")]
    pub wrap: Option<bool>,
    /// How many labels, or how many pairs of halves. The default gives few solutions.
    pub labels: Option<NonZeroU16>,
    /// Which labels meet.
    #[serde(rename = "match", deserialize_with = "fields::optional")]
    pub matching: Option<Matching>,
    /// Whether tiles may be turned.
    #[serde(deserialize_with = "fields::switch")]
    pub rotate: Option<bool>,
    /// Whether tiles may be turned over.
    #[serde(deserialize_with = "fields::switch")]
    pub flip: Option<bool>,
    /// Whether each tile has a second face.
    pub two_faced: bool,
    /// What the outer edges must show.
    #[serde(deserialize_with = "fields::optional")]
    pub border: Option<NewBorder>,
    /// How often each tile is used.
    #[serde(rename = "use", deserialize_with = "fields::optional")]
    pub usage: Option<Usage>,
    /// How many tiles are left over. It implies `use: some`.
    pub spare: Option<usize>,
    /// How many cells stay empty.
    pub missing: usize,
    /// Whether there must be only one distinct solution.
    pub unique: bool,
    /// The same seed gives the same puzzle. Without one, a new one is chosen and reported.
    pub seed: Option<u64>,
}

/// The border of a new puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NewBorder {
    /// `none`: the outer edges may show anything.
    None,
    /// `0`, all round.
    Blank,
    /// `labels`: a label of its own for each outer side.
    Labels,
}

impl FromStr for NewBorder {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match &*text.to_ascii_lowercase() {
            "none" => Ok(Self::None),
            "0" => Ok(Self::Blank),
            "labels" => Ok(Self::Labels),
            _ => Err(InputError::new("a new border is `none`, `0` or `labels`")),
        }
    }
}

/// The result of `generate`. Its text is the tile file, or nothing if no puzzle was found.
#[derive(Clone, Debug)]
pub struct GenerateReport {
    /// How the search ended.
    pub end: End,
    /// The puzzle.
    pub puzzle: Option<Puzzle>,
    seed: u64,
    is_unique: bool,
}

impl GenerateOptions {
    /// Makes a puzzle.
    pub fn run(&self, budget: &Budget) -> Result<GenerateReport, InputError> {
        // In a browser the hasher has no random keys, and only the time differs between runs.
        let fresh = || RandomState::new().hash_one(SystemTime::now()) % 1_000_000;
        let seed = self.seed.unwrap_or_else(fresh);
        let outcome = self.generator()?.seed(seed).solve(budget);
        Ok(GenerateReport {
            end: outcome.end,
            puzzle: outcome.found,
            seed,
            is_unique: self.unique,
        })
    }

    fn generator(&self) -> Result<Generate, InputError> {
        let matching = self.matching.clone().unwrap_or_default();
        if self.labels.is_some() && matches!(matching, Matching::Pairs(_)) {
            let error =
                InputError::new("leave this out, since the pairs of `match` name the labels");
            return Err(error.in_option("labels"));
        }
        let usage = match (self.usage, self.spare) {
            (None | Some(Usage::Some), Some(_)) => Usage::Some,
            (usage, None) => usage.unwrap_or_default(),
            _ => {
                return Err(
                    InputError::new("only `use: some` leaves tiles over").in_option("spare")
                );
            }
        };
        let generate = Generate::new(self.topology()?)
            .map_err(InputError::new)?
            .matching(matching)
            .rotate(self.rotate.unwrap_or(true))
            .flip(self.flip.unwrap_or(false))
            .two_faced(self.two_faced)
            .framed(self.border == Some(NewBorder::Blank))
            .labelled_frame(self.border == Some(NewBorder::Labels))
            .usage(usage)
            .missing(self.missing)
            .unique(self.unique);
        let generate = self.spare.into_iter().fold(generate, Generate::spare);
        let labels = self.labels.map(NonZeroU16::get);
        let generate = labels.into_iter().fold(generate, Generate::labels);
        generate.check().map_err(InputError::new)?;
        Ok(generate)
    }

    fn topology(&self) -> Result<Topology, InputError> {
        let board = match (self.size, &self.board, self.shape) {
            (Some(_), Some(_), _) => Err(PuzzleError::SizeAndBoard.into()),
            (None, Some(board), shape) => board.topology(shape.unwrap_or(board.likely_shape())),
            (size, None, None | Some(Shape::Square)) => Ok(size.unwrap_or(Size::new(3, 3)).into()),
            (None, None, Some(Shape::Triangle)) => {
                BoardShape::Triangle(3).topology(Shape::Triangle)
            }
            (None, None, Some(shape)) => BoardShape::Hexagon(2).topology(shape),
            (Some(size), None, Some(shape)) => {
                let outline = Topology::from(size).outline();
                Err(PuzzleError::WrongShape { shape, outline }.into())
            }
        };
        let board = board.map_err(InputError::new)?;
        match self.wrap {
            Some(true) => board.wrapped().map_err(InputError::new),
            _ => Ok(board),
        }
    }
}

impl GenerateReport {
    /// Why there is no puzzle, if there is none.
    pub fn remark(&self) -> Option<String> {
        self.puzzle.is_none().then(|| match &self.end {
            End::Stopped(why) => format!("No puzzle yet: {why}. More --labels make it quicker."),
            end => format!("No puzzle was found; try more --labels. The search was {end}."),
        })
    }

    /// The tiles as a page to print and cut out.
    pub fn svg(&self) -> Option<String> {
        self.puzzle.as_ref().map(|puzzle| Sheet::new(puzzle).svg())
    }
}

impl fmt::Display for GenerateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(puzzle) = &self.puzzle else {
            return Ok(());
        };
        let solutions = if self.is_unique {
            "one distinct solution"
        } else {
            "a solution"
        };
        write!(
            f,
            "# A puzzle with {solutions}, from seed {}.\n{puzzle}",
            self.seed
        )
    }
}

impl Serialize for GenerateReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            end: &'a End,
            seed: AsText<u64>,
            file: Option<AsText<&'a GenerateReport>>,
        }
        let json = Json {
            end: &self.end,
            seed: AsText(self.seed),
            file: self.puzzle.as_ref().map(|_| AsText(self)),
        };
        json.serialize(serializer)
    }
}

impl Report for GenerateReport {
    fn status(&self) -> Status {
        Status::after(&self.end, self.puzzle.is_some())
    }
}
