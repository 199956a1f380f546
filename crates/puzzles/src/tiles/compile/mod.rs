//! Turns a puzzle into the tables that the searches read.
