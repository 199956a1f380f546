//! How people write a range, in which both ends are included.

/// The two ends of `1..5`, `1..=5`, `1...5` or `1…5`.
pub(super) fn range_ends(text: &str) -> Option<(&str, &str)> {
    // Three points are tried before two, or `1...5` would end at `.5`.
    let marks = ["..=", "...", "..", "…"];
    marks.into_iter().find_map(|mark| text.split_once(mark))
}
