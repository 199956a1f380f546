//! Why some tiles and settings are not a puzzle.

use super::limits::{MAX_CELLS, MAX_LABEL_LENGTH, MAX_LABELS, MAX_TILES};
use super::outline::Outline;
use super::piece::Placement;
use super::shape::Shape;
use super::size::Size;
use crate::text::excerpt;

/// Why some tiles and settings are not a puzzle. A puzzle with no solution is still valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// No tile was given.
    #[error("there are no tiles")]
    NoTiles,
    /// The board has no cell.
    #[error("the board has no cells")]
    NoCells,
    /// There are too many tiles, or too many cells for tiles that are not reused.
    #[error("the board is past the limit of {MAX_TILES} tiles")]
    TooLarge,
    /// There are too many cells even for tiles that are reused.
    #[error("the board is past the limit of {MAX_CELLS} cells")]
    TooManyCells,
    /// There are too many different labels.
    #[error("the tiles are past the limit of {MAX_LABELS} different labels")]
    TooManyLabels,
    /// A label has no name.
    #[error("an edge has an empty label")]
    EmptyLabel,
    /// A label is too long.
    #[error("the label `{}` is past the limit of {MAX_LABEL_LENGTH} characters", excerpt(.0))]
    LongLabel(String),
    /// A label of a puzzle that is to be generated could steer the terminal that it is printed on.
    #[error("the label `{}` has a control character", excerpt(.0))]
    ControlCharacter(String),
    /// The list of pairs that meet is empty.
    #[error("`match` lists no labels that meet")]
    NoPairs,
    /// A tile has a number of edges that no shape has, or not as many as the first tile.
    #[error("tile {} has {edges} edges, but all must have three, or four, or six", tile + 1)]
    Edges {
        /// The tile, from 0.
        tile: usize,
        /// How many edges one of its faces has.
        edges: usize,
    },
    /// The tiles do not have the shape of the board's cells.
    #[error("{}", wrong_shape(*shape, *outline))]
    WrongShape {
        /// The shape of the tiles.
        shape: Shape,
        /// The board.
        outline: Outline,
    },
    /// A cell lies outside its drawing, or a hexagon lies half on another's place.
    #[error("the cell in row {}, column {} is off the grid that the others lie on", row.saturating_add(1), column.saturating_add(1))]
    OffGrid {
        /// Its row, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
    },
    /// No board was given, and no named board, or more than one, has this many cells.
    #[error("{}", no_board(*shape, *tiles, *missing))]
    #[non_exhaustive]
    NoBoard {
        /// The shape of the tiles.
        shape: Shape,
        /// How many tiles there are.
        tiles: usize,
        /// How many cells are to stay empty.
        missing: usize,
    },
    /// There are more or fewer tiles than the board takes.
    #[error("{}", wrong_count(*outline, *cells, *missing, *tiles))]
    #[non_exhaustive]
    WrongCount {
        /// The board that was given.
        outline: Outline,
        /// How many cells it has.
        cells: usize,
        /// How many of them are to stay empty.
        missing: usize,
        /// How many tiles there are.
        tiles: usize,
    },
    /// No cell would hold a tile.
    #[error("`missing: {missing}` leaves no tile on a board of {cells} cells")]
    AllMissing {
        /// How many cells are to stay empty.
        missing: usize,
        /// How many there are.
        cells: usize,
    },
    /// A frame does not have one label for each outer side.
    #[error(
        "`border` has {labels} labels, but takes one, or one for each of the {sides} outer sides"
    )]
    FrameLength {
        /// How many labels were given.
        labels: usize,
        /// How many sides are outside.
        sides: usize,
    },
    /// A size and a board of another size were both given.
    #[error("`size` and `board` both give the board; keep one of them")]
    SizeAndBoard,
    /// A board that is no rectangle of squares is to wrap.
    #[error("`wrap` needs a rectangle of squares, which this `board` is not")]
    WrapsOutline,
    /// A board that wraps is to have a border.
    #[error("`wrap` leaves no outside for a `border`")]
    WrapsBorder,
    /// Tiles are to flip, but one has a second face of its own.
    #[error("`flip` shows a tile's mirror image on its back, but tile {} has two faces of its own", .0 + 1)]
    FlipsTwoFaces(usize),
    /// A placement, and what is wrong with it.
    #[error("cannot place {0}: {1}")]
    Placement(Placement, PlacementError),
}

/// Why a tile cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum PlacementError {
    #[error("there is no such tile")]
    NoTile,
    #[error("that row and column are not on the board")]
    NoCell,
    #[error("a tile has 0 to {} turns", .0.turns() - 1)]
    Turns(Shape),
    #[error("the tiles of this puzzle do not turn")]
    Upright,
    #[error("that tile has one face")]
    OneFace,
    #[error("that tile is already placed")]
    TileTaken,
    #[error("that cell already has a tile")]
    CellTaken,
    #[error("that is past the limit of {MAX_TILES} placed tiles")]
    TooMany,
    #[error("the cells that are left stay empty")]
    StaysEmpty,
}

fn wrong_shape(shape: Shape, outline: Outline) -> String {
    match outline {
        Outline::Rectangle(_) => format!(
            "`size` gives a rectangle of squares, but the tiles are {shape}s; give `board` in its place"
        ),
        Outline::Drawn => format!("the tiles are {shape}s, but the cells of `board` are not"),
        _ if shape == Shape::Square => {
            format!("`board: {outline}` takes triangles or hexagons, but the tiles are squares")
        }
        _ => format!("the tiles are {shape}s, but the cells of `board: {outline}` are not"),
    }
}

fn no_board(shape: Shape, tiles: usize, missing: usize) -> String {
    let cells = tiles + missing;
    let what = match (shape, missing) {
        (Shape::Square, 0) => format!("{tiles} tiles"),
        (_, 0) => format!("{tiles} {shape}s"),
        _ => format!("{tiles} tiles and {missing} missing"),
    };
    if let [one, other] = Outline::all_with(shape, cells).collect::<Vec<_>>()[..] {
        return format!("{what} make two boards: give `board: {one}` or `board: {other}`");
    }
    let around = (1..).flat_map(|off| [cells + off, cells.saturating_sub(off).max(1)]);
    let (nearest, outline) = around
        .filter_map(|cells| Some((cells, Outline::all_with(shape, cells).next()?)))
        .next()
        .expect("there are boards of ever more cells");
    let setting = if shape == Shape::Square {
        "size"
    } else {
        "board"
    };
    let mend = match nearest > cells {
        true => format!("if some are lost, add `missing: {}`", nearest - tiles),
        false => format!("if some are spare, add `use: some` and `{setting}: {outline}`"),
    };
    let should = nearest.saturating_sub(missing);
    if shape != Shape::Square {
        return format!(
            "{what} make no triangle and no hexagon: check that there should not be {should}, or draw the `board`; {mend}"
        );
    }
    let rows = (1..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows));
    let size = rows.map_or(Size::new(cells, 1), |rows| Size::new(cells / rows, rows));
    format!(
        "{what} do not make a square: check that there should not be {should}, or give the size, as in `size: {size}`; {mend}"
    )
}

fn wrong_count(outline: Outline, cells: usize, missing: usize, tiles: usize) -> String {
    let board = match outline {
        Outline::Rectangle(size) => format!("a {size} board"),
        Outline::Drawn => "the board".into(),
        _ => format!("`board: {outline}`"),
    };
    let empty = match missing {
        0 => String::new(),
        _ => format!(" with {missing} missing"),
    };
    let takes = cells - missing;
    let mend = match tiles < takes {
        true => format!(
            "if some are lost, add `missing: {}`, and if they may be reused, `use: any`",
            cells - tiles
        ),
        false => "if some are spare, add `use: some`".into(),
    };
    format!("{board}{empty} takes {takes} tiles, not {tiles}; {mend}")
}
