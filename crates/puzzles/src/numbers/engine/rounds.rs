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
        let (first, last) = match self.count {
            _ if self.moves().links.is_empty() => (0, self.open_bounds()),
            Count::AsTheRulesSay => (0, self.tapered_bounds()),
            Count::Fewest => {
                let bounds = self.record_bounds(cx);
                (bounds.depth, bounds)
            }
        };
        let factor = if last.style == Style::Open || self.count == Count::Fewest {
            f64::INFINITY
        } else {
            EFFORT_FACTOR.powi(self.more_effort().into())
        };
        (first..=last.depth).map(move |depth| Round {
            bounds: Bounds { depth, ..last },
            patience: factor * PATIENCE[usize::from(depth).min(PATIENCE.len() - 1)],
        })
    }

    /// The bounds for binary operations alone.
    pub(super) fn open_bounds(&self) -> Bounds {
        Bounds {
            style: Style::Open,
            depth: 0,
            extra_bits: (self.bits_of_a_product() / 64 + u64::from(self.more_effort())) * 64,
        }
    }

    /// The bounds of the deepest round.
    fn tapered_bounds(&self) -> Bounds {
        let length = self.bits_of_the_longest().saturating_sub(24);
        // A target that is a root may need any root on the way.
        let is_root = !self.target_ends()[0].is_rational();
        let widening = u64::from(self.more_effort()) + u64::from(is_root) * self.hand.len() as u64;
        Bounds {
            style: Style::Tapered,
            depth: self.deepest(),
            extra_bits: 2 * length.next_multiple_of(16) + 8 * widening,
        }
    }

    /// The bounds for the fewest copies, with the longest chains at which one digit does not make
    /// too many values.
    fn record_bounds(&self, cx: &Search) -> Bounds {
        let more = self.more_effort();
        let extra_bits = self.bits_of_the_longest().saturating_sub(11) + 4 * u64::from(more);
        let bounds = |style, depth| Bounds {
            style,
            depth,
            extra_bits,
        };
        let values = |depth| {
            let space = self.space(cx, bounds(Style::Records { lag: 0 }, depth));
            (depth, space.build(1).map_or(0, |table| table.len()))
        };
        let most = VALUES_OF_A_DIGIT * usize::from(1 + more);
        let depths = (USUAL_DEPTH + 1..=self.deepest()).map(values);
        match depths.take_while(|&(_, values)| values <= most).last() {
            Some((depth, 0..=2)) => bounds(Style::Records { lag: more + 3 }, depth),
            Some((depth, 3..=5)) => bounds(Style::Records { lag: more + 1 }, depth),
            Some((depth, _)) => bounds(Style::Records { lag: more }, depth),
            // With many unary operations, chains of one length on every part would be too short.
            None => Bounds {
                style: Style::Tapered,
                depth: self.deepest().min(USUAL_DEPTH + more),
                extra_bits: extra_bits.saturating_sub(32),
            },
        }
    }

    /// The effort above the least.
    fn more_effort(&self) -> u8 {
        self.moves().rules.effort() as u8 - 1
    }

    fn deepest(&self) -> u8 {
        self.moves().longest_chain().min(5 + 2 * self.more_effort())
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
