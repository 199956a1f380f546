//! Counting without visiting each solution.
//!
//! The board is cut in two. Once the labels on the cut are chosen, the halves share nothing but
//! the tiles. So each is counted alone, cell by cell, in layers that merge all partial boards with
//! the same open labels and the same tiles left. The counts of hands that add up to the whole set
//! are then multiplied. Cuts are taken in order, and layers are kept for as long as the labels
//! that they depend on stay the same.

mod layer;
mod likeness;
mod seam;
mod ways;

use num_bigint::BigUint;

use self::layer::{Layer, Scratch};
use self::likeness::Likenesses;
use self::seam::Seam;
use self::ways::Ways;
use super::pace::Pace;
use super::route::Route;
use super::wiring::Wiring;
use crate::{Search, Stopped};

/// The most choices of labels on a cut.
const MAX_CUTS: f64 = 1e12;

/// A route cut in two.
#[derive(Clone, Debug)]
pub struct Join {
    pub wiring: Wiring,
    /// For each edge of the cut, how many codes it has.
    pub radices: Vec<u16>,
    pub likenesses: Likenesses,
    seam: Seam,
}

impl Join {
    /// The cut after the first `half` cells, unless a layer's keys would be too wide.
    pub fn new(route: &Route, half: usize) -> Option<Self> {
        if !(1..route.cells()).contains(&half) || !route.region.case.core.is_empty() {
            return None;
        }
        let wiring = Wiring::new(route)?;
        let cut: Vec<_> = wiring.entering(half..route.cells()).collect();
        if wiring.choices(cut.iter().copied()) > MAX_CUTS {
            return None;
        }
        Some(Self {
            seam: Seam::new(&wiring, half, &cut)?,
            radices: cut.iter().map(|&edge| wiring.radix(edge) as u16).collect(),
            likenesses: Likenesses::new(route, &wiring, &cut),
            wiring,
        })
    }
}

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
    pub fn new(join: &'a Join, cx: &'a Search) -> Self {
        Self::Small(Layers::new(join, cx))
    }

    /// How many ways there are to fill the route with these codes on the cut, or their likes.
    pub fn count(&mut self, cut: &[u16], pace: &mut Pace) -> Result<BigUint, Halt> {
        match self {
            Self::Large(layers) => layers.count(cut, pace),
            Self::Small(layers) => match layers.count(cut, pace) {
                Err(Halt::Overflow) => {
                    *self = Self::Large(Layers::new(layers.join, layers.cx));
                    self.count(cut, pace)
                }
                counted => counted,
            },
        }
    }
}

#[derive(Debug)]
pub struct Layers<'a, W> {
    join: &'a Join,
    cx: &'a Search,
    /// The last cut.
    cut: Vec<u16>,
    /// For each half, the layer after each of its stretches.
    kept: [Vec<Layer<'a, W>>; 2],
    /// For each half, how many of those are right for the last cut.
    current: [usize; 2],
    /// The layers within a stretch.
    working: [Layer<'a, W>; 2],
    scratch: Scratch<'a, W>,
}

impl<'a, W: Ways> Layers<'a, W> {
    fn new(join: &'a Join, cx: &'a Search) -> Self {
        let layers = |stretches: &Vec<_>| stretches.iter().map(|_| Layer::new(cx)).collect();
        Self {
            join,
            cx,
            cut: Vec::new(),
            kept: join.seam.stretches.each_ref().map(layers),
            current: [0; 2],
            working: [Layer::new(cx), Layer::new(cx)],
            scratch: Scratch::new(cx),
        }
    }

    fn count(&mut self, cut: &[u16], pace: &mut Pace) -> Result<BigUint, Halt> {
        let Join {
            seam,
            wiring,
            likenesses,
            ..
        } = self.join;
        let shared = (cut.iter().zip(&self.cut))
            .take_while(|(new, old)| new == old)
            .count();
        cut.clone_into(&mut self.cut);
        for (current, stretches) in self.current.iter_mut().zip(&seam.stretches) {
            *current = stretches[..*current].partition_point(|stretch| stretch.codes <= shared);
        }
        pace.tick(16)?;
        // The halves keep in step, so that a dead end in one spares the work in both.
        for codes in 0..=cut.len() {
            for half in 0..2 {
                let next = seam.stretches[half].get(self.current[half]);
                if next.is_some_and(|stretch| stretch.codes == codes) {
                    self.extend(half, pace)?;
                }
                if self.last(half).is_some_and(Layer::is_empty) {
                    return Ok(BigUint::ZERO);
                }
            }
        }
        let [upper, lower] = self.kept.each_ref().map(|kept| &kept[kept.len() - 1]);
        Ok(upper.join(lower, wiring.full_counters(0), pace)? * likenesses.weight(cut))
    }

    fn last(&self, half: usize) -> Option<&Layer<'a, W>> {
        self.kept[half][..self.current[half]].last()
    }

    /// Takes one half through its next stretch.
    fn extend(&mut self, half: usize, pace: &mut Pace) -> Result<(), Halt> {
        let Join { wiring, seam, .. } = self.join;
        let depths = seam.stretches[half][self.current[half]].depths.clone();
        let (done, todo) = self.kept[half].split_at_mut(self.current[half]);
        let [mut layer, mut next] = self.working.each_mut();
        let mut start = done.last();
        if start.is_none() {
            layer.start(wiring.full_counters(0), pace)?;
        }
        for depth in depths.clone() {
            let target = if depth + 1 == depths.end {
                &mut todo[0]
            } else {
                &mut *next
            };
            let cell = seam.cell(wiring, depth, &self.cut);
            (start.take().unwrap_or(layer)).advance(target, cell, &mut self.scratch, pace)?;
            std::mem::swap(&mut layer, &mut next);
        }
        self.current[half] += 1;
        Ok(())
    }
}
