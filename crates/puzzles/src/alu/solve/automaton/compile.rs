//! Turning a part into straight-line steps, each as early as its digits allow.
//!
//! The aim is that little is carried from one digit to the next. A sum is a running total, so its
//! early terms can be forgotten; the total is reduced where only a residue matters, and cut off
//! where all larger totals have the same fate.

use super::periods::{EXACT, operand_periods, periods};
use crate::alu::effort::{Effort, Result, Room};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::reduce::{Kind, Node, Part, Sum};

/// Slots are numbered. Each holds a constant, a digit, or the result of one step.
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
    pub born: usize,
    pub used: usize,
}

/// The first slots are the digits.
#[derive(Debug)]
pub struct Code<'a> {
    pub slots: Vec<Slot>,
    /// Each with the number of digits that are read when it runs.
    pub steps: Vec<(usize, Step)>,
    pub room: Room<'a>,
    heap_words: usize,
}

/// What is asked of a sum.
#[derive(Clone, Copy)]
enum Use<'a> {
    /// Its value modulo this period, or exactly.
    Value(&'a Int),
    /// Its value, which must lie in this interval.
    ValueIn(&'a Interval),
    /// Only that it lies in this interval.
    Test(&'a Interval),
    /// Only whether it is 0.
    IsZero,
}

impl<'a> Code<'a> {
    pub fn compile(part: Part, needs: &[Interval], effort: &mut Effort<'a>) -> Result<Self> {
        let (graph, periods) = (part.graph, periods(part, effort)?);
        let mut code = Self {
            slots: Vec::new(),
            steps: Vec::new(),
            room: effort.room(),
            heap_words: 0,
        };
        for (depth, &digit) in part.digits.iter().enumerate() {
            code.slot(graph.ranges[digit].clone(), depth + 1);
        }
        // The slot of each of the part's nodes.
        let mut slots = Vec::with_capacity(part.nodes.len());
        for (index, &id) in part.nodes.iter().enumerate() {
            let before = code.cost();
            let slot = match graph.node(id) {
                Some(node) => code.node(part, &slots, node, &periods[index], &needs[id]),
                None => index,
            };
            if periods[index] == EXACT || graph.node(id).is_none() {
                code.check(slot, &needs[id]);
            }
            slots.push(slot);
            code.charge(before, effort)?;
        }
        for condition in part.conditions() {
            let before = code.cost();
            code.sum(
                part,
                &slots,
                graph.sum(&condition.value),
                Use::Test(&condition.allowed),
            );
            code.charge(before, effort)?;
        }
        code.steps.sort_by_key(|&(digits_read, _)| digits_read);
        Ok(code)
    }

    /// The bytes in use, with the automaton's copy.
    pub fn cost(&self) -> usize {
        2 * (size_of_val(&self.slots[..]) + size_of_val(&self.steps[..]) + 8 * self.heap_words)
    }

    fn charge(&mut self, before: usize, effort: &mut Effort) -> Result {
        effort.tick((self.cost() - before) / 16)?;
        self.room.cover(self.cost())
    }

    fn node(
        &mut self,
        part: Part,
        slots: &[usize],
        node: &Node,
        period: &Int,
        need: &Interval,
    ) -> usize {
        let [left, right] = [&node.left, &node.right].map(|stored| part.graph.sum(stored));
        let [left_period, right_period] = operand_periods(part.graph, node, period);
        let purpose = match node.kind {
            Kind::IsZero => Use::IsZero,
            Kind::Bundle if *period == EXACT => Use::ValueIn(need),
            _ => Use::Value(&left_period),
        };
        let is_square = node.kind == Kind::Product && left == right;
        let left = self.sum(part, slots, left, purpose);
        if matches!(node.kind, Kind::Bundle | Kind::Remainder) && right.terms.is_empty() {
            return left;
        }
        let right = if is_square {
            left
        } else {
            self.sum(part, slots, right, Use::Value(&right_period))
        };
        let result = self.apply(node.kind, left, right);
        self.reduce(result, period)
    }

    fn sum(&mut self, part: Part, slots: &[usize], sum: Sum, purpose: Use) -> usize {
        let period = if let Use::Value(period) = purpose {
            period
        } else {
            &EXACT
        };
        let reduced = |number: &Int| {
            if *period == EXACT {
                number.clone()
            } else {
                number % period
            }
        };
        let mut terms: Vec<_> = (sum.terms.iter())
            .map(|term| (slots[part.index(term.node)], reduced(&term.factor)))
            .collect();
        terms.sort_by_key(|&(slot, _)| self.slots[slot].born);
        // What the terms after each can add.
        let mut rests = vec![Interval::ZERO; terms.len() + 1];
        for (place, (slot, factor)) in terms.iter().enumerate().rev() {
            rests[place] = rests[place + 1].clone();
            rests[place].add_multiple(factor, &self.slots[*slot].range);
        }
        let whole = rests[0].shifted(sum.constant);

        let mut total = self.constant(reduced(sum.constant));
        for (place, (term, factor)) in terms.iter().enumerate() {
            total = self.add(total, factor, *term);
            let next = terms.get(place + 1);
            if next.is_some_and(|&(next, _)| self.slots[next].born == self.slots[total].born) {
                continue;
            }
            let (rest, range) = (&rests[place + 1], self.slots[total].range.clone());
            if let Use::ValueIn(allowed) | Use::Test(allowed) = purpose {
                self.check(total, &allowed.before_adding(rest));
            }
            total = match purpose {
                Use::Value(_) if next.is_none() || range.width() >= *period => {
                    self.reduce(total, period)
                }
                _ if next.is_none() => total,
                Use::IsZero => self.clamp(
                    total,
                    Interval::new(Int::MINUS_ONE, Int::ONE).before_adding(rest),
                ),
                Use::Test(allowed) if allowed.high >= whole.high => {
                    let enough = &allowed.low - &rest.low;
                    self.clamp(total, Interval::new(range.low.min(enough.clone()), enough))
                }
                Use::Test(allowed) if allowed.low <= whole.low => {
                    let enough = &allowed.high - &rest.high;
                    self.clamp(total, Interval::new(enough.clone(), range.high.max(enough)))
                }
                _ => total,
            };
        }
        total
    }

    fn slot(&mut self, range: Interval, born: usize) -> usize {
        self.heap_words += range.heap_words();
        self.slots.push(Slot {
            computed: range.clone(),
            range,
            born,
            used: born,
        });
        self.slots.len() - 1
    }

    fn constant(&mut self, value: Int) -> usize {
        self.slot(Interval::point(value), 0)
    }

    /// Adds a step that reads `inputs`, and returns the new slot that it is given to write.
    fn step(
        &mut self,
        inputs: [usize; 2],
        range: Interval,
        step: impl FnOnce(usize) -> Step,
    ) -> usize {
        let born = inputs
            .map(|input| self.slots[input].born)
            .into_iter()
            .fold(1, usize::max);
        for input in inputs {
            self.slots[input].used = self.slots[input].used.max(born);
        }
        let to = self.slot(range, born);
        self.steps.push((born, step(to)));
        to
    }

    fn add(&mut self, total: usize, factor: &Int, term: usize) -> usize {
        let mut range = self.slots[total].range.clone();
        if self.slots[total].born == 0 && range == Interval::ZERO && factor.is_one() {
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

    fn apply(&mut self, kind: Kind, left: usize, right: usize) -> usize {
        let (a, b) = (&self.slots[left].range, &self.slots[right].range);
        let range = match kind {
            Kind::Product => a.times(b),
            Kind::Quotient => a.over(b),
            Kind::Remainder => Interval::below((&b.high).max(&Int::ONE)),
            Kind::IsZero => Interval::BIT,
            Kind::Bundle => a.clone(),
        };
        self.step([left, right], range, |to| Step::Apply {
            to,
            kind,
            left,
            right,
        })
    }

    fn reduce(&mut self, value: usize, period: &Int) -> usize {
        if *period == EXACT || Interval::below(period).covers(&self.slots[value].range) {
            return value;
        }
        let period = self.constant(period.clone());
        self.apply(Kind::Remainder, value, period)
    }

    fn clamp(&mut self, value: usize, bounds: Interval) -> usize {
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

    fn check(&mut self, value: usize, bounds: &Interval) {
        let slot = &mut self.slots[value];
        if bounds.covers(&slot.range) {
            return;
        }
        let (mut passing, born) = (bounds.intersection(&slot.range), slot.born.max(1));
        if passing.is_empty() {
            passing = Interval::new(Int::ONE, Int::ZERO);
        } else {
            slot.range = passing.clone();
        }
        let (low, high) = (self.constant(passing.low), self.constant(passing.high));
        self.steps.push((born, Step::Check { value, low, high }));
    }
}
