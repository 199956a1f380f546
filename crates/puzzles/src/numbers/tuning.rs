//! The tuning constants of the numbers engine.
