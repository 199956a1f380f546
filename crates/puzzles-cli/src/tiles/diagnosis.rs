//! What is said after "no solution": the proof, the guesses, and what would give a solution.

use std::io::{self, Write};
use std::time::Duration;

use puzzles::Solver;
use puzzles::text::printable;
use puzzles::tiles::{Diagnose, Diagnosis, Order, Setting, Slip};
use serde::Serialize;

use super::input::Input;
use crate::session::Session;

const TIME: Duration = Duration::from_millis(800);
/// How many slips the text lists.
const LISTED: usize = 10;

#[derive(Debug, Serialize)]
pub struct Document {
    readings: Vec<String>,
    slips: Vec<Edge>,
    suspects: Vec<Edge>,
    /// Whether every reading and every edge was tried to the end.
    complete: bool,
}

#[derive(Debug, Serialize)]
struct Edge {
    tile: usize,
    side: String,
    typed: String,
    meant: String,
}

impl From<Slip> for Edge {
    fn from(slip: Slip) -> Self {
        Self {
            tile: slip.edge.tile + 1,
            side: slip.edge.side_name().into(),
            typed: slip.typed,
            meant: slip.meant,
        }
    }
}

/// Looks for the cause, and in text prints what it finds.
pub fn diagnose(session: &mut Session, input: &Input, json: bool) -> io::Result<Document> {
    let reading = &input.reading;
    if !json {
        if let Some(obstacle) = reading.puzzle().obstacle() {
            writeln!(session, "The reason: {obstacle}.")?;
        }
        let guess =
            |&setting: &Setting| format!("`{setting}: {}`", printable(&reading.value(setting)));
        let guesses: Vec<_> = reading.assumed().iter().map(guess).collect();
        if !guesses.is_empty() {
            writeln!(
                session,
                "The file does not say, so this was guessed: {}.",
                guesses.join(", ")
            )?;
        }
        session.flush()?;
    }
    let left = session
        .options
        .time_limit
        .map_or(TIME, |limit| limit.saturating_sub(input.started.elapsed()));
    let budget = session.limits().time(TIME.min(left));
    let (diagnosis, end) = session.record(Diagnose::new(reading).solve(&budget));
    if !json {
        tell(session, &diagnosis, end.is_exhaustive())?;
    }
    Ok(Document {
        readings: diagnosis.readings.iter().map(ToString::to_string).collect(),
        slips: diagnosis.slips.into_iter().map(Edge::from).collect(),
        suspects: diagnosis.suspects.into_iter().map(Edge::from).collect(),
        complete: end.is_exhaustive(),
    })
}

fn tell(session: &mut Session, diagnosis: &Diagnosis, complete: bool) -> io::Result<()> {
    for other in &diagnosis.readings {
        let meaning = match other.value.parse::<Order>().ok() {
            _ if other.setting == Setting::Place => {
                " (`hint` says which placed tile is wrong)".into()
            }
            Some(order) => format!(" (the edges on each line are {})", order.in_words()),
            None => String::new(),
        };
        writeln!(session, "There is a solution with `{other}`{meaning}.")?;
    }
    list(
        session,
        "There is a solution if one edge was mistyped. The likeliest first:",
        &diagnosis.slips,
    )?;
    list(
        session,
        "One of these would make the edges add up, but its search was too long:",
        &diagnosis.suspects,
    )?;
    match (complete, diagnosis.slips.is_empty()) {
        (true, true) => writeln!(session, "No change of one edge gives a solution."),
        (false, _) if diagnosis.suspects.is_empty() => writeln!(
            session,
            "There was no time to try every other reading and edge."
        ),
        _ => Ok(()),
    }
}

fn list(session: &mut Session, heading: &str, slips: &[Slip]) -> io::Result<()> {
    if !slips.is_empty() {
        writeln!(session, "{heading}")?;
    }
    slips
        .iter()
        .take(LISTED)
        .try_for_each(|slip| writeln!(session, "  {slip}"))?;
    match slips.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => writeln!(session, "  and {more} more, which --format json lists"),
    }
}
