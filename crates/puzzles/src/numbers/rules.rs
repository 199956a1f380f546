//! What an answer may do with its numbers.

use std::fmt;

use super::literal::Literals;
use super::operation::{Binary, Operations, Spec, Unary};
use super::value::Number;

/// The rules of a game. Start from a named set and change what differs.
///
/// ```
/// use puzzles::numbers::{Literals, Rules};
///
/// let rules = Rules::basic().with_literals(Literals::Concat).in_order(true);
/// assert!(rules.is_in_order() && !rules.is_subset());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    operations: Operations,
    literals: Literals,
    repeat: bool,
    in_order: bool,
    subset: bool,
    whole: bool,
    natural: bool,
    year_game: bool,
    effort: u32,
}

impl Rules {
    /// The names that [`named`](Self::named) knows.
    pub const NAMES: [&str; 6] = ["classic", "basic", "countdown", "krypto", "year", "tchisla"];

    /// The greatest [effort](Self::with_effort).
    pub const MAX_EFFORT: u32 = 9;

    /// These operations on every number as it is given, in any order.
    pub fn new(operations: Operations) -> Self {
        Self {
            operations,
            literals: Literals::Plain,
            repeat: false,
            in_order: false,
            subset: false,
            whole: false,
            natural: false,
            year_game: false,
            effort: 1,
        }
    }

    /// The four fours: `+ - * / ^ sqrt ! % neg`, with decimals that may recur.
    pub fn classic() -> Self {
        Self::new(Operations::classic())
            .with_literals(Literals::Decimal)
            .repeat(true)
    }

    /// The 24 game: `+ - * /`.
    pub fn basic() -> Self {
        Self::new(Operations::basic())
    }

    /// Countdown: `+ - * /` on some of the numbers, with whole numbers above 0 at each step.
    pub fn countdown() -> Self {
        Self::basic().subset(true).whole(true)
    }

    /// Krypto: `+ - * /` on all the numbers, with a whole number from 0 up at each step.
    pub fn krypto() -> Self {
        Self::basic().natural(true)
    }

    /// The year game that NCTM runs: `+ - * / ^ sqrt ! neg !!` with decimals, where `0^0` is 1.
    /// Among answers it prefers, in turn: no `!!`, the digits in order, and no joined digits.
    pub fn year() -> Self {
        let operations = Self::tchisla().operations.with(Unary::double_factorial());
        let rules = Self {
            year_game: true,
            ..Self::basic().with_literals(Literals::Decimal)
        };
        rules.with_operations(operations.expect("Tchisla has no `!!`"))
    }

    /// Tchisla: `+ - * / ^ sqrt ! neg`, with digits that join.
    pub fn tchisla() -> Self {
        Self::new(Operations::classic().without("percent")).with_literals(Literals::Concat)
    }

    /// The rules with one of the [`NAMES`](Self::NAMES), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let sets = [
            Self::classic,
            Self::basic,
            Self::countdown,
            Self::krypto,
            Self::year,
            Self::tchisla,
        ];
        let mut named = Self::NAMES.into_iter().zip(sets);
        named.find_map(|(known, rules)| known.eq_ignore_ascii_case(name).then(rules))
    }

    /// Allows these operations and no others. In the [year game](Self::year), `0^0` stays 1.
    pub fn with_operations(self, mut operations: Operations) -> Self {
        if self.year_game {
            operations = operations.with_power(Binary::pow_with_zero_to_the_zero());
        }
        Self { operations, ..self }
    }

    /// Sets how single digits may be written together.
    pub fn with_literals(self, literals: Literals) -> Self {
        Self { literals, ..self }
    }

    /// Sets whether decimals, where they are allowed, may recur: `.4'` is 4/9.
    pub fn repeat(self, repeat: bool) -> Self {
        Self { repeat, ..self }
    }

    /// Sets whether the numbers must appear in the order in which they are given.
    pub fn in_order(self, in_order: bool) -> Self {
        Self { in_order, ..self }
    }

    /// Sets whether numbers may be left out.
    pub fn subset(self, subset: bool) -> Self {
        Self { subset, ..self }
    }

    /// Sets whether every computed value must be a whole number above 0.
    pub fn whole(self, whole: bool) -> Self {
        Self { whole, ..self }
    }

    /// Sets whether every computed value must be a whole number from 0 up. [`whole`](Self::whole)
    /// forbids 0 as well.
    pub fn natural(self, natural: bool) -> Self {
        Self { natural, ..self }
    }

    /// Widens the bounds of a search that has to skip values, from 1, the default, to
    /// [`MAX_EFFORT`](Self::MAX_EFFORT). Each step allows ten times the work.
    pub fn with_effort(self, effort: u32) -> Self {
        let effort = effort.clamp(1, Self::MAX_EFFORT);
        Self { effort, ..self }
    }

    /// The operations that are allowed.
    pub fn operations(&self) -> &Operations {
        &self.operations
    }

    /// See [`with_literals`](Self::with_literals).
    pub fn literals(&self) -> Literals {
        self.literals
    }

    /// Whether decimals are allowed and may recur.
    pub fn allows_repeat(&self) -> bool {
        self.repeat && self.literals == Literals::Decimal
    }

    /// See [`in_order`](Self::in_order).
    pub fn is_in_order(&self) -> bool {
        self.in_order
    }

    /// See [`subset`](Self::subset).
    pub fn is_subset(&self) -> bool {
        self.subset
    }

    /// See [`whole`](Self::whole).
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// Whether every computed value must be a whole number, by [`natural`](Self::natural) or by
    /// [`whole`](Self::whole).
    pub fn is_natural(&self) -> bool {
        self.natural || self.whole
    }

    /// Whether these rules come from [`year`](Self::year), with its `0^0` and its preferences.
    pub fn is_year_game(&self) -> bool {
        self.year_game
    }

    /// See [`with_effort`](Self::with_effort).
    pub fn effort(&self) -> u32 {
        self.effort
    }

    /// Whether an operation may have `value` as its result.
    #[inline]
    pub fn allows_step(&self, value: &Number) -> bool {
        !self.is_natural()
            || value.is_integer() && !value.is_negative() && !(self.whole && value.is_zero())
    }
}

impl From<Operations> for Rules {
    fn from(operations: Operations) -> Self {
        Self::new(operations)
    }
}

impl fmt::Display for Rules {
    /// Writes `+ - * /; numbers may be left out; every step is a whole number above 0`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.operations().specs().map(Spec::word);
        match symbols.collect::<Vec<_>>().join(" ").as_str() {
            "" => f.write_str("no operation")?,
            symbols => f.write_str(symbols)?,
        }
        let literals = match self.literals() {
            Literals::Plain => None,
            Literals::Concat => Some("digits may join"),
            Literals::Decimal if self.allows_repeat() => {
                Some("digits may join, also as decimals that may recur")
            }
            Literals::Decimal => Some("digits may join, also as decimals"),
        };
        let clauses = [
            literals,
            self.is_in_order().then_some("the order is kept"),
            self.is_subset().then_some("numbers may be left out"),
            self.is_whole()
                .then_some("every step is a whole number above 0"),
            (self.is_natural() && !self.is_whole()).then_some("every step is a whole number"),
            (self.is_year_game() && self.operations().contains("pow")).then_some("0^0 is 1"),
        ];
        (clauses.into_iter().flatten()).try_for_each(|clause| write!(f, "; {clause}"))
    }
}
