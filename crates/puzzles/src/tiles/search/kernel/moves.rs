//! The moves of a bucket: every way to fill its run from the full set of tiles.

use std::ops::Range;

use super::layout::{Change, Layout};
use super::rows::RowId;
use super::state::MAX_RUN;
use crate::tiles::compile::Code;
use crate::{Meter, Reservation, Search, Stopped};

/// The moves of all the buckets of one run.
#[derive(Debug)]
pub struct Moves<'a> {
    /// For each move, the rows that a state must be in to make it.
    pub demands: Vec<RowId>,
    /// For each move, its part of the next key and then what it adds to a state.
    pub changes: Vec<u64>,
    memory: Reservation<'a>,
}

impl<'a> Moves<'a> {
    pub fn new(cx: &'a Search) -> Self {
        Self {
            demands: Vec::new(),
            changes: Vec::new(),
            memory: cx.reservation(),
        }
    }

    #[inline]
    fn account(&mut self) -> Result<(), Stopped> {
        let bytes = size_of_val(&*self.demands) + size_of_val(&*self.changes);
        match bytes > self.memory.bytes() {
            true => self.memory.resize(bytes + 4096),
            false => Ok(()),
        }
    }
}

/// Lists moves, by trying every fit in each cell of a run.
#[derive(Debug)]
pub struct MoveLister<'a> {
    layout: &'a Layout,
    /// For each edge, what the move so far has put on it.
    codes: Vec<Code>,
    /// The piles in the cells that are not pinned, and the rows that say that they are there.
    piles: [u16; MAX_RUN],
    demands: [RowId; MAX_RUN + 1],
    run: usize,
    /// The edges that the run leaves open.
    leaving: Vec<usize>,
}

impl<'a> MoveLister<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            codes: vec![0; layout.encoding.edges.len()],
            piles: [0; _],
            demands: [0; _],
            run: 0,
            leaving: Vec::new(),
        }
    }

    /// Adds the moves for one key of a run, and returns their numbers.
    pub fn list(
        &mut self,
        run: usize,
        key: usize,
        moves: &mut Moves,
        meter: &mut Meter,
    ) -> Result<Range<usize>, Stopped> {
        let (encoding, current) = (&self.layout.encoding, &self.layout.runs[run]);
        for edge in encoding.entering(current.cells.clone()) {
            self.codes[edge] = self.layout.digits[edge].code(key);
        }
        let outputs = encoding.tables[current.cells.clone()]
            .iter()
            .flat_map(|table| &table.outputs);
        let edges = outputs.map(|port| port.edge);
        self.run = run;
        self.leaving.clear();
        (self.leaving).extend(edges.filter(|&edge| encoding.edges[edge].to >= current.cells.end));
        let first = moves.demands.len() / current.demands;
        self.fill(current.cells.start, 0, moves, meter)?;
        Ok(first..moves.demands.len() / current.demands)
    }

    fn fill(
        &mut self,
        depth: usize,
        spent: usize,
        moves: &mut Moves,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let layout = self.layout;
        let table = &layout.encoding.tables[depth];
        let fits = table.fitting(|port| self.codes[port.edge]);
        meter.tick(8 * fits.len() as u64)?;
        for fit in fits {
            let pile = usize::from(fit.pile);
            let taken = self.piles[..spent]
                .iter()
                .filter(|&&used| used == fit.pile)
                .count();
            if taken == layout.encoding.copies[pile] {
                continue;
            }
            (self.piles[spent], self.demands[spent]) =
                (fit.pile, layout.pile_rows.left(pile, taken));
            for port in &table.outputs {
                self.codes[port.edge] = fit.codes[port.side];
            }
            let spent = spent + usize::from(!table.pinned);
            if depth + 1 < layout.runs[self.run].cells.end {
                self.fill(depth + 1, spent, moves, meter)?;
            } else {
                self.record(spent, moves);
                moves.account()?;
            }
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, spent: usize, moves: &mut Moves) {
        let layout = self.layout;
        self.demands[spent] = layout.runs[self.run]
            .look_ahead
            .verdict(|edge| self.codes[edge]);
        moves.demands.extend_from_slice(&self.demands[..=spent]);
        if let Some(next) = layout.runs.get(self.run + 1) {
            let mut change = Change::default();
            for &pile in &self.piles[..spent] {
                layout.spend(&mut change, pile.into());
            }
            for &edge in &self.leaving {
                layout.open(&mut change, self.run + 1, edge, self.codes[edge]);
            }
            moves.changes.push(change.key);
            moves.changes.extend_from_slice(&change.state[..next.words]);
        }
    }
}
