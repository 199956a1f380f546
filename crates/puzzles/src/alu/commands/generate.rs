//! `alu generate`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Budget;
use crate::alu::generate::{Disguise, GenerateError, Generated, Generator};
use crate::command::{InputError, Report, Status};

/// Asks for a random program like the puzzle's.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The same seed gives the same program.
    pub seed: u64,
    /// How many digits the program reads.
    pub length: usize,
    /// The base of its stack.
    pub base: u64,
    /// Whether all pushes come first, which makes the deepest stack.
    pub nested: bool,
    /// Whether to rewrite it so that no line stays in its usual place.
    pub disguise: bool,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            length: 14,
            base: 26,
            nested: false,
            disguise: false,
        }
    }
}

impl GenerateOptions {
    /// Makes the program. That needs no search, so the budget only refuses one that would not fit
    /// in its memory.
    pub fn run(&self, budget: &Budget) -> Result<GenerateReport, InputError> {
        let generator = Generator::new(self.seed)
            .digits(self.length)
            .base(self.base)
            .nested(self.nested)
            .disguises(Disguise::ALL.into_iter().filter(|_| self.disguise));
        let most = budget.run(|cx| cx.memory_left()).found;
        match generator.generate_within(most) {
            Ok(generated) => Ok(GenerateReport { generated }),
            Err(error @ GenerateError::Base) => Err(InputError::new(error).in_option("base")),
            Err(error) => Err(InputError::new(error).in_option("length")),
        }
    }
}

/// A program, which is all of the text, and its answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GenerateReport {
    /// What was made.
    #[serde(flatten)]
    pub generated: Generated,
}

impl Report for GenerateReport {
    fn status(&self) -> Status {
        Status::Found
    }
}

impl fmt::Display for GenerateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.generated.program.fmt(f)
    }
}
