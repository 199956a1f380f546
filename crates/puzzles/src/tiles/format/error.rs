//! What can be wrong with a tile file or a setting.

use super::order::Order;
use super::setting::Setting;
use crate::Located;
use crate::text::excerpt;
use crate::tiles::model::{Outline, PuzzleError};

/// The most bytes in a line, which the longest link and the most pairs stay below.
pub(super) const MAX_LINE: usize = 4_000_000;
pub(super) const MAX_PAIRS: usize = 100_000;
/// More cells than any table of tiles has. The rest of a line is not cut.
pub(super) const MAX_COLUMNS: usize = 64;

/// Why a tile file was refused, and where.
pub type ReadError = Located<FormatError>;

/// An error, and the slice of the text that is to blame.
pub(super) type Blame<'a> = (FormatError, &'a str);

/// What is wrong with a tile file or a setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The tiles and settings do not make a puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// There are too few tiles, and a line that may be the reason was taken for text.
    #[error("{0}; this line was not read as a tile")]
    Skipped(PuzzleError),
    /// The text can be read in two ways.
    #[error(transparent)]
    Ambiguous(#[from] Ambiguity),
    /// The text is not in the strict grammar, which needs this.
    #[error("the strict grammar needs {0}")]
    Grammar(&'static str),
    /// The text has NUL characters, as UTF-16 has when it is read as UTF-8.
    #[error("this is not plain text; save the file as UTF-8")]
    Binary,
    /// The line with this number is too long.
    #[error("line {0} is past the limit of {limit} MB for a line", limit = MAX_LINE / 1_000_000)]
    LongLine(usize),
    /// A line has another number of edges than the others.
    #[error("the tiles have {usual} edges, but this line has {found}")]
    Edges {
        /// How many edges the others have.
        usual: usize,
        /// How many this one has.
        found: usize,
    },
    /// A line lacks the tile number that the other lines have, or an edge.
    #[error("the other tiles have a number and {edges} edges, but this line has {found} entries")]
    Entries {
        /// How many edges the others have.
        edges: usize,
        /// How many cells this line has.
        found: usize,
    },
    /// No shape has as many edges as the lines have.
    #[error("these tiles have {}, but a tile has three, four or six", edges(*.0))]
    NoShape(usize),
    /// No shape has this name.
    #[error("the shapes are `triangle`, `square` and `hexagon`")]
    UnknownShape,
    /// A column says how many copies there are of each tile.
    #[error(
        "this looks like a tile with a number of copies; give each copy a line of its own and drop \
         that column, or name the columns of the edges in a header row"
    )]
    Quantities,
    /// Brackets enclose some of the edges of each line, together with something else.
    #[error(
        "the brackets on this line would become part of its labels; take them out, or put each \
         label in quotes"
    )]
    Brackets,
    /// Two tiles have this number.
    #[error("two tiles have the number {0}")]
    SameNumber(usize),
    /// A line looks like a setting, but there is none of that name.
    #[error("there is no setting `{}`; {}", excerpt(name), advice(*near))]
    UnknownSetting {
        /// The name.
        name: String,
        /// The setting that may have been meant.
        near: Option<Setting>,
    },
    /// A setting cannot have this value.
    #[error("`{}` is not a value of `{setting}`, which takes {}", excerpt(value), setting.values())]
    Value {
        /// The setting.
        setting: Setting,
        /// What it was given.
        value: String,
    },
    /// A triangle of a drawing points the same way as one that it touches.
    #[error(
        "in `board`, the triangle in row {}, column {} must point the other way: `^` and `v` take \
         turns along each row and each column", row + 1, column + 1
    )]
    Pointing {
        /// Its row, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
    },
    /// `order` names the sides of a square, but the tiles have another shape.
    #[error("`order: {0}` is for squares; the edges of other tiles are clockwise")]
    OrderOfSquares(Order),
    /// A setting has two different values.
    #[error("the file has already given another `{0}`")]
    Conflict(Setting),
    /// The `match` setting has too many pairs.
    #[error("`match` is past the limit of {MAX_PAIRS} pairs")]
    TooManyPairs,
    /// What is wrong with a viewer link.
    #[error("cannot read the link: {0}")]
    Link(&'static str),
}

/// The two ways in which a text can be read. Each message names what decides.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Ambiguity {
    /// The first of four columns could number the tiles.
    #[error(
        "these could be numbered triangles, or squares; add the `board` of the triangles, as in \
         `board: triangle 3`, or `order: NESW` if the first column holds edges"
    )]
    NumberedTriangles,
    /// The first of six columns could number the tiles.
    #[error(
        "these could be hexagons, or numbered squares with a column more; add `order: clockwise` \
         for hexagons, or a header row such as `id top right bottom left note`"
    )]
    NumberedSquares,
    /// A comment names the sides in this order, with words that are labels too.
    #[error(
        "this comment could be a header row, or a tile that was taken out; add `order: {0}` if it \
         is a header, or else `order: NESW`"
    )]
    HeaderOrTile(Order),
    /// There is one tile too many, and the first is all numbers, as a program's header is.
    #[error(
        "{tiles} tiles are one more than {outline} takes; if this first line is a header, put `#` \
         before it, and if it is a tile, give the right board, or `use: some` if one is spare"
    )]
    FirstLine {
        /// How many tiles there are with that line.
        tiles: usize,
        /// The board that the others fill.
        outline: Outline,
    },
    /// A line has as many words as a tile, in a file that may have any number of tiles.
    #[error(
        "this could be a tile, or text; put `#` before it, or add `order: clockwise` if it is a tile"
    )]
    TextOrTile,
    /// A line has one word more or less than a tile, in a file that may have any number of tiles.
    #[error(
        "this could be text, or a tile with an edge too few or too many; put `#` before it if it is text"
    )]
    TextOrDamagedTile,
    /// The tiles make a frame, but only with their edges in another order.
    #[error(
        "the edges seem to be in the order {order} ({}), in which `{}` makes a frame; \
         add `order: {order}`, or `order: NESW` if they are clockwise from the top",
        order.in_words(), excerpt(label)
    )]
    OtherOrder {
        /// That order.
        order: Order,
        /// The label of the frame.
        label: String,
    },
    /// Nothing says which labels meet, and labels such as these two look like halves.
    #[error(
        "`{}` and `{}` look like two halves; add `match: halves` if they meet each other, or \
         `match: same` if each meets itself",
        excerpt(.0), excerpt(.1)
    )]
    Halves(String, String),
}

impl FormatError {
    pub(super) fn value(setting: Setting, value: &str) -> Self {
        let value = value.into();
        Self::Value { setting, value }
    }
}

fn edges(count: usize) -> String {
    match count {
        1 => "one edge".into(),
        MAX_COLUMNS.. => "dozens of edges".into(),
        _ => format!("{count} edges"),
    }
}

fn advice(near: Option<Setting>) -> String {
    match near {
        Some(near) => format!("did you mean `{near}`?"),
        None => "put `#` before this line if it is a remark".into(),
    }
}
