//! Choosing how to search.

mod order;

use std::sync::Arc;

use super::region::Region;
use super::route::Route;
use super::stock::Stock;
use super::symmetry::{Breaking, Term};

/// Past this many cells a spiral is a poor guess: a wrong tile in the middle may not show until
/// the edge of the board is reached.
const LARGEST_SPIRAL: usize = 64;

/// Routes that cover a term, chosen at a glance.
pub fn guess<'p>(stock: &Stock<'p>, term: &Term) -> Vec<Route<'p>> {
    let large = stock.puzzle.size().cells() > LARGEST_SPIRAL;
    let breaking = match term.breakings(stock)[0] {
        Breaking::Core if large => Breaking::None,
        breaking => breaking,
    };
    let route = |region: Arc<Region<'p>>| {
        let order = order::guess(&region);
        Route::new(region, &order)
    };
    regions(stock, term, breaking).map(route).collect()
}

/// The regions that cover a term.
fn regions<'p>(
    stock: &Stock<'p>,
    term: &Term,
    breaking: Breaking,
) -> impl Iterator<Item = Arc<Region<'p>>> {
    let cases = term.cases(stock, breaking).into_iter();
    cases.filter_map(|case| Region::new(stock, case).map(Arc::new))
}
