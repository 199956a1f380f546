//! What a file says, before its words become labels and anything is guessed about the puzzle.

use smallvec::SmallVec;

use super::note::Note;
use super::settings::Settings;

/// The cells of a line, each a slice of the text with its quotes.
pub(super) type Cells<'a> = SmallVec<[&'a str; 6]>;

/// The edges of a tile, in the order of its line.
#[derive(Debug)]
pub(super) struct Faces<'a> {
    pub front: Cells<'a>,
    pub back: Option<Box<Cells<'a>>>,
}

/// The strict grammar and the importer both give one of these.
#[derive(Debug, Default)]
pub(super) struct Document<'a> {
    /// The caller's settings over the file's.
    pub settings: Settings,
    pub tiles: Vec<Faces<'a>>,
    pub notes: Vec<Note>,
}
