//! Counting boards by their frontier, which is the transfer-matrix method, one cell at a time.
//!
//! The frontier is the sides of the cells so far that a later cell will touch. Boards that show
//! the same labels there go on in the same ways, so only their number is kept. A state holds:
//!
//! - a slot for each side on the frontier, with its label;
//! - a slot for each image of the board that is partly laid, which says whether it breaks a placement;
//! - two counters, of the empty cells and of the images that keep all placements.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::looks::{Look, Looks};
use super::quotient::{Contact, Quotient};
use super::states::{States, big};
use crate::cast::narrow;
use crate::sorting::ColdSort;
use crate::tiles::model::{Label, Orientation, Placement, Shape, Side, Symmetry};
use crate::{Meter, Stopped};

/// Bits of the first word of a state, each enough for the most cells times 12 symmetries.
const EMPTY_CELLS: Slot = Slot {
    word: 0,
    shift: 0,
    mask: (1 << 24) - 1,
};
const OBEYED: Slot = Slot {
    word: 0,
    shift: 24,
    mask: (1 << 26) - 1,
};

/// Some bits of a state. Those that are not in use are zero, so equal states have equal words.
#[derive(Clone, Copy, Default)]
struct Slot {
    word: u32,
    shift: u32,
    mask: u32,
}

impl Slot {
    #[inline]
    fn get(self, state: &[u64]) -> usize {
        narrow(state[self.word as usize] >> self.shift & u64::from(self.mask))
    }

    #[inline]
    fn set(self, state: &mut [u64], value: usize) {
        let word = &mut state[self.word as usize];
        *word = *word & !(u64::from(self.mask) << self.shift) | (value as u64) << self.shift;
    }
}

/// A cell of an image: the leader's tile must obey a placement when it lies in this way.
#[derive(Clone, Copy)]
struct Test {
    position: usize,
    image: usize,
    orientation: Orientation,
    placed: Placement,
}

impl Test {
    fn passes(self, looks: &Looks, look: Look) -> bool {
        let tile = looks.tile(look).oriented(self.orientation);
        looks.obeying(self.placed, tile).next().is_some()
    }
}

/// What laying one leader does to a state.
#[derive(Default)]
struct Transition {
    /// The slots that its sides must meet, those that it is the last to read, and those it fills.
    inputs: SmallVec<[(Side, Slot); 6]>,
    freed: SmallVec<[Slot; 6]>,
    outputs: SmallVec<[(Side, Slot); 6]>,
    /// Each with its image's slot, and whether it is the image's last.
    tests: Vec<(Test, Slot, bool)>,
}

pub struct Frontier<'a> {
    looks: &'a Looks<'a>,
    quotient: &'a Quotient<'a>,
    /// For each side of each leader, the position of the last leader that meets it, or 0.
    last_readers: Vec<[u32; Shape::MAX_EDGES]>,
    /// By position, and for each image the place of its last among them.
    tests: Vec<Test>,
    last_tests: Vec<usize>,
}

impl<'a> Frontier<'a> {
    pub const BYTES_PER_CELL: usize = 4 * Shape::MAX_EDGES;
    pub const BYTES_PER_TEST: usize = size_of::<Test>() + size_of::<usize>();

    /// The board's `images` by these symmetries are tested against the placed tiles. The first is
    /// the identity, whose tests every board must pass.
    pub fn new(looks: &'a Looks, quotient: &'a Quotient, images: &[Symmetry]) -> Self {
        let (puzzle, board) = (looks.puzzle, looks.puzzle.topology());
        let mut last_readers = vec![[0; Shape::MAX_EDGES]; quotient.leaders.len()];
        for position in 0..last_readers.len() {
            for link in quotient
                .links(position)
                .iter()
                .filter(|it| it.leader < position)
            {
                last_readers[link.leader][link.theirs.index()] = narrow(position);
            }
        }
        let mut tests = Vec::with_capacity(images.len() * puzzle.placements().len());
        for (image, symmetry) in images.iter().enumerate() {
            tests.extend(puzzle.placements().iter().map(|&placed| {
                let (cell, there) = symmetry.apply(board, puzzle.cell_of(placed));
                let (position, orientation) = quotient.leader_of(cell);
                let orientation = orientation.then(board.shape(), there.inverse(board.shape()));
                Test {
                    position,
                    image,
                    orientation,
                    placed,
                }
            }));
        }
        tests.cold_sort_by_key(|test| test.position);
        let mut last_tests = vec![0; images.len()];
        (tests.iter().enumerate()).for_each(|(nth, test)| last_tests[test.image] = nth);
        Self {
            looks,
            quotient,
            last_readers,
            tests,
            last_tests,
        }
    }

    /// The steps in order. A slot is given out when it is first needed, and used again once freed.
    fn steps(&self) -> impl Iterator<Item = Transition> {
        let bits = self.looks.blank.index().max(1).ilog2() + 1;
        let mut fresh = (0..).flat_map(move |word| {
            let start = if word == 0 {
                OBEYED.shift + OBEYED.mask.count_ones()
            } else {
                0
            };
            let mask = (1 << bits) - 1;
            (start..=64 - bits)
                .step_by(bits as usize)
                .map(move |shift| Slot { word, shift, mask })
        });
        let (mut free, mut tests) = (Vec::new(), self.tests.iter().enumerate().peekable());
        let (mut sides, mut images) = (FxHashMap::default(), FxHashMap::default());
        (0..self.last_readers.len()).map(move |position| {
            let (mut step, links) = (Transition::default(), self.quotient.links(position));
            let links = links.iter().filter(|link| link.leader < position);
            step.inputs.extend(
                links
                    .clone()
                    .map(|it| (it.ours, sides[&(it.leader, it.theirs)])),
            );
            for &Contact { leader, theirs, .. } in links {
                if self.last_readers[leader][theirs.index()] as usize == position {
                    step.freed.extend(sides.remove(&(leader, theirs)));
                }
            }
            free.extend(&step.freed);
            let mut take = || {
                free.pop()
                    .or_else(|| fresh.next())
                    .expect("slots never run out")
            };
            for side in self.looks.puzzle.shape().sides() {
                if self.last_readers[position][side.index()] > 0 {
                    step.outputs
                        .push((side, *sides.entry((position, side)).or_insert(take())));
                }
            }
            while let Some((nth, &test)) = tests.next_if(|(_, test)| test.position == position) {
                let slot = *images.entry(test.image).or_insert_with(&mut take);
                step.tests
                    .push((test, slot, self.last_tests[test.image] == nth));
            }
            let ended = step.tests.iter().filter(|&&(_, _, last)| last);
            free.extend(ended.filter_map(|(test, ..)| images.remove(&test.image)));
            step
        })
    }

    /// The boards, by how many of their images keep the placed tiles. With `labelled`, each counts once for
    /// each choice of pieces that looks like it.
    pub fn count(
        &self,
        labelled: bool,
        meter: &mut Meter,
    ) -> Result<BTreeMap<usize, BigUint>, Stopped> {
        let (cx, missing) = (meter.search(), self.looks.puzzle.missing());
        let mut words = 1;
        for step in self.steps() {
            meter.tick(8)?;
            let slots =
                (step.outputs.iter().map(|it| it.1)).chain(step.tests.iter().map(|it| it.1));
            words = slots.fold(words, |words, slot| words.max(slot.word as usize + 1));
        }
        let (mut states, mut next) = (States::new(words, cx), States::new(words, cx));
        let (mut key, mut moves) = (vec![0; words], FittingLooks::default());
        states.add(&key, &[1], 1)?;
        for (position, step) in self.steps().enumerate() {
            let orbit = self.quotient.leaders[position].orbit as usize;
            meter.tick(self.looks.tiles.len() as u64)?;
            moves.start(self.looks, self.quotient, position, labelled);
            for (test, ..) in step.tests.iter().filter(|(test, ..)| test.image == 0) {
                moves
                    .suited
                    .retain(|&(look, _)| test.passes(self.looks, look));
            }
            next.follow(&states);
            for (state, boards) in states.iter() {
                for &(look, times) in moves.after(self.looks, &step, state, meter)? {
                    meter.tick(2 + (words + boards.len() + step.tests.len()) as u64 / 2)?;
                    key.copy_from_slice(state);
                    if look == self.looks.empty() {
                        match EMPTY_CELLS.get(state) + orbit {
                            empty if empty <= missing => EMPTY_CELLS.set(&mut key, empty),
                            _ => continue,
                        }
                    }
                    self.lay(&step, look, &mut key);
                    next.add(&key, boards, times)?;
                }
            }
            std::mem::swap(&mut states, &mut next);
            if states.is_empty() {
                break;
            }
        }
        let full = states
            .iter()
            .filter(|(state, _)| EMPTY_CELLS.get(state) == missing);
        Ok(full
            .map(|(state, boards)| (OBEYED.get(state), big(boards)))
            .collect())
    }

    #[inline]
    fn lay(&self, step: &Transition, look: Look, state: &mut [u64]) {
        let tile = self.looks.tile(look);
        step.freed.iter().for_each(|slot| slot.set(state, 0));
        (step.outputs.iter()).for_each(|&(side, slot)| slot.set(state, tile.edge(side).index()));
        for &(test, slot, last) in &step.tests {
            let broken = slot.get(state) == 1 || !test.passes(self.looks, look);
            slot.set(state, usize::from(broken && !last));
            OBEYED.set(state, OBEYED.get(state) + usize::from(last && !broken));
        }
    }
}

/// The looks that can be laid in one step, worked out once for each set of labels that it meets.
#[derive(Default)]
struct FittingLooks {
    /// Those that suit the leader, each with the number of times that it counts.
    suited: Vec<(Look, u32)>,
    known: FxHashMap<u128, Range<usize>>,
    lists: Vec<(Look, u32)>,
}

impl FittingLooks {
    fn start(&mut self, looks: &Looks, quotient: &Quotient, position: usize, labelled: bool) {
        let (leader, links) = (quotient.leaders[position], quotient.links(position));
        let (cell, suits) = (leader.cell as usize, looks.suiting(leader.cell as usize));
        let folds = |&look: &Look| {
            let tile = looks.tile(look);
            let mut own = links.iter().filter(|link| link.leader == position);
            tile.oriented(leader.returns) == *tile
                && own.all(|link| looks.meets(tile.edge(link.ours), tile.edge(link.theirs)))
        };
        let times = |look| {
            if labelled {
                looks.pieces_in(cell, look)
            } else {
                1
            }
        };
        self.suited.clear();
        self.suited.extend(
            looks
                .all()
                .filter(|&look| suits(look))
                .filter(folds)
                .map(|look| (look, times(look))),
        );
        self.known.clear();
        self.lists.clear();
    }

    #[inline]
    fn after(
        &mut self,
        looks: &Looks,
        step: &Transition,
        state: &[u64],
        meter: &mut Meter,
    ) -> Result<&[(Look, u32)], Stopped> {
        /// Past this many looks in the lists, they are forgotten, which bounds their memory.
        const MOST: usize = 1 << 20;
        let labels =
            (step.inputs.iter()).fold(0, |all, (_, slot)| all << 16 | slot.get(state) as u128);
        if let Some(list) = self.known.get(&labels) {
            return Ok(&self.lists[list.clone()]);
        }
        meter.tick(self.suited.len() as u64)?;
        if self.lists.len() + self.known.len() > MOST {
            self.known.clear();
            self.lists.clear();
        }
        let start = self.lists.len();
        self.lists.extend(self.suited.iter().filter(|&&(look, _)| {
            let met = |&(side, slot): &(Side, Slot)| {
                looks.meets(looks.tile(look).edge(side), Label::new(slot.get(state)))
            };
            step.inputs.iter().all(met)
        }));
        self.known.insert(labels, start..self.lists.len());
        Ok(&self.lists[start..])
    }
}
