//! The names of the settings.

use std::fmt;

/// The name of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// `size: 4x6`, a rectangle of squares, columns by rows.
    Size,
    /// `board: triangle 3`, `board: hexagon 2` or `board: .x./xxx/.x.`.
    Board,
    /// `wrap: yes`, where opposite sides of a rectangle touch.
    Wrap,
    /// `use: all`, `use: some` or `use: any`.
    Use,
    /// `missing: 1`, the number of cells that stay empty.
    Missing,
    /// `match: same`, `match: halves` or `match: 1=1 2=3`.
    Match,
    /// `rotate: yes` or `rotate: no`.
    Rotate,
    /// `flip: yes`, where a tile may be turned over.
    Flip,
    /// `border: 0`, `border: none`, or a label for each outer side.
    Border,
    /// `order: NSWE`, the order of the edges on each line.
    Order,
    /// `case: matters` or `case: ignored`, for the letters of labels.
    Case,
    /// `place: 5 at 2,3` or `place: 5 at 2,3 turns 1`. `none` drops all earlier placements.
    Place,
    /// A link to the e2.bucas.name viewer, whose tiles are placed.
    Link,
}

impl Setting {
    /// All settings, in the order in which a file is written.
    pub const ALL: &[Self] = &[
        Self::Size,
        Self::Board,
        Self::Wrap,
        Self::Use,
        Self::Missing,
        Self::Match,
        Self::Rotate,
        Self::Flip,
        Self::Border,
        Self::Order,
        Self::Case,
        Self::Place,
        Self::Link,
    ];

    /// The setting with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|setting| name.eq_ignore_ascii_case(setting.name()))
    }

    /// Its name in a file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "size",
            Self::Board => "board",
            Self::Wrap => "wrap",
            Self::Use => "use",
            Self::Missing => "missing",
            Self::Match => "match",
            Self::Rotate => "rotate",
            Self::Flip => "flip",
            Self::Border => "border",
            Self::Order => "order",
            Self::Case => "case",
            Self::Place => "place",
            Self::Link => "link",
        }
    }

    /// The values that it takes, in words.
    pub(super) fn values(self) -> &'static str {
        match self {
            Self::Size => "columns and rows, such as `4x6`",
            Self::Board => {
                "`triangle N`, `hexagon N`, or a drawing such as `.x./xxx/.x.` or `.^./^v^`; \
                 a rectangle is a `size`"
            }
            Self::Wrap | Self::Rotate | Self::Flip => "`yes` or `no`",
            Self::Use => "`all`, `some` or `any`",
            Self::Missing => "the number of cells that stay empty",
            Self::Match => "`same`, `halves`, or pairs such as `1=1 2=3`",
            Self::Border => "`none`, one label, or a label for each outer side",
            Self::Order => "each of the letters N, E, S and W once, or `clockwise`",
            Self::Case => "`matters` or `ignored`",
            Self::Place => {
                "`5 at 2,3`, perhaps with `turns 1` and `face 2`, counting tiles, rows and \
                 columns from 1"
            }
            Self::Link => "a link to the e2.bucas.name viewer",
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
