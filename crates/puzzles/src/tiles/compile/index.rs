//! Sets of poses as rows of bits, with a row for each side and label: the poses whose edge on that
//! side meets the label. The poses that fit a cell are then the intersection of a few rows.

use super::labels::Labels;
use crate::tiles::model::{Label, Shape, Side, Tile};
use crate::tiles::tuning::index::{LABEL_ROWS, SHORT_ROW};

/// A pile with one of its looks. The poses of a pile are numbered together.
pub type Pose = u32;

/// Some rows that a pose must be in. By default they hold every pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted(pub [usize; Self::ROWS]);

impl Wanted {
    /// Few cells have more neighbours that are filled, and those are checked one pose at a time.
    pub const ROWS: usize = 4;
}

#[derive(Clone, Debug)]
pub struct LabelIndex {
    /// The length of a row.
    words: usize,
    sides: usize,
    /// Row 0 holds every pose.
    rows: Vec<u64>,
    /// For long rows, a bit for each word of `rows` that is not zero.
    summary: Vec<u64>,
    /// Whether labels share rows, so that a row may hold poses that do not meet its label.
    pub shared: bool,
}

impl LabelIndex {
    /// For poses with these `looks`.
    pub fn new(labels: Labels, shape: Shape, looks: &[Tile]) -> Self {
        let words = match looks.len().div_ceil(64) {
            short @ ..=SHORT_ROW => short,
            long => long.next_multiple_of(64),
        };
        let mut index = Self {
            words,
            sides: shape.edges(),
            rows: vec![0; (1 + shape.edges() * labels.count().min(LABEL_ROWS)) * words],
            summary: Vec::new(),
            shared: labels.count() > LABEL_ROWS,
        };
        index.rows[..words].fill(!0);
        for (pose, look) in looks.iter().enumerate() {
            for side in shape.sides() {
                for partner in labels.partners(look.edge(side)) {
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
        (1 + label.index() % LABEL_ROWS * self.sides + side.index()) * self.words
    }

    /// One word of the poses that are in all the rows.
    #[inline]
    pub fn in_all(&self, wanted: &Wanted, word: usize) -> u64 {
        let ([a, b, c, d], rows) = (wanted.0, &self.rows[word..]);
        rows[a] & rows[b] & rows[c] & rows[d]
    }

    /// The next word after `word` that may hold a pose that is in all the rows.
    #[inline]
    pub fn next_word(&self, wanted: &Wanted, word: usize) -> usize {
        let mut next = word + 1;
        while !self.summary.is_empty() && next < self.words {
            let occupied =
                (wanted.0.iter()).fold(!0, |bits, &row| bits & self.summary[(row + next) / 64]);
            match occupied >> (next % 64) {
                0 => next = (next + 1).next_multiple_of(64),
                ahead => return next + ahead.trailing_zeros() as usize,
            }
        }
        next
    }
}

/// The poses in one word of a set, from the least.
#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "10,000 tiles, 10,000 pins and a blank have at most 16 poses each"
)]
pub fn poses_in(word: usize, mut bits: u64) -> impl Iterator<Item = Pose> {
    std::iter::from_fn(move || {
        let pose = (bits != 0).then(|| (word * 64) as Pose + bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        pose
    })
}
