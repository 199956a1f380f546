//! The values of the small parts of a hand, made forward from the numbers and stored in tables.

mod cache;
mod entry;
mod fill;
mod memory;
mod pairs;
mod shard;
mod store;
mod table;

pub(super) use cache::Cache;
pub(super) use entry::{Entry, Form};
pub(super) use store::{SharedTables, TableCache, Tables};
pub(super) use table::Table;
