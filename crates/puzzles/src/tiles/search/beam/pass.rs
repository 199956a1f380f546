//! Turning the boards of a beam into those with one more cell filled, on all threads.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use num_integer::Integer;
use smallvec::SmallVec;

use super::cutoff::Sample;
use super::extend::{Next, extend};
use super::index::{Block, Index, unite};
use super::moves::Moves;
use super::page::{Number, Page, Pages};
use super::ply::Ply;
use super::propose::propose;
use super::scan::Tier;
use crate::cast::narrow;
use crate::tiles::tuning::beam::{BOARD_STEPS, JOB_PAGES};
use crate::{Meter, Stopped};

/// What the threads share while they make the boards of one ply.
pub struct Pass<'a, 'cx, N> {
    pub ply: &'a Ply<'a>,
    pub next: &'a Next<'a>,
    pub sample: Sample,
    pub pages: &'a Pages<'cx, N>,
    /// It is set if the memory does not hold every child.
    pub is_cut: &'a AtomicBool,
}

/// Some pages that are still to be read, and the children of those that have been.
pub struct Job<N> {
    pub parents: VecDeque<Page<N>>,
    pub children: Vec<Page<N>>,
}

impl<N> Job<N> {
    fn new(parents: impl IntoIterator<Item = Page<N>>) -> Self {
        Self {
            parents: parents.into_iter().collect(),
            children: Vec::new(),
        }
    }
}

impl<N: Number> Pass<'_, '_, N> {
    /// Makes the children of `parents`, and leaves parents over only if it is stopped. The jobs are
    /// the same on any number of threads, and so are the children.
    pub fn run(
        &self,
        parents: Vec<Page<N>>,
        moves: &mut Moves,
        meter: &mut Meter,
    ) -> (Job<N>, Result<(), Stopped>) {
        if self.sample.moves.is_some() || parents.len() <= JOB_PAGES {
            let mut job = Job::new(parents);
            let end = self.work(&mut job, moves, meter);
            return (job, end);
        }
        // Each job leaves a page part empty, and the sample may be some percent out.
        let count = parents.len().div_ceil(JOB_PAGES);
        let needed = self.sample.expected / self.ply.dimensions.boards + 2 * count;
        self.pages.stock(needed.saturating_sub(parents.len()));
        let mut parents = parents.into_iter();
        let jobs = (0..count).map(|_| Mutex::new(Job::new(parents.by_ref().take(JOB_PAGES))));
        let (jobs, meter) = (Vec::from_iter(jobs), &*meter);
        // Neighbouring jobs have about as many children. Taken in order, jobs with many children
        // would need pages long before those with few free any.
        let stride = (count / 8 * 5 + 1..)
            .find(|it| it.gcd(&count) == 1)
            .unwrap_or(1);
        let ends = meter.search().share(count, |mut numbers| {
            let (mut moves, mut meter) = (Moves::default(), meter.fork());
            numbers.try_for_each(|number| {
                let number: usize = narrow(number as u64 * stride as u64 % count as u64);
                let mut job = jobs[number].lock().unwrap_or_else(PoisonError::into_inner);
                self.work(&mut job, &mut moves, &mut meter)
            })
        });
        let mut all = Job::new([]);
        for job in jobs {
            let job = job.into_inner().unwrap_or_else(PoisonError::into_inner);
            all.parents.extend(job.parents);
            all.children.extend(job.children);
        }
        (all, ends.into_iter().collect())
    }

    fn work(&self, job: &mut Job<N>, moves: &mut Moves, meter: &mut Meter) -> Result<(), Stopped> {
        let (ply, mut known) = (self.ply, self.sample.moves.as_deref());
        let indexes = match known {
            Some(_) => SmallVec::new(),
            None => self.indexes_for(&job.parents),
        };
        let mut number = 0;
        while let Some(page) = job.parents.pop_front() {
            let (ahead, mut steps) = (job.parents.front().unwrap_or(&page), 0);
            moves.start(0..page.heads.len());
            if let Some(known) = &mut known {
                let count = known.partition_point(|it| it.page == number);
                let own = known.split_off(..count).unwrap_or_default();
                own.iter().for_each(|it| moves.push(it.mv));
            }
            for (tier, index) in ply.visit.tiers.iter().zip(&indexes) {
                let cutoff = self.sample.cutoff;
                steps += propose(ply, (tier, &**index), (&page, ahead), cutoff, moves).steps;
            }
            self.lay_out(&page, moves, &mut job.children);
            self.pages.give_back([page]);
            number += 1;
            let copied = moves.len * (BOARD_STEPS + ply.dimensions.board_bytes / 64);
            meter.tick(steps + copied as u64)?;
        }
        Ok(())
    }

    /// The index for each tier. The boards of a job are close relatives, which have used up much
    /// the same piles, so the long lists of the tiers with mismatches are cut down to the others.
    fn indexes_for(&self, parents: &VecDeque<Page<N>>) -> SmallVec<[Cow<'_, Index>; 4]> {
        let ply = self.ply;
        let (mut free, mut boards) = (vec![Block::default(); ply.dimensions.blocks], 0);
        for page in parents {
            unite(&mut free, &page.free_in_any);
            boards += page.heads.len();
        }
        let index = |tier: &Tier| match &ply.scan.indexes[tier.index] {
            whole if tier.missed.is_empty() || whole.poses.len() > boards => Cow::Borrowed(whole),
            whole => Cow::Owned(whole.only(&free, ply.patch, ply.favours)),
        };
        ply.visit.tiers.iter().map(index).collect()
    }

    /// Adds the boards of `moves` to the last of `children`, and to more pages while there are any.
    fn lay_out(&self, parents: &Page<N>, moves: &Moves, children: &mut Vec<Page<N>>) {
        let (mut moves, full) = (&moves.moves[..moves.len], self.ply.dimensions.boards);
        while !moves.is_empty() {
            match children.last_mut().filter(|page| page.heads.len() < full) {
                Some(page) => {
                    let (now, later) = moves.split_at(moves.len().min(full - page.heads.len()));
                    extend(self.ply, self.next, (parents, now), page);
                    moves = later;
                }
                None => match self.pages.take() {
                    Some(page) => children.push(page),
                    None => return self.is_cut.store(true, Relaxed),
                },
            }
        }
    }
}
