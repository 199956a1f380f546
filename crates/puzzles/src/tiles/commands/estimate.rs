//! `tiles estimate`.

use std::fmt;

use serde::Deserialize;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::input::Input;
use super::report::{Finding, SearchReport};
use crate::command::InputError;
use crate::tiles::format::Settings;
use crate::tiles::model::Puzzle;
use crate::tiles::{Estimate, Forecast};
use crate::{Budget, End, Skip, Solver};

/// Asks how large the search of a count is, and how long it would take.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct EstimateOptions {
    /// The settings that win over the file's.
    #[serde(flatten)]
    pub settings: Settings,
}

/// The result of `estimate`.
pub type EstimateReport = SearchReport<Outlook>;

/// The forecast, if there is one.
#[derive(Clone, Debug)]
pub struct Outlook(pub Option<Forecast>);

impl EstimateOptions {
    /// Estimates a count of the puzzle in `text`.
    pub fn run(&self, text: &str, budget: &Budget) -> Result<EstimateReport, InputError> {
        let budget = budget.clone().start_clock();
        Ok(self.run_on(&Input::new(text, &self.settings)?, &budget))
    }

    /// Like [`Self::run`], for a text that has been read.
    pub fn run_on(&self, input: &Input, budget: &Budget) -> EstimateReport {
        let outcome = budget.run(|cx| {
            cx.skip_as(Skip::Effort, "all but a sample of the search");
            Outlook(Estimate::new(input.puzzle()).search(cx))
        });
        SearchReport::new(input, outcome, budget)
    }
}

impl Finding for Outlook {
    fn is_success(&self) -> bool {
        self.0.is_some()
    }

    fn write(&self, _: &Puzzle, end: &End, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, end) {
            (None, End::Stopped(why)) => writeln!(f, "No estimate: {why}."),
            (None, _) => writeln!(
                f,
                "No estimate: a count of reused tiles cannot be sampled, and this one does not end at once."
            ),
            (Some(forecast), _) => {
                writeln!(
                    f,
                    "Tree:      about {} partial boards",
                    Rough(forecast.nodes)
                )?;
                let doubt = if forecast.is_by_odds {
                    " (the sample had none, so this can be far too low)"
                } else {
                    ""
                };
                writeln!(f, "Solutions: about {}{doubt}", Rough(forecast.solutions))?;
                let (length, unit) = in_largest_unit(forecast.seconds);
                writeln!(
                    f,
                    "Time:      about {} {unit} for a count here",
                    Rough(length)
                )
            }
        }
    }
}

/// A number to about two digits.
struct Rough(f64);

impl fmt::Display for Rough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0.0 => f.write_str("0"),
            0.01..1000.0 => {
                let two_digits: f64 = format!("{:.1e}", self.0).parse().map_err(|_| fmt::Error)?;
                write!(f, "{two_digits}")
            }
            other => write!(f, "{other:.1e}"),
        }
    }
}

/// A time in the largest unit of which it has at least two.
fn in_largest_unit(seconds: f64) -> (f64, &'static str) {
    let units = [
        (31_557_600.0, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
        (1.0, "seconds"),
    ];
    let unit = units
        .into_iter()
        .find(|&(length, _)| seconds >= 2.0 * length);
    let (length, name) = unit.unwrap_or((1e-3, "milliseconds"));
    (seconds / length, name)
}

impl Serialize for Outlook {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("nodes", &self.0.map(|it| it.nodes))?;
        map.serialize_entry("solutions", &self.0.map(|it| it.solutions))?;
        map.serialize_entry("by_odds", &self.0.map(|it| it.is_by_odds))?;
        map.serialize_entry("seconds", &self.0.map(|it| it.seconds))?;
        map.end()
    }
}
