//! A backtracking search of some cells, while the others stay as they are.
//!
//! Each cell has the set of looks that it can still show. After each choice, a look that meets no
//! look of some neighbour is struck out, and so on until none is (arc consistency).

use std::collections::VecDeque;

use super::looks::{Look, Looks};
use crate::cast::narrow;
use crate::tiles::model::{Shape, Side};
use crate::{Meter, Reservation, Search, Stopped};

/// In a map of looks, a cell that has none yet.
pub const OPEN: Look = Look::MAX;
/// In place of a position, a cell that is not in the window.
const OUTSIDE: u32 = u32::MAX;

pub struct Window<'a> {
    looks: &'a Looks<'a>,
    /// The cells, in ascending order, which is the order of the search.
    pub cells: Vec<usize>,
    /// For each cell of the board, its position in `cells`.
    positions: Vec<u32>,
    /// For each position and side, the position and side across it.
    neighbours: Vec<[(u32, Side); Shape::MAX_EDGES]>,
    /// The set of each position, in this many words.
    words: usize,
    sets: Vec<u64>,
    /// The words of `sets` that were changed, with what they were.
    trail: Vec<(usize, u64)>,
    /// The looks chosen for the first positions, and for each the length of the trail before it.
    pub chosen: Vec<Look>,
    marks: Vec<usize>,
    /// How many more cells must stay empty.
    empty: usize,
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// For each label, the last revision in which it was shown, and in which it was met.
    stamps: Vec<[u64; 2]>,
    revision: u64,
    /// Whether the last choice is still to be taken back.
    stuck: bool,
    memory: Reservation<'a>,
}

impl<'a> Window<'a> {
    pub fn new(looks: &'a Looks, cx: &'a Search) -> Self {
        Self {
            looks,
            cells: Vec::new(),
            positions: Vec::new(),
            neighbours: Vec::new(),
            words: looks.tiles.len().div_ceil(64),
            sets: Vec::new(),
            trail: Vec::new(),
            chosen: Vec::new(),
            marks: Vec::new(),
            empty: 0,
            queue: VecDeque::new(),
            queued: Vec::new(),
            stamps: vec![[0; 2]; looks.blank.index() + 1],
            revision: 0,
            stuck: false,
            memory: cx.reservation(),
        }
    }

    fn reserve(&mut self) -> Result<(), Stopped> {
        const BYTES_PER_POSITION: usize = 80;
        let each = BYTES_PER_POSITION + 8 * self.words;
        let lists = 4 * self.looks.puzzle.topology().cells() + 16 * self.trail.capacity();
        match self.cells.len().saturating_mul(each).saturating_add(lists) {
            bytes if bytes > self.memory.bytes() => self.memory.resize(bytes),
            _ => Ok(()),
        }
    }

    /// Starts a search of `cells`, of which `empty` stay empty, among the looks that `map` has for
    /// the others. Says whether any of those looks touches the window.
    pub fn open(
        &mut self,
        cells: &[usize],
        empty: usize,
        map: &[Look],
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let (looks, board) = (self.looks, self.looks.puzzle.topology());
        self.cells
            .drain(..)
            .for_each(|cell| self.positions[cell] = OUTSIDE);
        self.cells.extend(cells);
        self.cells.sort_unstable();
        self.reserve()?;
        self.positions.resize(board.cells(), OUTSIDE);
        (0..)
            .zip(&self.cells)
            .for_each(|(position, &cell)| self.positions[cell] = position);
        self.sets.clear();
        self.sets.resize(cells.len() * self.words, 0);
        self.neighbours.clear();
        let (mut touched, mut possible) = (false, true);
        let all = if empty > 0 {
            looks.all()
        } else {
            0..looks.empty()
        };
        for (&cell, set) in self
            .cells
            .iter()
            .zip(self.sets.chunks_exact_mut(self.words))
        {
            meter.tick(8 + looks.tiles.len() as u64)?;
            let mut around = [(OUTSIDE, Side::new(0)); Shape::MAX_EDGES];
            let mut fixed = smallvec::SmallVec::<[_; Shape::MAX_EDGES]>::new();
            for side in board.shape().sides() {
                let Some((next, facing)) = board.across(cell, side).filter(|it| it.0 != cell)
                else {
                    continue;
                };
                around[side.index()] = (self.positions[next], facing);
                if self.positions[next] == OUTSIDE && map[next] < looks.empty() {
                    fixed.push((side, looks.tile(map[next]).edge(facing)));
                }
            }
            let suits = looks.suiting(cell);
            for look in all.clone() {
                let meets = |&(side, label): &_| looks.meets(looks.tile(look).edge(side), label);
                set[look as usize / 64] |=
                    u64::from(fixed.iter().all(meets) && suits(look)) << (look % 64);
            }
            self.neighbours.push(around);
            touched |= !fixed.is_empty();
            possible &= set.iter().any(|&word| word != 0);
        }
        self.chosen.clear();
        self.marks.clear();
        self.queue.clear();
        self.queue.extend(0..narrow::<u32, _>(cells.len()));
        self.queued.clear();
        self.queued.resize(cells.len(), true);
        self.empty = empty;
        self.stuck = !(possible && self.propagate(meter)?);
        self.trail.clear();
        Ok(touched)
    }

    /// Finds the next way to fill the window, in `chosen`, or says that there is none. `choose`
    /// picks the look to try next at a position, from those that are left.
    pub fn advance(
        &mut self,
        mut choose: impl FnMut(usize, &[u64]) -> Look,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        loop {
            while self.stuck {
                let (Some(look), Some(mark)) = (self.chosen.pop(), self.marks.pop()) else {
                    return Ok(false);
                };
                for (word, old) in self.trail.drain(mark..).rev() {
                    self.sets[word] = old;
                }
                self.empty += usize::from(look == self.looks.empty());
                self.stuck =
                    !(self.keep(self.chosen.len(), |it| it != look) && self.propagate(meter)?);
            }
            let position = self.chosen.len();
            if position == self.cells.len() {
                self.stuck = true;
                return Ok(true);
            }
            meter.tick(4)?;
            self.reserve()?;
            // The cells that are left must be enough for those that stay empty, and no more do.
            let (empty, may) = (self.looks.empty(), self.empty > 0);
            let must = self.empty == self.cells.len() - position;
            if self.looks.puzzle.missing() > 0
                && !self.keep(position, |it| if it == empty { may } else { !must })
            {
                self.stuck = true;
                continue;
            }
            let look = choose(position, self.set(position));
            self.chosen.push(look);
            self.marks.push(self.trail.len());
            self.empty -= usize::from(look == empty);
            self.keep(position, |it| it == look);
            self.stuck = !self.propagate(meter)?;
        }
    }

    fn set(&self, position: usize) -> &[u64] {
        &self.sets[position * self.words..][..self.words]
    }

    /// Strikes out the other looks of a position, and says whether any is left.
    #[inline]
    fn keep(&mut self, position: usize, wanted: impl Fn(Look) -> bool) -> bool {
        let (mut left, before) = (0, self.trail.len());
        for (nth, word) in (0..).zip(position * self.words..(position + 1) * self.words) {
            let old = self.sets[word];
            let new = (bits(old).filter(|&bit| wanted(64 * nth + bit)))
                .fold(0, |new, bit| new | 1 << bit);
            if new != old {
                self.trail.push((word, old));
                self.sets[word] = new;
            }
            left |= new;
        }
        if left != 0
            && self.trail.len() > before
            && !std::mem::replace(&mut self.queued[position], true)
        {
            self.queue.push_back(narrow(position));
        }
        left != 0
    }

    /// Revises the neighbours of the positions that changed. Says whether all keep some look.
    fn propagate(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        let mut possible = true;
        while let Some(position) = self.queue.pop_front().map(|it| it as usize) {
            self.queued[position] = false;
            for side in self.looks.puzzle.shape().sides() {
                let (next, facing) = self.neighbours[position][side.index()];
                // A position that is chosen has already struck out all that does not meet it.
                if possible && next != OUTSIDE && next as usize >= self.chosen.len() {
                    possible = self.revise((position, side), (next as usize, facing), meter)?;
                }
            }
        }
        Ok(possible)
    }

    /// Strikes out the looks at `to` that meet none at `from`, and says whether any is left.
    fn revise(
        &mut self,
        from: (usize, Side),
        to: (usize, Side),
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        self.revision += 1;
        let (looks, now, mut stamps) =
            (self.looks, self.revision, std::mem::take(&mut self.stamps));
        let mut work = 2 * self.words;
        stamps[looks.blank.index()][1] = now;
        for look in members(self.set(from.0)) {
            let label = looks.tile(look).edge(from.1);
            work += 1;
            if std::mem::replace(&mut stamps[label.index()][0], now) != now && label != looks.blank
            {
                work += looks.puzzle.partners(label).len();
                looks
                    .puzzle
                    .partners(label)
                    .iter()
                    .for_each(|it| stamps[it.index()][1] = now);
            }
        }
        let may_be_empty = stamps[looks.blank.index()][0] == now;
        let met = |look| stamps[looks.tile(look).edge(to.1).index()][1] == now;
        let left = may_be_empty || self.keep(to.0, met);
        self.stamps = stamps;
        meter.tick(work as u64).map(|()| left)
    }
}

/// The looks in a set, from the least.
#[inline]
pub fn members(set: &[u64]) -> impl Iterator<Item = Look> + Clone {
    (0..)
        .zip(set)
        .flat_map(|(nth, &word)| bits(word).map(move |bit| 64 * nth + bit))
}

#[inline]
fn bits(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
