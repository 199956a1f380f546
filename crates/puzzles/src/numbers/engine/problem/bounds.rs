//! The bounds of one pass of the search, which give the limits for each size of part.
//!
//! Binary operations alone make finitely many values, and all are kept unless they are huge.
//! Unary operations make infinitely many, so their chains and the lengths of values are bounded.

use super::limits::{Limits, Roots};
use super::parts::MAX_COPIES;
use super::records::RootLimits;
use super::skipped::Skipped;
use crate::cast::narrow;
use crate::numbers::Number;
use crate::numbers::tuning::{RECORDS, ROOT_BITS, WORD_BITS};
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
        let bits = (128 + extra / 64 * 128).min(Number::MAX_BITS);
        let open = Limits {
            chain: self.depth,
            fused: self.depth > 1,
            every_root: matches!(self.style, Style::Tapered { .. }),
            size: SizeLimit {
                bits,
                index: 64,
                allows_heap: true,
            },
            integer_bits: bits,
            fraction_bits: 2 * bits,
            roots: Roots::ByLength {
                short: 2 * bits,
                long: 2 * bits,
            },
        };
        let heap_if = |allows_heap| SizeLimit {
            allows_heap,
            ..open.size
        };
        match self.style {
            Style::Open => open,
            Style::Tapered { any_roots } => {
                let long = if size <= any_roots.into() {
                    64 + extra
                } else {
                    0
                };
                Limits {
                    chain: self
                        .depth
                        .saturating_sub(u8::from(size > 1) + u8::from(size > 2)),
                    size: heap_if(long > 0 || extra > 0),
                    integer_bits: WORD_BITS + extra,
                    fraction_bits: WORD_BITS + extra,
                    roots: Roots::ByLength {
                        short: ROOT_BITS + extra,
                        long,
                    },
                    ..open
                }
            }
            Style::Records { lag } => {
                let copies = size.saturating_sub(lag.into()).max(1);
                let integer_bits = RECORDS.integer_bits.at(copies) + extra;
                Limits {
                    chain: narrow(RECORDS.chain.at(copies).min(self.depth.into())),
                    size: heap_if(size <= RECORDS.makes_any_root || integer_bits > WORD_BITS),
                    integer_bits,
                    fraction_bits: RECORDS.fraction_bits.at(copies) + extra,
                    roots: Roots::ForRecords(RootLimits::new(copies, extra)),
                    ..open
                }
            }
        }
    }

    /// Tells `cx` in words what was skipped.
    pub fn report(&self, skipped: Skipped, cx: &Search) {
        if skipped.is_nothing() {
            return;
        }
        let (one, many) = (self.limits(1), self.limits(MAX_COPIES));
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
                    many.integer_bits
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
