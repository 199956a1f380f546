//! The operations that a text may name, and the reading of texts that name them.

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::error::ParseError;
use super::lexicon::{Lexicon, REPEAT, UnknownOperation};
use super::reply::marked_answer;
use super::scan::read_part;
use super::working::{self, Equation};
use super::{definition, limits, parse};
use crate::numbers::expression::Expression;
use crate::numbers::literal::Literals;
use crate::numbers::operation::{AnyOperator, OperationError, Operations, Spec};
use crate::numbers::rules::Rules;
use crate::text::Located;

/// The operations that a text may name: all the built-in ones, and any that a user adds. To know
/// an operation is not to allow it, which is up to [`Rules`].
///
/// ```
/// use puzzles::numbers::{Operations, Rules, Vocabulary};
///
/// let mut vocabulary = Vocabulary::default();
/// vocabulary.define("avg(a,b) = (a+b)/2")?;
/// assert_eq!(vocabulary.expression("avg(4, 10)!")?.evaluate()?, 5040.into());
///
/// let rules = vocabulary.allow(Rules::new(Operations::none()), "ADD, x, avg")?;
/// assert_eq!(rules.operations().specs().count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Vocabulary(Arc<Lexicon>);

impl Default for Vocabulary {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Arc<Lexicon>> = LazyLock::new(|| Lexicon::built_in().into());
        Self(Arc::clone(&BUILT_IN))
    }
}

impl From<&Operations> for Vocabulary {
    /// The built-in operations and these, so that it reads whatever they print.
    fn from(operations: &Operations) -> Self {
        let mut vocabulary = Self::default();
        let unary = operations.unary().iter().cloned().map(AnyOperator::from);
        let binary = operations.binary().iter().cloned().map(AnyOperator::from);
        for operator in binary.chain(unary) {
            let mut entries = vocabulary.0.entries().iter();
            if !entries.any(|entry| entry.operator == operator) {
                Arc::make_mut(&mut vocabulary.0).add(operator, "", "", 1);
            }
        }
        vocabulary
    }
}

impl Vocabulary {
    /// The most bytes in an expression or a definition.
    pub const MAX_LENGTH: usize = limits::MAX_LENGTH;

    /// The most brackets and operations that may be open at one place in a text.
    pub const MAX_NESTING: usize = limits::MAX_NESTING;

    /// The most terms in a definition, with those of the definitions that it uses.
    pub const MAX_DEFINITION: usize = limits::MAX_DEFINITION;

    /// The most steps in an answer.
    pub const MAX_STEPS: usize = limits::MAX_STEPS;

    /// Reads an expression. Besides what is printed, it takes LaTeX, `× ÷ − √ ²`, `x`, `**`, square
    /// and curly brackets, names in any letter case, and a product with no sign, as in `4(3 + 3)`.
    pub fn expression(&self, text: &str) -> Result<Expression, ParseError> {
        read_part(&self.0, text, text, |scanner| parse::whole(scanner, &[]))
            .map(Expression::from_terms)
    }

    /// Reads the answer in `reply`, which is a slice of `text`, with its working.
    pub(crate) fn answer(&self, text: &str, reply: &str) -> Result<Vec<Equation>, ParseError> {
        let read = |part| read_part(&self.0, text, part, working::read);
        let marked = marked_answer(reply);
        // An element may hold prose with a box in it.
        read(marked.unwrap_or(reply))
            .or_else(|error| marked.and_then(marked_answer).map_or(Err(error), read))
    }

    /// Adds an operation of one or two operands, written as in `avg(a,b) = (a+b)/2`, and returns
    /// it. The formula may use every operation that is already known, and the name may be an
    /// alias of one, such as `times`.
    pub fn define(&mut self, text: &str) -> Result<AnyOperator, ParseError> {
        let (operator, name, size) = definition::read(&self.0, text)?;
        let added = self.admit(operator.clone(), text.trim(), size);
        added.map_err(|error| Located::within(error.into(), text, name))?;
        Ok(operator)
    }

    /// Adds an operation that is written in Rust.
    pub fn add(&mut self, operator: impl Into<AnyOperator>) -> Result<(), OperationError> {
        self.admit(operator.into(), "", 1)
    }

    fn admit(
        &mut self,
        operator: AnyOperator,
        meaning: &str,
        size: usize,
    ) -> Result<(), OperationError> {
        let name = operator.spec().name();
        if name.eq_ignore_ascii_case(REPEAT) {
            return Err(OperationError::Taken(name.into()));
        }
        let _ = self.operations().with(operator.clone())?;
        Arc::make_mut(&mut self.0).add(operator, "", meaning, size);
        Ok(())
    }

    /// Each operation with a few words on its meaning, the built-in ones first.
    pub fn meanings(&self) -> impl Iterator<Item = (&Spec, &str)> {
        let entries = self.0.entries().iter();
        entries.map(|entry| (entry.operator.spec(), entry.meaning.as_str()))
    }

    /// The operation with this name or symbol, in any letter case. `-` is subtraction.
    pub fn find(&self, word: &str) -> Result<&AnyOperator, UnknownOperation> {
        self.0.find(word)
    }

    /// `rules` with the operations of a list allowed as well. Commas or spaces part the list, and
    /// the word `repeat` in it allows decimals that recur.
    pub fn allow(&self, mut rules: Rules, list: &str) -> Result<Rules, ListError> {
        for word in words(list) {
            if word.eq_ignore_ascii_case(REPEAT) {
                rules = rules.with_literals(Literals::Decimal).repeat(true);
                continue;
            }
            for operator in self.unpack(word)? {
                let operations = rules.operations();
                if !operations.has_version_of(operator) {
                    let operations = operations.clone().with(operator.clone())?;
                    rules = rules.with_operations(operations);
                }
            }
        }
        Ok(rules)
    }

    /// `rules` without the operations of such a list.
    pub fn forbid(&self, mut rules: Rules, list: &str) -> Result<Rules, ListError> {
        for word in words(list) {
            if word.eq_ignore_ascii_case(REPEAT) {
                rules = rules.repeat(false);
                continue;
            }
            for operator in self.unpack(word)? {
                let operations = rules.operations().clone().without(operator.spec().name());
                rules = rules.with_operations(operations);
            }
        }
        Ok(rules)
    }

    /// Rules that allow every operation of the vocabulary and every literal.
    pub fn everything(&self) -> Rules {
        Rules::classic().with_operations(self.operations())
    }

    fn operations(&self) -> Operations {
        // Backwards, so that a user's operation keeps out the one that it hides.
        let entries = self.0.entries().iter().rev();
        entries.fold(Operations::none(), |set, entry| {
            set.clone().with(entry.operator.clone()).unwrap_or(set)
        })
    }

    /// The operation that `word` names, or one for each symbol of a run such as `+-*/`.
    fn unpack(&self, word: &str) -> Result<Vec<&AnyOperator>, UnknownOperation> {
        self.find(word).map(|one| vec![one]).or_else(|unknown| {
            let symbols = word.split_inclusive(|_| true);
            let run: Result<_, _> = symbols.map(|symbol| self.find(symbol)).collect();
            run.map_err(|_| unknown)
        })
    }
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    let words = list.split(|c: char| c == ',' || c == ';' || c.is_whitespace());
    words.filter(|word| !word.is_empty())
}

impl FromStr for Expression {
    type Err = ParseError;

    /// [`Vocabulary::expression`] with the built-in operations.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Vocabulary::default().expression(text)
    }
}

/// Why a list of operations is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// A word of it names no operation.
    #[error(transparent)]
    Unknown(#[from] UnknownOperation),
    /// An operation of it cannot join those of the rules.
    #[error(transparent)]
    Refused(#[from] OperationError),
}
