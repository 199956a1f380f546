//! Counting without visiting each solution, by meeting in the middle.
//!
//! The board is cut in two. Once the labels on the cut are chosen, the halves share nothing but
//! the tiles. So each is counted alone, cell by cell, in layers that merge all partial boards with
//! the same open labels and the same remaining tiles. Two halves make a board if one has used just
//! the tiles that remain in the other, and their counts are then multiplied. Cuts are taken in
//! order, and layers are kept for as long as the labels that they depend on stay the same.

mod cut;
mod error;
mod joiner;
mod layer;
mod multiplicity;
mod symmetry;
mod wiring;

pub use cut::Join;
pub use error::JoinError;
pub use joiner::Joiner;
