//! A beam from the first cell of its patch to the last.
//!
//! A wide beam has no full board until its last moment. So now and then, and when it is stopped,
//! a far narrower one runs ahead from its best boards to the end. That is a *preview*.

use super::course::Course;
use super::front::Front;
use super::history::History;
use super::page::{Number, Pages};
use super::patch::Patch;
use super::widths::Widths;
use crate::random::Random;
use crate::tiles::compile::Filling;
use crate::tiles::tuning::beam::{
    LAST_PREVIEW_STEPS, LEAST_PREVIEW, MEMORY_SHARE, PREVIEW_SHARE, PREVIEWS,
};
use crate::{Meter, Search, Stopped};

/// What a beam is to find, and with how much work.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// About how many partial boards it makes, over all cells.
    pub boards: f64,
    /// It looks only for boards with fewer mismatches than this in and around the patch.
    pub bound: usize,
}

/// It is told after each cell how many boards that took, and is given the board of any preview.
/// It may answer how many more boards the beam can afford, which then narrows or widens to suit.
pub type Watcher<'a> = &'a mut dyn FnMut(usize, Option<Filling>) -> Option<f64>;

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
    pub(super) course: Course<'a>,
    cx: &'a Search,
}

impl<'a> Beam<'a> {
    pub fn new(patch: &'a Patch, random: &mut Random, cx: &'a Search) -> Result<Self, Stopped> {
        let course = Course::new(patch, random, cx)?;
        Ok(Self { course, cx })
    }

    /// The most boards that fit at once in the memory that is left.
    pub fn widest(&self) -> usize {
        let board = self.course.dimensions.board_bytes + History::BYTES;
        (self.cx.memory_left() / 100 * MEMORY_SHARE / board).clamp(1, 1 << 30)
    }

    pub fn run(&self, goal: Goal, watcher: Watcher) -> Result<Finish, Stopped> {
        match self.course.fits_bytes {
            _ if self.course.patch.cells.is_empty() || goal.bound == 0 => Ok(Finish {
                is_exhaustive: true,
                ..Finish::default()
            }),
            true => self.run_with::<u8>(goal, watcher),
            false => self.run_with::<u16>(goal, watcher),
        }
    }

    fn run_with<N: Number>(&self, goal: Goal, watcher: Watcher) -> Result<Finish, Stopped> {
        let (course, cx) = (&self.course, self.cx);
        let (depths, first_steps) = (0..course.patch.cells.len(), cx.steps());
        let mut widths = Widths::new(&course.prospects, depths, goal.boards, self.widest());
        let pages = Pages::<N>::new(course.dimensions, cx)?;
        let bound = goal.bound.try_into().unwrap_or(u32::MAX);
        let mut front = Front::empty_board(course, &pages, bound, cx.meter());
        let interval = goal.boards / PREVIEWS;
        let (mut afforded, mut made, mut due) = (watcher(0, None), 0.0, interval);
        while !front.has_ended() {
            if let Err(stopped) = front.advance(&mut widths, afforded) {
                // The last preview gets its share of the work so far, but no more boards than take
                // a moment at the pace so far. Those bound it, since the limits no longer do.
                let steps = (cx.steps() - first_steps) as f64;
                let boards = made * PREVIEW_SHARE.min(LAST_PREVIEW_STEPS / steps);
                let meter = cx.meter().with_grace(u64::MAX);
                watcher(0, self.preview(&front, boards, meter));
                return Err(stopped);
            }
            let (count, mut preview) = (front.count(), None);
            made += count as f64;
            if made >= due && !front.has_ended() {
                preview = self.preview(&front, interval * PREVIEW_SHARE, cx.meter());
                due = made + interval;
            }
            afforded = watcher(count, preview);
        }
        Ok(Finish {
            filling: self.best_filling(&front),
            merit: front.best().map(|best| front.merit(best)),
            is_exhaustive: !front.is_cut(),
        })
    }

    fn best_filling<N: Number>(&self, ended: &Front<N>) -> Option<Filling> {
        let (_, poses) = ended.poses(ended.best()?.trail);
        Some(self.course.patch.filled(&poses))
    }

    /// The best board that about this many more `boards` make of the best in `front`. There is
    /// none if those are too few to be of use, or if it is stopped.
    fn preview<N: Number>(&self, front: &Front<N>, boards: f64, meter: Meter) -> Option<Filling> {
        let (course, widest) = (&self.course, self.widest());
        let depths = front.depth()..course.patch.cells.len();
        let least = LEAST_PREVIEW.max(depths.len());
        if front.has_ended() {
            return self.best_filling(front);
        } else if boards < least as f64 || widest < LEAST_PREVIEW {
            return None;
        }
        let mut widths = Widths::new(&course.prospects, depths, boards, widest);
        let (mut narrow, roots) = front.narrowed(widths.first(), meter);
        while !narrow.has_ended() {
            narrow.advance(&mut widths, None).ok()?;
        }
        let (root, ending) = narrow.poses(narrow.best()?.trail);
        let (_, beginning) = front.poses(roots[root]);
        Some(course.patch.filled(&[beginning, ending].concat()))
    }
}
