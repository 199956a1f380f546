//! What the reports of all searches of a tile file share.

use std::fmt;

use serde::Serialize;

use super::diagnosis::Explanation;
use super::input::Input;
use crate::command::{Report, Status};
use crate::tiles::Picture;
use crate::tiles::model::{Board, Puzzle};
use crate::{Budget, End, Outcome};

/// What one kind of search finds. Its JSON is the fields that it adds to a [`SearchReport`].
///
/// It lets a front end treat all reports alike. Only the commands of this module make reports, so
/// there is no use in implementing it elsewhere.
pub trait Finding: Serialize {
    /// Whether it is what was asked for.
    fn is_success(&self) -> bool;

    /// Whether it holds no board at all. After an exhaustive search, there is then none.
    fn is_empty(&self) -> bool {
        !self.is_success()
    }

    /// The status of a search that ended in this way.
    fn status(&self, end: &End) -> Status {
        Status::after(end, self.is_success())
    }

    /// The board that a picture of it shows.
    fn board(&self) -> Option<&Board> {
        None
    }

    /// Writes it for a person, with ANSI colours if `f` is alternate.
    fn write(&self, puzzle: &Puzzle, end: &End, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// The result of a search of a tile file. With `{:#}` its pictures have ANSI colours.
#[derive(Clone, Debug, Serialize)]
pub struct SearchReport<T> {
    /// How the search ended.
    #[serde(flatten)]
    pub end: End,
    /// What it found.
    #[serde(flatten)]
    pub found: T,
    /// The puzzle, and how its text was understood.
    #[serde(flatten)]
    pub input: Input,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<Explanation>,
}

impl<T: Finding> SearchReport<T> {
    /// If the search proved that there is no solution, this looks for the cause.
    pub(super) fn new(input: &Input, outcome: Outcome<T>, budget: &Budget) -> Self {
        let is_impossible = outcome.end.is_exhaustive() && outcome.found.is_empty();
        Self {
            diagnosis: is_impossible.then(|| Explanation::find(input.reading(), budget)),
            end: outcome.end,
            found: outcome.found,
            input: input.clone(),
        }
    }

    /// Its text without that of its [`input`](Self::input), for a front end that has shown that.
    pub fn result(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            self.found.write(self.input.puzzle(), &self.end, f)?;
            let explanation = self.diagnosis.as_ref();
            explanation.map_or(Ok(()), |it| it.write(self.input.reading(), f))
        })
    }

    /// Its board as an SVG document, if it has one.
    pub fn svg(&self) -> Option<String> {
        Some(Picture::new(self.input.puzzle(), self.found.board()?).svg())
    }
}

impl<T: Finding> fmt::Display for SearchReport<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.fmt(f)?;
        self.result().fmt(f)
    }
}

impl<T: Finding> Report for SearchReport<T> {
    fn status(&self) -> Status {
        self.found.status(&self.end)
    }
}

/// Writes how to read the picture of a board, and a link to it.
pub(super) fn write_caption(
    picture: &Picture,
    link: Option<&str>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    (picture.legend().lines()).try_for_each(|line| writeln!(f, "{line}"))?;
    link.map_or(Ok(()), |link| writeln!(f, "In a viewer: {link}"))
}

/// Says how far a stopped search got, if that is known.
pub(super) fn how_far(fraction: Option<f64>) -> String {
    match fraction {
        Some(most @ 0.001..) => format!("About {:.1}% of the search was done.\n", 100.0 * most),
        Some(little) if little > 0.0 => format!(
            "About one part in {:.0e} of the search was done.\n",
            1.0 / little
        ),
        _ => String::new(),
    }
}
