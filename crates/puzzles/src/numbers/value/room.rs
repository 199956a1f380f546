//! How long a number may grow. A search would throw a huge power away, and must not pay for
//! computing it first; so it narrows the room of its thread, and every operation, a user's too,
//! is refused early. Arithmetic that stays within machine words never looks here.

use std::cell::Cell;

use super::Number;

thread_local! {
    static MOST_BITS: Cell<u64> = const { Cell::new(Number::MAX_BITS) };
}

pub(super) fn most_bits() -> u64 {
    MOST_BITS.get()
}

/// Runs `work` with results of more than `bits` bits refused as too large.
pub(crate) fn with_room<T>(bits: u64, work: impl FnOnce() -> T) -> T {
    /// Puts the former room back, also after a panic in a user's operation.
    struct Restore(u64);

    impl Drop for Restore {
        fn drop(&mut self) {
            MOST_BITS.set(self.0);
        }
    }

    let _restore = Restore(MOST_BITS.replace(bits.min(Number::MAX_BITS)));
    work()
}
