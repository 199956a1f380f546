//! Choosing how to search: the symmetry to break, the order of cells, the method, and the units
//! that the work is dealt out in.
//!
//! A plan depends only on the puzzle. Samples have fixed seeds, effort is counted and never timed,
//! and estimates use only the operations that IEEE 754 rounds alike on every processor.

mod choice;
mod halves;
mod order;
mod race;
mod sample;

use std::sync::Arc;

pub use self::choice::{Choice, Way};
pub use self::halves::join_within;
use self::order::Pattern;
use self::race::{Entrant, Race, Tree};
use super::Method;
use super::join::Join;
use super::pace::Pace;
use super::region::Region;
use super::route::Route;
use super::stock::Stock;
use super::symmetry::{Breaking, Term};
use crate::Stopped;

/// On a larger board the best guess is a square that grows from a corner. A wrong tile in a spiral
/// may not show until it meets the edge, and a long first row has too many ways to be filled.
const SMALL_BOARD: usize = 64;

/// The rows at the end that a random search lays together.
const DIVING_TAIL: usize = 3;

/// A search that is shorter than this many nanoseconds is not worth a look at the join.
const BRIEF: f64 = 5e6;

/// The join may make the race pointless, so it starts with a heat, as for a search this long.
const HEAT: f64 = 3e8;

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
    let large = stock.puzzle.size().cells() > SMALL_BOARD;
    let breaking = match term.breakings(stock)[0] {
        Breaking::Core if large => Breaking::None,
        breaking => breaking,
    };
    let route = |(_, region): (usize, Arc<Region<'p>>)| {
        let pattern = match breaking {
            Breaking::Core => Pattern::Spiral,
            _ if large => Pattern::square(stock.puzzle.size()),
            _ => Pattern::ROWS,
        };
        let order = pattern.order(&region, order::views(&region)[0]);
        Route::new(region, &order)
    };
    cover(stock, term, breaking)
        .regions
        .into_iter()
        .map(route)
        .collect()
}

/// A route to all the solutions of a term for a random search, which has the most trouble at the
/// end. So the last few rows are laid together, and only a corner is left to the last tiles.
pub fn for_diving<'p>(stock: &Stock<'p>, term: &Term) -> Option<Route<'p>> {
    let (_, region) = cover(stock, term, Breaking::None).regions.pop()?;
    let size = stock.puzzle.size();
    let tail = (size.columns.min(size.rows) / 2).min(DIVING_TAIL);
    let order = Pattern::Rows { head: 0, tail }.order(&region, order::views(&region)[0]);
    Some(Route::new(region, &order))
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
    /// The join, for a part that is searched in that way.
    pub fn join(&self) -> Join {
        Join::new(&self.route, self.choice.way.length()).expect("the plan has cut it so")
    }

    /// The estimated number of paths that fill the route, if it has been sampled.
    pub fn solutions(&self) -> Option<f64> {
        self.sizes.as_ref()?.last().copied()
    }

    /// Whether it is so large that its estimates say nothing.
    pub fn is_vast(&self) -> bool {
        self.choice.nanoseconds > sample::VAST / 1e6
    }

    /// The estimated paths of each length. A part that was read back is sampled again.
    pub fn sizes(&self, pace: &mut Pace) -> Result<Vec<f64>, Stopped> {
        match &self.sizes {
            Some(sizes) => Ok(sizes.clone()),
            None => {
                let paths = race::affordable(&self.route, self.choice.nanoseconds);
                sample::sizes(&self.route, self.route.cells(), paths, pace)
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

/// The parts that cover a term.
pub fn make<'p>(
    stock: &Stock<'p>,
    term: &Term,
    purpose: Purpose,
    pace: &mut Pace,
) -> Result<Vec<Part<'p>>, Stopped> {
    let mut race = Race::new(stock, term, pace)?;
    let leader = race.run(HEAT, pace)?;
    let to_beat = match purpose {
        Purpose::Count(Method::Join, _) => f64::MAX,
        Purpose::Count(Method::Auto, _) if leader.nanoseconds() > BRIEF => leader.nanoseconds(),
        _ => 0.0,
    };
    if let Some(joins) = join_within(stock, term, &trees(term, leader, purpose), to_beat, pace)? {
        return Ok(joins);
    }
    let longest = match purpose {
        Purpose::Count(..) => f64::MAX,
        // Where solutions are many, a listing is seldom wanted to its end.
        Purpose::List => leader.nanoseconds() / leader.solutions().max(1.0),
    };
    Ok(trees(term, race.run(longest, pace)?, purpose))
}

fn trees<'p>(term: &Term, entrant: &Entrant<'p>, purpose: Purpose) -> Vec<Part<'p>> {
    let part = |tree: &Tree<'p>| {
        let depth = prefix_length(tree, purpose);
        Part {
            choice: Choice {
                term: term.number,
                multiple: term.multiple,
                breaking: entrant.breaking,
                case: tree.case,
                order: tree.route.order().collect(),
                way: Way::Tree { depth },
                units: tree.sizes[depth].max(1.0),
                nanoseconds: tree.nanoseconds,
            },
            route: tree.route.clone(),
            sizes: Some(tree.sizes.clone()),
        }
    };
    entrant.trees.iter().map(part).collect()
}

/// How long the prefixes are that the work is dealt out in. They should be many, so that threads
/// and shards get even shares, but listing them must stay a small part of the work.
fn prefix_length(tree: &Tree, purpose: Purpose) -> usize {
    let (sizes, cells) = (&tree.sizes, tree.route.cells());
    let total = tree.paths();
    let usual = (total / 3e4).min(3e6).max(total / 1e6);
    let most = match purpose {
        // Every shard lists every prefix.
        Purpose::Count(_, shards) => usual.min(total / (1e3 * f64::from(shards))),
        // The backtracker goes over each prefix with a solution again.
        Purpose::List => usual.max((100.0 * sizes[cells]).max(3e6).min(total / 1e3)),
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
