//! The result of `tiles generate`.

use std::fmt;

use serde::{Serialize, Serializer};

use super::print::Printout;
use crate::End;
use crate::command::{AsText, Report, Status};
use crate::tiles::model::Puzzle;

/// The result of `generate`. Its text is the tile file, or nothing if no puzzle was found.
#[derive(Clone, Debug)]
pub struct GenerateReport {
    /// How the search ended.
    pub end: End,
    /// The puzzle.
    pub puzzle: Option<Puzzle>,
    /// The seed that makes it again.
    pub seed: u64,
    /// Its rating, if a hard one was asked for.
    pub difficulty: Option<u64>,
    /// Its pages and its key, if they were asked for.
    pub printout: Printout,
    pub(super) is_unique: bool,
    pub(super) is_from_pairs: bool,
}

impl GenerateReport {
    /// Why there is no puzzle, or why it is not all that was asked for.
    pub fn remark(&self) -> Option<String> {
        let advice = match self.is_from_pairs {
            true => "fewer equal answers, or a smaller board",
            false => "more --labels",
        };
        Some(match (&self.end, &self.puzzle) {
            (End::Stopped(why), Some(_)) => {
                format!("The work on this puzzle was cut short: {why}.")
            }
            (_, Some(_)) => return None,
            (End::Stopped(why), None) => {
                format!("No puzzle yet: {why}. It is quicker with {advice}.")
            }
            (end, None) => format!("No puzzle was found; try {advice}. The search was {end}."),
        })
    }
}

impl fmt::Display for GenerateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(puzzle) = &self.puzzle else {
            return Ok(());
        };
        let solutions = if self.is_unique {
            "one distinct solution"
        } else {
            "a solution"
        };
        writeln!(f, "# A puzzle with {solutions}, from seed {}.", self.seed)?;
        if let Some(difficulty) = self.difficulty {
            writeln!(f, "# Its difficulty is {difficulty}.")?;
        }
        puzzle.fmt(f)
    }
}

impl Serialize for GenerateReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            end: &'a End,
            seed: AsText<u64>,
            file: Option<AsText<&'a GenerateReport>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            difficulty: Option<u64>,
        }
        let json = Json {
            end: &self.end,
            seed: AsText(self.seed),
            file: self.puzzle.as_ref().map(|_| AsText(self)),
            difficulty: self.difficulty,
        };
        json.serialize(serializer)
    }
}

impl Report for GenerateReport {
    fn status(&self) -> Status {
        Status::after(&self.end, self.puzzle.is_some())
    }
}
