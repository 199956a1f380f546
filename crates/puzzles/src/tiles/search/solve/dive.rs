//! Random paths, for puzzles with many solutions.
//!
//! A search in order uses up its first kinds of tile first, and can then spend for ever on what is
//! left. A diver backtracks too, but lays tiles in random order, and after each spell takes back
//! more than it has to: a few tiles often, and twice as many half as often.

use rand::Rng;

use crate::Stopped;
use crate::random::{Random, seeded};
use crate::tiles::search::pace::Pace;
use crate::tiles::search::region::{Pose, poses_in};
use crate::tiles::search::route::Route;
use crate::tiles::search::stock::looks;
use crate::tiles::search::tray::Tray;

/// The tiles laid in a spell, besides those that make up for a retreat.
const SPELL: usize = 1000;

/// What a path that reaches the goal counts as in a spell, so that not too many are alike.
const ARRIVAL: usize = SPELL / 32;

/// The tiles taken back in the shortest retreat.
const RETREAT: usize = 8;

#[derive(Debug)]
pub struct Diver<'a> {
    pub route: &'a Route<'a>,
    goal: usize,
    tray: Tray,
    /// The poses still to be tried in each cell up to the next, each with its weight.
    choices: Vec<(u32, Pose)>,
    /// Where those of each cell start.
    starts: Vec<usize>,
    random: Random,
    spells: u64,
    /// What is left of this spell.
    left: usize,
}

impl<'a> Diver<'a> {
    /// Looks for paths of length `goal`.
    pub fn new(route: &'a Route<'a>, goal: usize) -> Self {
        Self {
            route,
            goal,
            tray: Tray::new(&route.region),
            choices: Vec::new(),
            starts: Vec::new(),
            random: seeded(0),
            spells: 0,
            left: SPELL + 4 * goal,
        }
    }

    /// Another path, which need not be new, unless `allowance` is spent first.
    pub fn next(
        &mut self,
        allowance: &mut u64,
        pace: &mut Pace,
    ) -> Result<Option<&[Pose]>, Stopped> {
        let (route, region) = (self.route, &*self.route.region);
        while *allowance > 0 {
            let depth = self.tray.depth();
            if self.left == 0 {
                self.retreat();
            } else if self.starts.len() == depth {
                let steps = 2 * route.steps_per_pose() + self.open() as u64;
                *allowance = allowance.saturating_sub(steps);
                pace.tick(steps)?;
            } else if self.choices.len() == self.starts[depth] {
                self.starts.pop();
                self.tray.take_back(region, depth.saturating_sub(1));
            } else {
                let pose = self.draw(self.starts[depth]);
                self.left -= 1;
                self.tray.lay(region, pose);
                if route.is_skipped(self.tray.path()) {
                    self.tray.take_back(region, depth);
                } else if depth + 1 == self.goal {
                    self.left = self.left.saturating_sub(ARRIVAL);
                    return Ok(Some(self.tray.path()));
                }
            }
        }
        Ok(None)
    }

    /// Lists the choices for the next cell, and returns how many there are. A pose weighs as much as
    /// the tiles and turns that look like it, so that the tray stays varied to the end.
    fn open(&mut self) -> usize {
        let (route, path, start) = (self.route, self.tray.path(), self.choices.len());
        self.starts.push(start);
        if path.len() < self.goal {
            let demands = route.demands(path);
            for word in route.stages[path.len()].domain.words.clone() {
                for pose in poses_in(
                    word,
                    route.fitting(path, &demands, word, self.tray.free(word)),
                ) {
                    let copies = u32::from(self.tray.left(route.region.kind(pose)));
                    let turns = 4 / looks(route.region.puzzle, route.region.shown(pose));
                    self.choices.push((copies * u32::from(turns), pose));
                }
            }
        }
        self.choices.len() - start
    }

    /// Takes one of the choices from `start` on, by their weights.
    fn draw(&mut self, start: usize) -> Pose {
        let weights = self.choices[start..].iter().map(|&(weight, _)| weight);
        let drawn = self.random.random_range(0..weights.clone().sum::<u32>());
        let sums = weights.scan(0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        let nth = sums.take_while(|&sum| sum <= drawn).count();
        self.choices.swap_remove(start + nth).1
    }

    fn retreat(&mut self) {
        self.spells += 1;
        let tiles = (RETREAT << self.spells.trailing_zeros().min(16)).min(self.tray.depth());
        let depth = self.tray.depth() - tiles;
        self.tray.take_back(&self.route.region, depth);
        self.choices.truncate(
            self.starts
                .get(depth)
                .copied()
                .unwrap_or(self.choices.len()),
        );
        self.starts.truncate(depth);
        self.left = SPELL + 4 * tiles;
    }
}
