//! The questions that can be asked, as solvers.

mod all_answers;
mod batch;
mod digits;
mod error;
mod fewest;
mod make;
mod summarize;

pub use all_answers::AllAnswers;
pub use batch::Batch;
pub use digits::Digits;
pub use error::SetupError;
pub use fewest::Fewest;
pub use make::Make;
pub use summarize::Summarize;
