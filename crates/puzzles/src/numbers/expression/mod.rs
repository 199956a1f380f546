//! Expressions, apart from any search. The public types are here. They wrap a flat list of terms
//! (`term`), which the other files evaluate, regroup and print.

mod evaluate;
mod latex;
mod mathml;
mod print;
mod regroup;
mod term;
mod unicode;

use std::fmt;
use std::str::FromStr;

pub(crate) use evaluate::evaluate;
pub(crate) use latex::escape as escape_latex;
pub(crate) use print::Binding;
pub(crate) use term::{Root, Term};

use super::literal::Literal;
use super::operation::{Binary, Operations, Operator, Spec, Unary};
use super::value::{Number, Reject};

/// A formula over literals. It prints in ASCII, with the brackets that its grouping needs.
///
/// ```
/// use puzzles::numbers::Expression;
///
/// let expression: Expression = "[4! × √4] ÷ (4 − .4)".parse()?;
/// assert_eq!(expression.to_string(), "4! * sqrt(4) / (4 - .4)");
/// assert_eq!(expression.evaluate()?.to_string(), "40/3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Expression(Vec<Term>);

impl Expression {
    /// A literal on its own.
    pub fn literal(literal: Literal) -> Self {
        Self(vec![Term::Leaf(literal)])
    }

    /// An operation on one operand.
    pub fn unary(operation: Unary, Self(mut terms): Self) -> Self {
        terms.push(Term::Unary(operation));
        Self(terms)
    }

    /// An operation on two operands.
    pub fn binary(operation: Binary, Self(mut terms): Self, Self(right): Self) -> Self {
        let length = right.len();
        terms.extend(right.into_iter().chain([Term::Binary(operation, length)]));
        Self(terms)
    }

    /// The root of its tree, from which it can be walked. The tree of `1 + 2 + ... + n` is `n`
    /// deep, so code that recurses should bound the length of the text that it reads.
    ///
    /// ```
    /// use puzzles::numbers::{Expression, Node};
    ///
    /// fn depth(node: Node<'_>) -> usize {
    ///     match node {
    ///         Node::Literal(_) => 0,
    ///         Node::Unary(_, a) => 1 + depth(a.root()),
    ///         Node::Binary(_, a, b) => 1 + depth(a.root()).max(depth(b.root())),
    ///     }
    /// }
    ///
    /// assert_eq!(depth("(1 + 2) * 3!".parse::<Expression>()?.root()), 2);
    /// # Ok::<(), puzzles::numbers::ParseError>(())
    /// ```
    pub fn root(&self) -> Node<'_> {
        Subexpression(&self.0).root()
    }

    /// The literals, from left to right.
    pub fn literals(&self) -> impl Iterator<Item = &Literal> {
        self.0.iter().filter_map(Term::leaf)
    }

    /// Each use of an operation, in the order in which they are worked out.
    pub fn operations(&self) -> impl Iterator<Item = &Spec> {
        self.0.iter().filter_map(Term::spec)
    }

    /// Whether it is one literal, with no operation.
    pub fn is_literal(&self) -> bool {
        self.0.len() == 1
    }

    /// The exact value.
    pub fn evaluate(&self) -> Result<Number, Reject> {
        evaluate(&self.0, |_, result| result)
    }

    /// The working, an operation at a time, as it is read out on Countdown.
    ///
    /// ```
    /// let expression: puzzles::numbers::Expression = "(100 + 6) * 3".parse()?;
    /// let steps: Vec<_> = expression.steps()?.iter().map(ToString::to_string).collect();
    /// assert_eq!(steps, ["100 + 6 = 106", "106 * 3 = 318"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self) -> Result<Vec<Step>, Reject> {
        let mut steps = Vec::new();
        evaluate(&self.0, |applied, result| {
            let (expression, value) = (Self(applied.alone()), result.clone()?);
            steps.push(Step { expression, value });
            result
        })?;
        Ok(steps)
    }

    /// The expression with the signs `× ÷ − √`, which reads back as the same.
    ///
    /// ```
    /// let expression: puzzles::numbers::Expression = "sqrt(4)! * 4 - sqrt(4 / 4)".parse()?;
    /// assert_eq!(expression.unicode().to_string(), "(√4)! × 4 − √(4 ÷ 4)");
    /// # Ok::<(), puzzles::numbers::ParseError>(())
    /// ```
    pub fn unicode(&self) -> impl fmt::Display {
        fmt::from_fn(|f| print::write::<unicode::Unicode>(&self.0, f))
    }

    /// The expression for LaTeX's mathematics mode.
    ///
    /// ```
    /// let expression: puzzles::numbers::Expression = "sqrt(4) / .4' + 4^4".parse()?;
    /// assert_eq!(expression.latex().to_string(), r"\frac{\sqrt{4}}{.\dot{4}} + {4}^{4}");
    /// # Ok::<(), puzzles::numbers::ParseError>(())
    /// ```
    pub fn latex(&self) -> impl fmt::Display {
        fmt::from_fn(|f| print::write::<latex::Latex>(&self.0, f))
    }

    /// The expression as the content of a MathML `<math>` element.
    ///
    /// ```
    /// let expression: puzzles::numbers::Expression = "sqrt(4)".parse()?;
    /// assert_eq!(expression.mathml().to_string(), "<msqrt><mn>4</mn></msqrt>");
    /// # Ok::<(), puzzles::numbers::ParseError>(())
    /// ```
    pub fn mathml(&self) -> impl fmt::Display {
        fmt::from_fn(|f| print::write::<mathml::MathMl<true>>(&self.0, f))
    }

    /// The same literals in the same order with fewer brackets, if that is possible.
    pub(crate) fn regrouped(&self) -> Option<Self> {
        regroup::regrouped(&self.0).map(Self)
    }

    /// Takes the version of each operation that `operations` has, which matters where a game
    /// gives it another value, as the year game does with `0^0`.
    pub(crate) fn adopt(&mut self, operations: &Operations) {
        fn adopt<const N: usize>(operation: &mut Operator<N>, versions: &[Operator<N>]) {
            match operation.version_in(versions) {
                Some(version) if !version.is_clone_of(operation) => *operation = version.clone(),
                _ => {}
            }
        }
        for term in &mut self.0 {
            match term {
                Term::Leaf(_) => {}
                Term::Unary(operation) => adopt(operation, operations.unary()),
                Term::Binary(operation, _) => adopt(operation, operations.binary()),
            }
        }
    }

    /// `terms` must be one whole formula.
    pub(crate) fn from_terms(terms: Vec<Term>) -> Self {
        Self(terms)
    }

    pub(crate) fn terms(&self) -> &[Term] {
        &self.0
    }

    /// The bytes that it holds on the heap.
    pub(crate) fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Term>()
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Subexpression(&self.0), f)
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

/// A node of an expression's tree: a literal, or an operation with its operands.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    /// A number as it is written.
    Literal(&'a Literal),
    /// An operation and its operand.
    Unary(&'a Unary, Subexpression<'a>),
    /// An operation, its left operand and its right one.
    Binary(&'a Binary, Subexpression<'a>, Subexpression<'a>),
}

/// An operand within an [`Expression`]. It prints as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subexpression<'a>(&'a [Term]);

impl<'a> Subexpression<'a> {
    /// The root of its tree.
    pub fn root(self) -> Node<'a> {
        match Root::of(self.0) {
            Root::Leaf(literal) => Node::Literal(literal),
            Root::Unary(operation, a) => Node::Unary(operation, Self(a)),
            Root::Binary(operation, a, b) => Node::Binary(operation, Self(a), Self(b)),
        }
    }

    /// A copy that stands alone.
    pub fn to_expression(self) -> Expression {
        Expression(self.0.to_vec())
    }
}

impl fmt::Display for Subexpression<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = fmt::from_fn(|f| print::write::<print::Ascii>(self.0, f));
        if f.width().is_some() {
            // The width is for the whole, not for each literal.
            return f.pad(&text.to_string());
        }
        write!(f, "{text}")
    }
}

/// One operation of an expression, on the values of its operands. It prints as `7 * 8 = 56`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The operation on its operands.
    pub expression: Expression,
    /// What that comes to.
    pub value: Number,
}

impl Step {
    /// The step as the content of a MathML `<math>` element. It divides with `÷`, since a fraction
    /// that equals itself would say nothing.
    pub fn mathml(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            print::write::<mathml::MathMl<false>>(&self.expression.0, f)?;
            let value = Expression::literal(self.value.clone().into());
            write!(f, "<mo>=</mo>{}", value.mathml())
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.expression, self.value)
    }
}

/// The signs that a table prints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbols {
    /// `* / - sqrt`.
    #[default]
    Ascii,
    /// `× ÷ − √`.
    Unicode,
}

/// A word names no [`Symbols`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the symbols are ascii or unicode")]
#[non_exhaustive]
pub struct SymbolsError;

impl Symbols {
    pub(crate) fn expression(self, expression: &Expression) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Ascii => write!(f, "{expression}"),
            Self::Unicode => write!(f, "{}", expression.unicode()),
        })
    }

    pub(crate) fn number(self, number: &Number) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Unicode if number.is_negative() => write!(f, "−{}", number.neg()),
            _ => write!(f, "{number}"),
        })
    }

    pub(crate) fn step(self, step: &Step) -> String {
        format!(
            "{} = {}",
            self.expression(&step.expression),
            self.number(&step.value)
        )
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    /// Reads `ascii` or `unicode`, in any letter case.
    fn from_str(text: &str) -> Result<Self, SymbolsError> {
        match text.to_ascii_lowercase().as_str() {
            "ascii" => Ok(Self::Ascii),
            "unicode" => Ok(Self::Unicode),
            _ => Err(SymbolsError),
        }
    }
}
