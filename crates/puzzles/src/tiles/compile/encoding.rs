//! A route in the terms of the kernel and the join, which do not keep paths. They know a partial
//! board only by the tiles that remain and the labels on its open edges, both packed in words.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::field::{Field, bits_for};
use super::route::Route;
use crate::cast::narrow;
use crate::tiles::model::{Label, Shape, Side};
use crate::tiles::tuning::index::MOST_FITS;

/// A label's position in the list of one [`InnerEdge`].
pub type Code = u8;

/// Two sides that touch.
#[derive(Clone, Debug)]
pub struct InnerEdge {
    /// The depth of the earlier cell, which opens the edge.
    pub from: usize,
    /// The depth of the later cell, which closes it.
    pub to: usize,
    /// The earlier cell's side, and the later one's.
    pub side: Side,
    pub facing: Side,
    /// What that side can show, in ascending order.
    pub labels: Vec<Label>,
}

impl InnerEdge {
    pub fn code(&self, label: Label) -> Code {
        narrow(self.labels.partition_point(|&known| known < label))
    }
}

/// One way to fill a cell.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub pile: u16,
    /// For each side, the code on its edge.
    pub codes: [Code; Shape::MAX_EDGES],
}

/// A side of a cell and the edge on it.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    pub side: usize,
    pub edge: usize,
}

/// A cell with every way to fill it.
#[derive(Clone, Debug, Default)]
pub struct CellTable {
    /// The edges that it closes.
    pub inputs: SmallVec<[Port; 4]>,
    /// The edges that it opens.
    pub outputs: SmallVec<[Port; 4]>,
    pub fits: Vec<Fit>,
    pub pinned: bool,
    /// How many fits to expect, given the labels on the inputs.
    pub expected_fits: f64,
    /// The least pile that fits. Cells that agree in it are taken to draw on the same tiles.
    pub class: u16,
    /// How many cells of its class there are from it on.
    pub cells_of_class: usize,
    by_inputs: FxHashMap<u64, Range<u32>>,
}

impl CellTable {
    #[inline]
    fn inputs_key(&self, code: impl Fn(Port) -> Code) -> u64 {
        (self.inputs.iter()).fold(0, |key, &port| key << Code::BITS | u64::from(code(port)))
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
        let key = |table: &Self, fit: &Fit| table.inputs_key(|port| fit.codes[port.side]);
        fits.sort_unstable_by_key(|fit| key(self, fit));
        for (nth, fit) in (0..).zip(&fits) {
            let key = key(self, fit);
            self.by_inputs.entry(key).or_insert(nth..nth).end += 1;
        }
        // Labels that are common on the tiles are also common on the inputs.
        let alike: u64 = self
            .by_inputs
            .values()
            .map(|alike| alike.len() as u64 * (alike.len() as u64 - 1))
            .sum();
        self.expected_fits =
            (fits.len() as f64 / choices).max(alike as f64 / (2 * fits.len() + 1) as f64);
        self.class = fits.iter().map(|fit| fit.pile).min().unwrap_or(0);
        self.fits = fits;
    }
}

#[derive(Clone, Debug)]
pub struct Encoding {
    pub shape: Shape,
    pub edges: Vec<InnerEdge>,
    /// For each depth.
    pub tables: Vec<CellTable>,
    /// For each pile, where a state counts the copies that remain. Those of pins take no bits.
    pub counters: Vec<Field>,
    /// For each pile, its copies.
    pub copies: Vec<usize>,
}

impl Encoding {
    /// The encoding of `route`, unless its region is not plain, or has too many labels or poses.
    pub fn new(route: &Route) -> Option<Self> {
        let region = &*route.region;
        let choices = route
            .stages
            .iter()
            .map(|stage| region.size_of(&stage.domain));
        if !region.is_plain() || choices.sum::<usize>() > MOST_FITS {
            return None;
        }
        let counters =
            (region.piles.iter().enumerate()).scan(Field::default(), |last, (nth, pile)| {
                let is_shared = nth < region.shared_piles;
                *last = last.next(if is_shared {
                    bits_for(pile.copies + 1)
                } else {
                    0
                });
                Some(*last)
            });
        let mut encoding = Self {
            shape: region.puzzle.shape(),
            edges: Vec::new(),
            tables: vec![CellTable::default(); route.cells()],
            counters: counters.collect(),
            copies: region.piles.iter().map(|pile| pile.copies).collect(),
        };
        encoding.connect(route)?;
        let mut room = MOST_FITS;
        for depth in 0..route.cells() {
            let fits = encoding.list_fits(route, depth, room)?;
            room -= fits.len();
            let choices = encoding.choices(encoding.entering(depth..depth + 1));
            encoding.tables[depth].index(fits, choices);
        }
        let mut peers = vec![0; encoding.copies.len()];
        for table in encoding.tables.iter_mut().rev() {
            peers[usize::from(table.class)] += 1;
            table.cells_of_class = peers[usize::from(table.class)];
        }
        Some(encoding)
    }

    fn connect(&mut self, route: &Route) -> Option<()> {
        let region = &*route.region;
        let mut shown = vec![false; region.labels.count()];
        for (to, stage) in route.stages.iter().enumerate() {
            self.tables[to].pinned = region.cells[stage.cell].pinned;
            for input in &stage.inputs {
                let (from, side, edge) = (input.depth, input.theirs, self.edges.len());
                let poses = region.poses(&route.stages[from].domain);
                let mut labels: Vec<_> = (poses.map(|pose| region.look(pose).edge(side)))
                    .filter(|label| !std::mem::replace(&mut shown[label.index()], true))
                    .collect();
                labels.iter().for_each(|label| shown[label.index()] = false);
                labels.sort_unstable();
                if !(1..=1 << Code::BITS).contains(&labels.len()) {
                    return None;
                }
                self.edges.push(InnerEdge {
                    from,
                    to,
                    side,
                    facing: input.ours,
                    labels,
                });
                let port = |side: Side| Port {
                    side: side.index(),
                    edge,
                };
                self.tables[from].outputs.push(port(side));
                self.tables[to].inputs.push(port(input.ours));
            }
        }
        Some(())
    }

    /// A pose is one fit for each choice of labels that its inputs meet.
    fn list_fits(&self, route: &Route, depth: usize, room: usize) -> Option<Vec<Fit>> {
        let (region, table) = (&*route.region, &self.tables[depth]);
        let mut all = Vec::new();
        for pose in region.poses(&route.stages[depth].domain) {
            let (look, pile) = (region.look(pose), narrow(region.pile(pose)));
            let label = |port: &Port| look.edge(Side::new(port.side));
            let mut codes = [0; _];
            for port in &table.outputs {
                codes[port.side] = self.edges[port.edge].code(label(port));
            }
            let mut ways: SmallVec<[_; 2]> = smallvec![codes];
            for port in &table.inputs {
                let labels = &self.edges[port.edge].labels;
                let partners = region.labels.partners(label(port));
                let earlier = std::mem::take(&mut ways);
                for code in partners.filter_map(|label| labels.binary_search(&label).ok()) {
                    ways.extend(earlier.iter().map(|&(mut codes)| {
                        codes[port.side] = narrow(code);
                        codes
                    }));
                    if all.len() + ways.len() > room {
                        return None;
                    }
                }
            }
            all.extend(ways.into_iter().map(|codes| Fit { pile, codes }));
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
        let ports = self.tables[depths.clone()]
            .iter()
            .flat_map(|table| &table.inputs);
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
            .map(|(field, &copies)| field.one() * copies as u64)
            .sum()
    }
}
