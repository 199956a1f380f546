//! The settings of a tile file, which a caller may also give.

use std::fmt;

use rustc_hash::FxHashSet;

use super::board_shape::BoardShape;
use super::error::FormatError;
use super::label::mixes_case;
use super::order::Order;
use super::setting::Setting;
use super::values::{Border, Case, switch, yes_or_no};
use super::words::{is_one_of, number};
use crate::tiles::model::{
    Matching, Outline, Placement, Puzzle, PuzzleError, Shape, Size, Topology, Usage,
};

/// The settings that are given, in a file or by a caller. They print as the lines of a file.
///
/// ```
/// use puzzles::tiles::{Setting, Settings, Size};
///
/// let mut settings = Settings::default();
/// settings.size = Some(Size::new(4, 6));
/// settings.set(Setting::Place, "5 at 2,3")?;
/// assert_eq!(settings.to_string(), "size: 4x6\nplace: 5 at 2,3\n");
/// # Ok::<(), puzzles::tiles::FormatError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The board, if it is a rectangle of squares.
    pub size: Option<Size>,
    /// Any other board.
    pub board: Option<BoardShape>,
    /// Whether opposite sides of the rectangle touch.
    pub wrap: Option<bool>,
    /// `use`: how often each tile is used.
    pub usage: Option<Usage>,
    /// How many cells stay empty.
    pub missing: Option<usize>,
    /// `match`: which labels meet.
    pub matching: Option<Matching>,
    /// Whether tiles may be turned.
    pub rotate: Option<bool>,
    /// Whether tiles may be turned over.
    pub flip: Option<bool>,
    /// What the outer edges must show.
    pub border: Option<Border>,
    /// The order of the edges on each line.
    pub order: Option<Order>,
    /// Whether letter case tells labels apart.
    pub case: Option<Case>,
    /// `place`: tiles that are placed, in addition to those of the file.
    pub placements: Vec<Placement>,
    /// `place: none`: whether the placements of the file, and of a link, are dropped.
    pub drop_placements: bool,
    /// A link to the e2.bucas.name viewer, whose tiles are placed.
    pub link: Option<String>,
}

impl Settings {
    /// The settings of a puzzle, so that nothing is left to a guess.
    pub fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.topology();
        let is_rectangle = matches!(board.outline(), Outline::Rectangle(_));
        let pairs = match puzzle.matching() {
            Matching::Pairs(pairs) => &pairs[..],
            _ => &[],
        };
        let paired = pairs.iter().flat_map(|(one, other)| [one.as_str(), other]);
        let names = puzzle.labels().map(|label| puzzle.name(label));
        Self {
            size: is_rectangle.then(|| board.size()),
            board: (!is_rectangle).then(|| BoardShape::of(board)),
            wrap: board.wraps().then_some(true),
            usage: Some(puzzle.usage()).filter(|&usage| usage != Usage::All),
            missing: Some(puzzle.missing()).filter(|&cells| cells > 0),
            matching: Some(puzzle.matching().clone()),
            rotate: Some(puzzle.rotates()),
            flip: puzzle.flips().then_some(true),
            border: Some(Border::of(puzzle)),
            order: Some(Order::of_shape(puzzle.shape())),
            case: mixes_case(names.chain(paired)).then_some(Case::Matters),
            placements: puzzle.placements().to_vec(),
            ..Self::default()
        }
    }

    /// Gives a setting a value, written as in a file. Placements add up, and any other setting
    /// keeps its last value.
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<(), FormatError> {
        self.replace(setting, value).map(drop)
    }

    /// The value of a setting as a file has it, if it is given. Of the placements, the last.
    pub fn get(&self, setting: Setting) -> Option<String> {
        fn text(value: Option<&impl ToString>) -> Option<String> {
            value.map(ToString::to_string)
        }
        let switch = |value: Option<bool>| value.map(|is_on| switch(is_on).into());
        match setting {
            Setting::Size => text(self.size.as_ref()),
            Setting::Board => text(self.board.as_ref()),
            Setting::Wrap => switch(self.wrap),
            Setting::Use => text(self.usage.as_ref()),
            Setting::Missing => text(self.missing.as_ref()),
            Setting::Match => text(self.matching.as_ref()),
            Setting::Rotate => switch(self.rotate),
            Setting::Flip => switch(self.flip),
            Setting::Border => text(self.border.as_ref()),
            Setting::Order => text(self.order.as_ref()),
            Setting::Case => text(self.case.as_ref()),
            Setting::Place => text(self.placements.last()),
            Setting::Link => self.link.clone(),
        }
    }

    /// Each value that is given for a setting. Only `place` has several.
    pub(crate) fn values(&self, setting: Setting) -> Vec<String> {
        if setting != Setting::Place {
            return Vec::from_iter(self.get(setting));
        }
        let dropped = self.drop_placements.then(|| "none".into());
        let placements = self.placements.iter().map(ToString::to_string);
        dropped.into_iter().chain(placements).collect()
    }

    /// Like [`Self::set`], and says whether that changed an earlier value.
    pub(super) fn replace(&mut self, setting: Setting, value: &str) -> Result<bool, FormatError> {
        fn put<T: PartialEq>(slot: &mut Option<T>, value: T) -> bool {
            let is_changed = slot.as_ref().is_some_and(|old| *old != value);
            *slot = Some(value);
            is_changed
        }
        let value = value.trim();
        let refuse = || FormatError::value(setting, value);
        let switch = || yes_or_no(value).ok_or_else(refuse);
        Ok(match setting {
            Setting::Size => put(&mut self.size, value.parse()?),
            Setting::Board => put(&mut self.board, value.parse()?),
            Setting::Wrap => put(&mut self.wrap, switch()?),
            Setting::Use => put(&mut self.usage, value.parse()?),
            Setting::Missing => put(&mut self.missing, number(value).ok_or_else(refuse)?),
            Setting::Match => put(&mut self.matching, value.parse()?),
            Setting::Rotate => put(&mut self.rotate, switch()?),
            Setting::Flip => put(&mut self.flip, switch()?),
            Setting::Border => put(&mut self.border, value.parse()?),
            Setting::Order => {
                let order = value.parse()?;
                (self.order.replace(order)).is_some_and(|old| !old.agrees_with(order))
            }
            Setting::Case => put(&mut self.case, value.parse()?),
            Setting::Link => put(&mut self.link, value.into()),
            Setting::Place if is_one_of(value, "none") => {
                (self.placements, self.drop_placements) = (Vec::new(), true);
                false
            }
            Setting::Place if self.placements.len() >= Puzzle::MAX_TILES => {
                return Err(PuzzleError::TooLarge.into());
            }
            Setting::Place => {
                self.placements.push(value.parse()?);
                false
            }
        })
    }

    /// These settings, completed by those of a file. `size` and `board` replace each other.
    pub(super) fn over(&self, mut file: Self) -> Self {
        if self.size.is_some() || self.board.is_some() {
            (file.size, file.board) = (self.size, self.board.clone());
        }
        if self.drop_placements {
            file.placements.clear();
        }
        let usage = self.usage.or(file.usage);
        Self {
            size: file.size,
            board: file.board,
            wrap: self.wrap.or(file.wrap),
            usage,
            missing: self.missing.or(file.missing),
            matching: self.matching.clone().or(file.matching),
            rotate: self.rotate.or(file.rotate),
            flip: self.flip.or(file.flip),
            border: self.border.clone().or(file.border),
            order: self.order.or(file.order),
            case: self.case.or(file.case),
            placements: overlay(file.placements, &self.placements, usage.unwrap_or_default()),
            drop_placements: self.drop_placements || file.drop_placements,
            link: self.link.clone().or(file.link),
        }
    }

    /// The board that `size` or `board` gives, for tiles of some shape. It does not wrap.
    pub(crate) fn topology(&self, shape: Shape) -> Result<Option<Topology>, FormatError> {
        match &self.board {
            Some(board) => board.topology(shape).map(Some),
            None => Ok(self.size.map(Topology::from)),
        }
    }
}

/// The placements `above`, after those of `below` whose cells and tiles they leave free.
pub(super) fn overlay(
    mut below: Vec<Placement>,
    above: &[Placement],
    usage: Usage,
) -> Vec<Placement> {
    if !below.is_empty() {
        let cells: FxHashSet<_> = above.iter().map(|it| (it.row, it.column)).collect();
        let used_up = above.iter().filter(|_| usage != Usage::Any);
        let tiles: FxHashSet<_> = used_up.map(|it| it.tile).collect();
        below.retain(|it| !cells.contains(&(it.row, it.column)) && !tiles.contains(&it.tile));
    }
    below.extend(above);
    below
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &setting in Setting::ALL {
            let mut values = self.values(setting).into_iter();
            values.try_for_each(|value| writeln!(f, "{setting}: {value}"))?;
        }
        Ok(())
    }
}
