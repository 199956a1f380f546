//! The order of cells for a search for near misses, and the places at which it may miss.
//!
//! A miss multiplies the rest of the search by about the number of labels, so it should come late.
//! Of the boards that are images of one another, only the one whose miss comes latest is searched.
//! On a square that keeps the first two thirds of the cells exact, where the search is widest.

use rand::prelude::*;

use crate::random::seeded;
use crate::tiles::model::{Label, Puzzle, Shape, Side};
use crate::tiles::tuning::diagnosis::{COST_PER_TRY, HOPELESS, MOST_TRIES};
use crate::{Search, Stopped};

/// What is wrong with the boards that are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// One edge does not meet its neighbour or the border.
    OneEdge,
    TwoEdges,
    /// Two edges each show the same half as their neighbour. Far fewer boards do that.
    TwoHalves,
    /// One tile lies as its mirror image.
    Mirror,
}

impl Miss {
    /// At how many sites a board misses.
    pub fn count(self) -> usize {
        1 + usize::from(matches!(self, Self::TwoEdges | Self::TwoHalves))
    }
}

/// Something that the tile in a cell must agree with.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    /// The cell's position in the order, and its side.
    pub depth: usize,
    pub side: Side,
    pub source: Source,
}

#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// A side of the cell at an earlier depth, or of the same cell.
    Cell(usize, Side),
    Border(Label),
}

/// The sites of misses are the demands, or for a mirror image the depths. Both are numbered in
/// the order in which the search comes to them.
pub struct Route {
    pub miss: Miss,
    pub cells: Vec<usize>,
    pub demands: Vec<Demand>,
    /// For each symmetry, where it takes each site.
    images: Vec<Vec<usize>>,
    /// For each site, whether it can be the first miss of a board that is searched.
    pub may_start: Vec<bool>,
    /// How many tiles the search is expected to lay.
    pub cost: f64,
}

impl Route {
    /// The cheapest of a few orders: by rows, by columns, and by growing blocks. Unless that is
    /// cheap, or far past `most`, cells are then moved at random for as long as that helps.
    pub fn best(puzzle: &Puzzle, miss: Miss, most: f64, cx: &Search) -> Result<Self, Stopped> {
        let board = puzzle.topology();
        let stride = if board.shape() == Shape::Square { 1 } else { 2 };
        type Key = fn(usize, usize, usize) -> [usize; 3];
        let keys: [Key; 3] = [
            |row, column, _| [row, column, 0],
            |row, column, _| [column, row, 0],
            |row, column, along| [row.max(along), row.min(along), column],
        ];
        let routes = keys.into_iter().map(|key| {
            let mut cells = Vec::from_iter(0..board.cells());
            cells.sort_by_key(|&cell| {
                let (row, column) = board.position(cell);
                key(row, column, column / stride)
            });
            Self::new(puzzle, miss, cells)
        });
        let mut best = routes
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
            .expect("there are three");
        let (mut random, mut tries) = (seeded(0), 0);
        while tries < MOST_TRIES
            && (f64::from(tries) * COST_PER_TRY..most * HOPELESS).contains(&best.cost)
        {
            cx.step((8 * best.demands.len() * best.images.len()) as u64)?;
            let mut cells = best.cells.clone();
            let cell = cells.remove(random.random_range(0..cells.len()));
            cells.insert(random.random_range(0..=cells.len()), cell);
            best = std::cmp::min_by(Self::new(puzzle, miss, cells), best, |a, b| {
                a.cost.total_cmp(&b.cost)
            });
            tries += 1;
        }
        Ok(best)
    }

    fn new(puzzle: &Puzzle, miss: Miss, cells: Vec<usize>) -> Self {
        let (board, shape) = (puzzle.topology(), puzzle.shape());
        let mut depths = vec![0; cells.len()];
        (cells.iter().enumerate()).for_each(|(depth, &cell)| depths[cell] = depth);
        // For each side of each cell, the demand that it is part of.
        let (mut demands, mut sites) = (Vec::new(), vec![[0; Shape::MAX_EDGES]; cells.len()]);
        for (depth, &cell) in cells.iter().enumerate() {
            for side in shape.sides() {
                let source = match (board.across(cell, side), puzzle.border_at(cell, side)) {
                    (Some((next, facing)), _) if (depths[next], facing) < (depth, side) => {
                        sites[next][facing.index()] = demands.len();
                        Source::Cell(depths[next], facing)
                    }
                    (None, Some(label)) => Source::Border(label),
                    _ => continue,
                };
                sites[cell][side.index()] = demands.len();
                demands.push(Demand {
                    depth,
                    side,
                    source,
                });
            }
        }
        // An image of a board need not keep the placed tiles.
        let usable = if puzzle.placements().is_empty() {
            usize::MAX
        } else {
            1
        };
        let images = puzzle.symmetries().take(usable).map(|symmetry| {
            let demand = |it: &Demand| {
                let (image, lie) = symmetry.apply(board, cells[it.depth]);
                sites[image][lie.side(shape, it.side).index()]
            };
            match miss {
                Miss::Mirror => cells
                    .iter()
                    .map(|&it| depths[symmetry.apply(board, it).0])
                    .collect(),
                _ => demands.iter().map(demand).collect(),
            }
        });
        let images: Vec<Vec<_>> = images.collect();
        let count = images[0].len();
        let mut route = Self {
            miss,
            cells,
            demands,
            images,
            may_start: Vec::new(),
            cost: 0.0,
        };
        let may_start = |first| match miss {
            _ if miss.count() == 2 => {
                (first + 1..count).any(|second| route.weight([first, second]) > 0.0)
            }
            _ => route.weight([first; 2]) > 0.0,
        };
        route.may_start = (0..count).map(may_start).collect();
        route.cost = route.estimate(puzzle);
        route
    }

    /// How many boards one with misses at these sites stands for, or 0 if another stands for it.
    /// A single miss is given twice.
    pub fn weight(&self, sites: [usize; 2]) -> f64 {
        let mut keeping = 0;
        for images in &self.images {
            let [one, other] = sites.map(|site| images[site]);
            match [one.min(other), one.max(other)].cmp(&sites) {
                std::cmp::Ordering::Greater => return 0.0,
                order => keeping += u32::from(order.is_eq()),
            }
        }
        self.images.len() as f64 / f64::from(keeping)
    }

    /// The cost if the labels lay on the edges at random.
    fn estimate(&self, puzzle: &Puzzle) -> f64 {
        let counts = puzzle.label_counts();
        let edges = counts.iter().sum::<usize>() as f64;
        let share = |label: &Label| counts[label.index()] as f64 / edges;
        let inner = puzzle
            .labels()
            .filter(|&label| Some(label) != puzzle.border());
        let meets: f64 = inner
            .map(|it| share(&it) * puzzle.partners(it).iter().map(share).sum::<f64>())
            .sum();
        let (tiles, ways) = (puzzle.tiles().len(), puzzle.pieces_of(0).count());
        // The part boards with no miss, one, and two.
        let (mut boards, mut cost) = ([1.0, 0.0, 0.0], 0.0);
        let mut demands = self.demands.iter().enumerate().peekable();
        for depth in 0..self.cells.len() {
            let choices = (ways * tiles.saturating_sub(depth).max(1) + puzzle.missing()) as f64;
            boards = boards.map(|boards| boards * choices);
            if self.miss == Miss::Mirror && self.may_start[depth] {
                boards[1] += boards[0];
            }
            while let Some((site, demand)) = demands.next_if(|(_, it)| it.depth == depth) {
                let chance = match demand.source {
                    Source::Cell(..) => meets,
                    Source::Border(label) => share(&label),
                };
                let misses = if self.miss == Miss::TwoHalves {
                    meets
                } else {
                    1.0 - chance
                };
                let first = self.miss != Miss::Mirror && self.may_start[site];
                let missing = [first, self.miss.count() == 2].map(f64::from);
                let missed = [0.0, boards[0] * missing[0], boards[1] * missing[1]];
                boards = [0, 1, 2].map(|n| boards[n] * chance + missed[n] * misses);
            }
            cost += boards.iter().sum::<f64>();
        }
        cost
    }
}
