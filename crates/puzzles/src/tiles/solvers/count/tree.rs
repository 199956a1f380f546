//! Counting the solutions below some prefixes, in the way that a tally needs.

use num_bigint::BigUint;

use super::tally::Tally;
use crate::tiles::compile::Compiled;
use crate::tiles::search::Method;
use crate::tiles::search::plan::Part;
use crate::tiles::search::work::{Aim, Batch, BatchSize, Searchers, Setup};
use crate::tiles::tuning::count::USUAL_BATCH;
use crate::{Meter, Stopped};

/// The setup for one of this many `shards` of a part.
pub fn setup<'a>(
    part: &'a Part,
    shards: u32,
    tally: &Tally,
    method: Method,
    meter: &mut Meter,
) -> Result<Setup<'a>, Stopped> {
    let (cx, sizes) = (meter.search(), part.sizes(meter)?);
    let usual = BatchSize::new(part, USUAL_BATCH, cx).units(cx) as f64;
    let units = usual.min(part.spec.units / f64::from(shards));
    let aim = if tally.needs_visits() {
        Aim::Visit
    } else {
        Aim::Count
    };
    Ok(Setup::new(part, &sizes, units, aim, method, cx))
}

/// One of the `parts` of a plan, which searches a whole tree.
#[derive(Clone, Copy, Debug)]
pub struct TreeCount<'a> {
    pub compiled: &'a Compiled<'a>,
    pub part: &'a Part<'a>,
    pub parts: &'a [Part<'a>],
}

impl TreeCount<'_> {
    /// Adds what lies below `batch` to `tally`: all of it, unless it is stopped.
    pub fn count(
        self,
        searchers: &mut Searchers,
        batch: &Batch,
        meter: &Meter,
        tally: &mut Tally,
    ) -> Result<(), Stopped> {
        let Self {
            compiled,
            part,
            parts,
        } = self;
        if !tally.needs_visits() {
            let mut boards = BigUint::ZERO;
            let end = searchers.count(batch, meter, &mut boards);
            tally.add_term(part.spec.term, part.spec.multiple, boards);
            return end;
        }
        let cases = parts.iter().map(|part| &part.route.region.case);
        let (tallies, end) =
            searchers.visit(batch, meter, tally.emptied(), |tally, path, meter| {
                tally.visit(compiled, cases.clone(), &part.route, path, meter)
            });
        tallies.iter().for_each(|found| tally.add(found));
        end
    }
}
