//! The exact searches of the tiles engine.

mod boards;
mod oracle;
mod small;
