//! What is said after "no solution": the proof, the guesses, and what would give a solution.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::input::texts;
use crate::text::printable;
use crate::tiles::format::{Order, Reading, Setting};
use crate::tiles::lint::{Contradiction, Slip};
use crate::tiles::model::{Face, Usage};
use crate::tiles::tuning::diagnosis::TIME;
use crate::tiles::{Diagnose, Diagnosis, Doubt};
use crate::{Budget, Solver};

/// How many slips the text lists.
const LISTED: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct Explanation {
    diagnosis: Diagnosis,
    /// Whether every reading and every change was tried to the end.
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
            doubts,
            twins,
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
        if self.diagnosis.has_suspicious_twins() && reading.puzzle().usage() != Usage::Any {
            for [one, other] in twins.iter().map(|pair| pair.map(|tile| tile + 1)) {
                writeln!(
                    f,
                    "Tiles {one} and {other} are the same. If the set has no such twins, one was typed in place of another tile."
                )?;
            }
        }
        list(
            f,
            "There is a solution if a tile was mistyped. Look at these again, the likeliest first:",
            doubts,
        )?;
        list(
            f,
            "One of these would make the edges add up, but its search was too long:",
            suspects,
        )?;
        let unexplained = readings.is_empty() && !self.diagnosis.has_suspicious_twins();
        if self.is_complete && doubts.is_empty() && unexplained {
            writeln!(
                f,
                "No change of one or two edges gives a solution, and no tile typed the other way round."
            )?;
        } else if !self.is_complete && suspects.is_empty() {
            writeln!(
                f,
                "There was no time to try every other reading and change."
            )?;
        }
        Ok(())
    }
}

fn list(f: &mut fmt::Formatter<'_>, heading: &str, items: &[impl fmt::Display]) -> fmt::Result {
    if !items.is_empty() {
        writeln!(f, "{heading}")?;
    }
    (items.iter().take(LISTED)).try_for_each(|item| writeln!(f, "  {item}"))?;
    match items.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => writeln!(f, "  and {more} more"),
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("readings", &texts(&self.diagnosis.readings))?;
        map.serialize_entry("cards", &self.diagnosis.doubts)?;
        map.serialize_entry("slips", &self.diagnosis.slips)?;
        map.serialize_entry("double_slips", &self.diagnosis.double_slips)?;
        let mirrored = self.diagnosis.mirrored.iter().map(|tile| tile + 1);
        map.serialize_entry("mirrored", &Vec::from_iter(mirrored))?;
        let twins = (self.diagnosis.twins.iter()).map(|pair| pair.map(|tile| tile + 1));
        map.serialize_entry("twins", &Vec::from_iter(twins))?;
        map.serialize_entry("suspects", &self.diagnosis.suspects)?;
        map.serialize_entry("complete", &self.is_complete)?;
        map.end()
    }
}

impl Serialize for Doubt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tile", &(self.tile + 1))?;
        map.serialize_entry("chance", &((self.chance * 100.0).round() / 100.0))?;
        let sides = self.slip.iter().map(|slip| slip.edge.side_name());
        map.serialize_entry("sides", &Vec::from_iter(sides))?;
        map.serialize_entry("slip", &self.slip)?;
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
