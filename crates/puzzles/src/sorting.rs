//! Sorting outside the hot loops. The standard library compiles its sort anew for each type and
//! each comparison, at some 5 kB a time, which adds up in the web page and in the build. Here one
//! compiled sort orders the positions of the items, and the items are then swapped into place.

use std::cmp::Ordering;

/// Stable sorts that take little code, at the price of a call for each comparison.
pub(crate) trait ColdSort<T> {
    fn cold_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn cold_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.cold_sort_by(|one, other| key(one).cmp(&key(other)));
    }

    fn cold_sort(&mut self)
    where
        T: Ord,
    {
        self.cold_sort_by(T::cmp);
    }
}

impl<T> ColdSort<T> for [T] {
    fn cold_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let sources = sorted_positions(self.len(), &|a, b| compare(&self[a], &self[b]));
            permute(sources, &mut |a, b| self.swap(a, b));
        }
    }
}

#[inline(never)]
fn sorted_positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..length);
    positions.sort_by(|&one, &other| compare(one, other));
    positions
}

/// Brings the item at `sources[place]` to each place, one cycle of the permutation at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::random::seeded;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        let mut random = seeded(1);
        for length in 0..100 {
            let mut items = Vec::from_iter((0..length).map(|at| (random.random_range(0..9u8), at)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.cold_sort_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
