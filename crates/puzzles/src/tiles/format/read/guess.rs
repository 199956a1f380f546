//! The settings that a file leaves out, guessed from its tiles.

use crate::tiles::model::alphabet::tally;
use crate::tiles::model::frame::Frames;
use crate::tiles::model::halves::{BLANK, Halves, Notation};
use crate::tiles::{Builder, Label, Matching, Size};

/// The label that makes exactly a frame. Where several do, only `0` is sure to be meant.
pub(super) fn border(tiles: &Builder, size: Size, rotate: bool) -> Option<String> {
    let frames = Frames {
        tiles: &tiles.tiles,
        labels: tiles.names.len(),
        board: &size.into(),
        rotate,
    };
    let name = |label: Label| &*tiles.names[label.index()];
    match frames.within(0).map(name).collect::<Vec<_>>()[..] {
        [only] => Some(only.into()),
        ref several => several.contains(&BLANK).then(|| BLANK.into()),
    }
}

/// Halves, if enough labels are written as halves for that to be no slip.
pub(super) fn matching(tiles: &Builder, border: Option<&str>) -> Matching {
    let names = &tiles.names;
    let mut counts = tally(&tiles.tiles, names.len());
    // A border of `-1` is not the other half of `1`.
    if let Some(border) = border.and_then(|border| names.get_index_of(border)) {
        counts[border] = 0;
    }
    let halves = Halves {
        names,
        counts: &counts,
    };
    let edges = halves.pictured_edges().max(1);
    let written = |notation| 3 * halves.paired_edges(notation) >= edges;
    if Notation::PLAIN.into_iter().any(written) {
        Matching::Halves
    } else {
        Matching::Same
    }
}
