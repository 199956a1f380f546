//! The largest and the smallest accepted input.

use super::digits::Order;
use super::effort::{Effort, Result};
use super::puzzle::Puzzle;
use super::solve::{Case, Query, search_cases};
use super::verify::verify;
use crate::{Search, Solver};

/// Finds the largest and the smallest accepted input.
///
/// ```
/// use puzzles::alu::{Extreme, Program, Puzzle, Solve};
/// use puzzles::{Budget, Solver};
///
/// let program = Program::parse("inp z\ninp x\nadd z x\nmod z 7")?;
/// let budget = Budget::default().time(std::time::Duration::from_secs(1));
/// let extremes = Solve::new(&Puzzle::new(&program)).solve(&budget).found;
/// assert_eq!(extremes.largest, Extreme::Input("95".into()));
/// assert_eq!(extremes.smallest.input(), Some("16"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solve<'a> {
    puzzle: &'a Puzzle<'a>,
}

impl<'a> Solve<'a> {
    /// Asks for both extremes of `puzzle`.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self { puzzle }
    }
}

impl Solver for Solve<'_> {
    type Output = Extremes;

    fn search(&self, cx: &Search) -> Extremes {
        let mut extremes = Extremes::default();
        Effort::run(cx, self.puzzle.program, |effort| {
            extremes.find(self.puzzle, effort)
        });
        extremes
    }
}

/// The two ends of the accepted inputs. In JSON each is `null` if nothing is accepted, and is left
/// out if it is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Extremes {
    /// The largest accepted input.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Extreme::is_unknown"))]
    pub largest: Extreme,
    /// The smallest accepted input.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Extreme::is_unknown"))]
    pub smallest: Extreme,
}

impl Extremes {
    pub(super) const IMPOSSIBLE: Self = Self {
        largest: Extreme::Impossible,
        smallest: Extreme::Impossible,
    };

    /// Whether it is proved that no input is accepted.
    pub fn is_impossible(&self) -> bool {
        self.largest == Extreme::Impossible
    }

    pub(super) fn named(&self) -> [(&'static str, &Extreme); 2] {
        [("largest", &self.largest), ("smallest", &self.smallest)]
    }

    /// Fills in each extreme in turn, as far as the budget goes.
    pub(super) fn find(&mut self, puzzle: &Puzzle, effort: &mut Effort) -> Result {
        let mut whole = Case::whole(puzzle, effort)?;
        self.largest = first(puzzle, whole.as_mut(), Order::Descending, effort)?;
        let whole = whole.as_mut().filter(|_| !self.is_impossible());
        self.smallest = first(puzzle, whole, Order::Ascending, effort)?;
        Ok(())
    }
}

/// What is proved about one end of the accepted inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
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

    /// Whether the search ended before it knew.
    pub fn is_unknown(&self) -> bool {
        *self == Self::Unknown
    }
}

/// The first input in `order`, verified. `whole` is the puzzle's case, unless it is impossible.
pub(super) fn first<'a>(
    puzzle: &Puzzle,
    whole: Option<&mut Case<'a>>,
    order: Order,
    effort: &mut Effort<'a>,
) -> Result<Extreme> {
    let mut first = None;
    if let Some(whole) = whole {
        search_cases(puzzle, whole, &First(order), &mut first, effort)?;
    }
    let Some(input) = first else {
        return Ok(Extreme::Impossible);
    };
    verify(puzzle, &input, effort)?;
    Ok(Extreme::Input(
        String::from_utf8(input).expect("digits are ASCII"),
    ))
}

struct First(Order);

impl<'a> Query<'a> for First {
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
