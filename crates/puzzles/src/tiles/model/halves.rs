//! How people write the two halves of a picture. All labels of a puzzle share one notation,
//! which is the one that pairs up most of its edges.

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::names::Names;
use super::tile::Label;
use crate::sorting::ColdSort;

/// The label of an edge with no picture, which meets itself.
pub(crate) const BLANK: &str = "0";
/// The most spellings of one half, which keeps the table of partners small.
const SPELLINGS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation<'a> {
    /// `3` and `-3`, `+cat` and `-cat`, `cat+` and `cat-`, `A` and `A'`, `3` and `(3)`.
    Sign,
    /// `cat/head` and `cat/tail`.
    Slash,
    /// `A` and `a`.
    Case,
    /// `cat-head` and `cat-tail`, with any other mark or a space between the parts, or
    /// `cat (head)` and `cat (tail)`.
    Joined,
    /// `top cat` and `tail cat`: the same with the half first.
    JoinedHalfFirst,
    /// These two endings, as in `BF` and `BB`, or `cathead` and `cattail`.
    Endings([&'a str; 2]),
    /// These two beginnings, as in `FB` and `BB`, or `top-red` and `end-red`.
    Beginnings([&'a str; 2]),
}

/// A label in two parts.
#[derive(Debug)]
struct Half<'a> {
    picture: Cow<'a, str>,
    half: &'a str,
}

impl<'a> Notation<'a> {
    /// The notations that mean halves even where no setting says so.
    pub const PLAIN: [Self; 3] = [Self::Sign, Self::Slash, Self::Case];

    fn split(self, name: &'a str) -> Option<Half<'a>> {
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
            Self::Joined => {
                let (picture, _) = name.trim_end_matches(is_mark).rsplit_once(is_mark)?;
                (picture, name[picture.len()..].trim_start_matches(is_mark))
            }
            Self::JoinedHalfFirst => {
                let (_, picture) = name.trim_start_matches(is_mark).split_once(is_mark)?;
                (picture, &name[..name.len() - picture.len()])
            }
            Self::Endings(two) => two
                .into_iter()
                .find_map(|half| Some((name.strip_suffix(half)?, half)))?,
            Self::Beginnings(two) => two
                .into_iter()
                .find_map(|half| Some((name.strip_prefix(half)?, half)))?,
        };
        (!picture.is_empty() && !half.is_empty()).then_some(Half {
            picture: picture.into(),
            half,
        })
    }
}

fn is_mark(c: char) -> bool {
    !c.is_alphanumeric()
}

fn signed(name: &str) -> (&str, &str) {
    let minus = name
        .strip_prefix(['-', '~', '!'])
        .or(name.strip_suffix(['-', '\'', '′', '’']));
    let bracketed = || name.strip_prefix('(')?.strip_suffix(')');
    match minus.or_else(bracketed) {
        Some(picture) => (picture, "-"),
        None => (
            name.strip_prefix('+')
                .or(name.strip_suffix('+'))
                .unwrap_or(name),
            "+",
        ),
    }
}

/// The names of a puzzle's labels, and how many edges show each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halves<'a> {
    pub names: &'a Names,
    pub counts: &'a [usize],
}

impl<'a> Halves<'a> {
    /// Calls `join` with each two labels that meet.
    pub fn pair(self, mut join: impl FnMut(usize, usize)) {
        if let Some(blank) = self.names.get_index_of(BLANK) {
            join(blank, blank);
        }
        self.pair_in(self.notation(), join);
    }

    /// The notation of these labels.
    pub fn notation(self) -> Notation<'a> {
        let all = self.pictured_edges();
        let mut best = (0, Notation::Sign);
        for notation in Notation::PLAIN {
            let paired = self.paired_edges(notation);
            if paired == all {
                return notation;
            } else if paired > best.0 {
                best = (paired, notation);
            }
        }
        // The others could fit a few labels by chance, as `-1` and `-4` begin alike.
        let is_signed = |name: &str| name.len() > 1 && name.starts_with(['-', '+']);
        if !self.names.iter().any(|name| is_signed(name)) {
            let endings =
                self.two_affixes(|name| name.char_indices().rev().map(|(at, _)| &name[at..]));
            let beginnings = self.two_affixes(|name| {
                name.char_indices()
                    .map(|(at, c)| &name[..at + c.len_utf8()])
            });
            let others = [
                Some(Notation::Joined),
                endings.map(Notation::Endings),
                beginnings.map(Notation::Beginnings),
                Some(Notation::JoinedHalfFirst),
            ];
            for notation in others.into_iter().flatten() {
                let paired = self.paired_edges(notation);
                if paired > best.0 && 2 * paired > all {
                    best = (paired, notation);
                }
            }
        }
        best.1
    }

    /// How many edges are not blank.
    pub fn pictured_edges(self) -> usize {
        self.pictured().map(|(label, _)| self.counts[label]).sum()
    }

    /// How many edges get a partner in a notation.
    pub fn paired_edges(self, notation: Notation<'a>) -> usize {
        let mut paired = vec![false; self.names.len()];
        self.pair_in(notation, |a, b| (paired[a], paired[b]) = (true, true));
        self.counts
            .iter()
            .zip(paired)
            .map(|(&count, paired)| count * usize::from(paired))
            .sum()
    }

    /// Two labels that make a picture, if the labels are words and three quarters of the edges
    /// look like halves. A single picture must be all there is, and have a mark between its parts.
    pub fn example(self) -> Option<(Label, Label)> {
        self.pictured()
            .find(|(_, name)| name.contains(char::is_alphabetic))?;
        let notation = self.notation();
        let mut pairs = Vec::new();
        self.pair_in(notation, |one, other| {
            pairs.push((Label::new(one), Label::new(other)))
        });
        let (paired, all) = (self.paired_edges(notation), self.pictured_edges());
        let is_plain = match pairs.len() {
            0 => false,
            1 => paired == all && notation == Notation::Joined,
            _ => 4 * paired >= 3 * all,
        };
        is_plain.then(|| pairs[0])
    }

    /// For each label, whether it is the same half of its picture as the first label is of its own.
    pub fn like_the_first(self) -> Vec<bool> {
        let notation = self.notation();
        let half = |name| notation.split(name).map(|it| it.half);
        let first = self.pictured().find_map(|(_, name)| half(name));
        self.names.iter().map(|name| half(name) == first).collect()
    }

    /// A name for the other half of each of `labels`, in the way in which other halves are written.
    pub fn other_halves(self, labels: impl Iterator<Item = Label>) -> Vec<(Label, String)> {
        let notation = self.notation();
        let mut opposites = FxHashMap::default();
        self.pair_in(notation, |one, other| {
            let half = |label: usize| notation.split(&self.names[label]).map(|it| it.half);
            if let Some((one, other)) = half(one).zip(half(other)) {
                opposites.entry(one).or_insert(other);
                opposites.entry(other).or_insert(one);
            }
        });
        let other_half = |label: Label| {
            let name = &*self.names[label.index()];
            let Half { picture, half } = notation.split(name).filter(|_| name != BLANK)?;
            let other = match notation {
                Notation::Sign if half == "-" => picture.into(),
                Notation::Sign => format!("-{picture}"),
                Notation::Case if half == "upper" => picture.into(),
                Notation::Case => name.to_uppercase(),
                Notation::Beginnings(_) | Notation::JoinedHalfFirst => {
                    format!("{}{picture}", opposites.get(half)?)
                }
                _ => format!("{}{}", name.strip_suffix(half)?, opposites.get(half)?),
            };
            Some((label, other))
        };
        labels.filter_map(other_half).collect()
    }

    fn pictured(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let labels = self.names.iter().map(|name| &**name).enumerate();
        labels.filter(move |&(label, name)| self.counts[label] > 0 && name != BLANK)
    }

    /// Where a picture has a third half, the rarest is taken for a slip and meets nothing.
    fn pair_in(self, notation: Notation<'a>, mut join: impl FnMut(usize, usize)) {
        let mut halves = Vec::with_capacity(self.names.len());
        halves.extend(
            self.pictured()
                .filter_map(|(label, name)| Some((notation.split(name)?, label))),
        );
        halves.sort_unstable_by(|(a, one), (b, other)| {
            let rank = |&label: &usize| (Reverse(self.counts[label]), label);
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

    /// The two commonest characters at one end of the names, each grown inwards for as long as
    /// the names that have it agree. `affixes` gives the ends of a name from the shortest.
    fn two_affixes<I: Iterator<Item = &'a str>>(
        self,
        affixes: impl Fn(&'a str) -> I,
    ) -> Option<[&'a str; 2]> {
        let proper =
            |name: &'a str| affixes(name).take_while(move |affix| affix.len() < name.len());
        let mut names: Vec<_> = self
            .pictured()
            .filter_map(|(label, name)| Some((proper(name).next()?, label, name)))
            .collect();
        names.cold_sort();
        let edges = |group: &[(_, usize, _)]| group.iter().map(|it| self.counts[it.1]).sum();
        let groups = names.chunk_by(|a, b| a.0 == b.0);
        let mut groups: Vec<(usize, _)> = groups.map(|it| (edges(it), it)).collect();
        groups.cold_sort_by_key(|&(edges, _)| Reverse(edges));
        let shared = |group: &[(&'a str, usize, &'a str)]| {
            let first = || proper(group[0].2);
            let agreeing = |name| {
                first()
                    .zip(proper(name))
                    .take_while(|(a, b)| a == b)
                    .count()
            };
            first()
                .take(group.iter().map(|it| agreeing(it.2)).min()?)
                .last()
        };
        Some([shared(groups.first()?.1)?, shared(groups.get(1)?.1)?])
    }
}
