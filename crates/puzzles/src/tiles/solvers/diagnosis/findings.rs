//! What a diagnosis has found, put in order.

use std::collections::BTreeMap;
use std::fmt;

use super::change::Change;
use super::near::Cures;
use super::odds::Odds;
use crate::tiles::format::Rereading;
use crate::tiles::lint::Slip;
use crate::tiles::tuning::diagnosis::{ALONE_BONUS, ENOUGH_CHANCE, MOST_PAIRS, MOST_TILES};

/// What would give a puzzle a solution. In each list of changes the likeliest comes first.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The other readings of the file that have a solution.
    pub readings: Vec<Rereading>,
    /// The few tiles to look at again, which sum up the slips and the mirrored tiles.
    pub doubts: Vec<Doubt>,
    /// The single edges whose change gives a solution.
    pub slips: Vec<Slip>,
    /// The likeliest pairs of edges whose change gives a solution. Where one change is enough,
    /// they are only looked for if that is quick.
    pub double_slips: Vec<[Slip; 2]>,
    /// The tiles that give a solution if they are typed the other way round.
    pub mirrored: Vec<usize>,
    /// Pairs of identical tiles, of which one may have been typed in place of another.
    pub twins: Vec<[usize; 2]>,
    /// The changes that make the edges add up where they did not, but whose search was too long.
    pub suspects: Vec<Slip>,
}

/// A tile that may have been typed wrongly.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doubt {
    /// The tile's position in [`Puzzle::tiles`](crate::tiles::Puzzle::tiles).
    pub tile: usize,
    /// The chance that it was, if one of the changes that were found is right. It is an estimate.
    pub chance: f64,
    /// The likeliest slip on it, or `None` if it is likelier to be typed the other way round.
    pub slip: Option<Slip>,
    /// Whether that is enough for a solution, with no second slip.
    pub alone: bool,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.slip {
            Some(slip) if self.alone => write!(f, "{slip}"),
            Some(slip) => write!(f, "{slip}, together with a second slip"),
            None => write!(
                f,
                "tile {}: its edges typed the other way round",
                self.tile + 1
            ),
        }
    }
}

impl Diagnosis {
    /// Whether the twins are so few that one may have been typed by mistake.
    pub fn has_suspicious_twins(&self) -> bool {
        are_suspicious(&self.twins)
    }

    /// Ranks the `cures`, and the changes that are still `open`.
    pub(super) fn new(odds: &Odds, cures: Cures, open: Vec<Change>) -> Self {
        let alone = |change| cures.contains_key(&[change; 2]);
        // Sorted, so that the sums do not depend on the order of a hash table.
        let weighed = ranked(
            cures
                .iter()
                .map(|(&cure, boards)| (cure, boards * odds.of(cure))),
        );
        let (mut changes, mut tiles) = (BTreeMap::new(), BTreeMap::new());
        for &([one, other], weight) in &weighed {
            let [first, second] = [one, other].map(|change| change.target().0);
            add(&mut changes, [one, other], weight);
            add(&mut tiles, [first, second], weight);
        }
        let (changes, tiles) = (ranked(changes), ranked(tiles));
        let mut left: Vec<_> = weighed.iter().collect();
        let total: f64 = left.iter().map(|it| it.1).sum();
        let doubts = tiles
            .into_iter()
            .take(MOST_TILES)
            .map_while(|(tile, weight)| {
                (left.iter().map(|it| it.1).sum::<f64>() > (1.0 - ENOUGH_CHANCE) * total)
                    .then_some(())?;
                left.retain(|(cure, _)| cure.iter().all(|change| change.target().0 != tile));
                let mut own = changes
                    .iter()
                    .filter(|(change, _)| change.target().0 == tile);
                // A change that is enough by itself is easier to check, so it is named unless it is far behind.
                let &(likeliest, most) = own.clone().next()?;
                let enough =
                    own.find(|&&(change, weight)| alone(change) && weight * ALONE_BONUS >= most);
                let change = enough.map_or(likeliest, |it| it.0);
                Some(Doubt {
                    tile,
                    chance: weight / total,
                    slip: odds.slip(change),
                    alone: alone(change),
                })
            });
        let singles = changes
            .iter()
            .map(|it| it.0)
            .filter(|&change| alone(change));
        let mirrored = singles
            .clone()
            .filter(|it| matches!(it, Change::Mirror(..)));
        let pairs = weighed
            .iter()
            .filter(|([one, other], _)| one != other)
            .take(MOST_PAIRS);
        let open = ranked(
            open.into_iter()
                .map(|change| (change, odds.of([change; 2]))),
        );
        Self {
            doubts: doubts.collect(),
            slips: singles.filter_map(|change| odds.slip(change)).collect(),
            double_slips: pairs
                .filter_map(|&([a, b], _)| Some([odds.slip(a)?, odds.slip(b)?]))
                .collect(),
            mirrored: mirrored.map(|change| change.target().0).collect(),
            suspects: open
                .into_iter()
                .filter_map(|(change, _)| odds.slip(change))
                .collect(),
            ..Self::default()
        }
    }
}

/// A set with more than two pairs of twins has them by design.
pub(super) fn are_suspicious(twins: &[[usize; 2]]) -> bool {
    (1..=2).contains(&twins.len())
}

/// Adds `weight` to each of two keys, or once if they are one.
fn add<K: Ord + Copy>(sums: &mut BTreeMap<K, f64>, [one, other]: [K; 2], weight: f64) {
    *sums.entry(one).or_default() += weight;
    if other != one {
        *sums.entry(other).or_default() += weight;
    }
}

/// The heaviest first, and of equals the least.
pub(super) fn ranked<T: Ord>(items: impl IntoIterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    items
}
