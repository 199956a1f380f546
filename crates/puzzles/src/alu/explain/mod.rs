//! Why a program accepts what it does, for a reader who could not work it out. All of it is drawn
//! from the reducer's graph, so it holds for any program. The main register is the first that the
//! puzzle's `Accept` names, which is usually `z`.

mod cases;
mod contradiction;
mod diagnose;
mod explanation;
mod formula;
mod notation;
mod page;
mod picture;
mod question;
mod reach;
mod reasons;
mod reduced;
mod replay;
mod stack;

pub use cases::CaseSummary;
pub use diagnose::{Diagnose, FailedCondition};
pub use explanation::{DigitGroup, Explanation};
pub use formula::{Definition, Requirement};
pub use picture::Picture;
pub use question::Explain;
pub use reasons::ExplainedCondition;
pub use reduced::{Reduce, Reduced};
#[cfg(feature = "serde")]
pub(super) use stack::base_of_stack;
