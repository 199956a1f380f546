//! What can be wrong with a tile file.

use super::{Order, Setting};
use crate::text::{Located, excerpt};
use crate::tiles::Invalid;

/// Why a tile file was refused, and where.
pub type ReadError = Located<Fault>;

/// What is wrong with a tile file or a setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The tiles and settings do not make a puzzle.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The number of tiles is wrong, and a line that may be the reason was taken for text.
    #[error("{0}; this line was not read as a tile")]
    Skipped(Invalid),
    /// The text has NUL characters, as UTF-16 has when it is read as UTF-8.
    #[error("this is not plain text; save the file as UTF-8")]
    Binary,
    /// The line with this number is too long.
    #[error("line {0} is past the limit of {limit} MB for a line", limit = super::lines::MAX_LINE / 1_000_000)]
    LongLine(usize),
    /// A line has this many edges.
    #[error("a tile has 4 edges, but this line has {0}")]
    Edges(usize),
    /// A line lacks the tile number that the other lines have, or an edge.
    #[error("the other tiles have a number and 4 edges, but this line has {0} entries")]
    Entries(usize),
    /// The tiles are not squares, but have this many edges.
    #[error("these tiles have {}, but only square tiles, with four, are supported", shape(*.0))]
    NotSquares(usize),
    /// Each line has four entries, of which the first looks like a tile number.
    #[error(
        "these look like numbered tiles with three edges (triangles), which are not supported; \
         if the first column holds edges, add `order: NESW`"
    )]
    NumberedTriangles,
    /// Two tiles have this number.
    #[error("two tiles have the number {0}")]
    SameNumber(usize),
    /// A name is near that of a setting.
    #[error("there is no such setting; did you mean `{0}`?")]
    Misspelt(Setting),
    /// A setting cannot have this value.
    #[error("`{}` is not a value of `{setting}`, which takes {}", excerpt(value), setting.values())]
    Value {
        /// The setting.
        setting: Setting,
        /// What it was given.
        value: String,
    },
    /// A setting has two different values.
    #[error("the file has already given another `{0}`")]
    Conflict(Setting),
    /// The `match` setting has too many pairs.
    #[error("`match` is past the limit of {} pairs", super::settings::MAX_PAIRS)]
    TooManyPairs,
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
    /// What is wrong with a viewer link.
    #[error("cannot read the link: {0}")]
    Link(&'static str),
}

fn shape(edges: usize) -> String {
    match edges {
        1 => "one edge".into(),
        3 => "three edges (triangles)".into(),
        6 => "six edges (hexagons)".into(),
        super::cells::MOST.. => "dozens of edges".into(),
        _ => format!("{edges} edges"),
    }
}
