//! What the commands that read a program share: three options, and the way from text to a puzzle.

use crate::alu::accept::Accept;
use crate::alu::digits::Digits;
use crate::alu::program::Program;
use crate::alu::puzzle::Puzzle;
use crate::alu::tuning::UNCOUNTED_BYTES;
use crate::command::InputError;
use crate::{Budget, End, Search, Skip};

/// Declares the options of a command, with the shared ones before its own. serde cannot refuse
/// unknown fields beside a flattened struct, so these are written into each.
macro_rules! puzzle_options {
    ($(#[$doc:meta])* pub struct $Name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $Name {
            /// The digits that an input is made of, if not 1 to 9.
            pub digits: Option<crate::alu::Digits>,
            /// What must hold at the end for an input to be accepted.
            pub accept: crate::alu::Accept,
            /// Digits fixed in advance, with `?` for each of the others.
            pub pattern: Option<String>,
            $($own)*
        }

        impl $Name {
            fn settings(&self) -> super::settings::Settings<'_> {
                super::settings::Settings {
                    digits: self.digits,
                    accept: &self.accept,
                    pattern: self.pattern.as_deref(),
                }
            }
        }
    };
}

pub(super) use puzzle_options;

pub(super) struct Settings<'a> {
    pub digits: Option<Digits>,
    pub accept: &'a Accept,
    pub pattern: Option<&'a str>,
}

impl Settings<'_> {
    /// Reads the program and calls `work`, in one search. The text and the program count toward
    /// its limits, and the result is `None` if those are reached before the program is read.
    pub fn search<T>(
        &self,
        text: &str,
        budget: &Budget,
        work: impl FnOnce(&Puzzle, &Search) -> T,
    ) -> Result<(Option<T>, End), InputError> {
        let outcome = budget.run(|cx| {
            let (parsed, _text) = if text.len() <= UNCOUNTED_BYTES {
                (Program::parse(text).map(Some), None)
            } else if let Ok(reserved) = cx.reserve(text.len()) {
                (Program::parse_within(text, cx), Some(reserved))
            } else {
                return Ok(None);
            };
            match parsed.map_err(|error| InputError::in_text(text, &error))? {
                Some(program) => Ok(Some(work(&self.puzzle(&program)?, cx))),
                None => Ok(None),
            }
        });
        outcome.found.map(|found| (found, outcome.end))
    }

    /// The same for a command with one result, which is empty if the program was not read.
    pub fn answer<T: Default>(
        &self,
        text: &str,
        budget: &Budget,
        work: impl FnOnce(&Puzzle, &Search) -> T,
    ) -> Result<(T, End), InputError> {
        let (found, end) = self.search(text, budget, work)?;
        refusal(&end).map_or(Ok((found.unwrap_or_default(), end)), Err)
    }

    fn puzzle<'p>(&self, program: &'p Program) -> Result<Puzzle<'p>, InputError> {
        let blame = |option| move |error| InputError::new(error).in_option(option);
        let puzzle = Puzzle::new(program).accept(self.accept.clone());
        let digits = self.digits.unwrap_or(Digits::NONZERO);
        let puzzle = puzzle.digits(digits).map_err(blame("digits"))?;
        match self.pattern {
            Some(pattern) => puzzle.pattern(pattern).map_err(blame("pattern")),
            None => Ok(puzzle),
        }
    }
}

/// A program whose numbers pass their limit is refused, and so is any other that the engine gave
/// up on. Only the end of a listing may be skipped.
pub(super) fn refusal(end: &End) -> Option<InputError> {
    match end {
        End::Bounded(bounds) if !bounds.contains(Skip::FurtherResults) => {
            Some(InputError::new(format_args!("cannot work out {bounds}")))
        }
        _ => None,
    }
}
