//! The schedule of the search. Work is counted in the partial boards that beams make, and each round
//! has several times as much as the last. A round has:
//!
//! 1. An exact search, which gets much only while a solution seems near.
//! 2. Trials of orders, with narrow beams.
//! 3. One wide beam over the whole board.
//! 4. Restarts, which fill parts of the best board anew.
//!
//! One wide beam beats several narrow ones, so when a limit comes in sight, the round takes all
//! that is left. Once the beam fills the memory, the rounds stay as they are, each with new luck.

use rand::Rng;

use super::gauge::Gauge;
use super::orders::{Orders, Recipe};
use super::record::Record;
use super::restart;
use crate::random::{Random, seeded};
use crate::sorting::ColdSort;
use crate::tiles::compile::{Filling, Kinds};
use crate::tiles::search::beam::{Beam, Finish, Goal, Patch};
use crate::tiles::search::rounding::whole;
use crate::tiles::solvers::trial::{Verdict, trial};
use crate::tiles::tuning::best as tuning;
use crate::{Search, Stopped};

pub struct Rounds<'a, 'r> {
    kinds: &'a Kinds<'a>,
    record: &'r mut Record<'a>,
    orders: Orders,
    gauge: Gauge<'a>,
    random: Random,
    /// The work of the widest beam that is worth its memory.
    most_work: f64,
    /// Whether a beam over the whole board has ever bettered the record.
    has_gained: bool,
    /// Whether one that is free to choose the tiles of the frame has ever reached the last cell.
    needs_no_deal: bool,
    cx: &'a Search,
}

impl<'a, 'r> Rounds<'a, 'r> {
    pub fn new(
        kinds: &'a Kinds,
        record: &'r mut Record<'a>,
        random: Random,
        cx: &'a Search,
    ) -> Self {
        Self {
            kinds,
            record,
            orders: Orders::new(kinds.puzzle),
            gauge: Gauge::new(cx),
            random,
            most_work: f64::INFINITY,
            has_gained: false,
            needs_no_deal: !kinds.puzzle.has_border(),
            cx,
        }
    }

    fn cells(&self) -> usize {
        self.kinds.puzzle.topology().cells()
    }

    /// Runs until the record is over. It `has_start` if the record is a board that the caller brought.
    pub fn run(mut self, has_start: bool) -> Result<(), Stopped> {
        if has_start {
            self.mend()?;
        }
        let mut work = tuning::FIRST_WIDTH * self.cells() as f64;
        while !self.record.is_over() {
            let share = self.restart_share(work);
            let left = self.gauge.boards_left();
            let may_leap = self.has_gained && !self.seems_solvable();
            let is_last = left < work * if may_leap { tuning::LEAP } else { 1.0 };
            let now = self.most_work.min(if is_last { left } else { work });
            self.search_exactly(now)?;
            if self.cells() <= tuning::MOST_CELLS {
                self.try_orders(now * tuning::TRIALS)?;
                self.fill_board(now, is_last && left < tuning::STRETCH * self.most_work)?;
            }
            self.restart(now * share)?;
            if is_last && self.gauge.boards_left() < now / 2.0 {
                // Another beam would be narrower than the last.
                while !self.record.is_over() {
                    self.restart(self.gauge.boards_left())?;
                }
            }
            work = (work * tuning::GROWTH).min(self.most_work);
        }
        Ok(())
    }

    /// The work of the restarts in a round, as a share of its `work`.
    fn restart_share(&self, work: f64) -> f64 {
        if !self.has_gained {
            // The board that the search started from may be better than any that a beam will find.
            tuning::RESTARTS_OF_START
        } else if work >= self.most_work {
            tuning::RESTARTS_WHEN_FULL
        } else {
            tuning::RESTARTS
        }
    }

    /// Whether the beams have come so near to a solution that the exact search may find one.
    fn seems_solvable(&self) -> bool {
        let joints = self.kinds.puzzle.topology().joint_count();
        let near = tuning::NEARLY_SOLVED.max(joints / tuning::JOINTS_PER_MISMATCH);
        self.record.lower_bound == 0 && self.record.mismatches().len() <= near
    }

    fn search_exactly(&mut self, work: f64) -> Result<(), Stopped> {
        if self.record.lower_bound > 0 {
            return Ok(());
        }
        let is_hopeful = self.seems_solvable() || self.cells() > tuning::MOST_CELLS;
        let rate = if is_hopeful {
            tuning::HOPEFUL_STEPS
        } else {
            tuning::EXACT_STEPS
        };
        let steps = tuning::LEAST_EXACT_STEPS.max(whole(work * rate));
        match trial(self.kinds.puzzle, steps, self.cx)? {
            Verdict::Solved(board) => self.record.offer(board),
            Verdict::Impossible => self.record.lower_bound = 1,
            Verdict::Open => {}
        }
        Ok(())
    }

    /// More work buys both more trials and wider ones.
    fn try_orders(&mut self, work: f64) -> Result<(), Stopped> {
        let wanted = (work / self.cells() as f64).sqrt() / tuning::TRIAL_WIDTH;
        let batches = whole::<usize>(wanted).min(tuning::MOST_TRIALS) / tuning::BATCH;
        let goal = Goal {
            boards: work / (batches * tuning::BATCH) as f64,
            bound: usize::MAX,
        };
        let (kinds, base, cx) = (self.kinds, self.record.filling(), self.cx);
        if batches > 0 {
            self.orders.forget();
        }
        for _ in 0..batches {
            if self.record.is_over() {
                break;
            }
            let draw = |_| (self.orders.next(&mut self.random), self.random.random());
            let recipes: [(Recipe, u64); tuning::BATCH] = std::array::from_fn(draw);
            let finishes = cx.map(recipes.len(), |nth| {
                let (recipe, seed) = recipes[nth];
                let patch = whole_board(kinds, &base, recipe);
                Beam::new(&patch, &mut seeded(seed), cx)?.run(goal, &mut |_, _| None)
            });
            let mut merits = Vec::new();
            for ((recipe, _), finish) in recipes.into_iter().zip(finishes) {
                let finish = finish?;
                merits.push((recipe, finish.merit));
                self.needs_no_deal |= !recipe.keeps_deal && finish.filling.is_some();
                self.enter(finish, self.record.mismatches().len());
            }
            self.orders.learn(&merits);
        }
        Ok(())
    }

    /// One beam over the whole board, or two if the first is of the wrong sort: only one that keeps
    /// no deal proves anything, and only one that keeps a deal is sure to reach the last cell. If it
    /// `is_last`, it ends shortly before the limit.
    fn fill_board(&mut self, work: f64, is_last: bool) -> Result<(), Stopped> {
        let (base, mut recipe) = (self.record.filling(), self.orders.best());
        for _ in 0..2 {
            if self.record.is_over() {
                break;
            }
            let patch = whole_board(self.kinds, &base, recipe);
            let beam = Beam::new(&patch, &mut self.random, self.cx)?;
            self.most_work =
                (beam.widest() as f64 * tuning::FULLNESS).max(1.0) * self.cells() as f64;
            let before = self.record.mismatches().len();
            let goal = Goal {
                boards: work,
                bound: before - patch.outside(self.record.mismatches()),
            };
            let margin = is_last.then(|| self.gauge.boards_left() * tuning::MARGIN);
            let finish = self.run_paced(&beam, goal, margin)?;
            let is_exhaustive = finish.is_exhaustive;
            self.needs_no_deal |= !recipe.keeps_deal && finish.filling.is_some();
            self.enter(finish, before);
            if is_exhaustive && !recipe.keeps_deal {
                self.record.lower_bound = self.record.mismatches().len();
            }

            if !is_exhaustive && (recipe.keeps_deal || self.needs_no_deal) {
                break;
            }
            recipe.keeps_deal = !recipe.keeps_deal;
        }
        Ok(())
    }

    /// Offers the board of a beam that began when the record had this many mismatches.
    fn enter(&mut self, finish: Finish, before: usize) {
        if let Some(filling) = finish.filling {
            self.record.offer_filling(filling);
        }
        self.has_gained |= self.record.mismatches().len() < before;
    }

    /// Gives the mismatches of a board that the caller has brought a small restart each, before a
    /// beam can replace it with one that is better but has less promise.
    fn mend(&mut self) -> Result<(), Stopped> {
        let board = self.kinds.puzzle.topology();
        let mismatches: Vec<_> = self
            .record
            .mismatches()
            .iter()
            .take(tuning::MENDED)
            .copied()
            .collect();
        for joint in mismatches {
            if !self.record.is_over() && self.record.mismatches().contains(&joint) {
                let (cell, count) = (joint.cell, tuning::MENDED_CELLS);
                let cells = restart::window(board, cell, count, &self.orders, &mut self.random);
                self.refill(&cells, tuning::MENDING_WIDTH * count as f64)?;
            }
        }
        Ok(())
    }

    /// Restarts of random sizes, until they have taken this much `work`.
    fn restart(&mut self, work: f64) -> Result<(), Stopped> {
        let (board, mut spent) = (self.kinds.puzzle.topology(), 0.0);
        while spent <= work && !self.record.is_over() {
            let mismatches = self.record.mismatches();
            let cells = restart::choose(board, mismatches, &self.orders, &mut self.random);
            let halvings = self.random.random_range(0..tuning::RESTART_HALVINGS);
            let boards = work.min(self.gauge.boards_left()) / f64::from(2 << halvings);
            self.refill(&cells, boards)?;
            spent += boards + tuning::RESTART_BOARDS * board.cells() as f64;
        }
        Ok(())
    }

    /// Fills some cells of the record anew, in this order.
    fn refill(&mut self, cells: &[usize], boards: f64) -> Result<(), Stopped> {
        self.cx.step(tuning::RESTART_STEPS * self.cells() as u64)?;
        let (base, mismatches) = (self.record.filling(), self.record.mismatches());
        let patch = Patch::new(self.kinds, &base, cells, self.random.random());
        // A board that is only as good is wanted too.
        let bound = mismatches.len() - patch.outside(mismatches) + 1;
        let beam = Beam::new(&patch, &mut self.random, self.cx)?;
        if let Some(filling) = self.run_paced(&beam, Goal { boards, bound }, None)?.filling {
            self.record.offer_filling(filling);
        }
        Ok(())
    }

    /// Runs a beam while the gauge, the record and the sink are kept up to date. With a `margin`, its width
    /// follows the limits so as to leave that much work over.
    fn run_paced(
        &mut self,
        beam: &Beam,
        goal: Goal,
        margin: Option<f64>,
    ) -> Result<Finish, Stopped> {
        beam.run(goal, &mut |boards, preview| {
            self.gauge.read(boards);
            if let Some(filling) = preview {
                self.record.offer_filling(filling);
            }
            self.record.tell_if_due();
            match self.record.is_over() {
                true => Some(0.0),
                false => margin.map(|margin| self.gauge.boards_left() - margin),
            }
        })
    }
}

fn whole_board<'a>(kinds: &'a Kinds, base: &'a Filling, recipe: Recipe) -> Patch<'a> {
    let mut cells: Vec<_> = (0..base.kinds.len()).collect();
    let board = kinds.puzzle.topology();
    recipe.order.sort(board, &mut cells);
    if kinds.puzzle.frame().is_some() && !recipe.keeps_deal {
        // Any tile may be wanted for a frame of many labels, and the last few would not fit it.
        cells.cold_sort_by_key(|&cell| board.outer_sides(cell) == 0);
    }
    Patch::new(kinds, base, &cells, recipe.keeps_deal)
}
