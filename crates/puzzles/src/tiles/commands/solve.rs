//! `tiles solve`.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::input::Input;
use super::report::{Finding, SearchReport, how_far, write_caption};
use super::solution::{MissingTile, Solution};
use crate::command::InputError;
use crate::tiles::format::Settings;
use crate::tiles::model::{Board, Puzzle};
use crate::tiles::{Picture, Solve, Step, Steps};
use crate::{Budget, End, Search, Skip};

/// Asks for a solution, or for a list of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Whether to list every distinct solution.
    pub all: bool,
    /// The most solutions to list.
    pub limit: Option<NonZeroU64>,
    /// Chooses the solution at random. The same seed gives the same one. The plain search of
    /// [`Self::watch`] takes no seed.
    pub seed: Option<u64>,
    /// The settings that win over the file's.
    #[serde(flatten)]
    pub settings: Settings,
}

/// How `solve` ended. Its JSON is the fields that follow `boards`, and its text follows the boards.
pub type SolveReport = SearchReport<Listing>;

/// The end of a list of solutions.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    /// How many solutions were listed.
    #[serde(skip)]
    pub count: u64,
    /// The first of them.
    #[serde(skip)]
    pub first: Option<Board>,
    /// A link that shows the first in the viewer.
    pub link: Option<String>,
    /// About what share of the whole search is done, if it was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missing: Vec<MissingTile>,
    #[serde(skip)]
    wants_several: bool,
}

/// One moment of a search that is being watched.
#[derive(Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// What has just happened, as a line of text.
    pub caption: String,
    /// The board as it now is.
    pub picture: &'a Picture<'a>,
    /// How long to show it, where laying a tile is 1.
    pub duration: f64,
}

impl SolveOptions {
    /// Shows `sink` each solution of the puzzle in `text`, until it breaks.
    pub fn run(
        &self,
        text: &str,
        budget: &Budget,
        sink: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<SolveReport, InputError> {
        let budget = budget.clone().start_clock();
        Ok(self.run_on(&Input::new(text, &self.settings)?, &budget, sink))
    }

    /// Like [`Self::run`], for a text that has been read.
    pub fn run_on(
        &self,
        input: &Input,
        budget: &Budget,
        sink: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> SolveReport {
        self.list(input, budget, sink, |cx, add| {
            self.solver(input.puzzle()).each_with_fraction(cx, add)
        })
    }

    /// Like [`Self::run_on`], by a plain search of which `show` sees each step. It is dropped before
    /// `sink` gets the solutions. If it breaks, the usual search takes over.
    pub fn watch(
        &self,
        input: &Input,
        budget: &Budget,
        show: impl FnMut(Frame, &Search) -> ControlFlow<()>,
        sink: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> SolveReport {
        let puzzle = input.puzzle();
        self.list(input, budget, sink, |cx, add| {
            match self.watched(puzzle, cx, show) {
                Some(boards) => {
                    let _ = boards.into_iter().try_for_each(add);
                    0.0
                }
                None => self.solver(puzzle).each_with_fraction(cx, add),
            }
        })
    }

    fn wants_several(&self) -> bool {
        self.all || self.limit.is_some()
    }

    fn most(&self) -> u64 {
        let unlimited = if self.all { u64::MAX } else { 1 };
        self.limit.map_or(unlimited, NonZeroU64::get)
    }

    fn solver<'p>(&self, puzzle: &'p Puzzle) -> Solve<'p> {
        let solve = match self.wants_several() {
            true => Solve::all(puzzle).limit(self.most()),
            false => Solve::first(puzzle),
        };
        self.seed.into_iter().fold(solve, Solve::seed)
    }

    fn list(
        &self,
        input: &Input,
        budget: &Budget,
        mut sink: impl FnMut(Solution) -> ControlFlow<()>,
        search: impl FnOnce(&Search, &mut dyn FnMut(Board) -> ControlFlow<()>) -> f64,
    ) -> SolveReport {
        let (puzzle, budget) = (input.puzzle(), budget.clone().start_clock());
        let (mut count, mut first) = (0, None);
        let outcome = budget.run(|cx| {
            search(cx, &mut |board| {
                count += 1;
                let flow = sink(Solution {
                    puzzle,
                    board: &board,
                    number: count,
                    is_one_of_several: self.wants_several(),
                });
                first.get_or_insert(board);
                flow
            })
        });
        let listing = Listing {
            count,
            fraction: Some(outcome.found).filter(|_| outcome.end.is_stopped()),
            link: first.as_ref().and_then(|board| board.link(puzzle)),
            missing: (first.iter().flat_map(|it| MissingTile::all(puzzle, it))).collect(),
            first,
            wants_several: self.wants_several(),
        };
        SearchReport::new(input, outcome.map(|_| listing), &budget)
    }

    /// The solutions of the plain search, unless `show` breaks.
    fn watched(
        &self,
        puzzle: &Puzzle,
        cx: &Search,
        mut show: impl FnMut(Frame, &Search) -> ControlFlow<()>,
    ) -> Option<Vec<Board>> {
        // A larger board fits no screen, and the plain search would need far more memory for it.
        if puzzle.topology().cells() > Puzzle::MAX_TILES {
            return None;
        }
        let place = |cell| {
            let (row, column) = puzzle.topology().position(cell);
            format!("row {}, column {}", row + 1, column + 1)
        };
        let (mut boards, mut memory) = (Vec::new(), cx.reservation());
        let (mut picture, mut tries) = (Picture::empty(puzzle), 0u64);
        for step in Steps::new(puzzle) {
            let (event, duration) = match step {
                Step::Place { cell, piece } => {
                    tries += 1;
                    picture.set(cell, piece);
                    match piece {
                        Some(it) => (format!("tile {} goes in {}", it.tile + 1, place(cell)), 1.0),
                        None => (format!("{} stays empty", place(cell)), 1.0),
                    }
                }
                Step::TakeBack { cell } => {
                    picture.set(cell, None);
                    (format!("taken back from {}", place(cell)), 0.5)
                }
                Step::Solved(board) => {
                    // A refusal stops the search at its next step.
                    let _ = memory.grow(size_of_val(board.cells()) + 2 * size_of::<Board>());
                    boards.push(board);
                    (format!("solution {}", boards.len()), 10.0)
                }
            };
            if boards.len() as u64 == self.most() {
                if self.wants_several() {
                    cx.skip_as(Skip::FurtherResults, "any further solutions");
                }
                break;
            }
            let caption = format!("Try {tries}: {event}");
            show(
                Frame {
                    caption,
                    picture: &picture,
                    duration,
                },
                cx,
            )
            .continue_value()?;
            if cx.step(1).is_err() {
                break;
            }
        }
        Some(boards)
    }
}

impl Finding for Listing {
    fn is_success(&self) -> bool {
        self.count > 0
    }

    fn board(&self) -> Option<&Board> {
        self.first.as_ref()
    }

    fn write(&self, puzzle: &Puzzle, end: &End, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(board) = &self.first {
            let link = self.link.as_deref().filter(|_| self.count == 1);
            write_caption(&Picture::new(puzzle, board), link, f)?;
        }
        f.write_str(&self.summary(end))
    }
}

impl Listing {
    /// A line on how complete the list is, or nothing if one solution was asked for and found.
    pub fn summary(&self, end: &End) -> String {
        let plural = if self.count == 1 { "" } else { "s" };
        let solutions = format!("{} distinct solution{plural}", self.count);
        match end {
            End::Stopped(why) if self.count == 0 => format!(
                "No solution found so far: {why}.\n{}",
                how_far(self.fraction)
            ),
            End::Stopped(why) => {
                format!("At least {solutions}: {why}.\n{}", how_far(self.fraction))
            }
            _ if self.count == 0 && end.is_exhaustive() => {
                "There is no solution; the search was exhaustive.\n".into()
            }
            _ if self.count == 0 => format!("No solution was found; the search was {end}.\n"),
            _ if !self.wants_several => String::new(),
            End::Bounded(_) => format!("The first {solutions}; there may be more.\n"),
            End::Exhaustive => format!("{solutions}; the search was exhaustive.\n"),
        }
    }
}
