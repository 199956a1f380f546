//! The order of cells for a search for near misses, and the sites at which it may miss.
//!
//! A miss multiplies the rest of the search by about the number of labels, so it should come late.
//! Of the boards that are images of one another, only the one whose miss comes latest is searched.
//! On a square that keeps the first two thirds of the cells exact, where the search is widest.

use std::cmp::Ordering;
use std::ops::Range;

use rand::prelude::*;

use super::sites::{Site, Sites};
use crate::random::seeded;
use crate::sorting::ColdSort;
use crate::tiles::model::Shape;
use crate::tiles::tuning::diagnosis::{COST_PER_TRY, HOPELESS, MOST_TRIES};
use crate::{Search, Stopped};

/// A cell's depth is its position in the order. A site is checked when the last of its cells is
/// filled, and its rank is its position among those checks.
pub struct Route<'s> {
    pub sites: &'s Sites<'s>,
    /// For each depth.
    pub cells: Vec<usize>,
    /// For each depth, the rank of its first site, and then the number of sites.
    first_ranks: Vec<usize>,
    /// The site of each rank, and the rank of each site.
    checks: Vec<usize>,
    ranks: Vec<usize>,
    /// For each rank, whether it can be the first miss of a board that is searched.
    may_miss_first: Vec<bool>,
    /// How many tiles the search is expected to lay.
    pub cost: f64,
}

impl<'s> Route<'s> {
    /// The cheapest that comes of a few orders: by rows, by columns, by growing blocks, and down
    /// the left half of the board and back up the right half.
    pub fn best(sites: &'s Sites, most_cost: f64, cx: &Search) -> Result<Self, Stopped> {
        let board = sites.puzzle.topology();
        // Triangles and hexagons take two columns of the drawing for each row's height.
        let stride = if board.shape() == Shape::Square { 1 } else { 2 };
        let by = |key: &dyn Fn(usize, usize) -> [usize; 3]| {
            let mut cells = Vec::from_iter(0..board.cells());
            cells.cold_sort_by_key(|&cell| {
                let (row, column) = board.position(cell);
                key(row, column)
            });
            Self::new(sites, cells).improved(most_cost, cx)
        };
        let blocks = |row: usize, column: usize| {
            let along = column / stride;
            [row.max(along), row.min(along), column]
        };
        let there_and_back = |row, column| match 2 * column < board.size().columns {
            true => blocks(row, column),
            false => [usize::MAX, usize::MAX - row, column],
        };
        let rows = by(&|row, column| [row, column, 0])?;
        let columns = by(&|row, column| [column, row, 0])?;
        let best = rows.or_cheaper(columns).or_cheaper(by(&blocks)?);
        Ok(best.or_cheaper(by(&there_and_back)?))
    }

    /// Moves cells at random for as long as that is worth while, and keeps each move that helps.
    fn improved(mut self, most_cost: f64, cx: &Search) -> Result<Self, Stopped> {
        let (sites, mut random) = (self.sites, seeded(0));
        for tries in 0..MOST_TRIES {
            if !(f64::from(tries) * COST_PER_TRY..most_cost * HOPELESS).contains(&self.cost) {
                break;
            }
            cx.step((8 * sites.list.len() * sites.images.len()) as u64)?;
            let mut cells = self.cells.clone();
            let cell = cells.remove(random.random_range(0..cells.len()));
            cells.insert(random.random_range(0..=cells.len()), cell);
            self = Self::new(sites, cells).or_cheaper(self);
        }
        Ok(self)
    }

    fn or_cheaper(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }

    fn new(sites: &'s Sites, cells: Vec<usize>) -> Self {
        let count = sites.list.len();
        let (mut checks, mut ranks) = (Vec::with_capacity(count), vec![0; count]);
        let (mut is_filled, mut first_ranks) = (vec![false; cells.len()], vec![0; cells.len() + 1]);
        for (depth, &cell) in cells.iter().enumerate() {
            is_filled[cell] = true;
            for &site in &sites.of_cell[cell] {
                if sites.list[site].cells().iter().all(|&it| is_filled[it]) {
                    ranks[site] = checks.len();
                    checks.push(site);
                }
            }
            first_ranks[depth + 1] = checks.len();
        }
        let mut route = Self {
            sites,
            cells,
            first_ranks,
            checks,
            ranks,
            may_miss_first: Vec::new(),
            cost: 0.0,
        };
        let may_miss_first = |first| match sites.miss.count() {
            1 => route.weight([first; 2]) > 0.0,
            _ => (first + 1..count).any(|second| route.weight([first, second]) > 0.0),
        };
        route.may_miss_first = (0..count).map(may_miss_first).collect();
        route.cost = route.estimate();
        route
    }

    /// The ranks of the sites that are checked at a depth.
    pub fn ranks_at(&self, depth: usize) -> Range<usize> {
        self.first_ranks[depth]..self.first_ranks[depth + 1]
    }

    pub fn site(&self, rank: usize) -> Site {
        self.sites.list[self.checks[rank]]
    }

    /// Whether a board that has missed at the ranks `earlier` may miss at `rank`.
    pub fn may_miss(&self, earlier: &[usize], rank: usize) -> bool {
        match *earlier {
            [] => self.may_miss_first[rank],
            [first] => self.sites.miss.count() == 2 && self.weight([first, rank]) > 0.0,
            _ => false,
        }
    }

    /// How many boards one with misses at these ranks stands for, or 0 if another stands for it.
    /// A single miss is given twice.
    pub fn weight(&self, misses: [usize; 2]) -> f64 {
        let mut keeping = 0;
        for images in &self.sites.images {
            let one = self.ranks[images[self.checks[misses[0]]]];
            let other = self.ranks[images[self.checks[misses[1]]]];
            match (one.min(other), one.max(other)).cmp(&(misses[0], misses[1])) {
                Ordering::Greater => return 0.0,
                Ordering::Equal => keeping += 1,
                Ordering::Less => {}
            }
        }
        self.sites.images.len() as f64 / f64::from(keeping)
    }

    /// The cost if the labels lay on the edges at random.
    fn estimate(&self) -> f64 {
        let puzzle = self.sites.puzzle;
        let ways = puzzle.pieces_of(0).count();
        let mut loose = puzzle.tiles().len() - puzzle.placements().len();
        // The partial boards with no miss and with two, and those with one by its rank.
        let (mut exact, mut twice, mut once) = (1.0, 0.0, Vec::<(usize, f64)>::new());
        let mut cost = 0.0;
        for (depth, &cell) in self.cells.iter().enumerate() {
            let mut placements = puzzle.placements().iter();
            let choices = match placements.find(|&&it| puzzle.cell_of(it) == cell) {
                Some(&placed) => puzzle.pieces_for(placed).count(),
                None => {
                    loose = loose.saturating_sub(1);
                    ways * (loose + 1) + puzzle.missing()
                }
            };
            (exact, twice) = (exact * choices as f64, twice * choices as f64);
            once.iter_mut().for_each(|it| it.1 *= choices as f64);
            for rank in self.ranks_at(depth) {
                let [holds, misses] = self.sites.shares[self.checks[rank]];
                twice *= holds;
                for (first, boards) in &mut once {
                    twice += *boards * misses * f64::from(self.may_miss(&[*first], rank));
                    *boards *= holds;
                }
                if self.may_miss(&[], rank) {
                    once.push((rank, exact * misses));
                }
                exact *= holds;
            }
            cost += exact + twice + once.iter().map(|it| it.1).sum::<f64>();
        }
        cost
    }
}
