//! The law checker. A search trusts what an operation promises, and a broken promise makes it call
//! a target impossible that is not; so each promise is tried here on awkward operands.

use super::operation::{Binary, Known, Operations, Operator, Signs};
use super::value::{Number, Reject};

/// Tests that operations keep their promises: that an inverse lists all the right operands and no
/// others, that a commutative operation is so, and what it says of [`Signs`]. Call it in a test.
///
/// ```
/// use puzzles::numbers::{Laws, Unary};
///
/// let square = Unary::function("sq", |a| a.mul(a));
/// let careless = square.clone().inverse(|result| result.sqrt());
/// let violation = Laws::default().check(&careless).unwrap_err();
/// assert_eq!(violation.to_string(), "sq(-1) is 1, but the inverse of `sq` misses the operand -1");
///
/// let careful = square.inverse(|result| result.sqrt().map(|root| [root.neg(), root]));
/// assert_eq!(Laws::default().check(&careful), Ok(()));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Laws {
    samples: Vec<Number>,
}

/// A promise that an operation breaks, with the operands that show it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Violation {
    law: Law,
    message: String,
}

/// What an operation can promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Law {
    /// Its inverse lists every operand that gives the result.
    CompleteInverse,
    /// Each operand that its inverse lists gives the result.
    CorrectInverse,
    /// The order of its operands does not matter.
    Commutative,
    /// What it says of [`Signs`].
    Signs,
}

impl Violation {
    /// The law that is broken.
    pub fn law(&self) -> Law {
        self.law
    }
}

impl Default for Laws {
    /// Tries small integers, a few large ones, fractions and roots, each with both signs.
    fn default() -> Self {
        let integers = (1..=12)
            .chain([16, 24, 25, 27, 44, 64, 100, 720])
            .map(|n| Ok(n.into()));
        let fractions = [
            (1, 2),
            (1, 3),
            (2, 3),
            (3, 2),
            (1, 4),
            (2, 5),
            (4, 9),
            (1, 100),
        ];
        let fractions = fractions.map(|(top, bottom)| Number::from(top).div(bottom));
        let roots = [2, 3, 8].map(|n| Number::from(n).sqrt());
        let positive = integers.chain(fractions).chain(roots).flatten();
        let samples = vec![Number::ZERO];
        Self { samples }.with_samples(positive)
    }
}

impl Laws {
    /// Also tries these operands, each with both signs.
    pub fn with_samples(mut self, samples: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        let signed = samples
            .into_iter()
            .map(Into::into)
            .flat_map(|n| [n.abs(), n.abs().neg()]);
        self.samples.extend(signed);
        self
    }

    /// The first promise that `operation` breaks, if any.
    pub fn check<const N: usize>(&self, operation: &Operator<N>) -> Result<(), Violation> {
        self.check_among(operation, &Operations::classic())
    }

    /// The first promise that any of `operations` breaks, if any.
    pub fn check_all(&self, operations: &Operations) -> Result<(), Violation> {
        let (mut unary, mut binary) = (operations.unary().iter(), operations.binary().iter());
        unary.try_for_each(|operation| self.check_among(operation, operations))?;
        binary.try_for_each(|operation| self.check_among(operation, operations))
    }

    fn check_among<const N: usize>(
        &self,
        operation: &Operator<N>,
        others: &Operations,
    ) -> Result<(), Violation> {
        let count = self.samples.len();
        // Each index spells the operands as digits in base `count`.
        let weight = |places: usize| std::iter::repeat_n(count, places).product::<usize>();
        (0..weight(N)).try_for_each(|index| {
            let sample = |place: usize| &self.samples[index / weight(place) % count];
            let operands = std::array::from_fn(sample);
            let Ok(result) = operation.apply(operands) else {
                return Ok(());
            };
            let case = Case {
                operation,
                operands,
                result,
            };
            case.commutes()?;
            (0..N).try_for_each(|wanted| case.inverts(wanted))?;
            case.keeps_signs(others.binary())
        })
    }
}

/// One use of an operation that has a result.
struct Case<'a, const N: usize> {
    operation: &'a Operator<N>,
    operands: [&'a Number; N],
    result: Number,
}

impl<const N: usize> Case<'_, N> {
    fn commutes(&self) -> Result<(), Violation> {
        let mut swapped = self.operands;
        swapped.reverse();
        if self.operation.spec().is_commutative() && self.differs(swapped) {
            let why = format!("{}: it is not commutative", self.describe(swapped));
            return Err(self.violation(Law::Commutative, &why));
        }
        Ok(())
    }

    fn inverts(&self, wanted: usize) -> Result<(), Violation> {
        let known = match (self.operands.as_slice(), wanted) {
            ([_, right], 0) => Known::Right(right),
            ([left, _], _) => Known::Left(left),
            _ => Known::Nothing,
        };
        let operands = self.operation.invert(&self.result, known);
        let listed = match operands.as_ref().map(|operands| operands.listed()) {
            Ok(Some(listed)) => listed,
            Err(Reject::Undefined) => &[],
            // These leave the search to try each operand, or to own that it is bounded.
            Ok(None) | Err(_) => return Ok(()),
        };
        let name = self.operation.spec().name();
        for candidate in listed {
            let mut operands = self.operands;
            operands[wanted] = candidate;
            if self.differs(operands) {
                let actual = self.describe(operands);
                let why = format!("the inverse of `{name}` gives {candidate}, and {actual}");
                return Err(self.violation(Law::CorrectInverse, &why));
            }
        }
        let operand = self.operands[wanted];
        if !listed.contains(operand) {
            let why = format!("the inverse of `{name}` misses the operand {operand}");
            return Err(self.violation(Law::CompleteInverse, &why));
        }
        Ok(())
    }

    fn keeps_signs(&self, others: &[Binary]) -> Result<(), Violation> {
        let magnitudes = self.operands.map(Number::abs);
        let (first, last) = (&magnitudes[0], &magnitudes[N - 1]);
        let mut operands = magnitudes.each_ref();
        let mut reached = vec![self.operation.apply(operands)];
        let negated = last.neg();
        match self.operation.spec().signs() {
            Signs::Matter => return Ok(()),
            Signs::Ignored => {}
            Signs::RightMatters => {
                operands[N - 1] = &negated;
                reached.push(self.operation.apply(operands));
            }
            Signs::CoveredBy(name) => match others.iter().find(|other| other.spec().name() == name)
            {
                Some(other) => reached.push(other.apply([first, last])),
                None => return Ok(()),
            },
        }
        let covers = |other: &Result<Number, Reject>| match other {
            Ok(other) => other.abs() == self.result.abs(),
            Err(reject) => *reject != Reject::Undefined,
        };
        if !reached.iter().any(covers) {
            let why = "the signs that it says are worth trying do not give that magnitude";
            return Err(self.violation(Law::Signs, why));
        }
        Ok(())
    }

    /// Whether these operands are known to give something else.
    fn differs(&self, operands: [&Number; N]) -> bool {
        match self.operation.apply(operands) {
            Ok(result) => result != self.result,
            Err(reject) => reject == Reject::Undefined,
        }
    }

    fn describe(&self, operands: [&Number; N]) -> String {
        let result = self.operation.apply(operands);
        format!(
            "{}({}) is {}",
            self.operation.spec().name(),
            operands.map(ToString::to_string).join(", "),
            result.map_or_else(|_| "undefined".into(), |result| result.to_string())
        )
    }

    fn violation(&self, law: Law, why: &str) -> Violation {
        let message = format!("{}, but {why}", self.describe(self.operands));
        Violation { law, message }
    }
}
