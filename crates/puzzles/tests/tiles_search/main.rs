//! The exact searches of the tiles engine.
#![cfg(feature = "tiles")]

mod boards;
mod long;
mod methods;
mod oracle;
mod released;
mod small;
