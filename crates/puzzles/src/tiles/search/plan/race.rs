//! The best way to search a whole tree, by a race. Small samples are often far out, so whichever
//! entrant might be the best, given its doubt, gets a larger one. The race ends when it has taken
//! a few percent of the time that it expects the search to take.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::order::{self, Pattern};
use super::{Cover, cover, sample};
use crate::Stopped;
use crate::tiles::Puzzle;
use crate::tiles::search::kernel::cuts;
use crate::tiles::search::pace::Pace;
use crate::tiles::search::route::Route;
use crate::tiles::search::stock::Stock;
use crate::tiles::search::symmetry::{Breaking, Term};
use crate::tiles::search::wiring::Wiring;

/// What the backtracker takes for each path of a tree, and about what the kernel does.
const BACKTRACKER_NANOSECONDS: f64 = 15.0;
const KERNEL_NANOSECONDS: f64 = 0.35;

/// What it takes to work out the kernel's time, for each cell and for each pose in one.
const CUTTING_NANOSECONDS: f64 = 2000.0;
const WIRING_NANOSECONDS: f64 = 25.0;

/// The share of the expected time of the search that the race may take.
const SHARE: f64 = 0.05;

/// The most nanoseconds for the race, and for the first samples of its entrants.
const LONGEST: f64 = 1.5e8;
const LONGEST_ENTRY: f64 = 2e7;

/// The paths in a level of the first sample, and of the largest.
const FIRST_SAMPLE: usize = 64;
const LARGEST_SAMPLE: usize = 4096;

/// On a very large board, the first sample is cut to about this many nanoseconds.
const LONGEST_FIRST_SAMPLE: f64 = 1e7;

/// A sample that takes fewer nanoseconds than this is not worth waking other threads for.
const WORTH_THREADS: f64 = 1.5e5;

/// An estimate from `n` paths a level may well be too high by a factor of `1 + DOUBT / sqrt(n)`.
const DOUBT: f64 = 12.0;

/// The tree of one case.
#[derive(Clone, Debug)]
pub struct Tree<'p> {
    pub case: usize,
    pub route: Route<'p>,
    /// The estimated paths of each length.
    pub sizes: Vec<f64>,
    pub nanoseconds: f64,
}

impl Tree<'_> {
    /// The estimated paths of all lengths.
    pub fn paths(&self) -> f64 {
        self.sizes.iter().sum()
    }
}

/// Trees that cover a term.
#[derive(Clone, Debug)]
pub struct Entrant<'p> {
    pub breaking: Breaking,
    pub trees: Vec<Tree<'p>>,
    /// How many samples it has had, and the paths a level in them all.
    samples: usize,
    sampled: usize,
    /// The nanoseconds that those took.
    spent: f64,
    /// The next sample of each tree, if a spare thread has drawn it.
    drawn: Option<Vec<Vec<f64>>>,
}

impl<'p> Entrant<'p> {
    fn new(cover: &Cover<'p>, pattern: Pattern, view: usize) -> Self {
        let trees = cover.regions.iter().map(|(case, region)| {
            let order = pattern.order(region, order::views(region)[view]);
            Tree {
                case: *case,
                route: Route::new(Arc::clone(region), &order),
                sizes: vec![0.0; order.len() + 1],
                nanoseconds: 0.0,
            }
        });
        Self {
            breaking: cover.breaking,
            trees: trees.collect(),
            samples: 0,
            sampled: 0,
            spent: 0.0,
            drawn: None,
        }
    }

    pub fn nanoseconds(&self) -> f64 {
        self.trees.iter().map(|tree| tree.nanoseconds).sum()
    }

    pub fn solutions(&self) -> f64 {
        self.trees
            .iter()
            .map(|tree| tree.sizes[tree.route.cells()])
            .sum()
    }

    /// The least time that it might well take.
    fn hope(&self) -> f64 {
        self.nanoseconds() / (1.0 + DOUBT / (self.sampled as f64).sqrt())
    }

    /// The paths a level in its next sample.
    fn next_paths(&self) -> usize {
        let first = self
            .trees
            .first()
            .map_or(1, |tree| affordable(&tree.route, 0.0));
        first.max(2 * self.sampled)
    }

    /// The sizes that the next sample gives for each tree.
    fn draw(&self, pace: &mut Pace) -> Result<Vec<Vec<f64>>, Stopped> {
        let (routes, paths) = (self.trees.iter().map(|tree| &tree.route), self.next_paths());
        routes
            .map(|route| sample::sizes(route, route.cells(), paths, pace))
            .collect()
    }

    /// Trebles its sample. From the second on, it also works out how well the kernel would do.
    fn refine(&mut self, pace: &mut Pace) -> Result<(), Stopped> {
        let paths = self.next_paths();
        let drawn = self.drawn.take().map_or_else(|| self.draw(pace), Ok)?;
        self.samples += 1;
        self.sampled += paths;
        for (tree, sizes) in self.trees.iter_mut().zip(drawn) {
            let route = &tree.route;
            for (mean, size) in tree.sizes.iter_mut().zip(sizes) {
                *mean += (size - *mean) * (paths as f64 / self.sampled as f64);
            }
            self.spent += paths as f64 * sample::nanoseconds_per_path(route);
            let total = tree.paths();
            tree.nanoseconds = KERNEL_NANOSECONDS * total;
            if self.samples > 1 {
                let wiring = Wiring::new(route);
                let fits = wiring
                    .iter()
                    .flat_map(|wiring| &wiring.sockets)
                    .map(|socket| socket.fits.len());
                let spent = CUTTING_NANOSECONDS * route.cells() as f64
                    + WIRING_NANOSECONDS * fits.sum::<usize>() as f64;
                let kernel = wiring.and_then(|wiring| cuts::nanoseconds(&wiring, &tree.sizes));
                tree.nanoseconds = kernel
                    .unwrap_or(f64::MAX)
                    .min(BACKTRACKER_NANOSECONDS * total);
                self.spent += spent;
                pace.tick(spent as u64 / 4)?;
            }
        }
        Ok(())
    }
}

/// The nanoseconds that the race may take before a search of this many.
fn allowance(search: f64) -> f64 {
    (SHARE * search).min(LONGEST)
}

/// The size of a sample of `route` that is worth taking before a search of this many nanoseconds.
pub fn affordable(route: &Route, search: f64) -> usize {
    let paths = |nanoseconds: f64| (nanoseconds / sample::nanoseconds_per_path(route)) as usize;
    let least = paths(LONGEST_FIRST_SAMPLE).clamp(4, FIRST_SAMPLE);
    paths(allowance(search) / 5.0).clamp(least, LARGEST_SAMPLE)
}

/// The patterns worth trying for a breaking, from the likeliest, and how many views of each.
fn variants(puzzle: &Puzzle, breaking: Breaking) -> (Vec<Pattern>, usize) {
    let size = puzzle.size();
    let (short, long) = (size.columns.min(size.rows), size.columns.max(size.rows));
    let rows = |head, tail| Pattern::Rows { head, tail };
    let square = Pattern::square(size);
    let patterns = match (breaking, puzzle.border()) {
        (Breaking::Core, _) => vec![Pattern::Spiral],
        (_, None) => vec![square, Pattern::ROWS, Pattern::Spiral],
        (_, Some(_)) => vec![
            Pattern::ROWS,
            square,
            rows(0, short / 2),
            rows(2, 0),
            rows(0, short - 1),
        ],
    };
    let views = match breaking {
        Breaking::Corner(_) => 1 + usize::from(long == short),
        _ if long <= short + 1 => 8,
        _ => 4,
    };
    (patterns, views)
}

#[derive(Debug)]
pub struct Race<'p> {
    field: Vec<Entrant<'p>>,
}

impl<'p> Race<'p> {
    pub fn new(stock: &Stock<'p>, term: &Term, pace: &mut Pace) -> Result<Self, Stopped> {
        let mut breakings = term.breakings(stock);
        if matches!(breakings[0], Breaking::Corner(_)) {
            breakings.retain(|breaking| *breaking != Breaking::None);
        }
        let covers: Vec<_> = breakings
            .iter()
            .map(|&breaking| cover(stock, term, breaking))
            .collect();
        Ok(Self {
            field: enter(stock.puzzle, &covers, pace)?,
        })
    }

    /// Runs on, for no longer than a search of `longest` nanoseconds is worth, and returns the
    /// entrant that is expected to be the fastest.
    pub fn run(&mut self, longest: f64, pace: &mut Pace) -> Result<&Entrant<'p>, Stopped> {
        let worth = |entrant: &Entrant| allowance(entrant.nanoseconds().min(longest));
        let settled = |entrant: &Entrant| {
            entrant.sampled >= LARGEST_SAMPLE || entrant.spent >= worth(entrant) / 5.0
        };
        loop {
            let field = &self.field;
            let (leader, hopeful) = (
                least(field, Entrant::nanoseconds),
                least(field, Entrant::hope),
            );
            let open = spent(field) < worth(&field[leader]);
            let next = if open && !settled(&field[hopeful]) {
                hopeful
            } else {
                leader
            };
            if settled(&field[next]) {
                return Ok(&self.field[leader]);
            }
            if open {
                self.draw_ahead(next, settled, pace)?;
            }
            self.field[next].refine(pace)?;
            self.share_rate();
        }
    }

    /// Draws the sample of `next`, while spare threads draw those that are likeliest to be wanted
    /// after it. A sample is the same whenever it is drawn, so the plan is too.
    fn draw_ahead(
        &mut self,
        next: usize,
        settled: impl Fn(&Entrant) -> bool,
        pace: &Pace,
    ) -> Result<(), Stopped> {
        let field = &self.field;
        let (entrant, paths) = (&field[next], field[next].next_paths());
        let per_path = entrant
            .trees
            .iter()
            .map(|tree| sample::nanoseconds_per_path(&tree.route));
        if entrant.drawn.is_some()
            || paths as f64 * per_path.sum::<f64>() < WORTH_THREADS
            || pace.threads() == 1
        {
            return Ok(());
        }
        let may_follow = |other: &Entrant| {
            other.drawn.is_none() && !settled(other) && other.next_paths() <= paths
        };
        let mut chosen: Vec<_> = (0..field.len())
            .filter(|&nth| nth != next && may_follow(&field[nth]))
            .collect();
        chosen.sort_by(|&a, &b| field[a].hope().total_cmp(&field[b].hope()));
        chosen.insert(0, next);
        chosen.truncate(pace.threads());
        let samples = pace.map(chosen.len(), |nth, pace| field[chosen[nth]].draw(pace));
        for (nth, sample) in chosen.into_iter().zip(samples) {
            self.field[nth].drawn = Some(sample?);
        }
        Ok(())
    }

    /// Gives the entrants whose kernels have not been worked out the best rate of those that have.
    /// Otherwise, on a board that no kernel takes, each would look better than those before it.
    fn share_rate(&mut self) {
        let worked_out = self.field.iter().filter(|entrant| entrant.samples > 1);
        let rates = worked_out
            .flat_map(|entrant| &entrant.trees)
            .map(|tree| tree.nanoseconds / tree.paths());
        let rate = rates.reduce(f64::min).unwrap_or(KERNEL_NANOSECONDS);
        for entrant in self.field.iter_mut().filter(|entrant| entrant.samples == 1) {
            for tree in &mut entrant.trees {
                tree.nanoseconds = rate * tree.paths();
            }
        }
    }
}

/// As many entrants as there is time for, each with a first sample.
fn enter<'p>(
    puzzle: &Puzzle,
    covers: &[Cover<'p>],
    pace: &mut Pace,
) -> Result<Vec<Entrant<'p>>, Stopped> {
    let mut wishes = Vec::new();
    for (nth, cover) in covers.iter().enumerate() {
        let (patterns, views) = variants(puzzle, cover.breaking);
        for (rank, pattern) in patterns.into_iter().enumerate() {
            // The best two patterns can be worlds apart, so each is tried at least once.
            let rivals = nth == 0 || covers[0].breaking == Breaking::Core;
            let priority = |view| {
                if rivals && rank < 2 && view == 0 {
                    0
                } else {
                    1 + rank
                }
            };
            wishes.extend((0..views).map(|view| (priority(view), view, cover, pattern)));
        }
    }
    wishes.sort_by_key(|&(priority, view, ..)| (priority, view));
    let (mut field, mut orders) = (Vec::new(), FxHashSet::default());
    for (priority, view, cover, pattern) in wishes {
        if priority > 0 {
            // The second best, so that one lucky sample does not close the field.
            let mut times: Vec<_> = field.iter().map(Entrant::nanoseconds).collect();
            times.sort_by(f64::total_cmp);
            let share = if priority == 1 { 2.0 } else { 0.2 };
            if spent(&field) > (share * allowance(times[1.min(times.len() - 1)])).min(LONGEST_ENTRY)
            {
                break;
            }
        }
        let mut entrant = Entrant::new(cover, pattern, view);
        let order = entrant.trees.iter().flat_map(|tree| tree.route.order());
        if orders.insert((cover.breaking, order.collect::<Vec<_>>())) {
            entrant.refine(pace)?;
            field.push(entrant);
        }
    }
    Ok(field)
}

fn spent(field: &[Entrant]) -> f64 {
    field.iter().map(|entrant| entrant.spent).sum()
}

/// The position of the first entrant with the least `measure`.
fn least<'p>(field: &[Entrant<'p>], measure: impl Fn(&Entrant<'p>) -> f64) -> usize {
    let order = |&a: &usize, &b: &usize| measure(&field[a]).total_cmp(&measure(&field[b]));
    (0..field.len()).min_by(order).unwrap_or(0)
}
