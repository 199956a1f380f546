//! The memory limit. A solver reserves the bytes of a large table before it allocates them, so
//! the limit holds without a custom allocator and is the same on every platform.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{Search, Stop, Stopped};

#[derive(Debug, Default)]
pub(super) struct Ledger {
    held: AtomicUsize,
    peak: AtomicUsize,
}

impl Ledger {
    pub(super) fn peak(&self) -> usize {
        self.peak.load(Relaxed)
    }
}

/// Bytes set aside from a search's memory limit, until this is dropped.
#[derive(Debug)]
#[must_use = "the bytes are given back when this is dropped"]
pub struct Reservation<'a> {
    cx: &'a Search,
    bytes: usize,
}

impl Search {
    /// Sets `bytes` aside, or stops the search if they do not fit.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, Stopped> {
        self.try_reserve(bytes)
            .ok_or_else(|| self.stop_for_memory())
    }

    /// Stops the search because a table that it cannot do without does not fit.
    pub(crate) fn stop_for_memory(&self) -> Stopped {
        self.halt(Stop::Memory)
    }

    /// Sets `bytes` aside if they fit. For a table that the search can do without.
    pub fn try_reserve(&self, bytes: usize) -> Option<Reservation<'_>> {
        let mut reservation = self.reservation();
        reservation.try_resize(bytes).then_some(reservation)
    }

    /// An empty reservation, for a table that will grow.
    pub fn reservation(&self) -> Reservation<'_> {
        Reservation { cx: self, bytes: 0 }
    }

    /// The bytes that can still be reserved.
    pub fn memory_left(&self) -> usize {
        self.budget.memory - self.memory.held.load(Relaxed)
    }
}

impl Reservation<'_> {
    /// The bytes that are set aside.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Sets `more` bytes aside as well, or stops the search if they do not fit.
    pub fn grow(&mut self, more: usize) -> Result<(), Stopped> {
        self.resize(self.bytes.saturating_add(more))
    }

    /// Changes the size to `bytes`, or stops the search if they do not fit.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stopped> {
        if self.try_resize(bytes) {
            Ok(())
        } else {
            Err(self.cx.stop_for_memory())
        }
    }

    /// Changes the size to `bytes` if they fit, and says whether they did.
    #[must_use]
    pub fn try_resize(&mut self, bytes: usize) -> bool {
        let Ledger { held, peak } = &self.cx.memory;
        let resized = |total: usize| {
            let total = (total - self.bytes).checked_add(bytes)?;
            (total <= self.cx.budget.memory).then_some(total)
        };
        let Ok(before) = held.fetch_update(Relaxed, Relaxed, resized) else {
            return false;
        };
        peak.fetch_max(before - self.bytes + bytes, Relaxed);
        self.bytes = bytes;
        true
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.cx.memory.held.fetch_sub(self.bytes, Relaxed);
    }
}
