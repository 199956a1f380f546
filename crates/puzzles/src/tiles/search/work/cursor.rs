//! The units of a part, in order.

use crate::Stopped;
use crate::tiles::search::backtrack::{Backtracker, Rest};
use crate::tiles::search::count::Shard;
use crate::tiles::search::join::Join;
use crate::tiles::search::pace::Pace;
use crate::tiles::search::plan::{Choice, Part, Way};
use crate::tiles::search::route::Route;

/// A batch that is not empty ends after this many steps of looking for units, and as many again
/// as each unit of its size is allowed.
const PATIENCE: u64 = 1 << 16;
const PATIENCE_PER_UNIT: u64 = 256;

/// Some units, all of one length.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    digits: Vec<u16>,
    count: usize,
}

impl Batch {
    pub fn push(&mut self, unit: &[u16]) {
        self.digits.extend_from_slice(unit);
        self.count += 1;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.digits)
    }

    pub fn unit(&self, nth: usize) -> &[u16] {
        let length = self.digits.len() / self.count;
        &self.digits[nth * length..][..length]
    }

    pub fn units(&self) -> impl Iterator<Item = &[u16]> {
        (0..self.count).map(|nth| self.unit(nth))
    }
}

/// How far a cursor has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// How many units it has passed, in all shards.
    pub units: u64,
    /// The last of them.
    pub last: Vec<u16>,
}

impl Position {
    /// About what share of a part's units it has passed. That is never all, by an estimate.
    pub fn share_of(&self, part: &Choice) -> f64 {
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
        let source = match part.choice.way {
            Way::Tree { depth } => Source::Prefixes(Backtracker::new(route, depth)),
            Way::Join { .. } => Source::Cuts(Box::new(part.join())),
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
    pub fn batch(&mut self, most: usize, pace: &mut Pace) -> Result<Batch, Stopped> {
        let mut batch = Batch::default();
        let mut patience =
            (PATIENCE + PATIENCE_PER_UNIT * most as u64) * u64::from(self.shard.total());
        while batch.count < most && !self.ended {
            let Position { units, last } = &mut self.position;
            match &mut self.source {
                Source::Prefixes(search) => {
                    match search.advance(self.route, &mut patience, pace)? {
                        Rest::Paused if batch.count > 0 => break,
                        Rest::Paused => continue,
                        rest => self.ended = rest == Rest::Ended,
                    }
                    search.path().clone_into(last);
                }
                Source::Cuts(join) => {
                    if *units == 0 {
                        *last = vec![0; join.radices.len()];
                    } else {
                        self.ended = !count_up(last, &join.radices);
                    }
                    while !self.ended && join.likenesses.weight(last) == 0 {
                        pace.tick(4)?;
                        self.ended = !count_up(last, &join.radices);
                    }
                    pace.tick(4)?;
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
fn count_up(digits: &mut [u16], radices: &[u16]) -> bool {
    digits.iter_mut().zip(radices).rev().any(|(digit, radix)| {
        *digit = (*digit + 1) % radix;
        *digit != 0
    })
}
