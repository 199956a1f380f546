//! The kernel at work: states go from the buckets of each run to those of the next.

use std::ops::Range;

use super::buckets::{Bucket, Buckets, Emptying};
use super::hits::{CHUNK, Hits, Pair, Strides, unpack};
use super::lanes::Lanes;
use super::layout::{Change, Layout};
use super::moves::MoveLister;
use super::rows::{Aligned, Rows};
use super::state::State;
use crate::cast::narrow;
use crate::tiles::compile::{Pose, Route};
use crate::{Meter, Reservation, Search, Stopped};

/// What has come out of a kernel.
#[derive(Debug, Default)]
pub struct Findings {
    /// How many paths filled the route, if there are no tags.
    pub solutions: u64,
    /// Otherwise, for each tag up to the highest that did so, whether it did.
    pub fruitful: Vec<bool>,
}

impl Findings {
    fn mark(&mut self, tag: u64) {
        let tag: usize = narrow(tag);
        self.fruitful
            .resize(self.fruitful.len().max(tag + 1), false);
        self.fruitful[tag] = true;
    }
}

/// One thread's buckets. After a stop, only [`Self::take`] is of use.
pub trait Kernel: Send {
    /// Adds the paths that start with `prefix` to the search. It must end where a run starts.
    fn feed(&mut self, prefix: &[Pose], tag: usize, meter: &mut Meter) -> Result<(), Stopped>;

    /// Finishes all that has been fed.
    fn flush(&mut self, meter: &mut Meter) -> Result<(), Stopped>;

    /// What was found since the last call.
    fn take(&mut self) -> Findings;
}

/// Runs `$work` with `$name` a constant equal to `$value`, so that its loops can be unrolled.
macro_rules! with_constant {
    ($name:ident = $value:expr, in [$($case:literal)*], $work:expr) => {
        match $value {
            $($case => {
                const $name: usize = $case;
                $work
            })*
            _ => unreachable!("the layout keeps within the limits"),
        }
    };
}

/// The emptying of one bucket. It waits whenever a bucket of the next run fills.
#[derive(Debug, Default)]
struct Job {
    bucket: usize,
    /// The first slot that holds a state.
    first: usize,
    /// The moves that are still to be tested.
    moves: Range<usize>,
    /// The first move of the chunk that was tested last.
    chunk: usize,
    pairs: Vec<Pair>,
    /// The pairs that are still to be stored.
    pending: Range<usize>,
}

#[derive(Debug)]
struct Level<'a> {
    buckets: Buckets<'a>,
    job: Job,
    /// The bits of a state that the next run keeps.
    kept: State,
    /// The edges that a prefix leaves open if it ends just before this run.
    open: Vec<usize>,
}

#[derive(Debug)]
pub struct Pipeline<'a, L> {
    lanes: L,
    route: &'a Route<'a>,
    layout: &'a Layout,
    /// For each run.
    levels: Vec<Level<'a>>,
    lister: MoveLister<'a>,
    rows: Aligned,
    hits: Box<Hits>,
    findings: Findings,
    memory: Reservation<'a>,
}

impl<'a, L: Lanes> Pipeline<'a, L> {
    pub fn new(
        lanes: L,
        route: &'a Route,
        layout: &'a Layout,
        cx: &'a Search,
    ) -> Result<Self, Stopped> {
        let cursors: usize = layout.runs.iter().map(|run| 4 * run.key_range).sum();
        let memory = cx.reserve(cursors + 2 * size_of::<Hits>())?;
        let levels = layout.runs.iter().enumerate().map(|(nth, run)| {
            let mut kept = run.used;
            if let Some(next) = layout.runs.get(nth + 1) {
                kept[next.waiting.word] &= !next.waiting.mask();
            }
            let buckets = Buckets::new(run, L::STATES, cx);
            Level {
                buckets,
                job: Job::default(),
                kept,
                open: layout
                    .encoding
                    .entering(run.cells.start..route.cells())
                    .collect(),
            }
        });
        Ok(Self {
            lanes,
            route,
            layout,
            levels: levels.collect(),
            lister: MoveLister::new(layout),
            rows: Rows::<L>::storage(),
            hits: Hits::new(),
            findings: Findings::default(),
            memory,
        })
    }

    /// Deals with a key whose bucket is full or missing. Returns whether that started a job.
    fn make_room(&mut self, run: usize, key: usize, meter: &mut Meter) -> Result<bool, Stopped> {
        let buckets = &mut self.levels[run].buckets;
        let bucket = buckets.find(key);
        if bucket == 0 {
            buckets.reserve_one(&mut self.memory)?;
            let moves = (self.lister).list(run, key, &mut buckets.moves, meter)?;
            buckets.create(Bucket { key, moves });
        } else {
            buckets.reset(bucket);
            self.start(run, bucket, 0);
        }
        Ok(bucket != 0)
    }

    fn start(&mut self, run: usize, bucket: usize, first: usize) {
        let Level { buckets, job, .. } = &mut self.levels[run];
        (job.bucket, job.first, job.moves) = (bucket, first, buckets.bucket(bucket).moves.clone());
    }

    /// Finishes the job of run `top`, and all the jobs that it starts.
    fn drain(&mut self, top: usize, meter: &mut Meter) -> Result<(), Stopped> {
        let mut run = top;
        loop {
            let job = &self.levels[run].job;
            if !job.pending.is_empty() {
                if let Some(key) = self.store(run) {
                    run += usize::from(self.make_room(run + 1, key, meter)?);
                }
            } else if !job.moves.is_empty() {
                self.expand(run, meter)?;
            } else if run > top {
                run -= 1;
            } else {
                return Ok(());
            }
        }
    }

    /// Tests the next chunk of a job's moves, and lists the pairs that pass.
    fn expand(&mut self, run: usize, meter: &mut Meter) -> Result<(), Stopped> {
        let (lanes, layout, current) = (self.lanes, self.layout, &self.layout.runs[run]);
        let Level { buckets, job, .. } = &mut self.levels[run];
        let (states, hits) = (buckets.states(job.bucket), &mut *self.hits);
        let chunk = job.moves.start..job.moves.end.min(job.moves.start + CHUNK);
        (job.chunk, job.moves.start) = (chunk.start, chunk.end);
        let demands =
            &buckets.moves.demands[chunk.start * current.demands..chunk.end * current.demands];
        let rows = &mut Rows::new(lanes, &mut self.rows);
        let strides = Strides {
            state: current.words,
            change: layout.runs.get(run + 1).map_or(0, |next| next.words + 1),
        };
        let changes =
            &buckets.moves.changes[chunk.start * strides.change..chunk.end * strides.change];
        let first = job.first * current.words;
        prefetch(lanes, &states[first..L::STATES * current.words]);
        prefetch(lanes, demands);
        prefetch(lanes, changes);

        // Other runs have used the rows since this job's last chunk, so they are made again.
        with_constant!(W = current.words, in [1 2 3 4 5 6 7 8], {
            lanes.run(#[inline(always)] || rows.transpose::<W>(states, &current.look_ahead.wanted))
        });
        lanes.run(
            #[inline(always)]
            || {
                layout.pile_rows.fill(rows, current.cells.len());
                current.look_ahead.fill(rows, rows.states_from(job.first));
            },
        );
        with_constant!(K = current.demands, in [1 2 3 4 5 6 7 8 9], {
            lanes.run(#[inline(always)] || hits.test::<L, K>(rows, demands, strides))
        });
        meter.tick((64 * current.words + current.look_ahead.size / 4 + chunk.len()) as u64)?;

        let is_last = run + 1 == layout.runs.len();
        if is_last && layout.tag.bits == 0 {
            self.findings.solutions += lanes.run(
                #[inline(always)]
                || hits.total(),
            ) as u64;
            return Ok(());
        }
        if job.pairs.len() < hits.room() {
            self.memory
                .grow(size_of::<Pair>() * (hits.room() - job.pairs.len()))?;
            job.pairs.resize(hits.room(), 0);
        }
        let passed = lanes.run(
            #[inline(always)]
            || hits.list(lanes, strides, &mut job.pairs),
        );
        if is_last {
            for pair in &job.pairs[..passed] {
                let (state, _) = unpack(pair);
                self.findings.mark(
                    (states[state + layout.tag.word] & layout.tag.mask()) >> layout.tag.shift,
                );
            }
        } else {
            job.pending = 0..passed;
        }
        meter.tick(passed as u64)
    }

    /// Stores a job's pending pairs in the next run, until one has a key that needs room.
    fn store(&mut self, run: usize) -> Option<usize> {
        let (lanes, next) = (self.lanes, &self.layout.runs[run + 1]);
        let [
            Level {
                buckets, job, kept, ..
            },
            target,
            ..,
        ] = &mut self.levels[run..]
        else {
            unreachable!("the last run leaves no pairs pending");
        };
        let source = Emptying {
            states: buckets.states(job.bucket),
            changes: &buckets.moves.changes[job.chunk * (next.words + 1)..],
            kept,
            waiting: next.waiting,
        };
        let pairs = &job.pairs[job.pending.clone()];
        let paused = with_constant!(W = next.words, in [1 2 3 4 5 6 7 8], {
            // SAFETY: `expand` listed the pairs from this bucket and this chunk of moves. The
            // layout puts each digit of the next key either in the waiting field or in the move.
            lanes.run(#[inline(always)] || unsafe { match next.waiting.bits { 0 => target.buckets.scatter::<L, W, false>(lanes, source, pairs), _ => target.buckets.scatter::<L, W, true>(lanes, source, pairs) } })
        });
        job.pending.start += paused.map_or(pairs.len(), |(done, _)| done);
        paused.map(|(_, key)| key)
    }
}

impl<L: Lanes> Kernel for Pipeline<'_, L> {
    fn feed(&mut self, prefix: &[Pose], tag: usize, meter: &mut Meter) -> Result<(), Stopped> {
        let (layout, region) = (self.layout, &*self.route.region);
        let mut start = Change {
            state: layout.full,
            key: 0,
        };
        for &pose in prefix {
            layout.spend(&mut start, region.pile(pose));
        }
        let run = layout
            .runs
            .partition_point(|run| run.cells.start < prefix.len());
        assert_eq!(layout.runs[run].cells.start, prefix.len());
        for &number in &self.levels[run].open {
            let edge = &layout.encoding.edges[number];
            let code = edge.code(region.look(prefix[edge.from]).edge(edge.side));
            layout.open_afresh(&mut start, run, number, code);
        }
        if layout.tag.bits > 0 {
            start.state[layout.tag.word] += layout.tag.one() * tag as u64;
        }
        let key = narrow(start.key);
        if self.levels[run].buckets.put(key, &start.state) && self.make_room(run, key, meter)? {
            self.drain(run, meter)?;
        }
        meter.tick(prefix.len() as u64)
    }

    fn flush(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        for run in 0..self.levels.len() {
            for bucket in 1..=self.levels[run].buckets.count() {
                let first = self.levels[run].buckets.reset(bucket) + 1;
                if first < L::STATES {
                    self.start(run, bucket, first);
                    self.drain(run, meter)?;
                }
            }
        }
        Ok(())
    }

    fn take(&mut self) -> Findings {
        std::mem::take(&mut self.findings)
    }
}

/// Asks for all of `items` at once, which is faster than meeting each miss in turn.
#[inline(always)]
fn prefetch<T>(lanes: impl Lanes, items: &[T]) {
    for line in items.chunks(64 / size_of::<T>()) {
        lanes.prefetch(line.as_ptr().cast());
    }
}
