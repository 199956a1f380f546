//! The only code that knows of threads. None is started until a solver has work for two, so a
//! small puzzle never pays for them.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Search;

pub(super) use pool::Threads;

impl Search {
    /// How many threads [`workers`](Self::workers) and [`map`](Self::map) use.
    pub fn threads(&self) -> usize {
        self.budget.threads.count()
    }

    /// Calls `work` once for each thread, with the numbers from 0, and returns the results in
    /// that order. The calls may also run one after another, so none may wait for another.
    pub fn workers<R: Send>(&self, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
        self.budget.threads.run(self.threads(), &work)
    }

    /// Calls `work` for each number below `count`, the lowest first, on all threads. The results
    /// are in order, whichever thread made them.
    pub fn map<R: Send>(&self, count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
        if count <= 1 || self.threads() == 1 {
            return (0..count).map(work).collect();
        }
        let next = AtomicUsize::new(0);
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&item| item < count);
        let share = |_| -> Vec<_> { std::iter::from_fn(claim).map(|i| (i, work(i))).collect() };
        let shares = self.budget.threads.run(self.threads().min(count), &share);
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|&(item, _)| item);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

#[cfg(feature = "threads")]
mod pool {
    use std::sync::{Arc, OnceLock};

    use rayon::prelude::*;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    #[derive(Clone, Debug, Default)]
    pub enum Threads {
        /// The rayon pool that the caller is in, or else the global one.
        #[default]
        Ambient,
        One,
        /// A pool that all searches with this budget share.
        Own(usize, Arc<OnceLock<Option<ThreadPool>>>),
    }

    impl Threads {
        pub fn new(count: usize) -> Self {
            match count {
                0 => Self::Ambient,
                1 => Self::One,
                _ => Self::Own(count, Arc::default()),
            }
        }

        pub fn count(&self) -> usize {
            match self {
                Self::Ambient => rayon::current_num_threads(),
                Self::One => 1,
                Self::Own(count, _) => *count,
            }
        }

        pub fn run<R: Send>(&self, jobs: usize, job: &(dyn Fn(usize) -> R + Sync)) -> Vec<R> {
            let in_turn = || (0..jobs).map(job).collect();
            let at_once = || (0..jobs).into_par_iter().with_max_len(1).map(job).collect();
            match self {
                Self::Ambient if jobs > 1 => at_once(),
                // Where the system has no more threads to give, the work is still done.
                Self::Own(count, pool) => pool
                    .get_or_init(|| ThreadPoolBuilder::new().num_threads(*count).build().ok())
                    .as_ref()
                    .map_or_else(in_turn, |pool| pool.install(at_once)),
                _ => in_turn(),
            }
        }
    }
}

#[cfg(not(feature = "threads"))]
mod pool {
    #[derive(Clone, Debug, Default)]
    pub struct Threads {}

    impl Threads {
        pub fn new(_count: usize) -> Self {
            Self {}
        }

        pub fn count(&self) -> usize {
            1
        }

        pub fn run<R>(&self, jobs: usize, job: &dyn Fn(usize) -> R) -> Vec<R> {
            (0..jobs).map(job).collect()
        }
    }
}
