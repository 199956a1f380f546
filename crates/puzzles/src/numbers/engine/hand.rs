//! The given numbers, and the ways to divide them between two operands.
//!
//! A part of the hand is one integer, with a field of bits for each different number that says
//! how many copies of it the part has. Where the order is kept, each place has its own field.

use std::iter::successors;

use smallvec::SmallVec;

use crate::numbers::{Number, Rules};

/// Some of the numbers of a hand.
pub(super) type Part = usize;

/// The numbers of a part, in order.
pub(super) type Numbers = SmallVec<[Number; 6]>;

#[derive(Clone, Debug)]
pub(in crate::numbers) struct Hand {
    numbers: Numbers,
    /// For each number, the lowest bit of its field.
    units: SmallVec<[u16; 8]>,
    /// The lowest bit of every field.
    starts: Part,
    whole: Part,
    ordered: bool,
    /// The parts that an answer or an operand in it can use, the smaller first.
    parts: SmallVec<[u16; 64]>,
    sizes: SmallVec<[u8; 64]>,
}

/// A part divided between the operands of a binary operation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub smaller: Part,
    pub larger: Part,
    /// Where the smaller part may stand.
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
    Either,
}

impl Hand {
    /// The most numbers unless all are the same. A part has at most a bit for each.
    pub const MAX_DIFFERENT: usize = u16::BITS as usize;

    /// The most copies of one number.
    pub const MAX_SIZE: usize = 64;

    pub fn new(numbers: &[Number], rules: &Rules) -> Self {
        let mut numbers: Numbers = numbers.iter().cloned().collect();
        let ordered = rules.is_in_order() && numbers.iter().any(|number| *number != numbers[0]);
        if !ordered {
            numbers.sort_unstable();
        }
        let (mut units, mut starts, mut whole, mut bits) = (SmallVec::new(), 0, 0, 0);
        for copies in numbers.chunk_by(|a, b| !ordered && a == b) {
            let unit = 1 << bits;
            bits += copies.len().ilog2() + 1;
            units.extend(copies.iter().map(|_| unit as u16));
            starts |= unit;
            whole += unit * copies.len();
        }
        let mut hand = Self {
            numbers,
            units,
            starts,
            whole,
            ordered,
            parts: SmallVec::new(),
            sizes: SmallVec::from_elem(0, whole + 1),
        };
        hand.list_parts(rules.is_subset());
        hand
    }

    fn list_parts(&mut self, subset: bool) {
        for part in 1..=self.whole {
            self.sizes[part] = self.sizes[part - self.lowest_unit(part)] + 1;
        }
        let is_run = |part: Part| ((part >> part.trailing_zeros()) + 1).is_power_of_two();
        let usable = |&part: &Part| subset || !self.ordered || is_run(part);
        let parts = self.within(self.whole).filter(usable);
        let mut parts: SmallVec<[u16; 64]> = parts.map(|part| part as u16).collect();
        parts.sort_unstable_by_key(|&part| (self.sizes[usize::from(part)], part));
        self.parts = parts;
    }

    /// How many numbers there are.
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    pub(super) fn is_ordered(&self) -> bool {
        self.ordered
    }

    /// The part that has every number, which is also the greatest.
    pub(super) fn whole(&self) -> Part {
        self.whole
    }

    #[inline]
    pub(super) fn size(&self, part: Part) -> usize {
        self.sizes[part].into()
    }

    /// The usable parts of `size` numbers.
    pub(super) fn layer(&self, size: usize) -> impl ExactSizeIterator<Item = Part> + Clone {
        let start = |size| {
            self.parts
                .partition_point(|&part| self.size(part.into()) < size)
        };
        self.parts[start(size)..start(size + 1)]
            .iter()
            .map(|&part| part.into())
    }

    /// Where the number of a part that has only one stands among [`numbers`](Self::numbers).
    pub(super) fn place_of(&self, part: Part) -> usize {
        self.units.partition_point(|&unit| usize::from(unit) < part)
    }

    pub(super) fn numbers_of(&self, mut part: Part) -> Numbers {
        let mut numbers = Numbers::new();
        for (number, &unit) in self.numbers.iter().zip(&self.units) {
            if part != 0 && self.lowest_unit(part) == usize::from(unit) {
                part -= usize::from(unit);
                numbers.push(number.clone());
            }
        }
        numbers
    }

    /// The numbers of `part` side by side, if there are at most five, each an integer from 0 to
    /// below `limit`, which is at most 2^24.
    pub(super) fn key(&self, mut part: Part, limit: i64) -> Option<u128> {
        let mut key = 1;
        while part != 0 {
            let unit = self.lowest_unit(part);
            let number = self.numbers[self.place_of(unit)]
                .to_i64()
                .filter(|number| (0..limit).contains(number))?;
            key = key << 24 | number as u128;
            part -= unit;
        }
        Some(key)
    }

    /// Each way to divide `part` in two.
    #[inline]
    pub(super) fn splits(&self, part: Part) -> impl Iterator<Item = Split> {
        let next = move |&piece: &Part| {
            let next = if self.ordered {
                piece & !(1 << piece.ilog2())
            } else {
                self.before(piece, part)
            };
            (next != 0 && (self.ordered || 2 * next >= part)).then_some(next)
        };
        successors(next(&part), next).map(move |first| {
            let second = part - first;
            let (smaller, larger, side) = if self.size(first) <= self.size(second) {
                (first, second, Side::Left)
            } else {
                (second, first, Side::Right)
            };
            let side = if self.ordered { side } else { Side::Either };
            Split {
                smaller,
                larger,
                side,
            }
        })
    }

    /// The parts within `part`, itself included, in falling order.
    fn within(&self, part: Part) -> impl Iterator<Item = Part> {
        let next = move |&piece: &Part| Some(self.before(piece, part)).filter(|&next| next != 0);
        successors(Some(part), next)
    }

    /// Counts down: the lowest number of `piece` goes, and all of `part` below it comes back.
    #[inline]
    fn before(&self, piece: Part, part: Part) -> Part {
        let unit = self.lowest_unit(piece);
        (piece - unit) | (part & (unit - 1))
    }

    #[inline]
    fn lowest_unit(&self, part: Part) -> Part {
        1 << (self.starts & (part ^ (part - 1))).ilog2()
    }
}
