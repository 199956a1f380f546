//! The look-ahead. Some cells after a run touch edges that a state already knows. For each label
//! that the run may pass to the first of them, one row says which states could fill them all, if
//! tiles might be used twice. That never rejects a state with a real way on, and it keeps about
//! half of the others from being stored.

use std::ops::Range;

use super::lanes::Lanes;
use super::rows::{PileRows, RowId, Rows, bit_rows, row_id};
use super::state::State;
use crate::sorting::ColdSort;
use crate::tiles::compile::{CellTable, Code, Encoding, Field, Port};
use crate::tiles::model::Shape;
use crate::tiles::tuning::kernel::{MOST_CELLS_AHEAD, MOST_TRIANGLES_AHEAD};

/// The most bits in the known edges of a cell, and in the others.
const MAX_BITS: u32 = 7;

/// A cell's inputs: those opened before `run`, and the others.
fn inputs<'a>(
    encoding: &'a Encoding,
    run: &Range<usize>,
    depth: usize,
) -> [impl Iterator<Item = Port> + Clone + use<'a>; 2] {
    let start = run.start;
    [true, false].map(|known| {
        let ports = encoding.tables[depth].inputs.iter().copied();
        ports.filter(move |port| (encoding.edges[port.edge].from < start) == known)
    })
}

/// How many cells after `run` get each of their edges from the state or from the cell before.
pub fn cells_ahead(encoding: &Encoding, run: Range<usize>) -> usize {
    // In a row of triangles, only every other one touches the row before.
    let (most, least_known) = match encoding.shape {
        Shape::Triangle => (MOST_TRIANGLES_AHEAD, 0),
        _ => (MOST_CELLS_AHEAD, 1),
    };
    let ahead = (run.end..encoding.tables.len()).take(most);
    let visible = ahead.take_while(|&depth| {
        let [known, mut passed] = inputs(encoding, &run, depth);
        let bits =
            [known.clone(), passed.clone()].map(|ports| encoding.bits(ports.map(|port| port.edge)));
        known.count() >= least_known
            && bits.iter().all(|&bits| bits <= MAX_BITS)
            && (depth == run.end || passed.all(|port| encoding.edges[port.edge].from + 1 == depth))
    });
    visible.count()
}

/// Where the states and the rows of a kernel keep what a look-ahead reads.
#[derive(Clone, Copy, Debug)]
pub struct Bits<'a> {
    pub encoding: &'a Encoding,
    /// For each edge, its bits in the states that it waits in.
    pub fields: &'a [Field],
    pub pile_rows: &'a PileRows,
    /// The words in a row.
    pub lanes: usize,
}

/// One fit of a cell ahead, as the rows that a state must be in to use it and go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Alternative {
    tile: RowId,
    known: RowId,
    onward: RowId,
}

#[derive(Clone, Debug)]
struct CellAhead {
    /// The bits of the cell's known edges, from the lowest.
    known_bits: Vec<RowId>,
    /// For each choice of labels passed to the cell, the fits that accept it.
    alternatives: Vec<Vec<Alternative>>,
    /// Where the rows for those choices go.
    first: RowId,
}

#[derive(Clone, Debug, Default)]
pub struct LookAhead {
    /// The cells that it looks at, from the last.
    cells: Vec<CellAhead>,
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
    /// How many alternatives there are.
    pub size: usize,
}

impl LookAhead {
    pub fn new(bits: Bits, run: Range<usize>) -> Self {
        let Bits {
            encoding, lanes, ..
        } = bits;
        let block = |nth: usize| row_id(bits.pile_rows.end + (nth << MAX_BITS), lanes);
        let mut look_ahead = Self {
            present: block(0),
            sorted: block(1),
            verdicts: block(0),
            ..Self::default()
        };
        for counter in encoding.counters.iter().filter(|counter| counter.bits > 0) {
            look_ahead.wanted[counter.word] |= counter.mask();
        }
        for depth in (run.end..run.end + cells_ahead(encoding, run.clone())).rev() {
            let [known, passed] = inputs(encoding, &run, depth);
            let first = block(2 + depth % 2);
            look_ahead.add_cell(
                bits,
                &encoding.tables[depth],
                known.collect(),
                passed.collect(),
                first,
            );
        }
        look_ahead
    }

    /// Adds the cell before those that it has.
    fn add_cell(
        &mut self,
        bits: Bits,
        table: &CellTable,
        known: Vec<Port>,
        passed: Vec<Port>,
        first: RowId,
    ) {
        let Bits {
            encoding, lanes, ..
        } = bits;
        let field = |port: &Port| bits.fields[port.edge];
        let mut alternatives = vec![
            Vec::new();
            passed
                .iter()
                .map(|port| encoding.radix(port.edge))
                .product()
        ];
        for fit in &table.fits {
            let code = |port: &Port| usize::from(fit.codes[port.side]);
            let digits =
                (known.iter().rev()).fold(0, |high, port| high << field(port).bits | code(port));
            let choice = (passed.iter().rev()).fold(0, |high, port| {
                high * encoding.radix(port.edge) + code(port)
            });
            let output = |edge| table.outputs.iter().find(|port| port.edge == edge);
            alternatives[choice].push(Alternative {
                tile: match table.pinned {
                    true => self.present,
                    false => bits.pile_rows.left(fit.pile.into(), 0),
                },
                known: self.sorted + row_id(digits, lanes),
                onward: self.verdict(|edge| output(edge).map_or(0, |port| fit.codes[port.side])),
            });
        }
        for alternatives in &mut alternatives {
            alternatives.cold_sort();
            alternatives.dedup();
            self.size += alternatives.len();
        }
        for field in known.iter().map(field).filter(|field| field.bits > 0) {
            self.wanted[field.word] |= field.mask();
        }
        let strides = passed.iter().scan(1, |stride, port| {
            let next = *stride * encoding.radix(port.edge);
            Some((port.edge, row_id(std::mem::replace(stride, next), lanes)))
        });
        (self.passed, self.verdicts) = (strides.collect(), first);
        let known_bits = known.iter().flat_map(|port| bit_rows(field(port), lanes));
        self.cells.push(CellAhead {
            known_bits: known_bits.collect(),
            alternatives,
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
        for cell in &self.cells {
            rows.set(self.sorted, present);
            for (nth, &bit) in cell.known_bits.iter().enumerate() {
                let bit = rows.get(bit);
                for value in 0..1 << nth {
                    let without = Rows::<L>::after(self.sorted, value);
                    let both = rows.get(without);
                    let with = lanes.and(both, bit);
                    rows.set(Rows::<L>::after(without, 1 << nth), with);
                    rows.set(without, lanes.xor(both, with));
                }
            }
            for (choice, alternatives) in cell.alternatives.iter().enumerate() {
                let mut open = lanes.splat(0);
                for alternative in alternatives {
                    let fits = lanes.and(rows.get(alternative.tile), rows.get(alternative.known));
                    open = lanes.or(open, lanes.and(fits, rows.get(alternative.onward)));
                }
                rows.set(Rows::<L>::after(cell.first, choice), open);
            }
        }
    }
}
