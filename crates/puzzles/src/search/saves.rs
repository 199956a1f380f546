//! When a long search saves its state.

use std::time::Duration;

use web_time::Instant;

/// The time between two saves is this many times what the last one took, so that a slow disk
/// costs a twentieth of the run at most.
const SPACING: u32 = 20;

/// However slow the disk, no more work than this is at risk.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Passes over the saves that come too soon after the last. The first is always made.
#[derive(Debug, Default)]
pub(crate) struct SaveTimer {
    due: Option<Instant>,
}

impl SaveTimer {
    pub fn save_if_due<E>(&mut self, save: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let start = Instant::now();
        if self.due.is_none_or(|due| start >= due) {
            save()?;
            self.due = Some(Instant::now() + (start.elapsed() * SPACING).min(LONGEST_WAIT));
        }
        Ok(())
    }
}
