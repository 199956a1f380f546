//! Handles to operations. A type that implements the trait, a closure and a built-in operation
//! all end up behind one indirect call. Only the built-in ones heed a search's limit on sizes.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::custom::{Known, Operands, Operation};
use super::spec::{Notation, Precedence, Signs, Spec};
use crate::numbers::value::{Number, Reject, SizeLimit};

/// The operations of the four fours, whose laws the searches and the printers know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Classic {
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Sqrt,
    Factorial,
    Percent,
    Neg,
}

type Apply<const N: usize> =
    dyn Fn([&Number; N], &SizeLimit) -> Result<Number, Reject> + Send + Sync;

/// From the result and the other operand, which a unary operation ignores.
type Invert = dyn Fn(&Number, &Number, &SizeLimit) -> Result<Operands, Reject> + Send + Sync;

/// The places of the operands that an inverse solves for.
pub(super) const ONLY: Range<usize> = 0..1;
pub(super) const LEFT: Range<usize> = 0..1;
pub(super) const RIGHT: Range<usize> = 1..2;
pub(super) const EITHER: Range<usize> = 0..2;

/// An [`Operation`] as a value that is cheap to clone: a [`Unary`] or a [`Binary`]. Two are equal
/// if their specs are.
#[derive(Clone)]
#[must_use]
pub struct Operator<const N: usize>(Arc<Inner<N>>);

#[derive(Clone)]
struct Inner<const N: usize> {
    spec: Spec,
    apply: Arc<Apply<N>>,
    /// For each operand, what solves for it.
    inverses: [Option<Arc<Invert>>; N],
    is_built_in: bool,
    classic: Option<Classic>,
}

/// An operation on one number.
///
/// ```
/// use puzzles::numbers::{Number, Unary};
///
/// let square = Unary::postfix("²", |a| a.mul(a))
///     .inverse(|result| result.sqrt().map(|root| [root.neg(), root]));
/// assert_eq!(square.apply([&Number::from(3)]), Ok(Number::from(9)));
/// ```
pub type Unary = Operator<1>;

/// An operation on two numbers.
///
/// ```
/// use puzzles::numbers::{Binary, Number};
///
/// let average = Binary::function("avg", |a, b| a.add(b)?.div(2))
///     .commutative()
///     .inverse(|result, other| result.mul(2)?.sub(other));
/// assert_eq!(average.apply([&4.into(), &10.into()]), Ok(Number::from(7)));
/// ```
pub type Binary = Operator<2>;

impl<const N: usize> Operator<N> {
    /// A handle to `operation`.
    pub fn new(operation: impl Operation<N>) -> Self {
        let operation = Arc::new(operation);
        let inverses = std::array::from_fn(|wanted| {
            let operation = Arc::clone(&operation);
            let inverse: Arc<Invert> = match (N, wanted) {
                (1, _) => Arc::new(move |result, _, _| operation.invert(result, Known::Nothing)),
                (_, 0) => Arc::new(move |result, b, _| operation.invert(result, Known::Right(b))),
                _ => Arc::new(move |result, a, _| operation.invert(result, Known::Left(a))),
            };
            Some(inverse)
        });
        Self::from_closure(operation.spec(), move |operands| operation.apply(operands))
            .change(|parts| parts.inverses = inverses)
    }

    /// An operation with any spec and no inverse.
    pub fn from_closure(
        spec: Spec,
        apply: impl Fn([&Number; N]) -> Result<Number, Reject> + Send + Sync + 'static,
    ) -> Self {
        Self::limited(spec, move |operands, _| apply(operands))
    }

    /// An operation that may refuse results past a search's limit.
    pub(super) fn limited(
        spec: Spec,
        apply: impl Fn([&Number; N], &SizeLimit) -> Result<Number, Reject> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Inner {
            spec,
            apply: Arc::new(apply),
            inverses: [const { None }; N],
            is_built_in: false,
            classic: None,
        }))
    }

    /// See [`Spec::with_cost`].
    pub fn with_cost(self, cost: u8) -> Self {
        self.change(|parts| parts.spec = parts.spec.clone().with_cost(cost))
    }

    /// See [`Spec::with_signs`].
    pub fn with_signs(self, signs: Signs) -> Self {
        self.change(|parts| parts.spec = parts.spec.clone().with_signs(signs))
    }

    /// See [`Operation::spec`].
    #[inline]
    pub fn spec(&self) -> &Spec {
        &self.0.spec
    }

    /// See [`Operation::apply`].
    #[inline]
    pub fn apply(&self, operands: [&Number; N]) -> Result<Number, Reject> {
        self.apply_within(operands, &SizeLimit::FULL)
    }

    #[inline]
    pub(crate) fn apply_within(
        &self,
        operands: [&Number; N],
        limit: &SizeLimit,
    ) -> Result<Number, Reject> {
        (self.0.apply)(operands, limit)
    }

    /// See [`Operation::invert`].
    #[inline]
    pub fn invert(&self, result: &Number, known: Known<'_>) -> Result<Operands, Reject> {
        self.invert_within(result, known, &SizeLimit::FULL)
    }

    #[inline]
    pub(crate) fn invert_within(
        &self,
        result: &Number,
        known: Known<'_>,
        limit: &SizeLimit,
    ) -> Result<Operands, Reject> {
        let (wanted, other) = match known {
            Known::Nothing => (0, result),
            Known::Right(other) => (0, other),
            Known::Left(other) => (1, other),
        };
        match self.0.inverses.get(wanted) {
            Some(Some(inverse)) => inverse(result, other, limit),
            _ => Ok(Operands::Unknown),
        }
    }

    /// Whether the two are one operation, perhaps at different costs. A user's namesake of a
    /// built-in operation is another, since it may have another meaning.
    pub(crate) fn is_version_of(&self, other: &Self) -> bool {
        let (a, b) = (&*self.0, &*other.0);
        Arc::ptr_eq(&self.0, &other.0)
            || (a.is_built_in, a.classic) == (b.is_built_in, b.classic)
                && (a.spec.name(), a.spec.notation()) == (b.spec.name(), b.spec.notation())
    }

    /// The version of this operation that `operations` has, if any.
    pub(crate) fn version_in<'a>(&self, operations: &'a [Self]) -> Option<&'a Self> {
        operations.iter().find(|other| self.is_version_of(other))
    }

    /// Whether the two are clones of one handle.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Which of the classic operations this is, at any cost.
    pub(crate) fn classic(&self) -> Option<Classic> {
        self.0.classic
    }

    pub(super) fn built_in(self, classic: Option<Classic>) -> Self {
        self.change(|parts| (parts.is_built_in, parts.classic) = (true, classic))
    }

    /// Sets the inverse for the operands in the places `wanted`.
    pub(super) fn solving<R: Into<Operands>>(
        self,
        wanted: Range<usize>,
        inverse: impl Fn(&Number, &Number, &SizeLimit) -> Result<R, Reject> + Send + Sync + 'static,
    ) -> Self {
        let inverse: Arc<Invert> =
            Arc::new(move |result, other, limit| inverse(result, other, limit).map(R::into));
        self.change(|parts| parts.inverses[wanted].fill(Some(inverse)))
    }

    fn change(mut self, edit: impl FnOnce(&mut Inner<N>)) -> Self {
        edit(Arc::make_mut(&mut self.0));
        self
    }
}

impl Unary {
    /// An operation that is written `name(x)`.
    pub fn function(
        name: &str,
        apply: impl Fn(&Number) -> Result<Number, Reject> + Send + Sync + 'static,
    ) -> Self {
        Self::from_closure(Spec::function(name), move |[a]| apply(a))
    }

    /// An operation that is written before its operand, and named by that symbol.
    pub fn prefix(
        symbol: &str,
        apply: impl Fn(&Number) -> Result<Number, Reject> + Send + Sync + 'static,
    ) -> Self {
        let spec = Spec::new(symbol, Notation::Prefix(symbol.into()));
        Self::from_closure(spec, move |[a]| apply(a))
    }

    /// An operation that is written after its operand, and named by that symbol.
    pub fn postfix(
        symbol: &str,
        apply: impl Fn(&Number) -> Result<Number, Reject> + Send + Sync + 'static,
    ) -> Self {
        let spec = Spec::new(symbol, Notation::Postfix(symbol.into()));
        Self::from_closure(spec, move |[a]| apply(a))
    }

    /// Gives the operands for a result. See [`Operation::invert`].
    pub fn inverse<R: Into<Operands>>(
        self,
        inverse: impl Fn(&Number) -> Result<R, Reject> + Send + Sync + 'static,
    ) -> Self {
        self.solving(ONLY, move |result, _, _| inverse(result))
    }
}

impl Binary {
    /// An operation that is written `name(x, y)`.
    pub fn function(
        name: &str,
        apply: impl Fn(&Number, &Number) -> Result<Number, Reject> + Send + Sync + 'static,
    ) -> Self {
        Self::from_closure(Spec::function(name), move |[a, b]| apply(a, b))
    }

    /// An operation that is written between its operands, and named by that symbol.
    pub fn infix(
        symbol: &str,
        precedence: Precedence,
        apply: impl Fn(&Number, &Number) -> Result<Number, Reject> + Send + Sync + 'static,
    ) -> Self {
        let spec = Spec::new(symbol, Notation::Infix(symbol.into(), precedence));
        Self::from_closure(spec, move |[a, b]| apply(a, b))
    }

    /// See [`Spec::commutative`].
    pub fn commutative(self) -> Self {
        self.change(|parts| parts.spec = parts.spec.clone().commutative())
    }

    /// For a commutative operation: gives either operand from the result and the other one.
    /// See [`Operation::invert`].
    pub fn inverse<R: Into<Operands>>(
        self,
        inverse: impl Fn(&Number, &Number) -> Result<R, Reject> + Send + Sync + 'static,
    ) -> Self {
        self.solving(EITHER, move |result, other, _| inverse(result, other))
    }

    /// Gives the left operands from the result and the right one. See [`Operation::invert`].
    pub fn left_inverse<R: Into<Operands>>(
        self,
        inverse: impl Fn(&Number, &Number) -> Result<R, Reject> + Send + Sync + 'static,
    ) -> Self {
        self.solving(LEFT, move |result, right, _| inverse(result, right))
    }

    /// Gives the right operands from the result and the left one. See [`Operation::invert`].
    pub fn right_inverse<R: Into<Operands>>(
        self,
        inverse: impl Fn(&Number, &Number) -> Result<R, Reject> + Send + Sync + 'static,
    ) -> Self {
        self.solving(RIGHT, move |result, left, _| inverse(result, left))
    }
}

impl<const N: usize> PartialEq for Operator<N> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.spec() == other.spec()
    }
}

impl<const N: usize> Eq for Operator<N> {}

impl<const N: usize> fmt::Debug for Operator<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spec().name())
    }
}
