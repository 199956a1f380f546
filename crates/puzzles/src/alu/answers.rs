//! The questions with a single answer: the largest and the smallest input, and how many there are.

use num_bigint::BigUint;

use super::digits::Order;
use super::effort::{Effort, Halt, Result};
use super::int::Int;
use super::program::Program;
use super::puzzle::Puzzle;
use super::solve::{Case, Question, cover};
use super::verify::verify;
use crate::{Budget, End, Outcome, Search, Solver};

/// Finds the largest and the smallest accepted input.
///
/// ```
/// use puzzles::alu::{Extreme, Program, Puzzle, Solve};
/// use puzzles::{Budget, Solver};
///
/// let program = Program::parse("inp z\ninp x\nadd z x\nmod z 7")?;
/// let budget = Budget::default().time(std::time::Duration::from_secs(1));
/// let extremes = Solve(&Puzzle::new(&program)).solve(&budget).found;
/// assert_eq!(extremes.largest, Extreme::Input("95".into()));
/// assert_eq!(extremes.smallest.input(), Some("16"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solve<'a>(pub &'a Puzzle<'a>);

/// Counts the accepted inputs. Unless the search is exhaustive, the count is a lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Count<'a>(pub &'a Puzzle<'a>);

/// What [`Solve`] finds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extremes {
    /// The largest accepted input.
    pub largest: Extreme,
    /// The smallest accepted input.
    pub smallest: Extreme,
}

/// What is proved about one end of the accepted inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Extreme {
    /// It is this string of digits.
    Input(String),
    /// Nothing is accepted.
    Impossible,
    /// The search ended before it knew.
    #[default]
    Unknown,
}

impl Extreme {
    /// The digits, if they are known.
    pub fn input(&self) -> Option<&str> {
        match self {
            Self::Input(digits) => Some(digits),
            Self::Impossible | Self::Unknown => None,
        }
    }

    /// The digits, if they are known, as a `String`.
    pub fn into_input(self) -> Option<String> {
        match self {
            Self::Input(digits) => Some(digits),
            Self::Impossible | Self::Unknown => None,
        }
    }
}

/// A search under the default budget ended in this way, without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was {0}")]
pub struct Undecided(pub End);

/// The first input in an order.
struct First(Order);

impl<'a> Question<'a> for First {
    type Answer = Option<Vec<u8>>;

    fn ask(&self, case: &mut Case<'a>, best: &mut Self::Answer, effort: &mut Effort<'a>) -> Result {
        case.start(self.0, effort)?;
        if best
            .as_ref()
            .is_none_or(|best| self.0.compare(&case.input, best).is_lt())
        {
            *best = Some(case.input.clone());
        }
        Ok(())
    }
}

struct HowMany;

impl<'a> Question<'a> for HowMany {
    type Answer = Int;

    fn ask(&self, case: &mut Case<'a>, total: &mut Int, effort: &mut Effort<'a>) -> Result {
        *total = case.count(effort)? + &*total;
        Ok(())
    }
}

/// Fills in each extreme in turn, as far as the budget goes.
fn find_extremes<const N: usize>(
    puzzle: &Puzzle,
    mut wanted: [(Order, &mut Extreme); N],
    effort: &mut Effort,
) -> Result {
    let found = Case::new(puzzle, Vec::new(), effort).and_then(|mut whole| {
        for (order, extreme) in &mut wanted {
            let mut first = None;
            cover(puzzle, &mut whole, &First(*order), &mut first, effort)?;
            let input = first.ok_or(Halt::Impossible)?;
            verify(puzzle, &input, effort)?;
            **extreme = Extreme::Input(String::from_utf8(input).expect("digits are ASCII"));
        }
        Ok(())
    });
    if found == Err(Halt::Impossible) {
        wanted
            .into_iter()
            .for_each(|(_, extreme)| *extreme = Extreme::Impossible);
    }
    found
}

impl Extremes {
    pub(super) fn find(&mut self, puzzle: &Puzzle, effort: &mut Effort) -> Result {
        let Self { largest, smallest } = self;
        find_extremes(
            puzzle,
            [(Order::Descending, largest), (Order::Ascending, smallest)],
            effort,
        )
    }
}

/// Sets `total`, which starts as 0, to the number of accepted inputs, or as many as are found.
pub(super) fn count(puzzle: &Puzzle, total: &mut Int, effort: &mut Effort) -> Result {
    let mut whole = Case::new(puzzle, Vec::new(), effort)?;
    cover(puzzle, &mut whole, &HowMany, total, effort)
}

impl Solver for Solve<'_> {
    type Output = Extremes;

    fn search(&self, cx: &Search) -> Extremes {
        let mut extremes = Extremes::default();
        Effort::run(cx, self.0.program, |effort| extremes.find(self.0, effort));
        extremes
    }
}

impl Solver for Count<'_> {
    type Output = BigUint;

    fn search(&self, cx: &Search) -> BigUint {
        let mut total = Int::ZERO;
        Effort::run(cx, self.0.program, |effort| {
            count(self.0, &mut total, effort)
        });
        total.to_natural()
    }
}

fn decided<T>(outcome: Outcome<T>) -> Result<T, Undecided> {
    if outcome.end.is_exhaustive() {
        Ok(outcome.found)
    } else {
        Err(Undecided(outcome.end))
    }
}

/// Short forms of [`Solve`] and [`Count`] with the default budget, which has no time limit.
impl Puzzle<'_> {
    /// The largest accepted input, or `None` if there is none.
    pub fn largest(&self) -> Result<Option<String>, Undecided> {
        self.first(Order::Descending)
    }

    /// The smallest accepted input, or `None` if there is none.
    pub fn smallest(&self) -> Result<Option<String>, Undecided> {
        self.first(Order::Ascending)
    }

    /// How many inputs are accepted.
    pub fn count(&self) -> Result<BigUint, Undecided> {
        decided(Count(self).solve(&Budget::default()))
    }

    fn first(&self, order: Order) -> Result<Option<String>, Undecided> {
        let mut extreme = Extreme::Unknown;
        let find = |effort: &mut Effort| find_extremes(self, [(order, &mut extreme)], effort);
        decided(Budget::default().run(|cx| Effort::run(cx, self.program, find)))?;
        Ok(extreme.into_input())
    }
}

/// The puzzle as it was set: digits from 1 to 9, and `z` ends as 0. See [`Puzzle`] for others.
impl Program {
    /// The largest accepted input, or `None` if there is none.
    pub fn largest(&self) -> Result<Option<String>, Undecided> {
        Puzzle::new(self).largest()
    }

    /// The smallest accepted input, or `None` if there is none.
    pub fn smallest(&self) -> Result<Option<String>, Undecided> {
        Puzzle::new(self).smallest()
    }

    /// How many inputs are accepted.
    pub fn count(&self) -> Result<BigUint, Undecided> {
        Puzzle::new(self).count()
    }
}
