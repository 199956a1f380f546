//! Counting the boards with one cut after another.

use num_bigint::BigUint;

use super::cut::Join;
use super::error::JoinError;
use super::layer::{Layer, Scratch};
use super::multiplicity::Multiplicity;
use crate::cast::narrow;
use crate::tiles::compile::Code;
use crate::{Meter, Search};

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

    /// How many ways there are to fill the route with these codes on the cut, or with an image of them.
    pub fn count(&mut self, cut: &[u32], meter: &mut Meter) -> Result<BigUint, JoinError> {
        match self {
            Self::Large(layers) => layers.count(cut, meter),
            Self::Small(layers) => match layers.count(cut, meter) {
                Err(JoinError::Overflow) => {
                    *self = Self::Large(Layers::new(layers.join, layers.cx));
                    self.count(cut, meter)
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
    cut: Vec<Code>,
    /// For each half, the layer after each of its segments.
    kept: [Vec<Layer<'a, W>>; 2],
    /// For each half, how many of those are right for the last cut.
    current: [usize; 2],
    /// The layers within a segment.
    working: [Layer<'a, W>; 2],
    scratch: Scratch<'a, W>,
}

impl<'a, W: Multiplicity> Layers<'a, W> {
    fn new(join: &'a Join, cx: &'a Search) -> Self {
        let layers = |segments: &Vec<_>| segments.iter().map(|_| Layer::new(cx)).collect();
        Self {
            join,
            cx,
            cut: Vec::new(),
            kept: join.wiring.segments.each_ref().map(layers),
            current: [0; 2],
            working: [Layer::new(cx), Layer::new(cx)],
            scratch: Scratch::new(cx),
        }
    }

    fn count(&mut self, cut: &[u32], meter: &mut Meter) -> Result<BigUint, JoinError> {
        let Join {
            wiring,
            encoding,
            symmetries,
            ..
        } = self.join;
        let shared = (cut.iter().zip(&self.cut))
            .take_while(|&(&new, &old)| new == u32::from(old))
            .count();
        self.cut.clear();
        self.cut
            .extend(cut.iter().map(|&code| narrow::<Code, _>(code)));
        for (current, segments) in self.current.iter_mut().zip(&wiring.segments) {
            *current = segments[..*current].partition_point(|segment| segment.codes <= shared);
        }
        meter.tick(16)?;
        // The halves keep in step, so that a dead end in one spares the work in both.
        for codes in 0..=cut.len() {
            for half in 0..2 {
                let next = wiring.segments[half].get(self.current[half]);
                if next.is_some_and(|segment| segment.codes == codes) {
                    self.extend(half, meter)?;
                }
                if self.last(half).is_some_and(Layer::is_empty) {
                    return Ok(BigUint::ZERO);
                }
            }
        }
        let [upper, lower] = self.kept.each_ref().map(|kept| &kept[kept.len() - 1]);
        Ok(upper.join(lower, encoding.full_counters(0), meter)? * symmetries.weight(cut))
    }

    fn last(&self, half: usize) -> Option<&Layer<'a, W>> {
        self.kept[half][..self.current[half]].last()
    }

    /// Takes one half through its next segment.
    fn extend(&mut self, half: usize, meter: &mut Meter) -> Result<(), JoinError> {
        let Join {
            encoding, wiring, ..
        } = self.join;
        let depths = wiring.segments[half][self.current[half]].depths.clone();
        let (done, todo) = self.kept[half].split_at_mut(self.current[half]);
        let [mut layer, mut next] = self.working.each_mut();
        let mut start = done.last();
        if start.is_none() {
            layer.start(encoding.full_counters(0), meter)?;
        }
        for depth in depths.clone() {
            let target = if depth + 1 == depths.end {
                &mut todo[0]
            } else {
                &mut *next
            };
            let cell = wiring.cell(encoding, depth, &self.cut);
            (start.take().unwrap_or(layer)).advance(target, cell, &mut self.scratch, meter)?;
            std::mem::swap(&mut layer, &mut next);
        }
        self.current[half] += 1;
        Ok(())
    }
}
