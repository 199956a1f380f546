//! The bounds of one pass of the search, which give the limits for each size of part.
//!
//! Binary operations alone make finitely many values, and all are kept unless they are huge.
//! Unary operations make infinitely many, so their chains and the lengths of values are bounded.

use super::limits::{Lengths, Limits};
use super::records;
use super::skipped::Skipped;
use crate::numbers::Number;
use crate::numbers::tuning::{ROOT_BITS, WORD_BITS};
use crate::numbers::value::SizeLimit;
use crate::{Search, Skip};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::numbers) struct Bounds {
    pub style: Style,
    /// The longest chain of unary operations.
    pub depth: u8,
    /// Bits beyond the usual, for more effort or for long numbers and targets.
    pub extra_bits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::numbers) enum Style {
    /// For binary operations alone, with or without `neg`.
    Open,
    /// Long chains on one number, and shorter ones on more. Arithmetic on roots of every kind is
    /// slow, so those are kept only in parts of up to `any_roots` numbers.
    Tapered { any_roots: u8 },
    /// For the fewest copies. Each count of copies has the limits of one that is smaller by `lag`,
    /// for more effort or for a digit that makes few values.
    Records { lag: u8 },
}

impl Bounds {
    pub fn limits(&self, size: usize) -> Limits {
        let extra = self.extra_bits;
        let most_bits = (128 + extra / 64 * 128).min(Number::MAX_BITS);
        let lengths = |rational, root, other_root| Lengths {
            integer: rational,
            fraction: rational,
            common_root: root,
            rare_root: root,
            other_root,
        };
        let (chain, root_weight, lengths) = match self.style {
            Style::Open => (
                self.depth,
                None,
                lengths(2 * most_bits, 2 * most_bits, 2 * most_bits),
            ),
            Style::Tapered { any_roots } => {
                let shorter = u8::from(size > 1) + u8::from(size > 2);
                let other_root = if size <= any_roots.into() {
                    64 + extra
                } else {
                    0
                };
                let lengths = lengths(WORD_BITS + extra, ROOT_BITS + extra, other_root);
                (self.depth.saturating_sub(shorter), None, lengths)
            }
            Style::Records { lag } => {
                let (chain, weight, lengths) =
                    records::limits(size.saturating_sub(lag.into()), extra);
                (chain.min(self.depth), Some(weight), lengths)
            }
        };
        Limits {
            chain,
            fused: self.depth > 1,
            size: SizeLimit {
                bits: most_bits,
                index: 64,
                allows_heap: lengths.other_root > 0 || lengths.integer > WORD_BITS,
            },
            lengths,
            root_weight,
        }
    }

    /// Tells `cx` in words what was skipped.
    pub fn report(&self, skipped: Skipped, cx: &Search) {
        if skipped.is_nothing() {
            return;
        }
        let (one, many) = (self.limits(1), self.limits(super::MAX_COPIES));
        if skipped.contains(Skipped::CHAINS) {
            let (one, many) = (one.chain, many.chain);
            let chains = format!(
                "chains of more than {one} unary operations on one number, down to {many} on many"
            );
            cx.skip_as(Skip::Effort, chains);
        }
        if skipped.contains(Skipped::LARGE) {
            let values = match self.style {
                Style::Open => {
                    format!("values of more than {} bits, and deep roots", one.size.bits)
                }
                _ => format!(
                    "long fractions, involved roots and most integers of more than {} bits",
                    many.lengths.integer
                ),
            };
            cx.skip_as(Skip::TooLarge, values);
        }
        if skipped.contains(Skipped::UNREPRESENTABLE) {
            let values = "values that cannot be held exactly, such as sums of unlike roots";
            cx.skip_as(Skip::Unrepresentable, values);
        }
        if skipped.contains(Skipped::WORK) {
            cx.skip_as(Skip::Effort, "combinations that need more effort");
        }
    }
}
