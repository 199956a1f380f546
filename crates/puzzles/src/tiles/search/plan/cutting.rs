//! Where to cut a board for the join, and whether that beats searching the whole tree.
//!
//! A layer of the join has no more entries than the tree has paths, and no more than there are
//! choices of open labels and of tiles. The estimate takes the lesser, so it errs against the join.

use std::sync::Arc;

use super::cover::Cover;
use super::part::{Dealing, Part, Spec, Strategy};
use super::sample;
use crate::tiles::compile::{Breaking, Compiled, Pattern, Region, Route, Term};
use crate::tiles::search::join::Join;
use crate::tiles::tuning::join::{
    CUT_NANOSECONDS, ENTRY_NANOSECONDS, LARGE_LAYER, MOST_LAYER_EXCESS, SAMPLE,
};
use crate::{Meter, Stopped};

/// One case, cut in two.
#[derive(Clone, Debug)]
struct Bisection<'p> {
    case: usize,
    route: Route<'p>,
    /// The cells in the first half.
    first_cells: usize,
    /// The choices of labels on the cut.
    cuts: f64,
    nanoseconds: f64,
}

/// The parts of the best join of a term, if it should take fewer than `to_beat` nanoseconds.
/// `trees` are the best way found to search the term without one.
pub fn join_if_faster<'p>(
    compiled: &Compiled<'p>,
    term: &Term,
    trees: &[Part],
    mut to_beat: f64,
    dealing: Dealing,
    meter: &mut Meter,
) -> Result<Option<Vec<Part<'p>>>, Stopped> {
    let mut best = None;
    if trees.iter().any(|tree| least_nanoseconds(tree) >= to_beat) {
        return Ok(best);
    }
    // Where no symmetry is broken, the join has its own way to use it.
    let anchor =
        (trees.iter().map(|tree| tree.spec.breaking)).find(|it| matches!(it, Breaking::Anchor(_)));
    for breaking in anchor.into_iter().chain([Breaking::None]) {
        let Some(joins) = choose(&Cover::new(compiled, term, breaking), meter)? else {
            continue;
        };
        let nanoseconds = joins.iter().map(|join| join.nanoseconds).sum();
        let part = |join: Bisection<'p>| Part {
            spec: Spec {
                term: term.number,
                multiple: term.multiple,
                breaking,
                case: join.case,
                order: join.route.order().collect(),
                strategy: Strategy::Join {
                    first_cells: join.first_cells,
                    dealing,
                },
                units: join.cuts,
                nanoseconds: join.nanoseconds,
            },
            route: join.route,
            sizes: None,
        };
        if nanoseconds < to_beat {
            (to_beat, best) = (nanoseconds, Some(joins.into_iter().map(part).collect()));
        }
    }
    Ok(best)
}

/// The best halves for each case of `cover`, if the join can take them all.
fn choose<'p>(cover: &Cover<'p>, meter: &mut Meter) -> Result<Option<Vec<Bisection<'p>>>, Stopped> {
    let mut chosen = Vec::new();
    for (case, region) in &cover.regions {
        let Some(subsets) = subsets(region) else {
            return Ok(None);
        };
        let mut best: Option<Bisection> = None;
        // Views that start at the bottom give the same halves the other way round.
        for view in Cover::views(region)
            .into_iter()
            .filter(|view| view.is_upright(region.puzzle.topology()))
        {
            for pattern in [Pattern::HalvesAcross, Pattern::HalvesInward] {
                let (order, first_cells) = pattern.halves(region, view);
                let halves = estimate(*case, region, order, first_cells, &subsets, meter)?;
                best = (best.into_iter().chain(halves))
                    .min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
            }
        }
        chosen.push(best);
    }
    Ok(chosen.into_iter().collect())
}

/// A time that the join is unlikely to beat, given the sizes of the tree in its best order.
fn least_nanoseconds(tree: &Part) -> f64 {
    let first_cells = tree.route.cells() / 2;
    let paths = tree.sizes.as_ref().map_or(0.0, |sizes| sizes[first_cells]);
    subsets(&tree.route.region).map_or(f64::MAX, |subsets| {
        ENTRY_NANOSECONDS * paths.min(subsets[first_cells])
    })
}

/// For each number of tiles, how many different subsets have that many, if all the subsets can
/// be numbered in a word.
fn subsets(region: &Region) -> Option<Vec<f64>> {
    let copies = region.piles[..region.shared_piles]
        .iter()
        .map(|pile| pile.copies);
    (copies.clone()).try_fold(1u64, |all, copies| all.checked_mul(copies as u64 + 1))?;
    let mut subsets = vec![0u64; region.cells.len() + 1];
    subsets[0] = 1;
    for copies in copies {
        // Multiplies by (1 - x^(copies + 1)) / (1 - x), which is 1 + x + ... + x^copies.
        for size in 1..subsets.len() {
            subsets[size] += subsets[size - 1];
        }
        for size in (copies + 1..subsets.len()).rev() {
            subsets[size] -= subsets[size - copies - 1];
        }
    }
    Some(subsets.into_iter().map(|subsets| subsets as f64).collect())
}

fn estimate<'p>(
    case: usize,
    region: &Arc<Region<'p>>,
    mut order: Vec<usize>,
    first_cells: usize,
    subsets: &[f64],
    meter: &mut Meter,
) -> Result<Option<Bisection<'p>>, Stopped> {
    let route = Route::new(Arc::clone(region), &order);
    meter.tick(256 * route.cells() as u64)?;
    let Some(Join {
        encoding,
        symmetries,
        ..
    }) = Join::new(&route, first_cells)
    else {
        return Ok(None);
    };
    let images = symmetries.count() as f64;
    let cuts = encoding.choices(encoding.entering(first_cells..route.cells()));
    let (mut entries, mut widest) = (0.0, 0.0f64);
    for depths in [0..first_cells, first_cells..route.cells()] {
        order.rotate_left(depths.start);
        let alone = Route::new(Arc::clone(region), &order);
        let sizes = sample::sizes(&alone, depths.len(), SAMPLE, meter)?;
        // The choices of labels on the cut so far, and on the other open edges.
        let (mut seen, mut open, mut tiles, mut merged) = (1.0, 1.0, 0, 1.0);
        for (table, sizes) in encoding.tables[depths.clone()].iter().zip(sizes.windows(2)) {
            for port in table.inputs.iter().chain(&table.outputs) {
                let (edge, radix) = (&encoding.edges[port.edge], encoding.radix(port.edge) as f64);
                if edge.from < first_cells && first_cells <= edge.to {
                    seen *= radix;
                } else if table.inputs.iter().any(|input| input.edge == port.edge) {
                    open /= radix;
                } else {
                    open *= radix;
                }
            }
            tiles += usize::from(!table.pinned);
            // Past the limit of an estimate, growth shows no more.
            let growth = if sizes[0] < sample::VAST {
                sizes[1] / sizes[0].max(1.0)
            } else {
                table.expected_fits
            };
            // Cuts that are alike are counted once, but their first few codes are shared anyway.
            entries += merged * growth / images.min(f64::sqrt(seen));
            merged = (merged * growth).min(seen * open * subsets[tiles]);
            widest = widest.max(merged / seen);
        }
    }
    let excess = widest / LARGE_LAYER;
    if excess > MOST_LAYER_EXCESS {
        return Ok(None);
    }
    let penalty = 1.0 + excess * excess * excess;
    let cuts = (cuts / images).ceil();
    let nanoseconds = penalty * ENTRY_NANOSECONDS * entries + CUT_NANOSECONDS * cuts;
    Ok(Some(Bisection {
        case,
        route,
        first_cells,
        cuts,
        nanoseconds,
    }))
}
