//! Plain solvers that the benchmarks run beside the library.
