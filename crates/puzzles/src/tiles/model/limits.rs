//! The limits on a puzzle, which [`Puzzle`](crate::tiles::Puzzle) documents.

pub const MAX_TILES: usize = 10_000;
pub const MAX_CELLS: usize = 2048 * 2048;
pub const MAX_LABEL_LENGTH: usize = 100;
/// A label is 16 bits, and the searches add a few to a puzzle's own.
pub const MAX_LABELS: usize = 65_000;
/// Triangles and hexagons leave about half of the positions of their drawing unused.
pub const MAX_DRAWING: usize = 4 * MAX_CELLS;
