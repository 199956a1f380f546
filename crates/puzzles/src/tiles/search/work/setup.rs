//! Choosing between kernels and backtrackers for the tree of one part.

use super::batch_size::BatchSize;
use super::threads::threads;
use crate::Search;
use crate::tiles::compile::{Encoding, Route};
use crate::tiles::search::kernel::{Blueprint, Workload};
use crate::tiles::search::method::Method;
use crate::tiles::search::plan::Part;
use crate::tiles::tuning::kernel::{DENSE, WORTH_KERNEL};
use crate::tiles::tuning::listing::WORTH_SIFTING;

/// What searchers are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Counting the full paths.
    Count,
    /// Finding the full paths themselves.
    Visit,
}

/// What the searchers of one part share.
#[derive(Debug)]
pub struct Setup<'a> {
    pub(super) route: &'a Route<'a>,
    pub(super) threads: usize,
    /// The kernel, with how many threads have room for one.
    pub(super) kernel: Option<(Blueprint, usize)>,
    /// The greater lengths at which the kernel sifts the prefixes again.
    pub(super) sift_again: Vec<usize>,
}

impl<'a> Setup<'a> {
    /// For batches of about `units` prefixes of a tree with these `sizes`.
    pub fn new(
        part: &'a Part,
        sizes: &[f64],
        units: f64,
        aim: Aim,
        method: Method,
        cx: &Search,
    ) -> Self {
        let (route, depth, threads) = (&part.route, part.spec.strategy.length(), threads(part, cx));
        let wanted = if method.searches_the_tree() {
            method != Method::Backtrack
        } else {
            // A kernel that drops no prefix costs little, and the estimate of the solutions is the
            // roughest of all, so it is left out only where they are very many.
            let dense = aim == Aim::Visit && sizes[route.cells()] > DENSE * sizes[depth];
            sizes.iter().sum::<f64>() > WORTH_KERNEL && !dense
        };
        let possible = wanted && depth < route.cells() && !part.is_vast();
        let encoding = possible.then(|| Encoding::new(route)).flatten();
        let kernel_for = |threads: usize| {
            let workload = Workload {
                sizes,
                depth,
                share: (units / part.spec.units).min(1.0) / threads as f64,
                tag_bits: match aim {
                    Aim::Count => 0,
                    Aim::Visit => BatchSize::MAX_UNITS.ilog2(),
                },
                // The estimate of a kernel's memory is rough, and the batches need some too.
                bytes: cx.memory_left() / 3 * 2 / threads,
            };
            Some((
                Blueprint::new(encoding.as_ref()?, method.vectors(), workload)?,
                threads,
            ))
        };
        // Where memory is short, kernels on an eighth of the threads still beat backtrackers.
        let mut shares = [1, 2, 4, 8].into_iter().filter(|&share| share <= threads);
        let kernel = shares.find_map(|share| kernel_for(threads / share));
        let depths = Vec::from_iter(kernel.iter().flat_map(|(kernel, _)| kernel.depths()));
        let has_much_below =
            |depth: usize| sizes[depth..].iter().sum::<f64>() > WORTH_SIFTING * sizes[depth];
        let deeper = depths.windows(2).take_while(|pair| has_much_below(pair[0]));
        Self {
            route,
            threads,
            kernel,
            sift_again: deeper.map(|pair| pair[1]).collect(),
        }
    }

    /// The search that will run.
    pub fn method(&self) -> Method {
        let kernel = self.kernel.as_ref();
        kernel.map_or(Method::Backtrack, |(kernel, _)| {
            Method::of_kernel(kernel.vectors)
        })
    }
}
