//! The backtracker: it takes any route, and lists its paths in ascending order. It keeps its own
//! stack, so it can be paused after any move and put back on any path.

use super::partial::PartialBoard;
use crate::tiles::compile::{Pose, Route, Wanted, poses_in};
use crate::tiles::tuning::backtrack::{TRIAL_PASSES, TRIAL_STEPS};
use crate::{Meter, Stopped};

/// The poses that are still to be tried in one cell: `bits` of `word`, and the words up to `end`.
#[derive(Clone, Copy, Debug, Default)]
struct Untried {
    wanted: Wanted,
    word: usize,
    end: usize,
    bits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The path grew by one pose.
    Lay,
    /// The path lost its last pose.
    TakeBack,
    /// Every path has been tried.
    End,
}

/// Why [`Backtracker::advance`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    /// It is on a path that reaches the goal.
    Found,
    /// Its allowance is spent.
    Paused,
    /// There are no more paths.
    Ended,
}

/// Every method must be given the route that it was made for.
#[derive(Clone, Debug)]
pub struct Backtracker {
    board: PartialBoard,
    /// For each depth. There are none at the goal.
    choices: Vec<Untried>,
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
            board: PartialBoard::new(&route.region),
            choices: vec![Untried::default(); goal + 1],
            floor: 0,
            goal,
            at_goal: false,
        };
        backtracker.restart(route, &[]);
        backtracker
    }

    pub fn path(&self) -> &[Pose] {
        self.board.path()
    }

    /// Starts again, on only the paths that begin with `prefix`.
    pub fn restart(&mut self, route: &Route, prefix: &[Pose]) {
        self.board.take_back(&route.region, 0);
        for &pose in prefix {
            self.board.lay(&route.region, pose);
        }
        self.floor = prefix.len();
        self.at_goal = prefix.len() == self.goal;
        self.open(route);
    }

    /// Goes on from the start to just after `path`. Returns false if there is no such path.
    pub fn skip_past(&mut self, route: &Route, path: &[Pose]) -> bool {
        self.at_goal = false;
        path.len() == self.goal
            && path.iter().all(|&next| {
                let found = std::iter::from_fn(|| self.choose(route)).any(|pose| pose == next);
                if found {
                    self.board.lay(&route.region, next);
                    self.open(route);
                }
                found && !route.rejects(self.path())
            })
    }

    /// Moves to the next path that reaches the goal, taking its steps from `allowance`.
    pub fn advance(
        &mut self,
        route: &Route,
        allowance: &mut u64,
        meter: &mut Meter,
    ) -> Result<Advance, Stopped> {
        if std::mem::take(&mut self.at_goal) {
            return Ok(Advance::Found);
        }
        let steps = route.steps_per_pose();
        loop {
            match self.step(route) {
                Event::TakeBack => {}
                Event::End => return Ok(Advance::Ended),
                Event::Lay => {
                    *allowance = allowance.saturating_sub(steps);
                    meter.tick(steps)?;
                    if self.board.depth() == self.goal {
                        return Ok(Advance::Found);
                    } else if *allowance == 0 {
                        return Ok(Advance::Paused);
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn step(&mut self, route: &Route) -> Event {
        let depth = self.board.depth();
        while let Some(pose) = self.choose(route) {
            self.board.lay(&route.region, pose);
            if !route.rejects(self.path()) {
                self.open(route);
                return Event::Lay;
            }
            self.board.take_back(&route.region, depth);
        }
        if depth == self.floor {
            return Event::End;
        }
        self.board.take_back(&route.region, depth - 1);
        Event::TakeBack
    }

    /// Makes every pose that fits the next cell a choice.
    #[inline(always)]
    fn open(&mut self, route: &Route) {
        let (depth, path) = (self.board.depth(), self.board.path());
        if depth < self.goal {
            let (wanted, words) = (route.wanted(path), &route.stages[depth].domain.words);
            self.choices[depth] = Untried {
                wanted,
                word: words.start,
                end: words.end,
                bits: route.fitting(path, &wanted, words.start, self.board.free(words.start)),
            };
        }
    }

    /// Takes the least choice for the next cell.
    #[inline(always)]
    fn choose(&mut self, route: &Route) -> Option<Pose> {
        let (next, path) = (&mut self.choices[self.board.depth()], self.board.path());
        while next.bits == 0 {
            next.word = route.region.index.next_word(&next.wanted, next.word);
            if next.word >= next.end {
                return None;
            }
            next.bits = route.fitting(path, &next.wanted, next.word, self.board.free(next.word));
        }
        let pose = poses_in(next.word, next.bits).next();
        next.bits &= next.bits - 1;
        pose
    }
}

/// Calls `visit` with each full path of some guessed `routes`, and says whether that ended in less
/// time than making a plan would take. A visit counts as `cell_steps` for each cell.
pub fn search_briefly<E: From<Stopped>>(
    routes: &[Route],
    cell_steps: u64,
    meter: &mut Meter,
    mut visit: impl FnMut(&Route, &[Pose], &mut Meter) -> Result<(), E>,
) -> Result<bool, E> {
    for route in routes {
        let mut allowance = trial_steps(route);
        let mut search = Backtracker::new(route, route.cells());
        loop {
            match search.advance(route, &mut allowance, meter)? {
                Advance::Found => visit(route, search.path(), meter)?,
                Advance::Ended => break,
                Advance::Paused => return Ok(false),
            }
            allowance = allowance.saturating_sub(cell_steps * route.cells() as u64);
            if allowance == 0 {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The steps that a guessed route gets before a plan is made.
pub fn trial_steps(route: &Route) -> u64 {
    TRIAL_STEPS + TRIAL_PASSES * route.cells() as u64 * route.steps_per_pose()
}
