//! The few operations on rows of bits that the kernel is written in, for each kind of processor.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(test, not(target_feature = "simd128")))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

// The rows for every processor that the build can run on. WebAssembly gets a form of its own,
// because there the compiler does not put the plain one in vectors.
#[cfg(not(target_feature = "simd128"))]
pub use portable::Portable;
#[cfg(target_feature = "simd128")]
pub use simd128::Simd128 as Portable;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

/// A value of this type shows that the processor has the instructions that its methods use.
///
/// A row is `WORDS` words, or twice as many halves. Bit `b` of word `w` belongs to state number
/// `b * WORDS + w` of a bucket.
pub trait Lanes: Copy + Send + 'static {
    type Row: Copy;
    const WORDS: usize;
    const HALVES: usize = 2 * Self::WORDS;
    /// The states in a full bucket.
    const STATES: usize = 64 * Self::WORDS;

    /// Runs `work`, which must be inlined, compiled for these instructions.
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn row(self, word: impl Fn(usize) -> u64) -> Self::Row;
    /// The first words of a slice.
    fn load(self, words: &[u64]) -> Self::Row;
    fn store(self, row: Self::Row, words: &mut [u64]);
    fn load_halves(self, halves: &[u32]) -> Self::Row;
    fn store_halves(self, row: Self::Row, halves: &mut [u32]);

    fn and(self, a: Self::Row, b: Self::Row) -> Self::Row;
    fn or(self, a: Self::Row, b: Self::Row) -> Self::Row;
    fn xor(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Word by word, as are the shifts.
    fn add(self, a: Self::Row, b: Self::Row) -> Self::Row;
    fn shift_left(self, row: Self::Row, bits: u32) -> Self::Row;
    fn shift_right(self, row: Self::Row, bits: u32) -> Self::Row;

    /// Each half times `factor`, where every product is below 2^15.
    fn scale(self, row: Self::Row, factor: u16) -> Self::Row;

    /// Each half without its lowest set bit, and the position of that bit. A half that is zero
    /// stays zero, and its position is anything below 32.
    fn split_lowest(self, row: Self::Row) -> (Self::Row, Self::Row);

    /// Writes the halves of `row` that are not zero to the start of `kept`, and the same halves
    /// of `tags` to `kept_tags`. Returns how many. It may spoil a row's length of each.
    fn keep(
        self,
        row: Self::Row,
        tags: Self::Row,
        kept: &mut [u32],
        kept_tags: &mut [u32],
    ) -> usize;

    /// Hints that `word` will soon be used. It need not be a valid address.
    fn prefetch(self, _word: *const u64) {}

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Row {
        self.row(
            #[inline(always)]
            |_| word,
        )
    }

    /// In each word, byte `i` of row `j` changes places with byte `j` of row `i`.
    #[inline(always)]
    fn transpose_bytes(self, rows: [Self::Row; 8]) -> [Self::Row; 8] {
        let masks = [
            0x00ff_00ff_00ff_00ff,
            0x0000_ffff_0000_ffff,
            0x0000_0000_ffff_ffff,
        ];
        butterflies(self, rows, 8, masks)
    }

    /// In each byte, bit `i` of row `j` changes places with bit `j` of row `i`.
    #[inline(always)]
    fn transpose_bits(self, rows: [Self::Row; 8]) -> [Self::Row; 8] {
        let masks = [
            0x5555_5555_5555_5555,
            0x3333_3333_3333_3333,
            0x0f0f_0f0f_0f0f_0f0f,
        ];
        butterflies(self, rows, 1, masks)
    }
}

/// Transposes squares of 8 by 8 items of `bits` bits, by swapping blocks of 1, 2 and 4 items
/// across the diagonal. Each mask selects the lower block of every pair.
#[inline(always)]
fn butterflies<L: Lanes>(
    lanes: L,
    mut rows: [L::Row; 8],
    bits: u32,
    masks: [u64; 3],
) -> [L::Row; 8] {
    // Spelt out, because the rows stay in registers only if every index is a constant.
    macro_rules! swap {
        ($round:literal: $($upper:literal)*) => {$(
            let (lower, shift) = ($upper + (1 << $round), bits << $round);
            let change = lanes.xor(lanes.shift_right(rows[$upper], shift), rows[lower]);
            let change = lanes.and(change, lanes.splat(masks[$round]));
            rows[lower] = lanes.xor(rows[lower], change);
            rows[$upper] = lanes.xor(rows[$upper], lanes.shift_left(change, shift));
        )*};
    }
    swap!(0: 0 2 4 6);
    swap!(1: 0 1 4 5);
    swap!(2: 0 1 2 3);
    rows
}

/// [`Lanes::transpose_bytes`] from the instructions that interleave two rows by 8, 16, 32 and
/// 64 bits, each given as the one for the lower and the one for the upper half of 128 bits.
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
macro_rules! interleave_bytes {
    ($rows:expr, $($low:ident $high:ident),*) => {{
        let rows = $rows;
        $(let rows = [
            $low(rows[0], rows[1]), $low(rows[2], rows[3]), $low(rows[4], rows[5]), $low(rows[6], rows[7]),
            $high(rows[0], rows[1]), $high(rows[2], rows[3]), $high(rows[4], rows[5]), $high(rows[6], rows[7]),
        ];)*
        // The rounds take the bits of a byte's number from the highest.
        [rows[0], rows[4], rows[2], rows[6], rows[1], rows[5], rows[3], rows[7]]
    }};
}
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
use interleave_bytes;

/// Methods of [`Lanes`] that are each an expression in intrinsics.
#[cfg(target_arch = "x86_64")]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) $(-> $result)? {
            // SAFETY: `self` exists only where the instructions were detected, and each pointer
            // is from a slice or an array that has the length of a row.
            unsafe { $body }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
use intrinsics;

#[cfg(test)]
mod tests;
