//! From what a file says to a puzzle, with a guess for each setting that it leaves out.

use std::cell::LazyCell;
use std::fmt::{self, Write};

use super::board_shape::BoardShape;
use super::document::{Cells, Document, Faces};
use super::error::{Ambiguity, FormatError};
use super::guess::{self, LabelCounts};
use super::link::Link;
use super::note::Note;
use super::order::Order;
use super::setting::Setting;
use super::settings::{Settings, overlay};
use super::spelling::{join_border, read_labels, respell_numbers, settle_case};
use super::values::{Border, Case, switch};
use crate::tiles::lint::Contradiction;
use crate::tiles::model::halves::{BLANK, Notation};
use crate::tiles::model::{Builder, Label, Matching, Puzzle, PuzzleError, Shape};
use crate::tiles::tuning::guess::{TILES_FOR_A_FRAME, TILES_FOR_A_FRAME_OF_0};

/// A puzzle, and how it came from its text.
#[derive(Clone, Debug)]
pub(super) struct Assembled {
    pub puzzle: Puzzle,
    /// In the order of [`Setting::ALL`].
    pub assumed: Vec<Setting>,
    pub notes: Vec<Note>,
    pub order: Order,
    pub case: Case,
    /// Two labels that look like halves, although equal labels were guessed to meet.
    pub like_halves: Option<(String, String)>,
}

pub(super) fn assemble(document: Document) -> Result<Assembled, FormatError> {
    let Document {
        settings: mut given,
        tiles,
        mut notes,
    } = document;
    let link = given.link.take();
    let link = link.as_deref().map(Link::parse).transpose()?;
    if let Some(link) = link.as_ref().filter(|_| given.board.is_none()) {
        given.size.get_or_insert(link.size());
    }
    let mut builder = match &link {
        Some(link) if tiles.is_empty() => link.puzzle(&mut given)?,
        _ => read_labels(builder_of(&tiles, given.order)?, &mut notes),
    };
    let shape = builder
        .tiles
        .first()
        .map_or(Shape::Square, |tile| tile.shape());
    let mut assumed = assumed_settings(&given, shape);

    join_border(&builder, &mut given);
    respell_numbers(&builder, &mut given);
    // This must look at the labels before they may be put in lower case.
    let is_open = given.matching.is_none() && given.case.is_none();
    let halves_by_case = is_open.then(|| guess::halves_by_case(&builder)).flatten();
    let (case, is_case_guessed) = settle_case(&mut builder, &mut given);
    let builder = with_board(builder, &given, shape)?;
    let (board, rotate) = (builder.topology()?, given.rotate.unwrap_or(true));
    let border = given.border.take().unwrap_or_else(|| {
        guess::border(&builder, &board, rotate).map_or(Border::None, Border::Label)
    });
    let counts = LazyCell::new(|| {
        LabelCounts::of(&builder).without(match &border {
            Border::Label(name) => Some(name),
            _ => None,
        })
    });
    let matching = given.matching.take().unwrap_or_else(|| counts.matching());
    let like_halves = (assumed.contains(&Setting::Match) && matching == Matching::Same)
        .then(|| halves_by_case.or_else(|| counts.like_halves()))
        .flatten();
    // Where case tells the halves apart, it is part of `match`.
    if is_case_guessed
        && (matching != Matching::Halves || counts.halves().notation() != Notation::Case)
    {
        assumed.push(Setting::Case);
    }

    // They borrow the builder and the border.
    drop(counts);
    let builder = builder.matching(matching).rotate(rotate);
    let mut puzzle = match border {
        Border::None => builder,
        Border::Label(name) => builder.border(name),
        Border::Frame(names) => builder.frame(names),
    }
    .build()?;
    let mut linked = match &link {
        Some(link) if tiles.is_empty() => link.own_placements(&mut puzzle),
        Some(link) if !given.drop_placements => link.placements(&mut puzzle)?,
        _ => Vec::new(),
    };
    if given.drop_placements {
        linked.clear();
    }
    let placements = overlay(linked, &given.placements, puzzle.usage());
    let mut assembled = Assembled {
        puzzle: puzzle.with_placements(placements)?,
        assumed,
        notes,
        order: given.order.unwrap_or(Order::of_shape(shape)),
        case,
        like_halves,
    };
    assembled.puzzle.origin.guesses = assembled.guesses();
    Ok(assembled)
}

/// The tiles, with each word of the text as a label.
fn builder_of<'a>(tiles: &[Faces<'a>], order: Option<Order>) -> Result<Builder, FormatError> {
    let order = order.filter(|order| !order.is_clockwise());
    let clockwise = |edges: &Cells<'a>| {
        let mut edges = edges.clone();
        order.inspect(|order| order.arrange(&mut edges));
        edges
    };
    let mut builder = Builder::default();
    // Most puzzles have no more labels, and so need no second allocation.
    builder.names.reserve(14);
    builder.tiles.reserve(tiles.len());
    for Faces { front, back } in tiles {
        match (back, order) {
            (_, Some(order)) if front.len() != 4 => return Err(FormatError::OrderOfSquares(order)),
            (Some(back), _) => builder = builder.two_faced(clockwise(front), clockwise(back)),
            (None, Some(_)) => builder.add_tile(&clockwise(front)),
            (None, None) => builder.add_tile(front),
        }
    }
    Ok(builder)
}

/// The settings that are not given, of those that a reader of the tiles alone would wonder about.
fn assumed_settings(given: &Settings, shape: Shape) -> Vec<Setting> {
    let board = match shape {
        Shape::Square => Setting::Size,
        _ => Setting::Board,
    };
    let settings = [
        (board, given.size.is_some() || given.board.is_some()),
        (Setting::Match, given.matching.is_some()),
        (Setting::Rotate, given.rotate.is_some()),
        (Setting::Border, given.border.is_some()),
        (Setting::Order, given.order.is_some()),
    ];
    let absent = settings.into_iter().filter(|&(_, is_given)| !is_given);
    absent.map(|(setting, _)| setting).collect()
}

/// Adds the board, and the settings that say how the tiles fill it.
fn with_board(
    mut builder: Builder,
    given: &Settings,
    shape: Shape,
) -> Result<Builder, FormatError> {
    if builder.tiles.is_empty() {
        return Err(PuzzleError::NoTiles.into());
    }
    if let Some(size) = given.size {
        builder = builder.size(size);
    }
    if let Some(board) = &given.board {
        builder = builder.board(board.topology(shape)?);
    }
    Ok(builder
        .wrap(given.wrap.unwrap_or(false))
        .flip(given.flip.unwrap_or(false))
        .usage(given.usage.unwrap_or_default())
        .missing(given.missing.unwrap_or(0)))
}

impl Assembled {
    pub fn is_assumed(&self, setting: Setting) -> bool {
        self.assumed.contains(&setting)
    }

    /// Writes the value that a setting has, given or not.
    pub fn write_value(&self, setting: Setting, out: &mut impl Write) -> fmt::Result {
        let puzzle = &self.puzzle;
        match setting {
            Setting::Size => write!(out, "{}", puzzle.size()),
            Setting::Board => write!(out, "{}", BoardShape::of(puzzle.topology())),
            Setting::Wrap => out.write_str(switch(puzzle.topology().wraps())),
            Setting::Use => write!(out, "{}", puzzle.usage()),
            Setting::Missing => write!(out, "{}", puzzle.missing()),
            Setting::Match => write!(out, "{}", puzzle.matching()),
            Setting::Rotate => out.write_str(switch(puzzle.rotates())),
            Setting::Flip => out.write_str(switch(puzzle.flips())),
            Setting::Border => write!(out, "{}", Border::of(puzzle)),
            Setting::Order => write!(out, "{}", self.order),
            Setting::Case => write!(out, "{}", self.case),
            Setting::Place | Setting::Link => {
                let placements = puzzle.placements().iter().map(ToString::to_string);
                out.write_str(&Vec::from_iter(placements).join("; "))
            }
        }
    }

    fn guesses(&self) -> Vec<String> {
        let line = |&setting: &Setting| {
            let mut line = String::with_capacity(24);
            line.extend([setting.name(), ": "]);
            // A string takes any text.
            let _ = self.write_value(setting, &mut line);
            line
        };
        let notes = self.notes.iter().map(Note::to_string);
        self.assumed.iter().map(line).chain(notes).collect()
    }

    /// Another order in which a label makes a frame, if no order was given and there is no sound
    /// frame as it is.
    pub fn other_order(&self) -> Option<(Order, Label)> {
        let puzzle = &self.puzzle;
        let lacks_frame = || match puzzle.border() {
            None => self.is_assumed(Setting::Border),
            Some(_) => Contradiction::find(puzzle).is_some(),
        };
        (self.is_assumed(Setting::Order) && lacks_frame()).then(|| guess::framing_order(puzzle))?
    }

    /// A guess that is too likely to be wrong. A search would answer a question that was not meant.
    pub fn ambiguity(&self) -> Option<Ambiguity> {
        if let Some((one, other)) = self.like_halves.clone() {
            return Some(Ambiguity::Halves(one, other));
        }
        let tiles = self.puzzle.tiles().len();
        let is_likely = |name: &str| {
            tiles >= TILES_FOR_A_FRAME || tiles >= TILES_FOR_A_FRAME_OF_0 && name == BLANK
        };
        let mut names = self.puzzle.labels().map(|label| self.puzzle.name(label));
        if !self.is_assumed(Setting::Border) || !names.any(is_likely) {
            return None;
        }
        let (order, label) = self.other_order()?;
        let label = self.puzzle.name(label).to_owned();
        is_likely(&label).then_some(Ambiguity::OtherOrder { order, label })
    }
}
