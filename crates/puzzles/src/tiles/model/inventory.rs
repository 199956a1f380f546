//! The tiles of a puzzle: their faces, how they may lie, and how often each may be used.

use std::ops::{Range, RangeInclusive};

use super::piece::{Face, Piece};
use super::tile::Tile;

/// How often each tile is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Usage {
    /// Exactly once.
    #[default]
    All,
    /// At most once.
    Some,
    /// As often as wanted.
    Any,
}

/// The tiles of a puzzle, which are at least one and all of one shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory {
    pub(super) fronts: Vec<Tile>,
    /// The second faces. It ends with the last tile that has one.
    pub(super) backs: Vec<Option<Tile>>,
    pub(super) usage: Usage,
    pub(super) rotates: bool,
    pub(super) flips: bool,
}

impl Inventory {
    /// The fronts of the tiles, not turned, in the order in which they were given.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.fronts
    }

    /// The second face that a tile was given, if it has one of its own.
    #[inline]
    pub fn back(&self, tile: usize) -> Option<Tile> {
        *self.backs.get(tile)?
    }

    /// Whether any tile has a second face of its own.
    #[inline]
    pub fn has_backs(&self) -> bool {
        !self.backs.is_empty()
    }

    /// Each face that was given, with its tile.
    pub fn given_faces(&self) -> impl Iterator<Item = (usize, Face, Tile)> + Clone {
        let fronts = self.fronts.iter().enumerate();
        fronts.flat_map(|(tile, &front)| {
            let back = self.back(tile).map(|back| (tile, Face::Back, back));
            std::iter::once((tile, Face::Front, front)).chain(back)
        })
    }

    /// What a face of a tile shows before it is turned, if that face may be up.
    #[inline]
    pub fn face(&self, tile: usize, face: Face) -> Option<Tile> {
        let front = *self.fronts.get(tile)?;
        match face {
            Face::Front => Some(front),
            Face::Back if self.flips => Some(front.mirrored()),
            Face::Back => self.back(tile),
        }
    }

    /// The turns that a tile may have.
    #[inline]
    pub fn turns(&self) -> Range<u8> {
        match self.rotates {
            true => 0..self.fronts[0].shape().turns(),
            false => 0..1,
        }
    }

    /// The ways in which a tile may lie, whether or not they look different.
    #[inline]
    pub fn pieces_of(&self, tile: usize) -> impl DoubleEndedIterator<Item = Piece> + Clone + use<> {
        let turns = self.turns().end;
        let faces = 1 + u8::from(self.flips || self.back(tile).is_some());
        (0..faces * turns).map(move |nth| match nth.checked_sub(turns) {
            None => Piece::new(tile, nth),
            Some(turns) => Piece::new(tile, turns).face(Face::Back),
        })
    }

    /// The least and the most times that each tile is used.
    pub fn copies(&self) -> RangeInclusive<usize> {
        match self.usage {
            Usage::All => 1..=1,
            Usage::Some => 0..=1,
            Usage::Any => 0..=usize::MAX,
        }
    }

    /// Replaces a face that was given.
    pub(super) fn set(&mut self, tile: usize, face: Face, labels: Tile) {
        match face {
            Face::Front => self.fronts[tile] = labels,
            Face::Back => self.backs[tile] = Some(labels),
        }
    }
}
