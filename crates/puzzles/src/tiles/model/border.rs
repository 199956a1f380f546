//! What the outer edges of a board must show.

use std::sync::Arc;

use super::error::PuzzleError;
use super::shape::Side;
use super::tile::Label;
use super::topology::Topology;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Border {
    /// Anything.
    Open,
    /// One label all round.
    Uniform(Label),
    /// A label for each outer side of a cell, in ascending order of the sides. Not all are equal.
    Frame(Arc<[((usize, Side), Label)]>),
}

impl Border {
    /// The border with no label, one label, or one for each outer side of `board`.
    pub fn new(board: &Topology, labels: &[Label]) -> Result<Self, PuzzleError> {
        let sides = board.perimeter();
        match *labels {
            [] => Ok(Self::Open),
            _ if board.wraps() => Err(PuzzleError::WrapsBorder),
            [only] => Ok(Self::Uniform(only)),
            _ if labels.len() != sides => Err(PuzzleError::FrameLength {
                labels: labels.len(),
                sides,
            }),
            [first, ..] if labels.iter().all(|&label| label == first) => Ok(Self::Uniform(first)),
            _ => Ok(Self::Frame(
                board.outside().zip(labels.iter().copied()).collect(),
            )),
        }
    }

    /// The label that a side must show, if it is outside and there is a border.
    #[inline]
    pub fn at(&self, board: &Topology, cell: usize, side: Side) -> Option<Label> {
        match self {
            Self::Open => None,
            Self::Uniform(label) => board.across(cell, side).is_none().then_some(*label),
            Self::Frame(sides) => {
                let found = sides.binary_search_by_key(&(cell, side), |&(at, _)| at);
                found.ok().map(|nth| sides[nth].1)
            }
        }
    }
}
