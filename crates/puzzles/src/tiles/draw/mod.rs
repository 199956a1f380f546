//! Pictures of a board, for the terminal and as SVG, and sheets of tiles to cut out. Each shows
//! every tile's number and turns and every label as text, so that colour is never the only cue.
//!
//! A `scene` says what each cell shows. `terminal` paints that on a `canvas` of characters, and
//! `svg` draws it, in the colours of the `palette`.

mod canvas;
mod palette;
mod picture;
mod scene;
mod sheet;
mod svg;
mod terminal;

pub use picture::Picture;
pub use sheet::Sheet;
