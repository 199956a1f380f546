//! One search of a plan, and its description in plain numbers, which is how a checkpoint keeps it.

use std::sync::Arc;

use super::{candidate, sample};
use crate::tiles::compile::{Breaking, Compiled, Pose, Region, Route, Term};
use crate::tiles::search::join::Join;
use crate::{Meter, Stopped};

/// How the cuts of a join are dealt out to shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dealing {
    /// One at a time, as the prefixes of a tree are. Only stored plans have several such shards.
    Singly = 1,
    /// In blocks of neighbours, which share most of their layers. A checkpoint keeps this number,
    /// so it must rise with any change to the blocks. 2 stood for other ones, and is refused.
    InBlocks = 3,
}

/// How a part is searched, and what its units of work are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Through the whole tree. A unit is a path of this length.
    Tree { depth: usize },
    /// By joining the `first_cells` to the others. A unit is a choice of labels between them.
    Join {
        first_cells: usize,
        dealing: Dealing,
    },
}

impl Strategy {
    /// The depth of a tree's prefixes, or the cells in a join's first half.
    pub fn length(self) -> usize {
        let (Self::Tree { depth: length }
        | Self::Join {
            first_cells: length,
            ..
        }) = self;
        length
    }
}

/// All that it takes to make a [`Part`] again.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// The number of its term, and that term's multiple.
    pub term: usize,
    pub multiple: i32,
    pub breaking: Breaking,
    /// Its number among the cases of the breaking.
    pub case: usize,
    pub order: Vec<usize>,
    pub strategy: Strategy,
    /// Estimates of how many units there are, and of the time for them all.
    pub units: f64,
    pub nanoseconds: f64,
}

impl Spec {
    pub fn to_numbers(&self) -> impl Iterator<Item = u64> {
        let breaking = match self.breaking {
            Breaking::None => 0,
            Breaking::Core => 1,
            Breaking::Anchor(kind) => 2 + kind,
        };
        let (strategy, length) = match self.strategy {
            Strategy::Tree { depth } => (0, depth),
            Strategy::Join {
                first_cells,
                dealing,
            } => (dealing as usize, first_cells),
        };
        // Format 1 began with a byte for the multiple, so wider ones are written after those.
        let multiple = match i8::try_from(self.multiple) {
            Ok(byte) => byte.cast_unsigned().into(),
            Err(_) => 256 + u64::from(self.multiple.cast_unsigned()),
        };
        let rest = [breaking, self.case, strategy, length]
            .into_iter()
            .chain(self.order.iter().copied());
        let estimates = [self.units, self.nanoseconds].map(f64::to_bits);
        let first = estimates.into_iter().chain([self.term as u64, multiple]);
        first.chain(rest.map(|number| number as u64))
    }

    pub fn from_numbers(numbers: &[u64]) -> Option<Self> {
        let (&[units, nanoseconds, term, multiple], rest) = numbers.split_first_chunk()?;
        let [units, nanoseconds] = [units, nanoseconds].map(f64::from_bits);
        let rest = rest.iter().map(|&number| usize::try_from(number).ok());
        let rest = rest.collect::<Option<Vec<_>>>()?;
        let (&[breaking, case, strategy, length], order) = rest.split_first_chunk()?;
        let spec = Self {
            term: term.try_into().ok()?,
            multiple: match u8::try_from(multiple) {
                Ok(byte) => byte.cast_signed().into(),
                Err(_) => u32::try_from(multiple - 256).ok()?.cast_signed(),
            },
            breaking: match breaking {
                0 => Breaking::None,
                1 => Breaking::Core,
                _ => Breaking::Anchor(breaking - 2),
            },
            case,
            order: order.to_vec(),
            strategy: match strategy {
                0 => Strategy::Tree { depth: length },
                1 => Strategy::Join {
                    first_cells: length,
                    dealing: Dealing::Singly,
                },
                3 => Strategy::Join {
                    first_cells: length,
                    dealing: Dealing::InBlocks,
                },
                _ => return None,
            },
            units,
            nanoseconds,
        };
        (units >= 1.0 && nanoseconds >= 0.0).then_some(spec)
    }
}

/// One search of a plan.
#[derive(Clone, Debug)]
pub struct Part<'p> {
    pub spec: Spec,
    pub route: Route<'p>,
    /// The estimated paths of each length, for a tree that has been sampled.
    pub(super) sizes: Option<Vec<f64>>,
}

impl<'p> Part<'p> {
    /// The part that `spec` describes, if it is one of this puzzle, which has these `terms`.
    pub fn rebuild(spec: &Spec, compiled: &Compiled<'p>, terms: &[Term]) -> Option<Self> {
        let term = terms.get(spec.term).filter(|term| {
            term.multiple == spec.multiple && compiled.breakings(term).contains(&spec.breaking)
        })?;
        let case = compiled
            .cases(term, spec.breaking)
            .into_iter()
            .nth(spec.case)?;
        let region = Arc::new(Region::new(&compiled.kinds, case)?);
        let mut cells = spec.order.clone();
        cells.sort_unstable();
        if !cells.into_iter().eq(0..region.cells.len()) {
            return None;
        }
        let route = Route::new(region, &spec.order);
        let sound = match spec.strategy {
            Strategy::Tree { depth } => {
                let core = route.region.case.core.cells.len();
                (core..=route.cells()).contains(&depth) && route.starts_with_core()
            }
            Strategy::Join { first_cells, .. } => Join::new(&route, first_cells).is_some(),
        };
        sound.then(|| Self {
            spec: spec.clone(),
            route,
            sizes: None,
        })
    }

    /// The join, for a part that is searched by one.
    pub fn join(&self) -> Join {
        Join::new(&self.route, self.spec.strategy.length()).expect("the plan has cut it so")
    }

    /// The estimated number of paths that fill the route, if it has been sampled.
    pub fn solutions(&self) -> Option<f64> {
        self.sizes.as_ref()?.last().copied()
    }

    /// The same part, with the estimates of a sample that takes about this many `nanoseconds`.
    pub fn resampled(&self, nanoseconds: f64, meter: &mut Meter) -> Result<Self, Stopped> {
        let (route, paths) = (
            &self.route,
            sample::paths_in(nanoseconds, &self.route, self.route.cells()),
        );
        let sizes = Some(sample::sizes(route, route.cells(), paths, meter)?);
        Ok(Self {
            sizes,
            ..self.clone()
        })
    }

    /// The same tree with prefixes of length `depth`, and some of those, end to end, that are each
    /// as likely to be chosen. Finding them takes about this many `nanoseconds`.
    pub fn with_sample(
        &self,
        depth: usize,
        nanoseconds: f64,
        meter: &mut Meter,
    ) -> Result<(Self, Vec<Pose>), Stopped> {
        let paths = sample::paths_in(nanoseconds, &self.route, depth);
        let (sizes, prefixes) = sample::draw(&self.route, depth, paths, meter)?;
        let mut part = self.clone();
        (part.spec.strategy, part.spec.units) = (Strategy::Tree { depth }, sizes[depth].max(1.0));
        Ok((part, prefixes))
    }

    /// Whether it is so large that its estimates say nothing.
    pub fn is_vast(&self) -> bool {
        self.spec.nanoseconds > sample::VAST / 1e6
    }

    /// The estimated paths of each length. A part that was read back is sampled again.
    pub fn sizes(&self, meter: &mut Meter) -> Result<Vec<f64>, Stopped> {
        match &self.sizes {
            Some(sizes) => Ok(sizes.clone()),
            None => {
                let paths = candidate::affordable(&self.route, self.spec.nanoseconds);
                sample::sizes(&self.route, self.route.cells(), paths, meter)
            }
        }
    }
}
