//! Listing the solutions below some prefixes on several threads, in order.
//!
//! Each thread has a leg of the prefixes. All run for a short spell; then the first leg hands over
//! what it has, and so do the ones after it as those before them end. No leg can hold up an
//! earlier one, however long it is.

use std::collections::VecDeque;
use std::ops::Range;

use super::outlet::Enough;
use crate::tiles::search::backtrack::{Backtracker, Rest};
use crate::tiles::search::pace::Pace;
use crate::tiles::search::plan::Part;
use crate::tiles::search::region::Pose;
use crate::tiles::search::route::Route;
use crate::tiles::search::work::{self, Batch, together};
use crate::{Search, Stopped};

/// The steps in a spell.
const SPELL: u64 = 1 << 17;

/// How long a leg would take the kernel, which is some milliseconds of the backtracker.
const LEG_NANOSECONDS: f64 = 2e5;

/// A leg waits when it holds this many poses.
const HELD: usize = 1 << 16;

#[derive(Debug)]
struct Leg {
    /// The prefixes that it has not started.
    prefixes: Range<usize>,
    search: Backtracker,
    /// Whether `search` is below a prefix.
    busy: bool,
    /// Its solutions, end to end.
    found: Vec<Pose>,
}

impl Leg {
    fn has_ended(&self) -> bool {
        !self.busy && self.prefixes.is_empty()
    }

    fn run(
        &mut self,
        route: &Route,
        batch: &Batch,
        held: usize,
        cx: &Search,
    ) -> Result<(), Stopped> {
        let (pace, mut allowance) = (&mut Pace::new(cx, 0), SPELL);
        while self.found.len() < held {
            if !self.busy {
                let Some(nth) = self.prefixes.next() else {
                    break;
                };
                self.search.restart(route, batch.unit(nth));
                pace.tick(batch.unit(nth).len() as u64)?;
            }
            let rest = self.search.advance(route, &mut allowance, pace)?;
            self.busy = rest != Rest::Ended;
            match rest {
                Rest::Found => self.found.extend_from_slice(self.search.path()),
                Rest::Ended => {}
                Rest::Paused => break,
            }
        }
        Ok(())
    }
}

/// Calls `report` with each full path below the prefixes of `batch`, of which about `wanted` are
/// needed.
pub fn list(
    part: &Part,
    batch: &Batch,

    wanted: u64,
    cx: &Search,
    mut report: impl FnMut(&[Pose]) -> Result<(), Enough>,
) -> Result<(), Enough> {
    let (route, cells, threads) = (&part.route, part.route.cells(), work::threads(part, cx));
    let held = (wanted.min(HELD as u64) as usize * cells).min(HELD);
    let length = (LEG_NANOSECONDS * part.choice.units / part.choice.nanoseconds.max(1.0)) as usize;
    let length = length.min(batch.count() / threads).max(1);
    let mut waiting = (0..batch.count()).step_by(length).map(|first| Leg {
        prefixes: first..batch.count().min(first + length),
        search: Backtracker::new(route, cells),
        busy: false,
        found: Vec::new(),
    });
    let mut legs: VecDeque<_> = waiting.by_ref().take(threads).collect();
    while !legs.is_empty() {
        let ends = together(cx, legs.make_contiguous(), |_, leg| {
            leg.run(route, batch, held, cx)
        });
        while let Some(leg) = legs.front_mut() {
            for path in leg.found.chunks(cells) {
                report(path)?;
                // Whoever takes the boards may be slow, and must not keep a stop from being seen.
                cx.step(cells as u64)?;
            }
            leg.found.clear();
            if !leg.has_ended() {
                break;
            }
            legs.pop_front();
            legs.extend(waiting.next());
        }
        ends.into_iter().collect::<Result<(), _>>()?;
    }
    Ok(())
}
