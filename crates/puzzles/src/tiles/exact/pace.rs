//! A meter that can run on for a moment after a stop.

use crate::{Meter, Search, Stopped};

/// One thread's count of steps. Work that is lost unless it ends may be given some `grace`.
#[derive(Debug)]
pub struct Pace<'cx> {
    meter: Meter<'cx>,
    grace: u64,
}

impl<'cx> Pace<'cx> {
    pub fn new(cx: &'cx Search, grace: u64) -> Self {
        Self {
            meter: cx.meter(),
            grace,
        }
    }

    /// Charges `steps` of work, and says whether to go on.
    #[inline]
    pub fn tick(&mut self, steps: u64) -> Result<(), Stopped> {
        self.meter.tick(steps).or_else(|stopped| {
            self.grace = self.grace.saturating_sub(steps);
            if self.grace > 0 { Ok(()) } else { Err(stopped) }
        })
    }
}
