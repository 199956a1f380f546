//! A solver of one's own. It only counts its steps; limits, threads, progress and the verdict come
//! from the library.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use puzzles::{Budget, Meter, Search, Solver, Stopped};

/// Counts the ways to put so many queens on a board of that side, with none attacking another.
struct Queens(u32);

/// The squares of the next row that are attacked from above and along the two diagonals.
#[derive(Clone, Copy, Default)]
struct Attacks([u64; 3]);

impl Attacks {
    fn with(self, queen: u64) -> Self {
        let [down, left, right] = self.0.map(|attacked| attacked | queen);
        Self([down, left << 1, right >> 1])
    }
}

impl Queens {
    fn count(&self, attacks: Attacks, found: &mut u64, meter: &mut Meter) -> Result<(), Stopped> {
        meter.tick(1)?;
        let (row, [down, left, right]) = ((1 << self.0) - 1, attacks.0);
        *found += u64::from(down == row);
        let mut free = row & !(down | left | right);
        while free != 0 {
            let queen = 1 << free.trailing_zeros();
            free ^= queen;
            self.count(attacks.with(queen), found, meter)?;
        }
        Ok(())
    }
}

impl Solver for Queens {
    type Output = u64;

    fn search(&self, cx: &Search) -> u64 {
        let done = AtomicU32::new(0);
        let counts = cx.map(self.0 as usize, |column| {
            let (attacks, mut found) = (Attacks::default().with(1 << column), 0);
            // After a stop the count so far is still a lower bound.
            if self.count(attacks, &mut found, &mut cx.meter()).is_ok() {
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                cx.progress(f64::from(done) / f64::from(self.0));
            }
            found
        });
        counts.into_iter().sum()
    }
}

fn main() {
    let budget = Budget::default()
        .time(Duration::from_secs(1))
        .on_progress(|progress| {
            if let Some(fraction) = progress.fraction {
                eprint!("{:3.0}%\r", 100.0 * fraction);
            }
        });
    for side in [3, 8, 14, 20] {
        let outcome = Queens(side).solve(&budget);
        let bound = if outcome.end.is_exhaustive() {
            "exactly"
        } else {
            "at least"
        };
        println!(
            "{side:2} queens: {bound} {} ({})",
            outcome.found, outcome.end
        );
    }
}

#[test]
fn a_count_is_exact_unless_it_is_stopped() {
    assert_eq!(Queens(8).solve(&Budget::default()).finished(), Ok(92));
    assert!(
        Queens(20)
            .solve(&Budget::default().steps(10_000))
            .end
            .is_stopped()
    );
}
