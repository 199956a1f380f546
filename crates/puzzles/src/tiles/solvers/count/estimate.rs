//! How long a count would take. The plan's own estimates know nothing of this machine, so the
//! planned searches are run on a random sample of their units, and timed.

use num_traits::ToPrimitive;
use rand::Rng;
use rand::seq::SliceRandom;
use web_time::Instant;

use super::counting::plan_count;
use super::plain::Count;
use super::tally::Tally;
use super::tree::{self, TreeCount};
use crate::random::seeded;
use crate::tiles::compile::{Compiled, Term};
use crate::tiles::lint::Contradiction;
use crate::tiles::model::Puzzle;
use crate::tiles::search::Method;
use crate::tiles::search::join::Joiner;
use crate::tiles::search::plan::{self, Part, Purpose, Strategy};
use crate::tiles::search::rounding::whole;
use crate::tiles::search::work::{self, Batch, Searchers};
use crate::tiles::tuning::estimate::{
    BATCH_GROWTH, JOIN_STARTS, LEAST_SAMPLE_SHARE, LEAST_SHARE, LEAST_STEPS, MOST_BELOW,
    MOST_STEPS, SAMPLE_NANOSECONDS, TIMED_SECONDS,
};
use crate::{Search, Solver, Stopped};

/// What to expect of a [`Count`]. Figures stop growing at about 1e200.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The partial boards in the tree of the search.
    pub nodes: f64,
    /// The solutions.
    pub solutions: f64,
    /// Whether `solutions` is only what the odds of the edges suggest, because the timed sample had
    /// none. It can then be too low by many powers of ten.
    pub is_by_odds: bool,
    /// The time of a count on this machine, with the same threads and memory.
    pub seconds: f64,
}

/// Makes a [`Forecast`] in about a second. There is none if it is stopped, or if tiles are reused
/// and their count does not end in that time. Unlike all other results, it differs from run to run.
///
/// ```
/// use puzzles::tiles::{Estimate, Puzzle};
/// use puzzles::{Budget, Solver};
///
/// let fridge = Puzzle::parse(include_str!("../../../../examples/data/fridge.txt"))?;
/// let forecast = Estimate::new(&fridge).solve(&Budget::default()).found.unwrap();
/// assert_eq!(forecast.solutions, 12.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Estimate<'p> {
    puzzle: &'p Puzzle,
}

impl<'p> Estimate<'p> {
    /// Asks what a count of `puzzle` would take.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle }
    }

    /// A sum over frontiers has no units to sample, so it is simply tried.
    fn by_counting(&self, cx: &Search) -> Option<Forecast> {
        let start = Instant::now();
        let outcome = cx.attempt(MOST_STEPS, |cx| Count::new(self.puzzle).search(cx));
        let nodes = outcome.stats.steps as f64;
        let solutions = outcome
            .finished()
            .inspect_err(|_| _ = cx.step(0))
            .ok()?
            .solutions;
        Some(Forecast {
            nodes,
            is_by_odds: false,
            solutions: solutions.to_f64()?.min(f64::MAX),
            seconds: start.elapsed().as_secs_f64(),
        })
    }

    fn by_sampling(&self, cx: &Search) -> Result<Forecast, Stopped> {
        let (start, meter) = (Instant::now(), &mut cx.meter());
        let compiled = &Compiled::new(self.puzzle, None);
        let tally = Tally::new(compiled);
        let parts = &plan_count(compiled, &tally, Method::Auto, 1, meter)?;
        let mut forecast = Forecast {
            seconds: start.elapsed().as_secs_f64(),
            ..Forecast::default()
        };
        let planned: f64 = parts.iter().map(|part| part.spec.nanoseconds).sum();
        // The solutions that the timed searches suggest, and those that the trees alone do.
        let (mut timed, mut by_odds) = (Some(0.0), 0.0);
        let (mut is_joined, mut is_whole) = (false, true);
        for part in parts {
            let share = part.spec.nanoseconds / planned.max(1.0);
            let timing = match part.spec.strategy {
                _ if share < LEAST_SHARE && part.spec.term > 0 => None,
                Strategy::Join { .. } => {
                    is_joined |= part.spec.term == 0;
                    time_join(part, share * TIMED_SECONDS, cx)?
                }
                Strategy::Tree { .. } => {
                    let part = &part.resampled(sample_nanoseconds(share), meter)?;
                    if part.spec.term == 0 {
                        forecast.add_tree(part, &mut by_odds, cx)?;
                    }
                    time_tree(
                        TreeCount {
                            compiled,
                            part,
                            parts,
                        },
                        &tally,
                        share,
                        cx,
                    )?
                }
            };
            let planned = part.spec.nanoseconds / 1e9 / cx.threads() as f64;
            forecast.seconds += timing.map_or(planned, |timing| timing.seconds);
            if part.spec.term == 0 {
                timed = timed
                    .zip(timing)
                    .map(|(sum, timing)| sum + timing.solutions);
                is_whole &= timing.is_some_and(|timing| timing.is_whole);
            }
        }
        if is_joined {
            let (term, method) = (Term::solutions(&compiled.kinds), Method::Backtrack);
            for part in plan::make(compiled, &term, Purpose::Count { method, shards: 1 }, meter)? {
                forecast.add_tree(
                    &part.resampled(SAMPLE_NANOSECONDS / 2.0, meter)?,
                    &mut by_odds,
                    cx,
                )?;
            }
        }
        let timed = timed.filter(|&solutions| solutions > 0.0 || is_whole);
        (forecast.solutions, forecast.is_by_odds) =
            (timed.map_or(by_odds, f64::round), timed.is_none());
        Ok(forecast)
    }
}

impl Solver for Estimate<'_> {
    type Output = Option<Forecast>;

    fn search(&self, cx: &Search) -> Option<Forecast> {
        if Contradiction::find(self.puzzle).is_some() {
            Some(Forecast::default())
        } else if Method::Auto.leaves_to_reuse(self.puzzle) {
            self.by_counting(cx)
        } else {
            self.by_sampling(cx).ok()
        }
    }
}

impl Forecast {
    /// Adds the nodes of a tree that has been sampled, and adds its `solutions` to those given.
    fn add_tree(&mut self, part: &Part, solutions: &mut f64, cx: &Search) -> Result<(), Stopped> {
        let (sizes, images) = (part.sizes(&mut cx.meter())?, part.route.region.case.images);
        self.nodes += sizes.iter().sum::<f64>();
        *solutions += sizes[part.route.cells()] * images as f64;
        Ok(())
    }
}

/// What a sample of units says of their whole part.
#[derive(Clone, Copy)]
struct Timing {
    seconds: f64,
    solutions: f64,
    /// Whether the sample was all of the units.
    is_whole: bool,
}

/// The time for a sample of a tree that has this `share` of the work.
fn sample_nanoseconds(share: f64) -> f64 {
    share.max(LEAST_SAMPLE_SHARE) * SAMPLE_NANOSECONDS
}

/// Times a tree that has this `share` of the work, unless no prefix short enough to time is found.
fn time_tree(
    tree: TreeCount,
    empty: &Tally,
    share: f64,
    cx: &Search,
) -> Result<Option<Timing>, Stopped> {
    let (meter, cells) = (&mut cx.meter(), tree.part.route.cells());
    let sizes = tree.part.sizes(meter)?;
    let is_deep_enough =
        |&depth: &usize| sizes[depth..].iter().sum::<f64>() <= MOST_BELOW * sizes[depth];
    let depth = (tree.part.spec.strategy.length()..cells)
        .find(is_deep_enough)
        .unwrap_or(cells);
    let (part, prefixes) = &tree
        .part
        .with_sample(depth, sample_nanoseconds(share), meter)?;
    let mut prefixes: Vec<_> = prefixes.chunks(depth).collect();
    if prefixes.is_empty() || part.is_vast() {
        return Ok(None);
    }
    prefixes.shuffle(&mut seeded(0));
    let setup = tree::setup(part, 1, empty, Method::Auto, meter)?;
    let (mut searchers, mut tally) = (Searchers::new(&setup, cx)?, empty.clone());

    // Small batches are slow, and the first ones also make the buckets. So the batches grow, and
    // the rate is that of the last, which takes most of the time.
    let (start, mut done, mut each) = (Instant::now(), 0, 0.0);
    let (steps, mut units) = (cx.steps(), 4 * work::threads(part, cx));
    while units >= done.max(1) && done < prefixes.len() {
        let left = prefixes.len() - done;
        let (mut batch, begun) = (Batch::default(), Instant::now());
        let chosen = &prefixes[done..][..if left < 2 * units { left } else { units }];
        chosen.iter().for_each(|prefix| batch.push(prefix));
        TreeCount { part, ..tree }.count(&mut searchers, &batch, meter, &mut tally)?;
        (done, each) = (
            done + batch.count(),
            begun.elapsed().as_secs_f64() / batch.count() as f64,
        );
        let seconds_left = share * TIMED_SECONDS - start.elapsed().as_secs_f64();
        let is_too_little = cx.steps() - steps < LEAST_STEPS;
        units = whole::<usize>(if is_too_little {
            f64::MAX
        } else {
            seconds_left / each
        })
        .min(BATCH_GROWTH * done);
    }
    let (found, unseen) = (
        tally.solutions.to_f64().unwrap_or(0.0),
        part.spec.units - done as f64,
    );
    Ok(Some(Timing {
        seconds: start.elapsed().as_secs_f64() + each * unseen.max(0.0),
        solutions: found * part.spec.units / done as f64,
        is_whole: unseen < 0.5,
    }))
}

/// Times a join by runs of cuts at a few random places, unless one cut takes too long.
fn time_join(part: &Part, seconds: f64, cx: &Search) -> Result<Option<Timing>, Stopped> {
    let (join, random, meter) = (part.join(), &mut seeded(0), &mut cx.meter());
    let (mut joiner, _trial) = (Joiner::new(&join, cx), meter.start_trial(MOST_STEPS));
    // The first cut of a run has no layers to start from, so it counts only if it is the only one.
    // Each of these is the seconds and the number of such cuts.
    let (mut first, mut later) = ((0.0, 0.0), (0.0, 0.0));
    let mut paths = 0.0;
    let mut runs = || {
        let start = Instant::now();
        for nth in 1..=JOIN_STARTS {
            let mut cut = Vec::new();
            while cut.len() < join.radices.len() || join.symmetries.weight(&cut) == 0 {
                cut = join
                    .radices
                    .iter()
                    .map(|&radix| random.random_range(0..radix))
                    .collect();
                meter.tick(16).ok()?;
            }
            let (end, mut sum) = (
                seconds * f64::from(nth) / f64::from(JOIN_STARTS),
                &mut first,
            );
            loop {
                let begun = Instant::now();
                paths += joiner.count(&cut, meter).ok()?.to_f64()?;
                *sum = (sum.0 + begun.elapsed().as_secs_f64(), sum.1 + 1.0);
                sum = &mut later;
                if start.elapsed().as_secs_f64() > end || !join.next_cut(&mut cut, meter).ok()? {
                    break;
                }
            }
        }
        Some(())
    };
    runs();
    cx.step(0)?;
    let timed = [later, first].into_iter().find(|&(_, cuts)| cuts > 0.0);
    let threads = work::threads(part, cx) as f64;
    let (all, weight) = (join.cuts() as f64, part.route.weight(&[]) as f64);
    Ok(timed.map(|(seconds, cuts)| Timing {
        seconds: seconds / cuts * all / threads,
        solutions: (paths / (first.1 + later.1) * all * weight).min(f64::MAX),
        is_whole: false,
    }))
}
