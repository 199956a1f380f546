//! Which search does the work.

use std::fmt;
use std::str::FromStr;

use super::kernel::Vectors;
use crate::text::excerpt;
use crate::tiles::model::{Puzzle, Usage};

/// A way to search. All give the same counts, so one can check another.
///
/// Where a method cannot take a puzzle, another does, and [`Counted`](crate::tiles::Counted) says
/// which. Where the processor lacks the instructions that a kernel names, the widest that it has
/// are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Whichever is estimated to be the fastest.
    #[default]
    Auto,
    /// One tile at a time. It takes any board of up to 10,000 cells, and needs next to no memory.
    Backtrack,
    /// The bucket kernel, which searches hundreds of partial boards at once, in plain Rust.
    Portable,
    /// The bucket kernel in AVX2.
    Avx2,
    /// The bucket kernel in AVX-512.
    Avx512,
    /// Counts two halves of the board and joins them, without visiting each solution. It needs
    /// few kinds of tile that are all used, and cannot list boards.
    Join,
    /// Sums over the labels on the open edges, cell by cell. It needs tiles that are reused.
    Frontier,
}

/// The text is not the name of a [`Method`] that this processor can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a method that runs here; those are {}", excerpt(.0), names())]
pub struct MethodError(String);

fn names() -> String {
    Vec::from_iter(Method::available().map(Method::name)).join(", ")
}

impl Method {
    /// The methods that this processor can run.
    pub fn available() -> impl Iterator<Item = Self> {
        let others = [Self::Auto, Self::Backtrack, Self::Join, Self::Frontier];
        others
            .into_iter()
            .chain(Vectors::available().map(Self::of_kernel))
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Backtrack => "backtrack",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Join => "join",
            Self::Frontier => "frontier",
        }
    }

    /// Whether it names a search that goes through the whole tree of partial boards.
    pub(crate) fn searches_the_tree(self) -> bool {
        !matches!(self, Self::Auto | Self::Join | Self::Frontier)
    }

    /// Whether it leaves `puzzle` to the searches for tiles that are reused.
    pub(crate) fn leaves_to_reuse(self, puzzle: &Puzzle) -> bool {
        // The tables of a tree search take some 700 bytes a cell, which no limit is told of.
        let is_large = puzzle.topology().cells() > Puzzle::MAX_TILES;
        puzzle.usage() == Usage::Any && (is_large || !self.searches_the_tree())
    }

    /// The kernel with the widest rows that this processor has.
    pub(crate) fn widest_kernel() -> Self {
        Self::of_kernel(Self::Auto.vectors())
    }

    pub(super) fn of_kernel(vectors: Vectors) -> Self {
        match vectors {
            Vectors::Portable => Self::Portable,
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2(_) => Self::Avx2,
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512(_) => Self::Avx512,
        }
    }

    /// The instructions that it names, or else the widest that the processor has.
    pub(super) fn vectors(self) -> Vectors {
        let named = Vectors::available().find(|&vectors| Self::of_kernel(vectors) == self);
        (named.or_else(|| Vectors::available().last())).unwrap_or(Vectors::Portable)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Method {
    type Err = MethodError;

    /// Reads a name, in any letter case.
    fn from_str(text: &str) -> Result<Self, MethodError> {
        let named = Self::available().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| MethodError(text.into()))
    }
}
