//! The exact searches.

#![allow(dead_code)]

mod backtrack;
mod count;
mod plan;
mod region;
mod route;
mod solve;
mod steps;
mod stock;
mod symmetry;

pub use count::{Count, Counts};
pub use solve::Solve;
pub use steps::{Step, Steps};
