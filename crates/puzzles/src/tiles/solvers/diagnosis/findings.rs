//! What a diagnosis has found, put in order.

use std::cmp::{Ordering, Reverse};
use std::fmt;

use rustc_hash::FxHashMap;

use super::change::Change;
use super::cures::{Cure, Cures};
use super::odds::Odds;
use crate::sorting::ColdSort;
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
        // A set with more than two pairs has them by design.
        (1..=2).contains(&self.twins.len())
    }

    /// Ranks the `cures`. The changes that are still `open` are in order already.
    pub(super) fn new(odds: &Odds, cures: &Cures, open: &[Change]) -> Self {
        let ranking = Ranking::new(odds, cures);
        let changes = ranking.changes.iter().map(|it| it.0);
        let singles = changes.filter(|&change| ranking.is_enough(change));
        let is_mirror = |change: &Change| matches!(change, Change::Mirror(..));
        let both = |([one, other], _): (Cure, f64)| Some([odds.slip(one)?, odds.slip(other)?]);
        let pairs = ranking.likeliest_pairs();
        Self {
            doubts: ranking.doubts(odds),
            slips: singles.clone().filter_map(|it| odds.slip(it)).collect(),
            double_slips: pairs.into_iter().filter_map(both).collect(),
            mirrored: singles.filter(is_mirror).map(Change::tile).collect(),
            suspects: open.iter().filter_map(|&it| odds.slip(it)).collect(),
            ..Self::default()
        }
    }
}

/// A weight is the odds that a cure undoes what really went wrong, or the sum of that over the
/// cures that have some change or some tile.
struct Ranking<'a> {
    cures: &'a Cures,
    weighed: Vec<(Cure, f64)>,
    /// These two have the heaviest first.
    changes: Vec<(Change, f64)>,
    tiles: Vec<(usize, f64)>,
}

impl<'a> Ranking<'a> {
    fn new(odds: &Odds, cures: &'a Cures) -> Self {
        let weigh = |(&cure, &solutions): (&Cure, &f64)| (cure, solutions * odds.of(cure));
        let weighed = Vec::from_iter(cures.iter().map(weigh));
        let mut changes = FxHashMap::<Change, f64>::default();
        let mut tiles = FxHashMap::<usize, f64>::default();
        for &([one, other], weight) in &weighed {
            *changes.entry(one).or_default() += weight;
            *tiles.entry(one.tile()).or_default() += weight;
            if other != one {
                *changes.entry(other).or_default() += weight;
            }
            if other.tile() != one.tile() {
                *tiles.entry(other.tile()).or_default() += weight;
            }
        }
        Self {
            cures,
            weighed,
            changes: ranked(changes),
            tiles: ranked(tiles),
        }
    }

    /// Whether a change gives a solution with no second one.
    fn is_enough(&self, change: Change) -> bool {
        self.cures.contains_key(&[change; 2])
    }

    /// The likeliest tiles, until the cures that change none of them are unlikely.
    fn doubts(&self, odds: &Odds) -> Vec<Doubt> {
        let sum = |cures: &[(Cure, f64)]| cures.iter().map(|it| it.1).sum::<f64>();
        let (mut doubts, mut left, total) = (Vec::new(), self.weighed.clone(), sum(&self.weighed));
        for &(tile, weight) in self.tiles.iter().take(MOST_TILES) {
            let is_needed = sum(&left) > (1.0 - ENOUGH_CHANCE) * total;
            let Some(change) = self.change_to_name(tile).filter(|_| is_needed) else {
                break;
            };
            left.retain(|([one, other], _)| one.tile() != tile && other.tile() != tile);
            doubts.push(Doubt {
                tile,
                chance: weight / total,
                slip: odds.slip(change),
                alone: self.is_enough(change),
            });
        }
        doubts
    }

    /// A change that is enough by itself is easier to check, so it is named unless it is far behind.
    fn change_to_name(&self, tile: usize) -> Option<Change> {
        let mut own = self.changes.iter().filter(|it| it.0.tile() == tile);
        let &(likeliest, most) = own.clone().next()?;
        let enough = own.find(|it| self.is_enough(it.0) && it.1 * ALONE_BONUS >= most);
        Some(enough.map_or(likeliest, |it| it.0))
    }

    /// There can be thousands of pairs, so they are not all sorted.
    fn likeliest_pairs(&self) -> Vec<(Cure, f64)> {
        let mut pairs = Vec::new();
        for pair in self.weighed.iter().filter(|(cure, _)| cure[0] != cure[1]) {
            let place = pairs.partition_point(|it| heavier_first(it, pair).is_lt());
            pairs.insert(place, *pair);
            pairs.truncate(MOST_PAIRS);
        }
        pairs
    }
}

/// The heaviest first, and of equals the least.
pub(super) fn ranked<T: Ord>(items: impl IntoIterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut items = Vec::from_iter(items);
    items.cold_sort_by(heavier_first);
    items
}

/// Weights are compared to some ten digits, since the last ones depend on the order of a sum.
fn heavier_first<T: Ord>(one: &(T, f64), other: &(T, f64)) -> Ordering {
    let rounded = |weight: f64| Reverse(weight.to_bits().saturating_add(1 << 19) >> 20);
    (rounded(one.1), &one.0).cmp(&(rounded(other.1), &other.0))
}
