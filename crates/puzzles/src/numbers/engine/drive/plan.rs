//! Where the forward and the backward search meet. One stored layer too few or too many costs ten
//! times the work, so each choice is estimated from the sizes of the layers so far. The estimates
//! count ticks, never time, so the plan is the same in every run.

use smallvec::{SmallVec, smallvec};

use crate::numbers::engine::problem::{Side, Style};
use crate::numbers::engine::step::Step;
use crate::numbers::engine::tables::{Entry, Tables};
use crate::numbers::tuning::{
    CENTRE_PAIR, GOAL_OVERHEAD, HOPELESS, OUTLINED_STEP, PURSUED_SHARE, PURSUED_SHARE_OF_INTEGERS,
    SCREENED_STEP, STORED_OFFER, TABLE_OVERHEAD,
};

type BySize<T> = SmallVec<[T; 10]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Store the next layer.
    Store,
    /// Make every value of the full hand, and keep those that are wanted.
    Sweep,
    /// Work back from each target.
    Backward,
    /// Meet at the centre for each target.
    Centre,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub next: Method,
    /// The ticks of that.
    pub work: f64,
    /// The ticks until every target is found or ruled out.
    pub total: f64,
}

impl Plan {
    /// Whether it takes at most `most` ticks, or has a cheap layer to store first, after which the
    /// estimate is better.
    pub fn may_fit(&self, most: f64) -> bool {
        self.total <= most || self.next == Method::Store && self.work <= most / 4.0
    }
}

/// One size of part, measured if it is stored and else extrapolated.
#[derive(Clone, Default)]
struct Layer {
    parts: f64,
    /// For each size of the smaller part, how many splits a part has.
    splits: BySize<f64>,
    /// The results of steps in one part, with repeats.
    offers: f64,
    values: f64,
    /// How many values a value becomes through the chains.
    images: f64,
}

/// The estimates for the parts of one size, as the tables stand.
pub(super) struct Planner {
    /// From size 0.
    layers: BySize<Layer>,
    height: usize,
    /// The ticks and the bytes for storing each layer.
    storing: BySize<(f64, f64)>,
    /// With so many layers stored, the ticks for one target, if a backward search is complete then.
    backward: BySize<Option<f64>>,
    /// The ticks of a sweep for listed targets and for endless ones, if this is the full hand.
    sweep: Option<[f64; 2]>,
    memory: f64,
    /// How many stored values have one magnitude.
    signs: f64,
}

impl Planner {
    pub fn new(tables: &Tables<'_>, size: usize) -> Self {
        let (layers, moves) = (layers(tables, size), tables.moves);
        let storing = |layer: &Layer| {
            let chains = if layer.images > 1.0 {
                layer.values * moves.links.len() as f64
            } else {
                0.0
            };
            let ticks = TABLE_OVERHEAD + STORED_OFFER * layer.offers + chains;
            (
                layer.parts * ticks,
                layer.parts * layer.values * 2.0 * size_of::<Entry>() as f64,
            )
        };
        let backward = |height: usize| {
            let is_complete = height >= tables.height().max(size / 2).max(1) && height < size;
            is_complete.then(|| backward_work(tables, &layers, height))
        };
        let top = &layers[size];
        // With a filter of the targets' origins, a sweep makes chains only on what passes it.
        let is_foreign = |step: &&Step| step.charge() > 1;
        let foreign =
            moves.steps.iter().filter(is_foreign).count() as f64 / moves.steps.len().max(1) as f64;
        let screened = match tables.bounds.style {
            _ if !moves.has_invertible_links() => top.images,
            Style::Open => SCREENED_STEP + foreign,
            _ => OUTLINED_STEP + foreign,
        };
        Self {
            height: tables.height(),
            storing: layers.iter().map(storing).collect(),
            backward: (0..=size).map(backward).collect(),
            sweep: (size == tables.parts.numbers().len())
                .then(|| [screened, top.images].map(|each| TABLE_OVERHEAD + top.offers * each)),
            signs: if moves.is_unsigned() { 1.0 } else { 2.0 },
            memory: tables.cx.memory_left() as f64,
            layers,
        }
    }

    /// The cheapest way to settle so many `targets`, or endless ones.
    pub fn plan(&self, targets: Option<usize>) -> Plan {
        let size = self.layers.len() - 1;
        let hopeless = HOPELESS * targets.unwrap_or(1) as f64;
        let mut best: Option<Plan> = None;
        let (mut storing, mut bytes) = (0.0, 0.0);
        for height in self.height..=size {
            if height > self.height {
                storing += self.storing[height].0;
                bytes += self.storing[height].1;
            }
            let backward = targets
                .zip(self.backward[height])
                .map(|(targets, each)| targets as f64 * each);
            let sweep = self
                .sweep
                .filter(|_| height + 1 == size)
                .map(|[listed, endless]| {
                    targets.map_or(endless, |targets| {
                        listed + targets as f64 * self.layers[size].images
                    })
                });
            let endings = [
                (Method::Backward, backward),
                (Method::Sweep, sweep),
                (Method::Store, (height == size).then_some(0.0)),
            ];
            for (method, work) in endings
                .into_iter()
                .filter_map(|(method, work)| Some((method, work?)))
            {
                let total = storing + work;
                if best.is_none_or(|best| {
                    total < best.total && (bytes < self.memory || best.total > hopeless)
                }) {
                    let (next, work) = if height == self.height {
                        (method, work)
                    } else {
                        (Method::Store, self.next_layer())
                    };
                    best = Some(Plan { next, work, total });
                }
            }
        }
        best.expect("storing every layer is always a way")
    }

    /// The ticks for storing the next layer.
    pub fn next_layer(&self) -> f64 {
        self.storing[self.height + 1].0
    }

    /// The plan to meet at the centre for so many `targets`.
    pub fn centre(&self, targets: usize) -> Plan {
        let (layers, size) = (&self.layers, self.layers.len() - 1);
        // A branch holds magnitudes, and the target counts as a number.
        let values = |leaves: usize| (layers[leaves].values / self.signs).max(1.0);
        let ways = |of: usize, some: usize| match some.min(of - some) {
            0 => 1.0,
            smaller => layers[of].splits[smaller],
        };
        let mut pairs = 0.0;
        for with_target in 0..size / 2 {
            let rest = size - with_target;
            for smaller in rest.saturating_sub(size.div_ceil(2)).max(1)..=rest / 2 {
                let lengths = [with_target + 1, smaller, rest - smaller].map(values);
                let two_shorter =
                    lengths.iter().product::<f64>() / lengths.into_iter().fold(1.0, f64::max);
                pairs +=
                    ways(size, with_target) * ways(rest, smaller) * (two_shorter + GOAL_OVERHEAD);
            }
        }
        let storing = |leaves: usize, parts: f64| {
            parts * (TABLE_OVERHEAD + layers[leaves].offers / self.signs)
        };
        let of_values: f64 = (1..=size.div_ceil(2))
            .map(|size| storing(size, layers[size].parts))
            .sum();
        let of_target: f64 = (1..size / 2)
            .map(|size| storing(size + 1, layers[size].parts))
            .sum();
        let work =
            of_values + targets as f64 * (of_target + layers[size].parts * pairs * CENTRE_PAIR);
        Plan {
            next: Method::Centre,
            work,
            total: work,
        }
    }
}

fn usual_side(tables: &Tables<'_>) -> Side {
    if tables.parts.is_ordered() {
        Side::Left
    } else {
        Side::Either
    }
}

fn layers(tables: &Tables<'_>, top: usize) -> BySize<Layer> {
    let (parts, moves) = (tables.parts, tables.moves);
    let steps = moves
        .steps
        .iter()
        .filter(|step| step.suits(usual_side(tables)))
        .count() as f64;
    let mut layers: BySize<Layer> = smallvec![Layer::default()];
    // The share of the results that are different, until a layer has shown it.
    let mut distinct = 0.5;
    for size in 1..=top {
        let layer = parts.layer(size);
        let count = layer.len();
        // About half of the links apply to a value, and fewer with each link that is already on it.
        let images = match (moves.links.len(), tables.limits(size).chain) {
            (0, _) | (_, 0) => 1.0,
            (links, chain) => (0..chain).fold(1.0, |images, link| {
                images * (1.0 + links as f64 / 2.0 / f64::from(1 + 2 * link))
            }),
        };
        let (mut splits, mut offers): (BySize<f64>, _) = (smallvec![0.0; size / 2 + 1], 1.0);
        // The part in the middle of the layer stands for all.
        for split in layer
            .clone()
            .skip(count / 2)
            .take(1)
            .flat_map(|part| parts.splits(part))
        {
            let smaller = parts.size(split.smaller);
            let share = if split.smaller == split.larger {
                0.5
            } else {
                1.0
            };
            splits[smaller] += 1.0;
            offers += share * layers[smaller].values * layers[size - smaller].values * steps;
        }
        let values = if size <= tables.height() {
            layer.map(|part| tables.stored(part).len()).sum::<usize>() as f64 / count as f64
        } else {
            (offers * images * distinct).clamp(1.0, 1e30)
        };
        if (2..=tables.height()).contains(&size) {
            distinct = values / (offers * images);
        }
        layers.push(Layer {
            parts: count as f64,
            splits,
            offers,
            values,
            images,
        });
    }
    layers
}

/// The ticks to rule out one target in the last of `layers`, with `height` of them stored.
fn backward_work(tables: &Tables<'_>, layers: &[Layer], height: usize) -> f64 {
    let moves = tables.moves;
    // For one known operand: the ticks of looking up what each step needs, the steps that can say
    // what they need, and those that must try every value.
    let (mut looking_up, mut listed, mut blind) = (0.0, 0.0, 0.0);
    for inversion in moves
        .inversions
        .iter()
        .filter(|one| one.step.suits(usual_side(tables)))
    {
        looking_up += if inversion.screen.is_some() {
            SCREENED_STEP
        } else {
            1.0
        };
        listed += f64::from(inversion.invertible);
        blind += f64::from(!inversion.invertible);
    }
    let needs_integers = moves.rules.is_natural() || tables.makes_only_integers;
    let pursued = listed
        * if needs_integers {
            PURSUED_SHARE_OF_INTEGERS
        } else {
            PURSUED_SHARE
        };
    let visits = |size: usize| match &layers[size] {
        layer if size <= height => layer.values,
        layer => 3.0 * layer.offers * layer.images,
    };
    let mut work: BySize<f64> = smallvec![0.0; height + 1];
    for (size, layer) in layers.iter().enumerate().skip(height + 1) {
        let is_walked = !moves.has_invertible_links() && layer.images > 1.0;
        let mut ticks =
            GOAL_OVERHEAD * layer.images.sqrt() + if is_walked { visits(size) } else { 0.0 };
        for (smaller, splits) in layer.splits.iter().enumerate().skip(1) {
            let larger = size - smaller;
            let inverting = if larger <= height {
                looking_up
            } else {
                2.0 * listed + pursued * work[larger]
            };
            let each = inverting + blind * visits(larger);
            ticks += layer.images.sqrt() * splits * (listed + layers[smaller].values * each);
        }
        work.push(ticks);
    }
    layers[layers.len() - 1].parts * work[layers.len() - 1]
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "an estimate is rounded down, and saturates"
)]
pub(super) fn rounded_down(ticks: f64) -> u64 {
    ticks as u64
}
