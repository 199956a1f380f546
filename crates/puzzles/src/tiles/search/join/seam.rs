//! The cut between two halves of a route, and where a layer keeps the other open edges.

use std::ops::Range;

use crate::tiles::search::wiring::{Code, Field, Fit, Port, Socket, Wiring, bits_for};

/// The codes on the open edges within one half.
pub type Frontier = u128;

#[derive(Clone, Copy, Debug)]
enum Home {
    /// A position in the cut.
    Cut(usize),
    /// The lowest of its bits in a frontier.
    Frontier(u32),
}

/// Cells that can be laid once this many codes of the cut are chosen, and no sooner.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub codes: usize,
    pub depths: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Seam {
    /// For each edge.
    homes: Vec<Home>,
    /// The bits of the lowest edge in a frontier. All edges have as many.
    mask: Frontier,
    /// For each half, its cells in order.
    pub stretches: [Vec<Stretch>; 2],
}

impl Seam {
    /// For the edges `cut` after the first `half` cells, unless a layer's keys would be too wide.
    pub fn new(wiring: &Wiring, half: usize, cut: &[usize]) -> Option<Self> {
        let cells = wiring.sockets.len();
        let fits_a_word = |counter: &Field| counter.word == 0 || counter.bits == 0;
        if !wiring.counters.iter().all(fits_a_word) {
            return None;
        }
        let mut homes = vec![Home::Frontier(0); wiring.edges.len()];
        for (position, &edge) in cut.iter().enumerate() {
            homes[edge] = Home::Cut(position);
        }
        let widest = (0..wiring.edges.len())
            .map(|edge| bits_for(wiring.radix(edge)))
            .max();
        let bits = widest.unwrap_or(0).max(1);
        let mut vacant: Vec<_> = (0..Frontier::BITS / bits)
            .rev()
            .map(|nth| nth * bits)
            .collect();
        for socket in &wiring.sockets {
            for port in &socket.inputs {
                if let Home::Frontier(shift) = homes[port.edge] {
                    vacant.push(shift);
                }
            }
            for port in &socket.outputs {
                if let Home::Frontier(shift) = &mut homes[port.edge] {
                    *shift = vacant.pop()?;
                }
            }
        }
        let stretches = [0..half, half..cells].map(|depths| stretches(wiring, &homes, depths));
        Some(Self {
            homes,
            mask: (1 << bits) - 1,
            stretches,
        })
    }

    pub fn cell<'a>(&'a self, wiring: &'a Wiring, depth: usize, cut: &'a [u16]) -> Cell<'a> {
        Cell {
            seam: self,
            socket: &wiring.sockets[depth],
            counters: &wiring.counters,
            cut,
        }
    }
}

fn stretches(wiring: &Wiring, homes: &[Home], depths: Range<usize>) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for depth in depths {
        let socket = &wiring.sockets[depth];
        let needs =
            (socket.inputs.iter().chain(&socket.outputs)).map(|port| match homes[port.edge] {
                Home::Cut(position) => position + 1,
                Home::Frontier(_) => 0,
            });
        let codes = needs.max().unwrap_or(0);
        match stretches.last_mut() {
            Some(last) if codes <= last.codes => last.depths.end += 1,
            _ => stretches.push(Stretch {
                codes,
                depths: depth..depth + 1,
            }),
        }
    }
    stretches
}

/// One cell, with the labels on the cut chosen.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    seam: &'a Seam,
    socket: &'a Socket,
    counters: &'a [Field],
    cut: &'a [u16],
}

impl Cell<'_> {
    /// Each way to fill it next to `frontier`: the frontier after that, and the tile's counter.
    pub fn ways(self, frontier: Frontier) -> impl Iterator<Item = (Frontier, Field)> {
        let Seam { homes, mask, .. } = self.seam;
        let code = |port: Port| match homes[port.edge] {
            Home::Cut(position) => self.cut[position] as Code,
            Home::Frontier(shift) => (frontier >> shift & mask) as Code,
        };
        let closed =
            self.socket
                .inputs
                .iter()
                .fold(frontier, |open, port| match homes[port.edge] {
                    Home::Cut(_) => open,
                    Home::Frontier(shift) => open & !(mask << shift),
                });
        let way = move |fit: &Fit| {
            let open = self.socket.outputs.iter().try_fold(closed, |open, port| {
                let code = fit.codes[port.side];
                match homes[port.edge] {
                    Home::Cut(position) => (self.cut[position] == u16::from(code)).then_some(open),
                    Home::Frontier(shift) => Some(open | Frontier::from(code) << shift),
                }
            });
            Some((open?, self.counters[usize::from(fit.kind)]))
        };
        self.socket.fitting(code).iter().filter_map(way)
    }
}
