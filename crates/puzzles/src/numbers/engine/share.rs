//! Sharing a long piece of work between threads.

use smallvec::{SmallVec, smallvec};

use crate::numbers::tuning::{REPORTED_WORK, SHARED_WORK};
use crate::{Meter, Search, Stopped};

/// Does the jobs from 0 to `jobs`, which take about `work` ticks in all, until the search is
/// stopped. Each thread has a state from `open`, and the states are returned.
pub(super) fn share<S: Send>(
    cx: &Search,
    jobs: usize,
    work: f64,
    open: impl Fn() -> S + Sync,
    run: impl Fn(&mut S, &mut Meter<'_>, usize) -> Result<(), Stopped> + Sync,
) -> SmallVec<[S; 1]> {
    let between_reports = (work >= REPORTED_WORK).then(|| jobs.div_ceil(200));
    let worker = |claimed: &mut dyn Iterator<Item = usize>| {
        let (mut state, mut meter) = (open(), cx.meter());
        for job in claimed {
            if run(&mut state, &mut meter, job).is_err() || cx.is_stopped() {
                break;
            }
            if between_reports.is_some_and(|between| (job + 1).is_multiple_of(between)) {
                cx.progress(job as f64 / jobs as f64);
            }
        }
        state
    };
    if work < SHARED_WORK {
        return smallvec![worker(&mut (0..jobs))];
    }
    cx.share(jobs, |mut claimed| worker(&mut claimed)).into()
}

/// What `make` gives for each of `items`, in their order.
pub(super) fn map<T: Sync, R: Send>(
    cx: &Search,
    items: &[T],
    work: f64,
    make: impl Fn(&T) -> Result<R, Stopped> + Sync,
) -> Result<Vec<R>, Stopped> {
    if work < SHARED_WORK {
        return items.iter().map(make).collect();
    }
    let made = cx.map(items.len(), |item| {
        cx.step(0).and_then(|()| make(&items[item]))
    });
    made.into_iter().collect()
}
