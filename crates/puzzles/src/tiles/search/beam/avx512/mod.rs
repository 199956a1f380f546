//! The inner loops in AVX-512, for patches with at most 32 labels and 512 piles. They give the same
//! boards as the plain ones, which take over wherever these decline.
//!
//! The counts of all labels fit one vector, and a table of weights fits two or four. So a
//! permutation looks up the weights of a whole board at once.

mod copy;
mod lookup;
mod weigh;

pub use copy::copy_boards;
pub use weigh::{keep_ranked, weigh};
