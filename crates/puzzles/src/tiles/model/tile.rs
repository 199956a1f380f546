//! A tile and the labels on its edges.

use crate::tiles::Side;

/// What an edge shows. It belongs to one [`Puzzle`](crate::tiles::Puzzle), which knows its name and
/// what it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(u16);

impl Label {
    pub(crate) fn new(index: usize) -> Self {
        Self(u16::try_from(index).expect("the limit on tiles bounds the labels"))
    }

    /// Its number. A puzzle's labels count from 0, with no gaps.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The labels on the four edges of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(crate) [Label; 4]);

impl Tile {
    /// Its edges, clockwise from the top.
    #[inline]
    pub fn edges(self) -> [Label; 4] {
        self.0
    }

    /// The edge on one side.
    #[inline]
    pub fn edge(self, side: Side) -> Label {
        self.0[side.index()]
    }

    /// The tile after this many quarter turns clockwise.
    #[inline]
    #[must_use]
    pub fn turned(self, turns: u8) -> Self {
        let back = 4 - usize::from(turns % 4);
        Self(std::array::from_fn(|side| self.0[(side + back) % 4]))
    }
}
