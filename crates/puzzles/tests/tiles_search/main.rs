//! The exact searches of the tiles engine.

mod boards;
mod long;
mod methods;
mod oracle;
mod small;
