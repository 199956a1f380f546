//! The four operations on sorted lists of whole numbers.

use std::ops::RangeInclusive;

use crate::numbers::engine::problem::{Side, binary_cost};
use crate::numbers::operation::Classic::{self, Add, Div, Mul, Sub};
use crate::numbers::{Binary, Rules};

/// A value with its cost in the lowest byte, so that items sort by value and then by cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::numbers) struct Item(u64);

impl Item {
    /// The greatest value.
    pub const MAX: u64 = (1 << 48) - 1;

    #[inline]
    pub fn new(value: u64, cost: u8) -> Self {
        Self(value << 8 | u64::from(cost))
    }

    #[inline]
    pub fn value(self) -> u64 {
        self.0 >> 8
    }

    #[inline]
    pub fn cost(self) -> u8 {
        self.0.to_le_bytes()[0]
    }
}

/// Those of the four operations that the rules allow.
#[derive(Debug)]
pub(in crate::numbers) struct Arithmetic {
    /// Each with its cost, in the order `+ - * /`.
    operations: [Option<(Binary, u8)>; 4],
    /// The least value that a step may have, 0 or 1.
    pub least: u64,
}

/// A step that makes a value from an item of a smaller part and one of a larger part.
#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub operation: &'a Binary,
    pub smaller_left: bool,
    pub smaller: Item,
    pub larger: Item,
    pub cost: u8,
}

const OPERATIONS: [Classic; 4] = [Add, Sub, Mul, Div];

impl Arithmetic {
    pub fn of(rules: &Rules) -> Self {
        let find = |classic| {
            let mut allowed = rules.operations().binary().iter();
            let binary = allowed.find(|binary| binary.classic() == Some(classic))?;
            Some((
                binary.clone(),
                u8::try_from(binary_cost(binary.spec())).ok()?,
            ))
        };
        Self {
            operations: OPERATIONS.map(find),
            least: rules.is_whole().into(),
        }
    }

    /// `+ - * /`, each if it is allowed.
    pub fn operations(&self) -> [Option<&Binary>; 4] {
        let allowed = self.operations.each_ref();
        allowed.map(|one| one.as_ref().map(|(binary, _)| binary))
    }

    /// The most that one operation costs.
    pub(super) fn dearest(&self) -> usize {
        self.operations
            .iter()
            .flatten()
            .map(|&(_, cost)| cost.into())
            .max()
            .unwrap_or(0)
    }

    /// Calls `keep` with each value in `window` that an item of `smaller` and one of `larger` make,
    /// and with its cost. Values below the window may come too.
    #[inline]
    pub(super) fn combine(
        &self,
        smaller: &[Item],
        larger: &[Item],
        side: Side,
        window: RangeInclusive<u64>,
        mut keep: impl FnMut(u64, u8),
    ) {
        let (first, last) = window.into_inner();
        let [add, sub, mul, div] = self
            .operations
            .each_ref()
            .map(|one| one.as_ref().map(|&(_, cost)| cost));
        let (smaller_left, larger_left) = (side != Side::Right, side != Side::Left);
        // The lower bounds of a difference and of a quotient rise with `a`.
        let (mut near, mut multiples, divisors) = (larger, larger, from(larger, 1));
        for item in smaller {
            let a = item.value();
            let with = |cost: Option<u8>| cost.map(|cost| cost + item.cost());
            if let Some((cost, room)) = with(add).zip(last.checked_sub(a)) {
                up_to(larger, room).for_each(|b| keep(a + b.value(), cost + b.cost()));
            }
            if let Some(cost) = with(sub) {
                near = from(
                    near,
                    if smaller_left {
                        a.saturating_sub(last)
                    } else {
                        a
                    },
                );
                let highest = if larger_left { a + last } else { a };
                up_to(near, highest).for_each(|b| keep(a.abs_diff(b.value()), cost + b.cost()));
            }
            if let Some(cost) = with(mul) {
                let highest = last.checked_div(a).unwrap_or(Item::MAX);
                up_to(larger, highest).for_each(|b| keep(a * b.value(), cost + b.cost()));
            }
            if let Some(cost) = with(div).filter(|_| larger_left && a > 0) {
                multiples = from(multiples, a.saturating_mul(first));
                let divide = exact_division(a);
                for b in up_to(multiples, a.saturating_mul(last)) {
                    if let Some(quotient) = divide(b.value()) {
                        keep(quotient, cost + b.cost());
                    }
                }
            }
            if let Some(cost) = with(div).filter(|_| smaller_left) {
                let highest = if a == 0 { Item::MAX } else { a / first.max(1) };
                let exact = up_to(divisors, highest).filter(|b| a.is_multiple_of(b.value()));
                exact.for_each(|b| keep(a / b.value(), cost + b.cost()));
            }
        }
    }

    /// A way to make `target` for at most `most`: the first in the order that breaks ties, or the
    /// first of the `cheapest`.
    pub(super) fn way(
        &self,
        target: u64,
        mut most: u8,
        cheapest: bool,
        [smaller, larger]: [&[Item]; 2],
        side: Side,
    ) -> Option<Way<'_>> {
        // The place of each operation, and whether the smaller part is on its left.
        let steps: &[(usize, bool)] = match side {
            Side::Left => &[(0, true), (1, true), (2, true), (3, true)],
            Side::Right => &[(0, false), (1, false), (2, false), (3, false)],
            Side::Either => &[
                (0, false),
                (1, false),
                (1, true),
                (2, false),
                (3, false),
                (3, true),
            ],
        };
        let mut best = None;
        for &smaller in smaller {
            for &(place, smaller_left) in steps {
                if let Some((operation, step)) = &self.operations[place]
                    && let Some(left_over) = most.checked_sub(smaller.cost() + step)
                    && let Some(larger) = operand(
                        OPERATIONS[place],
                        smaller_left,
                        smaller.value(),
                        target,
                        larger,
                    )
                    && larger.cost() <= left_over
                {
                    let cost = step + smaller.cost() + larger.cost();
                    best = Some(Way {
                        operation,
                        smaller_left,
                        smaller,
                        larger,
                        cost,
                    });
                    if !cheapest || cost == 0 {
                        return best;
                    }
                    most = cost - 1;
                }
            }
        }
        best
    }
}

/// What divides a value by `divisor`, if that leaves no remainder. A product with the reciprocal is
/// several times as quick as a division, and is off by less than a half for values of 48 bits.
#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "the quotient has at most 48 bits"
)]
fn exact_division(divisor: u64) -> impl Fn(u64) -> Option<u64> {
    let reciprocal = 1.0 / divisor.cast_signed() as f64;
    move |value| {
        let quotient = ((value.cast_signed() as f64 * reciprocal + 0.5) as i64).cast_unsigned();
        (quotient * divisor == value).then_some(quotient)
    }
}

/// The cheapest item of `list` that makes `target` with `a`.
#[inline]
fn operand(
    operation: Classic,
    a_is_left: bool,
    a: u64,
    target: u64,
    list: &[Item],
) -> Option<Item> {
    let exact = |top: u64, bottom: u64| {
        top.checked_div(bottom)
            .filter(|quotient| quotient * bottom == top)
    };
    let cheapest = |list: &[Item]| list.iter().copied().min_by_key(|item| item.cost());
    let needed = match (operation, a_is_left) {
        (Add, _) => target.checked_sub(a),
        (Sub, true) => a.checked_sub(target),
        (Sub, false) => Some(target + a),
        (Mul, _) if a == 0 && target == 0 => return cheapest(list),
        (Mul, _) => exact(target, a),
        (_, true) if a == 0 && target == 0 => return cheapest(from(list, 1)),
        (_, true) => exact(a, target).filter(|&b| b > 0),
        (_, false) => target.checked_mul(a).filter(|_| a > 0),
    }?;
    from(list, needed)
        .first()
        .copied()
        .filter(|item| item.value() == needed)
}

/// The items from the value `first` on.
#[inline]
pub(super) fn from(items: &[Item], first: u64) -> &[Item] {
    match items.first() {
        Some(lowest) if lowest.value() < first => {
            &items[items.partition_point(|item| item.value() < first)..]
        }
        _ => items,
    }
}

#[inline]
pub(super) fn up_to(items: &[Item], last: u64) -> impl Iterator<Item = Item> {
    items
        .iter()
        .copied()
        .take_while(move |item| item.value() <= last)
}
