//! The units of a part, in order.

use super::batch::Batch;
use super::shard::Shard;
use crate::tiles::compile::Route;
use crate::tiles::search::backtrack::{Advance, Backtracker};
use crate::tiles::search::join::Join;
use crate::tiles::search::plan::{Dealing, Part, Spec, Strategy};
use crate::tiles::tuning::work::{LISTING_STEPS, LISTING_STEPS_PER_UNIT, STEP_NANOSECONDS};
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

/// About what share of a search is done: the share that its positions show, or where not even one
/// batch has ended, the share that its `steps` are of its estimated `nanoseconds`.
pub fn share_done(by_position: f64, steps: u64, nanoseconds: f64) -> f64 {
    if by_position > 0.0 || nanoseconds <= 0.0 {
        by_position
    } else {
        (STEP_NANOSECONDS * steps as f64 / nanoseconds).min(0.99)
    }
}

#[derive(Debug)]
enum Units {
    Prefixes(Backtracker),
    Cuts(Box<Join>),
}

#[derive(Debug)]
pub struct Cursor<'a> {
    route: &'a Route<'a>,
    source: Units,
    shard: Shard,
    /// The first unit of each block, if the shards take blocks and not single units.
    blocks: Option<Vec<u64>>,
    position: Position,
    ended: bool,
}

impl<'a> Cursor<'a> {
    /// A cursor over one shard's units of `part`.
    pub fn start(part: &'a Part, shard: Shard) -> Self {
        let route = &part.route;
        let (source, blocks) = match part.spec.strategy {
            Strategy::Tree { depth } => (Units::Prefixes(Backtracker::new(route, depth)), None),
            Strategy::Join { dealing, .. } => {
                let join = Box::new(part.join());
                let in_blocks = dealing == Dealing::InBlocks;
                let blocks = in_blocks.then(|| join.blocks(shard.total().into()));
                (Units::Cuts(join), blocks)
            }
        };
        Self {
            route,
            source,
            shard,
            blocks,
            position: Position::default(),
            ended: false,
        }
    }

    /// The same from `position` on, if that is among the units of all the shards.
    pub fn resume(part: &'a Part, shard: Shard, position: &Position) -> Option<Self> {
        let (mut cursor, last) = (Self::start(part, shard), &position.last);
        let valid = match &mut cursor.source {
            _ if position.units == 0 => true,
            Units::Prefixes(search) => search.skip_past(cursor.route, last),
            Units::Cuts(join) => {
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
                Units::Prefixes(search) => {
                    match search.advance(self.route, &mut allowance, meter)? {
                        Advance::Paused if batch.count() > 0 => break,
                        Advance::Paused => continue,
                        rest => self.ended = rest == Advance::Ended,
                    }
                    search.path().clone_into(last);
                }
                Units::Cuts(join) => {
                    if *units == 0 {
                        *last = vec![0; join.radices.len()];
                    }
                    let is_first = *units == 0 && join.symmetries.weight(last) > 0;
                    self.ended = !is_first && !join.next_cut(last, meter)?;
                }
            }
            if !self.ended {
                let block =
                    |starts: &Vec<u64>| starts.partition_point(|start| start <= units) as u64 - 1;
                if self.shard.has(self.blocks.as_ref().map_or(*units, block)) {
                    batch.push(last);
                }
                *units = units.saturating_add(1);
            }
        }
        Ok(batch)
    }
}
