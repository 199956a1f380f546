//! What an operation says about itself.

/// An operation's name, notation and cost, and the laws that it keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Spec {
    name: String,
    notation: Notation,
    cost: u8,
    commutative: bool,
    signs: Signs,
}

/// How an operation is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `name(x)` or `name(x, y)`.
    Function,
    /// A symbol before its one operand, which binds as `-x` does.
    Prefix(String),
    /// A symbol after its one operand, which binds as `x!` does.
    Postfix(String),
    /// A symbol between its two operands.
    Infix(String, Precedence),
}

impl Notation {
    /// Whether it stands before its operands.
    pub(crate) fn leads(&self) -> bool {
        matches!(self, Self::Function | Self::Prefix(_))
    }
}

/// How tightly a symbol between two operands binds, from loosest to tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// As `+` and `-`, grouping to the left.
    Sum,
    /// As `*` and `/`, grouping to the left.
    Product,
    /// As `^`, grouping to the right.
    Power,
}

/// Which operands are worth negating. Where `neg` is allowed a search stores magnitudes only,
/// and this spares it from trying each with both signs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signs {
    /// Any operand may be. This is always safe.
    #[default]
    Matter,
    /// None: operands from 0 up give results from 0 up, and every magnitude, as with `*`.
    Ignored,
    /// Only the right one, and results from 0 up have every magnitude, as with `^`.
    RightMatters,
    /// None if the operation of this name is allowed too, since it gives the magnitudes that a
    /// negated operand would, as `sub` does for `add`.
    CoveredBy(String),
}

impl Spec {
    /// The cost of an operation that does not state one.
    pub const DEFAULT_COST: u8 = 6;

    /// An operation that is written `name(x)` or `name(x, y)`.
    pub fn function(name: impl Into<String>) -> Self {
        Self::new(name, Notation::Function)
    }

    /// An operation with any notation.
    pub fn new(name: impl Into<String>, notation: Notation) -> Self {
        Self {
            name: name.into(),
            notation,
            cost: Self::DEFAULT_COST,
            commutative: false,
            signs: Signs::Matter,
        }
    }

    /// Sets what one use adds to the cost of an expression, at least 1. The cheapest expression
    /// counts as the simplest. `+` and `-` cost 1, `*` and `/` 2, `neg` 3, `sqrt` and `!` 4, `^` 5,
    /// and `%` 6.
    pub fn with_cost(self, cost: u8) -> Self {
        let cost = cost.max(1);
        Self { cost, ..self }
    }

    /// Promises that swapping the operands never changes the result.
    pub fn commutative(self) -> Self {
        Self {
            commutative: true,
            ..self
        }
    }

    /// Promises that only these operands are worth negating.
    pub fn with_signs(self, signs: Signs) -> Self {
        Self { signs, ..self }
    }

    /// The word for it, such as `add`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it is written.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// Its symbol, such as `+`, or else its name.
    pub fn symbol(&self) -> &str {
        match &self.notation {
            Notation::Function => &self.name,
            Notation::Prefix(symbol) | Notation::Postfix(symbol) | Notation::Infix(symbol, _) => {
                symbol
            }
        }
    }

    /// The shortest word for it in a list of operations: its symbol, unless that stands in front
    /// of its operand, as `-` for `neg` would be taken for subtraction.
    pub fn word(&self) -> &str {
        match self.notation() {
            Notation::Prefix(_) => self.name(),
            _ => self.symbol(),
        }
    }

    /// See [`with_cost`](Self::with_cost).
    pub fn cost(&self) -> u8 {
        self.cost
    }

    /// See [`commutative`](Self::commutative).
    pub fn is_commutative(&self) -> bool {
        self.commutative
    }

    /// See [`with_signs`](Self::with_signs).
    pub fn signs(&self) -> &Signs {
        &self.signs
    }
}
