//! Which targets of a range a hand reaches in whole numbers with `+ - * /`, as in Countdown, when
//! no expression is wanted. The values of each part are a sorted list of machine words, shared
//! between hands, and at the top only the pairs that can land in the range are visited.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Quest;
use super::hand::{Hand, Part};
use crate::numbers::operation::Classic;
use crate::numbers::{Literals, Targets};
use crate::{Search, Stopped};

/// Beyond this the lists are so long that the search from the targets back is quicker.
const MOST_NUMBERS: usize = 6;

/// Values below this are sorted by setting their bits.
const DENSE: usize = 1 << 15;

/// The values of a part, in rising order.
#[derive(Debug, Default)]
pub(super) struct Values(Vec<u32>);

/// A mark for each value from 0 to the end of the range, and one for all above.
struct Marks {
    marks: Vec<bool>,
    first: u64,
    last: u64,
}

impl Quest {
    /// Whether each target is reached, if this is a hand for this search.
    pub(super) fn window(&self, cx: &Search) -> Option<Result<Vec<bool>, Stopped>> {
        let rules = &self.moves().rules;
        let mut classics: Vec<_> = rules
            .operations()
            .binary()
            .iter()
            .map(|binary| binary.classic())
            .collect();
        classics.sort_unstable();
        let suited = classics == [Classic::Add, Classic::Sub, Classic::Mul, Classic::Div].map(Some)
            && rules.operations().unary().is_empty()
            && rules.is_whole()
            && rules.literals() == Literals::Plain
            && !self.hand.is_ordered()
            && self.hand.len() <= MOST_NUMBERS;
        let Targets::Range(range) = &self.targets else {
            return None;
        };
        let range = u32::try_from(*range.start()).ok()?..=u32::try_from(*range.end()).ok()?;
        (suited && *range.end() as usize <= Targets::MAX && fits_words(&self.hand))
            .then(|| self.mark(cx, range))
    }

    fn mark(&self, cx: &Search, range: RangeInclusive<u32>) -> Result<Vec<bool>, Stopped> {
        let (first, last) = (u64::from(*range.start()), u64::from(*range.end()));
        let mut marks = Marks {
            marks: vec![false; last as usize + 2],
            first,
            last,
        };
        let mut lists = vec![None; self.hand.whole()];
        if self.hand.len() == 1 {
            marks.include(&self.build_values(self.hand.whole(), &mut lists, cx).0);
        }
        for split in self.hand.splits(self.hand.whole()) {
            let [smaller, larger] =
                [split.smaller, split.larger].map(|part| self.values(part, &mut lists, cx));
            if self.moves().rules.is_subset() {
                marks.include(&smaller.0);
                marks.include(&larger.0);
            }
            marks.combine(&smaller.0, &larger.0);
            cx.step((smaller.0.len() * larger.0.len() / 8) as u64)?;
        }
        marks.marks[0] = false;
        Ok(marks.marks[first as usize..=last as usize].to_vec())
    }

    fn values(&self, part: Part, lists: &mut [Option<Arc<Values>>], cx: &Search) -> Arc<Values> {
        if let Some(values) = &lists[part] {
            return Arc::clone(values);
        }
        let rack = self
            .game
            .shelf
            .as_ref()
            .map(|shelf| &shelf.values)
            .zip(self.hand.key(part, 1 << 24));
        let values = rack
            .and_then(|(rack, key)| rack.get(&key))
            .unwrap_or_else(|| {
                let values = Arc::new(self.build_values(part, lists, cx));
                rack.inspect(|&(rack, key)| rack.put(key, &values, size_of_val(&*values.0), cx));
                values
            });
        lists[part].insert(values).clone()
    }

    fn build_values(&self, part: Part, lists: &mut [Option<Arc<Values>>], cx: &Search) -> Values {
        if let [number] = &self.hand.numbers_of(part)[..] {
            return Values(
                number
                    .to_i64()
                    .map(|number| number as u32)
                    .into_iter()
                    .collect(),
            );
        }
        let (mut dense, mut sparse) = ([0_u64; DENSE / 64], Vec::new());
        let mut keep = |value: u32| match dense.get_mut(value as usize / 64) {
            Some(word) => *word |= 1 << (value % 64),
            None => sparse.push(value),
        };
        for split in self.hand.splits(part) {
            let [smaller, larger] =
                [split.smaller, split.larger].map(|part| self.values(part, lists, cx));
            for &a in &smaller.0 {
                for &b in &larger.0 {
                    let (low, high) = (a.min(b), a.max(b));
                    keep(high + low);
                    keep(high - low);
                    keep(high * low);
                    keep(if high % low == 0 { high / low } else { 0 });
                }
            }
        }
        dense[0] &= !1;
        sparse.sort_unstable();
        sparse.dedup();
        let count = dense
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum::<usize>();
        let mut values = Vec::with_capacity(count + sparse.len());
        for (start, mut word) in (0..).step_by(64).zip(dense) {
            while word != 0 {
                values.push(start + word.trailing_zeros());
                word &= word - 1;
            }
        }
        values.extend(sparse);
        Values(values)
    }
}

/// Whether the numbers are whole, and so small that a key holds five and a word any value of five.
fn fits_words(hand: &Hand) -> bool {
    let whole = |number: &crate::numbers::Number| {
        u32::try_from(number.to_i64()?)
            .ok()
            .filter(|n| (1..1 << 24).contains(n))
    };
    let mut largest = hand.numbers().iter().rev().take(MOST_NUMBERS - 1);
    hand.numbers().iter().all(|number| whole(number).is_some())
        && largest
            .try_fold(1_u32, |product, number| {
                product.checked_mul(whole(number)? + 1)
            })
            .is_some()
}

impl Marks {
    #[inline]
    fn set(&mut self, value: u64) {
        self.marks[value.min(self.last + 1) as usize] = true;
    }

    fn include(&mut self, values: &[u32]) {
        for value in up_to(values, self.last) {
            self.set(value.into());
        }
    }

    /// Marks what a value of `few` and one of `many` make.
    fn combine(&mut self, few: &[u32], many: &[u32]) {
        let (first, last) = (self.first.max(1), self.last);
        // The bounds of a sum or a difference, and of a quotient, rise with `a`.
        let (mut near, mut multiples) = (many, many);
        for &a in few {
            let wide = u64::from(a);
            near = from(near, wide.saturating_sub(last));
            for b in up_to(near, wide + last) {
                self.set(a.abs_diff(b).into());
                self.set(wide + u64::from(b));
            }
            for b in up_to(many, last / wide) {
                self.set(wide * u64::from(b));
            }
            multiples = from(multiples, wide * first);
            for b in up_to(multiples, wide * last) {
                self.set(if b % a == 0 { (b / a).into() } else { 0 });
            }
            for b in up_to(many, wide / first) {
                self.set(if a % b == 0 { (a / b).into() } else { 0 });
            }
        }
    }
}

#[inline]
fn from(values: &[u32], first: u64) -> &[u32] {
    match values.first() {
        Some(&lowest) if u64::from(lowest) < first => {
            &values[values.partition_point(|&value| u64::from(value) < first)..]
        }
        _ => values,
    }
}

#[inline]
fn up_to(values: &[u32], last: u64) -> impl Iterator<Item = u32> {
    values
        .iter()
        .copied()
        .take_while(move |&value| u64::from(value) <= last)
}
