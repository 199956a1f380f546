//! When two spellings are one label. Quotes, spacing and the ways of writing a number never
//! matter. Letter case matters where it tells halves or labels apart.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::cells::{is_blank, unquote};
use crate::tiles::model::alphabet::{Names, intern, tally};
use crate::tiles::model::halves::Halves;
use crate::tiles::{Builder, Label, Matching};

/// The name of the label in a cell.
pub(super) fn spell(cell: &str) -> Cow<'_, str> {
    let plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'');
    if cell.bytes().all(plain) {
        return whole_number(cell).unwrap_or(cell.into());
    }
    let narrow = |c: char| match c {
        '−' | '–' | '‑' => '-',
        '！'..='～' => c.nfkc().next().unwrap_or(c),
        _ => c,
    };
    let cell: String = unquote(cell).chars().map(narrow).collect();
    let words: Vec<_> = cell
        .split(is_blank)
        .filter(|word| !word.is_empty())
        .collect();
    let name: String = words
        .join(" ")
        .replace(" /", "/")
        .replace("/ ", "/")
        .nfc()
        .collect();
    whole_number(&name)
        .map(Cow::into_owned)
        .unwrap_or(name)
        .into()
}

/// `3` for `+3`, `03`, `3.0` and `3E+00`.
fn whole_number(text: &str) -> Option<Cow<'_, str>> {
    if text
        .as_bytes()
        .windows(2)
        .any(|pair| pair.eq_ignore_ascii_case(b"e+"))
    {
        let number = text
            .parse::<f64>()
            .ok()
            .filter(|n| n.fract() == 0.0 && n.abs() < 1e9)?;
        return Some((number as i64).to_string().into());
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit())
        && decimals.bytes().all(|byte| byte == b'0');
    if !is_whole || digits.is_empty() || decimals.is_empty() {
        return None;
    }
    Some(match digits.trim_start_matches('0') {
        "" => "0".into(),
        digits if !text.starts_with('-') => digits.into(),
        digits if digits.len() + 1 == text.len() => text.into(),
        digits => format!("-{digits}").into(),
    })
}

/// Whether some word, within the labels or the settings' labels, has two spellings in case.
pub(crate) fn mixes_case<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    if !names.clone().any(|name| name.contains(char::is_uppercase)) {
        return false;
    }
    let mut spellings = FxHashMap::default();
    let mut words = names.flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
    words.any(|word| *spellings.entry(word.to_lowercase()).or_insert(word) != word)
}

/// The same tiles with other names for their labels, some of which may become one.
pub(super) fn renamed(tiles: &Builder, rename: fn(&str) -> Cow<'_, str>) -> Builder {
    tiles.renamed(rename)
}

pub(super) fn lowered(tiles: &Builder) -> Builder {
    renamed(tiles, |name| name.to_lowercase().into())
}

/// Whether case is likely to carry meaning in labels that mix it.
pub(super) fn case_matters(tiles: &Builder, matching: Option<&Matching>) -> bool {
    let counts = tally(&tiles.tiles, tiles.names.len());
    let paired = |tiles: &Builder| {
        let counts = tally(&tiles.tiles, tiles.names.len());
        let halves = Halves {
            names: &tiles.names,
            counts: &counts,
        };
        halves.paired_edges(halves.notation())
    };
    match matching {
        Some(Matching::Pairs(pairs)) => {
            let mut spellings = FxHashMap::default();
            let mut listed = pairs.iter().flat_map(|(one, other)| [one, other]);
            listed.any(|name| *spellings.entry(name.to_lowercase()).or_insert(name) != name)
        }
        Some(Matching::Halves) if paired(&lowered(tiles)) < paired(tiles) => true,
        _ => uses_both_cases(&tiles.names, &counts),
    }
}

/// Whether labels of one letter come in both cases too often for that to be slips of the hand.
fn uses_both_cases(names: &Names, counts: &[usize]) -> bool {
    let (mut rarer, mut all) = (0, 0);
    for (name, &count) in names.iter().zip(counts) {
        let lower = name.to_lowercase();
        let letters = name.chars().filter(|c| c.is_alphabetic()).count();
        if let Some(twin) = names
            .get_index_of(&*lower)
            .filter(|_| letters == 1 && lower != **name)
        {
            rarer += count.min(counts[twin]);
            all += count + counts[twin];
        }
    }
    all > 0 && 5 * rarer >= all
}
