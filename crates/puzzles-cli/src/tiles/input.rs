//! The tile file and the settings that win over it, and what a command says of how it read them.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use puzzles::tiles::{Problem, Puzzle, Reading, Setting, Settings};
use serde::Serialize;

use super::diagnosis::{self, diagnose};
use crate::exit::{Failure, Result};
use crate::files::Source;
use crate::session::Session;

#[derive(Debug, Args)]
pub struct TileFile {
    /// One tile a line, its edges clockwise from the top; `-` for standard input; or a viewer link
    file: PathBuf,
    #[command(flatten)]
    settings: SettingOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings, which win over those in the file")]
struct SettingOptions {
    /// The size of the board [default: square]
    #[arg(long, value_name = "COLUMNSxROWS")]
    size: Option<String>,
    /// Which labels meet: same, halves, or pairs such as '1=1 2=3' [default: guessed]
    #[arg(long = "match", value_name = "RULE", allow_hyphen_values = true)]
    matching: Option<String>,
    /// Whether tiles may be turned [default: yes]
    #[arg(long, value_name = "yes|no")]
    rotate: Option<String>,
    /// The label on every outer edge, or none [default: guessed]
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    border: Option<String>,
    /// Place a tile, as in '5 at 2,3' or '5 at 2,3 turns 1'; may be repeated; none drops the file's
    #[arg(long, value_name = "TILE at ROW,COLUMN")]
    place: Vec<String>,
    /// The order of the edges on each line, such as NSWE [default: NESW]
    #[arg(long)]
    order: Option<String>,
    /// Whether labels that differ only in letter case are different [default: guessed]
    #[arg(long, value_name = "matters|ignored")]
    case: Option<String>,
    /// Place the tiles that a link to the e2.bucas.name viewer shows
    #[arg(long, value_name = "URL")]
    link: Option<String>,
}

impl SettingOptions {
    fn parse(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        for (setting, values) in [
            (Setting::Size, self.size.as_slice()),
            (Setting::Match, self.matching.as_slice()),
            (Setting::Rotate, self.rotate.as_slice()),
            (Setting::Border, self.border.as_slice()),
            (Setting::Place, self.place.as_slice()),
            (Setting::Order, self.order.as_slice()),
            (Setting::Case, self.case.as_slice()),
            (Setting::Link, self.link.as_slice()),
        ] {
            for value in values {
                let refuse = |fault| Failure::new(format_args!("--{setting}: {fault}"));
                settings.set(setting, value).map_err(refuse)?;
            }
        }
        Ok(settings)
    }
}

impl TileFile {
    /// Reads the puzzle for a search. In text, says at once how it was understood and what looks
    /// wrong, because the search may be long.
    pub fn load(&self, session: &mut Session) -> Result<Input> {
        let (source, input) = self.read()?;
        input.reading.assumed();
        Reading::new(&source.text, &self.settings.parse()?)
            .map_err(|error| source.blame(&error))?;
        if !session.wants_json()? {
            writeln!(session, "{}", input.reading)?;
            for problem in input
                .problems
                .iter()
                .filter(|it| !matches!(it, Problem::Contradiction(_)))
            {
                writeln!(session, "Warning: {problem}")?;
            }
            session.flush()?;
        }
        Ok(input)
    }

    /// Reads the puzzle, whatever its problems, and prints nothing.
    pub fn read(&self) -> Result<(Source, Input)> {
        let started = Instant::now();
        let settings = self.settings.parse()?;
        let source = match self
            .file
            .to_str()
            .filter(|name| name.contains("board_edges="))
        {
            Some(link) => Source {
                name: "the link".into(),
                text: link.into(),
            },
            None => Source::read(&self.file)?,
        };
        let reading =
            Reading::tentative(&source.text, &settings).map_err(|error| source.blame(&error))?;
        let problems = reading.warnings();
        Ok((
            source,
            Input {
                reading,
                problems,
                started,
            },
        ))
    }
}

#[derive(Debug)]
pub struct Input {
    pub reading: Reading,
    pub problems: Vec<Problem>,
    /// When the command began, from which its time limit counts.
    pub started: Instant,
}

/// The JSON fields on how the file was read. Each command flattens them into its document.
#[derive(Debug, Serialize)]
pub struct About {
    settings: BTreeMap<&'static str, String>,
    assumed: Vec<&'static str>,
    notes: Vec<String>,
    problems: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<diagnosis::Document>,
}

impl Input {
    pub fn puzzle(&self) -> &Puzzle {
        self.reading.puzzle()
    }

    /// What is left to say after a search. `impossible` means that it proved there is no solution.
    pub fn conclude(&self, session: &mut Session, impossible: bool) -> Result<About> {
        use Setting::{Border, Match, Order, Rotate, Size};
        let value = |setting: Setting| (setting.name(), self.reading.value(setting));
        let json = session.wants_json()?;
        let diagnosis = impossible
            .then(|| diagnose(session, self, json))
            .transpose()?;
        Ok(About {
            diagnosis,
            settings: [Size, Match, Rotate, Border, Order].map(value).into(),
            assumed: self
                .reading
                .assumed()
                .iter()
                .map(|setting| setting.name())
                .collect(),
            notes: self
                .reading
                .notes()
                .iter()
                .map(ToString::to_string)
                .collect(),
            problems: self.problems.iter().map(ToString::to_string).collect(),
        })
    }
}
