//! The one way to a [`Puzzle`], and the checks on that way.

use std::sync::Arc;

use crate::text::excerpt;
use crate::tiles::model::alphabet::{Alphabet, Names, intern};
use crate::tiles::{Matching, Placement, Puzzle, Size, Tile};

/// Why some tiles and settings are not a puzzle. A puzzle with no solution is still valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// No tile was given.
    #[error("there are no tiles")]
    NoTiles,
    /// There are more tiles or cells than [`Puzzle::MAX_TILES`].
    #[error("the board is past the limit of {} tiles", Puzzle::MAX_TILES)]
    TooLarge,
    /// A label has no name.
    #[error("an edge has an empty label")]
    EmptyLabel,
    /// A label is longer than [`Puzzle::MAX_LABEL`].
    #[error("the label `{}` is past the limit of {} characters", excerpt(.0), Puzzle::MAX_LABEL)]
    LongLabel(String),
    /// No size was given, and this many tiles make no square.
    #[error("{0} tiles do not make a square: {advice}", advice = size_advice(*.0))]
    NotSquare(usize),
    /// There are more or fewer tiles than cells.
    #[error("a {size} board takes {} tiles, not {tiles}", size.cells())]
    WrongCount {
        /// The size that was given.
        size: Size,
        /// How many tiles there are.
        tiles: usize,
    },
    /// A placement, and what is wrong with it.
    #[error("cannot place {0}: {1}")]
    Placement(Placement, &'static str),
}

fn size_advice(tiles: usize) -> String {
    let side = tiles.isqrt();
    let rows = (1..=side)
        .rfind(|&rows| tiles.is_multiple_of(rows))
        .unwrap_or(1);
    let size = Size::new(tiles / rows, rows);
    let (below, above) = (side * side, (side + 1) * (side + 1));
    let nearest = if tiles - below < above - tiles {
        below
    } else {
        above
    };
    format!("check that there should not be {nearest}, or give the size, as in `size: {size}`")
}

/// Collects tiles and settings. It guesses nothing: unless told otherwise, the board is square,
/// equal labels meet, tiles turn and there is no border. See [`Puzzle`] for an example.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    pub(crate) names: Names,
    pub(crate) tiles: Vec<Tile>,
    size: Option<Size>,
    matching: Matching,
    upright: bool,
    border: Option<String>,
    placements: Vec<Placement>,
}

impl Builder {
    /// Adds a tile with these labels, clockwise from the top.
    pub fn tile(mut self, edges: [impl AsRef<str>; 4]) -> Self {
        // One tile past the limit is enough for `build` to refuse.
        if self.tiles.len() <= Puzzle::MAX_TILES {
            let edges = edges.map(|name| intern(&mut self.names, name.as_ref()));
            self.tiles.push(Tile(edges));
        }
        self
    }

    /// Adds several tiles, whose labels may be numbers or anything else that prints.
    pub fn tiles<L: ToString>(self, tiles: impl IntoIterator<Item = [L; 4]>) -> Self {
        let named = tiles
            .into_iter()
            .map(|edges| edges.map(|label| label.to_string()));
        named.fold(self, Self::tile)
    }

    /// Sets the size of the board.
    pub fn size(self, size: Size) -> Self {
        Self {
            size: Some(size),
            ..self
        }
    }

    /// Sets which labels meet.
    pub fn matching(self, matching: Matching) -> Self {
        Self { matching, ..self }
    }

    /// Sets whether tiles may be turned.
    pub fn rotate(self, rotate: bool) -> Self {
        Self {
            upright: !rotate,
            ..self
        }
    }

    /// Sets the label that every outer edge must show.
    pub fn border(self, label: impl Into<String>) -> Self {
        Self {
            border: Some(label.into()),
            ..self
        }
    }

    /// Places a tile in advance.
    pub fn place(mut self, placement: Placement) -> Self {
        self.placements.push(placement);
        self
    }

    /// Checks that all this makes a puzzle.
    pub fn build(mut self) -> Result<Puzzle, Invalid> {
        let size = fitting_size(self.size, self.tiles.len())?;
        let border = self.border.map(|name| intern(&mut self.names, &name));
        if self.names.contains("") {
            return Err(Invalid::EmptyLabel);
        }
        let too_long = |name: &&str| name.chars().nth(Puzzle::MAX_LABEL).is_some();
        if let Some(name) = self.names.iter().map(|name| &**name).find(too_long) {
            return Err(Invalid::LongLabel(name.into()));
        }
        let puzzle = Puzzle {
            alphabet: Arc::new(Alphabet::new(self.names, self.matching, &self.tiles)),
            tiles: self.tiles,
            size,
            rotate: !self.upright,
            border,
            placements: Vec::new(),
        };
        puzzle.with_placements(self.placements)
    }
}

/// The size of a board for this many tiles, which is square unless it is given.
pub(crate) fn fitting_size(given: Option<Size>, tiles: usize) -> Result<Size, Invalid> {
    let size = given.unwrap_or(Size::new(tiles.isqrt(), tiles.isqrt()));
    match given {
        _ if tiles.max(size.cells()) > Puzzle::MAX_TILES => Err(Invalid::TooLarge),
        _ if tiles == 0 => Err(Invalid::NoTiles),
        _ if tiles == size.cells() => Ok(size),
        Some(size) => Err(Invalid::WrongCount { size, tiles }),
        None => Err(Invalid::NotSquare(tiles)),
    }
}

impl Puzzle {
    /// The same puzzle with these tiles placed, and no others.
    pub fn with_placements(mut self, placements: Vec<Placement>) -> Result<Self, Invalid> {
        let cells = if placements.is_empty() {
            0
        } else {
            self.tiles.len()
        };
        let (mut used, mut filled) = (vec![false; cells], vec![false; cells]);
        let taken = |mark: &mut bool| std::mem::replace(mark, true);
        for &placed in &placements {
            let fault = if placed.tile >= cells {
                "there is no such tile"
            } else if placed.row >= self.size.rows || placed.column >= self.size.columns {
                "that row and column are not on the board"
            } else if placed.turns >= Some(4) {
                "a tile has 0 to 3 turns"
            } else if placed.turns > Some(0) && !self.rotate {
                "the tiles of this puzzle do not turn"
            } else if taken(&mut used[placed.tile]) {
                "that tile is already placed"
            } else if taken(&mut filled[self.size.cell(placed.row, placed.column)]) {
                "that cell already has a tile"
            } else {
                continue;
            };
            return Err(Invalid::Placement(placed, fault));
        }
        self.placements = placements;
        Ok(self)
    }
}
