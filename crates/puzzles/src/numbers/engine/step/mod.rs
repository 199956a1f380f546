//! Single operations as the searches use them: applied to values, chained, inverted, and screened
//! in floating point before any of that is done exactly.

mod binary;
mod chain;
mod evaluator;
mod filter;
mod fused;
mod invert;
mod moves;
mod outline;
mod screen;
mod sign;

pub(super) use binary::{Action, Step, arrange};
pub(super) use chain::{Chain, ChainEnd};
pub(super) use evaluator::Evaluator;
pub(super) use filter::{Bloom, Filter};
pub(super) use invert::{Inversion, Need};
pub(super) use moves::{Found, Moves, Storage};
pub(super) use outline::{Outline, Precondition};
pub(super) use screen::{Approx, Screen, all_bits, mask, set_bits};
