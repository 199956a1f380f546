//! From a program to conditions on its digits, by arithmetic alone.
//!
//! The forward pass turns registers into affine forms with bounds. The backward pass finds the
//! comparisons that can come out only one way on an accepted input. With those as constants, the
//! forward pass sees further, and so on until nothing new is found.
//!
//! Take `inp x; inp z; add x 4; eql z x; eql z 0`. The first pass ends with `z = 1 - t`, where the
//! node `t` is `d2 - d1 - 4 == 0`. For `z` to be 0, `t` must be 1. The second pass assumes that,
//! which leaves `z = 0` and the condition `d2 = d1 + 4`.

// What a program is reduced to.
mod branch;
mod form;
mod graph;
mod groups;

// The forward pass, and the rewrite rules that it applies.
mod arithmetic;
mod builder;
mod bundle;
mod combine;
mod forward;
mod remainder;
mod tighten;

// What follows it.
mod backward;
mod conditions;
mod reduction;

pub(super) use branch::{Assumption, Branch};
pub(super) use form::{Form, FormView, NodeId, Term};
pub(super) use forward::Forward;
pub(super) use graph::{Cause, Condition, Graph, Kind, Node};
pub(super) use groups::{Group, Groups};
pub(super) use reduction::Reduction;
