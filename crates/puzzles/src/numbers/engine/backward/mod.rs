//! The search from a goal back to the stored tables.
//!
//! For each value of the smaller part of a split, each operation says which value the larger part
//! would have to make: for the goal 24 and the value 8, `*` needs 3 and `/` needs 1/3 or 192. That
//! value is looked up, or sought in the same way. There is one such `traversal`, and three
//! collectors that say what to keep of it: the `cheapest` expression, `all` of them, or the one
//! whose value is `nearest`.

mod all;
mod cheapest;
mod fingerprint;
mod nearest;
mod race;
mod traversal;
mod walk;

pub(super) use all::Lister;
pub(super) use cheapest::{Allowance, Cheapest, Sought};
pub(super) use nearest::nearest;
