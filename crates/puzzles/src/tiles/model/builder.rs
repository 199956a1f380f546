//! The one way to a [`Puzzle`], and the checks on that way.

use std::borrow::Cow;
use std::sync::Arc;

use super::alphabet::{Alphabet, Matching};
use super::border::Border;
use super::border_finder::BorderFinder;
use super::error::PuzzleError;
use super::inventory::{Inventory, Usage};
use super::limits::{MAX_CELLS, MAX_LABEL_LENGTH, MAX_LABELS, MAX_TILES};
use super::names::{Names, intern};
use super::outline::Outline;
use super::piece::Placement;
use super::puzzle::Puzzle;
use super::shape::Shape;
use super::size::Size;
use super::tile::{Label, Tile};
use super::topology::Topology;

/// Collects tiles and settings. It guesses nothing: unless told otherwise, the board is the square,
/// triangle or hexagon that takes the tiles, each is used once, equal labels meet, tiles turn and
/// there is no border.
///
/// ```
/// use puzzles::tiles::{Puzzle, Shape, Topology, Usage};
///
/// let puzzle = Puzzle::builder()
///     .board(Topology::hexagon(Shape::Triangle, 1)?)
///     .usage(Usage::Any)
///     .tiles([["sea", "sea", "land"], ["land", "land", "land"]])
///     .build()?;
/// assert_eq!(puzzle.symmetries().count(), 6);
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    pub(crate) names: Names,
    pub(crate) tiles: Vec<Tile>,
    /// The second faces. It ends with the last tile that has one.
    pub(crate) backs: Vec<Option<Tile>>,
    /// Why a tile could not be added. No more are added then.
    error: Option<PuzzleError>,
    size: Option<Size>,
    board: Option<Topology>,
    wrap: bool,
    matching: Matching,
    upright: bool,
    flip: bool,
    usage: Usage,
    missing: usize,
    border: Vec<String>,
    placements: Vec<Placement>,
}

impl Puzzle {
    /// Starts a puzzle in code.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl Builder {
    /// Adds a tile with three, four or six labels, clockwise from its first side.
    pub fn tile(mut self, edges: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.add_tile(edges);
        self
    }

    /// Like [`Self::tile`], without the cost of moving the builder.
    pub(crate) fn add_tile(&mut self, edges: impl IntoIterator<Item: AsRef<str>>) {
        let front = self.face(self.tiles.len(), edges);
        self.tiles.extend(front);
    }

    /// Adds several tiles, whose labels may be numbers or anything else that prints.
    pub fn tiles(self, tiles: impl IntoIterator<Item: IntoIterator<Item: ToString>>) -> Self {
        tiles.into_iter().fold(self, |builder, edges| {
            builder.tile(edges.into_iter().map(|label| label.to_string()))
        })
    }

    /// Adds a tile with two faces, either of which may be up.
    pub fn two_faced(
        self,
        front: impl IntoIterator<Item: AsRef<str>>,
        back: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        let tile = self.tiles.len();
        let mut builder = self.tile(front);
        let back = builder.face(tile, back);
        builder.backs.resize(tile, None);
        builder.backs.push(back);
        builder
    }

    fn face(&mut self, tile: usize, edges: impl IntoIterator<Item: AsRef<str>>) -> Option<Tile> {
        if self.error.is_some() {
            return None;
        }
        let (mut labels, mut count) = ([Label::new(0); Shape::MAX_EDGES], 0);
        for name in edges {
            if let Some(label) = labels.get_mut(count) {
                *label = intern(&mut self.names, name.as_ref());
            }
            count += 1;
        }
        let fits = |&shape: &Shape| self.tiles.first().is_none_or(|it| it.shape() == shape);
        self.error = Some(match Shape::of(count).filter(fits) {
            _ if tile >= MAX_TILES => PuzzleError::TooLarge,
            _ if self.names.len() > MAX_LABELS => PuzzleError::TooManyLabels,
            None => PuzzleError::Edges { tile, edges: count },
            Some(shape) => return Some(Tile::from_fn(shape, |side| labels[side.index()])),
        });
        None
    }

    /// Makes the board a rectangle of squares.
    pub fn size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// Sets the board, which may have any outline.
    pub fn board(mut self, board: Topology) -> Self {
        self.board = Some(board);
        self
    }

    /// Sets whether the opposite sides of a rectangle touch.
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.wrap = wrap;
        self
    }

    /// Sets which labels meet.
    pub fn matching(mut self, matching: Matching) -> Self {
        self.matching = matching;
        self
    }

    /// Sets whether tiles may be turned.
    pub fn rotate(mut self, rotate: bool) -> Self {
        self.upright = !rotate;
        self
    }

    /// Sets whether tiles may be turned over, to show their mirror image.
    pub fn flip(mut self, flip: bool) -> Self {
        self.flip = flip;
        self
    }

    /// Sets how often each tile is used.
    pub fn usage(mut self, usage: Usage) -> Self {
        self.usage = usage;
        self
    }

    /// Sets how many cells stay empty.
    pub fn missing(mut self, cells: usize) -> Self {
        self.missing = cells;
        self
    }

    /// Sets the label that every outer edge must show.
    pub fn border(mut self, label: impl Into<String>) -> Self {
        self.border = vec![label.into()];
        self
    }

    /// Sets a border with a label for each of [`Topology::outside`].
    pub fn frame(mut self, labels: impl IntoIterator<Item: ToString>) -> Self {
        self.border = labels.into_iter().map(|label| label.to_string()).collect();
        self
    }

    /// Places a tile in advance.
    pub fn place(mut self, placement: Placement) -> Self {
        self.placements.push(placement);
        self
    }

    /// The same with other names for the tiles' labels, some of which may become one.
    pub(crate) fn renamed(&self, rename: impl Fn(&str) -> Cow<'_, str>) -> Self {
        let mut names = Names::default();
        let labels = self
            .names
            .iter()
            .map(|old| intern(&mut names, &rename(old)));
        let labels: Vec<_> = labels.collect();
        let face = |old: &Tile| Tile::from_fn(old.shape(), |side| labels[old.edge(side).index()]);
        Self {
            names,
            tiles: self.tiles.iter().map(face).collect(),
            backs: self.backs.iter().map(|it| it.as_ref().map(face)).collect(),
            ..self.clone()
        }
    }

    /// The board that was given, or else the named one that takes the tiles, if the tiles fit it.
    pub(crate) fn topology(&self) -> Result<Topology, PuzzleError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let (tiles, missing) = (self.tiles.len(), self.missing);
        let shape = self.tiles.first().ok_or(PuzzleError::NoTiles)?.shape();
        let board = match (self.size, &self.board) {
            (Some(size), Some(board)) if board.outline() != Outline::Rectangle(size) => {
                return Err(PuzzleError::SizeAndBoard);
            }
            (_, Some(board)) => board.clone(),
            (Some(size), None) => size.into(),
            (None, None) if missing > MAX_TILES => return Err(PuzzleError::TooLarge),
            (None, None) => {
                let mut named = Outline::all_with(shape, tiles + missing);
                let only = named.next().filter(|_| named.next().is_none());
                let none = PuzzleError::NoBoard {
                    shape,
                    tiles,
                    missing,
                };
                Topology::named(shape, only.ok_or(none)?)?
            }
        };
        let (cells, outline) = (board.cells(), board.outline());
        let takes = cells.saturating_sub(missing);
        Err(match self.usage {
            _ if board.shape() != shape => PuzzleError::WrongShape { shape, outline },
            _ if cells == 0 => PuzzleError::NoCells,
            Usage::Any if cells > MAX_CELLS => PuzzleError::TooManyCells,
            Usage::All | Usage::Some if cells > MAX_TILES => PuzzleError::TooLarge,
            _ if takes == 0 => PuzzleError::AllMissing { missing, cells },
            usage
                if tiles < takes && usage != Usage::Any || tiles > takes && usage == Usage::All =>
            {
                PuzzleError::WrongCount {
                    outline,
                    cells,
                    missing,
                    tiles,
                }
            }
            _ if self.wrap => return board.wrapped(),
            _ => return Ok(board),
        })
    }

    /// The search for a label that is the border of these tiles on `board`.
    pub(crate) fn border_finder<'a>(
        &'a self,
        board: &'a Topology,
        rotate: bool,
    ) -> BorderFinder<'a> {
        BorderFinder {
            tiles: &self.tiles,
            labels: self.names.len(),
            board,
            rotate,
            usage: self.usage,
            missing: self.missing,
        }
    }

    /// Checks that all this makes a puzzle.
    pub fn build(mut self) -> Result<Puzzle, PuzzleError> {
        let topology = self.topology()?;
        if let Some(tile) = self
            .backs
            .iter()
            .position(|back| self.flip && back.is_some())
        {
            return Err(PuzzleError::FlipsTwoFaces(tile));
        }
        let mut border = Vec::with_capacity(self.border.len());
        for name in &self.border {
            border.push(intern(&mut self.names, name));
            if self.names.len() > MAX_LABELS {
                return Err(PuzzleError::TooManyLabels);
            }
        }
        self.names.iter().try_for_each(|name| check_name(name))?;
        if let Matching::Pairs(pairs) = &self.matching {
            pairs.first().ok_or(PuzzleError::NoPairs)?;
            (pairs.iter()).try_for_each(|(one, other)| check_name(one).and(check_name(other)))?;
        }
        let faces = self.tiles.iter().chain(self.backs.iter().flatten());
        let puzzle = Puzzle {
            alphabet: Arc::new(Alphabet::new(self.names, self.matching, faces)),
            border: Border::new(&topology, &border)?,
            topology,
            inventory: Inventory {
                fronts: self.tiles,
                backs: self.backs,
                usage: self.usage,
                rotates: !self.upright,
                flips: self.flip,
            },
            missing: self.missing,
            placements: Vec::new(),
            origin: Default::default(),
        };
        puzzle.with_placements(self.placements)
    }
}

/// Checks that a label may have this name.
fn check_name(name: &str) -> Result<(), PuzzleError> {
    match name.len() {
        0 => Err(PuzzleError::EmptyLabel),
        bytes if bytes > MAX_LABEL_LENGTH && name.chars().count() > MAX_LABEL_LENGTH => {
            Err(PuzzleError::LongLabel(name.into()))
        }
        _ => Ok(()),
    }
}
