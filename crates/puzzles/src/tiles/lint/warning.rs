//! What looks wrong with a puzzle as it was typed.

use std::fmt;

use rustc_hash::FxHashMap;

use super::contradiction::Contradiction;
use super::edge::Edge;
use crate::text::{closest, excerpt};
use crate::tiles::compile::Kinds;
use crate::tiles::model::halves::BLANK;
use crate::tiles::model::{Label, Puzzle, Usage};
use crate::tiles::tuning::guess::{
    TILES_FOR_A_FRAME_OF_0, TILES_FOR_A_NEAR_FRAME, TILES_FOR_A_REPEAT, TILES_FOR_TWO_SLIPS,
};

/// How many labels that meet nothing are named one by one.
const MOST_LONE: usize = 8;

/// A sign of a typing mistake. Only a [`Contradiction`] proves that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A proof that there is no solution.
    Contradiction(Contradiction),
    /// No other edge meets a label.
    #[non_exhaustive]
    Lone {
        /// The name of the label.
        label: String,
        /// The first edge that shows it.
        edge: Edge,
        /// The label that it may be a misspelling of.
        near: Option<String>,
    },
    /// This tile is typed exactly as the one before it, in a set that has no other two alike.
    Repeated(usize),
    /// This many more labels meet nothing.
    MoreLone(usize),
    /// No border was given or guessed, but this label is a slip or two from making a frame.
    NearFrame(String),
    /// With the edges in another order, a label would make a frame.
    #[non_exhaustive]
    OtherOrder {
        /// The order, such as `NSWE`.
        order: String,
        /// The same in words.
        in_words: String,
        /// The name of the label.
        label: String,
    },
    /// Equal labels were guessed to meet, but labels such as these two look like halves.
    LikeHalves(String, String),
}

impl Warning {
    /// The labels that meet nothing, a repeated tile, and then a contradiction if there is one.
    /// The warnings about what was guessed come from the [`Reading`](crate::tiles::Reading).
    pub fn find(puzzle: &Puzzle) -> Vec<Self> {
        let name = |label| puzzle.name(label).to_owned();
        let mut lone = lone_labels(puzzle);
        let firsts =
            Edge::all(puzzle).filter(|(_, label)| std::mem::take(&mut lone[label.index()]));
        let firsts: Vec<_> = firsts.collect();
        let named = firsts
            .iter()
            .take(MOST_LONE)
            .map(|&(edge, label)| Self::Lone {
                label: name(label),
                edge,
                near: misspelling_of(puzzle, label).map(name),
            });
        let more = (firsts.len() > MOST_LONE).then(|| Self::MoreLone(firsts.len() - MOST_LONE));
        let contradiction = Contradiction::find(puzzle).map(Self::Contradiction);
        let repeated = Self::repeated(puzzle);
        named
            .chain(more)
            .chain(repeated)
            .chain(contradiction)
            .collect()
    }

    /// Many sets have twins by design, but few have just one pair, listed together and turned alike.
    fn repeated(puzzle: &Puzzle) -> Option<Self> {
        let tiles = puzzle.tiles();
        let tile = 1 + tiles.windows(2).position(|two| two[0] == two[1])?;
        let usual = puzzle.usage() == Usage::All && tiles.len() >= TILES_FOR_A_REPEAT;
        (usual && twins(puzzle) == [[tile - 1, tile]]).then_some(Self::Repeated(tile))
    }

    /// A label that is a slip or two from being the border of a puzzle that has none. Among few
    /// tiles many labels are, so there it must be `0` or meet nothing.
    pub(crate) fn near_frame(puzzle: &Puzzle) -> Option<Self> {
        let tiles = puzzle.tiles().len();
        let likely = |&label: &Label| {
            tiles >= TILES_FOR_A_NEAR_FRAME
                || tiles >= TILES_FOR_A_FRAME_OF_0 && puzzle.name(label) == BLANK
                || puzzle.partners(label).is_empty()
        };
        let slips = 1 + usize::from(tiles >= TILES_FOR_TWO_SLIPS);
        let mut labels = puzzle.border_finder().within(slips);
        let label = labels.find(likely).filter(|_| !puzzle.has_border())?;
        Some(Self::NearFrame(puzzle.name(label).into()))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Contradiction(contradiction) => contradiction.fmt(f),
            Self::Lone { label, edge, near } => {
                write!(f, "nothing meets `{}` ({edge})", excerpt(label))?;
                match near {
                    Some(near) => write!(f, "; is it a misspelling of `{}`?", excerpt(near)),
                    None => Ok(()),
                }
            }
            Self::Repeated(tile) => write!(
                f,
                "tiles {tile} and {} are the same; was one typed twice?",
                tile + 1
            ),
            Self::MoreLone(labels) => write!(f, "nothing meets {labels} more of the labels"),
            Self::NearFrame(label) => write!(
                f,
                "`{0}` nearly makes a frame; if it is the border, add `border: {0}` to find the slip",
                excerpt(label)
            ),
            Self::OtherOrder {
                order,
                in_words,
                label,
            } => write!(
                f,
                "the edges may be in the order {order} ({in_words}), in which `{}` makes a frame; \
                 if so, add `order: {order}`",
                excerpt(label)
            ),
            Self::LikeHalves(one, other) => write!(
                f,
                "`{}` and `{}` look like two halves; if they are, add `match: halves`",
                excerpt(one),
                excerpt(other)
            ),
        }
    }
}

/// For each label, whether it is not the border's and no other edge meets it.
pub(crate) fn lone_labels(puzzle: &Puzzle) -> Vec<bool> {
    let counts = puzzle.label_counts();
    let lone = |label: Label| {
        // An edge can meet itself only on another copy of its tile.
        let own = |other: &Label| usize::from(*other == label && puzzle.usage() != Usage::Any);
        !(puzzle.partners(label).iter()).any(|other| counts[other.index()] > own(other))
    };
    let mut lone: Vec<_> = puzzle.labels().map(lone).collect();
    puzzle
        .border_labels()
        .for_each(|label| lone[label.index()] = false);
    lone
}

/// The label whose name is nearest to that of `label`, if it is a word and one is near.
pub(crate) fn misspelling_of(puzzle: &Puzzle, label: Label) -> Option<Label> {
    let word = puzzle.name(label);
    if word.chars().filter(|c| c.is_alphabetic()).count() < 3 {
        return None;
    }
    let others = (puzzle.labels()).filter(|&it| it != label && !puzzle.partners(it).is_empty());
    puzzle.label(closest(word, others.map(|other| puzzle.name(other)))?)
}

/// Each tile that can look like an earlier one in every way, after the first such tile.
pub(crate) fn twins(puzzle: &Puzzle) -> Vec<[usize; 2]> {
    let (kinds, mut firsts) = (Kinds::new(puzzle, None).of_tile, FxHashMap::default());
    let pairs = (0..kinds.len()).map(|tile| [*firsts.entry(kinds[tile]).or_insert(tile), tile]);
    pairs.filter(|[first, tile]| first != tile).collect()
}
