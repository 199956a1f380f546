//! One pass of a beam search: cell by cell, every kept board is extended by the pieces that fit,
//! and then by those with one mismatch and more, and the most promising are kept.

use super::history::{History, Link};
use super::outlook::{Outlook, Supply};
use super::pool::{Meeting, Pool, insert};
use super::scan::{Scan, Visit};
use super::shortlist::{Move, Shortlist};
use crate::tiles::{Board, Piece, Size};
use crate::{Meter, Search, Stopped};

/// A board is not given mismatches if, to be kept, it would have to gain within this much of the
/// most that any has gained in the cell.
const LONG_SHOT: f32 = 1.5;

/// Rows of one length, one for each board.
#[derive(Clone, Debug)]
struct Table<T> {
    length: usize,
    items: Vec<T>,
}

impl<T: Copy> Table<T> {
    fn of(row: &[T]) -> Self {
        Self {
            length: row.len(),
            items: row.to_vec(),
        }
    }

    #[inline]
    fn row(&self, board: usize) -> &[T] {
        &self.items[board * self.length..][..self.length]
    }

    fn reserve(&mut self, boards: usize) {
        self.items.reserve_exact(boards * self.length);
    }

    #[inline]
    fn push(&mut self, row: &[T]) -> &mut [T] {
        let start = self.items.len();
        self.items.extend_from_slice(row);
        &mut self.items[start..]
    }
}

/// Boards with the same cells filled.
#[derive(Clone, Debug)]
struct Boards {
    /// The score of each, and its mismatches.
    standings: Vec<(f32, u16)>,
    offered: Table<u64>,
    open_edges: Table<u16>,
    supplies: Table<Supply>,
}

impl Boards {
    /// Growing step by step would leave the outgrown tables resident.
    fn reserve(&mut self, boards: usize) {
        self.standings.reserve_exact(boards);
        self.offered.reserve(boards);
        self.open_edges.reserve(boards);
        self.supplies.reserve(boards);
    }

    fn clear(&mut self) {
        self.standings.clear();
        self.offered.items.clear();
        self.open_edges.items.clear();
        self.supplies.items.clear();
    }
}

pub(super) struct Beam<'a> {
    pub outlook: &'a Outlook,
    pub meeting: &'a Meeting,
    pub pool: Pool<'a>,
    pub scan: Scan,
}

impl Beam<'_> {
    /// The bytes that each board of the beam's width takes, but for its history.
    pub fn bytes_per_board(&self) -> usize {
        let rows = size_of_val(&self.pool.offered[..]) + size_of_val(&self.outlook.start[..]);
        2 * (rows + self.scan.slots * size_of::<u16>() + size_of::<(f32, u16)>()) + Shortlist::BYTES
    }

    /// The best board that a beam of this width finds, unless `wanted` turns false on the way.
    pub fn run(
        &mut self,
        size: Size,
        width: usize,
        cx: &Search,
        wanted: impl Fn() -> bool,
    ) -> Result<Option<Board>, Stopped> {
        let tables = width * self.bytes_per_board();
        let (mut memory, mut meter) = (cx.reserve(tables)?, cx.meter());
        let mut boards = Boards {
            standings: vec![(0.0, 0)],
            offered: Table::of(&self.pool.offered),
            open_edges: Table::of(&vec![0; self.scan.slots]),
            supplies: Table::of(&self.outlook.start),
        };
        let mut next = boards.clone();
        boards.reserve(width);
        next.reserve(width);
        let (mut shortlist, mut history) = (Shortlist::default(), History::new(width));
        for visit in &self.scan.visits {
            let allowed = self.pool.allowed(visit);
            shortlist.restart(width);
            self.propose(visit, &allowed, &boards, &mut shortlist, &mut meter)?;
            let moves = shortlist.best();
            self.extend(visit, &boards, moves, &mut next, &mut meter)?;
            history.push(
                moves
                    .iter()
                    .map(|&Move { parent, piece, .. }| Link { parent, piece }),
            );
            std::mem::swap(&mut boards, &mut next);
            memory.resize(tables + history.bytes())?;
            if !wanted() {
                return Ok(None);
            }
        }
        let best = (0..boards.standings.len()).min_by_key(|&board| boards.standings[board].1);
        Ok(best.map(|best| {
            let mut pieces = vec![Piece::new(0, 0); size.cells()];
            for (visit, piece) in self.scan.visits.iter().rev().zip(history.pieces(best)) {
                pieces[visit.cell] = Piece::new(usize::from(piece / 4), (piece % 4) as u8);
            }
            Board::new(size, pieces)
        }))
    }

    /// Offers the moves in one cell to the shortlist.
    fn propose(
        &self,
        visit: &Visit,
        allowed: &[[u64; 4]],
        boards: &Boards,
        shortlist: &mut Shortlist,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let mut most_gained = f32::NEG_INFINITY;
        let (mut pieces, mut supply) = (Vec::new(), self.outlook.start.clone());
        for misses in 0..=visit.closes.len() {
            for (parent, &(score, mismatches)) in boards.standings.iter().enumerate() {
                let mismatches = mismatches + misses as u16;
                let score = score - self.outlook.penalty * misses as f32;
                if misses > 0 && score + most_gained - LONG_SHOT < shortlist.floor() {
                    continue;
                }
                let (offered, open_edges) =
                    (boards.offered.row(parent), boards.open_edges.row(parent));
                let around = visit
                    .closes
                    .iter()
                    .map(|&(side, slot)| (side, open_edges[slot]));
                self.meeting
                    .pieces(offered, allowed, around, misses, &mut pieces);
                meter.tick((4 * (offered.len() + pieces.len()) + supply.len() / 16) as u64)?;
                if pieces.is_empty() {
                    continue;
                }
                supply.copy_from_slice(boards.supplies.row(parent));
                let covered = self.outlook.cover(visit, open_edges, &mut supply);
                for &piece in &pieces {
                    let edges = self.pool.edges[usize::from(piece)];
                    let favour = self.pool.favour[usize::from(piece / 4)];
                    let gain = covered + self.outlook.weigh(visit, edges, &mut supply) + favour;
                    most_gained = most_gained.max(gain);
                    shortlist.offer(Move {
                        score: score + gain,
                        parent: parent as u32,
                        piece,
                        mismatches,
                    });
                }
            }
            shortlist.best();
        }
        Ok(())
    }

    /// Makes the boards that `moves` lead to.
    fn extend(
        &self,
        visit: &Visit,
        boards: &Boards,
        moves: &[Move],
        next: &mut Boards,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        next.clear();
        for &Move {
            score,
            parent,
            piece,
            mismatches,
        } in moves
        {
            let (parent, tile) = (parent as usize, usize::from(piece / 4));
            let edges = self.pool.edges[usize::from(piece)];
            let offered = next.offered.push(boards.offered.row(parent));
            offered[tile / 64] ^= 1 << (tile % 64);
            if let Some(copy) = self.pool.next_copy[tile] {
                insert(offered, copy.into());
            }
            let open_edges = next.open_edges.push(boards.open_edges.row(parent));
            let supply = next.supplies.push(boards.supplies.row(parent));
            self.outlook.cover(visit, open_edges, supply);
            self.outlook.lay(visit, edges, supply);
            visit
                .opens
                .iter()
                .for_each(|&(side, slot)| open_edges[slot] = edges[side]);
            next.standings.push((score, mismatches));
            meter.tick(8 + supply.len() as u64 / 16)?;
        }
        Ok(())
    }
}
