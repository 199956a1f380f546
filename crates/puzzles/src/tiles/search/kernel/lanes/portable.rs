//! Rows of four words in plain Rust, which the compiler puts in whatever vectors it may assume.

use super::Lanes;

type Row = [u64; 4];

#[derive(Clone, Copy, Debug)]
pub struct Portable;

#[inline(always)]
fn zip(a: Row, b: Row, with: impl Fn(u64, u64) -> u64) -> Row {
    Portable.row(|word| with(a[word], b[word]))
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "it takes half of a word")]
fn half(row: Row, half: usize) -> u32 {
    (row[half / 2] >> (half % 2 * 32)) as u32
}

#[inline(always)]
fn from_halves(half: impl Fn(usize) -> u32) -> Row {
    Portable.row(|word| u64::from(half(2 * word)) | u64::from(half(2 * word + 1)) << 32)
}

impl Lanes for Portable {
    type Row = Row;
    const WORDS: usize = 4;

    #[inline(always)]
    fn row(self, word: impl Fn(usize) -> u64) -> Row {
        [word(0), word(1), word(2), word(3)]
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Row {
        let words = &words[..Self::WORDS];
        self.row(|word| words[word])
    }

    #[inline(always)]
    fn store(self, row: Row, words: &mut [u64]) {
        let words = &mut words[..Self::WORDS];
        [words[0], words[1], words[2], words[3]] = row;
    }

    #[inline(always)]
    fn load_halves(self, halves: &[u32]) -> Row {
        let halves = &halves[..Self::HALVES];
        from_halves(|nth| halves[nth])
    }

    #[inline(always)]
    fn store_halves(self, row: Row, halves: &mut [u32]) {
        for (nth, place) in halves[..Self::HALVES].iter_mut().enumerate() {
            *place = half(row, nth);
        }
    }

    #[inline(always)]
    fn and(self, a: Row, b: Row) -> Row {
        zip(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, a: Row, b: Row) -> Row {
        zip(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, a: Row, b: Row) -> Row {
        zip(a, b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn add(self, a: Row, b: Row) -> Row {
        zip(a, b, u64::wrapping_add)
    }

    #[inline(always)]
    fn shift_left(self, row: Row, bits: u32) -> Row {
        self.row(|word| row[word] << bits)
    }

    #[inline(always)]
    fn shift_right(self, row: Row, bits: u32) -> Row {
        self.row(|word| row[word] >> bits)
    }

    #[inline(always)]
    fn scale(self, row: Row, factor: u16) -> Row {
        self.row(|word| row[word] * u64::from(factor))
    }

    #[inline(always)]
    fn split_lowest(self, row: Row) -> (Row, Row) {
        (
            from_halves(|nth| half(row, nth) & half(row, nth).wrapping_sub(1)),
            from_halves(|nth| (half(row, nth) | 1 << 31).trailing_zeros()),
        )
    }

    #[inline(always)]
    fn keep(self, row: Row, tags: Row, kept: &mut [u32], kept_tags: &mut [u32]) -> usize {
        let (kept, kept_tags) = (&mut kept[..Self::HALVES], &mut kept_tags[..Self::HALVES]);
        let mut count = 0;
        for nth in 0..Self::HALVES {
            // Writing every half costs less than a branch that cannot be predicted.
            (kept[count], kept_tags[count]) = (half(row, nth), half(tags, nth));
            count += usize::from(half(row, nth) != 0);
        }
        count
    }
}
