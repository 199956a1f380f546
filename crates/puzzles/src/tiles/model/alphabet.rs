//! The labels of a puzzle: their names, and which of them meet.

use std::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::tiles::format::halves::Halves;
use crate::tiles::format::write::quoted;
use crate::tiles::{Label, Tile};

/// The rule that says which labels may touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Matching {
    /// Each label meets itself.
    #[default]
    Same,
    /// Each label meets the other half of its picture: `3` and `-3`, `A` and `a`, `cat/head` and
    /// `cat/tail`, or `BF` and `BB`. `0` meets itself.
    Halves,
    /// The listed pairs meet, either way round. A label that is not listed meets nothing.
    Pairs(Vec<(String, String)>),
}

impl fmt::Display for Matching {
    /// The value of the `match` setting.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => f.write_str("same"),
            Self::Halves => f.write_str("halves"),
            Self::Pairs(pairs) => {
                let pairs: Vec<_> = pairs
                    .iter()
                    .map(|(a, b)| format!("{}={}", quoted(a), quoted(b)))
                    .collect();
                f.write_str(&pairs.join(" "))
            }
        }
    }
}

/// The names of labels, each at its label's index.
pub(crate) type Names = IndexSet<Box<str>, FxBuildHasher>;

/// The label with this name, which is added if it is new.
pub(crate) fn intern(names: &mut Names, name: &str) -> Label {
    let known = names.get_index_of(name);
    Label::new(known.unwrap_or_else(|| names.insert_full(name.into()).0))
}

/// How many edges show each label.
pub(crate) fn tally(tiles: &[Tile], labels: usize) -> Vec<usize> {
    let mut counts = vec![0; labels];
    for label in tiles.iter().flat_map(|tile| tile.edges()) {
        counts[label.index()] += 1;
    }
    counts
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    pub names: Names,
    pub matching: Matching,
    /// What each label meets, in ascending order.
    pub partners: Vec<SmallVec<[Label; 4]>>,
}

impl Alphabet {
    pub fn new(names: Names, matching: Matching, tiles: &[Tile]) -> Self {
        let mut partners = vec![SmallVec::<[Label; 4]>::new(); names.len()];
        let mut join = |a: usize, b: usize| {
            partners[a].push(Label::new(b));
            partners[b].push(Label::new(a));
        };
        match &matching {
            Matching::Same => (0..names.len()).for_each(|label| join(label, label)),
            Matching::Halves => Halves {
                names: &names,
                counts: &tally(tiles, names.len()),
            }
            .pair(join),
            Matching::Pairs(pairs) => {
                let index = |name: &String| names.get_index_of(name.as_str());
                let shown = pairs.iter().filter_map(|(a, b)| index(a).zip(index(b)));
                shown.for_each(|(a, b)| join(a, b));
            }
        }
        for labels in &mut partners {
            labels.sort_unstable();
            labels.dedup();
        }
        Self {
            names,
            matching,
            partners,
        }
    }
}
