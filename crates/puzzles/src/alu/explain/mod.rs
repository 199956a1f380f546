//! Why a program accepts what it does, for a reader who could not work it out. All of it is drawn
//! from the reducer's graph, so it holds for any program.

mod cases;
mod contradiction;
mod explanation;
mod notation;
mod page;
mod question;
mod reasons;
mod reduced;
mod replay;
mod stack;

pub use cases::CaseSummary;
pub use explanation::{DigitGroup, Explanation};
pub use notation::{Definition, Requirement};
pub use question::Explain;
pub use reasons::ExplainedCondition;
pub use reduced::{Reduce, Reduced};
