//! The partial boards of one half after some cell, merged.

use std::ops::Range;

use num_bigint::BigUint;

use super::Halt;
use super::seam::{Cell, Frontier};
use crate::tiles::exact::pace::Pace;
use crate::tiles::exact::wiring::Field;
use crate::{Reservation, Search};

/// The entries between looks at the limits.
const STRIDE: usize = 1 << 14;

/// A number of partial boards.
pub trait Ways: Clone + Default + From<u8> {
    /// The memory that one takes beyond its own size, at a guess.
    const HEAP: usize;

    /// Adds `other`, and says whether that overflowed.
    fn absorb(&mut self, other: &Self) -> bool;

    fn sum_of_products<'a>(pairs: impl Iterator<Item = (&'a Self, &'a Self)>) -> BigUint
    where
        Self: 'a;
}

impl Ways for u64 {
    const HEAP: usize = 0;

    #[inline]
    fn absorb(&mut self, other: &Self) -> bool {
        let overflowed;
        (*self, overflowed) = self.overflowing_add(*other);
        overflowed
    }

    fn sum_of_products<'a>(pairs: impl Iterator<Item = (&'a Self, &'a Self)>) -> BigUint {
        let (mut high, mut low) = (0, 0);
        for (&one, &other) in pairs {
            let product = u128::from(one) * u128::from(other);
            (high, low) = (
                high + (product >> 64),
                low + (product & u128::from(u64::MAX)),
            );
        }
        (BigUint::from(high) << 64u8) + low
    }
}

impl Ways for BigUint {
    const HEAP: usize = 64;

    fn absorb(&mut self, other: &Self) -> bool {
        *self += other;
        false
    }

    fn sum_of_products<'a>(pairs: impl Iterator<Item = (&'a Self, &'a Self)>) -> BigUint {
        pairs.map(|(one, other)| one * other).sum()
    }
}

#[derive(Clone, Debug, Default)]
struct Entry<W> {
    /// The counters of the tiles that are left.
    hand: u64,
    ways: W,
}

#[derive(Debug)]
pub struct Layer<'a, W> {
    /// The entries that have each frontier.
    groups: Vec<(Frontier, Range<usize>)>,
    entries: Vec<Entry<W>>,
    memory: Reservation<'a>,
}

/// One group of a layer going to a group of the next, by a tile with this counter.
#[derive(Clone, Debug)]
struct Flow {
    frontier: Frontier,
    entries: Range<usize>,
    counter: Field,
}

/// What is used up in making one layer.
#[derive(Debug)]
pub struct Scratch<'a> {
    flows: Vec<Flow>,
    /// A hash table of one group: for each slot, an entry's position in the group plus 1, or 0.
    slots: Vec<u32>,
    memory: Reservation<'a>,
}

/// Sets `bytes` aside, unless as many already are.
fn hold(memory: &mut Reservation, bytes: usize) -> Result<(), Halt> {
    let held = bytes <= memory.bytes() || memory.try_resize(bytes + bytes / 16);
    held.then_some(()).ok_or(Halt::Full)
}

impl<'a> Scratch<'a> {
    pub fn new(cx: &'a Search) -> Self {
        Self {
            flows: Vec::new(),
            slots: Vec::new(),
            memory: cx.reservation(),
        }
    }

    fn hold(&mut self, slots: usize) -> Result<(), Halt> {
        let flows = self.flows.capacity() * size_of::<Flow>();
        hold(
            &mut self.memory,
            flows + slots.max(self.slots.capacity()) * size_of::<u32>(),
        )
    }

    /// Empties the table, and sizes it for this many entries.
    fn clear_table(&mut self, entries: usize) -> Result<(), Halt> {
        let sparse = if entries < 1 << 16 { 4 } else { 2 };
        let slots = (sparse * entries).next_power_of_two().max(2);
        u32::try_from(slots).map_err(|_| Halt::Full)?;
        self.hold(slots)?;
        self.slots.clear();
        self.slots.resize(slots, 0);
        Ok(())
    }
}

/// The slot that holds `hand` among `group`, or else the empty one where it belongs.
#[inline]
fn find<W>(slots: &[u32], group: &[Entry<W>], hand: u64) -> usize {
    let hash = (hand ^ hand >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut slot = (hash >> (slots.len() as u64 - 1).leading_zeros()) as usize;
    while slots[slot] != 0 && group[slots[slot] as usize - 1].hand != hand {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}

impl<'a, W: Ways> Layer<'a, W> {
    pub fn new(cx: &'a Search) -> Self {
        Self {
            groups: Vec::new(),
            entries: Vec::new(),
            memory: cx.reservation(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn hold(&mut self, entries: usize) -> Result<(), Halt> {
        let bytes = entries * (size_of::<Entry<W>>() + W::HEAP) + size_of_val(&*self.groups);
        hold(&mut self.memory, bytes)
    }

    /// Makes it the empty board, with this `hand`.
    pub fn start(&mut self, hand: u64) -> Result<(), Halt> {
        self.groups.splice(.., [(0, 0..1)]);
        self.entries.splice(
            ..,
            [Entry {
                hand,
                ways: 1.into(),
            }],
        );
        self.hold(1)
    }

    pub fn copy(&mut self, other: &Self) -> Result<(), Halt> {
        self.groups.clone_from(&other.groups);
        self.hold(other.entries.len())?;
        self.entries.clone_from(&other.entries);
        Ok(())
    }

    /// Makes `next` the layer after one more cell. Each of its groups is gathered in one go, so
    /// that the hash table is small enough to stay in the cache.
    pub fn advance(
        &self,
        next: &mut Layer<W>,
        cell: Cell,
        scratch: &mut Scratch,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        scratch.flows.clear();
        for (frontier, entries) in &self.groups {
            let flow = |(frontier, counter)| Flow {
                frontier,
                entries: entries.clone(),
                counter,
            };
            scratch.flows.extend(cell.ways(*frontier).map(flow));
            scratch.hold(0)?;
            pace.tick(32)?;
        }
        scratch.flows.sort_unstable_by_key(|flow| flow.frontier);
        next.groups.clear();
        next.entries.clear();
        let mut first = 0;
        while let Some(&Flow { frontier, .. }) = scratch.flows.get(first) {
            let flows = scratch.flows[first..]
                .iter()
                .take_while(|flow| flow.frontier == frontier);
            let (count, most) = flows.fold((0, 0), |(count, most), flow| {
                (count + 1, most + flow.entries.len())
            });
            scratch.clear_table(most)?;
            let start = next.entries.len();
            for flow in &scratch.flows[first..first + count] {
                for entries in self.entries[flow.entries.clone()].chunks(STRIDE) {
                    next.hold(next.entries.len() + entries.len())?;
                    next.gather(start, entries, flow.counter, &mut scratch.slots)?;
                    pace.tick(8 + 2 * entries.len() as u64)?;
                }
            }
            if next.entries.len() > start {
                next.groups.push((frontier, start..next.entries.len()));
            }
            first += count;
        }
        Ok(())
    }

    /// Adds `entries`, each less one tile, to the group that begins at `start`.
    #[inline]
    fn gather(
        &mut self,
        start: usize,
        entries: &[Entry<W>],
        counter: Field,
        slots: &mut [u32],
    ) -> Result<(), Halt> {
        let mut overflowed = false;
        let has_tile = |entry: &&Entry<W>| counter.bits == 0 || entry.hand & counter.mask() != 0;
        for entry in entries.iter().filter(has_tile) {
            let hand = entry.hand - counter.one();
            let slot = find(slots, &self.entries[start..], hand);
            if slots[slot] == 0 {
                self.entries.push(Entry {
                    hand,
                    ways: entry.ways.clone(),
                });
                slots[slot] = (self.entries.len() - start) as u32;
            } else {
                overflowed |= self.entries[start + slots[slot] as usize - 1]
                    .ways
                    .absorb(&entry.ways);
            }
        }
        if overflowed {
            Err(Halt::Overflow)
        } else {
            Ok(())
        }
    }

    /// The boards that two finished halves make. What one has left, the other must have used.
    pub fn join(
        &self,
        other: &Self,
        full: u64,
        scratch: &mut Scratch,
        pace: &mut Pace,
    ) -> Result<BigUint, Halt> {
        let mut halves = [&self.entries, &other.entries];
        halves.sort_by_key(|entries| entries.len());
        let [few, many] = halves;
        scratch.clear_table(few.len())?;
        let slots = &mut scratch.slots[..];
        for (position, entry) in (1..).zip(few) {
            slots[find(slots, few, entry.hand)] = position;
            pace.tick(2)?;
        }
        let mut boards = BigUint::ZERO;
        for entries in many.chunks(STRIDE) {
            boards += W::sum_of_products(entries.iter().filter_map(|entry| {
                let position = slots[find(slots, few, full - entry.hand)].checked_sub(1)?;
                Some((&entry.ways, &few[position as usize].ways))
            }));
            pace.tick(2 * entries.len() as u64)?;
        }
        Ok(boards)
    }
}
