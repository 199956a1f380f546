//! The score of a partial board: roughly the logarithm of the number of ways to finish it, less a
//! price for each mismatch.
//!
//! Let a label be on `left` edges of the unused tiles. Some of those are needed to meet open
//! edges, and `spare` are not. Choosing the ones that are needed has `left! / spare!` ways, and
//! pairing the rest about `sqrt(spare!)`. The product over all labels favours boards that use some
//! labels up early and keep few for the end, where there is little choice. To that each lookahead
//! adds the logarithm of its count.
//!
//! How much each part weighs depends on the *choice*: how many poses can be expected to fit a
//! cell. While there are several, a mismatch is a waste and only the supply for the end matters.
//! Scores are whole numbers, so they add up alike on every processor.

use libm::logf as ln;
use rand::Rng;

use super::difficulty::Difficulty;
use super::patch::Patch;
use crate::random::Random;
use crate::tiles::model::Usage;
use crate::tiles::tuning::beam::{self as tuning, CHOICES, Curve};

/// The score that stands for a factor of e.
pub const UNIT: f32 = 256.0;

/// A row holds `spare` plus this, since more edges can be wanted than there are.
pub const SPARE_BIAS: usize = 10;

/// Higher counts of a lookahead are taken for this one.
pub const MOST_COUNTED: usize = 31;

const AMPLE: f32 = CHOICES[CHOICES.len() - 1];

#[expect(clippy::cast_possible_truncation, reason = "weights are small")]
fn score(logarithm: f32) -> i32 {
    libm::roundf(logarithm * UNIT) as i32
}

/// What the weights of a patch depend on.
#[derive(Debug)]
pub struct Prospects {
    /// For each label, the label under which its `spare` is counted. Labels that meet share one.
    pub accounts: Vec<u16>,
    /// More than any `left`, any `spare` with its bias, and any count of a lookahead.
    pub span: usize,
    /// The worth of laying a tile of a pile that has each number left. Boards that differ only in
    /// which copy lies where are one board, so a supply of many kinds has more ways to end.
    pub copies: Vec<i32>,
    /// The logarithm of the odds against two edges meeting.
    surprise: f32,
    /// The choice at the first cell, and how much of it each cell takes away.
    first_choice: f32,
    choice_lost: f32,
    is_supply_known: bool,
    /// Whether each spare edge must pair up with another, so that an odd one is a mismatch.
    must_pair: bool,
}

impl Prospects {
    pub fn new(patch: &Patch) -> Self {
        let puzzle = patch.kinds.puzzle;
        let mut accounts: Vec<u16> = Vec::with_capacity(patch.labels());
        for (label, partners) in (0..).zip(&patch.partners) {
            let is_blank = |other: u16| Some(other) == patch.blank();
            let mut earlier = partners.iter().filter(|&&it| it < label && !is_blank(it));
            let shared = earlier.next().filter(|_| !is_blank(label));
            accounts.push(shared.map_or(label, |&other| accounts[usize::from(other)]));
        }
        let mut totals = vec![0; patch.labels()];
        for (&account, supply) in accounts.iter().zip(&patch.supply) {
            totals[usize::from(account)] += supply;
        }
        let most = totals.into_iter().max().filter(|_| patch.is_supply_known());

        let Difficulty {
            surprise,
            choice: first_choice,
        } = Difficulty::new(patch);
        let tiles: usize = patch.piles.iter().map(|pile| pile.copies).sum();
        let most_copies = patch
            .piles
            .iter()
            .map(|pile| pile.copies)
            .max()
            .unwrap_or(0);
        let is_closed = puzzle.has_border() || puzzle.topology().wraps();
        Self {
            accounts,
            span: (most.unwrap_or(0) + SPARE_BIAS).max(MOST_COUNTED) + 1,
            copies: (0..=most_copies)
                .map(|left| score(tuning::COPIES * ln(left.max(1) as f32)))
                .collect(),
            surprise,
            first_choice,
            choice_lost: match puzzle.usage() {
                Usage::Any => 0.0,
                _ => first_choice / tiles.max(1) as f32,
            },
            is_supply_known: patch.is_supply_known(),
            must_pair: is_closed && puzzle.usage() == Usage::All && puzzle.missing() == 0,
        }
    }

    /// The choice after `depth` cells. Past the last of [`CHOICES`] it grows as a logarithm.
    pub fn choice(&self, depth: usize) -> f32 {
        match self.first_choice - self.choice_lost * depth as f32 {
            choice if choice > AMPLE => AMPLE + ln(choice / AMPLE),
            choice => choice.max(0.0),
        }
    }

    /// The value of `curve` after `depth` cells.
    pub fn at(&self, curve: &Curve, depth: usize) -> f32 {
        let choice = self.choice(depth).min(AMPLE);
        let high = CHOICES.partition_point(|&knot| knot < choice).max(1);
        let share = (choice - CHOICES[high - 1]) / (CHOICES[high] - CHOICES[high - 1]);
        curve[high - 1] + share * (curve[high] - curve[high - 1])
    }

    /// What laying a tile of each pile adds to the score, whatever the board.
    pub fn favours(&self, patch: &Patch, random: &mut Random) -> Vec<i32> {
        let favour = |pile: usize| {
            let edges = &patch.edges[pile << patch.way_bits][..patch.sides()];
            let is_inner = |label: u16| patch.supply[usize::from(label)] > 0;
            let pairs = (0..edges.len()).flat_map(|nth| (0..nth).map(move |other| (nth, other)));
            let pairs = pairs.filter(|&(a, b)| edges[a] == edges[b] && is_inner(edges[a]));
            // An empty cell is worth most at the end, but its rare label would draw it forward.
            let own = match Some(patch.piles[pile].kind) == patch.kinds.blank {
                true => -tuning::BLANK_EDGE * edges.len() as f32,
                false if !self.is_supply_known => 0.0,
                false => tuning::EQUAL_EDGES * pairs.count() as f32,
            };
            score(own + tuning::NOISE * random.random::<f32>())
                + self.copies[patch.piles[pile].copies]
        };
        (0..patch.piles.len()).map(favour).collect()
    }
}

/// The parts of the score at one depth.
#[derive(Clone, Debug)]
pub struct Weights {
    /// The choice that they were made for.
    pub choice: f32,
    pub mismatch: i32,
    /// The worth of each `left`, and of each `spare` with its bias.
    pub left: Vec<i32>,
    pub spare: Vec<i32>,
    /// What is gained when `left` falls by one from each count.
    pub left_falls: Vec<i32>,
    /// What is gained when `spare` falls by one, and by two.
    pub spare_falls: [Vec<i32>; 2],
    /// The worth of a lookahead's count for the next cell, and for a later one.
    pub near: [i32; MOST_COUNTED + 1],
    pub far: [i32; MOST_COUNTED + 1],
}

impl Weights {
    pub fn new(prospects: &Prospects, depth: usize) -> Self {
        let at = |curve| prospects.at(curve, depth);
        let known = f32::from(prospects.is_supply_known);
        let (of_left, of_spare) = (known * at(&tuning::LEFT), known * at(&tuning::SPARE));
        let odd = score(known * f32::from(prospects.must_pair) * at(&tuning::ODD));

        let (mut left, mut spare) = (vec![0; prospects.span], vec![0; prospects.span]);
        for count in 1..prospects.span {
            left[count] = left[count - 1] + score(of_left * ln(count as f32 + tuning::LEFT_SHIFT));
        }
        let mut paired = 0;
        for (count, worth) in spare.iter_mut().enumerate() {
            *worth = match count.checked_sub(SPARE_BIAS + 1) {
                None => -score(known * tuning::SHORTAGE * (SPARE_BIAS - count) as f32),
                Some(more) => {
                    paired -= score(of_spare * ln(1.0 + more as f32 / tuning::SPARE_SCALE));
                    paired - if more % 2 == 0 { odd } else { 0 }
                }
            };
        }
        let falls = |worth: &[i32], by: usize| -> Vec<i32> {
            let fall = |count: usize| worth[count.saturating_sub(by)] - worth[count];
            (0..worth.len()).map(fall).collect()
        };
        let mut left_falls = falls(&left, 1);
        // Only the border's labels can be wanted when none is left.
        left_falls[0] = -score(known * tuning::ROBBING_BORDER);
        let needless = tuning::NEEDLESS_MISMATCH * (prospects.choice(depth) - AMPLE).max(0.0);
        let lookahead = |weight: f32| {
            std::array::from_fn(|count| score(weight * ln(count as f32 + tuning::NO_FIT)))
        };
        Self {
            choice: prospects.choice(depth),
            mismatch: score(prospects.surprise + at(&tuning::MISMATCH) + needless),
            left_falls,
            spare_falls: [falls(&spare, 1), falls(&spare, 2)],
            left,
            spare,
            near: lookahead(at(&tuning::NEAR)),
            far: lookahead(tuning::FAR),
        }
    }
}

/// A change to new weights, with what that adds to each part of a score.
#[derive(Debug)]
pub struct Reweighing {
    pub weights: Weights,
    left: Vec<i32>,
    spare: Vec<i32>,
    mismatch: i32,
}

impl Reweighing {
    pub fn new(old: &Weights, new: Weights) -> Self {
        let changes =
            |old: &[i32], new: &[i32]| new.iter().zip(old).map(|(new, old)| new - old).collect();
        Self {
            left: changes(&old.left, &new.left),
            spare: changes(&old.spare, &new.spare),
            mismatch: new.mismatch - old.mismatch,
            weights: new,
        }
    }

    /// What it adds to the score of a board. Its `counts` are each `left` and then each `spare`.
    #[inline]
    pub fn change<N: Copy + Into<usize>>(&self, mismatches: u32, counts: &[N]) -> i32 {
        let (left, spare) = counts.split_at(counts.len() / 2);
        let change = |(&left, &spare): (&N, &N)| self.left[left.into()] + self.spare[spare.into()];
        left.iter().zip(spare).map(change).sum::<i32>() - self.mismatch * mismatches.cast_signed()
    }
}
