//! Choosing how to search: the symmetry to break, the order of cells, the method, and the units
//! that the work is dealt out in.
//!
//! A plan depends only on the puzzle. Samples have fixed seeds, effort is counted and never timed,
//! and estimates use only the four operations that IEEE 754 rounds alike on every processor.

mod choice;
mod halves;
mod order;
mod race;
mod sample;

use std::sync::Arc;

pub use self::choice::{Choice, Way};
use self::race::Tree;
use super::Method;
use super::region::Region;
use super::route::Route;
use super::stock::Stock;
use super::symmetry::{Breaking, Term};
use crate::{Meter, Search, Stopped};

/// Past this many cells a spiral is a poor guess: a wrong tile in the middle may not show until
/// the edge of the board is reached.
const LARGEST_SPIRAL: usize = 64;

/// A search that is shorter than this many nanoseconds is not worth a look at the join.
const BRIEF: f64 = 5e6;

/// The regions that cover a term, each with its number among the cases of the breaking.
#[derive(Debug)]
struct Cover<'p> {
    breaking: Breaking,
    regions: Vec<(usize, Arc<Region<'p>>)>,
}

fn cover<'p>(stock: &Stock<'p>, term: &Term, breaking: Breaking) -> Cover<'p> {
    let cases = term.cases(stock, breaking).into_iter().enumerate();
    let regions = cases.filter_map(|(nth, case)| Some((nth, Arc::new(Region::new(stock, case)?))));
    Cover {
        breaking,
        regions: regions.collect(),
    }
}

/// Routes that cover a term, chosen at a glance.
pub fn guess<'p>(stock: &Stock<'p>, term: &Term) -> Vec<Route<'p>> {
    let large = stock.puzzle.size().cells() > LARGEST_SPIRAL;
    let breaking = match term.breakings(stock)[0] {
        Breaking::Core if large => Breaking::None,
        breaking => breaking,
    };
    let route = |(_, region): (usize, Arc<Region<'p>>)| {
        let order = order::guess(&region);
        Route::new(region, &order)
    };
    cover(stock, term, breaking)
        .regions
        .into_iter()
        .map(route)
        .collect()
}

/// One search of a plan.
#[derive(Clone, Debug)]
pub struct Part<'p> {
    pub choice: Choice,
    pub route: Route<'p>,
    /// The estimated paths of each length, for a tree that has been sampled.
    sizes: Option<Vec<f64>>,
}

impl Part<'_> {
    /// The estimated paths of each length. A part that was read back is sampled again.
    pub fn sizes(&self, meter: &mut Meter) -> Result<Vec<f64>, Stopped> {
        match &self.sizes {
            Some(sizes) => Ok(sizes.clone()),
            None => {
                let paths = race::affordable(&self.route, self.choice.nanoseconds);
                sample::sizes(&self.route, self.route.cells(), paths, meter)
            }
        }
    }
}

/// What a plan is for.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// A count by some method, in this many shards.
    Count(Method, u32),
    /// Listing boards.
    List,
}

/// The parts that cover term number `number` of a puzzle.
pub fn make<'p>(
    stock: &Stock<'p>,
    (number, term): (usize, &Term),
    purpose: Purpose,
    cx: &Search,
) -> Result<Vec<Part<'p>>, Stopped> {
    let meter = &mut cx.meter();
    let part = |breaking, case, route: Route<'p>, way, units, nanoseconds, sizes| Part {
        choice: Choice {
            term: number,
            multiple: term.multiple,
            breaking,
            case,
            order: route.order().collect(),
            way,
            units,
            nanoseconds,
        },
        route,
        sizes,
    };
    let winner = race::run(stock, term, meter)?;
    let least = |tree: &Tree| halves::least_nanoseconds(&tree.route.region, &tree.sizes);
    let to_beat = match purpose {
        Purpose::Count(Method::Join, _) => f64::MAX,
        Purpose::Count(Method::Auto, _) if winner.nanoseconds() > BRIEF => winner.nanoseconds(),
        _ => 0.0,
    };
    if winner.trees.iter().all(|tree| least(tree) < to_beat) {
        let breaking = match winner.breaking {
            Breaking::Core => Breaking::None,
            breaking => breaking,
        };
        let joins = halves::choose(&cover(stock, term, breaking), meter)?;
        let time =
            |joins: &[halves::Halves]| joins.iter().map(|join| join.nanoseconds).sum::<f64>();
        if super::kernel::cuts::knob("V", 0.0) > 0.0 {
            eprintln!(
                "tree {:.1} ms, join {:?} ms",
                winner.nanoseconds() / 1e6,
                joins
                    .as_ref()
                    .map(|j| (time(j) / 1e6, j[0].route.order().collect::<Vec<_>>()))
            );
        }
        if let Some(joins) = joins.filter(|joins| time(joins) < to_beat) {
            let parts = joins.into_iter().map(|join| {
                let way = Way::Join { half: join.half };
                part(
                    breaking,
                    join.case,
                    join.route,
                    way,
                    join.cuts,
                    join.nanoseconds,
                    None,
                )
            });
            return Ok(parts.collect());
        }
    }
    let parts = winner.trees.into_iter().map(|tree| {
        let depth = prefix_length(&tree, purpose);
        let (way, units) = (Way::Tree { depth }, tree.sizes[depth].max(1.0));
        part(
            winner.breaking,
            tree.case,
            tree.route,
            way,
            units,
            tree.nanoseconds,
            Some(tree.sizes),
        )
    });
    Ok(parts.collect())
}

/// How long the prefixes are that the work is dealt out in. They should be many, so that threads
/// and shards get even shares, but listing them must stay a small part of the work.
fn prefix_length(tree: &Tree, purpose: Purpose) -> usize {
    let (sizes, cells) = (&tree.sizes, tree.route.cells());
    let total: f64 = sizes.iter().sum();
    let usual = (total / 3e4).min(3e6).max(total / 1e6);
    let most = match purpose {
        // Every shard lists every prefix.
        Purpose::Count(_, shards) => usual.min(total / (1e3 * f64::from(shards))),
        // The backtracker goes over each prefix with a solution again.
        Purpose::List => usual.max((100.0 * sizes[cells]).min(total / 1e3)),
    };
    let most = most.max((total / 50.0).min(2e3));
    let listed = sizes.iter().scan(0.0, |listed, size| {
        *listed += size;
        Some(*listed)
    });
    let longest = listed.skip(1).take_while(|&listed| listed <= most).count();
    // Where the tree is wide from its root, one level is taken whatever it costs.
    longest
        .max(tree.route.region.case.core.len())
        .max(1)
        .min(cells)
}
