//! The options that every command takes.

use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, ValueEnum, value_parser};
use puzzles::Budget;

const HEADING: &str = "Output and limits";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Markdown,
    Latex,
}

impl Format {
    /// `--format` for a command that has these formats. It takes the place of the global option,
    /// so that the command's help offers only what works.
    pub fn among(formats: &[Self]) -> Arg {
        let names = formats.iter().filter_map(Self::to_possible_value);
        Arg::new("format")
            .long("format")
            .value_name("FORMAT")
            .ignore_case(true)
            .value_parser(
                PossibleValuesParser::new(names).try_map(|name| Self::from_str(&name, true)),
            )
            .help("How to print the result [default: text]")
            .help_heading(HEADING)
    }

    /// Gives text and JSON to each command below `command` that names no formats of its own.
    pub fn offer(command: Command) -> Command {
        if command.has_subcommands() {
            command.mut_subcommands(Self::offer)
        } else if command.get_arguments().any(|arg| arg.get_id() == "format") {
            command
        } else {
            command.arg(Self::among(&[Self::Text, Self::Json]))
        }
    }

    /// Refuses a format that was given before the name of a command that lacks it.
    pub fn check(self, mut command: &Command, mut matches: &ArgMatches) -> Result<(), String> {
        while let Some((name, rest)) = matches.subcommand() {
            command = command.find_subcommand(name).unwrap_or(command);
            matches = rest;
        }
        let option = command.get_arguments().find(|arg| arg.get_id() == "format");
        let offered = option.map(Arg::get_possible_values).unwrap_or_default();
        let names: Vec<_> = offered.iter().map(PossibleValue::get_name).collect();
        match self.to_possible_value() {
            Some(format) if !names.contains(&format.get_name()) => Err(format!(
                "--format: this command has only {}",
                names.join(", ")
            )),
            _ => Ok(()),
        }
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = HEADING)]
pub struct Options {
    /// How to print the result; a command's help says which formats it has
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
