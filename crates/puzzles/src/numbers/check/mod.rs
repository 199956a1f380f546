//! The checker. It marks what people and programs offer as answers, and every answer of a search
//! passes it too.
//!
//! `marking` tests each equals sign, joins the steps into one expression (`reading`), and holds
//! that to the `demands`: its value, its `usage` of the numbers, and the rules. A value that cannot
//! be held exactly gets an `estimate`.

mod demands;
mod estimate;
mod grade;
mod interval;
mod marking;
mod reading;
mod usage;
mod work;

use demands::Demands;
pub(crate) use demands::certify;
pub use grade::{Fault, Grade, Value, Verdict};
use smallvec::smallvec;
pub(crate) use usage::may_join;
use work::WorkLimit;

use super::expression::Expression;
use super::language::{Equation, ParseError, Vocabulary, answered_line};
use super::rules::Rules;
use super::value::Number;
use crate::{Budget, Search, Solver};

/// An answer, and what it must do. Whatever is not asked for is not checked.
///
/// ```
/// use puzzles::numbers::{Check, Rules};
///
/// let check = Check::new("4 * 6".parse()?).equals(24).rules(Rules::basic());
/// assert!(check.grade().is_valid());
///
/// let grade = check.using([4, 3, 4, 6]).grade();
/// assert_eq!(grade.verdict().to_string(), "it leaves 3, 4 unused");
/// # Ok::<(), puzzles::numbers::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    /// The steps of the answer, of which there is at least one.
    equations: Vec<Equation>,
    target: Option<Number>,
    numbers: Option<Vec<Number>>,
    rules: Option<Rules>,
}

impl Check {
    /// Checks that `expression` has a value.
    pub fn new(expression: Expression) -> Self {
        Self::of(vec![smallvec![expression]])
    }

    /// Reads an answer as people and language models write it: an expression, a chain of equals
    /// signs or steps, in plain text or LaTeX. Of a longer text it reads the last `<answer>`
    /// element, else the last `\boxed{}`, else the last line that starts with `Answer:`.
    ///
    /// ```
    /// use puzzles::numbers::{Check, Vocabulary};
    ///
    /// for answer in ["7+1=8, 8x3=24", r"So it is $\boxed{(7 + 1) \times 3}$."] {
    ///     let check = Check::parse(answer, &Vocabulary::default())?;
    ///     let grade = check.equals(24).using([7, 1, 3]).grade();
    ///     assert!(grade.is_valid() && grade.expression().to_string() == "(7 + 1) * 3");
    /// }
    /// # Ok::<(), puzzles::numbers::ParseError>(())
    /// ```
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self, ParseError> {
        Self::parse_within(text, text, vocabulary)
    }

    /// Reads `part`, which is a slice of `text`.
    pub(crate) fn parse_within(
        text: &str,
        part: &str,
        vocabulary: &Vocabulary,
    ) -> Result<Self, ParseError> {
        vocabulary.answer(text, part).map(Self::of)
    }

    /// Reads a target, the given numbers and an answer, as in `24 4 8 7 8 = 7 * 8 - 4 * 8`.
    ///
    /// ```
    /// use puzzles::numbers::{Check, Vocabulary};
    ///
    /// let check = Check::parse_line("24 3 3 8 8 = 8 / (3 - 8/3)", &Vocabulary::default())?;
    /// assert!(check.grade().is_valid());
    /// # Ok::<(), puzzles::numbers::ParseError>(())
    /// ```
    pub fn parse_line(line: &str, vocabulary: &Vocabulary) -> Result<Self, ParseError> {
        let (target, hand, answer) = answered_line(line)?;
        let check = Self::parse_within(line, answer, vocabulary)?;
        Ok(check.equals(target).using(hand))
    }

    fn of(equations: Vec<Equation>) -> Self {
        Self {
            equations,
            target: None,
            numbers: None,
            rules: None,
        }
    }

    /// Its value must be this.
    pub fn equals(self, target: impl Into<Number>) -> Self {
        let target = Some(target.into());
        Self { target, ..self }
    }

    /// It must be made of these numbers: all of them, unless the rules allow a subset.
    pub fn using(self, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        let numbers = Some(numbers.into_iter().map(Into::into).collect());
        Self { numbers, ..self }
    }

    /// It must keep these rules. Without them every operation and every literal is allowed.
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        let rules = rules.into();
        for side in self.equations.iter_mut().flatten() {
            side.adopt(rules.operations());
        }
        let rules = Some(rules);
        Self { rules, ..self }
    }

    /// The grade, with no limit on time. [`Solver::solve`] takes one.
    pub fn grade(&self) -> Grade {
        self.solve(&Budget::default()).found
    }
}

impl Solver for Check {
    type Output = Grade;

    fn search(&self, cx: &Search) -> Grade {
        let demands = Demands {
            target: self.target.as_ref(),
            numbers: self.numbers.as_deref(),
            rules: self.rules.as_ref(),
        };
        marking::mark(&self.equations, demands, &mut WorkLimit::new(Some(cx)))
    }
}
