//! The result of `check`.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::command::{AsText, InputError, Report, Status};
use crate::numbers::check::{Grade, Verdict};
use crate::numbers::expression::{Expression, Step, Symbols};
use crate::numbers::language::Hand;
use crate::numbers::operation::Spec;
use crate::{End, Outcome};

/// The result of `check`.
#[derive(Clone, Debug)]
pub struct CheckReport {
    /// The grade, or why the answer cannot be read.
    grade: Result<Grade, InputError>,
    pub(super) end: End,
    /// The digits that a lone number was split into.
    digits: Option<Hand>,
    steps: Option<Vec<Step>>,
    symbols: Symbols,
}

impl CheckReport {
    pub(super) fn new(
        outcome: Outcome<Grade>,
        digits: Option<Hand>,
        with_steps: bool,
        symbols: Symbols,
    ) -> Self {
        let grade = outcome.found;
        let steps = grade.value().filter(|_| with_steps);
        Self {
            steps: steps.and_then(|_| grade.expression().steps().ok()),
            grade: Ok(grade),
            end: outcome.end,
            digits,
            symbols,
        }
    }

    pub(super) fn unreadable(why: InputError) -> Self {
        Self {
            grade: Err(why),
            end: End::Exhaustive,
            digits: None,
            steps: None,
            symbols: Symbols::default(),
        }
    }

    /// The value and the verdict, unless the answer cannot be read.
    pub fn grade(&self) -> Option<&Grade> {
        self.grade.as_ref().ok()
    }

    /// The answer as one expression, unless it cannot be read.
    pub fn expression(&self) -> Option<&Expression> {
        self.grade().map(Grade::expression)
    }

    /// The working, if it was asked for and the answer has a value.
    pub fn steps(&self) -> &[Step] {
        self.steps.as_deref().unwrap_or_default()
    }

    /// Whether the answer is proved to hold.
    pub fn is_valid(&self) -> bool {
        self.grade().is_some_and(Grade::is_valid)
    }

    /// `unreadable`, or the [name](Verdict::fault_name) of another kind of failure.
    pub fn fault(&self) -> Option<&'static str> {
        self.grade()
            .map_or(Some("unreadable"), |grade| grade.verdict().fault_name())
    }

    /// 1 for a valid answer, `partial` for any other that can be read, and else 0.
    pub fn reward(&self, partial: f64) -> f64 {
        match self.grade() {
            Some(grade) if grade.is_valid() => 1.0,
            Some(_) => partial,
            None => 0.0,
        }
    }

    /// Why the answer cannot be read or decided, if that is so.
    pub fn refusal(&self) -> Option<InputError> {
        match &self.grade {
            Err(why) => Some(why.clone()),
            Ok(grade) => {
                (self.fault() == Some("undecided")).then(|| InputError::new(grade.verdict()))
            }
        }
    }

    /// Why the answer is not valid, in words.
    fn reason(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match &self.grade {
            Ok(grade) => write!(f, "{}", grade.verdict()),
            Err(why) => write!(f, "it cannot be read: {}", why.message()),
        })
    }

    /// The operations that the answer uses, each once.
    fn operations(&self) -> Vec<&str> {
        let mut words = Vec::new();
        for word in self
            .expression()
            .into_iter()
            .flat_map(Expression::operations)
            .map(Spec::word)
        {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut fields = serializer.serialize_map(None)?;
        let is_stopped = self
            .grade()
            .is_some_and(|it| *it.verdict() == Verdict::Stopped);
        fields.serialize_entry("value", &self.grade().and_then(Grade::value).map(AsText))?;
        fields.serialize_entry("valid", &(!is_stopped).then(|| self.is_valid()))?;
        fields.serialize_entry("fault", &self.fault())?;
        fields.serialize_entry("reason", &(!self.is_valid()).then(|| AsText(self.reason())))?;
        fields.serialize_entry("operations", &self.operations())?;
        if let Some(hand) = &self.digits {
            fields.serialize_entry("digits", &Vec::from_iter(hand.numbers().iter().map(AsText)))?;
        }
        if let Some(steps) = &self.steps {
            let steps = steps.iter().map(|step| AsText(self.symbols.step(step)));
            fields.serialize_entry("steps", &Vec::from_iter(steps))?;
        }
        fields.end()
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(grade) = self.grade() else {
            return writeln!(f, "Not valid: {}.", self.reason());
        };
        if let Some(hand) = &self.digits {
            writeln!(f, "From the digits {hand}.")?;
        }
        write!(f, "{}", self.symbols.expression(grade.expression()))?;
        match grade.value() {
            Some(value) => writeln!(f, " = {}", self.symbols.number(value))?,
            None => writeln!(f)?,
        }
        for step in self.steps() {
            writeln!(f, "    {}", self.symbols.step(step))?;
        }
        let operations = self.operations();
        if !operations.is_empty() {
            writeln!(f, "Operations: {}", operations.join(" "))?;
        }
        match grade.verdict() {
            Verdict::Valid => writeln!(f, "Valid."),
            Verdict::Invalid(fault) => writeln!(f, "Not valid: {fault}."),
            open => writeln!(f, "Not decided: {open}."),
        }
    }
}

impl Report for CheckReport {
    fn status(&self) -> Status {
        match self.refusal() {
            Some(_) => Status::BadInput,
            None => Status::after(&self.end, self.is_valid()),
        }
    }
}
