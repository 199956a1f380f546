//! Testing moves against all the states of a bucket, and listing the pairs that pass. Neither
//! step has a branch that depends on one state or one move.

use super::lanes::Lanes;
use super::rows::{RowId, Rows};

/// The most moves that are tested at a time.
pub const CHUNK: usize = 512;

/// The most halves of rows that those can give.
const HALVES: usize = 16 * CHUNK;

/// Where a state starts in its bucket and, in the upper half, where a move's change starts in its
/// chunk. Both count words.
pub type Pair = u32;

const MOVE_SHIFT: u32 = 16;

/// The two halves of a pair, each by a load of its own.
#[inline(always)]
pub fn unpack(pair: &Pair) -> (usize, usize) {
    // SAFETY: a `u32` is two `u16`s. Shifting and masking would lengthen the hottest loop.
    let halves = unsafe { *std::ptr::from_ref(pair).cast::<[u16; 2]>() };
    let low = usize::from(cfg!(target_endian = "big"));
    (halves[low].into(), halves[1 - low].into())
}

/// The words in a state and in a change.
#[derive(Clone, Copy, Debug)]
pub struct Strides {
    pub state: usize,
    pub change: usize,
}

/// Halves of rows in which some state passes, each with the pair that its lowest bit stands for.
#[derive(Debug)]
pub struct Hits {
    halves: [u32; HALVES + 16],
    pairs: [Pair; HALVES + 16],
    count: usize,
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "a row and a state have at most 8 words each"
)]
impl Hits {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            halves: [0; _],
            pairs: [0; _],
            count: 0,
        })
    }

    #[inline(always)]
    fn keep<L: Lanes>(&mut self, lanes: L, count: usize, row: L::Row, pairs: L::Row) -> usize {
        // The remainder changes nothing, but shows the compiler that the row is in bounds.
        let at = count % HALVES;
        count + lanes.keep(row, pairs, &mut self.halves[at..], &mut self.pairs[at..])
    }

    /// Finds the states that are in all the `K` rows that each of up to [`CHUNK`] moves demands.
    #[inline(always)]
    pub fn test<L: Lanes, const K: usize>(
        &mut self,
        rows: &Rows<L>,
        demands: &[RowId],
        strides: Strides,
    ) {
        let lanes = rows.lanes;
        let upper_half = 32 * L::WORDS as u64;
        let mut pairs = lanes.row(
            #[inline(always)]
            |word| word as u64 | (word as u64 + upper_half) << 32,
        );
        pairs = lanes.scale(pairs, strides.state as u16);
        let next_move =
            lanes.splat(strides.change as u64 * (1 << MOVE_SHIFT | 1 << (32 + MOVE_SHIFT)));
        let mut count = 0;
        for demands in demands.as_chunks::<K>().0 {
            let mut passed = rows.get(demands[0]);
            for &row in &demands[1..] {
                passed = lanes.and(passed, rows.get(row));
            }
            count = self.keep(lanes, count, passed, pairs);
            pairs = lanes.add(pairs, next_move);
        }
        self.count = count;
    }

    /// How many pairs passed.
    #[inline(always)]
    pub fn total(&self) -> usize {
        self.halves[..self.count]
            .iter()
            .map(|half| half.count_ones() as usize)
            .sum()
    }

    /// How long a list might get, with what [`Self::list`] spoils after its end.
    #[inline(always)]
    pub fn room(&self) -> usize {
        32 * self.count + 16
    }

    /// Writes the pairs that passed, and returns how many. Each round takes one bit from every
    /// half, and keeps the halves that have more.
    #[inline(always)]
    pub fn list<L: Lanes>(&mut self, lanes: L, strides: Strides, list: &mut [Pair]) -> usize {
        let (mut count, mut listed) = (self.count, 0);
        while count > 0 {
            lanes.store_halves(lanes.splat(0), &mut self.halves[count..]);
            let (mut first, mut left) = (0, 0);
            while first < count {
                let pairs = lanes.load_halves(&self.pairs[first % HALVES..]);
                let (rest, bits) =
                    lanes.split_lowest(lanes.load_halves(&self.halves[first % HALVES..]));
                let states = lanes.scale(bits, (L::WORDS * strides.state) as u16);
                lanes.store_halves(lanes.add(pairs, states), &mut list[listed + first..]);
                left = self.keep(lanes, left, rest, pairs);
                first += L::HALVES;
            }
            (listed, count) = (listed + count, left);
        }
        listed
    }
}
