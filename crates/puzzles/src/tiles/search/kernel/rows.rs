//! A bucket on its side: rows with one bit for each of its states.
//!
//! The table starts with a row for each bit of a state. Then come rows that say whether a pile
//! has some number of copies left, and then the rows of the look-ahead.

use super::lanes::Lanes;
use super::state::{MAX_RUN, MAX_WORDS, State};
use crate::tiles::compile::{Encoding, Field};

/// A row's first word in the table. Any value is in bounds, so a load needs no check.
pub type RowId = u16;

const TABLE: usize = (1 << RowId::BITS) + 8;

/// The rows for the bits of a state.
const BIT_ROWS: usize = 64 * MAX_WORDS;

pub fn row_id(row: usize, lanes: usize) -> RowId {
    RowId::try_from(row * lanes).expect("the limits on states and on the look-ahead bound the rows")
}

/// The rows of a field's bits, from the lowest.
pub fn bit_rows(field: Field, lanes: usize) -> impl Iterator<Item = RowId> {
    (field.shift..field.shift + field.bits)
        .map(move |bit| row_id(64 * field.word + bit as usize, lanes))
}

/// Words that start on a cache line. They are zero at first, and those that it starts with take
/// memory only once they are written.
#[derive(Debug)]
pub struct Aligned {
    words: Vec<u64>,
    start: usize,
}

impl Aligned {
    pub fn new(words: usize) -> Self {
        let words = vec![0; words + 8];
        let start = words.as_ptr().align_offset(64).min(8);
        Self { words, start }
    }

    pub fn length(&self) -> usize {
        self.words.len() - 8
    }

    pub fn capacity(&self) -> usize {
        self.words.capacity() - 8
    }

    /// Raises its capacity to `words`, which may move it.
    pub fn reserve(&mut self, words: usize) {
        let held = self.start..self.start + self.length();
        self.words.reserve_exact(words + 8 - self.words.len());
        self.start = self.words.as_ptr().align_offset(64).min(8);
        if self.start != held.start {
            self.words.copy_within(held, self.start);
        }
    }

    /// Makes it `words` long, within its capacity.
    pub fn lengthen(&mut self, words: usize) {
        self.words.resize(words + 8, 0);
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words[self.start..]
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.start..]
    }
}

/// The table of rows.
#[derive(Debug)]
pub struct Rows<'a, L> {
    pub lanes: L,
    table: &'a mut [u64; TABLE],
}

impl<'a, L: Lanes> Rows<'a, L> {
    pub fn storage() -> Aligned {
        Aligned::new(TABLE)
    }

    #[inline(always)]
    pub fn new(lanes: L, storage: &'a mut Aligned) -> Self {
        let table = storage
            .words_mut()
            .first_chunk_mut()
            .expect("the storage holds a table");
        Self { lanes, table }
    }

    #[inline(always)]
    pub fn get(&self, row: RowId) -> L::Row {
        self.lanes.load(&self.table[row.into()..])
    }

    #[inline(always)]
    pub fn set(&mut self, row: RowId, bits: L::Row) {
        self.lanes.store(bits, &mut self.table[row.into()..]);
    }

    /// The row that is `nth` after `first`.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "`row_id` has checked the last row"
    )]
    pub fn after(first: RowId, nth: usize) -> RowId {
        first + (nth * L::WORDS) as RowId
    }

    /// Fills the rows of the `wanted` bits from a bucket of states of `W` words.
    #[inline(always)]
    pub fn transpose<const W: usize>(&mut self, bucket: &[u64], wanted: &State) {
        let (lanes, bucket) = (self.lanes, &bucket[..W * L::STATES]);
        for word in (0..W).filter(|&word| wanted[word] != 0) {
            let row = |byte: usize, bit: usize| Self::after(0, 64 * word + 8 * byte + bit);
            for bit in 0..8 {
                let mut rows = [lanes.splat(0); 8];
                for (byte, row) in rows.iter_mut().enumerate() {
                    let states = &bucket[(8 * byte + bit) * W * L::WORDS..][..W * L::WORDS];
                    *row = lanes.row(
                        #[inline(always)]
                        |state| states[state * W + word],
                    );
                }
                let rows = lanes.transpose_bytes(rows);
                for (byte, &bits) in rows.iter().enumerate() {
                    self.set(row(byte, bit), bits);
                }
            }
            for byte in (0..8).filter(|byte| wanted[word] >> (8 * byte) & 0xff != 0) {
                let mut rows = [lanes.splat(0); 8];
                for (bit, bits) in rows.iter_mut().enumerate() {
                    *bits = self.get(row(byte, bit));
                }
                let rows = lanes.transpose_bits(rows);
                for (bit, &bits) in rows.iter().enumerate() {
                    self.set(row(byte, bit), bits);
                }
            }
        }
    }

    /// The states from number `first` on.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "a shift is at most 64")]
    pub fn states_from(&self, first: usize) -> L::Row {
        let absent = |word| (first + L::WORDS - 1 - word) / L::WORDS;
        (self.lanes).row(
            #[inline(always)]
            |word| u64::MAX.unbounded_shl(absent(word) as u32),
        )
    }
}

/// The rows that say which tiles remain in each state.
#[derive(Clone, Debug)]
pub struct PileRows {
    /// For each pile, the row for one copy left. The rows for two and more follow it.
    first: Vec<RowId>,
    /// The piles with several copies, whose rows are worked out from the bits of their counters.
    repeated: Vec<Repeated>,
    lanes: usize,
    /// The number of the first row after these.
    pub end: usize,
}

#[derive(Clone, Debug)]
struct Repeated {
    lowest_bit: RowId,
    bits: usize,
    first: RowId,
    rows: usize,
}

impl PileRows {
    /// The counters must fit in a state.
    pub fn new(encoding: &Encoding, lanes: usize) -> Self {
        let (mut repeated, mut end) = (Vec::new(), BIT_ROWS);
        let first = (encoding.counters.iter().zip(&encoding.copies)).map(|(&counter, &copies)| {
            let lowest_bit = bit_rows(counter, lanes).next().unwrap_or(0);
            if copies <= 1 {
                return lowest_bit;
            }
            let (first, rows) = (row_id(end, lanes), MAX_RUN.min(copies));
            let bits = counter.bits as usize;
            repeated.push(Repeated {
                lowest_bit,
                bits,
                first,
                rows,
            });
            end += rows;
            first
        });
        Self {
            first: first.collect(),
            repeated,
            lanes,
            end,
        }
    }

    /// The states that have a copy of `pile` left after `taken` of them are gone.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "8 cells take rows of 8 words"
    )]
    pub fn left(&self, pile: usize, taken: usize) -> RowId {
        self.first[pile] + (taken * self.lanes) as RowId
    }

    /// Fills the rows that a run of `cells` cells can ask for, from the transposed counters.
    #[inline(always)]
    pub fn fill<L: Lanes>(&self, rows: &mut Rows<L>, cells: usize) {
        let lanes = rows.lanes;
        for pile in &self.repeated {
            for taken in 0..pile.rows.min(cells) {
                // Whether the counter is above `taken`, from its lowest bit to its highest.
                let mut above = lanes.splat(0);
                for bit in 0..pile.bits {
                    let set = rows.get(Rows::<L>::after(pile.lowest_bit, bit));
                    above = match taken >> bit & 1 {
                        0 => lanes.or(above, set),
                        _ => lanes.and(above, set),
                    };
                }
                rows.set(Rows::<L>::after(pile.first, taken), above);
            }
        }
    }
}
