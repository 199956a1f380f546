//! The tile file that a command is given, and the options that win over its settings.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;
use puzzles::command::Report;
use puzzles::tiles::commands::{Finding, Input, SearchReport};
use puzzles::tiles::{Setting, Settings};

use crate::exit::{Failure, Result};
use crate::files::Source;
use crate::options::Format;
use crate::output::Output;
use crate::session::Session;

#[derive(Debug, Args)]
pub struct TileFile {
    /// One tile a line, its edges clockwise from the top; `-` for standard input; or a viewer link
    file: PathBuf,
    #[command(flatten)]
    settings: SettingArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings, which win over those in the file")]
struct SettingArgs {
    /// A rectangle of squares [default: the square that takes the tiles]
    #[arg(long, value_name = "COLUMNSxROWS")]
    size: Option<String>,
    /// Any other board: 'triangle N', 'hexagon N', or a drawing such as '.x./xxx/.x.'
    #[arg(long)]
    board: Option<String>,
    /// Whether opposite sides of the rectangle touch [default: no]
    #[arg(long, value_name = "yes|no")]
    wrap: Option<String>,
    /// Each tile once, at most once, or as often as wanted [default: all]
    #[arg(long = "use", value_name = "all|some|any")]
    usage: Option<String>,
    /// How many cells stay empty [default: 0]
    #[arg(long, value_name = "N")]
    missing: Option<String>,
    /// Which labels meet: same, halves, or pairs such as '1=1 2=3' [default: guessed]
    #[arg(long = "match", value_name = "RULE", allow_hyphen_values = true)]
    matching: Option<String>,
    /// Whether tiles may be turned [default: yes]
    #[arg(long, value_name = "yes|no")]
    rotate: Option<String>,
    /// Whether tiles may be turned over [default: no]
    #[arg(long, value_name = "yes|no")]
    flip: Option<String>,
    /// The label on every outer edge, one for each outer side, or none [default: guessed]
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    border: Option<String>,
    /// Place a tile, as in '5 at 2,3' or '5 at 2,3 turns 1'; may be repeated; none drops the file's
    #[arg(long, value_name = "TILE at ROW,COLUMN")]
    place: Vec<String>,
    /// The order of the edges on each line, such as NSWE [default: clockwise]
    #[arg(long)]
    order: Option<String>,
    /// Whether labels that differ only in letter case are different [default: guessed]
    #[arg(long, value_name = "matters|ignored")]
    case: Option<String>,
    /// Place the tiles that a link to the e2.bucas.name viewer shows, or a file with such a link
    #[arg(long, value_name = "URL|FILE")]
    link: Option<PathBuf>,
    /// The text of `link`, which may come from a pipe and so is read only once.
    #[arg(skip)]
    linked: OnceLock<String>,
}

impl TileFile {
    pub fn settings(&self, session: &mut Session) -> Result<Settings> {
        let (args, mut settings) = (&self.settings, Settings::default());
        if let Some(link) = args.link.as_ref().filter(|_| args.linked.get().is_none()) {
            let source = link_or_file(link, session)?;
            args.linked.get_or_init(|| source.text);
        }
        let link = args.linked.get().cloned();
        for (setting, values) in [
            (Setting::Size, args.size.as_slice()),
            (Setting::Board, args.board.as_slice()),
            (Setting::Wrap, args.wrap.as_slice()),
            (Setting::Use, args.usage.as_slice()),
            (Setting::Missing, args.missing.as_slice()),
            (Setting::Match, args.matching.as_slice()),
            (Setting::Rotate, args.rotate.as_slice()),
            (Setting::Flip, args.flip.as_slice()),
            (Setting::Border, args.border.as_slice()),
            (Setting::Place, args.place.as_slice()),
            (Setting::Order, args.order.as_slice()),
            (Setting::Case, args.case.as_slice()),
            (Setting::Link, link.as_slice()),
        ] {
            for value in values {
                let refuse = |error| Failure::new(format_args!("--{setting}: {error}"));
                settings.set(setting, value).map_err(refuse)?;
            }
        }
        Ok(settings)
    }

    /// The name of the file, if it is one that can be read again.
    pub fn name(&self) -> Option<String> {
        let name = self.file.to_str().filter(|&name| name != "-");
        name.filter(|name| !name.starts_with("/dev/") && self.file.is_file())
            .map(Into::into)
    }

    pub fn source(&self, session: &mut Session) -> Result<Source> {
        link_or_file(&self.file, session)
    }

    /// Reads the puzzle, and finds where to write its picture. In text, says at once how it was
    /// understood and what looks wrong, because the search may be long.
    pub fn read(
        &self,
        svg: Option<&Path>,
        session: &mut Session,
    ) -> Result<(Input, Option<Output>)> {
        let (settings, source) = (self.settings(session)?, self.source(session)?);
        let input = Input::new(&source.text, &settings).map_err(|error| source.refuse(&error))?;
        let svg = svg.map(|path| session.output(path)).transpose()?;
        if session.options.format == Format::Text {
            write!(session, "{input}")?;
            session.flush()?;
        }
        Ok((input, svg))
    }
}

/// An argument that is a viewer link, or else names a file.
pub fn link_or_file(argument: &Path, session: &mut Session) -> Result<Source> {
    let is_link = |text: &&str| text.contains("board_edges=");
    match argument.to_str().filter(is_link) {
        Some(link) => Ok(Source::new("the link", link)),
        None => session.read(argument),
    }
}

/// Prints what [`TileFile::read`] has not printed of a report, and writes its picture.
pub fn finish(
    report: &SearchReport<impl Finding>,
    svg: Option<Output>,
    session: &mut Session,
) -> Result {
    match (session.options.format, session.colour()) {
        (Format::Text, true) => write!(session, "{:#}", report.result())?,
        (Format::Text, false) => write!(session, "{}", report.result())?,
        _ => session.json(report)?,
    }
    write_picture(report, svg, session)
}

pub fn write_picture(
    report: &SearchReport<impl Finding>,
    svg: Option<Output>,
    session: &mut Session,
) -> Result {
    if let Some(output) = svg
        && let Some(picture) = report.svg()
    {
        output.write(picture.as_bytes(), session)?;
    }
    Ok(report.status())
}
