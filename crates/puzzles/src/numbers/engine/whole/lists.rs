//! The whole values of each part, stored layer by layer.

use std::sync::Arc;

use smallvec::SmallVec;

use super::arithmetic::{Arithmetic, Item, from, up_to};
use super::marks::{DROPPED, Marks, flip};
use crate::cast::narrow;
use crate::numbers::engine::problem::{Part, Parts, Spelling, Split};
use crate::numbers::engine::share::share;
use crate::numbers::engine::step::arrange;
use crate::numbers::engine::tables::Cache;
use crate::numbers::tuning::{LOOK_UP_IN_PAIRS, PAIRS_IN_A_TICK};
use crate::numbers::{Expression, Number, Targets};
use crate::{Meter, Reservation, Search, Stopped};

/// By whether repeats are dropped, and the key of a part.
pub(in crate::numbers) type ListCache = Cache<(bool, u128), List>;

#[derive(Debug)]
pub(in crate::numbers) struct List {
    items: Vec<Item>,
    /// Whether a value above the cap may have been left out.
    is_capped: bool,
}

pub(in crate::numbers) struct WholeLists<'a> {
    cx: &'a Search,
    parts: &'a Parts,
    arithmetic: &'a Arithmetic,
    spelling: Spelling,
    /// The greatest value that is kept.
    cap: u64,
    /// Whether a value is left out if fewer of a part's numbers make it.
    drops_repeats: bool,
    cache: Option<&'a ListCache>,
    lists: SmallVec<[Option<Arc<List>>; 16]>,
    height: usize,
    is_capped: bool,
    memory: Reservation<'a>,
}

impl<'a> WholeLists<'a> {
    /// The greatest cap.
    pub const MAX: u64 = Item::MAX;

    /// Lists with no layer yet, unless a number is not whole or a cost would not fit a byte.
    pub fn new(
        cx: &'a Search,
        parts: &'a Parts,
        (arithmetic, spelling): (&'a Arithmetic, Spelling),
        cap: u64,
        drops_repeats: bool,
        cache: Option<&'a ListCache>,
    ) -> Option<Self> {
        let fits = parts
            .numbers()
            .iter()
            .all(|number| word(number).is_some_and(|number| number <= cap))
            && arithmetic.dearest() * parts.numbers().len() <= Marks::MOST_COST.into();
        fits.then(|| Self {
            cx,
            parts,
            arithmetic,
            spelling,
            cap,
            drops_repeats,
            cache: cache.filter(|_| cap == Self::MAX),
            lists: SmallVec::from_elem(None, parts.full() + 1),
            height: 0,
            is_capped: false,
            memory: cx.reservation(),
        })
    }

    /// Whether every whole value of the stored parts is there.
    pub fn is_complete(&self) -> bool {
        !self.is_capped
    }

    /// About how many pairs the next layer combines, judged by one of its parts.
    pub fn next_work(&self) -> f64 {
        let mut layer = self.parts.layer(self.height + 1);
        let (count, size) = (layer.len(), self.height + 1);
        let spells = self.spelling.joins && !self.parts.is_ordered() && size <= digits(self.cap);
        let orders: f64 = (1..=size)
            .filter(|_| spells)
            .map(|factor| factor as f64)
            .product();
        let sample = layer.nth(count / 2).map_or(0.0, |part| self.pairs(part));
        count as f64 * (sample + 100.0 * orders)
    }

    pub fn store_layer(&mut self) -> Result<(), Stopped> {
        let (parts, cache, drops_repeats) = (self.parts, self.cache, self.drops_repeats);
        let place = |part| cache.and_then(|cache| Some((cache, (drops_repeats, parts.key(part)?))));
        let mut absent = SmallVec::<[Part; 32]>::new();
        for part in parts.layer(self.height + 1) {
            self.lists[part] = place(part).and_then(|(cache, key)| cache.get(&key));
            absent.extend(self.lists[part].is_none().then_some(part));
        }
        let work = if absent.len() > 1 && self.height > 3 {
            self.next_work() / PAIRS_IN_A_TICK as f64
        } else {
            0.0
        };
        let open = || {
            (
                Marks::default(),
                self.cx.reservation(),
                SmallVec::<[_; 8]>::new(),
            )
        };
        let shares = share(
            self.cx,
            absent.len(),
            work,
            open,
            |(marks, memory, built), meter, job| {
                let list = self.build(absent[job], marks, meter)?;
                memory.grow(size_of_val(&*list.items))?;
                built.push((absent[job], Arc::new(list)));
                Ok(())
            },
        );
        for (part, list) in shares.into_iter().flat_map(|(_, _, built)| built) {
            if let Some((cache, key)) = place(part) {
                cache.put(key, &list, size_of_val(&*list.items), self.cx);
            }
            self.lists[part] = Some(list);
        }
        if self.cx.is_stopped() {
            return self.cx.step(0);
        }
        self.height += 1;
        let layer = || {
            parts
                .layer(self.height)
                .filter_map(|part| self.lists[part].as_ref())
        };
        self.is_capped |= layer().any(|list| list.is_capped);
        self.memory
            .grow(layer().map(|list| size_of_val(&*list.items)).sum())
    }

    /// The values of a stored part from `first` to `last`, each with its cost.
    pub fn values(&self, part: Part, first: u64, last: u64) -> impl Iterator<Item = (u64, u8)> {
        up_to(from(self.items(part), first), last).map(|item| (item.value(), item.cost()))
    }

    /// Those of the rising `targets` that the full hand makes, each with a bound on its cost: the least if
    /// `cheapest` is asked for. All smaller parts must be stored. After a stop, these are some of them.
    ///
    /// Each split is taken forward, for all targets at once, or backward from each if few are left.
    pub fn reach(&self, targets: &[u64], cheapest: bool) -> Vec<(u64, u8)> {
        let (full, mut meter) = (self.parts.full(), self.cx.meter());
        let (Some(&first), Some(&last)) = (targets.first(), targets.last()) else {
            return Vec::new();
        };
        // Targets that lie close together have a byte for each value between them, and others one each.
        let span = usize::try_from(last - first)
            .ok()
            .filter(|&span| span < Targets::MAX);
        let offset = |value: u64| usize::try_from(value.wrapping_sub(first)).unwrap_or(usize::MAX);
        let slot = |target: u64| {
            if span.is_some() {
                offset(target)
            } else {
                targets.partition_point(|&other| other < target)
            }
        };
        let mut bytes = vec![0; span.map_or(targets.len(), |span| span + 1)];
        let mut open = targets[usize::from(first < self.arithmetic.least)..].to_vec();
        let lowest = open.first().copied().unwrap_or(last);
        for split in self.parts.ranked_splits(full) {
            let smaller = self.items(split.smaller);
            let larger = self.items(split.larger);
            let side = split.side;
            if !cheapest && smaller.len() * larger.len() > open.len() {
                retain(&mut open, |target| bytes[slot(target)] == 0);
            }
            let ended = if span.is_none() || open.len() <= 1 + larger.len() / LOOK_UP_IN_PAIRS {
                open.iter().try_for_each(|&target| {
                    // Only a cheaper way is of use once there is one.
                    let byte = &mut bytes[slot(target)];
                    let most = flip(*byte)
                        .checked_sub(1)
                        .filter(|_| cheapest || *byte == 0);
                    let way = most.and_then(|most| {
                        self.arithmetic
                            .way(target, most, cheapest, [smaller, larger], side)
                    });
                    *byte = way.map_or(*byte, |way| flip(way.cost));
                    meter.tick(smaller.len() as u64 * 4)
                })
            } else {
                let (bytes, window) = (&mut bytes[..], lowest..=last);
                in_runs(smaller, larger, &mut meter, |run| {
                    // Where the cost does not matter, a byte is written without being read.
                    if cheapest {
                        self.arithmetic.combine(
                            run,
                            larger,
                            side,
                            window.clone(),
                            |value, cost| {
                                if let Some(byte) = bytes.get_mut(offset(value)) {
                                    *byte = flip(cost).max(*byte);
                                }
                            },
                        );
                    } else {
                        self.arithmetic
                            .combine(run, larger, side, window.clone(), |value, _| {
                                if let Some(byte) = bytes.get_mut(offset(value)) {
                                    *byte = flip(Marks::MOST_COST);
                                }
                            });
                    }
                })
            };
            if ended.is_err() {
                break;
            }
        }
        if first < self.arithmetic.least {
            bytes[0] = 0;
        }
        if self.spelling.joins && self.parts.size(full) <= digits(last) {
            for &target in targets.iter().take_while(|_| meter.tick(4).is_ok()) {
                if self
                    .spelling
                    .find(self.parts, full, &target.into())
                    .is_some()
                {
                    bytes[slot(target)] = flip(0);
                }
            }
        }
        let mut reached = targets.to_vec();
        retain(&mut reached, |target| bytes[slot(target)] != 0);
        let with_cost = |target| (target, flip(bytes[slot(target)]));
        reached.into_iter().map(with_cost).collect()
    }

    /// An expression for a value that `part` makes for at most `cost`.
    pub fn express(&self, part: Part, value: u64, cost: u8) -> Expression {
        if let Some(literal) = self.spelling.find(self.parts, part, &value.into()) {
            return Expression::literal(literal);
        }
        let way = |split: Split| {
            let lists = [split.smaller, split.larger].map(|part| self.items(part));
            Some((
                split,
                self.arithmetic.way(value, cost, false, lists, split.side)?,
            ))
        };
        let found = self.parts.ranked_splits(part).into_iter().find_map(way);
        let (split, way) = found.expect("a listed value was made in some way");
        let smaller = self.express(split.smaller, way.smaller.value(), way.smaller.cost());
        let larger = self.express(split.larger, way.larger.value(), way.larger.cost());
        let [left, right] = arrange(way.smaller_left, smaller, larger);
        Expression::binary(way.operation.clone(), left, right)
    }

    #[inline]
    fn items(&self, part: Part) -> &[Item] {
        self.lists[part].as_ref().map_or(&[], |list| &list.items)
    }

    /// The pairs of `part`, with a few more for the overhead of each split.
    fn pairs(&self, part: Part) -> f64 {
        let pairs = |split: Split| {
            self.items(split.smaller).len() as f64 * self.items(split.larger).len() as f64
        };
        self.parts
            .splits(part)
            .map(|split| pairs(split) + 8.0)
            .sum()
    }

    fn build(&self, part: Part, marks: &mut Marks, meter: &mut Meter<'_>) -> Result<List, Stopped> {
        let (size, mut highest, mut pairs) = (self.parts.size(part), 0, 0_u64);
        for split in self.parts.splits(part) {
            let [smaller, larger] = [split.smaller, split.larger].map(|part| self.items(part));
            let [a, b] = [smaller, larger].map(|items| items.last().map_or(0, |item| item.value()));
            highest = a.saturating_mul(b).max(a + b).max(highest);
            pairs = pairs.saturating_add(smaller.len() as u64 * larger.len() as u64);
        }
        // Scanning many bytes for each pair is still quicker than sorting.
        let dense = highest
            .min(self.cap)
            .min(pairs.saturating_mul(24))
            .min(1 << 28)
            + 1;
        let sparse = if dense > highest.min(self.cap) {
            0
        } else {
            pairs.saturating_mul(32)
        };
        let scratch = usize::try_from(dense.saturating_add(sparse)).unwrap_or(usize::MAX);
        let _scratch = (scratch > 1 << 16)
            .then(|| self.cx.reserve(scratch))
            .transpose()?;
        marks.start(narrow(dense));
        for split in self.parts.splits(part) {
            let (larger, mut mark) = (self.items(split.larger), marks.marker());
            in_runs(self.items(split.smaller), larger, meter, |run| {
                self.arithmetic
                    .combine(run, larger, split.side, 0..=self.cap, |value, cost| {
                        mark(value, flip(cost))
                    });
            })?;
        }
        if self.arithmetic.least > 0 {
            marks.forget_zero();
        }
        let mut is_capped = highest > self.cap;
        if size <= digits(self.cap) {
            let mut mark = marks.marker();
            self.spelling.each(self.parts, part, |literal| {
                match word(literal.value()).filter(|&value| value <= self.cap) {
                    Some(value) => mark(value, flip(0)),
                    None => is_capped = true,
                }
                meter.tick(16)
            })?;
        } else {
            is_capped |= self.spelling.joins;
        }
        for fewer in self
            .parts
            .within(part)
            .skip(1)
            .take_while(|_| self.drops_repeats)
        {
            let mut mark = marks.marker();
            self.items(fewer)
                .iter()
                .for_each(|item| mark(item.value(), DROPPED));
        }
        Ok(List {
            items: marks.take(),
            is_capped,
        })
    }
}

/// Calls `combine` with runs of `smaller` that are short enough to look at the limits between.
#[inline]
fn in_runs(
    smaller: &[Item],
    larger: &[Item],
    meter: &mut Meter<'_>,
    mut combine: impl FnMut(&[Item]),
) -> Result<(), Stopped> {
    smaller
        .chunks(if larger.len() > 4096 { 4 } else { 256 })
        .try_for_each(|run| {
            combine(run);
            meter.tick((run.len() * larger.len()) as u64 / PAIRS_IN_A_TICK + 1)
        })
}

/// Keeps the targets that pass `test`. Which those are is hard to predict, so there is no branch.
fn retain(targets: &mut Vec<u64>, test: impl Fn(u64) -> bool) {
    let mut kept = 0;
    for place in 0..targets.len() {
        targets[kept] = targets[place];
        kept += usize::from(test(targets[place]));
    }
    targets.truncate(kept);
}

fn word(number: &Number) -> Option<u64> {
    number.to_i64()?.try_into().ok()
}

fn digits(value: u64) -> usize {
    value.max(1).ilog10() as usize + 1
}
