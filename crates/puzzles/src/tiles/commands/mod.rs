//! The options and the report of each command, for any front to call.
