//! Where to cut a board for the join, and whether that beats searching the whole tree.
//!
//! A layer of the join has no more entries than the tree has paths, and no more than there are
//! choices of open labels and of tiles. The estimate takes the lesser, so it errs against the join.

use std::sync::Arc;

use super::order::{self, Pattern};

use super::{Choice, Cover, Part, Way, cover, sample};
use crate::tiles::search::join::Join;
use crate::tiles::search::region::Region;
use crate::tiles::search::route::Route;
use crate::tiles::search::stock::Stock;
use crate::tiles::search::symmetry::{Breaking, Term};

use crate::Stopped;
use crate::tiles::search::pace::Pace;

/// What the join takes for each entry of a layer, and for each cut.
const ENTRY_NANOSECONDS: f64 = 5.0;
const CUT_NANOSECONDS: f64 = 1000.0;

/// A layer with many more entries may not fit in the default memory, so it counts as slower.
const ROOMY_LAYER: f64 = 2e7;

/// The estimate of a layer is an upper bound, but seldom by a larger factor.
const HOPELESS: f64 = 30.0;

const SAMPLE: usize = 256;

/// One case, cut in two.
#[derive(Clone, Debug)]
struct Halves<'p> {
    case: usize,
    route: Route<'p>,
    /// The cells in the first half.
    half: usize,
    /// The choices of labels on the cut.
    cuts: f64,
    nanoseconds: f64,
}

/// The parts of the best join of a term, if it should take fewer than `to_beat` nanoseconds.
/// `trees` are the best way found to search the term without one.
pub fn join_within<'p>(
    stock: &Stock<'p>,
    term: &Term,
    trees: &[Part],
    mut to_beat: f64,
    pace: &mut Pace,
) -> Result<Option<Vec<Part<'p>>>, Stopped> {
    let mut best = None;
    if trees.iter().any(|tree| least_nanoseconds(tree) >= to_beat) {
        return Ok(best);
    }
    // Where no symmetry is broken, the join has its own way to use it.
    let corner = (trees.iter().map(|tree| tree.choice.breaking))
        .find(|it| matches!(it, Breaking::Corner(_)));
    for breaking in corner.into_iter().chain([Breaking::None]) {
        let Some(joins) = choose(&cover(stock, term, breaking), pace)? else {
            continue;
        };
        let nanoseconds = joins.iter().map(|join| join.nanoseconds).sum();
        let part = |join: Halves<'p>| Part {
            choice: Choice {
                term: term.number,
                multiple: term.multiple,
                breaking,
                case: join.case,
                order: join.route.order().collect(),
                way: Way::Join { half: join.half },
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
fn choose<'p>(cover: &Cover<'p>, pace: &mut Pace) -> Result<Option<Vec<Halves<'p>>>, Stopped> {
    let mut chosen = Vec::new();
    for (case, region) in &cover.regions {
        let Some(hands) = hands(region) else {
            return Ok(None);
        };
        let mut best: Option<Halves> = None;
        // Views that start at the bottom give the same halves the other way round.
        for view in order::views(region)
            .into_iter()
            .filter(|view| view.starts_on_top())
        {
            for pattern in [Pattern::HalvesAcross, Pattern::HalvesInward] {
                let (order, half) = pattern.halves(region, view);
                let halves = estimate(*case, region, order, half, &hands, pace)?;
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
    let half = tree.route.cells() / 2;
    let paths = tree.sizes.as_ref().map_or(0.0, |sizes| sizes[half]);
    hands(&tree.route.region).map_or(f64::MAX, |hands| ENTRY_NANOSECONDS * paths.min(hands[half]))
}

/// For each number of tiles, how many different hands of that many there are, if all the hands
/// can be numbered in a word.
fn hands(region: &Region) -> Option<Vec<f64>> {
    let copies = region.copies[..region.loose_kinds]
        .iter()
        .map(|&copies| usize::from(copies));
    (copies.clone()).try_fold(1u64, |all, copies| all.checked_mul(copies as u64 + 1))?;
    let mut hands = vec![0u64; region.cells.len() + 1];
    hands[0] = 1;
    for copies in copies {
        // Multiplies by (1 - x^(copies + 1)) / (1 - x), which is 1 + x + ... + x^copies.
        for size in 1..hands.len() {
            hands[size] += hands[size - 1];
        }
        for size in (copies + 1..hands.len()).rev() {
            hands[size] -= hands[size - copies - 1];
        }
    }
    Some(hands.into_iter().map(|hands| hands as f64).collect())
}

fn estimate<'p>(
    case: usize,
    region: &Arc<Region<'p>>,
    mut order: Vec<usize>,
    half: usize,
    hands: &[f64],
    pace: &mut Pace,
) -> Result<Option<Halves<'p>>, Stopped> {
    let route = Route::new(Arc::clone(region), &order);
    pace.tick(256 * route.cells() as u64)?;
    let Some(Join {
        wiring, likenesses, ..
    }) = Join::new(&route, half)
    else {
        return Ok(None);
    };
    let likes = likenesses.count() as f64;
    let cuts = wiring.choices(wiring.entering(half..route.cells()));
    let (mut entries, mut widest) = (0.0, 0.0f64);
    for depths in [0..half, half..route.cells()] {
        order.rotate_left(depths.start);
        let alone = Route::new(Arc::clone(region), &order);
        let sizes = sample::sizes(&alone, depths.len(), SAMPLE, pace)?;
        // The choices of labels on the cut so far, and on the other open edges.
        let (mut seen, mut open, mut tiles, mut merged) = (1.0, 1.0, 0, 1.0);
        for (socket, sizes) in wiring.sockets[depths.clone()].iter().zip(sizes.windows(2)) {
            for port in socket.inputs.iter().chain(&socket.outputs) {
                let (edge, radix) = (&wiring.edges[port.edge], wiring.radix(port.edge) as f64);
                if edge.from < half && half <= edge.to {
                    seen *= radix;
                } else if socket.inputs.iter().any(|input| input.edge == port.edge) {
                    open /= radix;
                } else {
                    open *= radix;
                }
            }
            tiles += usize::from(!socket.pinned);
            // Past the limit of an estimate, growth shows no more.
            let growth = if sizes[0] < sample::VAST {
                sizes[1] / sizes[0].max(1.0)
            } else {
                socket.fan
            };
            // Cuts that are alike are counted once, but their first few codes are shared anyway.
            entries += merged * growth / likes.min(f64::sqrt(seen));
            merged = (merged * growth).min(seen * open * hands[tiles]);
            widest = widest.max(merged / seen);
        }
    }
    let excess = widest / ROOMY_LAYER;
    if excess > HOPELESS {
        return Ok(None);
    }
    let penalty = 1.0 + excess * excess * excess;
    let cuts = (cuts / likes).ceil();
    let nanoseconds = penalty * ENTRY_NANOSECONDS * entries + CUT_NANOSECONDS * cuts;
    Ok(Some(Halves {
        case,
        route,
        half,
        cuts,
        nanoseconds,
    }))
}
