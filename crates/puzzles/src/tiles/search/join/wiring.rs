//! Where a join keeps the code on each edge: in the cut, or in the frontier of a partial board.

use std::ops::Range;

use crate::tiles::compile::{CellTable, Code, Encoding, Field, Fit, Port, bits_for};

/// The codes on the open edges within one half.
pub type OpenCodes = u128;

#[derive(Clone, Copy, Debug)]
enum Home {
    /// A position in the cut.
    Cut(usize),
    /// The lowest of its bits in a frontier.
    Frontier(u32),
}

/// Cells that can be laid once this many codes of the cut are chosen, and no sooner.
#[derive(Clone, Debug)]
pub struct Segment {
    pub codes: usize,
    pub depths: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Wiring {
    /// For each edge.
    homes: Vec<Home>,
    /// The bits of the lowest edge in a frontier. All edges have as many.
    mask: OpenCodes,
    /// For each half, its cells in order.
    pub segments: [Vec<Segment>; 2],
}

impl Wiring {
    /// For the edges `cut` after the `first_cells`, unless a layer's keys would be too wide.
    pub fn new(encoding: &Encoding, first_cells: usize, cut: &[usize]) -> Option<Self> {
        let cells = encoding.tables.len();
        let fits_a_word = |counter: &Field| counter.word == 0 || counter.bits == 0;
        if !encoding.counters.iter().all(fits_a_word) {
            return None;
        }
        let mut homes = vec![Home::Frontier(0); encoding.edges.len()];
        for (position, &edge) in cut.iter().enumerate() {
            homes[edge] = Home::Cut(position);
        }
        let widest = (0..encoding.edges.len())
            .map(|edge| bits_for(encoding.radix(edge)))
            .max();
        let bits = widest.unwrap_or(0).max(1);
        let mut vacant: Vec<_> = (0..OpenCodes::BITS / bits)
            .rev()
            .map(|nth| nth * bits)
            .collect();
        for table in &encoding.tables {
            for port in &table.inputs {
                if let Home::Frontier(shift) = homes[port.edge] {
                    vacant.push(shift);
                }
            }
            for port in &table.outputs {
                if let Home::Frontier(shift) = &mut homes[port.edge] {
                    *shift = vacant.pop()?;
                }
            }
        }
        let segments =
            [0..first_cells, first_cells..cells].map(|depths| segments(encoding, &homes, depths));
        Some(Self {
            homes,
            mask: (1 << bits) - 1,
            segments,
        })
    }

    pub fn cell<'a>(
        &'a self,
        encoding: &'a Encoding,
        depth: usize,
        cut: &'a [Code],
    ) -> CellMoves<'a> {
        CellMoves {
            wiring: self,
            table: &encoding.tables[depth],
            counters: &encoding.counters,
            cut,
        }
    }
}

fn segments(encoding: &Encoding, homes: &[Home], depths: Range<usize>) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    for depth in depths {
        let table = &encoding.tables[depth];
        let needs =
            (table.inputs.iter().chain(&table.outputs)).map(|port| match homes[port.edge] {
                Home::Cut(position) => position + 1,
                Home::Frontier(_) => 0,
            });
        let codes = needs.max().unwrap_or(0);
        match segments.last_mut() {
            Some(last) if codes <= last.codes => last.depths.end += 1,
            _ => segments.push(Segment {
                codes,
                depths: depth..depth + 1,
            }),
        }
    }
    segments
}

/// One cell, with the labels on the cut chosen.
#[derive(Clone, Copy, Debug)]
pub struct CellMoves<'a> {
    wiring: &'a Wiring,
    table: &'a CellTable,
    counters: &'a [Field],
    cut: &'a [Code],
}

impl CellMoves<'_> {
    /// Each way to fill it next to `frontier`: the frontier after that, and the tile's counter.
    pub fn moves(self, frontier: OpenCodes) -> impl Iterator<Item = (OpenCodes, Field)> {
        let Wiring { homes, mask, .. } = self.wiring;
        let code = |port: Port| match homes[port.edge] {
            Home::Cut(position) => self.cut[position],
            Home::Frontier(shift) => (frontier >> shift & mask).to_le_bytes()[0],
        };
        let closed = self
            .table
            .inputs
            .iter()
            .fold(frontier, |open, port| match homes[port.edge] {
                Home::Cut(_) => open,
                Home::Frontier(shift) => open & !(mask << shift),
            });
        let way = move |fit: &Fit| {
            let open = self.table.outputs.iter().try_fold(closed, |open, port| {
                let code = fit.codes[port.side];
                match homes[port.edge] {
                    Home::Cut(position) => (self.cut[position] == code).then_some(open),
                    Home::Frontier(shift) => Some(open | OpenCodes::from(code) << shift),
                }
            });
            Some((open?, self.counters[usize::from(fit.pile)]))
        };
        self.table.fitting(code).iter().filter_map(way)
    }
}
