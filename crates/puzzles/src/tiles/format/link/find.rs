//! Finding a link in a longer text, such as a result that was saved.

#[cfg(feature = "serde")]
use {
    super::Link,
    crate::tiles::format::error::FormatError,
    crate::tiles::model::{Placement, Puzzle},
};

/// The first link in `text`.
pub(super) fn find(text: &str) -> Option<&str> {
    let mut words = text.split(|c: char| c.is_whitespace() || c == '"');
    words.find(|word| word.contains("board_edges="))
}

/// The link in `text`, if that is what a command printed and so has no tiles of its own.
pub(in crate::tiles::format) fn in_result(text: &str) -> Option<&str> {
    let start = text.trim_start_matches(['\u{feff}', ' ', '\r', '\n']);
    let after_count = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_json = start.starts_with('{') && text.contains("\"boards\"");
    let is_text = after_count.starts_with(" tiles on ") && text.contains("\nIn a viewer: ");
    (is_json || is_text).then(|| find(text))?
}

/// Where the first link in `text` has the tiles of `puzzle`, if there is a link.
#[cfg(feature = "serde")]
pub(crate) fn linked_placements(
    text: &str,
    puzzle: &Puzzle,
) -> Option<Result<Vec<Placement>, FormatError>> {
    let link = Link::parse(find(text)?);
    Some(link.and_then(|link| link.placements(&mut puzzle.clone())))
}
