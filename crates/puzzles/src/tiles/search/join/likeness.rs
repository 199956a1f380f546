//! Cuts that must have the same count. If mirroring the tiles, giving them a half turn or swapping
//! some labels gives the same set of tiles again, it turns solutions into solutions. Of the cuts
//! that become one another in such ways, only the least is counted.

use std::cmp::Ordering;

use crate::tiles::search::route::Route;
use crate::tiles::search::stock::least;
use crate::tiles::search::symmetry::Turns;
use crate::tiles::search::wiring::Wiring;
use crate::tiles::{Label, Puzzle, Side, Size, Tile};

/// With more labels than this, no swaps of them are looked for.
const MAX_LABELS: usize = 7;

/// Whether to swap left with right, and top with bottom. Both together are a half turn.
#[derive(Clone, Copy, Debug)]
struct Flip(bool, bool);

impl Flip {
    const ALL: [Self; 4] = [
        Self(false, false),
        Self(true, false),
        Self(false, true),
        Self(true, true),
    ];

    fn side(self, side: Side) -> Side {
        match side {
            Side::East | Side::West if self.0 => side.opposite(),
            Side::North | Side::South if self.1 => side.opposite(),
            _ => side,
        }
    }

    fn cell(self, size: Size, cell: usize) -> usize {
        let (row, column) = size.position(cell);
        let flipped = |flip, at, length: usize| if flip { length - 1 - at } else { at };
        size.cell(
            flipped(self.1, row, size.rows),
            flipped(self.0, column, size.columns),
        )
    }
}

/// For one edge of a cut's image: the position of the edge that it comes from, and what each code
/// there becomes. A code with no image is in no solution.
type Origin = (usize, Vec<Option<u16>>);

/// A group of ways to turn cuts into cuts with the same count.
#[derive(Clone, Debug)]
pub struct Likenesses(Vec<Vec<Origin>>);

impl Likenesses {
    /// Those of the edges `cut` of a route.
    pub fn new(route: &Route, wiring: &Wiring, cut: &[usize]) -> Self {
        let (puzzle, case) = (route.region.puzzle, &route.region.case);
        let mut all = Vec::new();
        let single = puzzle
            .labels()
            .all(|label| puzzle.partners(label).len() <= 1);
        if single && case.fold == Turns::NONE && case.pins.iter().len() == 0 {
            let tiles = sorted(puzzle, puzzle.tiles().iter().copied());
            for swap in swaps(puzzle) {
                for flip in Flip::ALL {
                    let image = |tile: &Tile| {
                        Tile::new(&Side::ALL.map(|side| swap[tile.edge(flip.side(side)).index()]))
                    };
                    let exists = |tile| tiles.binary_search(&least(puzzle, image(tile))).is_ok();
                    if tiles.iter().all(exists) && sorted(puzzle, tiles.iter().map(image)) == tiles
                    {
                        all.extend(origins(route, wiring, cut, flip, &swap));
                    }
                }
            }
        }
        Self(all)
    }

    /// How many there are, with the one that changes nothing.
    pub fn count(&self) -> usize {
        self.0.len().max(1)
    }

    /// How many cuts this one is counted for, which is none if it is not the least of them.
    pub fn weight(&self, cut: &[u16]) -> usize {
        let mut alike = 0;
        for origins in &self.0 {
            let image = origins
                .iter()
                .map(|(position, codes)| codes[usize::from(cut[*position])]);
            match image.cmp(cut.iter().copied().map(Some)) {
                Ordering::Less => return 0,
                Ordering::Equal => alike += 1,
                Ordering::Greater => {}
            }
        }
        self.count() / alike.max(1)
    }
}

fn sorted(puzzle: &Puzzle, tiles: impl Iterator<Item = Tile>) -> Vec<Tile> {
    let mut tiles: Vec<_> = tiles.map(|tile| least(puzzle, tile)).collect();
    tiles.sort_unstable();
    tiles
}

/// Every renaming of the labels that keeps the border, and keeps what meets what.
fn swaps(puzzle: &Puzzle) -> Vec<Vec<Label>> {
    if puzzle.labels().len() > MAX_LABELS {
        return vec![puzzle.labels().collect()];
    }
    let is_border = |label| puzzle.border() == Some(label);
    puzzle.labels().fold(vec![Vec::new()], |starts, label| {
        let longer = starts.iter().flat_map(|start| {
            let unused = puzzle.labels().filter(|image| !start.contains(image));
            unused.map(|image| [&start[..], &[image]].concat())
        });
        let keeps_rules = |swap: &Vec<Label>| {
            let (image, mut known) = (swap[label.index()], puzzle.labels().zip(swap));
            is_border(label) == is_border(image)
                && known.all(|(other, &its)| puzzle.meets(label, other) == puzzle.meets(image, its))
        };
        longer.filter(keeps_rules).collect()
    })
}

/// What a flip and a swap do to a cut, if they leave it in the same place.
fn origins(
    route: &Route,
    wiring: &Wiring,
    cut: &[usize],
    flip: Flip,
    swap: &[Label],
) -> Option<Vec<Origin>> {
    let (puzzle, size) = (route.region.puzzle, route.region.puzzle.size());
    let edges = || cut.iter().map(|&edge| &wiring.edges[edge]);
    let origins = edges().map(|edge| {
        let (cell, side) = (
            flip.cell(size, route.place(edge.from)),
            flip.side(edge.side),
        );
        edges().enumerate().find_map(|(position, source)| {
            // An edge's code is for the label on its earlier side, and a flip may swap the sides.
            let same_way = (route.place(source.from), source.side) == (cell, side);
            let other_way = (route.place(source.to), source.side.opposite()) == (cell, side);
            let code = |&label: &Label| {
                let label = if same_way {
                    label
                } else {
                    *puzzle.partners(label).first()?
                };
                let code = edge.labels.binary_search(&swap[label.index()]);
                code.ok().map(|code| code as u16)
            };
            (same_way || other_way).then(|| (position, source.labels.iter().map(code).collect()))
        })
    });
    origins.collect()
}
