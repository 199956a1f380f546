//! Beam search for a full board with few mismatches. Cell by cell, every kept board is extended by
//! the poses that fit, and then by those with one mismatch and more, and the most promising are kept.

mod deal;
mod heuristic;
mod history;
mod pass;
mod schedule;
mod shortlist;

pub use deal::Dealer;
pub use heuristic::Heuristic;
pub use pass::Beam;
