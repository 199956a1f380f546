//! From conditions to inputs. The accepted inputs fall into [`Case`]s, usually one; a case is
//! independent groups of digits; and a group is walked by the best of three methods: a table for a
//! pair, lists that meet in the middle for one equation, and an automaton for anything else.

mod automaton;
mod case;
mod choose;
mod equation;
mod group_solver;
mod pair;
mod split;
mod value;
mod walk;

pub(super) use case::Case;
pub(super) use group_solver::GroupSolver;
pub(super) use split::{Query, search_cases};
pub(super) use value::Value;
