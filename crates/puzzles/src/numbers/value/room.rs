//! How long a number may grow. A search would throw a huge power away, and must not pay for
//! computing it first; so it narrows the room of its thread, and every operation, a user's too,
//! is refused early. Arithmetic that stays short never looks here.

use std::cell::Cell;

use super::Number;

thread_local! {
    static CURRENT: Cell<Room> = const { Cell::new(Room::FULL) };
}

/// Results past these bounds may be refused as too large.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    /// For a numerator or a denominator.
    pub bits: u64,
    /// For the index of a root.
    pub index: u64,
    /// Whether short operands may have a long result. A factorial always may.
    pub spills: bool,
}

impl Room {
    pub const FULL: Self = Self {
        bits: Number::MAX_BITS,
        index: u64::MAX,
        spills: true,
    };

    #[inline]
    pub(super) fn current() -> Self {
        CURRENT.get()
    }

    /// Runs `work` in this room.
    pub fn hold<T>(self, work: impl FnOnce() -> T) -> T {
        /// Puts the former room back, also after a panic in a user's operation.
        struct Restore(Room);

        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }

        let bits = self.bits.min(Number::MAX_BITS);
        let _restore = Restore(CURRENT.replace(Self { bits, ..self }));
        work()
    }
}
