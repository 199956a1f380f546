//! Listing the solutions below some prefixes on several threads, in order.
//!
//! Each thread has a chunk of the prefixes. All run for a short round; then the first chunk hands
//! over what it has found, and so do the ones after it as those before them end. No chunk can hold
//! up an earlier one, however long it is.

use std::collections::VecDeque;
use std::ops::Range;

use super::batch::Batch;
use super::threads::{on_each, threads};
use crate::tiles::compile::{Pose, Route};
use crate::tiles::search::backtrack::{Advance, Backtracker};
use crate::tiles::search::plan::Part;
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::listing::{CHUNK_NANOSECONDS, MOST_HELD, ROUND_STEPS};
use crate::{Search, Stopped};

#[derive(Debug)]
struct Chunk {
    /// The prefixes that it has not started.
    prefixes: Range<usize>,
    search: Backtracker,
    /// Whether `search` is below a prefix.
    busy: bool,
    /// Its solutions, end to end.
    found: Vec<Pose>,
}

impl Chunk {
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
        let (meter, mut allowance) = (&mut cx.meter(), ROUND_STEPS);
        while self.found.len() < held {
            if !self.busy {
                let Some(nth) = self.prefixes.next() else {
                    break;
                };
                self.search.restart(route, batch.unit(nth));
                meter.tick(batch.unit(nth).len() as u64)?;
            }
            let advance = self.search.advance(route, &mut allowance, meter)?;
            self.busy = advance != Advance::Ended;
            match advance {
                Advance::Found => self.found.extend_from_slice(self.search.path()),
                Advance::Ended => {}
                Advance::Paused => break,
            }
        }
        Ok(())
    }
}

/// Calls `report` with each full path below the prefixes of `batch`, of which about `wanted` are
/// needed.
pub fn list_in_order<E: From<Stopped>>(
    part: &Part,
    batch: &Batch,
    wanted: u64,
    cx: &Search,
    mut report: impl FnMut(&[Pose]) -> Result<(), E>,
) -> Result<(), E> {
    let (route, cells, threads) = (&part.route, part.route.cells(), threads(part, cx));
    let held =
        usize::try_from(wanted).map_or(MOST_HELD, |it| it.saturating_mul(cells).min(MOST_HELD));
    let length: usize = whole(CHUNK_NANOSECONDS * part.spec.units / part.spec.nanoseconds.max(1.0));
    let length = length.min(batch.count() / threads).max(1);
    let mut waiting = (0..batch.count()).step_by(length).map(|first| Chunk {
        prefixes: first..batch.count().min(first + length),
        search: Backtracker::new(route, cells),
        busy: false,
        found: Vec::new(),
    });
    let mut chunks: VecDeque<_> = waiting.by_ref().take(threads).collect();
    while !chunks.is_empty() {
        let ends = on_each(cx, chunks.make_contiguous(), |_, chunk| {
            chunk.run(route, batch, held, cx)
        });
        while let Some(chunk) = chunks.front_mut() {
            for path in chunk.found.chunks_exact(cells) {
                report(path)?;
                // Whoever takes the boards may be slow, and must not keep a stop from being seen.
                cx.step(cells as u64)?;
            }
            chunk.found.clear();
            if !chunk.has_ended() {
                break;
            }
            chunks.pop_front();
            chunks.extend(waiting.next());
        }
        ends.into_iter().collect::<Result<(), _>>()?;
    }
    Ok(())
}
