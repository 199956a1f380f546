//! Making the labels of the tiles and those of the settings agree in their spelling.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::guess::{case_matters, lower_case};
use super::label::{mixes_case, read_label, whole_number};
use super::note::Note;
use super::settings::Settings;
use super::values::{Border, Case};
use super::words::{unquote, words};
use crate::tiles::model::{Builder, Matching};

/// Turns the words that stood on the tiles into the names of their labels.
pub(super) fn read_labels(builder: Builder, notes: &mut Vec<Note>) -> Builder {
    if builder.names.iter().all(|word| read_label(word) == **word) {
        return builder;
    }
    notes.extend(spellings_of_one_number(&builder));
    builder.renamed(read_label)
}

fn spellings_of_one_number(builder: &Builder) -> Option<Note> {
    let mut first_spellings = FxHashMap::default();
    builder.names.iter().find_map(|word| {
        let value = whole_number(&unquote(word)).map(Cow::into_owned)?;
        let first: &str = first_spellings.entry(value).or_insert(&**word);
        let (one, other) = (unquote(first).into_owned(), unquote(word).into_owned());
        match read_label(first) == read_label(word) {
            _ if one == other => None,
            true => Some(Note::OneNumber(one, other)),
            false => Some(Note::TwoNumbers(one, other)),
        }
    })
}

/// The labels that the settings name.
fn names_in(given: &mut Settings) -> impl Iterator<Item = &mut String> {
    let pairs = match &mut given.matching {
        Some(Matching::Pairs(pairs)) => &mut pairs[..],
        _ => &mut [],
    };
    let border = match &mut given.border {
        Some(Border::Label(name)) => std::slice::from_mut(name),
        Some(Border::Frame(names)) => names,
        _ => &mut [],
    };
    let paired = pairs.iter_mut().flat_map(|(one, other)| [one, other]);
    paired.chain(border)
}

/// Takes a border of several words for the label of the tiles that has those words, if one does.
pub(super) fn join_border(builder: &Builder, given: &mut Settings) {
    fn parts(name: &str) -> impl Iterator<Item = String> {
        words(name, |c| c == '/').map(str::to_lowercase)
    }
    if let Some(Border::Frame(frame)) = &given.border {
        let wanted = || frame.iter().flat_map(|name| parts(name));
        if let Some(name) = builder.names.iter().find(|name| parts(name).eq(wanted())) {
            given.border = Some(Border::Label(name.to_string()));
        }
    }
}

/// Lets `border: 0` name the label `"00"`, where no other label of the tiles is that number.
pub(super) fn respell_numbers(builder: &Builder, given: &mut Settings) {
    if names_in(given).all(|name| builder.names.contains(name.as_str())) {
        return;
    }
    let mut only_spellings = FxHashMap::default();
    for name in &builder.names {
        if let Some(value) = whole_number(name) {
            let entry = only_spellings.entry(value);
            entry.and_modify(|only| *only = None).or_insert(Some(name));
        }
    }
    for name in names_in(given) {
        let only = whole_number(name).and_then(|value| *only_spellings.get(&*value)?);
        if let Some(only) = only {
            *name = only.to_string();
        }
    }
}

/// Whether the case of letters matters in these labels, and whether that is a guess. Where it
/// does not, and they mix cases, all become lower case.
pub(super) fn settle_case(builder: &mut Builder, given: &mut Settings) -> (Case, bool) {
    let stated = given.case;
    let on_tiles = builder.names.iter().map(|name| &**name);
    let in_settings: Vec<&str> = names_in(given).map(|name| name.as_str()).collect();
    if !mixes_case(on_tiles.clone().chain(in_settings)) {
        return (stated.unwrap_or(Case::Ignored), false);
    }
    let is_guessed = stated.is_none() && mixes_case(on_tiles);
    let case = stated.unwrap_or_else(|| match case_matters(builder, given.matching.as_ref()) {
        true => Case::Matters,
        false => Case::Ignored,
    });
    if case == Case::Ignored {
        *builder = lower_case(builder);
        names_in(given).for_each(|name| *name = name.to_lowercase());
    }
    (case, is_guessed)
}
