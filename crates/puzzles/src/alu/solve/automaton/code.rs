//! Straight-line code over numbered slots, with proved bounds on every slot. Each step runs as soon
//! as the digits that it depends on have been read.

use rustc_hash::FxHashMap;

use super::demand::Demand;
use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::reduce::Kind;

/// A value that is clamped to these keeps just its sign.
pub const SIGNS: Interval = Interval::new(Int::MINUS_ONE, Int::ONE);

/// Each slot holds a constant, a digit, or the result of one step.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// `total + factor * term`.
    Add {
        to: usize,
        total: usize,
        factor: usize,
        term: usize,
    },
    Apply {
        to: usize,
        kind: Kind,
        left: usize,
        right: usize,
    },
    Clamp {
        to: usize,
        value: usize,
        low: usize,
        high: usize,
    },
    /// Fails unless the value lies between the bounds.
    Check {
        value: usize,
        low: usize,
        high: usize,
    },
}

#[derive(Debug)]
pub struct Slot {
    /// Bounds on what the slot is ever set to.
    pub computed: Interval,
    /// Bounds that hold once its checks have passed.
    pub range: Interval,
    /// How many digits are read when it is set, and when it is last used.
    pub set_at: usize,
    pub last_used_at: usize,
}

/// The first slots are the digits.
#[derive(Debug)]
pub struct Code<'a> {
    pub slots: Vec<Slot>,
    /// Each with the number of digits that are read when it runs.
    pub steps: Vec<(usize, Step)>,
    pub memory: Memory<'a>,
    constants: FxHashMap<i64, usize>,
    heap_words: usize,
}

impl Step {
    /// The slot that the step writes or checks.
    pub fn slot(&self) -> usize {
        match *self {
            Self::Add { to, .. } | Self::Apply { to, .. } | Self::Clamp { to, .. } => to,
            Self::Check { value, .. } => value,
        }
    }
}

impl<'a> Code<'a> {
    pub fn new(effort: &Effort<'a>) -> Self {
        Self {
            slots: Vec::new(),
            steps: Vec::new(),
            memory: effort.memory(),
            constants: FxHashMap::default(),
            heap_words: 0,
        }
    }

    /// The most bits in any slot, without its sign.
    pub fn bits(&self) -> u64 {
        let bits = |range: &Interval| range.low.bits().max(range.high.bits());
        self.slots
            .iter()
            .map(|slot| bits(&slot.computed))
            .max()
            .unwrap_or(0)
    }

    /// The bytes in use, with the automaton's copy.
    pub fn bytes(&self) -> usize {
        2 * (size_of_val(&self.slots[..]) + size_of_val(&self.steps[..]) + 8 * self.heap_words)
    }

    /// Charges for the code added since its size was `before`.
    pub fn charge(&mut self, before: usize, effort: &mut Effort) -> Result {
        effort.tick((self.bytes() - before) / 16)?;
        self.memory.grow_to(self.bytes())
    }

    /// A new slot, which is set once `set_at` digits have been read.
    pub fn slot(&mut self, range: Interval, set_at: usize) -> usize {
        self.heap_words += range.heap_words();
        self.slots.push(Slot {
            computed: range.clone(),
            range,
            set_at,
            last_used_at: set_at,
        });
        self.slots.len() - 1
    }

    pub fn constant(&mut self, value: Int) -> usize {
        let word = value.to_word();
        if let Some(&slot) = word.and_then(|word| self.constants.get(&word)) {
            return slot;
        }
        let slot = self.slot(Interval::point(value), 0);
        self.constants.extend(word.map(|word| (word, slot)));
        slot
    }

    /// Adds a step that reads `inputs`, and returns the new slot that it is given to write.
    fn step(
        &mut self,
        inputs: [usize; 2],
        range: Interval,
        step: impl FnOnce(usize) -> Step,
    ) -> usize {
        let set_at = inputs
            .map(|input| self.slots[input].set_at)
            .into_iter()
            .fold(1, usize::max);
        for input in inputs {
            self.slots[input].last_used_at = self.slots[input].last_used_at.max(set_at);
        }
        let to = self.slot(range, set_at);
        self.steps.push((set_at, step(to)));
        to
    }

    /// The slot of `total + factor * term`.
    pub fn add(&mut self, total: usize, factor: &Int, term: usize) -> usize {
        let mut range = self.slots[total].range.clone();
        if self.slots[total].set_at == 0 && range == Interval::ZERO && factor.is_one() {
            return term;
        }
        range.add_multiple(factor, &self.slots[term].range);
        let factor = self.constant(factor.clone());
        self.step([total, term], range, |to| Step::Add {
            to,
            total,
            factor,
            term,
        })
    }

    pub fn apply(&mut self, kind: Kind, left: usize, right: usize) -> usize {
        let (a, b) = (&self.slots[left].range, &self.slots[right].range);
        let range = match kind {
            Kind::Product => a.times(b),
            Kind::Quotient => a.over(b),
            Kind::Remainder => Interval::below((&b.high).max(&Int::ONE)),
            Kind::IsZero => Interval::BIT,
            Kind::Bundle | Kind::Select => a.clone(),
        };
        self.step([left, right], range, |to| Step::Apply {
            to,
            kind,
            left,
            right,
        })
    }

    /// Drops what `demand` does not ask for, or checks what it promises.
    pub fn keep(&mut self, value: usize, demand: &Demand) -> usize {
        let range = &self.slots[value].range;
        match demand {
            Demand::Sign => self.clamp(value, SIGNS),
            Demand::Modulo(period) if !Interval::below(period).covers(range) => {
                let period = self.constant(period.clone());
                self.apply(Kind::Remainder, value, period)
            }
            Demand::Divisor(multiple) if range.low.is_positive() => {
                let multiple = self.constant(multiple.clone());
                let remainder = self.apply(Kind::Remainder, multiple, value);
                self.check(remainder, &Interval::ZERO);
                value
            }
            _ => value,
        }
    }

    pub fn clamp(&mut self, value: usize, bounds: Interval) -> usize {
        let range = &self.slots[value].range;
        if bounds.covers(range) {
            return value;
        }
        let [low, high] =
            [&range.low, &range.high].map(|end| end.clamp(&bounds.low, &bounds.high).clone());
        let range = Interval::new(low.clone(), high.clone());
        let (low, high) = (self.constant(low), self.constant(high));
        self.step([value, value], range, |to| Step::Clamp {
            to,
            value,
            low,
            high,
        })
    }

    /// Rejects the input unless the slot `value` lies in `bounds`.
    pub fn check(&mut self, value: usize, bounds: &Interval) {
        let slot = &mut self.slots[value];
        if bounds.covers(&slot.range) {
            return;
        }
        let (mut passing, set_at) = (bounds.intersection(&slot.range), slot.set_at.max(1));
        if passing.is_empty() {
            passing = Interval::new(Int::ONE, Int::ZERO);
        } else {
            slot.range = passing.clone();
        }
        let (low, high) = (self.constant(passing.low), self.constant(passing.high));
        self.steps.push((set_at, Step::Check { value, low, high }));
    }
}
