//! Moving some of eight lanes to the front of a vector, for which AVX2 has no instruction.

use std::arch::x86_64::*;

/// For each byte, the positions of its clear bits.
#[expect(clippy::cast_possible_truncation, reason = "a position is below 8")]
static ORDERS: Orders = {
    let (mut orders, mut bit) = ([[0; 8]; 256], 0);
    while bit < 8 * 256 {
        let (dropped, position) = (bit / 8, bit % 8);
        if dropped >> position & 1 == 0 {
            let earlier = (!dropped & ((1usize << position) - 1)).count_ones();
            orders[dropped][earlier as usize] = position as u32;
        }
        bit += 1;
    }
    Orders(orders)
};

#[repr(align(32))]
struct Orders([[u32; 8]; 256]);

/// The permutation that brings to the front the lanes whose sign bit is clear in `dropped`, and how
/// many those are.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
pub fn packing(dropped: __m256i) -> (__m256i, usize) {
    let dropped = _mm256_movemask_ps(_mm256_castsi256_ps(dropped)).to_le_bytes()[0];
    // SAFETY: an order is one vector long.
    let order = unsafe { _mm256_loadu_si256(ORDERS.0[usize::from(dropped)].as_ptr().cast()) };
    (order, dropped.count_zeros() as usize)
}
