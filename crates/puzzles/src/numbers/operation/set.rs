//! The operations that a puzzle allows.

use std::sync::Arc;

use super::operator::{Binary, Classic, Operator, Unary};
use super::spec::{Notation, Spec};
use crate::text::excerpt;

/// A set of operations, in which no two share a name or could be mistaken for each other in
/// print. It is cheap to clone.
///
/// ```
/// use puzzles::numbers::{Binary, Operations, Unary};
///
/// let operations = Operations::classic()
///     .without("percent")
///     .with(Binary::function("avg", |a, b| a.add(b)?.div(2)).commutative())?
///     .with(Unary::postfix("²", |a| a.mul(a)))?;
/// assert_eq!(operations.specs().count(), 10);
/// # Ok::<(), puzzles::numbers::OperationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Operations(Arc<Lists>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Lists {
    unary: Vec<Unary>,
    binary: Vec<Binary>,
}

/// An operation on one number or on two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyOperator {
    /// On one.
    Unary(Unary),
    /// On two.
    Binary(Binary),
}

/// Why an operation cannot join a set, or be changed in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OperationError {
    /// Another operation has this name or symbol.
    #[error("there is already an operation `{0}`")]
    Taken(String),
    /// This name or symbol would be read as part of a number or of the brackets.
    #[error(
        "`{0}` cannot name an operation: it must not be empty, start with a digit, or hold a \
         space, a bracket, a comma, a point or an apostrophe"
    )]
    Unreadable(String),
    /// The notation of this operation is for another number of operands.
    #[error("the notation of `{0}` does not suit its number of operands")]
    WrongNotation(String),
    /// The set has no operation with this name or symbol.
    #[error("`{0}` is not among the operations")]
    Missing(String),
    /// The set is full.
    #[error("there may be at most {} operations", Operations::MAX)]
    TooMany,
}

impl Operations {
    /// The most operations in a set.
    pub const MAX: usize = 32;

    /// No operation.
    pub fn none() -> Self {
        Self::default()
    }

    /// `+ - * /`.
    pub fn basic() -> Self {
        Self(Arc::new(Lists {
            unary: Vec::new(),
            binary: vec![Binary::add(), Binary::sub(), Binary::mul(), Binary::div()],
        }))
    }

    /// `+ - * / ^ sqrt ! % neg`.
    pub fn classic() -> Self {
        let mut classic = Self::basic();
        let lists = Arc::make_mut(&mut classic.0);
        lists.binary.push(Binary::pow());
        lists.unary = vec![
            Unary::sqrt(),
            Unary::factorial(),
            Unary::percent(),
            Unary::neg(),
        ];
        classic
    }

    /// These operations and one more.
    pub fn with(mut self, operation: impl Into<AnyOperator>) -> Result<Self, OperationError> {
        let operation = operation.into();
        self.admit(&operation)?;
        let lists = Arc::make_mut(&mut self.0);
        match operation {
            AnyOperator::Unary(unary) => lists.unary.push(unary),
            AnyOperator::Binary(binary) => lists.binary.push(binary),
        }
        Ok(self)
    }

    /// These operations except the one that has this [name](Spec::name), if any has.
    pub fn without(mut self, name: &str) -> Self {
        let lists = Arc::make_mut(&mut self.0);
        lists.unary.retain(|unary| unary.spec().name() != name);
        lists.binary.retain(|binary| binary.spec().name() != name);
        self
    }

    /// These operations with another [cost](Spec::with_cost) for the one that has this name or
    /// [word](Spec::word).
    ///
    /// ```
    /// use puzzles::numbers::{Check, Operations};
    ///
    /// let operations = Operations::basic().with_cost("/", 9)?;
    /// assert!(Check::new("8 / 4".parse()?).rules(operations).grade().is_valid());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_cost(mut self, name: &str, cost: u8) -> Result<Self, OperationError> {
        fn set<const N: usize>(list: &mut [Operator<N>], name: &str, cost: u8) -> Option<()> {
            let is_named = |spec: &Spec| spec.name() == name || spec.word() == name;
            let operation = list.iter_mut().find(|it| is_named(it.spec()))?;
            *operation = operation.clone().with_cost(cost);
            Some(())
        }
        let lists = Arc::make_mut(&mut self.0);
        set(&mut lists.binary, name, cost)
            .or_else(|| set(&mut lists.unary, name, cost))
            .ok_or_else(|| OperationError::Missing(excerpt(name)))?;
        Ok(self)
    }

    /// Whether it has nothing but some of `+ - * /`.
    pub(crate) fn is_basic(&self) -> bool {
        use Classic::{Add, Div, Mul, Sub};
        let is_basic = |it: &Binary| matches!(it.classic(), Some(Add | Sub | Mul | Div));
        self.unary().is_empty() && self.binary().iter().all(is_basic)
    }

    /// Whether it has this operation, at any cost.
    pub(crate) fn has_version_of(&self, operation: &AnyOperator) -> bool {
        match operation {
            AnyOperator::Unary(unary) => unary.version_in(self.unary()).is_some(),
            AnyOperator::Binary(binary) => binary.version_in(self.binary()).is_some(),
        }
    }

    /// These operations with `pow` in the place of the built-in power, at the same cost.
    pub(crate) fn with_power(mut self, pow: Binary) -> Self {
        let binary = &mut Arc::make_mut(&mut self.0).binary;
        if let Some(old) = binary.iter_mut().find(|old| old.classic() == pow.classic()) {
            *old = pow.with_cost(old.spec().cost());
        }
        self
    }

    /// Whether an operation has this [name](Spec::name).
    pub fn contains(&self, name: &str) -> bool {
        self.specs().any(|spec| spec.name() == name)
    }

    /// The operations on one number, in the order in which they were added.
    pub fn unary(&self) -> &[Unary] {
        &self.0.unary
    }

    /// The operations on two numbers, in the order in which they were added.
    pub fn binary(&self) -> &[Binary] {
        &self.0.binary
    }

    /// The specs of the binary operations, then those of the unary ones.
    pub fn specs(&self) -> impl Iterator<Item = &Spec> {
        let binary = self.binary().iter().map(Binary::spec);
        binary.chain(self.unary().iter().map(Unary::spec))
    }

    fn admit(&self, operation: &AnyOperator) -> Result<(), OperationError> {
        let spec = operation.spec();
        let reserved = |c: char| c.is_whitespace() || c.is_control() || "()[],.'".contains(c);
        for word in [spec.name(), spec.symbol()] {
            let numeral = word.starts_with(|c: char| c.is_ascii_digit());
            if word.is_empty() || numeral || word.contains(reserved) {
                return Err(OperationError::Unreadable(excerpt(word)));
            }
        }
        if let (AnyOperator::Unary(_), Notation::Infix(..))
        | (AnyOperator::Binary(_), Notation::Prefix(_) | Notation::Postfix(_)) =
            (operation, spec.notation())
        {
            return Err(OperationError::WrongNotation(excerpt(spec.name())));
        }
        // A symbol before an operand is told from the same one after an operand by its place.
        let leads = |spec: &Spec| spec.notation().leads();
        for other in self.specs() {
            if other.name().eq_ignore_ascii_case(spec.name()) {
                return Err(OperationError::Taken(excerpt(spec.name())));
            }
            if other.symbol() == spec.symbol() && leads(other) == leads(spec) {
                return Err(OperationError::Taken(excerpt(spec.symbol())));
            }
        }
        if self.specs().count() == Self::MAX {
            return Err(OperationError::TooMany);
        }
        Ok(())
    }
}

impl AnyOperator {
    /// See [`Operation::spec`](super::Operation::spec).
    pub fn spec(&self) -> &Spec {
        match self {
            Self::Unary(unary) => unary.spec(),
            Self::Binary(binary) => binary.spec(),
        }
    }
}

impl From<Unary> for AnyOperator {
    fn from(unary: Unary) -> Self {
        Self::Unary(unary)
    }
}

impl From<Binary> for AnyOperator {
    fn from(binary: Binary) -> Self {
        Self::Binary(binary)
    }
}
