//! `puzzles alu solve`.

use std::io::Write;

use puzzles::alu::{Extreme, Extremes, Solve};
use serde_json::{Map, Value};

use super::input::{ProgramFile, print_end, print_json, search};
use crate::exit::{Exit, Result};
use crate::session::Session;

pub fn run(file: &ProgramFile, session: &mut Session) -> Result {
    let json = session.wants_json()?;
    let program = file.read()?;
    let (extremes, end) = search(Solve(&file.puzzle(&program)?), session)?;
    let is_impossible = extremes.largest == Extreme::Impossible;
    if json {
        print_json(fields(&extremes), &end, session)?;
    } else {
        if is_impossible {
            writeln!(
                session,
                "No input is accepted; `puzzles alu explain` shows why."
            )?;
        } else {
            for (name, extreme) in named(&extremes) {
                let digits = extreme
                    .input()
                    .map(|digits| if digits.is_empty() { "\"\"" } else { digits });
                writeln!(session, "{name:<9} {}", digits.unwrap_or("unknown"))?;
            }
        }
        print_end(&end, session)?;
    }
    Ok(Exit::after(&end, !is_impossible))
}

fn named(extremes: &Extremes) -> [(&'static str, &Extreme); 2] {
    [
        ("largest", &extremes.largest),
        ("smallest", &extremes.smallest),
    ]
}

/// An extreme is `null` if nothing is accepted, and is left out if it is unknown.
pub fn fields(extremes: &Extremes) -> Map<String, Value> {
    let known = named(extremes)
        .into_iter()
        .filter(|(_, extreme)| **extreme != Extreme::Unknown);
    known
        .map(|(name, extreme)| (name.to_owned(), extreme.input().into()))
        .collect()
}
