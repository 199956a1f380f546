//! Chains of unary operations, such as `sqrt(4!)`. Each operation in one is a link.

use crate::cast::narrow;
use crate::numbers::engine::problem::Cost;
use crate::numbers::{Number, Unary};

/// A unary operation, with the sign that its operand is given.
#[derive(Debug)]
pub(in crate::numbers) struct Link {
    pub operation: Unary,
    pub negates: bool,
    /// Whether a negative result stands for its magnitude.
    pub flips: bool,
    pub invertible: bool,
    pub cost: Cost,
}

/// Places in a list of links, as the digits of a number: 1 for the first link, and so on. The
/// link that is applied first is the lowest digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::numbers) struct Chain(u16);

impl Chain {
    /// The most links that a chain can record.
    pub fn longest(links: &[Link]) -> u8 {
        narrow(u16::MAX.checked_ilog(radix(links)).unwrap_or(0))
    }

    /// Its links, in the order in which they are applied.
    pub fn links(self, links: &[Link]) -> impl Iterator<Item = &Link> {
        let mut digits = self.0;
        std::iter::from_fn(move || {
            let place = (digits % radix(links)).checked_sub(1)?;
            digits /= radix(links);
            Some(&links[usize::from(place)])
        })
    }

    /// This chain of `length` links, followed by the link at `place`.
    pub fn then(self, length: u8, place: u16, links: &[Link]) -> Self {
        Self(self.0 + (place + 1) * radix(links).pow(length.into()))
    }

    /// The link at `place`, followed by this chain.
    pub fn after(self, place: u16, links: &[Link]) -> Self {
        Self(self.0 * radix(links) + place + 1)
    }
}

fn radix(links: &[Link]) -> u16 {
    narrow(links.len() + 1)
}

/// A chain with the value at its far end: what it makes, or what it must start from.
#[derive(Clone, Debug)]
pub(in crate::numbers) struct ChainEnd {
    pub value: Number,
    pub chain: Chain,
    pub cost: Cost,
    pub length: u8,
}

impl ChainEnd {
    /// A value that costs `cost`, with no link on it.
    pub fn bare(value: &Number, cost: Cost) -> Self {
        Self {
            value: value.clone(),
            chain: Chain::default(),
            cost,
            length: 0,
        }
    }
}
