//! The weights and labels of a small patch, in the form that vector instructions take.

use super::course::Course;
use super::index::{BLOCK_PILES, VECTOR_LABELS};
use super::weights::Weights;
use crate::cast::narrow;

/// The most values of a count.
pub const SPAN: usize = 128;

/// A number for each value of a count.
pub type Table = [i16; SPAN];

/// What laying one edge takes from each `left`, and from each `spare`.
pub type Taken = [[u8; VECTOR_LABELS]; 2];

/// A value exists only for a processor that has AVX-512.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Tables {
    pub left_falls: Table,
    pub spare_falls: [Table; 2],
    /// Running sums of the falls, which may wrap: the difference of two entries is what is gained
    /// between those counts. A count of 0 cannot fall, so `left` leaves out the price of that from
    /// every fall, and it is added for each edge.
    pub left: Table,
    pub spare: Table,
    /// By how far `spare` falls, from 0 to 2, and by the edge's label.
    pub taken: [[Taken; VECTOR_LABELS]; 3],
    pub accounts: [i16; VECTOR_LABELS],
    /// For each label, a bit for each that it meets.
    pub partners: [u32; VECTOR_LABELS],
}

impl Tables {
    /// The tables, if the patch is small enough and the processor can use them.
    pub fn new(course: &Course, weights: &Weights) -> Option<Box<Self>> {
        let (patch, prospects) = (course.patch, &course.prospects);
        let is_small = patch.labels() <= VECTOR_LABELS && patch.piles.len() <= 2 * BLOCK_PILES;
        if !(is_small && prospects.span <= SPAN && course.processor.has_avx512()) {
            return None;
        }
        let bits = |label: usize| {
            let partners = patch.partners.get(label).into_iter().flatten();
            partners.fold(0, |bits, other| bits | 1 << other)
        };
        let left_falls: Table = padded(&weights.left_falls);
        let spare_falls: [Table; 2] = [0, 1].map(|by| padded(&weights.spare_falls[by]));
        let mut tables = Box::new(Self {
            left: running_sums(left_falls.map(|fall| fall - left_falls[0])),
            spare: running_sums(spare_falls[0]),
            left_falls,
            spare_falls,
            taken: [[Taken::default(); VECTOR_LABELS]; 3],
            accounts: padded(&prospects.accounts),
            partners: std::array::from_fn(bits),
        });
        for (label, &account) in prospects.accounts.iter().enumerate() {
            for fall in [1, 2] {
                let [left, spare] = &mut tables.taken[usize::from(fall)][label];
                (left[label], spare[usize::from(account)]) = (1, fall);
            }
        }
        Some(tables)
    }
}

fn padded<T: Copy, const LENGTH: usize>(items: &[T]) -> [i16; LENGTH]
where
    i16: TryFrom<T>,
{
    std::array::from_fn(|nth| items.get(nth).map_or(0, |&item| narrow(item)))
}

fn running_sums(falls: Table) -> Table {
    let mut sum = 0i16;
    falls.map(|fall| {
        sum = sum.wrapping_sub(fall);
        sum
    })
}
