//! The native half of the Python package. The functions that users call are in `python/puzzles`;
//! each names a command, which runs here as a [`job`] on a thread of its own.

mod commands;
mod convert;
mod files;
mod job;
mod marker;
mod operation;
mod report;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::commands::start;
    #[pymodule_export]
    use super::files::read_text;
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::marker::Marker;
    #[pymodule_export]
    use super::report::Report;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
