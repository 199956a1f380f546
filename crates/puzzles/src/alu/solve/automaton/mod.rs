//! Any part at all, as an automaton with a layer for each digit. Its state between two digits is
//! the values that later steps still read, packed into words. Prefixes with the same state have
//! the same future, so a walk remembers each state's good digits and a count adds up its ways.

mod compile;
mod periods;
mod table;
mod value;

use std::ops::Range;

pub(super) use compile::Code;
use compile::Step;
use table::{TAKEN, Table};
pub(super) use value::Value;

use super::walk::Method;
use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result, Room};
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// Below a state of the last two layers there is less work than a cache miss, so only as many of
/// them are remembered as the cache holds.
const LATE_STATES: usize = 1 << 15;

/// Where one slot lies in a packed state.
#[derive(Debug)]
struct Field<V> {
    slot: usize,
    least: V,
    words: Range<usize>,
    shift: u32,
    mask: u64,
}

#[derive(Debug)]
struct Layer<'a, V> {
    choices: Digits,
    steps: Range<usize>,
    cost: usize,
    /// The state before this layer's digit, and its width in words.
    fields: Vec<Field<V>>,
    width: usize,
    /// The good digits of the states that the walk has left.
    memo: Table<'a>,
    is_recalled: bool,
}

#[derive(Debug)]
pub struct Automaton<'a, V> {
    /// One for each digit, and one for the end.
    layers: Vec<Layer<'a, V>>,
    steps: Vec<Step>,
    slots: Vec<V>,
    key: Vec<u64>,
    _room: Room<'a>,
}

impl Code<'_> {
    /// The most bits in any number of the automaton, without its sign.
    pub fn bits(&self) -> u64 {
        let bits = |range: &Interval| range.low.bits().max(range.high.bits());
        self.slots
            .iter()
            .map(|slot| bits(&slot.computed))
            .max()
            .unwrap_or(0)
    }
}

impl<'a, V: Value> Automaton<'a, V> {
    pub fn new(
        mut code: Code<'a>,
        choices: impl Iterator<Item = Digits>,
        effort: &mut Effort<'a>,
    ) -> Result<Self> {
        let mut carried: Vec<_> = (0..code.slots.len())
            .filter(|&slot| (1..code.slots[slot].used).contains(&code.slots[slot].born))
            .collect();
        carried.sort_by_key(|&slot| code.slots[slot].born);
        let mut carried = carried.into_iter().peekable();
        let (mut layers, mut live, mut start) = (Vec::new(), Vec::new(), 0);
        let mut bytes = code.cost();
        for (depth, choices) in choices.chain([Digits::NONE]).enumerate() {
            live.retain(|&slot: &usize| code.slots[slot].used > depth);
            live.extend(std::iter::from_fn(|| {
                carried.next_if(|&slot| code.slots[slot].born == depth)
            }));
            let (fields, width) = lay_out(live.iter().map(|&slot| (slot, &code.slots[slot].range)));
            let own = &code.steps[start..];
            let own = &own[..own.partition_point(|&(digits_read, _)| digits_read <= depth + 1)];
            let cost = own
                .iter()
                .map(|(_, step)| 1 + code.slots[step.subject()].computed.heap_words());
            effort.tick(16 + 8 * (fields.len() + width))?;
            bytes += size_of::<Layer<V>>() + size_of_val(&fields[..]);
            code.room.cover(bytes)?;
            layers.push(Layer {
                choices,
                steps: start..start + own.len(),
                cost: 1 + cost.sum::<usize>(),
                fields,
                width,
                memo: Table::new(width, 1, depth, effort),
                is_recalled: false,
            });
            start += own.len();
        }
        Ok(Self {
            layers,
            steps: code.steps.iter().map(|&(_, step)| step).collect(),
            slots: code
                .slots
                .iter()
                .map(|slot| V::from_int(&slot.computed.low))
                .collect(),
            key: Vec::new(),
            _room: code.room,
        })
    }

    /// Packs the state before the digit at `depth` into `self.key`.
    #[inline]
    fn pack(&mut self, depth: usize) {
        let layer = &self.layers[depth];
        self.key.clear();
        self.key.push(TAKEN);
        self.key.resize(layer.width, 0);
        for field in &layer.fields {
            self.slots[field.slot].pack(
                &field.least,
                field.shift,
                &mut self.key[field.words.clone()],
            );
        }
    }

    /// Carries the ways to each state forward, so that only two layers are held at a time.
    pub fn count(&mut self, effort: &mut Effort<'a>) -> Result<Int> {
        let mut states = Table::new(1, 1, 0, effort);
        states.entry(&[TAKEN], effort)?[0] = 1;
        let mut bits = 1.0;
        for depth in 0..self.layers.len() - 1 {
            let choices = self.layers[depth].choices;
            bits += (choices.len() as f64).log2();
            let (width, limbs) = (self.layers[depth + 1].width, bits as usize / 64 + 1);
            let mut next = Table::new(width, limbs, depth + 1, effort);
            for (state, ways) in states.iter() {
                effort.tick(10 * (4 + width + limbs))?;
                for field in &self.layers[depth].fields {
                    let words = &state[field.words.clone()];
                    self.slots[field.slot] =
                        V::unpack(&field.least, field.shift, field.mask, words);
                }
                for digit in choices.iter() {
                    if self.enter(depth, digit, effort)? {
                        self.pack(depth + 1);
                        add_limbs(next.entry(&self.key, effort)?, ways);
                    }
                }
            }
            states = next;
        }
        let total = states
            .iter()
            .next()
            .map(|(_, ways)| Int::unpack(&Int::ZERO, 0, u64::MAX, ways));
        Ok(total.unwrap_or_default())
    }

    pub fn memo_bytes(&self) -> usize {
        self.layers.iter().map(|layer| layer.memo.bytes()).sum()
    }

    pub fn forget(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.memo.clear());
    }
}

impl<V: Value> Method for Automaton<'_, V> {
    #[inline]
    fn options(&mut self, depth: usize, effort: &mut Effort) -> Result<Digits> {
        let mut recalled = None;
        if self.layers[depth].memo.len() > 0 {
            effort.tick(8 + self.layers[depth].width)?;
            self.pack(depth);
            recalled = self.layers[depth]
                .memo
                .get(&self.key)
                .map(|good| Digits::from_word(good[0]));
        }
        let layer = &mut self.layers[depth];
        layer.is_recalled = recalled.is_some();
        Ok(recalled.unwrap_or(layer.choices))
    }

    #[inline]
    fn enter(&mut self, depth: usize, digit: u8, effort: &mut Effort) -> Result<bool> {
        let (layer, slots) = (&self.layers[depth], &mut self.slots[..]);
        effort.tick(layer.cost)?;
        slots[depth] = V::from_digit(digit);
        for step in &self.steps[layer.steps.clone()] {
            match *step {
                Step::Add {
                    to,
                    total,
                    factor,
                    term,
                } => {
                    slots[to] = slots[total].plus_product(&slots[factor], &slots[term]);
                }
                Step::Apply {
                    to,
                    kind,
                    left,
                    right,
                } => match V::apply(kind, &slots[left], &slots[right]) {
                    Some(result) => slots[to] = result,
                    None => return Ok(false),
                },
                Step::Clamp {
                    to,
                    value,
                    low,
                    high,
                } => {
                    slots[to] = (&slots[value]).max(&slots[low]).min(&slots[high]).clone();
                }
                Step::Check { value, low, high } => {
                    if slots[value] < slots[low] || slots[value] > slots[high] {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    #[inline]
    fn leave(&mut self, depth: usize, good: Digits, effort: &mut Effort) -> Result {
        let (layer, is_late) = (&self.layers[depth], depth + 3 >= self.layers.len());
        if layer.is_recalled || good == layer.choices || is_late && layer.memo.len() >= LATE_STATES
        {
            return Ok(());
        }
        self.pack(depth);
        self.layers[depth].memo.entry(&self.key, effort)?[0] = good.to_word();
        Ok(())
    }
}

impl Step {
    /// The slot that the step writes or checks.
    fn subject(&self) -> usize {
        match *self {
            Self::Add { to, .. } | Self::Apply { to, .. } | Self::Clamp { to, .. } => to,
            Self::Check { value, .. } => value,
        }
    }
}

/// Places slots side by side after the bit [`TAKEN`], and returns the number of words.
fn lay_out<'r, V: Value>(
    slots: impl Iterator<Item = (usize, &'r Interval)>,
) -> (Vec<Field<V>>, usize) {
    let mut end = 1;
    let field = |(slot, range): (usize, &Interval)| {
        let bits = (range.width().bits() as usize).max(1);
        let start = if end % 64 + bits > 64 {
            usize::next_multiple_of(end, 64)
        } else {
            end
        };
        // A value of several words has them to itself.
        end = start
            + if bits > 64 {
                bits.next_multiple_of(64)
            } else {
                bits
            };
        Field {
            slot,
            least: V::from_int(&range.low),
            words: start / 64..end.div_ceil(64),
            shift: (start % 64) as u32,
            mask: u64::MAX >> (64 - bits.min(64)),
        }
    };
    (slots.map(field).collect(), end.div_ceil(64))
}

/// Adds a number to one that is at least as long and has room for the result.
#[inline]
fn add_limbs(total: &mut [u64], ways: &[u64]) {
    let mut carry = false;
    for (limb, more) in total.iter_mut().zip(ways) {
        (*limb, carry) = limb.carrying_add(*more, carry);
    }
    if let Some(limb) = total.get_mut(ways.len()) {
        *limb += u64::from(carry);
    }
}
