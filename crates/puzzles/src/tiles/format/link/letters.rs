//! Which of the viewer's letters stands for which label.

use crate::tiles::model::{Label, Puzzle};

/// A letter, from 0 for `a`.
pub(super) type Letter = u8;

/// The label that each letter stands for.
pub(super) type Key = [Option<Label>; 26];

/// `a` is grey. The viewer takes a cell of four for empty, and two that touch for a mismatch.
pub(super) const GREY: Letter = 0;
/// The viewer has pictures for 22 more letters.
const LAST: Letter = 22;

/// The values of `motifs_order`. Each has the letter that it uses for `a`, `b`, `c` and so on.
const MOTIF_ORDERS: [(&str, &[u8; 23]); 3] = [
    ("jef", b"aiqwemhpvdlgouckfntbjsr"),
    ("marie", b"abjrfncksgodlthpemuiqvw"),
    ("jblackwood", b"abjrfncksgodlthpemuiqvw"),
];

/// The letter for each label, in which `grey` is the only one that gets `a`. Labels that are
/// letters or numbers from 0 keep their place in the alphabet, if all can.
pub(super) fn letters(puzzle: &Puzzle, grey: Option<Label>) -> Option<Vec<Letter>> {
    own_letters(puzzle, grey).or_else(|| {
        let mut free = 1..=LAST;
        let in_turn = |label| {
            if Some(label) == grey {
                Some(GREY)
            } else {
                free.next()
            }
        };
        puzzle.labels().map(in_turn).collect()
    })
}

fn own_letters(puzzle: &Puzzle, grey: Option<Label>) -> Option<Vec<Letter>> {
    let mut is_taken = [false; LAST as usize + 1];
    let own = |label| {
        let letter = own_letter(puzzle.name(label))?;
        let is_taken = is_taken.get_mut(usize::from(letter))?;
        (!std::mem::replace(is_taken, true)).then_some(letter)
    };
    let mut letters: Vec<_> = puzzle.labels().map(own).collect::<Option<_>>()?;
    match grey {
        Some(grey) if letters[grey.index()] != GREY => return None,
        Some(_) => {}
        None => {
            if let Some(zero) = letters.iter_mut().find(|letter| **letter == GREY) {
                *zero = (1..=LAST).find(|&letter| !is_taken[usize::from(letter)])?;
            }
        }
    }
    Some(letters)
}

fn own_letter(name: &str) -> Option<Letter> {
    match name.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(letter - b'a'),
        _ => name.parse().ok(),
    }
}

/// The keys of the links that are written for `puzzle`, here or by a program that makes 0 grey.
pub(super) fn own_keys(puzzle: &Puzzle) -> impl Iterator<Item = Key> {
    let zero = (puzzle.labels()).find(|&label| own_letter(puzzle.name(label)) == Some(GREY));
    let greys = [puzzle.border().or(zero), None].into_iter();
    greys.filter_map(|grey| {
        let mut key = Key::default();
        for (label, letter) in puzzle.labels().zip(letters(puzzle, grey)?) {
            key[usize::from(letter)] = Some(label);
        }
        Some(key)
    })
}

/// Whether the viewer knows this value of `motifs_order`.
pub(super) fn is_motifs_order(name: &str) -> bool {
    MOTIF_ORDERS.iter().any(|(known, _)| *known == name)
}

/// The key that shows the same pictures under a `motifs_order` as `key` does under none.
pub(super) fn reordered(key: Key, motifs_order: &str) -> Option<Key> {
    let (_, letters) = MOTIF_ORDERS.iter().find(|(it, _)| *it == motifs_order)?;
    let mut other = Key::default();
    for (label, letter) in key.into_iter().zip(*letters) {
        other[usize::from(letter - b'a')] = label;
    }
    Some(other)
}
