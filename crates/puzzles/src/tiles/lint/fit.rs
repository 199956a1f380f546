//! Which tiles can lie in which cells, whatever their neighbours are.

use smallvec::SmallVec;

use crate::tiles::{Label, Obstacle, Placement, Puzzle, Side, Spot, Tile};

#[derive(Debug)]
pub(crate) struct Fit<'a> {
    puzzle: &'a Puzzle,
    /// For each label, whether some tile shows a partner.
    meetable: SmallVec<[bool; 64]>,
}

impl<'a> Fit<'a> {
    /// `counts` has the number of edges that show each label.
    pub fn new(puzzle: &'a Puzzle, counts: &[usize]) -> Self {
        let shown = |label: &Label| counts[label.index()] > 0;
        let meetable = puzzle
            .labels()
            .map(|label| puzzle.partners(label).iter().any(shown));
        Self {
            puzzle,
            meetable: meetable.collect(),
        }
    }

    fn fits(&self, tile: Tile, outer: [bool; 4]) -> bool {
        tile.edges()
            .into_iter()
            .zip(outer)
            .all(|(label, outer)| match outer {
                true => self.puzzle.border().is_none_or(|border| label == border),
                false => self.meetable[label.index()],
            })
    }

    pub fn too_few_cells(&self) -> Option<Obstacle> {
        const SPOTS: [Spot; 3] = [Spot::Corner, Spot::Side, Spot::Inside];
        let (size, tiles, border) = (
            self.puzzle.size(),
            self.puzzle.tiles(),
            self.puzzle.border(),
        );
        if border.is_none() && !self.meetable.contains(&false) {
            return None;
        }
        let mut cells = [0; 3];
        let mut shapes = SmallVec::<[_; 9]>::new();
        for cell in 0..size.cells() {
            let shape = (size.spot(cell) as usize, size.outer_sides(cell));
            cells[shape.0] += 1;
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        let (mut can, mut must) = ([0; 3], [0; 3]);
        for (number, tile) in tiles.iter().enumerate() {
            let mut spots = [false; 3];
            for turned in self.puzzle.turns(None).map(|turns| tile.turned(turns)) {
                shapes
                    .iter()
                    .for_each(|&(spot, outer)| spots[spot] |= self.fits(turned, outer));
            }
            let choices = spots.iter().filter(|&&fits| fits).count();
            if choices == 0 {
                return Some(Obstacle::NoCell(number));
            }
            for spot in (0..3).filter(|&spot| spots[spot]) {
                can[spot] += 1;
                must[spot] += usize::from(choices == 1);
            }
        }
        (0..3).find_map(|spot| {
            let cells = cells[spot];
            let tiles = if can[spot] < cells {
                can[spot]
            } else {
                must[spot].max(cells)
            };
            (tiles != cells).then_some(Obstacle::Crowded {
                spot: SPOTS[spot],
                tiles,
                cells,
            })
        })
    }

    pub fn bad_placement(&self) -> Option<Obstacle> {
        let puzzle = self.puzzle;
        let (size, tiles, placements) = (puzzle.size(), puzzle.tiles(), puzzle.placements());
        if placements.is_empty() {
            return None;
        }
        let cell = |placed: Placement| size.cell(placed.row, placed.column);
        let ways = |placed: Placement| {
            let turned = puzzle
                .turns(placed.turns)
                .map(move |n| tiles[placed.tile].turned(n));
            turned.filter(move |&tile| self.fits(tile, size.outer_sides(cell(placed))))
        };
        let mut board = vec![None; size.cells()];
        for &placed in placements {
            if ways(placed).next().is_none() {
                return Some(Obstacle::Misplaced(placed));
            }
            for side in Side::ALL {
                let Some(other) = size.neighbour(cell(placed), side).and_then(|at| board[at])
                else {
                    continue;
                };
                let meet = |a: Tile, b: Tile| puzzle.meets(a.edge(side), b.edge(side.opposite()));
                if !ways(placed).any(|a| ways(other).any(|b| meet(a, b))) {
                    return Some(Obstacle::Clash(other, placed));
                }
            }
            board[cell(placed)] = Some(placed);
        }
        None
    }
}
