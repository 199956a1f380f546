//! The backtracker: it takes any route, and lists its paths in ascending order. It keeps its own
//! stack, so it can be paused after any move and put back on any path.

use super::labels::Demands;
use super::pace::Pace;
use super::region::Pose;
use super::route::Route;
use super::tray::Tray;
use crate::Stopped;

/// The poses that are still to be tried in one cell: `bits` of `word`, and the words up to `end`.
#[derive(Clone, Copy, Debug, Default)]
struct Choices {
    demands: Demands,
    word: usize,
    end: usize,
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

/// Where a search has come to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// On a path that reaches the goal.
    Found,
    /// On the way to one, with its allowance spent.
    Paused,
    /// There are no more.
    Ended,
}

/// Every method must be given the route that it was made for.
#[derive(Clone, Debug)]
pub struct Backtracker {
    tray: Tray,
    /// For each depth. There are none at the goal.
    choices: Vec<Choices>,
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
            tray: Tray::new(&route.region),
            choices: vec![Choices::default(); goal + 1],
            floor: 0,
            goal,
            at_goal: false,
        };
        backtracker.restart(route, &[]);
        backtracker
    }

    pub fn path(&self) -> &[Pose] {
        self.tray.path()
    }

    /// Starts again, on only the paths that begin with `prefix`.
    pub fn restart(&mut self, route: &Route, prefix: &[Pose]) {
        self.tray.take_back(&route.region, 0);
        for &pose in prefix {
            self.tray.lay(&route.region, pose);
        }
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
                    self.tray.lay(&route.region, wanted);
                    self.open(route);
                }
                found && !route.is_skipped(self.path())
            })
    }

    /// Moves to the next path that reaches the goal, taking its steps from `allowance`.
    pub fn advance(
        &mut self,
        route: &Route,
        allowance: &mut u64,
        pace: &mut Pace,
    ) -> Result<Rest, Stopped> {
        if std::mem::take(&mut self.at_goal) {
            return Ok(Rest::Found);
        }
        let steps = route.steps_per_pose();
        loop {
            match self.step(route) {
                Move::TakeBack => {}
                Move::End => return Ok(Rest::Ended),
                Move::Lay => {
                    *allowance = allowance.saturating_sub(steps);
                    pace.tick(steps)?;
                    if self.tray.depth() == self.goal {
                        return Ok(Rest::Found);
                    } else if *allowance == 0 {
                        return Ok(Rest::Paused);
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn step(&mut self, route: &Route) -> Move {
        let depth = self.tray.depth();
        while let Some(pose) = self.choose(route) {
            self.tray.lay(&route.region, pose);
            if !route.is_skipped(self.path()) {
                self.open(route);
                return Move::Lay;
            }
            self.tray.take_back(&route.region, depth);
        }
        if depth == self.floor {
            return Move::End;
        }
        self.tray.take_back(&route.region, depth - 1);
        Move::TakeBack
    }

    /// Makes every pose that fits the next cell a choice.
    #[inline(always)]
    fn open(&mut self, route: &Route) {
        let (depth, path) = (self.tray.depth(), self.tray.path());
        if depth < self.goal {
            let (demands, words) = (route.demands(path), &route.stages[depth].domain.words);
            self.choices[depth] = Choices {
                demands,
                word: words.start,
                end: words.end,
                bits: route.fitting(path, &demands, words.start, self.tray.free(words.start)),
            };
        }
    }

    /// Takes the least choice for the next cell.
    #[inline(always)]
    fn choose(&mut self, route: &Route) -> Option<Pose> {
        let (next, path) = (&mut self.choices[self.tray.depth()], self.tray.path());
        while next.bits == 0 {
            next.word = route.region.index.next_word(&next.demands, next.word);
            if next.word >= next.end {
                return None;
            }
            next.bits = route.fitting(path, &next.demands, next.word, self.tray.free(next.word));
        }
        let pose = (next.word * 64) as Pose + next.bits.trailing_zeros() as Pose;
        next.bits &= next.bits - 1;
        Some(pose)
    }
}

/// The steps that a guessed route gets before a plan is made. They take about as long as planning,
/// and are enough to go over the board several times.
pub fn trial_steps(route: &Route) -> u64 {
    (1 << 16) + 8 * route.cells() as u64 * route.steps_per_pose()
}
