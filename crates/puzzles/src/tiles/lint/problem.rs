//! What looks wrong with a puzzle as it was typed, found without a search.

use std::fmt;

use crate::text::{closest, excerpt};
use crate::tiles::model::alphabet::tally;
use crate::tiles::model::halves::{BLANK, Halves};
use crate::tiles::{Label, Matching, Obstacle, Order, Puzzle, Reading, Setting, Side};

/// How many labels that meet nothing are named one by one.
const MOST_LONE: usize = 8;

/// A sign of a slip. Only an [`Obstacle`] proves that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// A proof that there is no solution.
    Obstacle(Obstacle),
    /// No other edge meets a label.
    Lone {
        /// The name of the label.
        label: String,
        /// The first tile that shows it.
        tile: usize,
        /// The side on which it does.
        side: Side,
        /// The label that it may be a misspelling of.
        near: Option<String>,
    },
    /// This many more labels meet nothing.
    MoreLone(usize),
    /// No border was given or guessed, but this label is a slip or two from making a frame.
    NearFrame(String),
    /// With the edges in this order, this label would make a frame.
    OtherOrder(Order, String),
    /// Equal labels were guessed to meet, but labels such as these two look like halves.
    LikeHalves(String, String),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Obstacle(obstacle) => obstacle.fmt(f),
            Self::Lone {
                label,
                tile,
                side,
                near,
            } => {
                write!(
                    f,
                    "nothing meets `{}` (tile {}, {side} edge)",
                    excerpt(label),
                    tile + 1
                )?;
                match near {
                    Some(near) => write!(f, "; is it a misspelling of `{}`?", excerpt(near)),
                    None => Ok(()),
                }
            }
            Self::MoreLone(labels) => write!(f, "nothing meets {labels} more of the labels"),
            Self::NearFrame(label) => write!(
                f,
                "`{0}` nearly makes a frame; if it is the border, add `border: {0}` to find the slip",
                excerpt(label)
            ),
            Self::OtherOrder(order, label) => write!(
                f,
                "the edges may be in the order {order} ({}), in which `{}` makes a frame; \
                 if so, add `order: {order}`",
                order.in_words(),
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

impl Reading {
    /// The signs of a slip, with a proof that there is no solution last, if there is one.
    pub fn problems(&self) -> Vec<Problem> {
        let puzzle = self.puzzle();
        let name = |label| puzzle.name(label).to_owned();
        let guessed = |setting| self.assumed().contains(&setting);
        let mut problems = Vec::new();
        if let Some((order, label)) = self.framing_order() {
            problems.push(Problem::OtherOrder(order, name(label)));
        } else if guessed(Setting::Border) {
            problems.extend(puzzle.near_frame().map(name).map(Problem::NearFrame));
        }
        if guessed(Setting::Match) && *puzzle.matching() == Matching::Same {
            let mut counts = tally(puzzle.tiles(), puzzle.labels().len());
            if let Some(border) = puzzle.border() {
                counts[border.index()] = 0;
            }
            let example = Halves {
                names: &puzzle.alphabet.names,
                counts: &counts,
            }
            .example();
            problems.extend(example.map(|(a, b)| Problem::LikeHalves(name(a), name(b))));
        }
        let lone = puzzle.lone_edges();
        problems.extend(lone.iter().take(MOST_LONE).map(|&(tile, side)| {
            let label = puzzle.tiles()[tile].edge(side);
            let near = puzzle.misspelling_of(label).map(name);
            Problem::Lone {
                label: name(label),
                tile,
                side,
                near,
            }
        }));
        if lone.len() > MOST_LONE {
            problems.push(Problem::MoreLone(lone.len() - MOST_LONE));
        }
        problems.extend(puzzle.obstacle().map(Problem::Obstacle));
        problems
    }
}

impl Puzzle {
    /// A label that is a slip or two from being the border of a puzzle that has none. Among few
    /// tiles many labels are, so there it must be `0` or meet nothing.
    pub(crate) fn near_frame(&self) -> Option<Label> {
        let slips = if self.tiles().len() < 36 { 1 } else { 2 };
        let likely = |&label: &Label| {
            self.tiles().len() >= 25
                || self.tiles().len() >= 9 && self.name(label) == BLANK
                || self.partners(label).is_empty()
        };
        self.frames()
            .within(slips)
            .find(likely)
            .filter(|_| self.border().is_none())
    }

    /// For each label that no other edge meets, but for the border's, its first tile and side.
    pub(crate) fn lone_edges(&self) -> Vec<(usize, Side)> {
        let counts = tally(self.tiles(), self.labels().len());
        let met = |label: Label| {
            let others = |other: &Label| counts[other.index()] > usize::from(*other == label);
            Some(label) == self.border() || self.partners(label).iter().any(others)
        };
        let mut settled: Vec<_> = self.labels().map(met).collect();
        let edges = (0..self.tiles().len()).flat_map(|tile| Side::ALL.map(|side| (tile, side)));
        let first = |&(tile, side): &(usize, Side)| {
            !std::mem::replace(&mut settled[self.tiles()[tile].edge(side).index()], true)
        };
        edges.filter(first).collect()
    }

    /// The label whose name is nearest to that of `label`, if it is a word and one is near.
    pub(crate) fn misspelling_of(&self, label: Label) -> Option<Label> {
        let word = self.name(label);
        if word.chars().filter(|c| c.is_alphabetic()).count() < 3 {
            return None;
        }
        let others = self
            .labels()
            .filter(|&other| other != label && !self.partners(other).is_empty());
        self.label(closest(word, others.map(|other| self.name(other)))?)
    }
}
