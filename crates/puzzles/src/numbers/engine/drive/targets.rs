//! The targets of a running search, each known by its place.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::numbers::{Number, Targets};

pub(super) enum TargetList {
    /// So many integers from the first on.
    Range(i64, usize),
    /// These, in rising order.
    Listed(IndexSet<Number, FxBuildHasher>),
    /// Every whole number. Those that have been reached have a place.
    Endless(IndexSet<Number, FxBuildHasher>),
}

impl TargetList {
    pub fn of(targets: &Targets) -> Self {
        match targets {
            Targets::One(target) => match target.to_i64() {
                Some(target) => Self::Range(target, 1),
                None => Self::listed([target.clone()]),
            },
            Targets::Range(range) => Self::Range(*range.start(), targets.count().unwrap_or(0)),
            Targets::All => Self::Endless(IndexSet::default()),
        }
    }

    pub fn listed(rising: impl IntoIterator<Item = Number>) -> Self {
        Self::Listed(rising.into_iter().collect())
    }

    pub fn is_endless(&self) -> bool {
        matches!(self, Self::Endless(_))
    }

    /// How many have a place.
    pub fn len(&self) -> usize {
        match self {
            Self::Range(_, count) => *count,
            Self::Listed(values) | Self::Endless(values) => values.len(),
        }
    }

    #[inline]
    pub fn get(&self, place: usize) -> Number {
        match self {
            Self::Range(first, _) => first.wrapping_add_unsigned(place as u64).into(),
            Self::Listed(values) | Self::Endless(values) => values[place].clone(),
        }
    }

    /// The target at `place`, if it is a whole number below 2^63.
    #[inline]
    pub fn word(&self, place: usize) -> Option<u64> {
        let integer = match self {
            Self::Range(first, _) => first.wrapping_add_unsigned(place as u64),
            Self::Listed(values) | Self::Endless(values) => values[place].to_i64()?,
        };
        integer.try_into().ok()
    }

    #[inline]
    pub fn place_of(&self, value: &Number) -> Option<usize> {
        match self {
            Self::Range(first, count) => {
                let place = usize::try_from(value.to_i64()?.checked_sub(*first)?).ok()?;
                (place < *count).then_some(place)
            }
            Self::Listed(values) | Self::Endless(values) => values.get_index_of(value),
        }
    }

    /// Whether `value` is a target that has no place yet.
    #[inline]
    pub fn is_new(&self, value: &Number) -> bool {
        matches!(self, Self::Endless(values) if Targets::All.contains(value) && !values.contains(value))
    }

    /// The place of a target, which an endless list gives it if need be.
    #[inline]
    pub fn admit(&mut self, value: &Number) -> Option<usize> {
        match self {
            Self::Endless(values) if Targets::All.contains(value) => {
                Some(values.insert_full(value.clone()).0)
            }
            _ => self.place_of(value),
        }
    }

    /// Targets among which are the lowest, the highest and the longest.
    pub fn extremes(&self) -> impl Iterator<Item = Number> {
        let (ends, listed) = match self {
            Self::Range(_, count) => (Some([0, count - 1].map(|place| self.get(place))), None),
            Self::Listed(values) => (None, Some(values.iter().cloned())),
            Self::Endless(_) => (None, None),
        };
        ends.into_iter()
            .flatten()
            .chain(listed.into_iter().flatten())
    }
}
