//! Cuts that must have the same count. If moving the board, mirroring it or swapping some labels
//! gives the same set of tiles again, it turns solutions into solutions. Of the cuts that become
//! one another in such ways, only the least is counted.

use std::cmp::Ordering;

use crate::cast::narrow;
use crate::sorting::ColdSort;
use crate::tiles::compile::{Encoding, Route, faces_key};
use crate::tiles::model::{Face, Label, Puzzle, Symmetry, Tile};
use crate::tiles::tuning::join::MOST_SWAPPED_LABELS;

/// For one edge of a cut's image: the position of the edge that it comes from, and what each code
/// there becomes. A code with no image is in no solution.
type EdgeImage = (usize, Vec<Option<u32>>);

/// A group of ways to turn cuts into cuts with the same count.
#[derive(Clone, Debug)]
pub struct CutSymmetries(Vec<Vec<EdgeImage>>);

impl CutSymmetries {
    /// Those of the edges `cut` of a route.
    pub fn new(route: &Route, encoding: &Encoding, cut: &[usize]) -> Self {
        let (puzzle, case) = (route.region.puzzle, &route.region.case);
        let has_one_partner = |label| puzzle.partners(label).len() <= 1;
        let is_simple = puzzle.missing() == 0 && puzzle.labels().all(has_one_partner);
        if !is_simple || case.fold.order() > 1 || !case.pins.is_empty() {
            return Self(Vec::new());
        }
        let edge = |position: usize| &encoding.edges[cut[position]];
        let (mut tiles, swaps) = (keys(puzzle, |face| face).collect::<Vec<_>>(), swaps(puzzle));
        tiles.cold_sort();
        let mut all = Vec::new();
        for symmetry in Symmetry::all(puzzle.topology(), true, true) {
            let Some(sources) = sources(route, encoding, cut, symmetry) else {
                continue;
            };
            for swap in swaps
                .iter()
                .filter(|swap| keeps_puzzle(puzzle, &tiles, symmetry, swap))
            {
                let origin = |(position, &(source, same_way)): (usize, &(usize, bool))| {
                    let code = |label: &Label| {
                        let label = if same_way {
                            label
                        } else {
                            puzzle.partners(*label).first()?
                        };
                        edge(position)
                            .labels
                            .binary_search(&swap[label.index()])
                            .ok()
                            .map(narrow)
                    };
                    (source, edge(source).labels.iter().map(code).collect())
                };
                all.push(sources.iter().enumerate().map(origin).collect());
            }
        }
        Self(all)
    }

    /// How many there are, with the one that changes nothing.
    pub fn count(&self) -> usize {
        self.0.len().max(1)
    }

    /// How many cuts this one is counted for, which is none if it is not the least of them.
    pub fn weight(&self, cut: &[u32]) -> usize {
        let mut alike = 0;
        for origins in &self.0 {
            let image = origins
                .iter()
                .map(|(position, codes)| codes[cut[*position] as usize]);
            match image.cmp(cut.iter().copied().map(Some)) {
                Ordering::Less => return 0,
                Ordering::Equal => alike += 1,
                Ordering::Greater => {}
            }
        }
        self.count() / alike.max(1)
    }
}

type KindKey = (Tile, Option<Tile>);

/// What kind each tile is after a `change` to its faces.
fn keys(
    puzzle: &Puzzle,
    change: impl Fn(Tile) -> Tile + Copy,
) -> impl Iterator<Item = KindKey> + Clone {
    puzzle
        .tiles()
        .iter()
        .enumerate()
        .map(move |(tile, &front)| {
            faces_key(
                puzzle,
                change(front),
                puzzle.face(tile, Face::Back).map(change),
            )
        })
}

/// Whether undoing `symmetry` and swapping labels keeps the frame and the sorted `tiles`.
fn keeps_puzzle(puzzle: &Puzzle, tiles: &[KindKey], symmetry: Symmetry, swap: &[Label]) -> bool {
    let (board, shape) = (puzzle.topology(), puzzle.shape());
    let orientation = |cell| symmetry.apply(board, cell).1;
    let back = orientation(0).inverse(shape);
    let images = keys(puzzle, |face| {
        let face = face.oriented(back);
        Tile::from_fn(shape, |side| swap[face.edge(side).index()])
    });
    if !images
        .clone()
        .all(|image| tiles.binary_search(&image).is_ok())
    {
        return false;
    }
    let mut images: Vec<_> = images.collect();
    images.cold_sort();
    let keeps_frame = |(cell, side)| {
        let (source, turn) = symmetry.apply(board, cell);
        let label = puzzle.border_at(source, turn.side(shape, side));
        label.map(|label| swap[label.index()]) == puzzle.border_at(cell, side)
    };
    // Triangles that point up and down may be turned by different amounts.
    let turns_alike = |cell| puzzle.rotates() || orientation(cell) == orientation(0);
    images == tiles && board.outside().all(keeps_frame) && (0..board.cells()).all(turns_alike)
}

/// Every renaming of the labels that keeps a border of one label, and keeps what meets what.
fn swaps(puzzle: &Puzzle) -> Vec<Vec<Label>> {
    if puzzle.labels().len() > MOST_SWAPPED_LABELS {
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

/// For each edge of a cut, the position of the edge that `symmetry` takes it to, and whether the
/// earlier side of one goes to the earlier side of the other. There is none if the cut moves.
fn sources(
    route: &Route,
    encoding: &Encoding,
    cut: &[usize],
    symmetry: Symmetry,
) -> Option<Vec<(usize, bool)>> {
    let board = route.region.puzzle.topology();
    let edges = || cut.iter().map(|&edge| &encoding.edges[edge]);
    let sources = edges().map(|edge| {
        let (cell, turn) = symmetry.apply(board, route.cell(edge.from).place);
        let image = (cell, turn.side(board.shape(), edge.side));
        edges().enumerate().find_map(|(position, source)| {
            let same_way = (route.cell(source.from).place, source.side) == image;
            let other_way = (route.cell(source.to).place, source.facing) == image;
            (same_way || other_way).then_some((position, same_way))
        })
    });
    sources.collect()
}
