//! Where the forward and the backward search meet. One stored layer too few or too many costs ten
//! times the work, so each choice is estimated from the sizes of the layers so far. The estimates
//! count steps, never time, so the plan is the same in every run.

use smallvec::{SmallVec, smallvec};

use super::hand::Side;
use super::space::Space;
use super::table::Entry;
use crate::Stopped;

/// The steps that a table costs however small it is.
const TABLE_OVERHEAD: f64 = 25.0;

/// Storing a value costs this many steps of the backward search.
const STORE_COST: f64 = 1.5;

/// A backward search of more steps than this is no way around the memory limit.
const HOPELESS: f64 = 2e10;

type BySize<T> = SmallVec<[T; 10]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Store the next layer.
    Store,
    /// Make every value of the goal's size, and keep those that are wanted.
    Sweep,
    /// Work back from each target.
    Backward,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub next: Method,
    /// The steps of that.
    pub work: f64,
    /// The steps until every target is found or ruled out.
    pub total: f64,
}

/// One size of part, measured if it is stored and else extrapolated.
#[derive(Clone, Default)]
struct Layer {
    parts: f64,
    /// For each size of the smaller part: how many splits, and how many of them into twins.
    splits: BySize<(f64, f64)>,
    /// The results of steps in one part, with repeats.
    offers: f64,
    values: f64,
    /// How many values a value becomes through the chains.
    images: f64,
}

impl Space<'_> {
    /// The cheapest way to settle `missing` targets, or all that there are, with parts of `size`.
    /// That layer is swept only if it is the `last` to be needed.
    pub fn plan(&self, size: usize, missing: Option<usize>, last: bool) -> Plan {
        let (layers, stored) = (self.layers(size), self.stored_size());
        let mut best: Option<Plan> = None;
        let (mut storing, mut bytes) = (0.0, 0.0);
        for height in stored..=size {
            if height > stored {
                storing += self.storing_work(&layers[height]);
                bytes +=
                    layers[height].parts * layers[height].values * 2.0 * size_of::<Entry>() as f64;
            }
            let backward =
                missing.filter(|_| 2 * height + 1 >= size && 0 < height && height < size);
            let backward =
                backward.map(|missing| missing as f64 * self.backward_work(&layers, height));
            let top = &layers[size];
            let sweep = (last && height + 1 == size)
                .then_some(top.parts * (TABLE_OVERHEAD + top.offers * top.images));
            let store = (height == size).then_some(0.0);
            let fits = bytes < self.cx.memory_left() as f64;
            let endings = [
                (Method::Backward, backward),
                (Method::Sweep, sweep),
                (Method::Store, store),
            ];
            for (method, work) in endings {
                let Some(work) = work else { continue };
                let total = storing + work;
                if best.is_none_or(|best| total < best.total && (fits || best.total > HOPELESS)) {
                    let (next, work) = if height == stored {
                        (method, work)
                    } else {
                        (Method::Store, self.storing_work(&layers[stored + 1]))
                    };
                    best = Some(Plan { next, work, total });
                }
            }
        }
        best.expect("storing every layer is always a way")
    }

    /// Stores now, for the parts of `size`, what those of the next size will need anyway. There
    /// are `missing` targets, and there were `before` one size ago.
    pub fn store_ahead(
        &mut self,
        size: usize,
        missing: usize,
        before: usize,
    ) -> Result<(), Stopped> {
        // Each size leaves about the share that the one before it left, to the power 2.5.
        let share = missing as f64 / before as f64;
        let failures = (missing as f64 * share.powf(2.5 + 2.5 * 2.5)) as usize;
        while failures >= 8 && self.stored_size() < size && size < self.hand.len() {
            // The forecast may be wrong, which must not cost much more than this size does.
            let affordable = 2.5 * self.plan(size, Some(missing), false).total;
            match self.plan(size + 1, Some(failures), false) {
                Plan {
                    next: Method::Store,
                    work,
                    ..
                } if work <= affordable => self.store_layer(work as usize)?,
                _ => break,
            }
        }
        Ok(())
    }

    fn layers(&self, top: usize) -> BySize<Layer> {
        let steps = self
            .moves
            .steps
            .iter()
            .filter(|step| step.suits(self.usual_side()))
            .count() as f64;
        let mut layers: BySize<Layer> = smallvec![Layer::default()];
        // The share of the results that are different, until a layer has shown it.
        let mut distinct = 0.5;
        for size in 1..=top {
            let mut parts = self.hand.layer(size);
            let mut layer = Layer {
                parts: parts.len() as f64,
                splits: smallvec![(0.0, 0.0); size / 2 + 1],
                offers: 1.0,
                values: 0.0,
                images: (1.0 + self.moves.links.len() as f64 / 2.0)
                    .powf(f64::from(self.limits(size).chain).sqrt()),
            };
            let stored = parts.clone().filter_map(|part| self.table(part));
            let stored_values = stored.map(|table| table.len()).sum::<usize>() as f64;
            for split in parts
                .nth(parts.len() / 2)
                .into_iter()
                .flat_map(|part| self.hand.splits(part))
            {
                let (splits, twins) = &mut layer.splits[self.hand.size(split.smaller)];
                *splits += 1.0;
                *twins += f64::from(split.smaller == split.larger);
            }
            for (smaller, (splits, twins)) in layer.splits.iter().enumerate().skip(1) {
                let pairs = layers[smaller].values * layers[size - smaller].values;
                layer.offers += (splits - twins / 2.0) * pairs * steps;
            }
            if size <= self.stored_size() {
                layer.values = stored_values / layer.parts;
                if size > 1 {
                    distinct = layer.values / (layer.offers * layer.images);
                }
            } else {
                layer.values = (layer.offers * layer.images * distinct).min(1e30);
            }
            layers.push(layer);
        }
        layers
    }

    fn usual_side(&self) -> Side {
        if self.hand.is_ordered() {
            Side::Left
        } else {
            Side::Either
        }
    }

    fn storing_work(&self, layer: &Layer) -> f64 {
        let chains = if layer.images > 1.0 {
            layer.values * self.moves.links.len() as f64
        } else {
            0.0
        };
        let table = TABLE_OVERHEAD + STORE_COST * layer.offers + chains;
        layer.parts * table
    }

    /// The steps to rule out one target in the last of `layers`, with `height` of them stored.
    fn backward_work(&self, layers: &[Layer], height: usize) -> f64 {
        let inversions = self
            .moves
            .inversions
            .iter()
            .filter(|one| one.step.suits(self.usual_side()));
        let (all, blind) = inversions.fold((0.0, 0.0), |(all, blind), one| {
            (all + 1.0, blind + f64::from(!one.invertible))
        });
        // Many operands are out of bounds, not whole, or known to fail.
        let pursued = (all - blind)
            * if self.moves.rules.is_whole() {
                0.3
            } else {
                0.45
            };
        let blind_links = self.moves.links.iter().any(|link| !link.invertible);
        let mut work: BySize<f64> = smallvec![0.0; height + 1];
        for (size, layer) in layers.iter().enumerate().skip(height + 1) {
            let visits = |size: usize| match &layers[size] {
                layer if size <= height => layer.values,
                layer => 3.0 * layer.offers * layer.images,
            };
            let mut steps = if blind_links && layer.images > 1.0 {
                visits(size)
            } else {
                5.0
            };
            for (smaller, (splits, _)) in layer.splits.iter().enumerate().skip(1) {
                let larger = size - smaller;
                let each = all + pursued * work[larger] + blind * visits(larger);
                steps += layer.images.sqrt() * splits * layers[smaller].values * each;
            }
            work.push(steps);
        }
        layers[layers.len() - 1].parts * work[layers.len() - 1]
    }
}
