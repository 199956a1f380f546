//! The commands of the numbers engine, as a front end needs them: options that serde can read, and
//! reports that are what the `puzzles` binary prints.
//!
//! ```
//! use puzzles::Budget;
//! use puzzles::numbers::commands::MakeOptions;
//!
//! let options: MakeOptions = serde_json::from_str(r#"{"targets": 24, "numbers": [3, 3, 8, 8]}"#)?;
//! let report = options.run(&Budget::default())?;
//! assert!(report.to_string().contains("24 = 8 / (3 - 8 / 3)"));
//! assert_eq!(serde_json::to_value(&report)?["reached"], 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod batch;
mod check;
mod check_report;
mod deal;
mod digits;
mod fewest;
mod fields;
mod layout;
mod list;
mod make;
mod ops;
mod rating;
mod rules;

pub use answers::{AnswerOptions, AnswersReport};
pub use check::{CheckOptions, Marker};
pub use check_report::CheckReport;
pub use deal::{DealOptions, DealReport};
pub use digits::DigitsOptions;
pub use fewest::FewestOptions;
pub use fields::{Span, SpanError, TypedTargets};
pub use layout::LayoutOptions;
pub use list::{ListFormat, ListReport};
pub use make::MakeOptions;
pub use ops::{OpsOptions, OpsReport};
pub use rules::RuleOptions;
