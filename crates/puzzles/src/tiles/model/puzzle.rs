//! A puzzle that is known to be well formed, which is all that the searches need.

use std::sync::Arc;

use num_bigint::BigUint;

use super::alphabet::{Alphabet, Matching};
use super::arrangements::Arrangements;
use super::border::Border;
use super::border_finder::BorderFinder;
use super::error::{PlacementError, PuzzleError};
use super::inventory::{Inventory, Usage};
use super::limits;
use super::names::tally;
use super::origin::Origin;
use super::piece::{Face, Piece, Placement};
use super::shape::{Shape, Side};
use super::size::Size;
use super::symmetry::Symmetry;
use super::tile::{Label, Tile};
use super::topology::Topology;

/// An edge-matching puzzle: a board, some tiles, and the rules for laying them.
///
/// ```
/// use puzzles::tiles::{Matching, Puzzle, Size};
///
/// let puzzle = Puzzle::builder()
///     .size(Size::new(2, 1))
///     .matching(Matching::Halves)
///     .tile(["0", "cat/head", "0", "0"])
///     .tile(["0", "0", "0", "cat/tail"])
///     .build()?;
/// assert_eq!(puzzle.arrangements(), 32u8.into());
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) alphabet: Arc<Alphabet>,
    pub(super) topology: Topology,
    pub(super) inventory: Inventory,
    pub(super) border: Border,
    pub(super) missing: usize,
    pub(super) placements: Vec<Placement>,
    pub(crate) origin: Origin,
}

impl Puzzle {
    /// The most tiles in a puzzle, and the most cells unless tiles are reused.
    pub const MAX_TILES: usize = limits::MAX_TILES;

    /// The most cells where tiles are reused.
    pub const MAX_CELLS: usize = limits::MAX_CELLS;

    /// The most characters in the name of a label.
    pub const MAX_LABEL_LENGTH: usize = limits::MAX_LABEL_LENGTH;

    /// What was guessed when it was read from text, each as a line such as `match: halves`.
    pub fn guesses(&self) -> &[String] {
        &self.origin.guesses
    }

    /// The cells of the board.
    #[inline]
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The shape of the tiles and the cells.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.topology.shape()
    }

    /// The columns and rows of the board's drawing.
    #[inline]
    pub fn size(&self) -> Size {
        self.topology.size()
    }

    /// The tiles with all their faces.
    #[inline]
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// The fronts of the tiles, not turned, in the order in which they were given.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        self.inventory.tiles()
    }

    /// Whether tiles may be turned.
    #[inline]
    pub fn rotates(&self) -> bool {
        self.inventory.rotates
    }

    /// Whether tiles may be turned over, to show their mirror image.
    #[inline]
    pub fn flips(&self) -> bool {
        self.inventory.flips
    }

    /// Whether some tile can lie with its back up, as a mirror image or as a face of its own.
    #[inline]
    pub fn has_two_faces(&self) -> bool {
        self.flips() || self.inventory.has_backs()
    }

    /// How often each tile is used.
    #[inline]
    pub fn usage(&self) -> Usage {
        self.inventory.usage
    }

    /// How many cells stay empty. An empty cell meets anything.
    #[inline]
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// What a face of a tile shows before it is turned, if that face may be up.
    #[inline]
    pub fn face(&self, tile: usize, face: Face) -> Option<Tile> {
        self.inventory.face(tile, face)
    }

    /// Each tile in each way in which it may lie.
    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = Piece> + Clone {
        (0..self.tiles().len()).flat_map(|tile| self.pieces_of(tile))
    }

    /// The ways in which a tile may lie, whether or not they look different.
    #[inline]
    pub fn pieces_of(&self, tile: usize) -> impl DoubleEndedIterator<Item = Piece> + Clone + use<> {
        self.inventory.pieces_of(tile)
    }

    /// The ways in which a placed tile may lie.
    #[inline]
    pub fn pieces_for(
        &self,
        placed: Placement,
    ) -> impl DoubleEndedIterator<Item = Piece> + Clone + use<> {
        (self.pieces_of(placed.tile)).filter(move |&piece| placed.allows(piece))
    }

    /// The edges that one of this puzzle's pieces shows.
    ///
    /// # Panics
    ///
    /// If the puzzle has no such tile or face.
    #[inline]
    pub fn shown(&self, piece: Piece) -> Tile {
        let face = self.face(piece.tile, piece.face);
        face.expect("the piece is this puzzle's")
            .turned(piece.turns)
    }

    /// Whether the outer edges must show given labels.
    #[inline]
    pub fn has_border(&self) -> bool {
        self.border != Border::Open
    }

    /// The label that every outer edge must show, if it is the same all round. Inside, it is a
    /// label like any other.
    #[inline]
    pub fn border(&self) -> Option<Label> {
        match self.border {
            Border::Uniform(label) => Some(label),
            _ => None,
        }
    }

    /// The label for each of [`Topology::outside`], if they are given and not all the same.
    pub fn frame(&self) -> Option<impl ExactSizeIterator<Item = Label> + Clone> {
        match &self.border {
            Border::Frame(sides) => Some(sides.iter().map(|&(_, label)| label)),
            _ => None,
        }
    }

    /// The labels of the border, each at least once.
    pub fn border_labels(&self) -> impl Iterator<Item = Label> {
        self.frame().into_iter().flatten().chain(self.border())
    }

    /// The label that a side of a cell must show, if it is outside and there is a border.
    #[inline]
    pub fn border_at(&self, cell: usize, side: Side) -> Option<Label> {
        self.border.at(&self.topology, cell, side)
    }

    /// Whether `tile`, as it is turned, shows the border on each outer side of `cell`.
    #[inline]
    pub fn keeps_border(&self, tile: Tile, cell: usize) -> bool {
        let keeps = |side| (self.border_at(cell, side)).is_none_or(|it| it == tile.edge(side));
        !self.has_border() || self.shape().sides().all(keeps)
    }

    /// The group of motions whose images of a board are not distinct from it: turns if the tiles
    /// turn, mirror images if they flip, and shifts if the board wraps, as far as these keep the
    /// border. Placed tiles make no difference. The identity comes first.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + Clone {
        let frame: &[_] = match &self.border {
            Border::Frame(sides) => sides,
            _ => &[],
        };
        let keeps_frame = |symmetry: &Symmetry| {
            frame.iter().all(|&((cell, side), label)| {
                let (image, orientation) = symmetry.apply(&self.topology, cell);
                self.border_at(image, orientation.side(self.shape(), side)) == Some(label)
            })
        };
        Symmetry::all(&self.topology, self.rotates(), self.flips()).filter(keeps_frame)
    }

    /// The tiles that are placed in advance. No two share a cell, nor a tile unless tiles
    /// are reused.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The cell of one of this puzzle's placements.
    ///
    /// # Panics
    ///
    /// If the board has no cell there.
    #[inline]
    pub fn cell_of(&self, placed: Placement) -> usize {
        let cell = self.topology.cell_at(placed.row, placed.column);
        cell.expect("a placement is on the board")
    }

    /// The rule that says which labels meet.
    pub fn matching(&self) -> &Matching {
        &self.alphabet.matching
    }

    /// All labels, in the order of their indices.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Label> + Clone + use<> {
        (0..self.alphabet.names.len()).map(Label::new)
    }

    /// The label with exactly this name.
    pub fn label(&self, name: &str) -> Option<Label> {
        self.alphabet.names.get_index_of(name).map(Label::new)
    }

    /// The name of one of this puzzle's labels.
    ///
    /// # Panics
    ///
    /// It may for a label of another puzzle, as may [`Self::partners`] and [`Self::meets`].
    pub fn name(&self, label: Label) -> &str {
        &self.alphabet.names[label.index()]
    }

    /// The labels that may touch `label`, in ascending order. There is usually one, but there may
    /// be none or several.
    #[inline]
    pub fn partners(&self, label: Label) -> &[Label] {
        &self.alphabet.partners[label.index()]
    }

    /// Whether two labels may touch. The order makes no difference.
    #[inline]
    pub fn meets(&self, one: Label, other: Label) -> bool {
        self.partners(one).binary_search(&other).is_ok()
    }

    /// For each label, how many edges show it on the faces that were given.
    pub(crate) fn label_counts(&self) -> Vec<usize> {
        let mut counts = tally(self.tiles(), self.labels().len());
        let backs = self.inventory.backs.iter().flatten();
        (backs.flat_map(|back| back.labels())).for_each(|label| counts[label.index()] += 1);
        counts
    }

    /// The search for labels that make a frame of the tiles' fronts.
    pub(crate) fn border_finder(&self) -> BorderFinder<'_> {
        BorderFinder {
            tiles: self.tiles(),
            labels: self.labels().len(),
            board: &self.topology,
            rotate: self.rotates(),
            usage: self.usage(),
            missing: self.missing,
        }
    }

    /// In how many ways the tiles can be laid, whether or not their edges meet. Placed tiles stay
    /// where they are. With reused tiles it can have millions of digits, which take minutes.
    pub fn arrangements(&self) -> BigUint {
        self.choices().exact()
    }

    /// The common logarithm of [`Self::arrangements`], which is quick at any size.
    pub fn arrangements_log10(&self) -> f64 {
        self.choices().log10()
    }

    fn choices(&self) -> Arrangements {
        let cells = self.topology.cells();
        Arrangements::new(&self.inventory, cells, self.missing, &self.placements)
    }

    /// The same puzzle with these tiles placed, and no others.
    pub fn with_placements(mut self, placements: Vec<Placement>) -> Result<Self, PuzzleError> {
        // A board may have millions of cells, so they get no marks unless a tile is placed.
        let marks = |length| vec![false; if placements.is_empty() { 0 } else { length }];
        let (mut used, mut filled) = (marks(self.tiles().len()), marks(self.topology.cells()));
        let taken = |mark: &mut bool| std::mem::replace(mark, true);
        for (earlier, &placed) in placements.iter().enumerate() {
            let fault = match self.topology.cell_at(placed.row, placed.column) {
                _ if placed.tile >= used.len() => PlacementError::NoTile,
                None => PlacementError::NoCell,
                _ if placed.turns >= Some(self.shape().turns()) => {
                    PlacementError::Turns(self.shape())
                }
                _ if placed.turns > Some(0) && !self.rotates() => PlacementError::Upright,
                _ if self.pieces_for(placed).next().is_none() => PlacementError::OneFace,
                _ if taken(&mut used[placed.tile]) && self.usage() != Usage::Any => {
                    PlacementError::TileTaken
                }
                Some(cell) if taken(&mut filled[cell]) => PlacementError::CellTaken,
                _ if earlier == Self::MAX_TILES => PlacementError::TooMany,
                _ if earlier + self.missing == filled.len() => PlacementError::StaysEmpty,
                Some(_) => continue,
            };
            return Err(PuzzleError::Placement(placed, fault));
        }
        self.placements = placements;
        Ok(self)
    }

    /// The same puzzle with other labels on a face that was given.
    pub(crate) fn with_face(mut self, tile: usize, face: Face, labels: Tile) -> Self {
        self.inventory.set(tile, face, labels);
        self
    }

    /// The same tiles, which must be reused, on a board with no border, placed tile or empty cell.
    pub(crate) fn on_board(&self, topology: Topology) -> Self {
        Self {
            topology,
            border: Border::Open,
            missing: 0,
            placements: Vec::new(),
            ..self.clone()
        }
    }

    /// The same puzzle with every face that was given changed.
    pub(crate) fn with_faces(mut self, change: impl Fn(Tile) -> Tile) -> Self {
        let Inventory { fronts, backs, .. } = &mut self.inventory;
        let faces = fronts.iter_mut().chain(backs.iter_mut().flatten());
        faces.for_each(|face| *face = change(*face));
        self
    }

    /// The same puzzle with one label all round, or with no border. The board must not wrap.
    pub(crate) fn with_border(mut self, label: Option<Label>) -> Self {
        self.border = label.map_or(Border::Open, Border::Uniform);
        self
    }
}
