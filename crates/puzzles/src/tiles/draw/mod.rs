//! Pictures of a board, for the terminal and as SVG. Each shows every tile's number and turns and
//! every label as text, so that colour is never the only cue.
//!
//! A `scene` says what each cell shows. `terminal` paints that on a `canvas` of characters, and
//! `svg` draws it, in the colours of the `palette`.

mod canvas;
mod measures;
mod palette;
mod parts;
mod picture;
mod scene;
mod svg;
mod terminal;

pub(crate) use measures::Measures;
pub(crate) use palette::colours;
pub use parts::Parts;
pub use picture::Picture;
pub(crate) use scene::number;
