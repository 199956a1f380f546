//! Choosing a kernel's instructions and layout, and making one for each thread.

#[cfg(target_arch = "x86_64")]
use super::lanes::{Avx2, Avx512};
use super::lanes::{Lanes, Portable};
use super::layout::{Layout, Run};
use super::pipeline::{Kernel, Pipeline};
use super::runs::{self, Load};
use crate::tiles::compile::{Encoding, Route};
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::kernel::{ROOM_AT_ONCE, USEFUL_KEYS};
use crate::{Search, Stopped};

/// The instructions that a kernel uses.
#[derive(Clone, Copy, Debug)]
pub enum Vectors {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Evaluates `$work` with `$lanes` bound to the [`Lanes`] of `$vectors`.
macro_rules! with_lanes {
    ($lanes:ident = $vectors:expr, $work:expr) => {
        match $vectors {
            Vectors::Portable => {
                let $lanes = Portable;
                $work
            }
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2($lanes) => $work,
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512($lanes) => $work,
        }
    };
}

impl Vectors {
    /// Those that the processor has, from the narrowest.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        all.into_iter().flatten()
    }

    fn words(self) -> usize {
        fn words<L: Lanes>(_: L) -> usize {
            L::WORDS
        }
        with_lanes!(lanes = self, words(lanes))
    }
}

/// What the kernels of all threads share.
#[derive(Debug)]
pub struct Blueprint {
    pub vectors: Vectors,
    layout: Layout,
}

/// What a kernel is wanted for.
#[derive(Clone, Copy, Debug)]
pub struct Workload<'a> {
    /// The estimated paths of each length.
    pub sizes: &'a [f64],
    /// The length of the prefixes, which is less than that of the route.
    pub depth: usize,
    /// The share of all prefixes that one kernel gets between flushes.
    pub share: f64,
    /// The bits in the tags of the prefixes, or 0 to count solutions.
    pub tag_bits: u32,
    /// The memory for one kernel.
    pub bytes: usize,
}

impl Blueprint {
    /// The best kernel for a route, unless its states are too wide or its buckets too many.
    pub fn new(encoding: &Encoding, vectors: Vectors, workload: Workload) -> Option<Self> {
        let mut load = Load {
            sizes: workload.sizes,
            depth: workload.depth,
            share: workload.share,
            states: 64 * vectors.words(),
            keys: USEFUL_KEYS,
            tag_bits: workload.tag_bits,
        };
        while load.keys >= 1.0 {
            let runs = runs::choose(encoding, load)?;
            if runs.bytes <= workload.bytes as f64 {
                let mut layout = Layout::new(
                    encoding.clone(),
                    &runs.cells,
                    workload.tag_bits,
                    vectors.words(),
                )?;
                make_room_at_once(&mut layout, load.states, workload.bytes.min(ROOM_AT_ONCE));
                return Some(Self { vectors, layout });
            }
            load.keys /= 4.0;
        }
        None
    }

    /// The lengths of the prefixes that its kernels take, in ascending order.
    pub fn depths(&self) -> impl Iterator<Item = usize> {
        self.layout.runs.iter().map(|run| run.cells.start)
    }

    pub fn build<'a>(
        &'a self,
        route: &'a Route,
        cx: &'a Search,
    ) -> Result<Box<dyn Kernel + 'a>, Stopped> {
        Ok(with_lanes!(
            lanes = self.vectors,
            Box::new(Pipeline::new(lanes, route, &self.layout, cx)?)
        ))
    }
}

/// Gives each run room for all its buckets of this many `states`, if that takes no more than `bytes`
/// of address space. Room that grows must be copied and cleared, which shows in a short search.
fn make_room_at_once(layout: &mut Layout, states: usize, bytes: usize) {
    let Layout { encoding, runs, .. } = layout;
    let keys = |run: &Run| encoding.choices(encoding.entering(run.cells.clone()));
    let all = runs
        .iter()
        .map(|run| keys(run) * (8 * run.words * states) as f64);
    if all.sum::<f64>() <= bytes as f64 {
        runs.iter_mut().for_each(|run| run.room = whole(keys(run)));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::Rng;

    use super::*;
    use crate::Budget;
    use crate::random::seeded;
    use crate::tiles::compile::{Case, Kinds, Pattern, Pins, Region, View};
    use crate::tiles::model::{Puzzle, Size, Topology};
    use crate::tiles::search::backtrack::{Advance, Backtracker};

    /// A framed board, four tiles wide, cut at random.
    fn strip(rows: usize) -> Puzzle {
        let (board, mut random) = (Topology::from(Size::new(4, rows)), seeded(1));
        let mut tiles = vec![[0; 4]; board.cells()];
        for (cell, side) in board.sides() {
            if let Some((next, facing)) = board.across(cell, side) {
                let label = random.random_range(1..50u32);
                (tiles[cell][side.index()], tiles[next][facing.index()]) = (label, label);
            }
        }
        Puzzle::builder()
            .board(board)
            .border("0")
            .tiles(tiles)
            .build()
            .unwrap()
    }

    fn paths(route: &Route, length: usize, cx: &Search) -> Vec<Vec<u32>> {
        let (mut search, mut paths) = (Backtracker::new(route, length), Vec::new());
        while search.advance(route, &mut { u64::MAX }, &mut cx.meter()) == Ok(Advance::Found) {
            paths.push(search.path().to_vec());
        }
        paths
    }

    #[test]
    fn every_kernel_takes_states_of_every_width() {
        for words in 1..=8 {
            let puzzle = strip(16 * words - 10);
            let region = Region::new(&Kinds::new(&puzzle, None), Case::of_pins(Pins::default()));
            let (region, views) = (
                region.unwrap(),
                View::all(puzzle.topology(), [].into_iter()),
            );
            let order = Pattern::ROWS.order(&region, views[0]);
            let route = &Route::new(Arc::new(region), &order);
            let workload = Workload {
                sizes: &vec![1e3; route.cells() + 1],
                depth: 1,
                share: 1.0,
                tag_bits: 0,
                bytes: usize::MAX,
            };
            let outcome = Budget::default().run(|cx| {
                let (expected, meter) = (
                    paths(route, route.cells(), cx).len() as u64,
                    &mut cx.meter(),
                );
                for vectors in Vectors::available() {
                    let blueprint =
                        Blueprint::new(&Encoding::new(route).unwrap(), vectors, workload).unwrap();
                    assert_eq!(
                        blueprint.layout.runs.iter().map(|run| run.words).max(),
                        Some(words)
                    );
                    let mut kernel = blueprint.build(route, cx)?;
                    paths(route, 1, cx)
                        .iter()
                        .try_for_each(|prefix| kernel.feed(prefix, 0, meter))?;
                    kernel.flush(meter)?;
                    assert_eq!(kernel.take().solutions, expected, "{words} by {vectors:?}");
                }
                Ok::<_, Stopped>(expected)
            });
            assert!(outcome.found.unwrap() >= 2);
        }
    }
}
