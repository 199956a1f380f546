//! What can be said against a puzzle without a search.
//!
//! - A [`Contradiction`] proves that there is no solution. It comes from the `balance` of the
//!   labels, or from which tiles `fit` which cells.
//! - A [`Warning`] is any sign of a typing mistake. It proves nothing unless it is a contradiction.
//! - A [`Slip`] is one [`Edge`] with the label that may have been meant. Only a search can tell
//!   whether that gives a solution, which is the job of [`Diagnose`](crate::tiles::Diagnose).

mod balance;
mod contradiction;
mod edge;
mod fit;
mod slip;
mod warning;

pub use balance::Surplus;
pub(crate) use balance::{counts_add_up, fewest_mismatches};
pub use contradiction::Contradiction;
pub use edge::Edge;
pub use slip::{Slip, SlipKind};
pub use warning::Warning;
pub(crate) use warning::{lone_labels, misspelling_of, twins};
