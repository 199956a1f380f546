//! The look-ahead. Some cells after a run touch edges that a state already knows. For each label
//! that the run may pass to the first of them, one row says which states could fill them all, if
//! tiles might be used twice. That never rejects a state with a real way on, and it keeps about
//! half of the others from being stored.

use std::ops::Range;

use super::lanes::Lanes;
use super::layout::{Layout, State};
use super::rows::{RowId, Rows, bit_rows, row_id};
use crate::tiles::search::wiring::{Code, Port, Socket, Wiring};

/// The most cells that it looks at.
const MAX_CELLS: usize = 5;

/// The most bits in the known edges of a cell, and in the others.
const MAX_BITS: u32 = 7;

/// A cell's inputs: those opened before `run`, and the others.
fn inputs<'a>(
    wiring: &'a Wiring,
    run: &Range<usize>,
    depth: usize,
) -> [impl Iterator<Item = Port> + Clone + use<'a>; 2] {
    let start = run.start;
    [true, false].map(|known| {
        let ports = wiring.sockets[depth].inputs.iter().copied();
        ports.filter(move |port| (wiring.edges[port.edge].from < start) == known)
    })
}

/// How many cells after `run` each have a known edge, and get the others from the cell before.
pub fn cells_in_sight(wiring: &Wiring, run: Range<usize>) -> usize {
    let ahead = (run.end..wiring.sockets.len()).take(MAX_CELLS);
    let in_sight = ahead.take_while(|&depth| {
        let [known, mut passed] = inputs(wiring, &run, depth);
        let bits =
            [known.clone(), passed.clone()].map(|ports| wiring.bits(ports.map(|port| port.edge)));
        known.count() > 0
            && bits.iter().all(|&bits| bits <= MAX_BITS)
            && (depth == run.end || passed.all(|port| wiring.edges[port.edge].from + 1 == depth))
    });
    in_sight.count()
}

/// One fit of a cell in sight, as the rows that a state must be in to use it and go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Gate {
    tile: RowId,
    known: RowId,
    onward: RowId,
}

#[derive(Clone, Debug)]
struct Glance {
    /// The bits of the cell's known edges, from the lowest.
    known_bits: Vec<RowId>,
    /// For each choice of labels passed to the cell, the fits that accept it.
    gates: Vec<Vec<Gate>>,
    /// Where the rows for those choices go.
    first: RowId,
}

#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// The cells in sight, from the last.
    glances: Vec<Glance>,
    /// The edges that the run passes to the first cell, each with its stride among the verdicts.
    passed: Vec<(usize, RowId)>,
    /// The row of the states that are in the bucket.
    present: RowId,
    /// The first of the rows that tell the states apart by a cell's known edges.
    sorted: RowId,
    /// The first of the rows that a move may ask for.
    verdicts: RowId,
    /// The bits of a state that the run reads.
    pub wanted: State,
    /// How many gates there are.
    pub size: usize,
}

impl Sight {
    pub fn new(layout: &Layout, run: Range<usize>, lanes: usize) -> Self {
        let wiring = &layout.wiring;
        let block = |nth: usize| row_id(layout.kind_rows.end + (nth << MAX_BITS), lanes);
        let mut sight = Self {
            present: block(0),
            sorted: block(1),
            verdicts: block(0),
            ..Self::default()
        };
        for counter in wiring.counters.iter().filter(|counter| counter.bits > 0) {
            sight.wanted[counter.word] |= counter.mask();
        }
        for depth in (run.end..run.end + cells_in_sight(wiring, run.clone())).rev() {
            let [known, passed] = inputs(wiring, &run, depth);
            let first = block(2 + depth % 2);
            sight.glance(
                layout,
                &wiring.sockets[depth],
                known.collect(),
                passed.collect(),
                first,
                lanes,
            );
        }
        sight
    }

    /// Adds the cell before those that it has.
    fn glance(
        &mut self,
        layout: &Layout,
        socket: &Socket,
        known: Vec<Port>,
        passed: Vec<Port>,
        first: RowId,
        lanes: usize,
    ) {
        let wiring = &layout.wiring;
        let field = |port: &Port| layout.digits[port.edge].field;
        let mut gates =
            vec![Vec::new(); wiring.choices(passed.iter().map(|port| port.edge)) as usize];
        for fit in &socket.fits {
            let code = |port: &Port| usize::from(fit.codes[port.side]);
            let spelt =
                (known.iter().rev()).fold(0, |high, port| high << field(port).bits | code(port));
            let choice = (passed.iter().rev())
                .fold(0, |high, port| high * wiring.radix(port.edge) + code(port));
            let output = |edge| socket.outputs.iter().find(|port| port.edge == edge);
            gates[choice].push(Gate {
                tile: match socket.pinned {
                    true => self.present,
                    false => layout.kind_rows.left(fit.kind.into(), 0),
                },
                known: self.sorted + row_id(spelt, lanes),
                onward: self.verdict(|edge| output(edge).map_or(0, |port| fit.codes[port.side])),
            });
        }
        for gates in &mut gates {
            gates.sort_unstable();
            gates.dedup();
            self.size += gates.len();
        }
        for field in known.iter().map(field).filter(|field| field.bits > 0) {
            self.wanted[field.word] |= field.mask();
        }
        let strides = passed.iter().scan(1, |stride, port| {
            let next = *stride * wiring.radix(port.edge);
            Some((port.edge, row_id(std::mem::replace(stride, next), lanes)))
        });
        (self.passed, self.verdicts) = (strides.collect(), first);
        let known_bits = known.iter().flat_map(|port| bit_rows(field(port), lanes));
        self.glances.push(Glance {
            known_bits: known_bits.collect(),
            gates,
            first,
        });
    }

    /// The row of the states that may go on after a move that leaves this `code` on each edge.
    #[inline]
    pub fn verdict(&self, code: impl Fn(usize) -> Code) -> RowId {
        let digits = self
            .passed
            .iter()
            .map(|&(edge, stride)| RowId::from(code(edge)) * stride);
        self.verdicts + digits.sum::<RowId>()
    }

    /// Fills the rows of the verdicts for the states that are `present`.
    #[inline(always)]
    pub fn fill<L: Lanes>(&self, rows: &mut Rows<L>, present: L::Row) {
        let lanes = rows.lanes;
        rows.set(self.present, present);
        for glance in &self.glances {
            rows.set(self.sorted, present);
            for (nth, &bit) in glance.known_bits.iter().enumerate() {
                let bit = rows.get(bit);
                for value in 0..1 << nth {
                    let without = Rows::<L>::after(self.sorted, value);
                    let both = rows.get(without);
                    let with = lanes.and(both, bit);
                    rows.set(Rows::<L>::after(without, 1 << nth), with);
                    rows.set(without, lanes.xor(both, with));
                }
            }
            for (choice, gates) in glance.gates.iter().enumerate() {
                let mut open = lanes.splat(0);
                for gate in gates {
                    let fits = lanes.and(rows.get(gate.tile), rows.get(gate.known));
                    open = lanes.or(open, lanes.and(fits, rows.get(gate.onward)));
                }
                rows.set(Rows::<L>::after(glance.first, choice), open);
            }
        }
    }
}
