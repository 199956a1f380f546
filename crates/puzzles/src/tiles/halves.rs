//! How people write the two halves of a picture. All labels of a puzzle share one notation,
//! which is the one that pairs up most of its edges.

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Label;
use super::alphabet::Names;

/// The label of an edge with no picture, which meets itself.
pub(super) const BLANK: &str = "0";

/// The most spellings of one half, which keeps the table of partners small.
const SPELLINGS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `3` and `-3`, `+cat` and `-cat`, `cat+` and `cat-`, `A` and `A'`.
    Sign,
    /// `cat/head` and `cat/tail`.
    Slash,
    /// `A` and `a`.
    Case,
    /// `cat-head` and `cat-tail`, with any other mark or a space between the parts.
    Joined,
    /// `BF` and `BB`, `redTop` and `redEnd`, `12a` and `12b`.
    Suffix,
    /// `FB` and `BB`, `top-red` and `end-red`.
    Prefix,
}

/// A label in two parts.
#[derive(Debug)]
pub(super) struct Half<'a> {
    pub picture: Cow<'a, str>,
    pub half: &'a str,
}

impl Notation {
    /// The notations that mean halves even where no setting says so.
    pub const PLAIN: [Self; 3] = [Self::Sign, Self::Slash, Self::Case];
    const ALL: [Self; 6] = [
        Self::Sign,
        Self::Slash,
        Self::Case,
        Self::Joined,
        Self::Suffix,
        Self::Prefix,
    ];

    pub fn split(self, name: &str) -> Option<Half<'_>> {
        let is_mark = |c: char| !c.is_alphanumeric();
        let (picture, half) = match self {
            Self::Sign => signed(name),
            Self::Slash => name.rsplit_once('/')?,
            Self::Case => {
                let first = name
                    .chars()
                    .find(|c| c.is_uppercase() || c.is_lowercase())?;
                return Some(Half {
                    picture: name.to_lowercase().into(),
                    half: if first.is_uppercase() {
                        "upper"
                    } else {
                        "lower"
                    },
                });
            }
            Self::Joined => name.rsplit_once(is_mark)?,
            Self::Suffix => name.split_at(seams(name).last()?),
            Self::Prefix => match name.split_once(is_mark) {
                Some((half, picture)) => (picture, half),
                None => name
                    .split_at_checked(seams(name).next()?)
                    .map(|(a, b)| (b, a))?,
            },
        };
        (!picture.is_empty() && !half.is_empty()).then_some(Half {
            picture: picture.into(),
            half,
        })
    }

    /// Calls `join` with each two labels that make a picture. Where a picture has a third half,
    /// the rarest is taken for a slip and meets nothing.
    fn pair(self, names: &Names, counts: &[usize], mut join: impl FnMut(usize, usize)) {
        let mut halves = Vec::with_capacity(names.len());
        let shown = |&(label, name): &(usize, &str)| counts[label] > 0 && name != BLANK;
        let labels = names.iter().map(|name| &**name).enumerate().filter(shown);
        halves.extend(labels.filter_map(|(label, name)| Some((self.split(name)?, label))));
        halves.sort_unstable_by(|(a, one), (b, other)| {
            let rank = |&label: &usize| (Reverse(counts[label]), label);
            a.picture.cmp(&b.picture).then(rank(one).cmp(&rank(other)))
        });
        for picture in halves.chunk_by(|(a, _), (b, _)| a.picture == b.picture) {
            let first = picture[0].0.half;
            let Some((second, _)) = picture.iter().find(|(label, _)| label.half != first) else {
                continue;
            };
            // A half can have several spellings, such as `3` and `+3`.
            let spellings = |half| {
                picture
                    .iter()
                    .filter(move |(label, _)| label.half == half)
                    .take(SPELLINGS)
            };
            for (_, one) in spellings(first) {
                spellings(second.half).for_each(|(_, other)| join(*one, *other));
            }
        }
    }

    /// How many edges get a partner in this notation.
    pub fn paired_edges(self, names: &Names, counts: &[usize]) -> usize {
        let mut paired = vec![false; names.len()];
        self.pair(names, counts, |a, b| (paired[a], paired[b]) = (true, true));
        counts
            .iter()
            .zip(paired)
            .map(|(&count, paired)| count * usize::from(paired))
            .sum()
    }

    /// The notation of these labels.
    pub fn of(names: &Names, counts: &[usize]) -> Self {
        let all = pictured_edges(names, counts);
        let mut best = (0, Self::Sign);
        for notation in Self::ALL {
            let paired = notation.paired_edges(names, counts);
            if paired > best.0 {
                best = (paired, notation);
            }
            // A slip or two must not send the search on to a notation that fits by chance.
            if paired == all || Self::PLAIN.contains(&notation) && 4 * paired >= 3 * all {
                break;
            }
        }
        best.1
    }
}

/// How many edges are not blank.
pub(super) fn pictured_edges(names: &Names, counts: &[usize]) -> usize {
    counts.iter().sum::<usize>() - names.get_index_of(BLANK).map_or(0, |blank| counts[blank])
}

/// Calls `join` with each two labels that meet as halves.
pub(super) fn pair(names: &Names, counts: &[usize], mut join: impl FnMut(usize, usize)) {
    if let Some(blank) = names.get_index_of(BLANK) {
        join(blank, blank);
    }
    Notation::of(names, counts).pair(names, counts, join);
}

/// Two halves of one picture, if all labels but the border are in two parts, the second or the
/// first of which is one of two.
pub(super) fn two_part_example(
    names: &Names,
    mut counts: Vec<usize>,
    border: Option<Label>,
) -> Option<(Label, Label)> {
    if let Some(border) = border {
        counts[border.index()] = 0;
    }
    let notation = Notation::of(names, &counts);
    let (mut pairs, mut halves) = (Vec::new(), FxHashSet::default());
    notation.pair(names, &counts, |one, other| {
        halves.extend([one, other].map(|label| notation.split(&names[label]).map(|it| it.half)));
        pairs.push((Label::new(one), Label::new(other)));
    });
    let whole = notation.paired_edges(names, &counts) == pictured_edges(names, &counts);
    let wordy = names.iter().any(|name| name.contains(char::is_alphabetic));
    (whole && wordy && halves.len() == 2 && pairs.len() > 1).then(|| pairs[0])
}

/// A name for the other half of `label`, in the way in which other halves are written.
pub(super) fn other_half(names: &Names, counts: &[usize], label: Label) -> Option<String> {
    let (name, notation) = (&*names[label.index()], Notation::of(names, counts));
    let Half { picture, half } = notation.split(name).filter(|_| name != BLANK)?;
    let mut opposite = None;
    notation.pair(names, counts, |one, other| {
        let [one, other] =
            [one, other].map(|label| notation.split(&names[label]).map(|it| it.half));
        opposite = opposite
            .or(other.filter(|_| one == Some(half)))
            .or(one.filter(|_| other == Some(half)));
    });
    Some(match notation {
        Notation::Sign if half == "-" => picture.into(),
        Notation::Sign => format!("-{picture}"),
        Notation::Case if half == "upper" => picture.into(),
        Notation::Case => name.to_uppercase(),
        Notation::Prefix => format!("{}{}", opposite?, name.strip_prefix(half)?),
        _ => format!("{}{}", name.strip_suffix(half)?, opposite?),
    })
}

fn signed(name: &str) -> (&str, &str) {
    let minus = name
        .strip_prefix(['-', '~', '!'])
        .or(name.strip_suffix(['-', '\'', '′', '’']));
    match minus {
        Some(picture) => (picture, "-"),
        None => (
            name.strip_prefix('+')
                .or(name.strip_suffix('+'))
                .unwrap_or(name),
            "+",
        ),
    }
}

/// Where a name with no mark in it may divide: between two characters if it has no more, and
/// else before a capital or where digits begin or end.
fn seams(name: &str) -> impl Iterator<Item = usize> {
    let short = name.chars().count() == 2;
    let pairs = name.chars().zip(name.char_indices().skip(1));
    pairs.filter_map(move |(before, (at, c))| {
        (short || c.is_uppercase() || c.is_numeric() != before.is_numeric()).then_some(at)
    })
}
