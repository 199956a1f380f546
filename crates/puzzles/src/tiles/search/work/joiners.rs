//! The threads that count cuts by the join.

use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigUint;

use super::{Batch, together};
use crate::tiles::search::join::{Halt, Join, Joiner};
use crate::tiles::search::pace::Pace;

use crate::Search;

/// Each thread takes about this many stretches of a batch. Cuts that follow one another share
/// layers, so long stretches save work, but short ones end more evenly.
const STRETCHES: usize = 16;

#[derive(Debug)]
pub struct Joiners<'a> {
    join: &'a Join,
    cx: &'a Search,
    joiners: Vec<Joiner<'a>>,
}

impl<'a> Joiners<'a> {
    pub fn new(join: &'a Join, threads: usize, cx: &'a Search) -> Self {
        let joiners = (0..threads).map(|_| Joiner::new(join, cx)).collect();
        Self { join, cx, joiners }
    }

    /// Adds the paths with the cuts of `batch` to `paths`: all of them, unless it is stopped. If
    /// memory runs out, it goes on with fewer threads.
    pub fn count(&mut self, batch: &Batch, grace: u64, paths: &mut BigUint) -> Result<(), Halt> {
        let (cx, threads) = (self.cx, self.joiners.len());
        let stretch = (batch.count() / (STRETCHES * threads)).max(1);
        let next = AtomicUsize::new(0);
        let claim =
            || Some(next.fetch_add(stretch, Ordering::Relaxed)).filter(|&nth| nth < batch.count());
        let results = together(cx, &mut self.joiners, |_, joiner| {
            let (pace, mut found) = (&mut Pace::new(cx, grace), BigUint::ZERO);
            for first in std::iter::from_fn(claim) {
                let end = batch.count().min(first + stretch);
                for nth in first..end {
                    match joiner.count(batch.unit(nth), pace) {
                        Ok(paths) => found += paths,
                        Err(halt) => return (found, Some((halt, nth..end))),
                    }
                }
            }
            (found, None)
        });
        *paths += results.iter().map(|(found, _)| found).sum::<BigUint>();
        let mut undone: Vec<_> = (next.into_inner()..batch.count()).collect();
        for (halt, units) in results.into_iter().filter_map(|(_, halted)| halted) {
            if halt != Halt::Full || threads == 1 {
                return Err(halt);
            }
            undone.extend(units);
        }
        if undone.is_empty() {
            return Ok(());
        }
        *self = Self::new(self.join, threads / 2, cx);
        let mut rest = Batch::default();
        undone
            .into_iter()
            .for_each(|nth| rest.push(batch.unit(nth)));
        self.count(&rest, grace, paths)
    }
}
