//! The moves of a bucket: every way to fill its run from the full set of tiles.

use std::ops::Range;

use super::cuts::MAX_RUN;
use super::layout::{Change, Layout};
use super::rows::RowId;
use crate::tiles::search::pace::Pace;
use crate::tiles::search::wiring::Code;
use crate::{Reservation, Search, Stopped};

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
pub struct Lister<'a> {
    layout: &'a Layout,
    /// For each edge, what the move so far has put on it.
    codes: Vec<Code>,
    /// The kinds in the cells that are not pinned, and the rows that say that they are there.
    kinds: [u16; MAX_RUN],
    demands: [RowId; MAX_RUN + 1],
    run: usize,
    /// The edges that the run leaves open.
    leaving: Vec<usize>,
}

impl<'a> Lister<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            codes: vec![0; layout.wiring.edges.len()],
            kinds: [0; _],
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
        pace: &mut Pace,
    ) -> Result<Range<usize>, Stopped> {
        let (wiring, shape) = (&self.layout.wiring, &self.layout.runs[run]);
        for edge in wiring.entering(shape.cells.clone()) {
            self.codes[edge] = self.layout.digits[edge].code(key);
        }
        let outputs = wiring.sockets[shape.cells.clone()]
            .iter()
            .flat_map(|socket| &socket.outputs);
        let edges = outputs.map(|port| port.edge);
        self.run = run;
        self.leaving.clear();
        (self.leaving).extend(edges.filter(|&edge| wiring.edges[edge].to >= shape.cells.end));
        let first = moves.demands.len() / shape.demands;
        self.fill(shape.cells.start, 0, moves, pace)?;
        Ok(first..moves.demands.len() / shape.demands)
    }

    fn fill(
        &mut self,
        depth: usize,
        spent: usize,
        moves: &mut Moves,
        pace: &mut Pace,
    ) -> Result<(), Stopped> {
        let layout = self.layout;
        let socket = &layout.wiring.sockets[depth];
        let fits = socket.fitting(|port| self.codes[port.edge]);
        pace.tick(8 * fits.len() as u64)?;
        for fit in fits {
            let kind = usize::from(fit.kind);
            let taken = self.kinds[..spent]
                .iter()
                .filter(|&&used| used == fit.kind)
                .count();
            if taken == usize::from(layout.wiring.copies[kind]) {
                continue;
            }
            (self.kinds[spent], self.demands[spent]) =
                (fit.kind, layout.kind_rows.left(kind, taken));
            for port in &socket.outputs {
                self.codes[port.edge] = fit.codes[port.side];
            }
            let spent = spent + usize::from(!socket.pinned);
            if depth + 1 < layout.runs[self.run].cells.end {
                self.fill(depth + 1, spent, moves, pace)?;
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
        self.demands[spent] = layout.runs[self.run].sight.verdict(|edge| self.codes[edge]);
        moves.demands.extend_from_slice(&self.demands[..=spent]);
        if let Some(next) = layout.runs.get(self.run + 1) {
            let mut change = Change::default();
            for &kind in &self.kinds[..spent] {
                layout.spend(&mut change, kind.into());
            }
            for &edge in &self.leaving {
                layout.open(&mut change, self.run + 1, edge, self.codes[edge]);
            }
            moves.changes.push(change.key);
            moves.changes.extend_from_slice(&change.state[..next.words]);
        }
    }
}
