//! How many more partial boards the limits of a search allow, at the pace of the latest beams.

use std::time::Duration;

use web_time::Instant;

use crate::Search;
use crate::tiles::tuning::best::PACE_MEMORY;

#[derive(Debug)]
pub struct Gauge<'a> {
    cx: &'a Search,
    /// The time that the search had at first.
    limit: Option<Duration>,
    /// The time and the steps of the last reading.
    last: (Instant, u64),
    /// Sums in which earlier readings count for less.
    boards: f64,
    seconds: f64,
    steps: f64,
}

impl<'a> Gauge<'a> {
    pub fn new(cx: &'a Search) -> Self {
        Self {
            cx,
            limit: cx.time_left(),
            last: (Instant::now(), cx.steps()),
            boards: 0.0,
            seconds: 0.0,
            steps: 0.0,
        }
    }

    /// Notes that `boards` were made since the last reading. With none, it only starts the clock.
    pub fn read(&mut self, boards: usize) {
        let (then, steps) = std::mem::replace(&mut self.last, (Instant::now(), self.cx.steps()));
        if boards > 0 {
            self.boards = PACE_MEMORY * self.boards + boards as f64;
            self.seconds = PACE_MEMORY * self.seconds + (self.last.0 - then).as_secs_f64();
            self.steps = PACE_MEMORY * self.steps + (self.last.1 - steps) as f64;
        }
        if let Some((left, limit)) = self.cx.time_left().zip(self.limit) {
            self.cx.progress(1.0 - left.div_duration_f64(limit));
        }
    }

    /// It is infinite without a limit, and until the pace is known.
    pub fn boards_left(&self) -> f64 {
        let by = |left: Option<f64>, spent: f64| match left {
            Some(left) if spent > 0.0 => left * self.boards / spent,
            _ => f64::INFINITY,
        };
        let by_time = by(self.cx.time_left().map(|it| it.as_secs_f64()), self.seconds);
        by_time.min(by(self.cx.steps_left().map(|it| it as f64), self.steps))
    }
}
