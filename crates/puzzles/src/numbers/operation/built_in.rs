//! The constructors of the built-in operations. Each builds its operation once, marks it so that
//! no user's namesake is taken for it, and hands out clones.

use std::sync::LazyLock;

use super::operator::Classic::{Add, Div, Factorial, Mul, Neg, Percent, Pow, Sqrt, Sub};
use super::operator::{Binary, Unary};
use super::{classic, further};

macro_rules! constructors {
    ($type:ty { $($(#[$doc:meta])* $visible:vis $module:ident::$name:ident as $classic:expr,)* }) => {
        impl $type {$(
            $(#[$doc])*
            $visible fn $name() -> Self {
                static SHARED: LazyLock<$type> = LazyLock::new(|| $module::$name().built_in($classic));
                SHARED.clone()
            }
        )*}
    };
}

constructors!(Binary {
    /// `a + b`, named `add`.
    pub classic::add as Some(Add),
    /// `a - b`, named `sub`.
    pub classic::sub as Some(Sub),
    /// `a * b`, named `mul`.
    pub classic::mul as Some(Mul),
    /// `a / b`, named `div`.
    pub classic::div as Some(Div),
    /// `a^b`, named `pow`.
    pub classic::pow as Some(Pow),
    /// The power of the year game, in which `0^0` is 1.
    pub(crate) classic::pow_with_zero_to_the_zero as Some(Pow),
    /// `root(n, x)`, which is `x^(1/n)`.
    pub further::root as None,
    /// `choose(n, k)`, the number of ways to take `k` of `n` things, which is 0 for `k` above `n`.
    pub further::choose as None,
    /// `mod(a, b)`, what is left of `a` after the whole multiples of `b`. It has the sign of `b`.
    pub further::modulo as None,
    /// `join(a, b)`, the digits of two whole numbers written together: `join(1, 2 + 3)` is 15.
    pub further::join as None,
});

constructors!(Unary {
    /// `sqrt(a)`.
    pub classic::sqrt as Some(Sqrt),
    /// `a!`, named `fact`.
    pub classic::factorial as Some(Factorial),
    /// `a%`, which is `a / 100`, named `percent`.
    pub classic::percent as Some(Percent),
    /// `-a`, named `neg`.
    pub classic::neg as Some(Neg),
    /// `a!!`, the product of `a`, `a - 2`, `a - 4` and so on down to 1 or 2, named `dfact`.
    pub further::double_factorial as None,
    /// `subfact(a)`, the number of ways to move each of `a` things from its place.
    pub further::subfactorial as None,
    /// `gamma(a)`, which is `(a - 1)!`, of a whole number above 0.
    pub further::gamma as None,
    /// `floor(a)`, the greatest integer that is not above `a`.
    pub further::floor as None,
    /// `ceil(a)`, the least integer that is not below `a`.
    pub further::ceil as None,
});
