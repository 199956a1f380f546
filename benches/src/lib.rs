//! Plain solvers that the benchmarks run beside the library.
pub mod fixed_lines;
pub mod numbers;
pub mod row_scan;
pub mod tile_boards;
