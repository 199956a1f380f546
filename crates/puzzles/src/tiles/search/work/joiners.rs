//! The threads that count cuts by the join.

use num_bigint::BigUint;

use super::batch::Batch;
use super::threads::share_among;
use crate::tiles::search::join::{Join, JoinError, Joiner};
use crate::tiles::tuning::join::JOBS_PER_THREAD;
use crate::{Meter, Search};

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
    /// memory runs out, it goes on with fewer threads. Each thread has a fork of `meter`.
    pub fn count(
        &mut self,
        batch: &Batch,
        meter: &Meter,
        paths: &mut BigUint,
    ) -> Result<(), JoinError> {
        let (cuts, threads) = (batch.count(), self.joiners.len());
        let length = (cuts / (JOBS_PER_THREAD * threads)).max(1);
        let results = share_among(
            self.cx,
            &mut self.joiners,
            cuts.div_ceil(length),
            |joiner, jobs| {
                let (meter, mut found, mut counted) =
                    (&mut meter.fork(), BigUint::ZERO, Vec::new());
                let mut own = jobs.flat_map(|job| job * length..cuts.min((job + 1) * length));
                let end = own.try_for_each(|nth| {
                    found += joiner.count(batch.unit(nth), meter)?;
                    counted.push(nth);
                    Ok(())
                });
                (found, counted, end)
            },
        );
        let (mut is_counted, mut error) = (vec![false; cuts], None);
        for (found, counted, end) in results {
            *paths += found;
            counted.into_iter().for_each(|nth| is_counted[nth] = true);
            error = error
                .filter(|&it| it != JoinError::OutOfMemory)
                .or(end.err())
                .or(error);
        }
        match error {
            Some(JoinError::OutOfMemory) if threads > 1 => {
                *self = Self::new(self.join, threads / 2, self.cx);
                self.count(
                    &batch.select((0..cuts).filter(|&nth| !is_counted[nth])),
                    meter,
                    paths,
                )
            }
            error => error.map_or(Ok(()), Err),
        }
    }
}
