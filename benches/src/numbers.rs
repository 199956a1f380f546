//! The obvious numbers solver: a set of big rationals for each count of copies.

use std::collections::HashSet;

use puzzles::{BigInt, BigRational};

/// How many integers from 0 to `max` are made by `copies` of `digit` with `+ - * /`.
pub fn plain_table(digit: u8, copies: usize, max: u32) -> usize {
    let integer = |n: u32| BigRational::from(BigInt::from(n));
    let mut levels = vec![HashSet::new(), HashSet::from([integer(digit.into())])];
    for count in 2..=copies {
        let mut level = HashSet::new();
        for left in 1..count {
            for a in &levels[left] {
                for b in &levels[count - left] {
                    level.extend([a + b, a - b, a * b]);
                    level.extend((*b.numer() != BigInt::ZERO).then(|| a / b));
                }
            }
        }
        levels.push(level);
    }
    (0..=max)
        .filter(|&target| levels[copies].contains(&integer(target)))
        .count()
}
