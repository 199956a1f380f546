//! Plain solvers that the benchmarks run beside the library.
pub mod fixed_lines;
