//! Sizes of paper, and lengths on it.

use std::str::FromStr;

/// The most pages of a sheet.
pub(super) const MAX_PAGES: usize = 1000;
/// The shortest edge that can be cut and read, in millimetres.
pub(super) const MIN_EDGE: f64 = 10.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// `a4`: 210 by 297 mm.
    #[default]
    A4,
    /// `letter`: 8.5 by 11 inches.
    Letter,
}

/// A length on paper, written as `50mm`, `5cm` or `2in`. A bare number is millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    /// The length in millimetres.
    pub millimetres: f64,
}

/// Why a sheet cannot be printed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// No paper has this name.
    #[error("the paper is `a4` or `letter`")]
    UnknownPaper,
    /// A text is not a length.
    #[error("a length is written as `50mm`, `5cm` or `2in`")]
    NotALength,
    /// The tiles are too small to cut, or too large for the paper.
    #[error("on this paper, an edge of these tiles can be {MIN_EDGE} to {0:.0} mm long")]
    TileSize(f64),
    /// The tiles need too many pages.
    #[error("the sheet is past the limit of {MAX_PAGES} pages; give a smaller tile size")]
    TooManyPages,
    /// The board has too many cells to be drawn on one page.
    #[error("a key is past the limit of {} cells", crate::tiles::Puzzle::MAX_TILES)]
    LargeKey,
}

impl Paper {
    /// Its width and height in millimetres.
    pub(super) fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
        }
    }
}

impl FromStr for Paper {
    type Err = SheetError;

    fn from_str(text: &str) -> Result<Self, SheetError> {
        match &*text.to_ascii_lowercase() {
            "a4" => Ok(Self::A4),
            "letter" => Ok(Self::Letter),
            _ => Err(SheetError::UnknownPaper),
        }
    }
}

impl FromStr for Length {
    type Err = SheetError;

    fn from_str(text: &str) -> Result<Self, SheetError> {
        let text = text.trim().to_ascii_lowercase();
        let units = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("", 1.0)];
        let millimetres = units.into_iter().find_map(|(unit, factor)| {
            Some(text.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? * factor)
        });
        let millimetres = millimetres.filter(|it| it.is_finite());
        millimetres
            .map(|millimetres| Self { millimetres })
            .ok_or(SheetError::NotALength)
    }
}
