//! The commands of `puzzles tiles`, for any front end: options that serde can read, and reports
//! that print as the binary prints them.
//!
//! ```
//! use puzzles::Budget;
//! use puzzles::tiles::commands::CountOptions;
//!
//! let options: CountOptions = serde_json::from_str(r#"{"size": "2x1", "rotate": false}"#)?;
//! let report = options.run("a b c d\na d c b", &Budget::default())?;
//! assert_eq!(serde_json::to_value(&report)?["solutions"], "2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search may be long, so a front end can first read the text into an [`Input`], show how it
//! was understood, and then call `run_on` in place of `run`.

mod best;
mod check;
mod count;
mod diagnosis;
mod estimate;
mod fields;
mod generate;
mod generated;
mod hint;
mod input;
mod merge;
mod print;
mod report;
mod saved_board;
mod shard_result;
mod solution;
mod solve;

pub use best::{BestBoard, BestOptions, BestReport};
pub use check::{CheckOptions, CheckReport};
pub use count::{CountOptions, CountReport, Totals};
pub use estimate::{EstimateOptions, EstimateReport, Outlook};
pub use generate::{GenerateOptions, NewBorder};
pub use generated::GenerateReport;
pub use hint::{HintOptions, HintReport, NextStep};
pub use input::Input;
pub use merge::{MergeOptions, MergeReport};
pub use print::{PrintOptions, PrintReport, Printout};
pub use report::{Finding, SearchReport};
pub use solution::Solution;
pub use solve::{Frame, Listing, SolveOptions, SolveReport};
