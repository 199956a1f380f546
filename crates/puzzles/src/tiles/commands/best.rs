//! `tiles best`.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::input::Input;
use super::report::{Finding, SearchReport, write_caption};
use super::saved_board::{read_board, read_checkpoint, write_checkpoint, write_pieces};
use crate::command::{InputError, Status};
use crate::tiles::format::Settings;
use crate::tiles::model::{Board, Puzzle};
use crate::tiles::{Best, Picture};
use crate::{Budget, End, Stop};

/// Asks for a full board with as many matched edges as possible.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BestOptions {
    /// The seed of the random choices. Another gives another board.
    pub seed: u64,
    /// A board to start from: a viewer link, or what `best` or `solve` printed or saved.
    pub from: Option<String>,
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
        self.run_on(&Input::new(text, &self.settings)?, &budget)
    }

    /// Like [`Self::run`], for a text that has been read.
    pub fn run_on(&self, input: &Input, budget: &Budget) -> Result<BestReport, InputError> {
        let start = self.start(input.puzzle())?;
        let go_on = |_: &Board| ControlFlow::Continue(());
        search(input, (start, self.seed), budget, go_on)
    }

    /// Like [`Self::run_on`], but goes on from the text of a checkpoint if there is one, and hands
    /// `save` a new text at the start and soon after each gain. The outer error is that of a board
    /// that cannot be used, and the inner one that of `save`.
    pub fn run_saving<E>(
        &self,
        input: &Input,
        budget: &Budget,
        saved: Option<&str>,
        mut save: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<Result<BestReport, E>, InputError> {
        let puzzle = input.puzzle();
        let resumed = saved.map(|text| read_checkpoint(text, puzzle)).transpose();
        let (resumed, runs) = resumed.map_err(|it| it.in_option("checkpoint"))?.unzip();
        let starts = self.start(puzzle)?.into_iter().chain(resumed);
        let start = starts.max_by_key(|board| board.matched(puzzle));
        // With the same seed, a later run would only repeat the beams of the first.
        let runs = runs.unwrap_or(0);
        let seed = self
            .seed
            .wrapping_add(runs.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut saved = Ok(());
        let report = search(input, (start, seed), budget, |board| {
            let found = BestBoard::new(puzzle, Some(board.clone()));
            saved = save(&write_checkpoint(&found, puzzle, runs.wrapping_add(1)));
            match saved {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        })?;
        Ok(saved.map(|()| report))
    }

    fn start(&self, puzzle: &Puzzle) -> Result<Option<Board>, InputError> {
        let start = self.from.as_deref().map(|text| read_board(text, puzzle));
        start.transpose().map_err(|error| error.in_option("from"))
    }
}

fn search(
    input: &Input,
    (start, seed): (Option<Board>, u64),
    budget: &Budget,
    sink: impl FnMut(&Board) -> ControlFlow<()>,
) -> Result<BestReport, InputError> {
    let (puzzle, mut budget) = (input.puzzle(), budget.clone().start_clock());
    if budget.time_left().is_none() {
        budget = budget.time(BestOptions::DEFAULT_TIME);
    }
    let mut best = Best::new(puzzle).seed(seed);
    if let Some(board) = &start {
        best = best.start_from(board).map_err(InputError::new)?;
    }
    let outcome = budget.run(|cx| BestBoard::new(puzzle, best.each(cx, sink)));
    Ok(SearchReport::new(input, outcome, &budget))
}

impl BestBoard {
    fn new(puzzle: &Puzzle, board: Option<Board>) -> Self {
        Self {
            matched: board.as_ref().map(|board| board.matched(puzzle)),
            edges: puzzle.topology().joint_count(),
            link: board.as_ref().and_then(|board| board.link(puzzle)),
            board,
        }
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
        if self.link.is_none() || puzzle.missing() > 0 || puzzle.inventory().has_backs() {
            write_pieces(board, f)?;
        }
        write!(f, "{matched} of {} edges match", self.edges)?;
        let is_all_placed = puzzle.placements().len() + puzzle.missing() == board.cells().len();
        match end {
            _ if matched == self.edges => writeln!(f, ": this is a solution."),
            End::Exhaustive if is_all_placed => writeln!(
                f,
                "; X marks the rest. No board is better, but only because every tile is placed; \
                 `--place none` frees them."
            ),
            End::Exhaustive => writeln!(f, "; X marks the rest. No board is better."),
            End::Stopped(why) => {
                writeln!(f, "; X marks the rest. There may be a better board: {why}.")
            }
            End::Bounded(_) => writeln!(f, "; X marks the rest. There may be a better board."),
        }
    }
}
