//! Random puzzles for worksheets and data sets.
//!
//! A deal mixes a `stream` of puzzles that have an answer with one of puzzles that have none. A
//! stream has a `dealer` for each size of hand, which proposes hands from the `source` with even
//! targets, and the engine then solves each proposal (`setup`).

mod dealer;
mod float_solver;
mod pool;
mod setup;
mod source;
mod stream;

use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

use rand::Rng;
pub use setup::Dealt;
use setup::{Identity, Kind, Puzzles, Setup};
use source::Source;
use stream::{Difficulties, Stream};

use super::rules::Rules;
use super::solvers::{Batch, Make, SetupError};
use super::targets::Targets;
use super::tuning::level_sample;
use super::value::Number;
use crate::random::seeded;
use crate::sorting::ColdSort;
use crate::{Search, Solver, Stopped};

/// Deals hands of numbers, each with a target, an answer and a difficulty. Each target that can be
/// reached is about as likely as any other, and no puzzle comes twice while a new one exists.
///
/// ```
/// use puzzles::numbers::{Deal, Level};
/// use puzzles::{Budget, Solver};
///
/// let deal = Deal::new(20)?.numbers(4..=4)?.from(1..=13)?.targets(24)?;
/// let hands = deal.level(Level::Hard).seed(7).solve(&Budget::default()).found;
/// assert_eq!(hands.len(), 20);
/// assert_eq!(hands[0].answer.as_ref().unwrap().expression().evaluate()?, 24.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Deal {
    count: usize,
    /// `None` until they are set.
    sizes: Option<RangeInclusive<usize>>,
    source: Source,
    targets: Targets,
    rules: Rules,
    level: Option<Level>,
    unsolvable: f64,
    excluded: Puzzles,
    seed: u64,
}

/// A third, by difficulty, of the puzzles that a [`Deal`] could give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The easiest third.
    Easy,
    /// The middle third.
    Medium,
    /// The hardest third.
    Hard,
}

impl FromStr for Level {
    type Err = DealError;

    /// Reads `easy`, `medium` or `hard`, in any letter case.
    fn from_str(text: &str) -> Result<Self, DealError> {
        match text.to_ascii_lowercase().as_str() {
            "easy" => Ok(Self::Easy),
            "medium" => Ok(Self::Medium),
            "hard" => Ok(Self::Hard),
            _ => Err(DealError::UnknownLevel),
        }
    }
}

/// Why a deal is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// It has more than [`Deal::MAX`] hands.
    #[error("the count is past the limit of {} hands", Deal::MAX)]
    TooMany,
    /// A range ends below its start.
    #[error("the range is empty: the lower end comes first")]
    EmptyRange,
    /// The deck has fewer cards than a hand may have.
    #[error("a deck of {0} cards is too small for a hand of {1}")]
    SmallDeck(usize, usize),
    /// A word names no [`Level`].
    #[error("a level is easy, medium or hard")]
    UnknownLevel,
    /// A share is not between 0 and 1.
    #[error("a share is from 0 to 1, such as 0.2")]
    NotAShare,
    /// Puzzles with no answer were asked for among all targets, of which there is no end.
    #[error("puzzles with no answer need a target or a range, not `all`")]
    EndlessTargets,
    /// No search would take such a hand or such targets.
    #[error(transparent)]
    Search(#[from] SetupError),
}

impl Deal {
    /// The most hands in a deal.
    pub const MAX: usize = 2_000_000;

    /// `count` hands of 3 or 4 numbers from 1 to 100, with targets from 1 to 1000, under the
    /// [basic](Rules::basic) rules.
    pub fn new(count: usize) -> Result<Self, DealError> {
        Self {
            count,
            sizes: None,
            source: Source::Range(1..=100),
            targets: (1..=1000).into(),
            rules: Rules::basic(),
            level: None,
            unsolvable: 0.0,
            excluded: Puzzles::default(),
            seed: 0,
        }
        .checked()
    }

    /// Sets how many numbers a hand may have. Each size is as likely as any other.
    pub fn numbers(self, sizes: RangeInclusive<usize>) -> Result<Self, DealError> {
        let sizes = Some(sizes);
        Self { sizes, ..self }.checked()
    }

    /// Draws each number from this range, so that one may come again.
    pub fn from(self, range: RangeInclusive<i64>) -> Result<Self, DealError> {
        let source = Source::Range(range);
        Self { source, ..self }.checked()
    }

    /// Draws each hand from these cards, none of them twice. Unless [`numbers`](Self::numbers) is
    /// set, before or after, hands are no larger than the deck.
    pub fn deck(
        self,
        cards: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Self, DealError> {
        let mut cards = Vec::from_iter(cards.into_iter().map(Into::into));
        if let Some(root) = cards.iter().find(|card| !card.is_rational()) {
            return Err(SetupError::NotRational(root.clone()).into());
        }
        cards.sort_unstable();
        let source = Source::Deck(cards);
        Self { source, ..self }.checked()
    }

    /// Gives each hand one of these targets.
    pub fn targets(self, targets: impl Into<Targets>) -> Result<Self, DealError> {
        let targets = targets.into();
        Self { targets, ..self }.checked()
    }

    /// Sets the rules that the answers keep.
    pub fn rules(self, rules: impl Into<Rules>) -> Self {
        let rules = rules.into();
        Self { rules, ..self }
    }

    /// Deals only puzzles of this level. The bounds between the levels come from a sample, which
    /// is the same for every seed and exclusion.
    pub fn level(self, level: impl Into<Option<Level>>) -> Self {
        let level = level.into();
        Self { level, ..self }
    }

    /// Makes this share of the puzzles, from 0 to 1, ones that are proved to have no answer.
    pub fn unsolvable(self, unsolvable: f64) -> Result<Self, DealError> {
        Self { unsolvable, ..self }.checked()
    }

    /// Never deals this target with these numbers, in any order. Call it for each puzzle of a test set.
    pub fn exclude(mut self, target: &Number, numbers: &[Number]) -> Self {
        self.excluded.insert(Identity::of(target, numbers));
        self
    }

    /// Chooses the deal. With the same settings, a seed gives the same hands on every machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Hands each puzzle to `visit` as it is dealt, until that breaks.
    pub fn each(&self, cx: &Search, mut visit: impl FnMut(&Dealt) -> ControlFlow<()>) {
        // The search itself records a stop.
        let _ = self.deal(cx, &mut visit);
    }

    fn sizes(&self) -> RangeInclusive<usize> {
        let most = match &self.source {
            Source::Deck(cards) => cards.len().clamp(1, 4),
            Source::Range(_) => 4,
        };
        self.sizes.clone().unwrap_or(most.min(3)..=most)
    }

    fn checked(self) -> Result<Self, DealError> {
        let (fewest, most) = self.sizes().into_inner();
        match &self.source {
            _ if self.count > Self::MAX => return Err(DealError::TooMany),
            _ if fewest > most => return Err(DealError::EmptyRange),
            _ if !(0.0..=1.0).contains(&self.unsolvable) => return Err(DealError::NotAShare),
            _ if self.unsolvable > 0.0 && self.targets == Targets::All => {
                return Err(DealError::EndlessTargets);
            }
            Source::Range(range) if range.is_empty() => return Err(DealError::EmptyRange),
            Source::Deck(cards) if cards.len() < most => {
                return Err(DealError::SmallDeck(cards.len(), most));
            }
            _ => {}
        }
        for size in [fewest, most] {
            let _ = Make::new(self.targets.clone(), std::iter::repeat_n(1, size.min(1000)))?;
        }
        Ok(self)
    }

    fn deal(
        &self,
        cx: &Search,
        visit: &mut dyn FnMut(&Dealt) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let setup = Setup {
            source: &self.source,
            targets: &self.targets,
            rules: &self.rules,
            batch: Batch::new(self.rules.clone()),
        };
        let mut random = seeded(self.seed);
        let [solvable, mut unsolvable] = [Kind::Solvable, Kind::Unsolvable].map(|kind| {
            let (sizes, excluded) = (self.sizes(), self.excluded.clone());
            Stream::new(&setup, kind, sizes, excluded, seeded(random.random()), cx)
        });
        let mut solvable = solvable.within(self.difficulties(&setup, cx)?);
        #[expect(clippy::cast_possible_truncation, reason = "it is at most the count")]
        let mut unsolvable_left = (self.unsolvable * self.count as f64).round() as usize;
        for left in (1..=self.count).rev() {
            let next = if random.random_range(0..left) < unsolvable_left {
                unsolvable_left -= 1;
                unsolvable.next(unsolvable_left + 1)?
            } else {
                solvable.next(left - unsolvable_left)?
            };
            if next.is_none_or(|dealt| visit(dealt).is_break()) {
                break;
            }
            cx.progress(1.0 - (left - 1) as f64 / self.count as f64);
        }
        Ok(())
    }

    fn difficulties(&self, setup: &Setup<'_>, cx: &Search) -> Result<Difficulties, Stopped> {
        let Some(level) = self.level else {
            return Ok((Unbounded, Unbounded));
        };
        let (sizes, excluded) = (self.sizes(), Puzzles::default());
        let mut stream = Stream::new(setup, Kind::Solvable, sizes, excluded, seeded(0), cx);
        let (mut sample, wanted) = (Vec::new(), level_sample(*self.sizes().end()));
        while sample.len() < wanted
            && let Some(dealt) = stream.next_new(wanted - sample.len())?
        {
            sample.extend(dealt.difficulty);
        }
        sample.cold_sort_by(f64::total_cmp);
        let [low, high] = [1, 2].map(|thirds| {
            let last = (sample.len() * thirds).saturating_sub(1) / 3;
            sample.get(last).copied().unwrap_or_default()
        });
        Ok(match level {
            Level::Easy => (Unbounded, Included(low)),
            Level::Medium => (Excluded(low), Included(high)),
            Level::Hard => (Excluded(high), Unbounded),
        })
    }
}

impl Solver for Deal {
    type Output = Vec<Dealt>;

    fn search(&self, cx: &Search) -> Vec<Dealt> {
        let mut hands = Vec::new();
        self.each(cx, |dealt| {
            hands.push(dealt.clone());
            ControlFlow::Continue(())
        });
        hands
    }
}
