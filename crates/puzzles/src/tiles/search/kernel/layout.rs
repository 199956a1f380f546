//! What the bits of a state mean.
//!
//! A state holds the counters of the tiles that remain, and the open edges that are not in the
//! key of its own bucket. The edges that one run will close lie together in one field, so that
//! the next key is that field plus a number that belongs to the move. A state is as narrow as its
//! run allows, which is one word on most boards of up to 50 tiles.

use std::ops::Range;

use super::look_ahead::{Bits, LookAhead};
use super::rows::PileRows;
use super::state::{MAX_WORDS, State};
use crate::cast::narrow;
use crate::tiles::compile::{Code, Encoding, Field, bits_for};

/// The most bits in a key.
const KEY_BITS: u32 = 22;

/// What turns a state of one run into a state of the next, and gives it its key.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub state: State,
    pub key: u64,
}

/// An edge between two runs, as a digit of the later one's key.
#[derive(Clone, Copy, Debug, Default)]
pub struct Digit {
    /// The run that closes it.
    run: usize,
    stride: usize,
    radix: usize,
    /// Its bits in the states that it waits in. It has none if the next run closes it.
    pub field: Field,
}

impl Digit {
    pub fn code(self, key: usize) -> Code {
        narrow(key / self.stride % self.radix)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub cells: Range<usize>,
    /// The length of its states.
    pub words: usize,
    /// The bits of its states that are in use.
    pub used: State,
    /// Where the states of earlier runs keep the lower digits of its key.
    pub waiting: Field,
    /// All its keys are less than this.
    pub key_range: usize,
    /// The buckets to make room for from the start: all that it can have, or none.
    pub room: usize,
    /// The rows that each of its moves needs.
    pub demands: usize,
    pub look_ahead: LookAhead,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub encoding: Encoding,
    pub runs: Vec<Run>,
    /// For each edge that lies between runs, or between the prefix and a run.
    pub digits: Vec<Digit>,
    /// Where a state keeps the number of its prefix. It has no bits in a count.
    pub tag: Field,
    pub pile_rows: PileRows,
    /// The counters of the empty board.
    pub full: State,
}

impl Layout {
    /// The layout for these runs and rows of `lanes` words, unless a state would be too wide.
    pub fn new(
        encoding: Encoding,
        runs: &[Range<usize>],
        tag_bits: u32,
        lanes: usize,
    ) -> Option<Self> {
        let tag = encoding.last_counter().next(tag_bits);
        let mut used = State::default();
        for field in encoding
            .counters
            .iter()
            .chain([&tag])
            .filter(|field| field.bits > 0)
        {
            *used.get_mut(field.word)? |= field.mask();
        }
        let run = |cells: &Range<usize>| Run {
            cells: cells.clone(),
            used,
            demands: 1 + cells
                .clone()
                .filter(|&at| !encoding.tables[at].pinned)
                .count(),
            ..Run::default()
        };
        let mut layout = Self {
            runs: runs.iter().map(run).collect(),
            digits: vec![Digit::default(); encoding.edges.len()],
            tag,
            pile_rows: PileRows::new(&encoding, lanes),
            full: std::array::from_fn(|word| encoding.full_counters(word)),
            encoding,
        };
        (0..runs.len()).try_for_each(|run| layout.place_key(run))?;
        let fields: Vec<_> = layout.digits.iter().map(|digit| digit.field).collect();
        let bits = Bits {
            encoding: &layout.encoding,
            fields: &fields,
            pile_rows: &layout.pile_rows,
            lanes,
        };
        for run in &mut layout.runs {
            run.words = 1 + run.used.iter().rposition(|&bits| bits != 0).unwrap_or(0);
            run.look_ahead = LookAhead::new(bits, run.cells.clone());
        }
        Some(layout)
    }

    /// Numbers the digits of a run's key, and finds room for those that must wait.
    fn place_key(&mut self, run: usize) -> Option<()> {
        let encoding = &self.encoding;
        // The first run whose states come after the edge was opened.
        let born = |edge: usize| {
            (self.runs).partition_point(|run| run.cells.start <= encoding.edges[edge].from)
        };
        let (early, late): (Vec<_>, Vec<_>) =
            (encoding.entering(self.runs[run].cells.clone())).partition(|&edge| born(edge) < run);
        let bits = |edge: usize| bits_for(encoding.radix(edge));
        let carriers = early.iter().map(|&edge| born(edge)).min().unwrap_or(run)..run;
        let waiting = claim(
            &mut self.runs[carriers],
            early.iter().map(|&edge| bits(edge)).sum(),
        )?;
        let mut field = Field { bits: 0, ..waiting };
        let mut stride = 1;
        for (nth, &edge) in early.iter().chain(&late).enumerate() {
            // The look-ahead reads a waiting edge bit by bit, so it gets whole bits.
            field = field.next(if nth < early.len() { bits(edge) } else { 0 });
            let radix = encoding.radix(edge).max(1 << field.bits);
            self.digits[edge] = Digit {
                run,
                stride,
                radix,
                field,
            };
            stride = stride
                .checked_mul(radix)
                .filter(|&range| range <= 1 << KEY_BITS)?;
        }
        let run = &mut self.runs[run];
        (run.waiting, run.key_range) = (waiting, stride);
        Some(())
    }

    /// Makes `change` open `edge` with `code`, if it is still open when `next_run` starts.
    #[inline]
    pub fn open(&self, change: &mut Change, next_run: usize, edge: usize, code: Code) {
        let Digit {
            run, stride, field, ..
        } = self.digits[edge];
        if run == next_run && field.bits == 0 {
            change.key += (usize::from(code) * stride) as u64;
        } else if field.bits > 0 {
            let word = &mut change.state[field.word];
            *word = word.wrapping_add(field.one() * u64::from(code));
        }
    }

    /// Like [`Self::open`], for a state that is made from nothing, and so has no digits waiting.
    #[inline]
    pub fn open_afresh(&self, start: &mut Change, run: usize, edge: usize, code: Code) {
        match self.digits[edge] {
            digit if digit.run == run => start.key += (usize::from(code) * digit.stride) as u64,
            _ => self.open(start, run, edge, code),
        }
    }

    /// Makes `change` use up a tile.
    #[inline]
    pub fn spend(&self, change: &mut Change, pile: usize) {
        let counter = self.encoding.counters[pile];
        if counter.bits > 0 {
            let word = &mut change.state[counter.word];
            *word = word.wrapping_sub(counter.one());
        }
    }
}

/// Takes the lowest field of `bits` bits that is free in the states of all these runs.
fn claim(runs: &mut [Run], bits: u32) -> Option<Field> {
    if bits == 0 {
        return Some(Field::default());
    }
    let shifts = 0..=u64::BITS - Some(bits).filter(|&bits| bits <= KEY_BITS)?;
    let field = (0..MAX_WORDS).find_map(|word| {
        let used = runs.iter().fold(0, |used, run| used | run.used[word]);
        let mut fields = shifts.clone().map(|shift| Field { word, shift, bits });
        fields.find(|field| field.mask() & used == 0)
    })?;
    (runs.iter_mut()).for_each(|run| run.used[field.word] |= field.mask());
    Some(field)
}
