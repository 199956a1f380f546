//! `tiles generate`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU16;
use std::str::FromStr;

use serde::Deserialize;
use web_time::SystemTime;

use super::fields;
use super::generated::GenerateReport;
use super::print::{Printout, sheet};
use crate::command::InputError;
use crate::tiles::format::BoardShape;
use crate::tiles::model::{Matching, Puzzle, PuzzleError, Shape, Size, Topology, Usage};
use crate::tiles::{Generate, Harden, Length, PairUp, Pairs, Paper, Rate};
use crate::{Budget, Outcome, Solver};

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
    /// Whether to look for a unique puzzle that is hard for a person.
    pub hard: bool,
    /// CSV with a question and its answer on each line. Each pair then goes on one joint, of the
    /// smallest board that holds them unless one is given, and the solution is unique.
    pub pairs: Option<String>,
    /// Whether to lay the tiles out on pages.
    pub svg: bool,
    /// Whether to do that, and draw a page with the solution.
    pub key: bool,
    /// The size of the paper.
    #[serde(deserialize_with = "fields::optional")]
    pub paper: Option<Paper>,
    /// The length of a tile's edge on the paper.
    #[serde(deserialize_with = "fields::optional")]
    pub tile_size: Option<Length>,
    /// A title for the first page and the key. The default is that of the pairs.
    pub title: Option<String>,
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

impl GenerateOptions {
    /// Makes a puzzle.
    pub fn run(&self, budget: &Budget) -> Result<GenerateReport, InputError> {
        let budget = budget.clone().start_clock();
        // In a browser the hasher has no random keys, and only the time differs between runs.
        let fresh = || RandomState::new().hash_one(SystemTime::now()) % 1_000_000;
        let seed = self.seed.unwrap_or_else(fresh);
        let read = |text| {
            Pairs::parse(text).map_err(|error| InputError::in_text(text, &error).in_option("pairs"))
        };
        let pairs = self.pairs.as_deref().map(read).transpose()?;
        let Outcome { found, end, .. } = match &pairs {
            Some(pairs) => self.pair_up(pairs)?.seed(seed).solve(&budget),
            None => self.make(seed, &budget)?,
        };
        let mut report = GenerateReport {
            end,
            difficulty: None,
            printout: Printout::default(),
            puzzle: found,
            seed,
            is_unique: self.unique || self.hard || pairs.is_some(),
            is_from_pairs: pairs.is_some(),
        };
        let Some(puzzle) = &report.puzzle else {
            return Ok(report);
        };
        if self.hard {
            report.difficulty = Rate::new(puzzle).solve(&budget).found;
        }
        if self.svg || self.key {
            let title = self
                .title
                .as_deref()
                .or(pairs.as_ref().and_then(Pairs::title));
            let sheet =
                sheet(puzzle, self.paper, self.tile_size, title).footnote(&format!("Seed {seed}"));
            let (printout, end) = Printout::of(&sheet, puzzle, self.key, &budget)?;
            report.printout = printout;
            report.end = end.filter(|end| end.is_stopped()).unwrap_or(report.end);
        }
        Ok(report)
    }

    fn make(&self, seed: u64, budget: &Budget) -> Result<Outcome<Option<Puzzle>>, InputError> {
        let refuse = |error| InputError::new(error).in_option("hard");
        let generate = self.generator()?.seed(seed);
        if self.hard {
            Harden::check(self.topology()?.cells(), self.usage.unwrap_or_default())
                .map_err(refuse)?;
        }
        let outcome = generate.solve(budget);
        match &outcome.found {
            Some(puzzle) if self.hard => {
                let harden = Harden::new(puzzle).map_err(refuse)?;
                Ok(harden.seed(seed).solve(budget).map(Some))
            }
            _ => Ok(outcome),
        }
    }

    fn pair_up<'a>(&self, pairs: &'a Pairs) -> Result<PairUp<'a>, InputError> {
        let others = [
            ("labels", self.labels.is_some()),
            ("match", self.matching.is_some()),
            (
                "border",
                self.border.is_some_and(|it| it != NewBorder::Blank),
            ),
            ("wrap", self.wrap == Some(true)),
            ("flip", self.flip == Some(true)),
            ("two_faced", self.two_faced),
            ("use", self.usage.is_some_and(|it| it != Usage::All)),
            ("spare", self.spare.is_some()),
            ("missing", self.missing > 0),
            ("hard", self.hard),
        ];
        if let Some((name, _)) = others.into_iter().find(|&(_, is_given)| is_given) {
            return Err(
                InputError::new("this has no meaning together with `pairs`").in_option(name)
            );
        }
        let board = match self.size.is_some() || self.board.is_some() {
            true => self.topology()?,
            false => PairUp::smallest_board(pairs, self.shape.unwrap_or_default())
                .map_err(InputError::new)?,
        };
        let pair_up = PairUp::new(pairs, board).map_err(InputError::new)?;
        Ok(pair_up.rotate(self.rotate.unwrap_or(true)))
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
            .unique(self.unique || self.hard);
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
