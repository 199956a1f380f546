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

/// A layer of one half that is as far on as some codes of the cut allow.
#[derive(Debug)]
struct Kept<'a, W> {
    /// How many codes of the cut it depends on.
    codes: usize,
    layer: Layer<'a, W>,
}

#[derive(Debug)]
pub struct Layers<'a, W> {
    join: &'a Join,
    cx: &'a Search,
    /// The last cut.
    cut: Vec<u16>,
    /// For each half, its layers for that cut so far.
    kept: [Vec<Kept<'a, W>>; 2],
    /// Layers that are out of date, kept for their memory.
    spare: Vec<Layer<'a, W>>,
    scratch: Scratch<'a, W>,
}

impl<'a, W: Ways> Layers<'a, W> {
    fn new(join: &'a Join, cx: &'a Search) -> Self {
        Self {
            join,
            cx,
            cut: Vec::new(),
            kept: Default::default(),
            spare: Vec::new(),
            scratch: Scratch::new(cx),
        }
    }

    fn spare(&mut self) -> Layer<'a, W> {
        self.spare.pop().unwrap_or_else(|| Layer::new(self.cx))
    }

    fn count(&mut self, cut: &[u16], pace: &mut Pace) -> Result<BigUint, Halt> {
        let shared = (cut.iter().zip(&self.cut))
            .take_while(|(new, old)| new == old)
            .count();
        cut.clone_into(&mut self.cut);
        for kept in &mut self.kept {
            let stale = kept.partition_point(|kept| kept.codes <= shared);
            self.spare
                .extend(kept.drain(stale..).rev().map(|kept| kept.layer));
        }
        pace.tick(16)?;
        for codes in 0..=cut.len() {
            for half in 0..2 {
                if self.extend(half, codes, pace)?.is_empty() {
                    return Ok(BigUint::ZERO);
                }
            }
        }

        let [upper, lower] = self.kept.each_ref().map(|kept| &kept[kept.len() - 1].layer);
        let paths = upper.join(lower, self.join.wiring.full_counters(0), pace)?;
        Ok(paths * self.join.likenesses.weight(cut))
    }

    /// Takes one half at least as far as this many codes of the cut allow.
    fn extend(
        &mut self,
        half: usize,
        codes: usize,
        pace: &mut Pace,
    ) -> Result<&Layer<'a, W>, Halt> {
        let Join { wiring, seam, .. } = self.join;
        let depths = seam.unlocked(half, codes);
        let behind = |last: &Kept<W>| last.codes < codes && !depths.is_empty();
        if self.kept[half].last().is_none_or(behind) {
            let (mut layer, mut next) = (self.spare(), self.spare());
            layer.start(wiring.full_counters(0), pace)?;
            let mut last = self.kept[half].last().map(|kept| &kept.layer);
            for depth in depths {
                let cell = seam.cell(wiring, depth, &self.cut);
                (last.take().unwrap_or(&layer)).advance(
                    &mut next,
                    cell,
                    &mut self.scratch,
                    pace,
                )?;
                std::mem::swap(&mut layer, &mut next);
            }
            self.kept[half].push(Kept { codes, layer });
            self.spare.push(next);
        }
        Ok(&self.kept[half][self.kept[half].len() - 1].layer)
    }
}
