//! A reservation of memory that several threads add to.

use std::sync::{Mutex, PoisonError};

use crate::{Reservation, Stopped};

/// A trait, because a struct that holds the lock itself could not be lent for a shorter lifetime.
pub(super) trait Memory: Send + Sync {
    /// Reserves `bytes` more, or stops the search.
    fn charge(&self, bytes: usize) -> Result<(), Stopped>;

    fn refund(&self, bytes: usize);
}

impl Memory for Mutex<Reservation<'_>> {
    fn charge(&self, bytes: usize) -> Result<(), Stopped> {
        self.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .grow(bytes)
    }

    fn refund(&self, bytes: usize) {
        let mut reservation = self.lock().unwrap_or_else(PoisonError::into_inner);
        let left = reservation.bytes().saturating_sub(bytes);
        let _ = reservation.try_resize(left);
    }
}
