//! The backtracker: it takes any route, and lists its paths in ascending order. It keeps its own
//! stack, so it can be paused after any move and put back on any path.

use super::pace::Pace;
use super::region::Pose;
use super::route::{Demands, Route};
use crate::Stopped;

/// The poses that are still to be tried in one cell: `bits` of `word`, and all later words.
#[derive(Clone, Copy, Debug, Default)]
struct Choices {
    demands: Demands,
    word: usize,
    bits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The path grew by one pose.
    Lay,
    /// The path lost its last pose.
    TakeBack,
    /// Every path has been tried.
    End,
}

/// Every method must be given the route that it was made for.
#[derive(Clone, Debug)]
pub struct Backtracker {
    path: Vec<Pose>,
    /// For each depth.
    choices: Vec<Choices>,
    /// For each kind, the copies that are not on the path.
    left: Vec<u16>,
    /// The poses of the kinds that have a copy left.
    free: Vec<u64>,
    /// The poses before this depth are never taken back.
    floor: usize,
    /// The length of the paths that are wanted.
    goal: usize,
    /// Whether the path is of that length from the start, and has not been reported.
    at_goal: bool,
}

impl Backtracker {
    /// Starts on the paths of length `goal`.
    pub fn new(route: &Route, goal: usize) -> Self {
        let mut backtracker = Self {
            path: Vec::with_capacity(goal),
            choices: vec![Choices::default(); goal + 1],
            left: route.region.copies.clone(),
            free: vec![!0; route.region.words],
            floor: 0,
            goal,
            at_goal: false,
        };
        backtracker.restart(route, &[]);
        backtracker
    }

    pub fn path(&self) -> &[Pose] {
        &self.path
    }

    /// Starts again, on only the paths that begin with `prefix`.
    pub fn restart(&mut self, route: &Route, prefix: &[Pose]) {
        while !self.path.is_empty() {
            self.take_back(route);
        }
        prefix.iter().for_each(|&pose| self.lay(route, pose));
        self.floor = prefix.len();
        self.at_goal = prefix.len() == self.goal;
        self.open(route);
    }

    /// Goes on from the start to just after `path`. Returns false if there is no such path.
    pub fn skip_past(&mut self, route: &Route, path: &[Pose]) -> bool {
        self.at_goal = false;
        path.len() == self.goal
            && path.iter().all(|&wanted| {
                let found = std::iter::from_fn(|| self.choose(route)).any(|pose| pose == wanted);
                if found {
                    self.lay(route, wanted);
                    self.open(route);
                }
                found && !route.is_skipped(&self.path)
            })
    }

    /// Moves to the next path that reaches the goal, and says whether there was one.
    #[inline]
    pub fn advance(&mut self, route: &Route, pace: &mut Pace) -> Result<bool, Stopped> {
        let found = self.advance_while(route, |steps| pace.tick(steps).map(|()| true))?;
        Ok(found == Some(true))
    }

    /// The same, but it pauses with `None` when `tick`, which is charged for the work, says no.
    #[inline]
    pub fn advance_while(
        &mut self,
        route: &Route,
        mut tick: impl FnMut(u64) -> Result<bool, Stopped>,
    ) -> Result<Option<bool>, Stopped> {
        if std::mem::take(&mut self.at_goal) {
            return Ok(Some(true));
        }
        let steps = steps_per_move(route);
        while tick(steps)? {
            match self.step(route) {
                Move::Lay if self.path.len() == self.goal => return Ok(Some(true)),
                Move::End => return Ok(Some(false)),
                Move::Lay | Move::TakeBack => {}
            }
        }
        Ok(None)
    }

    /// The same, but it pauses once it has spent all of `allowance`.
    #[inline]
    pub fn advance_within(
        &mut self,
        route: &Route,
        allowance: &mut u64,
        pace: &mut Pace,
    ) -> Result<Option<bool>, Stopped> {
        self.advance_while(route, |steps| {
            *allowance = allowance.saturating_sub(steps);
            pace.tick(steps).map(|()| *allowance > 0)
        })
    }

    #[inline]
    pub fn step(&mut self, route: &Route) -> Move {
        while let Some(pose) = self.choose(route) {
            self.lay(route, pose);
            if !route.is_skipped(&self.path) {
                self.open(route);
                return Move::Lay;
            }
            self.take_back(route);
        }
        if self.path.len() == self.floor {
            Move::End
        } else {
            self.take_back(route);
            Move::TakeBack
        }
    }

    /// Makes every pose that fits the next cell a choice.
    #[inline]
    fn open(&mut self, route: &Route) {
        let depth = self.path.len();
        if depth < self.goal {
            let demands = route.demands(&self.path);
            let word = route.stages[depth].domain.words.start;
            let bits = route.fitting(&self.path, &demands, word, self.free[word]);
            self.choices[depth] = Choices {
                demands,
                word,
                bits,
            };
        }
    }

    /// Takes the least choice for the next cell.
    #[inline]
    fn choose(&mut self, route: &Route) -> Option<Pose> {
        let depth = self.path.len();
        let next = &mut self.choices[depth];
        while next.bits == 0 {
            if depth == self.goal || next.word + 1 >= route.stages[depth].domain.words.end {
                return None;
            }
            next.word += 1;
            next.bits = route.fitting(&self.path, &next.demands, next.word, self.free[next.word]);
        }
        let pose = (next.word * 64) as Pose + next.bits.trailing_zeros() as Pose;
        next.bits &= next.bits - 1;
        Some(pose)
    }

    #[inline]
    fn lay(&mut self, route: &Route, pose: Pose) {
        let left = &mut self.left[route.region.kind(pose)];
        *left -= 1;
        let (word, siblings) = route.region.siblings(pose);
        self.free[word] &= if *left == 0 { !siblings } else { !0 };
        self.path.push(pose);
    }

    #[inline]
    fn take_back(&mut self, route: &Route) {
        let pose = self.path.pop().expect("the path is above its floor");
        self.left[route.region.kind(pose)] += 1;
        let (word, siblings) = route.region.siblings(pose);
        self.free[word] |= siblings;
    }
}

/// The steps that laying a tile or taking one back counts as.
fn steps_per_move(route: &Route) -> u64 {
    2 + route.region.words as u64 / 4
}

/// The steps that a guessed route gets before a plan is made. They take about as long as planning,
/// and are enough to go over the board several times.
pub fn trial_steps(route: &Route) -> u64 {
    (1 << 16) + 16 * route.cells() as u64 * steps_per_move(route)
}
