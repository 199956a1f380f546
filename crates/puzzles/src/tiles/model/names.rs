//! The names of labels, and how often each is used.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::tile::{Label, Tile};

/// The names of labels, each at its label's index.
pub(crate) type Names = IndexSet<Box<str>, FxBuildHasher>;

/// The label with this name, which is added if it is new.
pub(crate) fn intern(names: &mut Names, name: &str) -> Label {
    let known = names.get_index_of(name);
    Label::new(known.unwrap_or_else(|| names.insert_full(name.into()).0))
}

/// How many edges show each label.
pub(crate) fn tally<'a>(tiles: impl IntoIterator<Item = &'a Tile>, labels: usize) -> Vec<usize> {
    let mut counts = vec![0; labels];
    for label in tiles.into_iter().flat_map(|tile| tile.labels()) {
        counts[label.index()] += 1;
    }
    counts
}
