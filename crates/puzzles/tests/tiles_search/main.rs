//! The exact searches of the tiles engine.
#![cfg(feature = "tiles")]

mod best;
mod boards;
mod census;
mod long;
mod methods;
mod oracle;
mod released;
mod shapes;
mod small;
