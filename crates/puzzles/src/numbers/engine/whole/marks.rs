//! Gathering the values of a part, each with its least cost.

use super::arithmetic::Item;

/// A byte for each low value, which sorts and dedupes those for free, and a list for the others.
///
/// A byte is 0 for a value that is absent, and higher for a lower cost.
#[derive(Default)]
pub(super) struct Marks {
    bytes: Vec<u8>,
    /// With the complement of a byte in the place of each cost.
    high: Vec<Item>,
}

/// The byte of a value that is not to be listed. It beats every cost.
pub(super) const DROPPED: u8 = u8::MAX;

/// The byte for a cost of at most [`Marks::MOST_COST`], and the cost of such a byte.
#[inline]
pub(super) fn flip(cost_or_byte: u8) -> u8 {
    DROPPED - 1 - cost_or_byte
}

impl Marks {
    pub const MOST_COST: u8 = DROPPED - 2;

    /// Starts afresh, with bytes for the values below `dense`.
    pub fn start(&mut self, dense: usize) {
        // Taking the items has left every byte at 0.
        self.bytes.resize(dense.next_multiple_of(8), 0);
    }

    /// What marks a value with a byte.
    #[inline]
    pub fn marker(&mut self) -> impl FnMut(u64, u8) {
        let (bytes, high) = (&mut self.bytes[..], &mut self.high);
        move |value, byte| match usize::try_from(value)
            .ok()
            .and_then(|value| bytes.get_mut(value))
        {
            Some(mark) => *mark = byte.max(*mark),
            None => high.push(Item::new(value, !byte)),
        }
    }

    pub fn forget_zero(&mut self) {
        self.bytes[0] = 0;
    }

    /// The values in rising order.
    pub fn take(&mut self) -> Vec<Item> {
        let mut items = Vec::with_capacity(self.bytes.len() / 16 + self.high.len());
        for (start, chunk) in (0..).step_by(8).zip(self.bytes.as_chunks_mut::<8>().0) {
            let bytes = std::mem::take(chunk);
            let mut rest = u64::from_le_bytes(bytes);
            while rest != 0 {
                let place = rest.trailing_zeros() / 8;
                rest &= !(0xff << (8 * place));
                let byte = bytes[place as usize];
                if byte != DROPPED {
                    items.push(Item::new(start + u64::from(place), flip(byte)));
                }
            }
        }
        self.high.sort_unstable();
        self.high.dedup_by_key(|item| item.value());
        let kept = self.high.drain(..).filter(|item| !item.cost() != DROPPED);
        items.extend(kept.map(|item| Item::new(item.value(), flip(!item.cost()))));
        if items.len() > 64 {
            items.shrink_to_fit();
        }
        items
    }
}
