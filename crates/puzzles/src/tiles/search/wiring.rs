//! A route in the terms of the kernel and the join, which do not keep paths. They know a partial
//! board only by the tiles that are left and the labels on its open edges, both packed in words.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::route::Route;
use crate::tiles::{Label, Side};

/// The most poses over all cells that a wiring will list.
const MAX_FITS: usize = 1 << 19;

/// A label's position in the list of one [`Edge`].
pub type Code = u8;

/// Some neighbouring bits of a packed state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
}

impl Field {
    /// The first field of `bits` bits above this one that lies within a word.
    pub fn next(self, bits: u32) -> Self {
        let (word, shift) = match self.shift + self.bits {
            end if end + bits.max(1) > u64::BITS => (self.word + 1, 0),
            end => (self.word, end),
        };
        Self { word, shift, bits }
    }

    /// Its bits in its word.
    #[inline]
    pub fn mask(self) -> u64 {
        ((1 << self.bits) - 1) << self.shift
    }

    /// What adds one to it. A field of no bits stays as it is.
    #[inline]
    pub fn one(self) -> u64 {
        u64::from(self.bits > 0) << self.shift
    }
}

/// How many bits tell `values` values apart.
pub fn bits_for(values: usize) -> u32 {
    values.next_power_of_two().ilog2()
}

/// Two sides that touch.
#[derive(Clone, Debug)]
pub struct Edge {
    /// The depth of the earlier cell, which opens the edge.
    pub from: usize,
    /// The depth of the later cell, which closes it.
    pub to: usize,
    /// The earlier cell's side.
    pub side: Side,
    /// What that side can show, in ascending order.
    pub labels: Vec<Label>,
}

impl Edge {
    pub fn code(&self, label: Label) -> Code {
        self.labels.partition_point(|&known| known < label) as Code
    }
}

/// One way to fill a cell.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub kind: u16,
    /// For each side, the code on its edge.
    pub codes: [Code; 4],
}

/// A side of a cell and the edge on it.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    pub side: usize,
    pub edge: usize,
}

/// A cell with every way to fill it.
#[derive(Clone, Debug, Default)]
pub struct Socket {
    /// The edges that it closes.
    pub inputs: SmallVec<[Port; 4]>,
    /// The edges that it opens.
    pub outputs: SmallVec<[Port; 4]>,
    pub fits: Vec<Fit>,
    pub pinned: bool,
    /// How many fits to expect, given the labels on the inputs.
    pub fan: f64,
    /// The least kind that fits. Cells that agree in it are taken to draw on the same tiles.
    pub sort: u16,
    /// How many cells of its sort there are from it on.
    pub peers: usize,
    by_inputs: FxHashMap<u32, Range<u32>>,
}

impl Socket {
    #[inline]
    fn inputs_key(&self, code: impl Fn(Port) -> Code) -> u32 {
        (self.inputs.iter()).fold(0, |key, &port| key << Code::BITS | u32::from(code(port)))
    }

    /// The fits that agree with the `code` on each input.
    #[inline]
    pub fn fitting(&self, code: impl Fn(Port) -> Code) -> &[Fit] {
        match self.by_inputs.get(&self.inputs_key(code)) {
            Some(range) => &self.fits[range.start as usize..range.end as usize],
            None => &[],
        }
    }

    /// Takes the fits of a cell whose inputs have this many `choices` of labels.
    fn index(&mut self, mut fits: Vec<Fit>, choices: f64) {
        let key = |socket: &Self, fit: &Fit| socket.inputs_key(|port| fit.codes[port.side]);
        fits.sort_unstable_by_key(|fit| key(self, fit));
        for (nth, fit) in (0..).zip(&fits) {
            let key = key(self, fit);
            self.by_inputs.entry(key).or_insert(nth..nth).end += 1;
        }
        // Labels that are common on the tiles are also common on the inputs.
        let alike: usize = self
            .by_inputs
            .values()
            .map(|alike| alike.len() * (alike.len() - 1))
            .sum();
        self.fan = (fits.len() as f64 / choices).max(alike as f64 / (2 * fits.len() + 1) as f64);
        self.sort = fits.iter().map(|fit| fit.kind).min().unwrap_or(0);
        self.fits = fits;
    }
}

#[derive(Clone, Debug)]
pub struct Wiring {
    pub edges: Vec<Edge>,
    /// For each depth.
    pub sockets: Vec<Socket>,
    /// For each kind, where a state counts its copies that are left. Pinned kinds take no bits.
    pub counters: Vec<Field>,
    /// For each kind, its copies.
    pub copies: Vec<u16>,
}

impl Wiring {
    /// The wiring of `route`, unless it has too many labels or poses to be of use.
    pub fn new(route: &Route) -> Option<Self> {
        let region = &*route.region;
        let choices = route
            .stages
            .iter()
            .map(|stage| region.size_of(&stage.domain));
        if choices.sum::<usize>() > MAX_FITS {
            return None;
        }
        let counters =
            (region.copies.iter().enumerate()).scan(Field::default(), |last, (kind, &copies)| {
                let values = if kind < region.loose_kinds {
                    copies + 1
                } else {
                    1
                };
                *last = last.next(bits_for(values.into()));
                Some(*last)
            });
        let mut wiring = Self {
            edges: Vec::new(),
            sockets: vec![Socket::default(); route.cells()],
            counters: counters.collect(),
            copies: region.copies.clone(),
        };
        wiring.connect(route)?;
        let mut room = MAX_FITS;
        for depth in 0..route.cells() {
            let fits = wiring.list_fits(route, depth, room)?;
            room -= fits.len();
            let choices = wiring.choices(wiring.entering(depth..depth + 1));
            wiring.sockets[depth].index(fits, choices);
        }
        let mut peers = vec![0; wiring.copies.len()];
        for socket in wiring.sockets.iter_mut().rev() {
            peers[usize::from(socket.sort)] += 1;
            socket.peers = peers[usize::from(socket.sort)];
        }
        Some(wiring)
    }

    fn connect(&mut self, route: &Route) -> Option<()> {
        let region = &*route.region;
        let mut shown = vec![false; region.puzzle.labels().len()];
        for (to, stage) in route.stages.iter().enumerate() {
            self.sockets[to].pinned = region.cells[stage.cell].pinned;
            for input in &stage.inputs {
                let (from, side, edge) = (input.depth, input.theirs, self.edges.len());
                let poses = region.poses(&route.stages[from].domain);
                let mut labels: Vec<_> = (poses.map(|pose| region.shown(pose).edge(side)))
                    .filter(|label| !std::mem::replace(&mut shown[label.index()], true))
                    .collect();
                labels.iter().for_each(|label| shown[label.index()] = false);
                labels.sort_unstable();
                if !(1..=1 << Code::BITS).contains(&labels.len()) {
                    return None;
                }
                self.edges.push(Edge {
                    from,
                    to,
                    side,
                    labels,
                });
                let port = |side: Side| Port {
                    side: side.index(),
                    edge,
                };
                self.sockets[from].outputs.push(port(side));
                self.sockets[to].inputs.push(port(input.ours));
            }
        }
        Some(())
    }

    /// A pose is one fit for each choice of labels that its inputs meet.
    fn list_fits(&self, route: &Route, depth: usize, room: usize) -> Option<Vec<Fit>> {
        let (region, socket) = (&*route.region, &self.sockets[depth]);
        let mut all = Vec::new();
        for pose in region.poses(&route.stages[depth].domain) {
            let (shown, kind) = (region.shown(pose).edges(), region.kind(pose) as u16);
            let mut codes = [0; 4];
            for port in &socket.outputs {
                codes[port.side] = self.edges[port.edge].code(shown[port.side]);
            }
            let mut ways: SmallVec<[_; 2]> = smallvec![codes];
            for port in &socket.inputs {
                let labels = &self.edges[port.edge].labels;
                let partners = region.puzzle.partners(shown[port.side]).iter();
                let earlier = std::mem::take(&mut ways);
                for code in partners.filter_map(|label| labels.binary_search(label).ok()) {
                    ways.extend(earlier.iter().map(|&(mut codes)| {
                        codes[port.side] = code as Code;
                        codes
                    }));
                    if all.len() + ways.len() > room {
                        return None;
                    }
                }
            }
            all.extend(ways.into_iter().map(|codes| Fit { kind, codes }));
        }
        (all.len() <= room).then_some(all)
    }

    /// How many codes an edge has.
    #[inline]
    pub fn radix(&self, edge: usize) -> usize {
        self.edges[edge].labels.len()
    }

    /// How many choices of codes some edges have.
    pub fn choices(&self, edges: impl IntoIterator<Item = usize>) -> f64 {
        edges
            .into_iter()
            .map(|edge| self.radix(edge) as f64)
            .product()
    }

    /// How many bits the codes of some edges take, each in a field of its own.
    pub fn bits(&self, edges: impl IntoIterator<Item = usize>) -> u32 {
        edges
            .into_iter()
            .map(|edge| bits_for(self.radix(edge)))
            .sum()
    }

    /// The edges that the cells at `depths` close but do not open.
    pub fn entering(&self, depths: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        let ports = self.sockets[depths.clone()]
            .iter()
            .flat_map(|socket| &socket.inputs);
        (ports.map(|port| port.edge)).filter(move |&edge| self.edges[edge].from < depths.start)
    }

    /// The last of the counters.
    pub fn last_counter(&self) -> Field {
        self.counters.last().copied().unwrap_or_default()
    }

    /// One word of the counters of the empty board.
    pub fn full_counters(&self, word: usize) -> u64 {
        let counters = self.counters.iter().zip(&self.copies);
        (counters.filter(|(field, _)| field.word == word))
            .map(|(field, &copies)| field.one() * u64::from(copies))
            .sum()
    }
}
