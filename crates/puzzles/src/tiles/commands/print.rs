//! `tiles print`, and the pages that `generate` prints too.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::fields;
use super::input::Input;
use crate::command::{InputError, Report, Status};
use crate::tiles::format::Settings;
use crate::tiles::model::Puzzle;
use crate::tiles::{Length, Paper, Sheet, SheetError, Solve};
use crate::{Budget, End, Solver};

/// Asks for the tiles of a file as pages to print and cut out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PrintOptions {
    /// The size of the paper.
    #[serde(deserialize_with = "fields::optional")]
    pub paper: Option<Paper>,
    /// The length of a tile's edge.
    #[serde(deserialize_with = "fields::optional")]
    pub tile_size: Option<Length>,
    /// A title for the first page and the key.
    pub title: Option<String>,
    /// Whether to solve the puzzle for a key.
    pub key: bool,
    /// The settings that win over the file's.
    #[serde(flatten)]
    pub settings: Settings,
}

/// The SVG documents of a sheet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Printout {
    /// The pages of tiles.
    pub pages: Vec<String>,
    /// A page with a solution, if one was asked for and found.
    pub key: Option<String>,
}

/// The result of `print`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PrintReport {
    /// The pages and the key.
    pub printout: Printout,
    /// How the search for the key ended, if there was one.
    pub end: Option<End>,
    /// The puzzle, and how its text was understood.
    pub input: Input,
}

impl PrintOptions {
    /// Lays out the tiles of the puzzle in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<PrintReport, InputError> {
        let budget = budget.clone().start_clock();
        let input = Input::new(text, &self.settings)?;
        let sheet = sheet(
            input.puzzle(),
            self.paper,
            self.tile_size,
            self.title.as_deref(),
        );
        let (printout, end) = Printout::of(&sheet, input.puzzle(), self.key, &budget)?;
        Ok(PrintReport {
            printout,
            end,
            input,
        })
    }
}

pub(super) fn sheet<'p>(
    puzzle: &'p Puzzle,
    paper: Option<Paper>,
    tile_size: Option<Length>,
    title: Option<&str>,
) -> Sheet<'p> {
    let sheet = Sheet::new(puzzle).paper(paper.unwrap_or_default());
    let sheet = tile_size.into_iter().fold(sheet, Sheet::tile_size);
    title.into_iter().fold(sheet, Sheet::title)
}

impl Printout {
    /// The pages, and with `has_key` the key and how the search for it ended.
    pub(super) fn of(
        sheet: &Sheet,
        puzzle: &Puzzle,
        has_key: bool,
        budget: &Budget,
    ) -> Result<(Self, Option<End>), InputError> {
        let refuse = |option| move |error: SheetError| InputError::new(error).in_option(option);
        let pages = sheet.pages().map_err(refuse("tile_size"))?;
        let outcome = has_key.then(|| Solve::first(puzzle).solve(budget));
        let solution = outcome.as_ref().and_then(|it| it.found.first());
        let key = solution
            .map(|board| sheet.key(board))
            .transpose()
            .map_err(refuse("key"))?;
        Ok((Self { pages, key }, outcome.map(|it| it.end)))
    }
}

impl fmt::Display for PrintReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.fmt(f)?;
        match self.printout.pages.len() {
            1 => writeln!(f, "The sheet has 1 page. Print it at 100%.")?,
            pages => writeln!(f, "The sheet has {pages} pages. Print them at 100%.")?,
        }
        match self.end.as_ref().filter(|_| self.printout.key.is_none()) {
            Some(End::Exhaustive) => writeln!(
                f,
                "There is no key, since there is no solution; `solve` says why."
            ),
            Some(end) => writeln!(f, "There is no key yet; the search was {end}."),
            None => Ok(()),
        }
    }
}

impl Serialize for PrintReport {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            end: &'a Option<End>,
            pages: usize,
            key: bool,
            #[serde(flatten)]
            input: &'a Input,
        }
        let json = Json {
            end: &self.end,
            pages: self.printout.pages.len(),
            key: self.printout.key.is_some(),
            input: &self.input,
        };
        json.serialize(serializer)
    }
}

impl Report for PrintReport {
    fn status(&self) -> Status {
        let after = |end| Status::after(end, self.printout.key.is_some());
        self.end.as_ref().map_or(Status::Found, after)
    }
}
