//! Commas and spaces part the numbers of a list, but people also write them within one number, as
//! in `1,200`, `2,5` and `1 000`. Where a list can be read in both ways, it is refused.

/// Whether `run`, which has no gaps but commas, may be one number with a decimal comma or with
/// commas between its thousands.
pub(super) fn may_be_one_number(run: &str) -> bool {
    let Some((first, rest)) = run.split_once(',') else {
        return false;
    };
    let before = first.bytes().rev().take_while(u8::is_ascii_digit).count();
    let digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count();
    match rest.contains(',') {
        true => (1..=3).contains(&before) && rest.split(',').all(|group| digits(group) == 3),
        false => before > 0 && digits(rest) > 0,
    }
}

/// Whether `word` looks like the last three digits of the number that `before` starts, as in
/// `1 000`. Nobody writes a number as `050`, unless its neighbour is padded too.
pub(super) fn continues_number(before: &str, word: &str) -> bool {
    matches!(word.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9'])
        && before.ends_with(|c: char| c.is_ascii_digit())
        && !before.starts_with('0')
}

/// The pieces of `text` between those of its gaps that are more than a comma.
pub(super) fn runs(text: &str, is_gap: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let runs = text.split(move |c| c != ',' && is_gap(c));
    runs.map(|run| run.trim_matches(','))
        .filter(|run| !run.is_empty())
}
