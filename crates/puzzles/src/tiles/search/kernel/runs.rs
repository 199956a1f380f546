//! Where to cut a route into runs. A long run stores fewer states, but has more buckets and more
//! moves in each. The cuts are the shortest path over an estimate of the time.

use std::ops::Range;

use super::look_ahead::cells_ahead;
use super::state::{MAX_RUN, MAX_WORDS};
use crate::cast::narrow;
use crate::tiles::compile::{Encoding, Port};
use crate::tiles::tuning::kernel::{
    MOST_KEYS, MOST_MOVES, PATHS_BETWEEN_FLUSHES, PLANNED_STATES, ROOT_DIVISOR, USEFUL_KEYS, time,
};

/// What the runs are chosen for.
#[derive(Clone, Copy, Debug)]
pub struct Load<'a> {
    /// The estimated paths of each length.
    pub sizes: &'a [f64],
    /// The length of the prefixes.
    pub depth: usize,
    /// The share of those paths that one kernel gets between flushes.
    pub share: f64,
    /// The states in a full bucket.
    pub states: usize,
    /// The most buckets in a run of several cells.
    pub keys: f64,
    /// The bits that a state spends on the number of its prefix.
    pub tag_bits: u32,
}

#[derive(Clone, Debug)]
pub struct Runs {
    /// The cells of each run.
    pub cells: Vec<Range<usize>>,
    /// The estimated time of one share.
    pub nanoseconds: f64,
    /// The estimated memory.
    pub bytes: f64,
}

/// The best way found to some cut, with a last run of some length.
#[derive(Clone, Copy, Debug, Default)]
struct Arrival {
    nanoseconds: f64,
    bytes: f64,
    /// How many states get past that run's look-ahead.
    states: f64,
    /// The length of the run before it.
    before: usize,
}

/// How long a kernel takes over a tree of these `sizes`. It does not depend on the processor.
pub fn nanoseconds(encoding: &Encoding, sizes: &[f64]) -> Option<f64> {
    let total: f64 = sizes.iter().sum();
    let share = (PATHS_BETWEEN_FLUSHES / total).min(1.0);
    // The levels near the root are left to the backtracker.
    let depth = sizes
        .iter()
        .take_while(|&&size| size < total / ROOT_DIVISOR)
        .count()
        .saturating_sub(1);
    let load = Load {
        sizes,
        depth,
        share,
        states: PLANNED_STATES,
        keys: USEFUL_KEYS,
        tag_bits: 0,
    };
    Some(choose(encoding, load)?.nanoseconds / share)
}

/// The best runs, unless some single cell has too many keys.
pub fn choose(encoding: &Encoding, load: Load) -> Option<Runs> {
    let cells = encoding.tables.len();
    let open_bits = open_bits(encoding);
    let mut best = vec![[None; MAX_RUN + 1]; cells + 1];
    best[load.depth][0] = Some(Arrival {
        states: load.sizes[load.depth] * load.share,
        ..Arrival::default()
    });
    for start in load.depth..cells {
        for end in start + 1..=cells.min(start + MAX_RUN) {
            let run = RunEstimate::new(encoding, load, start..end, open_bits[start]);
            let most = if end == start + 1 {
                MOST_KEYS
            } else {
                load.keys
            };
            if run.words > MAX_WORDS as f64 {
                continue;
            }
            if run.keys > most || (end > start + 1 && run.moves > MOST_MOVES) {
                break;
            }
            let arrivals = best[start].iter().enumerate();
            let ways = arrivals.filter_map(|(before, &from)| Some(run.after(from?, before, load)));
            best[end][end - start] = ways.min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
        }
    }
    let ends = (best[cells].iter().enumerate()).filter_map(|(length, &end)| Some((length, end?)));
    let (mut length, last) = ends.min_by(|a, b| a.1.nanoseconds.total_cmp(&b.1.nanoseconds))?;
    let (mut runs, mut end) = (Vec::new(), cells);
    while length > 0 {
        runs.push(end - length..end);
        (end, length) = (end - length, best[end][length]?.before);
    }
    runs.reverse();
    Some(Runs {
        cells: runs,
        nanoseconds: last.nanoseconds,
        bytes: last.bytes,
    })
}

/// For each depth, the bits of the counters and of the edges that are open before it.
fn open_bits(encoding: &Encoding) -> Vec<u32> {
    let counters = encoding.last_counter();
    let mut open = 64 * narrow::<u32, _>(counters.word) + counters.shift + counters.bits;
    let bits = |ports: &[Port]| encoding.bits(ports.iter().map(|port| port.edge));
    let before = encoding.tables.iter().map(|table| {
        let before = open;
        open = open + bits(&table.outputs) - bits(&table.inputs);
        before
    });
    before.collect()
}

/// What is expected of one run.
struct RunEstimate {
    cells: f64,
    keys: f64,
    /// In an average bucket.
    moves: f64,
    /// In a state.
    words: f64,
    /// In the look-ahead.
    alternatives: f64,
    /// The states that it passes on.
    survivors: f64,
}

impl RunEstimate {
    fn new(encoding: &Encoding, load: Load, run: Range<usize>, open_bits: u32) -> Self {
        let key = encoding.entering(run.clone());
        let key_bits = encoding.bits(key.clone());
        let ahead = run.end..run.end + cells_ahead(encoding, run.clone());

        // From the last cell of the look-ahead, the chance that some fit leads on. The look-ahead takes the
        // tiles of the run for free ones, so it sees more fits than the tree has.
        let passed = ahead.clone().rev().fold(1.0, |onward, depth| {
            let growth = load.sizes[depth + 1] / load.sizes[depth].max(1.0);
            let table = &encoding.tables[depth];
            let taken = encoding.tables[run.start..depth]
                .iter()
                .filter(|other| other.class == table.class);
            let fits = growth * (table.cells_of_class + taken.count()) as f64
                / table.cells_of_class as f64;
            at_least_one(fits * onward)
        });
        Self {
            cells: run.len() as f64,
            keys: encoding.choices(key),
            moves: encoding.tables[run.clone()]
                .iter()
                .map(|table| table.expected_fits)
                .product(),
            words: f64::from((open_bits + load.tag_bits - key_bits).div_ceil(64).max(1)),
            alternatives: encoding.tables[ahead]
                .iter()
                .map(|table| table.fits.len() as f64)
                .sum(),
            survivors: load.sizes[run.end] * load.share * passed,
        }
    }

    fn after(&self, from: Arrival, before: usize, load: Load) -> Arrival {
        let buckets = self.keys.min(from.states + 1.0);
        let expansions = from.states / load.states as f64 + buckets;
        let bucket_bytes = 8.0 * self.words * load.states as f64;
        let move_bytes = 8.0 * self.words + 2.0 * self.cells + 10.0;

        let store = (time::STORE + self.words) * (1.0 + self.keys / time::KEYS_THAT_DOUBLE);
        let test = time::TEST_ROW * self.moves * (self.cells + time::ROWS_BESIDES_CELLS);
        let expand = time::EXPAND
            + time::TRANSPOSE_WORD * self.words
            + time::ALTERNATIVE * self.alternatives
            + test;
        let create = time::BUCKET_BYTE * bucket_bytes + time::LIST_MOVE * self.moves;
        let bytes = bucket_bytes + self.moves * move_bytes;
        Arrival {
            nanoseconds: from.nanoseconds
                + from.states * store
                + expansions * expand
                + buckets * create,
            bytes: from.bytes + buckets * bytes,
            states: self.survivors,
            before,
        }
    }
}

/// The chance of one or more of some rare events, when `mean` are expected: about 1 - e^-mean.
fn at_least_one(mean: f64) -> f64 {
    1.0 - 1.0 / (1.0 + mean * (1.0 + mean / 2.0))
}
