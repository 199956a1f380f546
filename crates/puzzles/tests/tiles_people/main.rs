//! Reading, checking and drawing tile puzzles, and the help that is built on the exact search.
#![cfg(feature = "tiles")]

#[allow(dead_code, reason = "shared with the tests of the exact search")]
#[path = "../tiles_search/boards.rs"]
mod boards;
#[allow(dead_code, reason = "shared with the tests of the exact search")]
#[path = "../tiles_search/oracle.rs"]
mod exact;

mod best;
mod commands;
mod common;
mod generate;
mod handouts;
mod help;
mod labels;
mod links;
mod model;
mod oracle;
mod pictures;
mod problems;
mod refused;
mod settings;
mod typed;
