//! One equation or inequality in which each digit adds a value of its own, perhaps modulo a number:
//! checksums, polynomial hashes and weighted sums. It is solved by meeting in the middle. The walk
//! goes forward, and as it runs into dead ends, lists for the last digits grow backward to meet it.

mod count;
mod dense;
mod linear;
mod method;
mod recognise;
mod residues;
mod suffix;

pub use method::Equation;
pub use recognise::recognise;
