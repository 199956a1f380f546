//! The JSON fields that say how a search ended.

use puzzles::End;
use serde::Serialize;

/// A document with `search` and, unless the search was exhaustive, `reason` before its own fields.
#[derive(Debug, Serialize)]
pub struct Ended<T> {
    search: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    document: T,
}

impl<T> Ended<T> {
    pub fn new(end: &End, document: T) -> Self {
        let reason = match end {
            End::Exhaustive => None,
            End::Bounded(bounds) => Some(format!("it skipped {bounds}")),
            End::Stopped(why) => Some(why.to_string()),
        };
        Self {
            search: end.name(),
            reason,
            document,
        }
    }
}
