//! `tiles best`.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::input::Input;
use super::report::{Finding, SearchReport, write_caption};
use crate::command::{InputError, Status};
use crate::tiles::format::Settings;
use crate::tiles::model::{Board, Puzzle};
use crate::tiles::{Best, Picture};
use crate::{Budget, End, Solver, Stop};

/// Asks for a full board with as many matched edges as possible.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BestOptions {
    /// The seed of the random choices. Another gives another board.
    pub seed: u64,
    /// The settings that win over the file's.
    #[serde(flatten)]
    pub settings: Settings,
}

/// The result of `best`.
pub type BestReport = SearchReport<BestBoard>;

/// The best board that was found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BestBoard {
    /// The board, unless none keeps the border and the placed tiles.
    #[serde(rename = "boards", serialize_with = "as_list")]
    pub board: Option<Board>,
    /// How many of its joints match.
    pub matched: Option<usize>,
    /// How many joints it has.
    pub edges: usize,
    /// A link that shows it in the viewer.
    pub link: Option<String>,
}

fn as_list<S: Serializer>(board: &Option<Board>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(board)
}

impl BestOptions {
    /// How long it searches if the budget has no time limit.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// Looks for the best board of the puzzle in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<BestReport, InputError> {
        let budget = budget.clone().start_clock();
        Ok(self.run_on(&Input::new(text, &self.settings)?, &budget))
    }

    /// Like [`Self::run`], for a text that has been read.
    pub fn run_on(&self, input: &Input, budget: &Budget) -> BestReport {
        let (puzzle, mut budget) = (input.puzzle(), budget.clone().start_clock());
        if budget.time_left().is_none() {
            budget = budget.time(Self::DEFAULT_TIME);
        }
        let outcome = Best::new(puzzle).seed(self.seed).solve(&budget);
        let describe = |board: Option<Board>| BestBoard {
            matched: board.as_ref().map(|board| board.matched(puzzle)),
            edges: puzzle.topology().joint_count(),
            link: board.as_ref().and_then(|board| board.link(puzzle)),
            board,
        };
        SearchReport::new(input, outcome.map(describe), &budget)
    }
}

impl Finding for BestBoard {
    fn is_success(&self) -> bool {
        self.board.is_some()
    }

    /// Running out of time is how this search usually ends, and no failure.
    fn status(&self, end: &End) -> Status {
        match end {
            End::Stopped(why) if *why != Stop::Cancelled && self.is_success() => Status::Found,
            _ => Status::after(end, self.is_success()),
        }
    }

    fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    fn write(&self, puzzle: &Puzzle, end: &End, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((board, matched)) = self.board.as_ref().zip(self.matched) else {
            return match end {
                End::Exhaustive => writeln!(f, "No board keeps the border and the placed tiles."),
                _ => writeln!(f, "No board yet; the search was {end}."),
            };
        };
        let picture = Picture::new(puzzle, board).colour(f.alternate());
        write!(f, "{picture}")?;
        write_caption(&picture, self.link.as_deref(), f)?;
        write!(f, "{matched} of {} edges match", self.edges)?;
        match end {
            _ if matched == self.edges => writeln!(f, ": this is a solution."),
            End::Exhaustive => writeln!(f, "; X marks the rest. No board is better."),
            End::Stopped(why) => {
                writeln!(f, "; X marks the rest. There may be a better board: {why}.")
            }
            End::Bounded(_) => writeln!(f, "; X marks the rest. There may be a better board."),
        }
    }
}
