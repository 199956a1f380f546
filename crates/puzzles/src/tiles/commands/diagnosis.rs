//! What is said after "no solution": the proof, the guesses, and what would give a solution.

use std::fmt;
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::input::texts;
use crate::text::printable;
use crate::tiles::format::{Order, Reading, Setting};
use crate::tiles::lint::{Contradiction, Slip};
use crate::tiles::model::Face;
use crate::tiles::{Diagnose, Diagnosis};
use crate::{Budget, Solver};

/// With this much time for the diagnosis, a small puzzle is answered within a second.
const TIME: Duration = Duration::from_millis(800);
/// How many slips the text lists.
const LISTED: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct Explanation {
    diagnosis: Diagnosis,
    /// Whether every reading and every edge was tried to the end.
    is_complete: bool,
}

impl Explanation {
    pub fn find(reading: &Reading, budget: &Budget) -> Self {
        let outcome = Diagnose::new(reading).solve(&budget.clone().time_at_most(TIME));
        Self {
            is_complete: outcome.end.is_exhaustive(),
            diagnosis: outcome.found,
        }
    }

    pub fn write(&self, reading: &Reading, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(contradiction) = Contradiction::find(reading.puzzle()) {
            writeln!(f, "The reason: {contradiction}.")?;
        }
        let guess = |&it: &Setting| format!("`{it}: {}`", printable(&reading.value(it)));
        let guesses: Vec<_> = reading.assumed().iter().map(guess).collect();
        if !guesses.is_empty() {
            writeln!(
                f,
                "The file does not say, so this was guessed: {}.",
                guesses.join(", ")
            )?;
        }
        let Diagnosis {
            readings,
            slips,
            suspects,
            ..
        } = &self.diagnosis;
        for other in readings {
            write!(f, "There is a solution with `{other}`")?;
            match (other.setting, other.value.parse::<Order>()) {
                (Setting::Place, _) => writeln!(f, " (`hint` says which placed tile is wrong).")?,
                (Setting::Order, Ok(order)) => {
                    writeln!(f, " (the edges on each line are {}).", order.in_words())?;
                }
                _ => writeln!(f, ".")?,
            }
        }
        list(
            f,
            "There is a solution if one edge was mistyped. The likeliest first:",
            slips,
        )?;
        list(
            f,
            "One of these would make the edges add up, but its search was too long:",
            suspects,
        )?;
        if self.is_complete && slips.is_empty() {
            writeln!(f, "No change of one edge gives a solution.")?;
        } else if !self.is_complete && suspects.is_empty() {
            writeln!(f, "There was no time to try every other reading and edge.")?;
        }
        Ok(())
    }
}

fn list(f: &mut fmt::Formatter<'_>, heading: &str, slips: &[Slip]) -> fmt::Result {
    if !slips.is_empty() {
        writeln!(f, "{heading}")?;
    }
    (slips.iter().take(LISTED)).try_for_each(|slip| writeln!(f, "  {slip}"))?;
    match slips.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => writeln!(f, "  and {more} more, which --format json lists"),
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("readings", &texts(&self.diagnosis.readings))?;
        map.serialize_entry("slips", &self.diagnosis.slips)?;
        map.serialize_entry("suspects", &self.diagnosis.suspects)?;
        map.serialize_entry("complete", &self.is_complete)?;
        map.end()
    }
}

impl Serialize for Slip {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tile", &(self.edge.tile + 1))?;
        if self.edge.face == Face::Back {
            map.serialize_entry("face", &self.edge.face.number())?;
        }
        map.serialize_entry("side", self.edge.side_name())?;
        map.serialize_entry("typed", &self.typed)?;
        map.serialize_entry("meant", &self.meant)?;
        map.end()
    }
}
