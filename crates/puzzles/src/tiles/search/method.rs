//! Which search does the work.

use std::fmt;

use super::kernel::Vectors;

/// A way to search. All give the same counts, so one can check another.
///
/// Where a method cannot take a puzzle, the backtracker does. Where the processor lacks the
/// instructions that a kernel names, the widest that it has are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Whichever is estimated to be the fastest.
    #[default]
    Auto,
    /// One tile at a time. It takes any board, and needs next to no memory.
    Backtrack,
    /// The bucket kernel, which searches hundreds of partial boards at once, in plain Rust.
    Portable,
    /// The bucket kernel in AVX2.
    Avx2,
    /// The bucket kernel in AVX-512.
    Avx512,
    /// Counts two halves of the board and joins them, without visiting each solution. It needs
    /// few kinds of tile, and cannot list boards.
    Join,
}

impl Method {
    /// The methods that this processor can run.
    pub fn available() -> impl Iterator<Item = Self> {
        let kernels = [Self::Portable, Self::Avx2, Self::Avx512].into_iter();
        [Self::Auto, Self::Backtrack, Self::Join]
            .into_iter()
            .chain(kernels.filter(|&kernel| Vectors::named(kernel).is_some()))
    }

    /// The kernel with the widest rows that this processor has.
    pub(super) fn widest_kernel() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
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
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
