//! Turning the boards of a beam into those with one more cell filled, on all threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::cutoff::{Sample, sample};
use super::extend::{Next, extend};
use super::moves::Moves;
use super::page::{Number, Page, Pages};
use super::ply::Ply;
use super::propose::propose;
use crate::tiles::tuning::beam::{BOARD_STEPS, JOB_PAGES};
use crate::{Meter, Search, Stopped};

#[derive(Debug)]
pub struct Pass<'a, N> {
    /// No page is empty.
    pub boards: Vec<Page<N>>,
    pub pages: Pages<'a, N>,
    /// Whether any move has been left out, but for those past the bound.
    is_cut: AtomicBool,
    moves: Moves,
    meter: Meter<'a>,
}

/// What the threads share while they make the boards of one step.
struct Shared<'a, 'cx, N> {
    ply: &'a Ply<'a>,
    next: &'a Next<'a>,
    sample: Sample,
    pages: &'a Pages<'cx, N>,
    is_cut: &'a AtomicBool,
}

impl<'a, N: Number> Pass<'a, N> {
    pub fn new(first: Page<N>, pages: Pages<'a, N>, cx: &'a Search) -> Self {
        Self {
            boards: vec![first],
            pages,
            is_cut: AtomicBool::new(false),
            moves: Moves::default(),
            meter: cx.meter(),
        }
    }

    pub fn count(&self) -> usize {
        self.boards.iter().map(|page| page.heads.len()).sum()
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut.load(Relaxed)
    }

    /// Gives up some memory: the idle pages, or else the last of the boards. Says if it could.
    pub fn thin_out(&mut self) -> bool {
        if self.pages.release() {
            return true;
        }
        let dropped = self.boards.split_off((self.boards.len() * 3).div_ceil(4));
        self.is_cut.fetch_or(!dropped.is_empty(), Relaxed);
        dropped
            .into_iter()
            .for_each(|page| self.pages.give_back(page));
        self.pages.release()
    }

    /// Replaces the boards with about `width` of their children. The jobs are the same on any
    /// number of threads, and so are the children.
    pub fn advance(&mut self, ply: &Ply, next: &Next, width: usize) -> Result<(), Stopped> {
        let sample = sample(ply, &self.boards, width, &mut self.moves, &mut self.meter)?;
        self.is_cut.fetch_or(sample.cutoff.rank.is_some(), Relaxed);
        let shared = Shared {
            ply,
            next,
            sample,
            pages: &self.pages,
            is_cut: &self.is_cut,
        };
        let parents = std::mem::take(&mut self.boards);
        if shared.sample.moves.is_some() || parents.len() <= JOB_PAGES {
            self.boards = shared.children(parents, &mut self.moves, &mut self.meter)?;
            return Ok(());
        }
        let (count, mut parents) = (parents.len().div_ceil(JOB_PAGES), parents.into_iter());
        let jobs = (0..count).map(|_| Mutex::new(Vec::from_iter(parents.by_ref().take(JOB_PAGES))));
        let (jobs, cx) = (Vec::from_iter(jobs), self.meter.search());
        let done = cx.share(count, |numbers| -> Result<(), Stopped> {
            let (mut moves, mut meter) = (Moves::default(), cx.meter());
            for number in numbers {
                let mut job = jobs[number].lock().unwrap_or_else(PoisonError::into_inner);
                *job = shared.children(std::mem::take(&mut job), &mut moves, &mut meter)?;
            }
            Ok(())
        });
        done.into_iter().collect::<Result<(), _>>()?;
        let children = jobs.into_iter().map(Mutex::into_inner);
        (self.boards).extend(children.flat_map(|job| job.unwrap_or_else(PoisonError::into_inner)));
        Ok(())
    }
}

impl<N: Number> Shared<'_, '_, N> {
    fn children(
        &self,
        parents: Vec<Page<N>>,
        moves: &mut Moves,
        meter: &mut Meter,
    ) -> Result<Vec<Page<N>>, Stopped> {
        let (ply, mut children) = (self.ply, Vec::new());
        let mut known = self.sample.moves.as_deref();
        let mut parents = (0..).zip(parents).peekable();
        while let Some((number, page)) = parents.next() {
            let ahead = parents.peek().map_or(&page, |(_, next)| next);
            let mut steps = 0;
            moves.start(0..page.heads.len());
            if let Some(known) = &mut known {
                let count = known.partition_point(|it| it.page == number);
                let own = known.split_off(..count).unwrap_or_default();
                own.iter().for_each(|it| moves.push(it.mv));
            } else {
                for tier in &ply.visit.tiers {
                    steps += propose(ply, tier, (&page, ahead), self.sample.cutoff, moves).steps;
                }
            }
            self.lay_out(&page, moves, &mut children);
            self.pages.give_back(page);
            let copied = moves.len * (BOARD_STEPS + ply.dimensions.board_bytes / 64);
            meter.tick(steps + copied as u64)?;
        }
        Ok(children)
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
