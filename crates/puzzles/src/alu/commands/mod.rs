//! The commands of `puzzles alu`, for any front end: options that serde can read, and reports that
//! print as the binary prints them.
//!
//! ```
//! use puzzles::Budget;
//! use puzzles::alu::commands::CountOptions;
//!
//! let options: CountOptions = serde_json::from_str(r#"{"digits": "0..9", "accept": "z=1"}"#)?;
//! let report = options.run("inp z\ninp x\nmul z 3\neql z x", &Budget::default())?;
//! assert_eq!(report.to_string(), "accepted  4\nThe search was exhaustive.\n");
//! assert_eq!(serde_json::to_value(&report)?["count"], "4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod explain;
mod generate;
mod list;
mod reduce;
mod run;
mod settings;
mod solve;
mod trace;

pub use count::{CountOptions, CountReport};
pub use explain::{ExplainOptions, ExplainReport};
pub use generate::{GenerateOptions, GenerateReport};
pub use list::{ListOptions, ListReport, ListedInput};
pub use reduce::{ReduceOptions, ReduceReport};
pub use run::{RunOptions, RunReport};
pub use solve::{SolveOptions, SolveReport};
pub use trace::TraceRow;
