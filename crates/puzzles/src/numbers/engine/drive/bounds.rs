//! Choosing the bounds of a pass from the rules, the numbers and the targets.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use super::query::Query;
use super::rulebook::Variant;
use super::targets::TargetList;
use crate::cast::narrow;
use crate::numbers::Number;
use crate::numbers::engine::problem::{Bounds, Parts, Style};
use crate::numbers::engine::step::{Chain, Evaluator, Moves};
use crate::numbers::tuning::{
    DEEPEST, RECORD_TARGET_BITS, USUAL_BITS, USUAL_DEPTH, VALUES_OF_A_DIGIT, WORD_BITS,
};

/// The bounds of each round for a variant. With chains the search deepens in rounds, so that long
/// ones are spent only on the targets that are left.
pub(super) fn rounds(
    query: &Query,
    targets: &TargetList,
    variant: &Variant,
) -> impl Iterator<Item = Bounds> + use<> {
    let moves = variant.magnitude_moves();
    let last = match variant.has_chains() {
        false => open(query, targets),
        true if query.fewest => for_records(query, targets, moves),
        true => tapered(query, targets, moves),
    };
    let first = if variant.has_chains() && !query.fewest {
        0
    } else {
        last.depth
    };
    (first..=last.depth).map(move |depth| Bounds { depth, ..last })
}

/// The bounds for binary operations, which keep every value that `+ - * /` make on the way to a
/// target. A second `neg` only undoes the first, so a depth of 2 cuts no chain short.
pub(super) fn open(query: &Query, targets: &TargetList) -> Bounds {
    let length = |number: &Number| number.size().total_bits().max(4) + 1;
    let target = targets
        .extremes()
        .map(|target| length(&target))
        .max()
        .unwrap_or(0);
    let product = target + query.numbers.iter().map(length).sum::<u64>();
    Bounds {
        style: Style::Open,
        depth: 2,
        extra_bits: (product / 64 + u64::from(query.more_effort())) * 64,
    }
}

/// The bounds of the deepest round.
pub(super) fn tapered(query: &Query, targets: &TargetList, moves: &Moves) -> Bounds {
    // A long integer may be the root of its square. For a fraction that is not worth long arithmetic,
    // as long as the fraction itself is kept.
    let is_kept_anyway = |target: &Number| {
        target.fraction().is_some_and(|(_, bottom)| bottom > 1)
            && target.size().total_bits() <= WORD_BITS
    };
    let length = longest(
        query,
        targets.extremes().filter(|target| !is_kept_anyway(target)),
    )
    .saturating_sub(USUAL_BITS);
    // A target that is a root may need any root on the way.
    let has_root = targets.extremes().any(|target| !target.is_rational());
    let widening = query.more_effort()
        + if has_root {
            narrow(query.numbers.len())
        } else {
            0
        };
    Bounds {
        style: Style::Tapered {
            any_roots: 1 + widening,
        },
        depth: deepest(query, moves),
        extra_bits: 2 * length.next_multiple_of(16) + 8 * u64::from(widening),
    }
}

/// The bounds for the fewest copies, with the longest chains at which one digit does not make too
/// many values. A digit that makes very few has small tables, and can afford wider limits.
fn for_records(query: &Query, targets: &TargetList, moves: &Moves) -> Bounds {
    let more = query.more_effort();
    let extra_bits =
        longest(query, targets.extremes()).saturating_sub(RECORD_TARGET_BITS) + 4 * u64::from(more);
    let records = |lag, depth| Bounds {
        style: Style::Records { lag },
        depth,
        extra_bits,
    };
    let values = |depth| {
        (
            depth,
            values_of(&query.numbers[0], moves, records(0, depth)),
        )
    };
    let depths = (USUAL_DEPTH + 1..=deepest(query, moves)).map(values);
    match depths
        .take_while(|&(_, values)| values <= VALUES_OF_A_DIGIT * usize::from(1 + more))
        .last()
    {
        Some((depth, 0..=2)) => records(more + 3, depth),
        Some((depth, 3..=5)) => records(more + 1, depth),
        Some((depth, _)) => records(more, depth),
        // With many unary operations, chains of one length on every part would be too short.
        None => Bounds {
            style: Style::Tapered { any_roots: 1 },
            depth: deepest(query, moves).min(USUAL_DEPTH + more),
            extra_bits: extra_bits.saturating_sub(32),
        },
    }
}

/// How many values the literals of one digit and the chains on those give.
fn values_of(digit: &Number, moves: &Moves, bounds: Bounds) -> usize {
    let limits = bounds.limits(1);
    let parts = Parts::new(std::slice::from_ref(digit), &moves.rules);
    let (mut evaluator, mut values) = (Evaluator::new(moves, &limits), FxHashSet::default());
    let Ok(()) = moves.spelling.each(&parts, parts.full(), |literal| {
        evaluator.images(literal.value(), 0, &mut |end| {
            _ = values.insert(end.value.clone())
        });
        values.insert(literal.value().clone());
        Ok::<_, Infallible>(())
    });
    values.len()
}

fn deepest(query: &Query, moves: &Moves) -> u8 {
    Chain::longest(&moves.links).min(DEEPEST + 2 * query.more_effort())
}

/// The bits of the longest of the numbers and `targets`.
fn longest(query: &Query, targets: impl Iterator<Item = Number>) -> u64 {
    targets
        .chain(query.numbers.iter().cloned())
        .map(|number| number.size().total_bits())
        .fold(0, u64::max)
}
