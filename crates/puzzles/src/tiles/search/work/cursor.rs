//! The units of a part, in order.

use super::batch::Batch;
use super::shard::Shard;
use crate::tiles::compile::Route;
use crate::tiles::search::backtrack::{Advance, Backtracker};
use crate::tiles::search::join::Join;
use crate::tiles::search::plan::{Part, Spec, Strategy};
use crate::tiles::tuning::work::{LISTING_STEPS, LISTING_STEPS_PER_UNIT};
use crate::{Meter, Stopped};

/// How far a cursor has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// How many units it has passed, in all shards.
    pub units: u64,
    /// The last of them.
    pub last: Vec<u32>,
}

impl Position {
    /// About what share of a part's units it has passed. That is never all, by an estimate.
    pub fn share_of(&self, part: &Spec) -> f64 {
        (self.units as f64 / part.units).min(0.99)
    }
}

#[derive(Debug)]
enum Source {
    Prefixes(Backtracker),
    Cuts(Box<Join>),
}

#[derive(Debug)]
pub struct Cursor<'a> {
    route: &'a Route<'a>,
    source: Source,
    shard: Shard,
    position: Position,
    ended: bool,
}

impl<'a> Cursor<'a> {
    /// A cursor over one shard's units of `part`.
    pub fn start(part: &'a Part, shard: Shard) -> Self {
        let route = &part.route;
        let source = match part.spec.strategy {
            Strategy::Tree { depth } => Source::Prefixes(Backtracker::new(route, depth)),
            Strategy::Join { .. } => Source::Cuts(Box::new(part.join())),
        };
        Self {
            route,
            source,
            shard,
            position: Position::default(),
            ended: false,
        }
    }

    /// The same from `position` on, if that is among the units of all the shards.
    pub fn resume(part: &'a Part, shard: Shard, position: &Position) -> Option<Self> {
        let (mut cursor, last) = (Self::start(part, shard), &position.last);
        let valid = match &mut cursor.source {
            _ if position.units == 0 => true,
            Source::Prefixes(search) => search.skip_past(cursor.route, last),
            Source::Cuts(join) => {
                last.len() == join.radices.len()
                    && last
                        .iter()
                        .zip(&join.radices)
                        .all(|(code, radix)| code < radix)
            }
        };
        cursor.position = position.clone();
        valid.then_some(cursor)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the last batch was the last.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Up to `most` more units. There are fewer where they are slow to find.
    pub fn batch(&mut self, most: usize, meter: &mut Meter) -> Result<Batch, Stopped> {
        let mut batch = Batch::default();
        let mut allowance =
            (LISTING_STEPS + LISTING_STEPS_PER_UNIT * most as u64) * u64::from(self.shard.total());
        while batch.count() < most && !self.ended {
            let Position { units, last } = &mut self.position;
            match &mut self.source {
                Source::Prefixes(search) => {
                    match search.advance(self.route, &mut allowance, meter)? {
                        Advance::Paused if batch.count() > 0 => break,
                        Advance::Paused => continue,
                        rest => self.ended = rest == Advance::Ended,
                    }
                    search.path().clone_into(last);
                }
                Source::Cuts(join) => {
                    if *units == 0 {
                        *last = vec![0; join.radices.len()];
                    } else {
                        self.ended = !count_up(last, &join.radices);
                    }
                    while !self.ended && join.symmetries.weight(last) == 0 {
                        meter.tick(4)?;
                        self.ended = !count_up(last, &join.radices);
                    }
                    meter.tick(4)?;
                }
            }
            if !self.ended {
                if self.shard.has(*units) {
                    batch.push(last);
                }
                *units = units.saturating_add(1);
            }
        }
        Ok(batch)
    }
}

/// Adds one to a number in mixed radix, and says whether that fitted.
fn count_up(digits: &mut [u32], radices: &[u32]) -> bool {
    digits.iter_mut().zip(radices).rev().any(|(digit, radix)| {
        *digit = (*digit + 1) % radix;
        *digit != 0
    })
}
