//! The only code that knows of threads. None is started until a solver has work for two, so a
//! small puzzle never pays for them.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Search;

pub(super) use pool::Threads;

impl Search {
    /// How many threads [`map`](Self::map) uses.
    pub fn threads(&self) -> usize {
        self.budget.threads.count()
    }

    /// Calls `work` for each number below `count`, the lowest first, on all threads. The results
    /// are in order, whichever thread made them.
    pub fn map<R: Send>(&self, count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
        if count <= 1 || self.threads() == 1 {
            return (0..count).map(work).collect();
        }
        let shares = self.share(count, |jobs| {
            Vec::from_iter(jobs.map(|job| (job, work(job))))
        });
        let mut results = Vec::from_iter((0..count).map(|_| None));
        for (job, result) in shares.into_iter().flatten() {
            results[job] = Some(result);
        }
        results.into_iter().flatten().collect()
    }

    /// Shares the numbers below `count` between the threads. Each calls `work` once, which can
    /// set up state of its own, take [`Jobs`] for as long as it likes, and return that state.
    /// The calls may also run one after another, so none may wait for another.
    pub(crate) fn share<S: Send>(&self, count: usize, work: impl Fn(Jobs) -> S + Sync) -> Vec<S> {
        let next = &AtomicUsize::new(0);
        let threads = if count > 1 {
            self.threads().min(count)
        } else {
            1
        };
        self.budget
            .threads
            .run(threads, &|_| work(Jobs { next, count }))
    }
}

/// The numbers that one thread claims, in rising order. No other thread gets the same.
#[derive(Debug)]
pub(crate) struct Jobs<'a> {
    next: &'a AtomicUsize,
    count: usize,
}

impl Iterator for Jobs<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < self.count)
    }
}

#[cfg(feature = "threads")]
mod pool {
    use std::sync::{Arc, OnceLock};

    use rayon::prelude::*;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// A pool that is started when it is first needed. It is `None` where the system has no
    /// threads to give, and the work is then done on the caller's.
    type LazyPool = OnceLock<Option<ThreadPool>>;

    /// Rayon's global pool would serve, but it panics where no thread can start.
    static ALL_CORES: LazyPool = OnceLock::new();

    #[derive(Clone, Debug, Default)]
    pub enum Threads {
        /// The rayon pool that the caller is in, or else one with a thread for each core.
        #[default]
        Ambient,
        One,
        /// A pool that all searches with this budget share.
        Own(usize, Arc<LazyPool>),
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
            static CORES: OnceLock<usize> = OnceLock::new();
            let cores = || std::thread::available_parallelism().map_or(1, usize::from);
            match self {
                Self::Ambient if is_in_pool() => rayon::current_num_threads(),
                Self::Ambient => *CORES.get_or_init(cores),
                Self::One => 1,
                Self::Own(count, _) => *count,
            }
        }

        pub fn run<R: Send>(&self, jobs: usize, job: &(dyn Fn(usize) -> R + Sync)) -> Vec<R> {
            let in_turn = || (0..jobs).map(job).collect();
            let at_once = || (0..jobs).into_par_iter().with_max_len(1).map(job).collect();
            let pool = match self {
                _ if jobs <= 1 => return in_turn(),
                Self::One => return in_turn(),
                Self::Ambient if is_in_pool() => return at_once(),
                Self::Ambient => &ALL_CORES,
                Self::Own(_, pool) => pool,
            };
            pool.get_or_init(|| {
                ThreadPoolBuilder::new()
                    .num_threads(self.count())
                    .build()
                    .ok()
            })
            .as_ref()
            .map_or_else(in_turn, |pool| pool.install(at_once))
        }
    }

    fn is_in_pool() -> bool {
        rayon::current_thread_index().is_some()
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
