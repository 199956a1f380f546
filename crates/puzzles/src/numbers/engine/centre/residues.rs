//! The values of one branch of the tree.

use rustc_hash::FxHashMap;

use crate::numbers::engine::problem::Cost;
use crate::numbers::engine::residue::{self, PRIME};
use crate::numbers::engine::step::Bloom;

/// Residues other than 0, each the lesser of a pair `r` and `-r`, in rising order.
#[derive(Debug)]
pub(super) struct Residues {
    values: Vec<u64>,
    inverses: Vec<u64>,
    costs: Vec<Cost>,
    pub bloom: Bloom,
    /// Whether it can also make 0.
    pub has_zero: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Operand {
    pub value: u64,
    inverse: u64,
    pub cost: Cost,
}

impl Operand {
    /// The sum and the difference, then the product and both quotients. If `c` is among those of `a`
    /// and `b`, then `b` is among those of `c` and `a`.
    #[inline(always)]
    pub fn results(self, other: Self) -> [u64; 5] {
        let (a, b) = (self.value, other.value);
        let product = |a, b| magnitude(residue::product(a, b));
        [
            magnitude(a + b),
            a.abs_diff(b),
            product(a, b),
            product(a, other.inverse),
            product(b, self.inverse),
        ]
    }
}

#[inline(always)]
pub(super) fn magnitude(residue: u64) -> u64 {
    residue.min(PRIME - residue)
}

impl Residues {
    /// Empties `costs` into a branch.
    pub fn new(costs: &mut FxHashMap<u64, Cost>, has_zero: bool) -> Self {
        let mut entries: Vec<_> = costs.drain().collect();
        entries.sort_unstable_by_key(|&(value, _)| value);
        let (values, costs): (Vec<_>, _) = entries.into_iter().unzip();
        // A short list is asked so often that a sparser filter pays.
        let mut bloom = Bloom::new(values.len().max((4 * values.len()).min(4096)));
        values.iter().for_each(|&value| bloom.add(value));
        Self {
            inverses: residue::inverses(&values),
            values,
            costs,
            bloom,
            has_zero,
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn bytes(&self) -> usize {
        self.len() * (2 * size_of::<u64>() + size_of::<Cost>())
            + self.bloom.bytes()
            + size_of::<Self>()
    }

    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        let all = self.values.iter().zip(&self.inverses).zip(&self.costs);
        all.map(|((&value, &inverse), &cost)| Operand {
            value,
            inverse,
            cost,
        })
    }

    pub fn get(&self, value: u64) -> Option<Operand> {
        let place = self.values.binary_search(&value).ok()?;
        Some(Operand {
            value,
            inverse: self.inverses[place],
            cost: self.costs[place],
        })
    }
}
