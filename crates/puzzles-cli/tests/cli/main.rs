//! The binary as a user runs it.

mod alu;
mod common;
mod counts;
mod manual;
mod numbers;
mod plumbing;
mod tiles;
