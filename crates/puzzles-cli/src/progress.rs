//! The progress bar of a long search, on standard error.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use puzzles::Progress;

/// A search that ends sooner never shows a bar.
const DELAY: Duration = Duration::from_millis(500);
const LENGTH: u64 = 10_000;
const YEAR: f64 = 365.25 * 86_400.0;

#[derive(Debug)]
pub struct Bar {
    started: Instant,
    /// The first estimate and its time. A resumed count does not start from 0.
    first: OnceLock<(f64, Instant)>,
    bar: OnceLock<ProgressBar>,
    closed: AtomicBool,
}

impl Bar {
    pub fn new() -> Self {
        let (first, bar, closed) = Default::default();
        Self {
            started: Instant::now(),
            first,
            bar,
            closed,
        }
    }

    pub fn show(&self, progress: &Progress) {
        let estimate = progress
            .fraction
            .map(|now| (now, *self.first.get_or_init(|| (now, Instant::now()))));
        if self.started.elapsed() < DELAY || self.closed.load(Ordering::Relaxed) {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}");
            ProgressBar::new(LENGTH).with_style(style.expect("the template is well formed"))
        });
        let mut message = match progress.score {
            Some(score) => format!("best so far {score}"),
            None => format!("{} steps", HumanCount(progress.steps)),
        };
        if let Some((now, (first, then))) = estimate.filter(|(now, (first, _))| now > first) {
            #[expect(clippy::cast_possible_truncation, reason = "a share is at most 1")]
            bar.set_position((now * LENGTH as f64) as u64);
            message += &time_left(then.elapsed().as_secs_f64() * (1.0 - now) / (now - first));
        }
        bar.set_message(message);
    }

    /// Takes the bar off the screen for good.
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn time_left(seconds: f64) -> String {
    if seconds < 1000.0 * YEAR {
        format!(
            ", about {} left",
            HumanDuration(Duration::from_secs_f64(seconds))
        )
    } else {
        format!(", about {:.0e} years left", seconds / YEAR)
    }
}
