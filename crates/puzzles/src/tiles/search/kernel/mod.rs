//! The bucket kernel, which searches hundreds of partial boards at once.
//!
//! The route is cut into runs of a few cells. A partial board is a state, and waits in a bucket
//! with others that show the same labels to the next run. They all have the same moves, that is,
//! ways to fill the run, and differ only in the tiles that they have left. A full bucket is
//! transposed into a row of bits for each tile, so that a few ANDs test a move in all its states.
//! What passes goes into the buckets of the next run.

mod buckets;
pub mod cuts;
mod hits;
mod lanes;
mod layout;
mod moves;
mod pipeline;
mod rows;
mod sight;

use self::cuts::Load;
#[cfg(target_arch = "x86_64")]
use self::lanes::{Avx2, Avx512};
use self::lanes::{Lanes, Portable};
use self::layout::Layout;
use self::pipeline::Pipeline;
use super::Method;
use super::pace::Pace;
use super::region::Pose;
use super::route::Route;
use super::wiring::Wiring;
use crate::{Search, Stopped};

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
        let tag = tag as usize;
        self.fruitful
            .resize(self.fruitful.len().max(tag + 1), false);
        self.fruitful[tag] = true;
    }
}

/// One thread's buckets. After a stop, only [`Self::take`] is of use.
pub trait Kernel: Send {
    /// Adds the paths that start with `prefix` to the search.
    fn feed(&mut self, prefix: &[Pose], tag: usize, pace: &mut Pace) -> Result<(), Stopped>;

    /// Finishes all that has been fed.
    fn flush(&mut self, pace: &mut Pace) -> Result<(), Stopped>;

    /// What was found since the last call.
    fn take(&mut self) -> Findings;
}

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
    /// Those that `method` names, if it names some that the processor has.
    pub fn named(method: Method) -> Option<Self> {
        match method {
            Method::Portable => Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Method::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Method::Avx512 => Avx512::detect().map(Self::Avx512),
            _ => None,
        }
    }

    /// Those that `method` names, or else the widest that the processor has.
    pub fn best(method: Method) -> Self {
        let mut wishes = [method, Method::widest_kernel()].into_iter();
        wishes.find_map(Self::named).unwrap_or(Self::Portable)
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
    vectors: Vectors,
    layout: Layout,
}

/// What a kernel is wanted for.
#[derive(Clone, Copy, Debug)]
pub struct Demand<'a> {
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
    pub fn new(wiring: &Wiring, vectors: Vectors, demand: Demand) -> Option<Self> {
        let mut load = Load {
            sizes: demand.sizes,
            depth: demand.depth,
            share: demand.share,
            states: 64 * vectors.words(),
            keys: cuts::USEFUL_KEYS,
        };
        while load.keys >= 1.0 {
            let cuts = cuts::choose(wiring, load)?;
            if cuts.bytes <= demand.bytes as f64 {
                let layout =
                    Layout::new(wiring.clone(), &cuts.runs, demand.tag_bits, vectors.words())?;
                return Some(Self { vectors, layout });
            }
            load.keys /= 4.0;
        }
        None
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
