//! `puzzles tiles generate`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::Args;
use clap::builder::BoolishValueParser;
use puzzles::command::InputError;
use puzzles::tiles::commands::{GenerateOptions, NewBorder};
use puzzles::tiles::{BoardShape, Matching, Shape, Size, Usage};

use super::print::SheetArgs;
use crate::exit::{Result, remark};
use crate::options::Format;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  puzzles tiles generate --size 4x4 --match halves --unique --svg sheet.svg > new.txt
  puzzles tiles generate --board 'hexagon 2' --shape triangle --border 0
  puzzles tiles generate --pairs sums.csv --shape triangle --svg sheet.svg --key key.svg > sums.txt";

/// Make a new puzzle and print it as a tile file
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// A rectangle of squares [default: 3x3]
    #[arg(long, value_name = "COLUMNSxROWS")]
    size: Option<Size>,
    /// Any other board: 'triangle N', 'hexagon N', or a drawing such as '.x./xxx/.x.'
    #[arg(long)]
    board: Option<BoardShape>,
    /// The shape of the tiles [default: that of the board]
    #[arg(long, value_name = "triangle|square|hexagon")]
    shape: Option<Shape>,
    /// Whether opposite sides of the rectangle touch [default: no]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    wrap: Option<bool>,
    /// How many labels, or how many pairs of halves [default: enough for few solutions]
    #[arg(long, value_name = "N")]
    labels: Option<NonZeroU16>,
    /// Which labels meet: same, halves, or pairs such as '1=1 2=3' [default: same]
    #[arg(long = "match", value_name = "RULE", allow_hyphen_values = true)]
    matching: Option<String>,
    /// Whether tiles may be turned [default: yes]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    rotate: Option<bool>,
    /// Whether tiles may be turned over [default: no]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    flip: Option<bool>,
    /// Give each tile a second face
    #[arg(long)]
    two_faced: bool,
    /// What the outer edges show: anything, 0, or a label for each outer side [default: none]
    #[arg(long, value_name = "none|0|labels")]
    border: Option<NewBorder>,
    /// Each tile once, at most once, or as often as wanted [default: all]
    #[arg(long = "use", value_name = "all|some|any")]
    usage: Option<Usage>,
    /// How many tiles are left over [default with --use some: a quarter of the cells]
    #[arg(long, value_name = "N")]
    spare: Option<usize>,
    /// How many cells stay empty
    #[arg(long, value_name = "N", default_value_t = 0)]
    missing: usize,
    /// Make one with only one distinct solution
    #[arg(long)]
    unique: bool,
    /// Look for a unique one that is hard for a person
    #[arg(long)]
    hard: bool,
    /// Put each question and answer of this CSV file on one joint [default board: the smallest]
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// The same seed gives the same puzzle [default: a new one, which the file names]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    sheet: SheetArgs,
}

impl Generate {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = GenerateOptions::default();
        (options.size, options.board, options.shape) = (self.size, self.board, self.shape);
        (options.wrap, options.rotate, options.flip) = (self.wrap, self.rotate, self.flip);
        (options.labels, options.border) = (self.labels, self.border);
        (options.usage, options.spare, options.missing) = (self.usage, self.spare, self.missing);
        (options.two_faced, options.unique) = (self.two_faced, self.unique);
        let matching = self
            .matching
            .as_deref()
            .map(str::parse::<Matching>)
            .transpose();
        options.matching = matching.map_err(|error| InputError::new(error).in_option("match"))?;
        options.seed = self.seed;
        (options.svg, options.key) = (self.sheet.svg.is_some(), self.sheet.key.is_some());
        (options.paper, options.tile_size) = (self.sheet.paper, self.sheet.tile_size);
        (options.title, options.hard) = (self.sheet.title.clone(), self.hard);
        let pairs = self.pairs.map(|path| session.read(&path)).transpose()?;
        options.pairs = pairs.map(|source| source.text);
        let files = self.sheet.files(session)?;

        let report = options.run(&session.budget())?;
        let status = session.print(&report)?;
        if session.options.format == Format::Text {
            report.remark().into_iter().for_each(remark);
        }
        files.write(&report.printout, session)?;
        Ok(status)
    }
}
