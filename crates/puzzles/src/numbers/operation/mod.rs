//! Operations. Each has a `spec` and is held as an `operator`, whether it is `built_in` (from
//! `classic` or `further`), a closure, or a type with the trait of `custom`. A game allows a `set`.

mod built_in;
mod classic;
mod custom;
mod further;
mod operator;
mod set;
mod spec;

pub use custom::{Known, Operands, Operation};
pub(crate) use operator::Classic;
pub use operator::{Binary, Operator, Unary};
pub use set::{AnyOperator, OperationError, Operations};
pub use spec::{Notation, Precedence, Signs, Spec};
