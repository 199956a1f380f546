//! A beam from the first cell of its patch to the last.

use super::extend::{Next, prepare, reweighed};
use super::history::History;
use super::index::toggle;
use super::page::{Dimensions, Head, Number, Page, Pages};
use super::pass::Pass;
use super::patch::Patch;
use super::ply::Ply;
use super::processor::Processor;
use super::scan::Scan;
use super::tables::Tables;
use super::weights::{Prospects, SPARE_BIAS, Weights};
use super::widths::Widths;
use crate::random::Random;
use crate::tiles::compile::Filling;
use crate::tiles::tuning::beam::{MEMORY_SHARE, MERIT_DECAY, REWEIGH};
use crate::{Search, Stopped};

/// What a beam is to find, and with how much work.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// About how many part boards it makes, over all cells.
    pub boards: f64,
    /// It looks only for boards with fewer mismatches than this in and around the patch.
    pub bound: usize,
}

/// It is told after each cell how many boards that took. It may answer how many more the beam can
/// afford, which then narrows or widens to suit.
pub type Pace<'a> = &'a mut dyn FnMut(usize) -> Option<f64>;

#[derive(Debug, Default)]
pub struct Finish {
    /// The best board, unless none kept within the bound and the border.
    pub filling: Option<Filling>,
    /// Its mismatches in and around the patch, less a little for each other board that came near.
    /// This tells orders apart in fewer trials than the mismatches alone.
    pub merit: Option<f64>,
    /// Whether no move was left out, so that the patch has no better board within the bound.
    pub is_exhaustive: bool,
}

#[derive(Debug)]
pub struct Beam<'a> {
    patch: &'a Patch<'a>,
    prospects: Prospects,
    favours: Vec<i32>,
    scan: Scan<'a>,
    pub(super) processor: Processor,
    cx: &'a Search,
}

impl<'a> Beam<'a> {
    pub fn new(patch: &'a Patch, random: &mut Random, cx: &'a Search) -> Result<Self, Stopped> {
        let prospects = Prospects::new(patch);
        let favours = prospects.favours(patch, random);
        Ok(Self {
            scan: Scan::new(patch, &favours, cx)?,
            patch,
            prospects,
            favours,
            processor: Processor::fastest(),
            cx,
        })
    }

    fn fits_bytes(&self) -> bool {
        let counted = self.patch.piles.iter().zip(&self.scan.counters);
        let copies = counted.filter_map(|(pile, slot)| slot.map(|_| pile.copies));
        let most = copies.fold(self.patch.labels().max(self.prospects.span - 1), usize::max);
        most <= <u8 as Number>::MAX
    }

    fn dimensions(&self) -> Dimensions {
        match self.fits_bytes() {
            true => Dimensions::new::<u8>(self.patch.piles.len(), self.scan.row),
            false => Dimensions::new::<u16>(self.patch.piles.len(), self.scan.row),
        }
    }

    /// The most boards that fit in memory at once.
    pub fn widest(&self) -> usize {
        let board = self.dimensions().board_bytes + History::BYTES;
        (self.cx.memory_left() / 100 * MEMORY_SHARE / board).clamp(1, 1 << 30)
    }

    pub fn run(&self, goal: Goal, pace: Pace) -> Result<Finish, Stopped> {
        match self.fits_bytes() {
            _ if self.patch.cells.is_empty() => Ok(Finish {
                is_exhaustive: true,
                ..Finish::default()
            }),
            true => self.run_with::<u8>(goal, pace),
            false => self.run_with::<u16>(goal, pace),
        }
    }

    fn run_with<N: Number>(&self, goal: Goal, pace: Pace) -> Result<Finish, Stopped> {
        let (patch, prospects, visits) = (self.patch, &self.prospects, &self.scan.visits);
        let mut widths = Widths::new(prospects, visits.len(), goal.boards, self.widest());
        let (mut history, mut memory) = (History::new(patch.edges.len()), self.cx.reservation());
        let mut weights = Weights::new(prospects, 0);
        let mut tables = Tables::new(patch, prospects, &weights, self.processor);
        let first = Ply {
            patch,
            scan: &self.scan,
            prospects,
            favours: &self.favours,
            dimensions: self.dimensions(),
            processor: self.processor,
            visit: &visits[0],
            weights: &weights.clone(),
            tables: None,
            bound: goal.bound.try_into().unwrap_or(u32::MAX),
        };
        let pages = Pages::<N>::new(first.dimensions, self.cx)?;
        let mut pass = Pass::new(empty_board(&first, &pages), pages, self.cx);
        let mut afforded = pace(0);
        for (depth, visit) in visits.iter().enumerate() {
            let Some(page) = pass.boards.first() else {
                break;
            };
            let ply = Ply {
                visit,
                weights: &weights,
                tables: tables.as_ref(),
                ..first
            };
            let is_stale = weights.choice - prospects.choice(depth + 1) >= REWEIGH;
            let fresh = is_stale.then(|| Weights::new(prospects, depth + 1));
            let change = |fresh| reweighed(&ply, fresh, &page.heads[0], &page.rows);
            let next = Next {
                visit: visits.get(depth + 1),
                weights: fresh.as_ref(),
                offset: page.heads[0].score + fresh.as_ref().map_or(0, change),
                pose_bits: history.pose_bits,
            };
            pass.advance(&ply, &next, widths.next(depth, afforded))?;
            if let Some(fresh) = fresh {
                tables = Tables::new(patch, prospects, &fresh, self.processor);
                weights = fresh;
            }
            let count = pass.count();
            if history.is_due(depth + 1) {
                // The history is longer than planned where many lines of descent stay alive.
                while !memory.try_resize(history.bytes_with(pass.count())) && pass.thin_out() {
                    widths.limit(pass.count());
                }
                let kept = pass.count();
                memory.resize(history.bytes_with(kept))?;
                let heads = pass.boards.iter_mut().flat_map(|page| &mut page.heads);
                history.record(kept, heads.map(|head| &mut head.trail));
            }
            afforded = pace(count);
        }
        let heads = pass.boards.iter().flat_map(|page| &page.heads);
        let heads = heads.filter(|head| head.mismatches < first.bound);
        let best = heads.clone().min_by_key(|head| head.mismatches);
        Ok(Finish {
            filling: best.map(|best| patch.filled(&history.poses(best.trail, visits.len()))),
            merit: best.map(|best| merit(best, heads)),
            is_exhaustive: !pass.is_cut(),
        })
    }
}

/// A page with the one board that has no cell filled, ready for the first `step`.
fn empty_board<N: Number>(ply: &Ply, pages: &Pages<N>) -> Page<N> {
    let (patch, accounts) = (ply.patch, &ply.prospects.accounts);
    let mut page = pages.take().expect("there are always two pages");
    page.heads.push(Head::default());
    (0..patch.piles.len()).for_each(|pile| toggle(&mut page.free, pile));
    let mut spare = vec![SPARE_BIAS; patch.labels()];
    if patch.is_supply_known() {
        for (label, &left) in patch.supply.iter().enumerate() {
            page.rows[label] = N::new(left);
            spare[usize::from(accounts[label])] += left;
        }
    }
    for &label in &ply.scan.wanted {
        let spare = &mut spare[usize::from(accounts[usize::from(label)])];
        *spare = spare.saturating_sub(1);
    }
    for (count, spare) in page.rows[patch.labels()..].iter_mut().zip(spare) {
        *count = N::new(spare);
    }
    for (pile, slot) in patch.piles.iter().zip(&ply.scan.counters) {
        slot.inspect(|&slot| page.rows[slot] = N::new(pile.copies));
    }
    prepare(ply, &mut page, 0);
    page
}

fn merit<'a>(best: &Head, heads: impl Iterator<Item = &'a Head>) -> f64 {
    let mut near = [0.0; 4];
    for head in heads {
        if let Some(count) = near.get_mut((head.mismatches - best.mismatches) as usize) {
            *count += 1.0;
        }
    }
    let boards = (near.iter().rev()).fold(0.0, |sum, count| sum * libm::exp(-MERIT_DECAY) + count);
    f64::from(best.mismatches) - libm::log(boards) / MERIT_DECAY
}
