//! Puzzles to hand out: made from questions and answers, rated and made harder, and printed.
//!
//! | Type | Job |
//! |---|---|
//! | [`Pairs`], [`PairUp`] | Questions and answers, and a puzzle that has each on one joint |
//! | [`Rate`], [`Harden`] | How many tiles a person would lay, and a search for more of that |
//! | [`Sheet`] | Pages of tiles at a true size, and a key. A `page` draws, with `lettering` that fits. |

mod harden;
mod lettering;
mod page;
mod pair_up;
mod pairs;
mod paper;
mod rate;
mod rules;
mod sheet;

pub use harden::{Harden, HardenError};
pub use pair_up::{PairUp, PairUpError};
pub use pairs::{Pairs, PairsError};
pub use paper::{Length, Paper, SheetError};
pub use rate::Rate;
pub use sheet::Sheet;
