//! The four operations, where two machine words do not suffice. Each is tried in 128 bits, and again
//! in big integers if that overflows.

use super::natural::Natural;
use super::radical::Radical;
use super::reject::Reject;
use super::repr::Repr;
use super::size::SizeLimit;

/// The four operations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Basic {
    Add,
    Sub,
    Mul,
    Div,
}

impl Basic {
    /// For operands that are not both short, or whose result is not. A divisor is not 0.
    #[cold]
    pub(super) fn of_long(self, a: &Repr, b: &Repr, limit: &SizeLimit) -> Result<Repr, Reject> {
        let wide = a.wide().zip(b.wide()).map(|(a, b)| self.of(a, b));
        Repr::widening(limit, wide, || self.of(a.big(), b.big()))
    }

    fn of<N: Natural>(self, a: Radical<N>, b: Radical<N>) -> Result<Radical<N>, Reject> {
        match self {
            Self::Add => a.add(b),
            Self::Sub => a.add(b.negated()),
            Self::Mul => a.mul(b),
            Self::Div => a.mul(b.inverted()?),
        }
    }
}
