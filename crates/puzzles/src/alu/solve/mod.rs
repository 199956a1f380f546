//! From conditions to inputs. A puzzle is covered by [`Case`]s, usually one; a case is independent
//! groups of digits; and a group is walked by the best of three methods: a table for a pair, lists
//! that meet in the middle for one equation, and an automaton for anything else.

mod automaton;
mod case;
mod cover;
mod equation;
mod group;
mod pair;
mod survey;
mod walk;

pub(super) use case::Case;
pub(super) use cover::{Question, cover};
pub(super) use survey::Survey;
