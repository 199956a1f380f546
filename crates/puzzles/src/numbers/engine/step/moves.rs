//! The rules compiled into lists for the hot loops, and the way back from those to expressions.
//!
//! Where `neg` is allowed, a search may store magnitudes only, and put a sign back where an
//! operation says that it matters. That halves each table, and leaves `+ - * /` with five results
//! for each pair of values instead of twenty-four. It reaches the same values, but not always by
//! the cheapest way, so a proof of cost treats `neg` as one more link.
//!
//! With `+ - * /` alone, a value above 0 from such numbers never needs a negative step, since
//! `a + (b - c)` is `a - (c - b)`. Leaving those out halves each table too.

use super::binary::{Action, Step, arrange};
use super::chain::{Chain, Link};
use super::fused::Fused;
use super::invert::Inversion;
use super::sign::choices;
use crate::numbers::engine::problem::{Cost, Spelling, binary_cost};
use crate::numbers::expression::{Root, Term};
use crate::numbers::operation::Classic;
use crate::numbers::value::Basic;
use crate::numbers::{Expression, Known, Literal, Number, Operator, Rules, Signs, Unary};

/// What the tables do about signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::numbers) enum Storage {
    Signed,
    /// A value stands for its negative too. This needs `neg`.
    Magnitudes,
    /// Negative values are dropped.
    NonNegative,
}

#[derive(Debug)]
pub(in crate::numbers) struct Moves {
    pub storage: Storage,
    pub rules: Rules,
    pub spelling: Spelling,
    /// `neg`, if only magnitudes are stored.
    neg: Option<Unary>,
    pub links: Vec<Link>,
    pub least_link_cost: Cost,
    pub steps: Vec<Step>,
    pub inversions: Vec<Inversion>,
    /// Whether a step is the built-in power, whose screens need logarithms.
    pub has_powers: bool,
    /// Whether `c - (a - b)` can always be had as `(c - a) + b`, and a quotient likewise. That takes
    /// all of `+ - * /`, and no rule on the values of steps.
    pub may_regroup: bool,
}

/// An expression for a value as it is stored, which may be a magnitude.
#[derive(Clone, Debug)]
pub(in crate::numbers) struct Found {
    pub expression: Expression,
    pub cost: Cost,
}

impl Moves {
    /// Magnitudes are stored only if the rules have `neg` for every value, and else signed values.
    pub fn new(rules: &Rules, spelling: Spelling, storage: Storage) -> Self {
        let operations = rules.operations();
        let is_neg = |unary: &&Unary| {
            storage == Storage::Magnitudes
                && !rules.is_natural()
                && unary.classic() == Some(Classic::Neg)
        };
        let neg = operations.unary().iter().find(is_neg).cloned();
        let has = |classic| (operations.binary().iter()).any(|it| it.classic() == Some(classic));
        let mut moves = Self {
            storage: match storage {
                Storage::Magnitudes if neg.is_none() => Storage::Signed,
                storage => storage,
            },
            rules: rules.clone(),
            spelling,
            neg,
            links: Vec::new(),
            least_link_cost: 0,
            steps: Vec::new(),
            inversions: Vec::new(),
            has_powers: has(Classic::Pow),
            may_regroup: !rules.is_natural()
                && [Classic::Add, Classic::Sub, Classic::Mul, Classic::Div].map(has) == [true; 4],
        };
        for unary in operations.unary().iter().filter(|unary| !is_neg(unary)) {
            moves.add_links(unary);
        }
        moves.least_link_cost = moves.links.iter().map(|link| link.cost).min().unwrap_or(0);
        for binary in operations.binary() {
            let (negatable, flips) = moves.signs(binary);
            moves.add_steps(
                &Action::Apply(binary.clone()),
                negatable,
                flips,
                binary_cost(binary.spec()),
            );
        }
        for fused in Fused::allowed(rules) {
            let negatable = [
                false,
                moves.has_magnitudes() && fused.takes_negative_right(),
            ];
            let cost = fused.cost();
            moves.add_steps(&Action::Fused(fused), negatable, false, cost);
        }
        moves
    }

    #[inline]
    pub fn has_magnitudes(&self) -> bool {
        self.neg.is_some()
    }

    /// Whether no stored value is negative.
    #[inline]
    pub fn is_unsigned(&self) -> bool {
        self.storage != Storage::Signed
    }

    pub fn neg_cost(&self) -> Cost {
        self.neg.as_ref().map_or(0, |neg| neg.spec().cost().into())
    }

    pub fn has_invertible_links(&self) -> bool {
        self.links.iter().all(|link| link.invertible)
    }

    /// Whether integers give only integers, because nothing divides or takes a root.
    pub fn keeps_integers(&self) -> bool {
        use Classic::{Add, Factorial, Mul, Neg, Sub};
        let links = self.links.iter().map(|link| link.operation.classic());
        let mut operations = self.steps.iter().map(Step::classic).chain(links);
        operations.all(|classic| matches!(classic, Some(Add | Sub | Mul | Neg | Factorial)))
            && !self.spelling.decimal
    }

    /// The value under which `value` is stored.
    #[inline]
    pub fn stored(&self, value: &Number) -> Number {
        if self.has_magnitudes() {
            value.abs()
        } else {
            value.clone()
        }
    }

    /// The values that a stored value stands for.
    #[inline]
    pub fn signed_values<'a>(&self, stored: &'a Number) -> impl Iterator<Item = Number> + use<'a> {
        let signs = choices(self.has_magnitudes() && !stored.is_zero());
        signs.map(|negated| {
            if negated {
                stored.neg()
            } else {
                stored.clone()
            }
        })
    }

    /// The expression for a literal's stored value.
    pub fn leaf(&self, literal: &Literal) -> Expression {
        self.negated_if(
            literal.value().is_negative(),
            Expression::literal(literal.clone()),
        )
    }

    /// The expression for a step, with the square `roots` of a fused one.
    pub fn join(
        &self,
        step: &Step,
        roots: u8,
        smaller: Expression,
        larger: Expression,
    ) -> Expression {
        let smaller = self.negated_if(step.negates_smaller, smaller);
        let larger = self.negated_if(step.negates_larger, larger);
        let [left, right] = arrange(step.smaller_left, smaller, larger);
        let joined = match &step.action {
            Action::Apply(binary) => Expression::binary(binary.clone(), left, right),
            Action::Fused(fused) => fused.express([left, right], roots),
        };
        self.magnitude(step.flips, joined)
    }

    /// The expression for a chain on `base`.
    pub fn wrap(&self, chain: Chain, base: Expression) -> Expression {
        chain.links(&self.links).fold(base, |operand, link| {
            let operand = self.negated_if(link.negates, operand);
            self.magnitude(
                link.flips,
                Expression::unary(link.operation.clone(), operand),
            )
        })
    }

    /// Does nothing unless only magnitudes are stored.
    pub fn negated_if(&self, negated: bool, expression: Expression) -> Expression {
        let Some(neg) = self.neg.as_ref().filter(|_| negated) else {
            return expression;
        };
        let whole = |terms: &[Term]| Expression::from_terms(terms.to_vec());
        match Root::of(expression.terms()) {
            Root::Unary(operation, operand) if operation == neg => whole(operand),
            Root::Binary(sub, left, right)
                if sub.classic() == Some(Classic::Sub) && !self.rules.is_in_order() =>
            {
                Expression::binary(sub.clone(), whole(right), whole(left))
            }
            _ => Expression::unary(neg.clone(), expression),
        }
    }

    fn magnitude(&self, flips: bool, expression: Expression) -> Expression {
        let is_negative = flips && expression.evaluate().is_ok_and(|value| value.is_negative());
        self.negated_if(is_negative, expression)
    }

    /// Which of the left and the right operand are worth negating, and whether negative results are
    /// of use.
    fn signs<const N: usize>(&self, operation: &Operator<N>) -> ([bool; 2], bool) {
        match operation.spec().signs() {
            _ if !self.has_magnitudes() => ([false; 2], false),
            Signs::Ignored => ([false; 2], false),
            Signs::RightMatters => ([false, true], false),
            // Where the order is free, swapping the operands gives the magnitude.
            Signs::CoveredBy(other) if self.has_partner(operation, other) => {
                ([false; 2], self.rules.is_in_order())
            }
            _ => ([true; 2], true),
        }
    }

    /// Whether the rules have the operation that covers the signs of `operation`. A built-in one means
    /// its built-in partner, and not a user's namesake.
    fn has_partner<const N: usize>(&self, operation: &Operator<N>, name: &str) -> bool {
        let operations = self.rules.operations();
        let is_built_in = || {
            operations
                .binary()
                .iter()
                .any(|other| other.spec().name() == name && other.classic().is_some())
        };
        operations.contains(name) && (operation.classic().is_none() || is_built_in())
    }

    fn add_links(&mut self, unary: &Unary) {
        let ([_, negatable], flips) = self.signs(unary);
        for negates in choices(negatable) {
            self.links.push(Link {
                operation: unary.clone(),
                negates,
                flips,
                invertible: is_invertible(unary),
                cost: Cost::from(unary.spec().cost()) + Cost::from(negates) * self.neg_cost(),
            });
        }
    }

    fn add_steps(&mut self, action: &Action, [left, right]: [bool; 2], flips: bool, cost: Cost) {
        let commutative = matches!(action, Action::Apply(binary) if binary.spec().is_commutative());
        let basic = match action {
            Action::Apply(binary) => binary.classic().and_then(basic),
            Action::Fused(_) => None,
        };
        let (neg_cost, is_unsigned) = (self.neg_cost(), self.is_unsigned());
        for smaller_left in [false, true] {
            let step = |negates_smaller: bool, negates_larger: bool| Step {
                action: action.clone(),
                basic: basic.filter(|_| !(negates_smaller || negates_larger || flips)),
                smaller_left,
                negates_smaller,
                negates_larger,
                flips,
                commutative,
                cost: cost + (Cost::from(negates_smaller) + Cost::from(negates_larger)) * neg_cost,
            };
            let [smaller_negatable, larger_negatable] = arrange(smaller_left, left, right);
            for negates_smaller in choices(smaller_negatable) {
                self.steps.extend(
                    choices(larger_negatable)
                        .map(|negates_larger| step(negates_smaller, negates_larger)),
                );
                self.inversions.extend(choices(flips).map(|flipped| {
                    let negated_step = larger_negatable.then(|| step(negates_smaller, true));
                    Inversion::new(
                        step(negates_smaller, false),
                        negated_step,
                        flipped.then_some(neg_cost),
                        is_unsigned,
                    )
                }));
            }
        }
    }
}

fn basic(classic: Classic) -> Option<Basic> {
    match classic {
        Classic::Add => Some(Basic::Add),
        Classic::Sub => Some(Basic::Sub),
        Classic::Mul => Some(Basic::Mul),
        Classic::Div => Some(Basic::Div),
        _ => None,
    }
}

/// Whether `unary` lists its operands for a few results that it has, and a few that it may not. One
/// that fails on another result makes the search bounded.
fn is_invertible(unary: &Unary) -> bool {
    let samples = [0, 1, 2, 3, 4].map(Number::from);
    let results = samples
        .iter()
        .filter_map(|sample| unary.apply([sample]).ok());
    let is_listed = |result: Number| {
        unary
            .invert(&result, Known::Nothing)
            .map_or(true, |operands| operands.listed().is_some())
    };
    results.chain(samples.clone()).all(is_listed)
}
