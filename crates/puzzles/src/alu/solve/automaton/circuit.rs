//! Compiled [`Code`] as a machine. Its state between two digits is the slots that later steps
//! still read, each in as few bits as its range allows.

use std::ops::Range;

use super::code::{Code, Step};
use super::state_machine::StateMachine;
use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::interval::Interval;
use crate::alu::solve::value::Value;
use crate::cast::narrow;
use crate::sorting::ColdSort;

/// Where one slot lies in a packed state.
#[derive(Debug)]
struct Field<V> {
    slot: usize,
    least: V,
    words: Range<usize>,
    shift: u32,
    mask: u64,
}

/// The steps that run when one digit is read, and what they are charged.
#[derive(Debug)]
struct Layer<V> {
    steps: Range<usize>,
    cost: usize,
    /// The state before this layer's digit.
    fields: Vec<Field<V>>,
    bits: usize,
}

#[derive(Debug)]
pub struct Circuit<'a, V> {
    /// One for each digit, and one for the end.
    layers: Vec<Layer<V>>,
    steps: Vec<Step>,
    slots: Vec<V>,
    _memory: Memory<'a>,
}

impl<'a, V: Value> Circuit<'a, V> {
    pub fn new(mut code: Code<'a>, digits: usize, effort: &mut Effort) -> Result<Self> {
        let slots = &code.slots;
        let is_carried =
            |&slot: &usize| (1..slots[slot].last_used_at).contains(&slots[slot].set_at);
        let mut carried: Vec<_> = (0..slots.len()).filter(is_carried).collect();
        carried.cold_sort_by_key(|&slot| slots[slot].set_at);
        let mut carried = carried.into_iter().peekable();
        let (mut layers, mut live, mut start) = (Vec::new(), Vec::new(), 0);
        let mut bytes = code.bytes();
        for depth in 0..=digits {
            live.retain(|&slot: &usize| slots[slot].last_used_at > depth);
            live.extend(std::iter::from_fn(|| {
                carried.next_if(|&slot| slots[slot].set_at == depth)
            }));
            let (fields, bits) = lay_out(live.iter().map(|&slot| (slot, &slots[slot].range)));
            let end = code
                .steps
                .partition_point(|&(digits_read, _)| digits_read <= depth + 1);
            let cost = |(_, step): &(_, Step)| 1 + slots[step.slot()].computed.heap_words();
            let cost = 1 + code.steps[start..end].iter().map(cost).sum::<usize>();
            effort.tick(16 + 8 * fields.len() + bits / 8)?;
            bytes += 3 * size_of::<Layer<V>>() + size_of_val(&fields[..]);
            code.memory.grow_to(bytes)?;
            layers.push(Layer {
                steps: start..end,
                cost,
                fields,
                bits,
            });
            start = end;
        }
        Ok(Self {
            layers,
            steps: code.steps.iter().map(|&(_, step)| step).collect(),
            slots: slots
                .iter()
                .map(|slot| V::from_int(&slot.computed.low))
                .collect(),
            _memory: code.memory,
        })
    }
}

impl<V: Value> StateMachine for Circuit<'_, V> {
    fn state_bits(&self, depth: usize) -> usize {
        self.layers[depth].bits
    }

    #[inline]
    fn pack(&self, depth: usize, key: &mut [u64]) -> Result {
        for field in &self.layers[depth].fields {
            self.slots[field.slot].pack(&field.least, field.shift, &mut key[field.words.clone()]);
        }
        Ok(())
    }

    #[inline]
    fn unpack(&mut self, depth: usize, key: &[u64]) {
        for field in &self.layers[depth].fields {
            self.slots[field.slot] = V::unpack(
                &field.least,
                field.shift,
                field.mask,
                &key[field.words.clone()],
            );
        }
    }

    #[inline(always)]
    fn read(&mut self, depth: usize, digit: u8, effort: &mut Effort) -> Result<bool> {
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
}

/// Places slots side by side after the one bit that a table keeps, and returns the number of bits.
fn lay_out<'r, V: Value>(
    slots: impl Iterator<Item = (usize, &'r Interval)>,
) -> (Vec<Field<V>>, usize) {
    let mut end = 1;
    let field = |(slot, range): (usize, &Interval)| {
        let bits = narrow::<usize, _>(range.width().bits()).max(1);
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
            shift: narrow(start % 64),
            mask: u64::MAX >> (64 - bits.min(64)),
        }
    };
    (slots.map(field).collect(), end)
}
