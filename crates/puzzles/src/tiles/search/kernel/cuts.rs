//! Where to cut a route into runs. A long run stores fewer states, but has more buckets and more
//! moves in each. The cuts are the shortest path over an estimate of the time, whose constants
//! are nanoseconds fitted to measurements.

use std::ops::Range;

use super::layout::MAX_WORDS;
use super::sight::cells_in_sight;
use crate::tiles::search::wiring::{Port, Wiring};

/// The most cells in a run.
pub const MAX_RUN: usize = 8;

/// The most buckets of one run.
const MAX_KEYS: f64 = 65_536.0;

/// The most buckets in a run of several cells. More do not stay in the cache.
pub const USEFUL_KEYS: f64 = 16_384.0;

/// The most moves in an average bucket.
const MAX_MOVES: f64 = 20_000.0;

/// What the cuts are chosen for.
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
}

#[derive(Clone, Debug)]
pub struct Cuts {
    pub runs: Vec<Range<usize>>,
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
pub fn nanoseconds(wiring: &Wiring, sizes: &[f64]) -> Option<f64> {
    const PATHS_BETWEEN_FLUSHES: f64 = 1e10;
    let total: f64 = sizes.iter().sum();
    let share = (PATHS_BETWEEN_FLUSHES / total).min(1.0);
    // The levels near the root are left to the backtracker.
    let depth = sizes
        .iter()
        .take_while(|&&size| size < total / 1e6)
        .count()
        .saturating_sub(1);
    let load = Load {
        sizes,
        depth,
        share,
        states: 256,
        keys: USEFUL_KEYS,
    };
    Some(choose(wiring, load)?.nanoseconds / share)
}

/// The best cuts, unless some single cell has too many keys.
pub fn choose(wiring: &Wiring, load: Load) -> Option<Cuts> {
    let cells = wiring.sockets.len();
    let open_bits = open_bits(wiring);
    let mut best = vec![[None; MAX_RUN + 1]; cells + 1];
    best[load.depth][0] = Some(Arrival {
        states: load.sizes[load.depth] * load.share,
        ..Arrival::default()
    });
    for start in load.depth..cells {
        for end in start + 1..=cells.min(start + MAX_RUN) {
            let run = Estimate::new(wiring, load, start..end, open_bits[start]);
            let most = if end == start + 1 {
                MAX_KEYS
            } else {
                load.keys
            };
            if run.words > MAX_WORDS as f64 {
                continue;
            }
            if run.keys > most || (end > start + 1 && run.moves > MAX_MOVES) {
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
    Some(Cuts {
        runs,
        nanoseconds: last.nanoseconds,
        bytes: last.bytes,
    })
}

/// For each depth, the bits of the counters and of the edges that are open before it.
fn open_bits(wiring: &Wiring) -> Vec<u32> {
    let counters = wiring.last_counter();
    let mut open = 64 * counters.word as u32 + counters.shift + counters.bits;
    let bits = |ports: &[Port]| wiring.bits(ports.iter().map(|port| port.edge));
    let before = wiring.sockets.iter().map(|socket| {
        let before = open;
        open = open + bits(&socket.outputs) - bits(&socket.inputs);
        before
    });
    before.collect()
}

/// What is expected of one run.
struct Estimate {
    cells: f64,
    keys: f64,
    /// In an average bucket.
    moves: f64,
    /// In a state.
    words: f64,
    /// In the look-ahead.
    gates: f64,
    /// The states that it passes on.
    survivors: f64,
}

impl Estimate {
    fn new(wiring: &Wiring, load: Load, run: Range<usize>, open_bits: u32) -> Self {
        let key = wiring.entering(run.clone());
        let key_bits = wiring.bits(key.clone());
        let sight = run.end..run.end + cells_in_sight(wiring, run.clone());

        // From the last cell in sight, the chance that some fit leads on. The look-ahead takes the
        // tiles of the run for free ones, so it sees more fits than the tree has.
        let passed = sight.clone().rev().fold(1.0, |onward, depth| {
            let growth = load.sizes[depth + 1] / load.sizes[depth].max(1.0);
            let socket = &wiring.sockets[depth];
            let taken = wiring.sockets[run.start..depth]
                .iter()
                .filter(|other| other.sort == socket.sort);
            let fits = growth * (socket.peers + taken.count()) as f64 / socket.peers as f64;
            at_least_one(fits * onward)
        });
        Self {
            cells: run.len() as f64,
            keys: wiring.choices(key),
            moves: wiring.sockets[run.clone()]
                .iter()
                .map(|socket| socket.fan)
                .product(),
            words: f64::from((open_bits - key_bits).div_ceil(64).max(1)),
            gates: wiring.sockets[sight]
                .iter()
                .map(|socket| socket.fits.len() as f64)
                .sum(),
            survivors: load.sizes[run.end] * load.share * passed,
        }
    }

    fn after(&self, from: Arrival, before: usize, load: Load) -> Arrival {
        let buckets = self.keys.min(from.states + 1.0);
        let expansions = from.states / load.states as f64 + buckets;
        let bucket_bytes = 8.0 * self.words * load.states as f64;
        let move_bytes = 8.0 * self.words + 2.0 * self.cells + 10.0;

        let store = (1.6 + self.words) * (1.0 + self.keys / 8000.0);
        let test = 0.2 * self.moves * (self.cells + 4.0);
        let expand = 60.0 + 60.0 * self.words + 0.5 * self.gates + test;
        let create = 0.6 * bucket_bytes + 20.0 * self.moves;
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
