//! Running searches that keep their state from one batch to the next, each on a thread of its own.

use std::sync::{Mutex, PoisonError};

use crate::Search;
use crate::tiles::search::plan::Part;
use crate::tiles::tuning::work::WORTH_THREADS;

/// How many threads should work on `part`.
pub fn threads(part: &Part, cx: &Search) -> usize {
    if part.spec.nanoseconds < WORTH_THREADS {
        1
    } else {
        cx.threads()
    }
}

/// Calls `work` for each of `searches`, with its position.
pub fn on_each<S: Send, R: Send>(
    cx: &Search,
    searches: &mut [S],
    work: impl Fn(usize, &mut S) -> R + Sync,
) -> Vec<R> {
    let searches: Vec<_> = searches.iter_mut().map(Mutex::new).collect();
    cx.map(searches.len(), |nth| {
        let mut search = searches[nth].lock().unwrap_or_else(PoisonError::into_inner);
        work(nth, &mut search)
    })
}

/// Shares the numbers below `jobs` among `searches`. Each takes the next as soon as it is free.
pub fn share_among<S: Send, R: Send>(
    cx: &Search,
    searches: &mut [S],
    jobs: usize,
    work: impl Fn(&mut S, &mut dyn Iterator<Item = usize>) -> R + Sync,
) -> Vec<R> {
    if let [only] = searches {
        return vec![work(only, &mut (0..jobs))];
    }
    let idle = Mutex::new(searches.iter_mut());
    let results = cx.share(jobs, |mut jobs| {
        let search = idle.lock().unwrap_or_else(PoisonError::into_inner).next()?;
        Some(work(search, &mut jobs))
    });
    results.into_iter().flatten().collect()
}
