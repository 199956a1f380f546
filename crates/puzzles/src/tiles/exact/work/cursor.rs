//! The units of a part, in order.

use crate::Stopped;
use crate::tiles::exact::backtrack::Backtracker;
use crate::tiles::exact::count::Shard;
use crate::tiles::exact::join::Seam;
use crate::tiles::exact::pace::Pace;
use crate::tiles::exact::plan::{Part, Way};
use crate::tiles::exact::route::Route;
use crate::tiles::exact::wiring::Wiring;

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

#[derive(Debug)]
enum Source {
    Prefixes(Backtracker),
    /// The number of codes for each edge of a cut.
    Cuts(Vec<u16>),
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
    /// A cursor over one shard's units of `part`, unless `position` is not among them all.
    pub fn new(part: &'a Part, shard: Shard, position: Position) -> Option<Self> {
        let (route, fresh) = (&part.route, position.units == 0);
        let source = match part.choice.way {
            Way::Tree { depth } => {
                let mut search = Backtracker::new(route, depth);
                (fresh || search.skip_past(route, &position.last))
                    .then_some(Source::Prefixes(search))
            }
            Way::Join { half } => {
                let radices = Seam::new(&Wiring::new(route)?, half)?.radices;
                let valid = position.last.len() == radices.len()
                    && position
                        .last
                        .iter()
                        .zip(&radices)
                        .all(|(code, radix)| code < radix);
                (fresh || valid).then_some(Source::Cuts(radices))
            }
        };
        Some(Self {
            route,
            source: source?,
            shard,
            position,
            ended: false,
        })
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
                    let tick = |steps| {
                        patience = patience.saturating_sub(steps);
                        pace.tick(steps).map(|()| patience > 0 || batch.count == 0)
                    };
                    let Some(found) = search.advance_while(self.route, tick)? else {
                        break;
                    };
                    self.ended = !found;
                    search.path().clone_into(last);
                }
                Source::Cuts(radices) if *units == 0 => *last = vec![0; radices.len()],
                Source::Cuts(radices) => {
                    pace.tick(1)?;
                    self.ended = !count_up(last, radices);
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
