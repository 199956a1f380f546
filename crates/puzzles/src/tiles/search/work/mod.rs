//! Dealing out the work of one part of a plan.
//!
//! A [`Cursor`] lists the part's units in order, a [`Batch`] at a time, and a crew of threads
//! finishes each batch before the next begins. So at the end of a batch, one position says all
//! that has been done.

mod cursor;
mod joiners;
mod searchers;
mod sizing;

pub use cursor::{Batch, Cursor, Position};
pub use joiners::Joiners;
pub use searchers::{Aim, Searchers, Setup};
pub use sizing::Sizing;

use std::sync::{Mutex, PoisonError};

use super::plan::Part;
use crate::Search;

/// A part that takes fewer nanoseconds than this is not worth starting threads for.
const WORTH_THREADS: f64 = 5e5;

/// How many threads should work on `part`.
pub fn threads(part: &Part, cx: &Search) -> usize {
    if part.choice.nanoseconds < WORTH_THREADS {
        1
    } else {
        cx.threads()
    }
}

/// Calls `work` for each of `members`, with its position, on a thread of its own.
pub fn together<M: Send, R: Send>(
    cx: &Search,
    members: &mut [M],
    work: impl Fn(usize, &mut M) -> R + Sync,
) -> Vec<R> {
    let members: Vec<_> = members.iter_mut().map(Mutex::new).collect();
    cx.map(members.len(), |nth| {
        let mut member = members[nth].lock().unwrap_or_else(PoisonError::into_inner);
        work(nth, &mut member)
    })
}
