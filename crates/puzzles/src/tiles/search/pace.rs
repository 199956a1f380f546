//! A meter that can run on for a moment after a stop.

use crate::{Meter, Search, Stopped};

/// One thread's count of steps. Work that is lost unless it ends may be given some `grace`.
#[derive(Debug)]
pub struct Pace<'cx> {
    cx: &'cx Search,
    meter: Meter<'cx>,
    grace: u64,
}

impl<'cx> Pace<'cx> {
    pub fn new(cx: &'cx Search, grace: u64) -> Self {
        Self {
            cx,
            meter: cx.meter(),
            grace,
        }
    }

    /// How many threads [`Self::map`] may use.
    pub fn threads(&self) -> usize {
        self.cx.threads()
    }

    /// [`Search::map`], with a pace like this one for each call.
    pub fn map<R: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, &mut Self) -> R + Sync,
    ) -> Vec<R> {
        let (cx, grace) = (self.cx, self.grace);
        cx.map(count, |nth| work(nth, &mut Self::new(cx, grace)))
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
