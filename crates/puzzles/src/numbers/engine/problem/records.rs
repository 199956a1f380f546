//! The limits of a search for the fewest copies of a digit, as in Tchisla.

use super::limits::Lengths;

const RECORDS: [(u8, u64, [u64; 4]); 7] = [
    (u8::MAX, 13, [48, 36, 40, 24]),
    (u8::MAX, 13, [48, 32, 40, 24]),
    (u8::MAX, 9, [44, 28, 42, 14]),
    (u8::MAX, 6, [40, 26, 32, 8]),
    (u8::MAX, 4, [36, 26, 26, 0]),
    (2, 3, [32, 26, 24, 0]),
    (1, 3, [28, 16, 20, 0]),
];

pub(super) fn limits(copies: usize, extra: u64) -> (u8, (u64, u64), Lengths) {
    let (chain, weight, bits) = RECORDS[copies.clamp(1, 7) - 1];
    let [integer, fraction, common_root, rare_root] = bits.map(|bits| bits + extra);
    (
        chain,
        (weight, 3),
        Lengths {
            integer,
            fraction,
            common_root,
            rare_root,
            other_root: 0,
        },
    )
}
