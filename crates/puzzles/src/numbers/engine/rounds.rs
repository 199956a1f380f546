//! The bounds that a search works under. With unary operations it deepens in rounds: the plain
//! answers are found first, and longer chains are tried only for the targets that are left.

use super::bounds::{Bounds, Style};
use super::goals::Goals;
use super::hand::Hand;
use super::skipped::Skipped;
use super::space::Space;
use super::{Count, Quest};
use crate::numbers::{Number, Targets};
use crate::{Search, Stopped};

/// The steps that a round may take at the least effort, by its depth. The last goes for all that
/// are deeper.
const PATIENCE: [f64; 5] = [1e9, 1e9, 3e8, 3e7, 4e6];

/// Rounds up to this depth are tried even if an earlier one took too long.
const USUAL_DEPTH: u8 = 2;

/// Each step of effort allows this many times the work.
const EFFORT_FACTOR: f64 = 10.0;

/// The chains in records are as long as leaves one digit with about this many values.
const VALUES_OF_A_DIGIT: usize = 20;

pub(super) struct Round {
    pub bounds: Bounds,
    /// The most steps that one part of the round may take.
    pub patience: f64,
}

impl Quest {
    /// Runs rounds until every target is reached, nothing was skipped, or the effort is spent.
    pub(super) fn deepen(&self, cx: &Search, goals: &mut Goals<'_>) -> Result<(), Stopped> {
        let mut last = None;
        for round in self.rounds(cx) {
            let mut space = self.space(cx, round.bounds);
            let mut skipped = Skipped::NOTHING;
            let mut missing = goals.missing_count().unwrap_or(0);
            for size in self.sizes() {
                let before = std::mem::replace(&mut missing, goals.missing_count().unwrap_or(0));
                if self.count == Count::Fewest {
                    space.store_ahead(size, missing, before)?;
                }
                let left_out = self.reach(&mut space, size, round.patience, goals)?;
                if goals.is_done() {
                    break;
                }
                skipped |= left_out;
            }
            last = Some((round.bounds, skipped));
            let exhausted = skipped.contains(Skipped::WORK) && round.bounds.depth >= USUAL_DEPTH;
            if goals.is_done() || exhausted || !skipped.contains(Skipped::CHAINS) {
                break;
            }
        }
        // Once every target is reached, what was skipped matters only to a claim of fewest copies.
        if let Some((bounds, skipped)) =
            last.filter(|_| !goals.is_done() || self.count == Count::Fewest)
        {
            bounds.report(skipped, cx);
        }
        if self.count == Count::Fewest && !goals.is_done() {
            cx.skip(format!("answers with more than {} copies", Hand::MAX_SIZE));
        }
        Ok(())
    }

    /// The sizes of part that an answer may use, the smallest first.
    pub(super) fn sizes(&self) -> std::ops::RangeInclusive<usize> {
        let some = self.count == Count::Fewest || self.moves().rules.is_subset();
        (if some { 1 } else { self.hand.len() })..=self.hand.len()
    }

    pub(super) fn space<'a>(&'a self, cx: &'a Search, bounds: Bounds) -> Space<'a> {
        Space::new(
            cx,
            &self.hand,
            self.moves(),
            bounds,
            self.game.shelf.as_ref(),
        )
    }

    pub(super) fn rounds(&self, cx: &Search) -> impl Iterator<Item = Round> + use<> {
        let moves = self.moves();
        let more = moves.rules.effort() - 1;
        let deepest = moves.longest_chain().min(5 + 2 * more as u8);

        let (style, depths, extra_bits) = if moves.links.is_empty() {
            (Style::Open, 0..=0, self.open_bounds().extra_bits)
        } else if self.count == Count::Fewest {
            let extra_bits = self.bits_of_the_longest().saturating_sub(11) + 4 * u64::from(more);
            let (depth, values) = self.record_depth(cx, deepest, extra_bits);
            let lag = more as u8
                + match values {
                    0..=2 => 3,
                    3..=5 => 1,
                    _ => 0,
                };
            // With many unary operations, chains of one length on every part would be too short.
            if depth > USUAL_DEPTH {
                (Style::Records { lag }, depth..=depth, extra_bits)
            } else {
                let depth = deepest.min(USUAL_DEPTH + more as u8);
                (Style::Tapered, depth..=depth, extra_bits.saturating_sub(32))
            }
        } else {
            let extra_bits = self
                .bits_of_the_longest()
                .saturating_sub(24)
                .next_multiple_of(16);
            // A target that is a root may need any root on the way.
            let roots = if self.target_ends()[0].is_rational() {
                0
            } else {
                self.hand.len() as u64
            };
            (
                Style::Tapered,
                0..=deepest,
                2 * extra_bits + 8 * (u64::from(more) + roots),
            )
        };
        let is_patient = style != Style::Tapered || self.count == Count::Fewest;
        depths.map(move |depth| Round {
            bounds: Bounds {
                style,
                depth,
                extra_bits,
            },
            patience: if is_patient {
                f64::INFINITY
            } else {
                PATIENCE[usize::from(depth).min(PATIENCE.len() - 1)]
                    * EFFORT_FACTOR.powi(more as i32)
            },
        })
    }

    /// The bounds for binary operations alone.
    pub(super) fn open_bounds(&self) -> Bounds {
        let more = u64::from(self.moves().rules.effort()) - 1;
        Bounds {
            style: Style::Open,
            depth: 0,
            extra_bits: (self.bits_of_a_product() / 64 + more) * 64,
        }
    }

    /// The greatest depth, up to `deepest`, at which one digit does not make too many values, and
    /// how many it makes.
    fn record_depth(&self, cx: &Search, deepest: u8, extra_bits: u64) -> (u8, usize) {
        let most = VALUES_OF_A_DIGIT * self.moves().rules.effort() as usize;
        let values = |depth: u8| {
            let space = self.space(
                cx,
                Bounds {
                    style: Style::Records { lag: 0 },
                    depth,
                    extra_bits,
                },
            );
            (depth, space.build(1).map_or(0, |table| table.len()))
        };
        let modest = (2..=deepest)
            .map(values)
            .take_while(|&(_, values)| values <= most);
        modest.last().unwrap_or_else(|| values(1))
    }

    fn target_ends(&self) -> [Number; 2] {
        match &self.targets {
            Targets::One(target) => [target.clone(), Number::ZERO],
            Targets::Range(range) => [(*range.start()).into(), (*range.end()).into()],
            Targets::All => [Number::ZERO, Number::ZERO],
        }
    }

    fn bits_of_the_longest(&self) -> u64 {
        let ends = self.target_ends();
        ends.iter()
            .chain(self.hand.numbers())
            .map(|number| number.size().total_bits())
            .fold(0, u64::max)
    }

    /// No value that `+ - * /` make on the way to a target is longer than this.
    fn bits_of_a_product(&self) -> u64 {
        let ends = self.target_ends();
        ends.iter()
            .chain(self.hand.numbers())
            .map(|number| number.size().total_bits().max(4) + 1)
            .sum()
    }
}
