//! The boards of a beam that is under way. All have the same cells filled.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::course::Course;
use super::cutoff::{best_boards, sample};
use super::extend::{Next, prepare};
use super::history::{History, Trail};
use super::index::toggle;
use super::moves::Moves;
use super::page::{Head, Number, Page, Pages};
use super::pass::Pass;
use super::ply::Ply;
use super::tables::Tables;
use super::weights::{Reweighing, SPARE_BIAS, Weights};
use super::widths::Widths;
use crate::tiles::compile::Pose;
use crate::tiles::tuning::beam::{MERIT_DECAY, REWEIGH};
use crate::{Meter, Reservation, Stopped};

pub struct Front<'a, 'cx, N: Number> {
    course: &'a Course<'a>,
    /// Where its pages come from, and go back to.
    pages: &'a Pages<'cx, N>,
    /// Boards must have fewer mismatches than this.
    bound: u32,
    /// No page is empty.
    boards: Vec<Page<N>>,
    /// The cells that are filled, and those that were when the history began.
    depth: usize,
    first_depth: usize,
    /// The weights that the scores are in.
    weights: Weights,
    tables: Option<Box<Tables>>,
    history: History,
    history_memory: Reservation<'a>,
    /// Whether any move has been left out, but for those past the bound.
    is_cut: AtomicBool,
    moves: Moves,
    meter: Meter<'a>,
}

impl<'a, 'cx, N: Number> Front<'a, 'cx, N> {
    fn without_boards(
        course: &'a Course<'a>,
        pages: &'a Pages<'cx, N>,
        bound: u32,
        (depth, weights): (usize, Weights),
        meter: Meter<'a>,
    ) -> Self {
        Self {
            course,
            pages,
            bound,
            boards: Vec::new(),
            depth,
            first_depth: depth,
            tables: Tables::new(course, &weights),
            weights,
            history: History::new(course.patch.edges.len()),
            history_memory: meter.search().reservation(),
            is_cut: AtomicBool::new(false),
            moves: Moves::default(),
            meter,
        }
    }

    /// The one board that has no cell filled.
    pub fn empty_board(
        course: &'a Course<'a>,
        pages: &'a Pages<'cx, N>,
        bound: u32,
        meter: Meter<'a>,
    ) -> Self {
        let (patch, accounts) = (course.patch, &course.prospects.accounts);
        let mut page = pages.take().expect("there are always two pages");
        page.heads.push(Head::default());
        (0..patch.piles.len()).for_each(|pile| toggle(&mut page.free, pile));
        page.note_free_piles(0);
        let mut spare = vec![SPARE_BIAS; patch.labels()];
        if patch.is_supply_known() {
            for (label, &left) in patch.supply.iter().enumerate() {
                page.rows[label] = N::new(left);
                spare[usize::from(accounts[label])] += left;
            }
        }
        for &label in &course.scan.wanted {
            let spare = &mut spare[usize::from(accounts[usize::from(label)])];
            *spare = spare.saturating_sub(1);
        }
        for (count, spare) in page.rows[patch.labels()..].iter_mut().zip(spare) {
            *count = N::new(spare);
        }
        for (pile, slot) in patch.piles.iter().zip(&course.scan.counters) {
            slot.inspect(|&slot| page.rows[slot] = N::new(pile.copies));
        }
        let weights = Weights::new(&course.prospects, 0);
        prepare(&Ply::new(course, 0, (&weights, None), bound), &mut page, 0);
        let mut front = Self::without_boards(course, pages, bound, (0, weights), meter);
        front.boards.push(page);
        front
    }

    /// A front with copies of the `count` best boards, and a history of its own. The roots of that
    /// history are positions in the list of their trails, which is returned too.
    pub fn narrowed<'b>(
        &'b self,
        count: usize,
        meter: Meter<'b>,
    ) -> (Front<'b, 'cx, N>, Vec<Trail>) {
        let (start, dimensions) = ((self.depth, self.weights.clone()), self.course.dimensions);
        let mut narrow = Front::without_boards(self.course, self.pages, self.bound, start, meter);
        let mut roots = Vec::new();
        for chosen in best_boards(&self.boards, count).chunks(dimensions.boards) {
            let Some(mut page) = self.pages.take() else {
                break;
            };
            for &(number, board) in chosen {
                let head = page.push_copy(dimensions, &self.boards[number], board);
                let root = Trail::root(roots.len());
                roots.push(std::mem::replace(&mut head.trail, root));
            }
            page.note_free_piles(0);
            narrow.boards.push(page);
        }
        (narrow, roots)
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn count(&self) -> usize {
        self.boards.iter().map(|page| page.heads.len()).sum()
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut.load(Relaxed)
    }

    /// Whether its boards are full, or have all died out.
    pub fn has_ended(&self) -> bool {
        self.boards.is_empty() || self.depth == self.course.patch.cells.len()
    }

    /// Replaces the boards with their best children. If it is stopped on the way, it keeps the
    /// children so far or the remaining parents, whichever are more.
    pub fn advance(&mut self, widths: &mut Widths, afforded: Option<f64>) -> Result<(), Stopped> {
        if self.history.is_due(self.depth - self.first_depth) && !self.record_trails(widths) {
            // The search can do without a preview, which alone begins past the first cell.
            self.pages.give_back(self.boards.drain(..));
            return match self.first_depth {
                0 => Err(self.meter.search().stop_for_memory()),
                _ => Ok(()),
            };
        }
        let width = widths.next(afforded);
        // The history gets its share first. Pages that are freed for it later stay in the heap.
        let planned = History::BYTES * width.min(2 * self.count());
        _ = (self.history_memory).try_resize(planned.max(self.history_memory.bytes()));
        let (course, depth) = (self.course, self.depth);
        let ply = Ply::new(
            course,
            depth,
            (&self.weights, self.tables.as_deref()),
            self.bound,
        );
        let is_stale = self.weights.choice - course.prospects.choice(depth + 1) >= REWEIGH;
        let reweighing = is_stale
            .then(|| Reweighing::new(&self.weights, Weights::new(&course.prospects, depth + 1)));
        let (head, row) = (self.boards[0].heads[0], &self.boards[0].rows);
        let change =
            |it: &Reweighing| it.change(head.mismatches, &row[..2 * course.patch.labels()]);
        let next = Next {
            visit: course.scan.visits.get(depth + 1),
            reweighing: reweighing.as_ref(),
            offset: head.score + reweighing.as_ref().map_or(0, change),
            pose_bits: self.history.pose_bits,
        };
        let (moves, meter) = (&mut self.moves, &mut self.meter);
        let sample = sample(&ply, &self.boards, width, moves, meter)?;
        self.is_cut.fetch_or(sample.cutoff.rank.is_some(), Relaxed);
        let pass = Pass {
            ply: &ply,
            next: &next,
            sample,
            pages: self.pages,
            is_cut: &self.is_cut,
        };
        let (job, end) = pass.run(std::mem::take(&mut self.boards), moves, meter);
        // Parents are left only after a stop. The boards must all have one depth, so the smaller
        // generation goes.
        let mut dropped = Vec::from(job.parents);
        self.boards = job.children;
        if dropped.len() > self.boards.len() {
            std::mem::swap(&mut dropped, &mut self.boards);
        } else {
            self.depth += 1;
            if let Some(Reweighing { weights, .. }) = reweighing {
                (self.tables, self.weights) = (Tables::new(course, &weights), weights);
            }
        }
        self.pages.give_back(dropped);
        end
    }

    /// Moves the full trails to the history, and says whether there was room.
    fn record_trails(&mut self, widths: &mut Widths) -> bool {
        // The history is longer than planned where many lines of descent stay alive.
        loop {
            let bytes = self.history.bytes_with(self.count());
            if bytes <= self.history_memory.bytes() || self.history_memory.try_resize(bytes) {
                break;
            } else if !self.thin_out() {
                return false;
            }
            widths.limit(self.count());
        }
        let count = self.count();
        let heads = self.boards.iter_mut().flat_map(|page| &mut page.heads);
        self.history
            .record(count, heads.map(|head| &mut head.trail));
        true
    }

    /// Gives up some memory: the idle pages, or else the last of the boards. Says if it could.
    fn thin_out(&mut self) -> bool {
        if self.pages.release() {
            return true;
        }
        let dropped = self.boards.split_off((self.boards.len() * 3).div_ceil(4));
        self.is_cut.fetch_or(!dropped.is_empty(), Relaxed);
        self.pages.give_back(dropped);
        self.pages.release()
    }

    fn heads_within_bound(&self) -> impl Iterator<Item = &Head> {
        let heads = self.boards.iter().flat_map(|page| &page.heads);
        heads.filter(|head| head.mismatches < self.bound)
    }

    /// The board with the fewest mismatches, if any is within the bound.
    pub fn best(&self) -> Option<Head> {
        let best = self.heads_within_bound().min_by_key(|head| head.mismatches);
        best.copied()
    }

    /// The number of a board's ancestor when the history began, and the poses laid since.
    pub fn poses(&self, trail: Trail) -> (usize, Vec<Pose>) {
        self.history.poses(trail, self.depth - self.first_depth)
    }

    /// The mismatches of the `best` board, less a little for each other one that comes near.
    pub fn merit(&self, best: Head) -> f64 {
        let mut near = [0.0; 4];
        for head in self.heads_within_bound() {
            if let Some(count) = near.get_mut((head.mismatches - best.mismatches) as usize) {
                *count += 1.0;
            }
        }
        let decay = libm::exp(-MERIT_DECAY);
        let boards = (near.iter().rev()).fold(0.0, |sum, count| sum * decay + count);
        f64::from(best.mismatches) - libm::log(boards) / MERIT_DECAY
    }
}

impl<N: Number> Drop for Front<'_, '_, N> {
    fn drop(&mut self) {
        self.pages.give_back(self.boards.drain(..));
    }
}
