//! A beam search for a full board with few mismatches. It fills the cells of a patch in a fixed
//! order, and after each cell keeps only the partial boards with the highest scores.
//!
//! ```text
//!   Patch ─▶ Course ─▶ for each cell:  sample ─▶ cutoff ─▶ propose ─▶ extend ─▶ next boards
//! ```
//!
//! A sample of the boards tells which score about the wanted number of moves will reach. With that
//! cutoff known, each page of boards is turned into its children alone, so the threads share
//! nothing, no list of all moves is sorted, and a page that has been read is written again at once.
//!
//! | Name | Meaning |
//! |---|---|
//! | [`Patch`] | The cells to fill, and the piles that they draw from. |
//! | course | All that is worked out before the first cell. |
//! | front | The boards that the beam has now. |
//! | ply | Filling one more cell on all of them. |
//! | scan, visit | An order for those cells; what is to be done at one of them. |
//! | move | A pose for the next cell of one board. |
//! | tier | The moves that mismatch the same of the sides by which poses are looked up. |
//! | lookahead | How many piles still fit a cell of which two edges are known. |
//! | favour | What laying a tile of some pile adds to the score of any board. |
//! | preview | A far narrower beam that finishes the best boards of a wide one. |
//! | score | See [`weights`]. |
//!
//! # Indexing without checks
//!
//! The innermost loops skip their bounds checks, which are many of their instructions. They rely on
//! these invariants, which a debug build still checks at every use:
//!
//! - A move, like each of the boards in `Moves`, names a board of the page that it was made for, and
//!   a pose of the patch.
//! - A pose's edges, and the slots of open and fixed edges, hold labels of the patch.
//! - A row has room for two counts of each label and for every slot, and the page for every row.
//! - Each count in a row is below the prospects' `span`, which is the length of the weights' tables.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod border;
mod course;
mod cutoff;
mod difficulty;
mod extend;
mod front;
mod history;
mod index;
mod lookahead;
mod moves;
mod page;
mod pass;
mod patch;
mod ply;
mod processor;
mod propose;
mod run;
mod scan;
mod tables;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vectors;
mod weigh;
mod weights;
mod widths;

pub use border::border_pattern;
pub use patch::Patch;
pub use run::{Beam, Finish, Goal};
