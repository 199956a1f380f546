//! A puzzle that is known to be well formed, which is all that the searches need.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::tiles::model::alphabet::Alphabet;
use crate::tiles::{Builder, Label, Matching, Side, Size, Tile};

/// A tile that must lie in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The tile's position in [`Puzzle::tiles`].
    pub tile: usize,
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// Its quarter turns clockwise, below 4, or `None` for any.
    pub turns: Option<u8>,
}

impl fmt::Display for Placement {
    /// The value of the `place` setting, which counts from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [tile, row, column] = [self.tile, self.row, self.column].map(|n| n.saturating_add(1));
        write!(f, "{tile} at {row},{column}")?;
        self.turns
            .map_or(Ok(()), |turns| write!(f, " turns {turns}"))
    }
}

/// An edge-matching puzzle: as many tiles as the board has cells, and the rules for laying them.
///
/// ```
/// use puzzles::tiles::{Matching, Puzzle, Size};
///
/// let puzzle = Puzzle::builder()
///     .size(Size::new(2, 1))
///     .matching(Matching::Halves)
///     .tile(["0", "cat/head", "0", "0"])
///     .tile(["0", "0", "0", "cat/tail"])
///     .build()?;
/// assert_eq!(puzzle.arrangements(), 32u8.into());
/// # Ok::<(), puzzles::tiles::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) alphabet: Arc<Alphabet>,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) size: Size,
    pub(crate) rotate: bool,
    pub(crate) border: Option<Label>,
    pub(crate) placements: Vec<Placement>,
}

impl Puzzle {
    /// The most tiles in a puzzle.
    pub const MAX_TILES: usize = 10_000;

    /// The most characters in the name of a label.
    pub const MAX_LABEL: usize = 100;

    /// Starts a puzzle in code.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, not turned, in the order in which they were given.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Whether tiles may be turned.
    #[inline]
    pub fn rotates(&self) -> bool {
        self.rotate
    }

    /// The label that every outer edge must show. Inside, it is a label like any other.
    #[inline]
    pub fn border(&self) -> Option<Label> {
        self.border
    }

    /// The tiles that are placed in advance. No two share a tile or a cell.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The rule that says which labels meet.
    pub fn matching(&self) -> &Matching {
        &self.alphabet.matching
    }

    /// All labels, in the order of their indices.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Label> + Clone + use<> {
        (0..self.alphabet.names.len()).map(Label::new)
    }

    /// The label with exactly this name.
    pub fn label(&self, name: &str) -> Option<Label> {
        self.alphabet.names.get_index_of(name).map(Label::new)
    }

    /// The name of one of this puzzle's labels.
    pub fn name(&self, label: Label) -> &str {
        &self.alphabet.names[label.index()]
    }

    /// The labels that may touch `label`, in ascending order. There is usually one, but there may
    /// be none or several.
    #[inline]
    pub fn partners(&self, label: Label) -> &[Label] {
        &self.alphabet.partners[label.index()]
    }

    /// Whether two labels may touch. The order makes no difference.
    #[inline]
    pub fn meets(&self, one: Label, other: Label) -> bool {
        self.partners(one).binary_search(&other).is_ok()
    }

    /// The turns that a tile may have, given the ones that its placement names, if any.
    #[inline]
    pub fn turns(&self, fixed: Option<u8>) -> std::ops::Range<u8> {
        match fixed {
            Some(turns) => turns..turns + 1,
            None if self.rotate => 0..4,
            None => 0..1,
        }
    }

    /// Whether `tile`, as it is turned, shows the border on each outer side of `cell`.
    #[inline]
    pub fn keeps_border(&self, tile: Tile, cell: usize) -> bool {
        self.border.is_none_or(|border| {
            let outer = self.size.outer_sides(cell);
            Side::ALL
                .iter()
                .all(|&side| !outer[side.index()] || tile.edge(side) == border)
        })
    }

    /// In how many ways the tiles can be laid, whether or not their edges meet. Placed tiles stay
    /// where they are.
    pub fn arrangements(&self) -> BigUint {
        let loose = self.tiles.len() - self.placements.len();
        let held = self
            .placements
            .iter()
            .filter(|placed| placed.turns.is_some());
        let turning = if self.rotate {
            self.tiles.len() - held.count()
        } else {
            0
        };
        (1..=loose).map(BigUint::from).product::<BigUint>() << (2 * turning)
    }
}
