//! The simplified program.

use std::fmt;

use super::notation::{Definition, Notation};
use crate::alu::effort::{Effort, Halt};
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Reduction;
use crate::{Search, Solver};

/// Simplifies a program without searching. It finds `None` only if it ends early.
///
/// ```
/// use puzzles::alu::{Program, Puzzle, Reduce};
/// use puzzles::{Budget, Solver};
///
/// let program = Program::parse("inp x\ninp z\nadd x 4\neql z x\neql z 0")?;
/// let reduced = Reduce(&Puzzle::new(&program)).solve(&Budget::default()).found.unwrap();
/// assert_eq!(reduced.requirements[0].formula, "d2 = d1 + 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reduce<'a>(pub &'a Puzzle<'a>);

/// A program as conditions on its digits `d1`, `d2`... It accepts exactly the inputs that meet all
/// of them. In formulas `/` truncates toward zero, `a mod b` lies from 0 to `b - 1`, and `a == b`
/// is 1 or 0. A formula with no value, such as `1 / 0`, rejects the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reduced {
    /// Names for values, each using only those before it.
    pub definitions: Vec<Definition>,
    /// The conditions.
    pub requirements: Vec<Requirement>,
    /// Whether their bounds alone show that no input meets them.
    pub is_contradictory: bool,
}

/// A condition that every accepted input meets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Requirement {
    /// Such as `d4 = d3 + 4`.
    pub formula: String,
    /// The line that it comes from.
    pub line: usize,
}

impl Solver for Reduce<'_> {
    type Output = Option<Reduced>;

    fn search(&self, cx: &Search) -> Option<Reduced> {
        let mut reduced = None;
        Effort::run(cx, self.0.program, |effort| {
            let mut reduction = Reduction::new(Vec::new(), effort);
            let is_contradictory = match reduction.run(self.0, effort) {
                Err(Halt::Impossible) => true,
                result => result.map(|()| false)?,
            };
            let conditions = &reduction.graph().conditions;
            let notation = Notation::new(reduction.graph(), conditions, effort)?;
            let requirements = notation.requirements(conditions, effort)?;
            let definitions = notation.definitions;
            reduced = Some(Reduced {
                definitions,
                requirements,
                is_contradictory,
            });
            Ok(())
        });
        reduced
    }
}

impl fmt::Display for Reduced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for definition in &self.definitions {
            writeln!(f, "{definition:<32} # line {}", definition.line)?;
        }
        for Requirement { formula, line } in &self.requirements {
            writeln!(f, "require {formula:<24} # line {line}")?;
        }
        if self.is_contradictory {
            writeln!(f, "# No input meets this.")
        } else if self.requirements.is_empty() {
            writeln!(f, "# Nothing is required: every input is accepted.")
        } else {
            Ok(())
        }
    }
}
