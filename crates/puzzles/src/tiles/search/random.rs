//! Random paths, for puzzles with many solutions.
//!
//! A search in order uses up its first kinds of tile first, and can then spend for ever on what
//! remains. This one backtracks too, but lays tiles in random order, and restarts in part after
//! each round: it takes back a few tiles often, and twice as many half as often.

use rand::Rng;

use super::partial::PartialBoard;
use crate::cast::narrow;
use crate::random::{Random, seeded};
use crate::tiles::compile::{Kinds, Pose, Route, poses_in};
use crate::tiles::model::Puzzle;
use crate::tiles::tuning::random::{GOAL_COST, RETREAT, ROUND};
use crate::{Meter, Stopped};

#[derive(Debug)]
pub struct RandomSearch<'a> {
    pub route: &'a Route<'a>,
    /// For each pile, about how many ways to lie show each of its looks.
    ways: Vec<usize>,
    goal: usize,
    board: PartialBoard,
    /// The poses still to be tried in each cell up to the next, each with its weight.
    choices: Vec<(u32, Pose)>,
    /// Where those of each cell start.
    starts: Vec<usize>,
    random: Random,
    rounds: u64,
    /// What is left of this round.
    left: usize,
}

impl<'a> RandomSearch<'a> {
    /// Looks for paths of length `goal`.
    pub fn new(kinds: &Kinds, route: &'a Route<'a>, goal: usize, seed: u64) -> Self {
        let most = kinds.ways().max(kinds.puzzle.shape().edges());
        let looks = |kind: usize| kinds.list[kind].looks.count_ones() as usize;
        Self {
            route,
            ways: (route
                .region
                .piles
                .iter()
                .map(|pile| most / looks(pile.kind)))
            .collect(),
            goal,
            board: PartialBoard::new(&route.region),
            choices: Vec::new(),
            starts: Vec::new(),
            random: seeded(seed),
            rounds: 0,
            left: ROUND + 4 * goal,
        }
    }

    /// Another path, which need not be new, unless `allowance` is spent first.
    pub fn next(
        &mut self,
        allowance: &mut u64,
        meter: &mut Meter,
    ) -> Result<Option<&[Pose]>, Stopped> {
        let (route, region) = (self.route, &*self.route.region);
        while *allowance > 0 {
            let depth = self.board.depth();
            if self.left == 0 {
                self.retreat();
            } else if self.starts.len() == depth {
                let steps = 2 * route.steps_per_pose() + self.open() as u64;
                *allowance = allowance.saturating_sub(steps);
                meter.tick(steps)?;
            } else if self.choices.len() == self.starts[depth] {
                self.starts.pop();
                self.board.take_back(region, depth.saturating_sub(1));
            } else {
                let pose = self.draw(self.starts[depth]);
                self.left -= 1;
                self.board.lay(region, pose);
                if route.rejects(self.board.path()) {
                    self.board.take_back(region, depth);
                } else if depth + 1 == self.goal {
                    self.left = self.left.saturating_sub(GOAL_COST);
                    return Ok(Some(self.board.path()));
                }
            }
        }
        Ok(None)
    }

    /// Lists the choices for the next cell, and returns how many there are. A pose weighs as much as
    /// the tiles and turns that look like it, so that the remaining tiles stay varied to the end.
    fn open(&mut self) -> usize {
        let (route, path, start) = (self.route, self.board.path(), self.choices.len());
        self.starts.push(start);
        if path.len() < self.goal {
            let wanted = route.wanted(path);
            for word in route.stages[path.len()].domain.words.clone() {
                for pose in poses_in(
                    word,
                    route.fitting(path, &wanted, word, self.board.free(word)),
                ) {
                    let pile = route.region.pile(pose);
                    // The limit keeps the sum of the weights in range where tiles are reused.
                    let copies = self.board.remaining(pile).min(Puzzle::MAX_TILES);
                    self.choices.push((narrow(copies * self.ways[pile]), pose));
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
        self.rounds += 1;
        let tiles = (RETREAT << self.rounds.trailing_zeros().min(16)).min(self.board.depth());
        let depth = self.board.depth() - tiles;
        self.board.take_back(&self.route.region, depth);
        self.choices.truncate(
            self.starts
                .get(depth)
                .copied()
                .unwrap_or(self.choices.len()),
        );
        self.starts.truncate(depth);
        self.left = ROUND + 4 * tiles;
    }
}
