//! The options that every command takes.

use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueEnum, value_parser};
use puzzles::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    Latex,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output and limits")]
pub struct Options {
    /// How to print the result; markdown and latex are for tables of numbers
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t = Format::Text)]
    pub format: Format,
    /// Stop after this long (10s, 2m, 1h; a bare number is seconds) and print what is known
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Stop before using more memory than this (500M, 8G) [default: 2G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub memory_limit: Option<usize>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=Budget::MAX_THREADS as i64))]
    pub threads: Option<u16>,
    /// Print the work done and the time taken on standard error
    #[arg(long, global = true)]
    pub stats: bool,
}

fn duration(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }
}

fn size(text: &str) -> Result<usize, String> {
    let size: ByteSize = text.parse()?;
    if size < ByteSize::kb(1) {
        return Err("that is too few bytes to search in; give a unit, as in 500M".into());
    }
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}
