//! The partial boards of one half after some cell, merged.
//!
//! Entries with one frontier make a group, sorted by the tiles that remain. Taking one tile from
//! every entry keeps that order, so a group of the next layer is a merge of sorted lists. That needs
//! no branch on the data and no random access to memory.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::ops::Range;

use num_bigint::BigUint;

use super::error::JoinError;
use super::multiplicity::Multiplicity;
use super::wiring::{CellMoves, OpenCodes};
use crate::tiles::compile::Field;
use crate::{Meter, Reservation, Search};

/// The entries between looks at the limits.
const STRIDE: usize = 1 << 14;

#[derive(Clone, Debug, Default)]
struct Entry<W> {
    /// The counters of the tiles that remain.
    remaining: u64,
    ways: W,
}

/// Entries that are charged to the memory limit. It never shrinks, and its users know how much of
/// it means something.
#[derive(Debug)]
struct Store<'a, W> {
    entries: Vec<Entry<W>>,
    memory: Reservation<'a>,
}

impl<'a, W: Multiplicity> Store<'a, W> {
    fn new(cx: &'a Search) -> Self {
        Self {
            entries: Vec::new(),
            memory: cx.reservation(),
        }
    }

    /// Makes it at least this long.
    fn hold(&mut self, length: usize, meter: &mut Meter) -> Result<&mut [Entry<W>], JoinError> {
        while self.entries.len() < length {
            let longer = self.entries.len() + STRIDE.min(length / 8 + length - self.entries.len());
            hold(&mut self.memory, longer * (size_of::<Entry<W>>() + W::HEAP))?;
            meter.tick((longer - self.entries.len()) as u64)?;
            // Left to itself, a vector would double its room, which is then not accounted for.
            let room = self.memory.bytes() / (size_of::<Entry<W>>() + W::HEAP);
            self.entries.reserve_exact(room - self.entries.len());
            self.entries.resize(longer, Entry::default());
        }
        Ok(&mut self.entries)
    }
}

/// Sets `bytes` aside, unless as many already are.
fn hold(memory: &mut Reservation, bytes: usize) -> Result<(), JoinError> {
    let held = bytes <= memory.bytes() || memory.try_resize(bytes + bytes / 16);
    held.then_some(()).ok_or(JoinError::OutOfMemory)
}

#[derive(Debug)]
pub struct Layer<'a, W> {
    /// The entries that have each frontier.
    groups: Vec<(OpenCodes, Range<usize>)>,
    store: Store<'a, W>,
    /// For the groups.
    memory: Reservation<'a>,
}

/// One group of a layer going to a group of the next, by a tile with this counter.
#[derive(Clone, Debug)]
struct Flow {
    frontier: OpenCodes,
    entries: Range<usize>,
    counter: Field,
}

/// What is used up in making one layer.
#[derive(Debug)]
pub struct Scratch<'a, W> {
    flows: Vec<Flow>,
    /// The sorted lists that will make one group, and where they are.
    lists: Vec<Range<usize>>,
    store: Store<'a, W>,
    /// For the flows.
    memory: Reservation<'a>,
}

impl<'a, W: Multiplicity> Scratch<'a, W> {
    pub fn new(cx: &'a Search) -> Self {
        Self {
            flows: Vec::new(),
            lists: Vec::new(),
            store: Store::new(cx),
            memory: cx.reservation(),
        }
    }
}

impl<'a, W: Multiplicity> Layer<'a, W> {
    pub fn new(cx: &'a Search) -> Self {
        Self {
            groups: Vec::new(),
            store: Store::new(cx),
            memory: cx.reservation(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// Makes it the empty board, in which these tiles are `remaining`.
    pub fn start(&mut self, remaining: u64, meter: &mut Meter) -> Result<(), JoinError> {
        self.groups.splice(.., [(0, 0..1)]);
        self.store.hold(1, meter)?[0] = Entry {
            remaining,
            ways: 1.into(),
        };
        Ok(())
    }

    /// Makes `next` the layer after one more cell.
    pub fn advance(
        &self,
        next: &mut Layer<W>,
        cell: CellMoves,
        scratch: &mut Scratch<W>,
        meter: &mut Meter,
    ) -> Result<(), JoinError> {
        let Scratch {
            flows,
            lists,
            store,
            memory,
        } = scratch;
        flows.clear();
        for (frontier, entries) in &self.groups {
            let flow = |(frontier, counter)| Flow {
                frontier,
                entries: entries.clone(),
                counter,
            };
            flows.extend(cell.moves(*frontier).map(flow));
            hold(memory, size_of_val(&**flows))?;
            meter.tick(32)?;
        }
        flows.sort_unstable_by_key(|flow| flow.frontier);
        next.groups.clear();
        for group in flows.chunk_by(|a, b| a.frontier == b.frontier) {
            let mut end = 0;
            lists.clear();
            for flow in group {
                let (start, entries) = (end, &self.store.entries[flow.entries.clone()]);
                for entries in entries.chunks(STRIDE) {
                    let room = &mut store.hold(end + entries.len(), meter)?[end..];
                    end += take_tile(entries, flow.counter, room);
                    meter.tick(8 + W::STEPS * entries.len() as u64 / 2)?;
                }
                lists.extend((end > start).then_some(start..end));
            }
            // The shortest two are merged first, and the last merge goes straight to the layer.
            while lists.len() > 2 {
                lists.sort_unstable_by_key(|list| Reverse(list.len()));
                let [one, other] = [(); 2].map(|()| lists.pop().unwrap_or_default());
                let (old, new) = store
                    .hold(end + one.len() + other.len(), meter)?
                    .split_at_mut(end);
                let length = merge(&old[one], &old[other], new, meter)?;
                lists.push(end..end + length);
                end += length;
            }
            let [one, other] = [(); 2].map(|()| &store.entries[lists.pop().unwrap_or_default()]);
            next.add_group(group[0].frontier, one, other, meter)?;
        }
        Ok(())
    }

    fn add_group(
        &mut self,
        frontier: OpenCodes,
        one: &[Entry<W>],
        other: &[Entry<W>],
        meter: &mut Meter,
    ) -> Result<(), JoinError> {
        let start = self.groups.last().map_or(0, |(_, entries)| entries.end);
        let room = &mut self.store.hold(start + one.len() + other.len(), meter)?[start..];
        let length = merge(one, other, room, meter)?;
        self.groups
            .extend((length > 0).then_some((frontier, start..start + length)));
        hold(&mut self.memory, size_of_val(&*self.groups))
    }

    /// The boards that two finished halves make. What one has left, the other must have used.
    pub fn join(&self, other: &Self, full: u64, meter: &mut Meter) -> Result<BigUint, JoinError> {
        let [ours, theirs] =
            [self, other].map(|half| &half.store.entries[half.groups[0].1.clone()]);
        let (mut first, mut end, mut boards) = (0, theirs.len(), BigUint::ZERO);

        while first < ours.len() && end > 0 {
            let steps = STRIDE.min(ours.len() - first).min(end);
            boards += W::sum_of_products((0..steps).map(|_| {
                let (ours, theirs) = (&ours[first], &theirs[end - 1]);
                let (left, used) = (ours.remaining, full - theirs.remaining);
                first += usize::from(left <= used);
                end -= usize::from(used <= left);
                (&ours.ways, &theirs.ways, left == used)
            }));
            meter.tick(8 + W::STEPS * steps as u64)?;
        }
        Ok(boards)
    }
}

/// Copies the entries that have a tile to `room`, without that tile. Returns how many.
fn take_tile<W: Multiplicity>(
    entries: &[Entry<W>],
    counter: Field,
    room: &mut [Entry<W>],
) -> usize {
    let (mask, tile, mut count) = (counter.mask(), counter.one(), 0);
    for Entry { remaining, ways } in entries {
        room[count].remaining = remaining.wrapping_sub(tile);
        room[count].ways.clone_from(ways);
        count += usize::from(remaining & mask >= tile);
    }
    count
}

/// Merges two sorted lists into `room`, adding up entries in which the same tiles remain. Returns the length.
fn merge<W: Multiplicity>(
    one: &[Entry<W>],
    other: &[Entry<W>],
    room: &mut [Entry<W>],
    meter: &mut Meter,
) -> Result<usize, JoinError> {
    let (mut one, mut other, mut length, mut overflowed) = (one, other, 0, false);
    while !one.is_empty() && !other.is_empty() {
        let slots = STRIDE.min(one.len() + other.len());
        let start = length;
        for merged in &mut room[start..start + slots] {
            let ([a, after_a @ ..], [b, after_b @ ..]) = (one, other) else {
                break;
            };
            let (from_a, from_b) = (a.remaining <= b.remaining, b.remaining <= a.remaining);
            merged.remaining = a.remaining.min(b.remaining);
            overflowed |= merged
                .ways
                .set_to_sum([(&a.ways, from_a), (&b.ways, from_b)]);
            one = select_unpredictable(from_a, after_a, one);
            other = select_unpredictable(from_b, after_b, other);
            length += 1;
        }
        meter.tick(W::STEPS * (length - start) as u64)?;
    }
    let rest = if one.is_empty() { other } else { one };
    room[length..][..rest.len()].clone_from_slice(rest);
    if overflowed {
        Err(JoinError::Overflow)
    } else {
        Ok(length + rest.len())
    }
}
