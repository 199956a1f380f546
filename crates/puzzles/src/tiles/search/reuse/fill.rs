//! One random solution, on a board of any size.
//!
//! A sweep gives each cell a random look that meets its neighbours so far. Where there is none,
//! the cells nearby are solved anew as a [`Window`], which grows until that works. Most sets of
//! tiles need only small windows, so the time grows as the number of cells does.
//!
//! Rounds allow ever larger windows and longer searches. In the end a window holds the whole
//! board and its search runs out, so a board with no solution is proved to have none.
//!
//! On a board that wraps, lines that must close can defeat every small window. A small board whose
//! sides divide the large one's is then repeated over it, and stirred by solving windows anew.

use rand::prelude::*;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::count::is_solvable;
use super::looks::{Look, Looks};
use super::window::{OPEN, Window, members};
use crate::random::Random;
use crate::sorting::ColdSort;
use crate::tiles::model::{Label, Shape, Side, Size, Topology};
use crate::tiles::tuning::reuse::*;
use crate::{Meter, Search, Stopped};

/// How a sweep ended.
pub enum Sweep {
    /// With a look for each cell.
    Map(Vec<Look>),
    /// There is no solution with the cells that it chose to leave empty.
    Impossible,
}

pub fn fill(looks: &Looks, random: &mut Random, cx: &Search) -> Result<Sweep, Stopped> {
    let (puzzle, cells) = (looks.puzzle, looks.puzzle.topology().cells());
    let mut sweep = Filler {
        looks,
        map: vec![OPEN; cells],
        showing: vec![Vec::new(); looks.blank.index() * Shape::MAX_EDGES],
        fitting: Vec::new(),
        window: Window::new(looks, cx),
        counted: 0,
        may_repeat: puzzle.topology().wraps(),
        random,
        meter: cx.meter(),
    };
    for look in 0..looks.empty() {
        for (side, label) in looks.tile(look).labels().enumerate() {
            sweep.showing[label.index() * Shape::MAX_EDGES + side].push(look);
        }
    }
    if puzzle.missing() > 0 {
        let mut loose = Vec::from_iter((0..cells).filter(|&cell| !looks.is_placed(cell)));
        loose.shuffle(sweep.random);
        (loose[..puzzle.missing()].iter()).for_each(|&cell| sweep.map[cell] = looks.empty());
    }
    let (mut cell, mut repeats) = (0, false);
    while cell < cells {
        if sweep.map[cell] != OPEN || sweep.lay(cell)? {
            cell += 1;
            continue;
        }
        match sweep.repair(cell)? {
            Repair::Done => {}
            Repair::Repeated => (cell, repeats) = (0, true),
            Repair::Impossible => return Ok(Sweep::Impossible),
        }
    }
    if repeats {
        sweep.stir()?;
    }
    Ok(Sweep::Map(sweep.map))
}

enum Repair {
    Done,
    /// The whole map was replaced, but for the cells that are placed or empty.
    Repeated,
    Impossible,
}

struct Filler<'a> {
    looks: &'a Looks<'a>,
    map: Vec<Look>,
    /// For each label and side, the looks that show it there.
    showing: Vec<Vec<Look>>,
    fitting: Vec<Look>,
    window: Window<'a>,
    /// The steps that the last try at a count was allowed, or all if there is to be no other.
    counted: u64,
    /// Whether repeating a smaller board is still to be tried.
    may_repeat: bool,
    random: &'a mut Random,
    meter: Meter<'a>,
}

impl Filler<'_> {
    /// Gives a cell a look that meets its neighbours, if there is one.
    fn lay(&mut self, cell: usize) -> Result<bool, Stopped> {
        let (looks, board) = (self.looks, self.looks.puzzle.topology());
        let mut fixed = SmallVec::<[(Side, Label); Shape::MAX_EDGES]>::new();
        for side in board.shape().sides() {
            if let Some((next, facing)) = board.across(cell, side)
                && self.map[next] < looks.empty()
            {
                fixed.push((side, looks.tile(self.map[next]).edge(facing)));
            }
        }
        self.fitting.clear();
        match fixed.pop() {
            None => self.fitting.extend(0..looks.empty()),
            Some((side, label)) => (looks.puzzle.partners(label).iter()).for_each(|partner| {
                self.fitting
                    .extend(&self.showing[partner.index() * Shape::MAX_EDGES + side.index()]);
            }),
        }
        self.meter.tick(8 + self.fitting.len() as u64)?;
        let suits = looks.suiting(cell);
        self.fitting.retain(|&look| {
            let meets = |&(side, label): &_| looks.puzzle.meets(label, looks.tile(look).edge(side));
            fixed.iter().all(meets) && suits(look)
        });
        self.map[cell] = self.fitting.choose(self.random).copied().unwrap_or(OPEN);
        Ok(self.map[cell] != OPEN)
    }

    /// Solves a window around a cell for which no look is left, or proves that none can be.
    fn repair(&mut self, cell: usize) -> Result<Repair, Stopped> {
        for round in 0.. {
            if round == ROUNDS_BEFORE_REPEATING
                && std::mem::take(&mut self.may_repeat)
                && self.repeat()?
            {
                return Ok(Repair::Repeated);
            }
            let scale = 1usize << (round / 2).min(24);
            let radii = std::iter::successors(Some(1), |radius| Some(radius + 1 + radius / 3));
            let (mut size, mut spent) = (0, 0u64);
            for radius in radii.take_while(|&radius| radius <= REPAIR_RADIUS * scale) {
                let cells = self.near(cell, radius);
                if std::mem::replace(&mut size, cells.len()) == cells.len() {
                    break;
                }
                let steps = self.effort(size, round);
                spent = spent.saturating_add(steps);
                if let Some(solved) = self.solve(&cells, steps)? {
                    return Ok(if solved {
                        Repair::Done
                    } else {
                        Repair::Impossible
                    });
                }
            }
            if self.count_refutes(spent)? {
                break;
            }
        }
        Ok(Repair::Impossible)
    }

    /// Covers the map with copies of the largest small board that is quickly filled, if one is.
    fn repeat(&mut self) -> Result<bool, Stopped> {
        let (puzzle, cx) = (self.looks.puzzle, self.meter.search());
        let whole = puzzle.size();
        let divisors =
            |length: usize| (1..=LONGEST_PERIOD).filter(move |&it| length.is_multiple_of(it));
        let sizes = divisors(whole.columns)
            .flat_map(|a| divisors(whole.rows).map(move |b| Size::new(a, b)));
        let mut sizes = Vec::from_iter(sizes.filter(|&size| size != whole));
        sizes.cold_sort_by_key(|size| std::cmp::Reverse(size.area()));
        for size in sizes {
            let small = puzzle.on_board(Topology::from(size).wrapped().expect("it is a rectangle"));
            let filled = cx.attempt(PERIOD_STEPS, |cx| {
                fill(&Looks::new(&small), self.random, cx)
            });
            cx.step(self.looks.tiles.len() as u64)?;
            let Ok(Sweep::Map(period)) = filled.found else {
                continue;
            };
            for (cell, (row, column)) in puzzle.topology().positions().enumerate() {
                self.map[cell] = match self.map[cell] {
                    empty if empty == self.looks.empty() => empty,
                    _ if self.looks.is_placed(cell) => OPEN,
                    _ => period[row % size.rows * size.columns + column % size.columns],
                };
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Solves small windows anew all over a full map, to break up the repetition.
    fn stir(&mut self) -> Result<(), Stopped> {
        for _ in 0..self.map.len() / STIR_RADIUS.pow(2) {
            let cell = self.random.random_range(0..self.map.len());
            if self.map[cell] != self.looks.empty() {
                let cells = self.near(cell, STIR_RADIUS);
                self.solve(&cells, self.effort(cells.len(), 0))?;
            }
        }
        Ok(())
    }

    /// The steps for a window of this many cells in a round.
    fn effort(&self, cells: usize, round: usize) -> u64 {
        let each = (REPAIR_EFFORT << (round / 2).min(40)).saturating_mul(cells as u64);
        each.saturating_mul(8 + self.looks.tiles.len() as u64)
    }

    /// The cells that are at most `radius` joints from `cell`, by way of cells that are not empty.
    fn near(&self, cell: usize, radius: usize) -> Vec<usize> {
        let board = self.looks.puzzle.topology();
        let (mut cells, mut seen, mut ring) = (vec![cell], FxHashSet::from_iter([cell]), 0..1);
        for _ in 0..radius.min(board.cells()) {
            for (nth, side) in ring
                .clone()
                .flat_map(|nth| board.shape().sides().map(move |it| (nth, it)))
            {
                let next = board.across(cells[nth], side).map(|(next, _)| next);
                cells.extend(
                    next.filter(|&next| self.map[next] != self.looks.empty() && seen.insert(next)),
                );
            }
            ring = ring.end..cells.len();
        }
        cells
    }

    /// Searches a window for at most `steps`. Says whether it is filled or never can be, if that
    /// is then known.
    fn solve(&mut self, cells: &[usize], steps: u64) -> Result<Option<bool>, Stopped> {
        let touched = self.window.open(cells, 0, &self.map, &mut self.meter)?;
        let choose = |_, set: &[u64]| {
            let count: u32 = set.iter().map(|word| word.count_ones()).sum();
            let look = members(set).nth(self.random.random_range(0..count) as usize);
            look.expect("a set has as many members as bits")
        };
        let outer = self.meter.start_trial(steps);
        let found = self.window.advance(choose, &mut self.meter);
        self.meter.end_trial(outer);
        match found {
            Ok(true) => {
                let filled = self.window.cells.iter().zip(&self.window.chosen);
                filled.for_each(|(&cell, &look)| self.map[cell] = look);
                Ok(Some(true))
            }
            // What failed with no look around it fails whatever the rest of the board shows.
            Ok(false) => Ok((!touched).then_some(false)),
            Err(stopped) if stopped.is_end_of_trial() => Ok(None),
            Err(stopped) => Err(stopped),
        }
    }

    /// Gives the count about as long as the last round had. It sees at once what backtracking
    /// never does, such as that the labels of a board that wraps cannot add up.
    fn count_refutes(&mut self, steps: u64) -> Result<bool, Stopped> {
        if steps / 2 < self.counted.max(32 * self.map.len() as u64) {
            return Ok(false);
        }
        let (cx, steps) = (self.meter.search(), steps.min(MOST_COUNT_STEPS));
        let solvable = cx.attempt(steps, |cx| is_solvable(self.looks, cx)).found;
        self.counted = if solvable.is_ok() || steps == MOST_COUNT_STEPS {
            u64::MAX
        } else {
            steps
        };
        cx.step(0).map(|()| solvable == Ok(false))
    }
}
