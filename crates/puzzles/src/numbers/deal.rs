//! Random puzzles that can be solved. Draw number n depends only on the seed and on n, and draws
//! are accepted in order, so threads never change the deal.

use std::ops::{ControlFlow, RangeInclusive};

use rand::Rng;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::{Answer, Batch, Make, Number, Rules, SetupError, Targets};
use crate::random::{Random, seeded};
use crate::{Search, Solver, Stopped};

/// A deal gives up if none of this many hands reaches a target.
const MOST_MISSES: u64 = 20_000;

/// After this many repeats in a row, few new puzzles can be left, so the deal starts over.
const MOST_REPEATS: usize = 1000;

/// Draws that a thread takes at a time.
const RUN: u64 = 256;

/// Deals hands of numbers, each with a target and the simplest answer. No puzzle comes twice
/// while new ones can be found.
///
/// ```
/// use puzzles::numbers::Deal;
/// use puzzles::{Budget, Solver};
///
/// let deal = Deal::new(20)?.numbers(4..=4)?.from(1..=13)?.targets(24)?.seed(7);
/// let hands = deal.solve(&Budget::default()).found;
/// assert_eq!(hands.len(), 20);
/// assert_eq!(hands[0].answer.expression().evaluate()?, 24.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Deal {
    count: usize,
    sizes: RangeInclusive<usize>,
    source: Source,
    targets: Targets,
    rules: Rules,
    seed: u64,
}

#[derive(Clone, Debug)]
enum Source {
    Range(RangeInclusive<i64>),
    Deck(Vec<Number>),
}

/// One puzzle of a [`Deal`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dealt {
    /// The hand.
    pub numbers: Vec<Number>,
    /// The target, and a way to reach it.
    pub answer: Answer,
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
            sizes: 3..=4,
            source: Source::Range(1..=100),
            targets: (1..=1000).into(),
            rules: Rules::basic(),
            seed: 0,
        }
        .checked()
    }

    /// Sets how many numbers a hand may have.
    pub fn numbers(self, sizes: RangeInclusive<usize>) -> Result<Self, DealError> {
        Self { sizes, ..self }.checked()
    }

    /// Draws each number from this range, so that one may come again.
    pub fn from(self, range: RangeInclusive<i64>) -> Result<Self, DealError> {
        let source = Source::Range(range);
        Self { source, ..self }.checked()
    }

    /// Draws each hand from these cards, none of them twice.
    pub fn deck(
        self,
        cards: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Self, DealError> {
        let source = Source::Deck(cards.into_iter().map(Into::into).collect());
        Self { source, ..self }.checked()
    }

    /// Gives each hand one of these targets that it reaches.
    pub fn targets(self, targets: impl Into<Targets>) -> Result<Self, DealError> {
        let targets = targets.into();
        Self { targets, ..self }.checked()
    }

    /// Sets the rules that the answers keep.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Chooses the deal. A seed gives the same hands on every machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn checked(self) -> Result<Self, DealError> {
        let (&fewest, &most) = (self.sizes.start(), self.sizes.end());
        match &self.source {
            _ if self.count > Self::MAX => return Err(DealError::TooMany),
            _ if fewest > most => return Err(DealError::EmptyRange),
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

    fn hand(&self, random: &mut Random) -> Vec<Number> {
        let size = random.random_range(self.sizes.clone());
        match &self.source {
            Source::Range(range) => (0..size)
                .map(|_| random.random_range(range.clone()).into())
                .collect(),
            Source::Deck(cards) => cards.choose_multiple(random, size).cloned().collect(),
        }
    }

    fn draw(&self, number: u64, batch: &Batch, cx: &Search) -> Result<Option<Dealt>, Stopped> {
        let mut random = seeded(seeded(self.seed).random::<u64>().wrapping_add(number));
        let numbers = self.hand(&mut random);
        let make = batch.make(self.targets.clone(), &numbers).ok();
        let target = make.and_then(|make| make.reached(cx).choose(&mut random).cloned());
        let make = target.and_then(|target| batch.make(target, &numbers).ok());
        let answer = make.and_then(|make| make.search(cx).into_iter().next());
        // An answer that a limit cut short might not be the one that the seed stands for.
        cx.step(1)?;
        Ok(answer.map(|answer| Dealt { numbers, answer }))
    }

    /// What makes two puzzles the same.
    fn identity(&self, dealt: &Dealt) -> (Number, Vec<Number>) {
        let mut numbers = dealt.numbers.clone();
        if !self.rules.is_in_order() {
            numbers.sort_unstable();
        }
        (dealt.answer.target().clone(), numbers)
    }

    /// Hands each puzzle to `visit` as it is dealt, until that breaks.
    pub fn each(&self, cx: &Search, mut visit: impl FnMut(Dealt) -> ControlFlow<()>) {
        // The search itself records a stop.
        let _ = self.deal(cx, &mut visit);
    }

    fn deal(
        &self,
        cx: &Search,
        visit: &mut dyn FnMut(Dealt) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let batch = Batch::new(self.rules.clone());
        let mut memory = cx.reservation();
        let (mut dealt_count, mut drawn, mut repeats, mut seen) = (0, 0, 0, FxHashSet::default());
        while dealt_count < self.count {
            if dealt_count == 0 && drawn >= MOST_MISSES {
                cx.skip(format!(
                    "all hands but {MOST_MISSES}, none of which reaches a target"
                ));
                break;
            }
            let wanted = (self.count - dealt_count) as u64;
            let run = (wanted.max(drawn / 8) / 64).clamp(1, RUN);
            let runs = wanted.max(drawn / 8).div_ceil(run).min(64);
            let draws = cx.map(runs as usize, |index| -> Vec<_> {
                let first = drawn + index as u64 * run;
                let numbers = (first..first + run).take_while(|_| !cx.is_stopped());
                let draws = numbers.map(|number| self.draw(number, &batch, cx));
                draws.chain(cx.step(0).err().map(Err)).collect()
            });
            drawn += runs * run;
            for draw in draws.into_iter().flatten() {
                let Some(dealt) = draw?.filter(|_| dealt_count < self.count) else {
                    continue;
                };
                if seen.insert(self.identity(&dealt)) {
                    let heap = 2 * size_of_val(&*dealt.numbers) + dealt.answer.expression().bytes();
                    memory.grow(2 * size_of::<Dealt>() + heap)?;
                    if visit(dealt).is_break() {
                        return Ok(());
                    }
                    (dealt_count, repeats) = (dealt_count + 1, 0);
                } else if repeats == MOST_REPEATS {
                    seen.clear();
                } else {
                    repeats += 1;
                }
            }
            cx.progress(dealt_count as f64 / self.count as f64);
        }
        Ok(())
    }
}

impl Solver for Deal {
    type Output = Vec<Dealt>;

    fn search(&self, cx: &Search) -> Vec<Dealt> {
        let mut hands = Vec::new();
        self.each(cx, |dealt| {
            hands.push(dealt);
            ControlFlow::Continue(())
        });
        hands
    }
}
