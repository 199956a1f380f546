//! Counting without visiting each solution.
//!
//! The board is cut in two. Once the labels on the cut are chosen, the halves share nothing but
//! the tiles. So each is counted alone, cell by cell, in layers that merge all partial boards with
//! the same open labels and the same tiles left. The counts of hands that add up to the whole set
//! are then multiplied. Cuts are taken in order, and layers are kept for as long as the labels
//! that they depend on stay the same.

mod layer;
mod seam;

use num_bigint::BigUint;

use self::layer::{Layer, Scratch, Ways};
pub use self::seam::Seam;
use super::pace::Pace;
use super::wiring::Wiring;
use crate::{Search, Stopped};

/// Why a cut was not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped(Stopped),
    /// There is not enough memory left. The search has not been told.
    Full,
    /// A count does not fit in a word.
    Overflow,
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// One thread's layers. It counts in words until one overflows.
#[derive(Debug)]
pub enum Joiner<'a> {
    Small(Layers<'a, u64>),
    Large(Layers<'a, BigUint>),
}

impl<'a> Joiner<'a> {
    pub fn new(wiring: &'a Wiring, seam: &'a Seam, cx: &'a Search) -> Self {
        Self::Small(Layers::new(wiring, seam, cx))
    }

    /// How many ways there are to fill the route with these codes on the cut.
    pub fn count(&mut self, cut: &[u16], pace: &mut Pace) -> Result<BigUint, Halt> {
        match self {
            Self::Large(layers) => layers.count(cut, pace),
            Self::Small(layers) => match layers.count(cut, pace) {
                Err(Halt::Overflow) => {
                    *self = Self::Large(Layers::new(layers.wiring, layers.seam, layers.cx));
                    self.count(cut, pace)
                }
                counted => counted,
            },
        }
    }
}

#[derive(Debug)]
pub struct Layers<'a, W> {
    wiring: &'a Wiring,
    seam: &'a Seam,
    cx: &'a Search,
    /// The last cut.
    cut: Vec<u16>,
    /// For each half, and each number of that cut's codes up to some point, the layer that is as
    /// far on as those codes allow.
    known: [Vec<Layer<'a, W>>; 2],
    /// Layers that are out of date, kept for their memory.
    spare: Vec<Layer<'a, W>>,
    scratch: Scratch<'a>,
}

impl<'a, W: Ways> Layers<'a, W> {
    fn new(wiring: &'a Wiring, seam: &'a Seam, cx: &'a Search) -> Self {
        Self {
            wiring,
            seam,
            cx,
            cut: Vec::new(),
            known: Default::default(),
            spare: Vec::new(),
            scratch: Scratch::new(cx),
        }
    }

    fn count(&mut self, cut: &[u16], pace: &mut Pace) -> Result<BigUint, Halt> {
        let shared = cut
            .iter()
            .zip(&self.cut)
            .take_while(|(new, old)| new == old)
            .count();
        cut.clone_into(&mut self.cut);
        for known in &mut self.known {
            self.spare
                .extend(known.drain(known.len().min(shared + 1)..));
        }
        pace.tick(16)?;
        for codes in 0..=cut.len() {
            for half in 0..2 {
                if self.known[half].len() == codes {
                    self.extend(half, pace)?;
                }
                if self.known[half][codes].is_empty() {
                    return Ok(BigUint::ZERO);
                }
            }
        }
        let [upper, lower] = self.known.each_ref().map(|known| &known[cut.len()]);
        upper.join(lower, self.wiring.full_counters(0), &mut self.scratch, pace)
    }

    /// Takes one half as far as one more code of the cut allows.
    fn extend(&mut self, half: usize, pace: &mut Pace) -> Result<(), Halt> {
        let mut spare = || self.spare.pop().unwrap_or_else(|| Layer::new(self.cx));
        let (mut layer, mut next) = (spare(), spare());
        let known = &mut self.known[half];
        let mut depths = self.seam.unlocked(half, known.len());
        let mut advance = |from: &Layer<W>, to: &mut Layer<W>, depth| {
            from.advance(
                to,
                self.seam.cell(self.wiring, depth, &self.cut),
                &mut self.scratch,
                pace,
            )
        };
        match known.last() {
            None => layer.start(self.wiring.full_counters(0))?,
            Some(last) => match depths.next() {
                Some(depth) => advance(last, &mut layer, depth)?,
                None => layer.copy(last)?,
            },
        }
        for depth in depths {
            advance(&layer, &mut next, depth)?;
            std::mem::swap(&mut layer, &mut next);
        }
        known.push(layer);
        self.spare.push(next);
        Ok(())
    }
}
