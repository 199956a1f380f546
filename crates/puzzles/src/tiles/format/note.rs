//! What was guessed about the layout of a typed file.

use std::fmt;

use crate::text::excerpt;

/// A guess about the lines, columns or labels of a file. Guessed settings are listed apart, by
/// [`Reading::assumed`](super::Reading::assumed).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// This line, and this many more, were taken for text.
    Text(String, usize),
    /// This line was taken for the size.
    Size(String),
    /// This comment was taken for a header row.
    CommentedHeader(String),
    /// The first column, which no header names, was taken for the tiles' names.
    NamesFirst,
    /// The last column, which no header names, was taken for the tiles' numbers.
    NamesLast,
    /// The file calls its tiles something other than 1, 2, 3 and so on.
    Renumbered,
    /// Each tile is one word, which was cut into edges.
    Packed,
    /// Each two words were taken for one label.
    TwoWords,
    /// These two spellings of a number were taken for one label.
    OneNumber(String, String),
    /// These two spellings of a number are two labels, since one is in quotes.
    TwoNumbers(String, String),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(line, more) => match (excerpt(line), more) {
                (line, 0) => write!(f, "\"{line}\" is not a tile"),
                (line, 1) => write!(f, "\"{line}\" and 1 more line are not tiles"),
                (line, _) => write!(f, "\"{line}\" and {more} more lines are not tiles"),
            },
            Self::Size(line) => write!(f, "\"{}\" is the size", excerpt(line)),
            Self::CommentedHeader(line) => write!(f, "\"{}\" is a header row", excerpt(line)),
            Self::NamesFirst => f.write_str("the first column names the tiles"),
            Self::NamesLast => f.write_str("the last column numbers the tiles"),
            Self::Renumbered => {
                f.write_str("tiles are numbered from 1 in the order of their lines")
            }
            Self::Packed => f.write_str("each word is a whole tile"),
            Self::TwoWords => f.write_str("each two words are one label"),
            Self::OneNumber(one, other) => {
                write!(f, "{} and {} are one label", excerpt(one), excerpt(other))
            }
            Self::TwoNumbers(one, other) => {
                write!(f, "{} and {} are two labels", excerpt(one), excerpt(other))
            }
        }
    }
}
