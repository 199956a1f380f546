//! A tile and the labels on its edges.

use super::shape::{Orientation, Shape, Side};
use crate::cast::narrow;

/// What an edge shows. It belongs to one [`Puzzle`](crate::tiles::Puzzle), which knows its name and
/// what it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(u16);

impl Label {
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self(narrow(index))
    }

    /// Its number. A puzzle's labels count from 0, with no gaps.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The labels on the edges of one face of a tile. Tiles compare by their labels, from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// Those past the shape's edges are label 0.
    labels: [Label; Shape::MAX_EDGES],
    shape: Shape,
}

impl Tile {
    /// A tile with these labels, clockwise from its first side.
    ///
    /// # Panics
    ///
    /// If no shape has that many edges.
    #[inline]
    pub fn new(labels: &[Label]) -> Self {
        let shape = Shape::of(labels.len()).expect("a tile has three, four or six edges");
        Self::from_fn(shape, |side| labels[side.index()])
    }

    #[inline]
    pub(crate) fn from_fn(shape: Shape, mut label: impl FnMut(Side) -> Label) -> Self {
        let labels = std::array::from_fn(|side| match side < shape.edges() {
            true => label(Side::new(side)),
            false => Label(0),
        });
        Self { labels, shape }
    }

    /// Its shape.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The labels on its edges, clockwise from its first side.
    #[inline]
    pub fn labels(self) -> impl ExactSizeIterator<Item = Label> + DoubleEndedIterator + Clone {
        (0..self.shape.edges()).map(move |side| self.labels[side])
    }

    /// The label on one side, which its shape must have.
    #[inline]
    pub fn edge(&self, side: Side) -> Label {
        debug_assert!(side.index() < self.shape.edges());
        self.labels[side.index()]
    }

    /// The tile with another label on one side.
    #[must_use]
    pub(crate) fn with_edge(mut self, side: Side, label: Label) -> Self {
        self.labels[side.index()] = label;
        self
    }

    /// The tile after this many turns, each of which moves every edge one side clockwise.
    #[inline]
    #[must_use]
    pub fn turned(self, turns: u8) -> Self {
        // With a constant number of edges, the remainders are no divisions and the loop unrolls.
        match self.shape {
            Shape::Triangle => self.turned_with::<3>(turns),
            Shape::Square => self.turned_with::<4>(turns),
            Shape::Hexagon => self.turned_with::<6>(turns),
        }
    }

    #[inline]
    fn turned_with<const EDGES: usize>(self, turns: u8) -> Self {
        let (mut turned, back) = (self, EDGES - usize::from(turns) % EDGES);
        for side in 0..EDGES {
            turned.labels[side] = self.labels[(side + back) % EDGES];
        }
        turned
    }

    /// The tile as it looks when it is turned over: its first edge, then the others in reverse.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        self.labels[1..self.shape.edges()].reverse();
        self
    }

    /// The tile after its sides have been permuted.
    #[inline]
    #[must_use]
    pub fn oriented(self, orientation: Orientation) -> Self {
        match orientation.mirrored {
            true => self.mirrored().turned(orientation.turns),
            false => self.turned(orientation.turns),
        }
    }
}
