//! What the commands of the three engines share. A command is a question in the form that a front
//! end needs: its options are plain data that serde can read, and its [`Report`] is what the
//! `puzzles` binary prints, as JSON through `Serialize` and as text through `Display`.
//!
//! Each engine has its commands in a module `commands`.

mod batch;
mod error;
mod list;
mod options;
mod report;

pub(crate) use batch::{BadCase, run_batch};
pub use error::{InputError, Quote};
pub use list::JsonList;
pub(crate) use list::csv_text;
pub use options::options_from_json;
pub(crate) use report::{AsText, FromText};
pub use report::{Report, Status};
