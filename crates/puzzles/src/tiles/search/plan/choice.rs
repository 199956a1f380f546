//! A part of a plan as plain numbers, which is how a checkpoint keeps it.

use std::sync::Arc;

use super::Part;
use crate::tiles::search::join::Join;
use crate::tiles::search::region::Region;
use crate::tiles::search::route::Route;
use crate::tiles::search::stock::Stock;
use crate::tiles::search::symmetry::{Breaking, Term};

/// How a part is searched, and what its units of work are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Through the whole tree. A unit is a path of this length.
    Tree { depth: usize },
    /// By joining the first `half` cells to the others. A unit is a choice of labels between them.
    Join { half: usize },
}

impl Way {
    /// The depth of a tree's prefixes, or the cells in a join's first half.
    pub fn length(self) -> usize {
        let (Self::Tree { depth: length } | Self::Join { half: length }) = self;
        length
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The number of its term, and that term's multiple.
    pub term: usize,
    pub multiple: i8,
    pub breaking: Breaking,
    /// Its number among the cases of the breaking.
    pub case: usize,
    pub order: Vec<usize>,
    pub way: Way,
    /// Estimates of how many units there are, and of the time for them all.
    pub units: f64,
    pub nanoseconds: f64,
}

impl Choice {
    pub fn to_numbers(&self) -> impl Iterator<Item = u64> {
        let breaking = match self.breaking {
            Breaking::None => 0,
            Breaking::Core => 1,
            Breaking::Corner(kind) => 2 + kind,
        };
        let (way, length) = match self.way {
            Way::Tree { depth } => (0, depth),
            Way::Join { half } => (1, half),
        };
        let small = [
            self.term,
            self.multiple.cast_unsigned().into(),
            breaking,
            self.case,
            way,
            length,
        ];
        let estimates = [self.units, self.nanoseconds].map(f64::to_bits);
        let small = small.into_iter().chain(self.order.iter().copied());
        estimates
            .into_iter()
            .chain(small.map(|number| number as u64))
    }

    pub fn from_numbers(numbers: &[u64]) -> Option<Self> {
        let (estimates, small) = numbers.split_first_chunk()?;
        let [units, nanoseconds] = estimates.map(f64::from_bits);
        let small = small
            .iter()
            .map(|&number| u16::try_from(number).ok().map(usize::from));
        let small = small.collect::<Option<Vec<_>>>()?;
        let (&[term, multiple, breaking, case, way, length], order) = small.split_first_chunk()?;
        let choice = Self {
            term,
            multiple: u8::try_from(multiple).ok()?.cast_signed(),
            breaking: match breaking {
                0 => Breaking::None,
                1 => Breaking::Core,
                _ => Breaking::Corner(breaking - 2),
            },
            case,
            order: order.to_vec(),
            way: match way {
                0 => Way::Tree { depth: length },
                1 => Way::Join { half: length },
                _ => return None,
            },
            units,
            nanoseconds,
        };
        (units >= 1.0 && nanoseconds >= 0.0).then_some(choice)
    }

    /// The part that this describes, if it is one of a puzzle with this stock and these terms.
    pub fn rebuild<'p>(&self, stock: &Stock<'p>, terms: &[Term]) -> Option<Part<'p>> {
        let term = terms.get(self.term).filter(|term| {
            term.multiple == self.multiple && term.breakings(stock).contains(&self.breaking)
        })?;
        let case = term
            .cases(stock, self.breaking)
            .into_iter()
            .nth(self.case)?;
        let region = Arc::new(Region::new(stock, case)?);
        let mut cells = self.order.clone();
        cells.sort_unstable();
        if !cells.into_iter().eq(0..region.cells.len()) {
            return None;
        }
        let route = Route::new(region, &self.order);
        let core = &route.region.case.core;
        let sound = match self.way {
            Way::Tree { depth } => {
                (core.len()..=route.cells()).contains(&depth)
                    && (0..core.len()).all(|depth| core.contains(&route.place(depth)))
            }
            Way::Join { half } => Join::new(&route, half).is_some(),
        };
        sound.then(|| Part {
            choice: self.clone(),
            route,
            sizes: None,
        })
    }
}
