//! The three kinds of plan: a guess, a route for random search, and one that is made from samples.

use std::sync::Arc;

use super::candidate::{Candidate, SampledTree};
use super::cover::Cover;
use super::cutting::join_if_faster;
use super::part::{Dealing, Part, Spec, Strategy};
use super::race::Race;
use crate::tiles::compile::{Breaking, Compiled, Pattern, Region, Route, Term};
use crate::tiles::search::method::Method;
use crate::tiles::tuning::plan::{FIRST_RACE_FOR, SMALL_BOARD, WORTH_JOIN};
use crate::tiles::tuning::prefixes::{
    FEW_PREFIXES, LEAST_PATHS_PER_PREFIX, MOST_PATHS_PER_PREFIX, PATHS_PER_PREFIX,
    PREFIXES_PER_SOLUTION, SMALL_PATHS_PER_PREFIX, USUAL_PREFIXES,
};
use crate::tiles::tuning::random::LAST_ROWS;
use crate::{Meter, Stopped};

/// Routes that cover a term, chosen without an estimate.
pub fn guess<'p>(compiled: &Compiled<'p>, term: &Term) -> Vec<Route<'p>> {
    let board = compiled.group.board;
    let large = board.cells() > SMALL_BOARD;
    let breaking = match compiled.breakings(term)[0] {
        Breaking::Core if large => Breaking::None,
        breaking => breaking,
    };
    let pattern = match breaking {
        Breaking::Core => Pattern::Spiral,
        _ if large => Pattern::square(board),
        _ => Pattern::ROWS,
    };
    let regions = Cover::new(compiled, term, breaking).regions.into_iter();
    regions
        .map(|(_, region)| likeliest_route(region, pattern))
        .collect()
}

/// A route to all the solutions of a term for a random search, which has the most trouble at the
/// end. So the last few rows are laid together, and only a corner is left to the last tiles.
pub fn for_random_search<'p>(compiled: &Compiled<'p>, term: &Term) -> Option<Route<'p>> {
    let (_, region) = Cover::new(compiled, term, Breaking::None).regions.pop()?;
    let size = compiled.group.board.size();
    let tail = (size.columns.min(size.rows) / 2).min(LAST_ROWS);
    Some(likeliest_route(region, Pattern::Rows { head: 0, tail }))
}

fn likeliest_route(region: Arc<Region<'_>>, pattern: Pattern) -> Route<'_> {
    let order = pattern.order(&region, Cover::views(&region)[0]);
    Route::new(region, &order)
}

/// What a plan is for.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// A count by some method, in this many shards.
    Count { method: Method, shards: u32 },
    /// Listing boards.
    List,
}

/// The parts that cover a term.
pub fn make<'p>(
    compiled: &Compiled<'p>,
    term: &Term,
    purpose: Purpose,
    meter: &mut Meter,
) -> Result<Vec<Part<'p>>, Stopped> {
    let mut race = Race::new(compiled, term, meter)?;
    // The join may be faster than any tree, so the race is kept short until that is known.
    let leader = race.run(FIRST_RACE_FOR, meter)?;
    let to_beat = match purpose {
        Purpose::Count {
            method: Method::Join,
            ..
        } => f64::MAX,
        Purpose::Count { method, .. }
            if !method.searches_the_tree() && leader.nanoseconds() > WORTH_JOIN =>
        {
            leader.nanoseconds()
        }
        _ => 0.0,
    };
    let dealing = match purpose {
        Purpose::Count { shards: 2.., .. } => Dealing::InBlocks,
        _ => Dealing::Singly,
    };
    if let Some(joins) = join_if_faster(
        compiled,
        term,
        &trees(term, leader, purpose),
        to_beat,
        dealing,
        meter,
    )? {
        return Ok(joins);
    }
    let longest = match purpose {
        Purpose::Count { .. } => f64::MAX,
        // Where solutions are many, a listing is seldom wanted to its end.
        Purpose::List => leader.nanoseconds() / leader.solutions().max(1.0),
    };
    Ok(trees(term, race.run(longest, meter)?, purpose))
}

fn trees<'p>(term: &Term, candidate: &Candidate<'p>, purpose: Purpose) -> Vec<Part<'p>> {
    let part = |tree: &SampledTree<'p>| {
        let depth = prefix_length(tree, purpose);
        Part {
            spec: Spec {
                term: term.number,
                multiple: term.multiple,
                breaking: candidate.breaking,
                case: tree.case,
                order: tree.route.order().collect(),
                strategy: Strategy::Tree { depth },
                units: tree.sizes[depth].max(1.0),
                nanoseconds: tree.nanoseconds,
            },
            route: tree.route.clone(),
            sizes: Some(tree.sizes.clone()),
        }
    };
    candidate.trees.iter().map(part).collect()
}

/// How long the prefixes are that the work is dealt out in. They should be many, so that threads
/// and shards get even shares, but listing them must stay a small part of the work.
fn prefix_length(tree: &SampledTree, purpose: Purpose) -> usize {
    let (sizes, cells) = (&tree.sizes, tree.route.cells());
    let total = tree.paths();
    let usual = (total / PATHS_PER_PREFIX)
        .min(USUAL_PREFIXES)
        .max(total / MOST_PATHS_PER_PREFIX);
    let most = match purpose {
        // Every shard lists every prefix.
        Purpose::Count { shards, .. } => {
            usual.min(total / (LEAST_PATHS_PER_PREFIX * f64::from(shards)))
        }
        // Each prefix with a solution is searched again, so few of them should have one.
        Purpose::List => {
            let wanted = (PREFIXES_PER_SOLUTION * sizes[cells]).max(USUAL_PREFIXES);
            usual.max(wanted.min(total / LEAST_PATHS_PER_PREFIX))
        }
    };
    let most = most.max((total / SMALL_PATHS_PER_PREFIX).min(FEW_PREFIXES));
    let listed = sizes.iter().scan(0.0, |listed, size| {
        *listed += size;
        Some(*listed)
    });
    let longest = listed.skip(1).take_while(|&listed| listed <= most).count();
    // Where the tree is wide from its root, one level is taken whatever it costs.
    longest
        .max(tree.route.region.case.core.cells.len())
        .max(1)
        .min(cells)
}
