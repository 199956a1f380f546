//! Links to Jef Bucas's Eternity II viewer, e2.bucas.name. The board is in the link:
//!
//! | Field | Holds |
//! |---|---|
//! | `board_w`, `board_h` | The columns and rows |
//! | `board_edges` | Four letters for each cell, clockwise from the top; `aaaa` is an empty cell |
//! | `board_pieces` | Three digits for each cell: the number of its tile, from 1 or from 0 |
//! | `motifs_order` | Which picture each letter stands for, if not the usual one |

mod decode;
pub(super) mod find;
mod letters;
mod write;

use self::decode::{Decoded, Filled, place, search};
use self::letters::{GREY, is_motifs_order, own_keys, reordered};
use super::error::FormatError;
use super::order::Order;
use super::settings::Settings;
use super::values::Border;
use super::words::number;
use crate::sorting::ColdSort;
use crate::tiles::model::{
    Builder, Matching, Outline, Piece, Placement, Puzzle, PuzzleError, Size, Topology,
};

#[derive(Debug)]
pub(super) struct Link<'a> {
    size: Size,
    /// Each has the number that the link gives its tile, less the number of the first tile.
    cells: Vec<Filled>,
    motifs_order: Option<&'a str>,
}

impl<'a> Link<'a> {
    /// Reads a link, or the first one in a longer text.
    pub fn parse(text: &'a str) -> Result<Self, FormatError> {
        let text = find::find(text).unwrap_or(text);
        let field = |name: &str| {
            let mut fields = text.split(['#', '?', '&', ';']);
            let value = fields.find_map(|field| field.strip_prefix(name)?.strip_prefix('='))?;
            Some(value.trim_end_matches(|c: char| c.is_ascii_punctuation()))
        };
        let edges = field("board_edges").ok_or(FormatError::Link("it has no `board_edges`"))?;
        if edges.len() > 4 * Puzzle::MAX_TILES {
            return Err(PuzzleError::TooLarge.into());
        } else if !edges.bytes().all(|letter| letter.is_ascii_lowercase()) {
            return Err(FormatError::Link(
                "`board_edges` has something other than small letters",
            ));
        }
        let length = |name| field(name).map_or(Some((edges.len() / 4).isqrt()), number);
        let size = (length("board_w").zip(length("board_h")))
            .map(|(columns, rows)| Size::new(columns, rows))
            .filter(|size| size.area() > 0 && size.area().checked_mul(4) == Some(edges.len()))
            .ok_or(FormatError::Link(
                "it does not have four letters for each cell; was it cut short?",
            ))?;

        let numbers = field("board_pieces").unwrap_or_default();
        let cells = edges.as_bytes().as_chunks().0.iter().enumerate();
        let cells = cells.map(|(cell, letters)| Filled {
            cell,
            letters: letters.map(|letter| letter - b'a'),
            tile: numbers.get(3 * cell..3 * cell + 3).and_then(number),
        });
        let mut cells: Vec<_> = cells.filter(|cell| cell.letters != [GREY; 4]).collect();
        let first = cells.iter().map(|cell| cell.tile).min().flatten();
        for cell in &mut cells {
            cell.tile = first
                .zip(cell.tile)
                .map(|(first, tile)| tile - first.min(1));
        }
        Ok(Self {
            size,
            cells,
            motifs_order: field("motifs_order").filter(|name| is_motifs_order(name)),
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles of a full board. Adds the viewer's rules to `settings`.
    pub fn puzzle(&self, settings: &mut Settings) -> Result<Builder, FormatError> {
        if self.cells.len() < self.size.area() {
            return Err(FormatError::Link(
                "it has empty cells, so the tiles must be given too",
            ));
        }
        let board = Topology::from(self.size);
        let mut outside = board.outside();
        let is_framed = outside.all(|(cell, side)| self.cells[cell].letters[side.index()] == GREY);
        settings.matching.get_or_insert(Matching::Same);
        settings.order = Some(Order::NESW);
        settings.border.get_or_insert_with(|| match is_framed {
            true => Border::Label("a".into()),
            false => Border::None,
        });
        let cells = self.by_number().unwrap_or_else(|| self.cells.clone());
        let names = |cell: Filled| cell.letters.map(|letter| char::from(b'a' + letter));
        Ok(Builder::default().tiles(cells.into_iter().map(names)))
    }

    /// Where the link has the tiles of its own [`puzzle`](Self::puzzle), which it marks with what
    /// a link to another of its boards must keep.
    pub fn own_placements(&self, puzzle: &mut Puzzle) -> Vec<Placement> {
        let cells = self.by_number();
        puzzle.origin.unnumbered = cells.is_none();
        puzzle.origin.motifs_order = self.motifs_order.map(Into::into);
        let board = Topology::from(self.size);
        let place = |(tile, it): (_, &Filled)| Piece::new(tile, 0).placed(board.position(it.cell));
        let cells = cells.as_ref().unwrap_or(&self.cells);
        cells.iter().enumerate().map(place).collect()
    }

    /// The cells in the order of their tiles, if these are numbered with no gap or repeat.
    fn by_number(&self) -> Option<Vec<Filled>> {
        let mut cells = self.cells.clone();
        cells.cold_sort_by_key(|cell| cell.tile);
        let is_whole = (0..).zip(&cells).all(|(due, cell)| cell.tile == Some(due));
        is_whole.then_some(cells)
    }

    /// Where the link has the tiles of `puzzle`. Its numbers count only if they fit the tiles,
    /// since another program may number them in its own way.
    pub fn placements(&self, puzzle: &mut Puzzle) -> Result<Vec<Placement>, FormatError> {
        if puzzle.topology().outline() != Outline::Rectangle(self.size) {
            return Err(FormatError::Link(
                "its board has another size than the tiles'",
            ));
        }
        let unnumbered = self.cells.iter().map(|&cell| Filled { tile: None, ..cell });
        let unnumbered: Vec<_> = unnumbered.collect();
        let is_a_tile = |cell: &Filled| cell.tile.is_some_and(|tile| tile < puzzle.tiles().len());
        let numbered = self.cells.iter().all(is_a_tile).then_some(&self.cells);
        let readings = || numbered.into_iter().chain([&unnumbered]);
        let too_few =
            FormatError::Link("it has too few tiles to tell which label each letter stands for");
        for cells in readings() {
            let as_they_are = own_keys(puzzle).find_map(|key| place(puzzle, cells, &key));
            let as_pictures = own_keys(puzzle)
                .filter_map(|key| reordered(key, self.motifs_order?))
                .find_map(|key| place(puzzle, cells, &key));
            match (as_they_are, as_pictures) {
                (Some(one), Some(other)) if one != other => return Err(too_few),
                (_, Some(placements)) => return Ok(placements),
                (Some(placements), None) => {
                    puzzle.origin.motifs_order = self.motifs_order.map(Into::into);
                    return Ok(placements);
                }
                (None, None) => {}
            }
        }
        for cells in readings() {
            match search(puzzle, cells) {
                Decoded::Only(placements) => return Ok(placements),
                Decoded::Several => return Err(too_few),
                Decoded::Nothing => {}
            }
        }
        Err(FormatError::Link("its tiles are not those of the file"))
    }
}
