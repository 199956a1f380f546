//! What the reader of typed files takes for enough evidence. These decide which puzzle a file is
//! taken for, and all are by judgement.

/// Halves are guessed if one edge in this many is written as a half.
pub const EDGES_FOR_A_HALF: usize = 3;
/// Letter case is taken to be meant if one edge in this many has the rarer case.
pub const EDGES_FOR_THE_RARER_CASE: usize = 5;
/// Among fewer tiles a label can make a frame by chance, and `0` among fewer still.
pub const TILES_FOR_A_FRAME: usize = 16;
pub const TILES_FOR_A_FRAME_OF_0: usize = 9;
/// Among fewer tiles a label can be one slip from a frame by chance, or two slips.
pub const TILES_FOR_A_NEAR_FRAME: usize = 25;
pub const TILES_FOR_TWO_SLIPS: usize = 36;
/// Among fewer tiles, two in a row that are the same are no sign of a mistake.
pub const TILES_FOR_A_REPEAT: usize = 6;
/// In this many rows or fewer, a column of edges may count 1, 2, 3 by chance.
pub const FEW_ROWS: usize = 4;
/// A column of names may repeat one name in this many rows.
pub const ROWS_FOR_A_REPEAT: usize = 10;
/// How many tiles are tried in the cells of a link, to find which label each letter stands for.
pub const LINK_TRIES: usize = 20_000_000;
/// How many lines of text may stand above or below the tiles.
pub const MARGIN: usize = 30;
/// That fewer tiles fill a board is no reason to take the lines around them for text.
pub const TILES_FOR_A_SET: usize = 3;
