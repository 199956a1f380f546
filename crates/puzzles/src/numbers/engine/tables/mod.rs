//! The values of the small parts of a hand, made forward from the numbers and stored in tables.

mod cache;
mod fill;
mod memory;
mod pairs;
mod store;
mod table;

pub(super) use cache::Cache;
pub(super) use store::{SharedTables, TableCache, Tables};
pub(super) use table::{Entry, Form, OperandList, Table};
