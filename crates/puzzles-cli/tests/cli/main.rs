//! The binary as a user runs it.

mod common;
mod manual;
mod numbers;
mod plumbing;
