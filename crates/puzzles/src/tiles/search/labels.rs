//! For each label and side, the set of poses whose side meets the label.

use crate::tiles::{Label, Puzzle, Side, Tile};

/// Labels share rows beyond this many, which keeps the table small.
const LABEL_ROWS: usize = 256;

/// Rows of more words than this are mostly zero, and are skimmed instead of read.
const SHORT_ROW: usize = 32;

/// Some rows that a pose must be in, one for each side. By default they hold every pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands(pub [usize; 4]);

#[derive(Clone, Debug)]
pub struct LabelIndex {
    /// The length of a row.
    words: usize,
    /// Row 0 holds every pose.
    rows: Vec<u64>,
    /// For long rows, a bit for each word of `rows` that is not zero.
    summary: Vec<u64>,
    /// Whether a row may hold poses besides those that meet its label.
    pub shared: bool,
}

impl LabelIndex {
    /// For poses that show these edges.
    pub fn new(puzzle: &Puzzle, poses: &[Tile]) -> Self {
        let labels = puzzle.labels().len();
        let words = match poses.len().div_ceil(64) {
            short @ ..=SHORT_ROW => short,
            long => long.next_multiple_of(64),
        };
        let mut index = Self {
            words,
            rows: vec![0; (1 + 4 * labels.min(LABEL_ROWS)) * words],
            summary: Vec::new(),
            shared: labels > LABEL_ROWS,
        };
        index.rows[..words].fill(!0);
        for (pose, tile) in poses.iter().enumerate() {
            for side in Side::ALL {
                for &partner in puzzle.partners(tile.edge(side)) {
                    let word = index.row(side, partner) + pose / 64;
                    index.rows[word] |= 1 << (pose % 64);
                }
            }
        }
        if words > SHORT_ROW {
            let occupied = |words: &[u64]| {
                (words.iter().rev()).fold(0, |bits, &word| bits << 1 | u64::from(word != 0))
            };
            index.summary = index.rows.chunks(64).map(occupied).collect();
        }
        index
    }

    /// The row that holds the poses whose `side` meets `label`.
    #[inline]
    pub fn row(&self, side: Side, label: Label) -> usize {
        (1 + label.index() % LABEL_ROWS * 4 + side.index()) * self.words
    }

    /// One word of the poses that are in all the rows.
    #[inline]
    pub fn meeting(&self, demands: &Demands, word: usize) -> u64 {
        let ([north, east, south, west], rows) = (demands.0, &self.rows[word..]);
        rows[north] & rows[east] & rows[south] & rows[west]
    }

    /// The next word after `word` that may hold a pose that is in all the rows.
    #[inline]
    pub fn next_word(&self, demands: &Demands, word: usize) -> usize {
        let mut next = word + 1;
        while !self.summary.is_empty() && next < self.words {
            let occupied =
                (demands.0.iter()).fold(!0, |bits, &row| bits & self.summary[(row + next) / 64]);
            match occupied >> (next % 64) {
                0 => next = (next + 1).next_multiple_of(64),
                ahead => return next + ahead.trailing_zeros() as usize,
            }
        }
        next
    }
}
