//! The parts of a hand, and the ways to divide one between two operands.
//!
//! A part is one integer, with a field of bits for each different number that says how many
//! copies of it the part has. In the hand 3 3 8, the part 0b1_01 is an 8 and one 3. Where the order
//! is kept, each place has a field of its own.

use std::iter::successors;

use smallvec::SmallVec;

use crate::cast::narrow;
use crate::numbers::{Number, Rules};

/// The most numbers in a hand, unless all are the same. A part has at most a bit for each.
pub(in crate::numbers) const MAX_DIFFERENT: usize = u16::BITS as usize;

/// The most copies of one number.
pub(in crate::numbers) const MAX_COPIES: usize = 64;

/// Some of the numbers of a hand.
pub(in crate::numbers) type Part = usize;

pub(in crate::numbers) type Numbers = SmallVec<[Number; 6]>;

#[derive(Debug)]
pub(in crate::numbers) struct Parts {
    /// Sorted, unless the order is kept.
    numbers: Numbers,
    /// For each number, the lowest bit of its field.
    units: SmallVec<[u16; 8]>,
    /// The lowest bit of every field.
    starts: Part,
    full: Part,
    ordered: bool,
    /// The parts that an answer or an operand in it can use, the smaller first.
    usable: SmallVec<[u16; 64]>,
    sizes: SmallVec<[u8; 64]>,
}

/// A part divided between the operands of a binary operation.
#[derive(Clone, Copy, Debug)]
pub(in crate::numbers) struct Split {
    pub smaller: Part,
    pub larger: Part,
    /// Where the smaller part may stand.
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::numbers) enum Side {
    Left,
    Right,
    Either,
}

impl Parts {
    pub fn new(numbers: &[Number], rules: &Rules) -> Self {
        let mut numbers: Numbers = numbers.iter().cloned().collect();
        let ordered = rules.is_in_order() && numbers.iter().any(|number| *number != numbers[0]);
        if !ordered {
            numbers.sort_unstable();
        }
        let (mut units, mut starts, mut full, mut bits) = (SmallVec::new(), 0, 0, 0);
        for copies in numbers.chunk_by(|a, b| !ordered && a == b) {
            let unit: Part = 1 << bits;
            bits += copies.len().ilog2() + 1;
            units.extend(copies.iter().map(|_| narrow::<u16, _>(unit)));
            starts |= unit;
            full += unit * copies.len();
        }
        let mut parts = Self {
            numbers,
            units,
            starts,
            full,
            ordered,
            usable: SmallVec::new(),
            sizes: SmallVec::from_elem(0, full + 1),
        };
        for part in 1..=full {
            parts.sizes[part] = parts.sizes[part - parts.lowest_unit(part)] + 1;
        }
        let is_run = |part: Part| ((part >> part.trailing_zeros()) + 1).is_power_of_two();
        let is_usable = |&part: &Part| rules.is_subset() || !ordered || is_run(part);
        let mut usable: SmallVec<[u16; 64]> =
            parts.within(full).filter(is_usable).map(narrow).collect();
        usable.sort_unstable_by_key(|&part| (parts.sizes[usize::from(part)], part));
        parts.usable = usable;
        parts
    }

    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    pub fn is_ordered(&self) -> bool {
        self.ordered
    }

    /// The part that has every number, which is also the greatest.
    pub fn full(&self) -> Part {
        self.full
    }

    /// How many numbers `part` has.
    #[inline]
    pub fn size(&self, part: Part) -> usize {
        self.sizes[part].into()
    }

    /// The usable parts of `size` numbers.
    pub fn layer(&self, size: usize) -> impl ExactSizeIterator<Item = Part> + Clone {
        let start = |size| {
            self.usable
                .partition_point(|&part| self.size(part.into()) < size)
        };
        self.usable[start(size)..start(size + 1)]
            .iter()
            .map(|&part| part.into())
    }

    /// The numbers of `part`, in the order of the hand.
    pub fn numbers_of(&self, mut part: Part) -> impl Iterator<Item = &Number> {
        let units = self.numbers.iter().zip(&self.units);
        units.filter_map(move |(number, &unit)| {
            let has_it = part != 0 && self.lowest_unit(part) == usize::from(unit);
            has_it.then(|| {
                part -= usize::from(unit);
                number
            })
        })
    }

    /// What another hand with the same numbers knows `part` by: those numbers side by side, if there
    /// are at most five and each is a whole number below 2^24.
    pub fn key(&self, part: Part) -> Option<u128> {
        let append = |key: u128, number: &Number| {
            let number = u128::try_from(number.to_i64()?).ok()?;
            (number < 1 << 24).then_some(key << 24 | number)
        };
        let start = 2 + u128::from(self.ordered);
        (self.size(part) <= 5).then(|| self.numbers_of(part).try_fold(start, append))?
    }

    /// Each way to divide `part` in two.
    #[inline]
    pub fn splits(&self, part: Part) -> impl Iterator<Item = Split> {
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
            // Swapping two equal parts would only give each pair of values again.
            let is_free = !self.ordered && first != second;
            let side = if is_free { Side::Either } else { side };
            Split {
                smaller,
                larger,
                side,
            }
        })
    }

    /// The splits of `part` in the order that breaks ties between answers: the most uneven first,
    /// since those need the fewest brackets.
    pub fn ranked_splits(&self, part: Part) -> SmallVec<[Split; 8]> {
        let mut splits: SmallVec<[Split; 8]> = self.splits(part).collect();
        splits.sort_by_key(|split| self.size(split.smaller));
        splits
    }

    /// The parts within `part` that are not empty, in falling order from `part` itself.
    pub fn within(&self, part: Part) -> impl Iterator<Item = Part> {
        let is_part = |&piece: &Part| piece != 0;
        let next = move |&piece: &Part| Some(self.before(piece, part)).filter(is_part);
        successors(Some(part).filter(is_part), next)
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
