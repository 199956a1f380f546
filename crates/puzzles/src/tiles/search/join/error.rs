//! The ways in which a join can fail.

use crate::Stopped;

/// Why a cut was not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinError {
    Stopped(Stopped),
    /// There is not enough memory left. The search has not been told.
    OutOfMemory,
    /// A count does not fit in a word.
    Overflow,
}

impl From<Stopped> for JoinError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}
