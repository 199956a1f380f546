//! Exact numbers: fractions and their roots. Nearly all that a search meets are `short`, two
//! machine words. The others are a `radical` on the heap, of 128-bit integers or of big ones.
//!
//! `number` has every method, and does short values in line. It leaves the others to `arithmetic`
//! and `power`, which work on the forms of `repr`.

mod arithmetic;
mod convert;
mod natural;
mod number;
mod order;
mod power;
mod radical;
mod reject;
mod repr;
mod short;
mod size;
mod surd;
mod text;

pub(crate) use arithmetic::Basic;
pub use number::Number;
pub use reject::Reject;
pub(crate) use size::{RootKind, Size, SizeLimit};
pub use text::NumberError;
pub(crate) use text::{parse_decimal, parse_digits};
