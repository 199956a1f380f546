//! Fast, exact solvers for three kinds of puzzle.

pub mod alu;
pub mod numbers;
mod random;
mod search;
pub mod text;
pub mod tiles;

pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;
pub use search::{
    Bounds, Budget, Cancel, End, Meter, Outcome, Progress, Reservation, Search, Solver, Stats,
    Stop, Stopped,
};
