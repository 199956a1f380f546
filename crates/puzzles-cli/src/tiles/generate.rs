//! `puzzles tiles generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, value_parser};
use puzzles::tiles::{self, Matching, Size};
use puzzles::{End, Solver};
use serde::Serialize;

use crate::ended::Ended;
use crate::exit::{Exit, Failure, Result, remark};
use crate::files::write_atomically;
use crate::session::Session;

/// Make a new puzzle and print it as a tile file
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  puzzles tiles generate --size 4x4 --match halves --unique --svg sheet.svg > new.txt"
)]
pub struct Generate {
    /// The size of the board
    #[arg(long, value_name = "COLUMNSxROWS", default_value = "3x3")]
    size: Size,
    /// How many labels, or how many pairs of halves [default: enough for few solutions]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    labels: Option<u16>,
    /// Which labels meet: same, halves, or pairs such as '1=1 2=3'
    #[arg(
        long = "match",
        value_name = "RULE",
        default_value = "same",
        allow_hyphen_values = true
    )]
    matching: Matching,
    /// Whether tiles may be turned
    #[arg(
        long,
        value_name = "yes|no",
        default_value = "yes",
        hide_possible_values = true
    )]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    rotate: bool,
    /// The label on every outer edge
    #[arg(long, value_parser = ["none", "0"], default_value = "none")]
    border: String,
    /// Make one with only one distinct solution
    #[arg(long)]
    unique: bool,
    /// The same seed gives the same puzzle [default: a new one, which the file names]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also write a sheet to print and cut out to this SVG file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

#[derive(Serialize)]
struct Document {
    seed: String,
    /// The text of the tile file.
    file: Option<String>,
}

impl Generate {
    pub fn run(self, session: &mut Session) -> Result {
        let json = session.wants_json()?;
        if self.labels.is_some() && matches!(self.matching, Matching::Pairs(_)) {
            return Err(Failure::new(
                "the pairs of --match name the labels, so leave out --labels",
            ));
        }
        let seed = self
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let generate = tiles::Generate::new(self.size).map_err(Failure::new)?;
        let generate = generate
            .matching(self.matching)
            .rotate(self.rotate)
            .framed(self.border != "none")
            .unique(self.unique)
            .seed(seed);
        let generate = self
            .labels
            .into_iter()
            .fold(generate, tiles::Generate::labels);
        let outcome = generate.solve(&session.budget());
        let (puzzle, end) = session.record(outcome);
        let solutions = if self.unique {
            "one distinct solution"
        } else {
            "a solution"
        };
        let file = puzzle
            .as_ref()
            .map(|puzzle| format!("# A puzzle with {solutions}, from seed {seed}.\n{puzzle}"));
        match (&file, &end) {
            _ if json => session.json(&Ended::new(
                &end,
                Document {
                    seed: seed.to_string(),
                    file,
                },
            ))?,
            (Some(file), _) => write!(session, "{file}")?,
            (None, End::Stopped(why)) => remark(format_args!(
                "No puzzle yet: {why}. More --labels make it quicker."
            )),
            (None, _) => remark(format_args!(
                "No puzzle was found; try more --labels. The search was {end}."
            )),
        }
        if let Some((path, puzzle)) = self.svg.zip(puzzle.as_ref()) {
            write_atomically(&path, puzzle.sheet().as_bytes())?;
        }
        Ok(Exit::after(&end, puzzle.is_some()))
    }
}
