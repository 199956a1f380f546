//! All that the engines share. A [`Solver`] does the work and reports it to a [`Search`], which
//! holds it to a [`Budget`] and alone decides how it ended.

mod budget;
mod context;
mod memory;
mod meter;
mod outcome;
mod saves;
mod threads;

pub use budget::{Budget, Cancel, Progress};
pub use context::{Search, Stopped};
pub use memory::Reservation;
pub use meter::Meter;
pub use outcome::{Bounds, End, Outcome, Skip, Stats, Stop};
pub(crate) use saves::SaveTimer;

/// A question that a search can answer.
///
/// An implementation charges its work to the [`Search`], and returns what it has as soon as a
/// charge is refused. It gets limits, cancellation, progress and an honest [`End`] in return.
///
/// ```
/// use puzzles::{Budget, End, Search, Solver, Stop};
///
/// struct PerfectNumbers { below: u64 }
///
/// impl Solver for PerfectNumbers {
///     type Output = Vec<u64>;
///
///     fn search(&self, cx: &Search) -> Vec<u64> {
///         (1..self.below)
///             .take_while(|&n| cx.step(n).is_ok())
///             .filter(|&n| (1..n).filter(|d| n % d == 0).sum::<u64>() == n)
///             .collect()
///     }
/// }
///
/// let all = PerfectNumbers { below: 500 }.solve(&Budget::default());
/// assert_eq!((all.found, all.end), (vec![6, 28, 496], End::Exhaustive));
///
/// let some = PerfectNumbers { below: 500 }.solve(&Budget::default().steps(1000));
/// assert_eq!((some.found, some.end), (vec![6, 28], End::Stopped(Stop::Steps)));
/// ```
pub trait Solver {
    /// What the search finds. It must be able to hold a partial result.
    type Output;

    /// Does the work. Call this directly only from inside another solver, to share its budget.
    fn search(&self, cx: &Search) -> Self::Output;

    /// Searches within `budget`, and returns what was found with how the search ended.
    fn solve(&self, budget: &Budget) -> Outcome<Self::Output> {
        budget.run(|cx| self.search(cx))
    }
}
