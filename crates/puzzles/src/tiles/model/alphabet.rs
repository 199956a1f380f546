//! The labels of a puzzle: their names, and which of them meet.

use smallvec::SmallVec;

use super::halves::Halves;
use super::limits::MAX_LABELS;
use super::names::{Names, intern, tally};
use super::tile::{Label, Tile};

/// The rule that says which labels may touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    pub names: Names,
    pub matching: Matching,
    /// What each label meets, in ascending order.
    pub partners: Vec<SmallVec<[Label; 4]>>,
}

impl Alphabet {
    pub fn new<'a>(
        names: Names,
        matching: Matching,
        faces: impl Iterator<Item = &'a Tile>,
    ) -> Self {
        let mut partners = vec![SmallVec::<[Label; 4]>::new(); names.len()];
        let mut join = |a: usize, b: usize| {
            partners[a].push(Label::new(b));
            partners[b].push(Label::new(a));
        };
        match &matching {
            Matching::Same => (0..names.len()).for_each(|label| join(label, label)),
            Matching::Halves => Halves {
                names: &names,
                counts: &tally(faces, names.len()),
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

    /// For each label, whether it is the first of two halves, such as a head.
    pub fn first_halves(&self, counts: &[usize]) -> Vec<bool> {
        let names = &self.names;
        match &self.matching {
            Matching::Same => vec![true; names.len()],
            Matching::Halves => Halves { names, counts }.like_the_first(),
            Matching::Pairs(pairs) => {
                let mut firsts = vec![false; names.len()];
                let listed = pairs
                    .iter()
                    .filter_map(|(first, _)| names.get_index_of(first.as_str()));
                listed.for_each(|label| firsts[label] = true);
                firsts
            }
        }
    }

    /// The same with a partner added for each label that has none, where the rule gives one a
    /// name, and with one listed pair if no label meets any. `counts` has the number of edges that
    /// show each label.
    pub fn completed(&self, counts: &[usize]) -> Self {
        let unmet = (0..self.names.len()).filter(|&label| self.partners[label].is_empty());
        let unmet = unmet.map(Label::new);
        let added: Vec<(Label, String)> = match &self.matching {
            Matching::Same => Vec::new(),
            Matching::Halves => Halves {
                names: &self.names,
                counts,
            }
            .other_halves(unmet),
            Matching::Pairs(pairs) => (pairs.iter())
                .flat_map(|(one, other)| [(one, other), (other, one)])
                .filter_map(|(one, other)| Some((self.names.get_index_of(one.as_str())?, other)))
                .filter(|&(label, _)| self.partners[label].is_empty())
                .map(|(label, other)| (Label::new(label), other.clone()))
                .collect(),
        };
        let mut alphabet = self.clone();
        for (label, name) in added {
            if alphabet.names.len() < MAX_LABELS && !alphabet.names.contains(name.as_str()) {
                let partner = intern(&mut alphabet.names, &name);
                alphabet.partners.push([label].as_slice().into());
                alphabet.partners[label.index()].push(partner);
            }
        }
        if let Matching::Pairs(pairs) = &self.matching
            && alphabet.partners.iter().all(SmallVec::is_empty)
            && alphabet.names.len() + 2 <= MAX_LABELS
        {
            intern(&mut alphabet.names, &pairs[0].0);
            intern(&mut alphabet.names, &pairs[0].1);
            return Self::new(alphabet.names, alphabet.matching, std::iter::empty());
        }
        alphabet
    }
}
