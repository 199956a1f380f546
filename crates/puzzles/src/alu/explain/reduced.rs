//! The simplified program.

use std::fmt;

use super::notation::{Definition, Notation, Requirement};
use crate::alu::effort::{Effort, unless_impossible};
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
/// let reduced = Reduce::new(&Puzzle::new(&program)).solve(&Budget::default()).found.unwrap();
/// assert_eq!(reduced.requirements[0].formula, "d2 = d1 + 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Reduce<'a> {
    puzzle: &'a Puzzle<'a>,
}

impl<'a> Reduce<'a> {
    /// Asks for the conditions of `puzzle`.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self { puzzle }
    }
}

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

impl Solver for Reduce<'_> {
    type Output = Option<Reduced>;

    fn search(&self, cx: &Search) -> Option<Reduced> {
        Effort::run(cx, self.puzzle.program, |effort| {
            let mut reduction = Reduction::new(Vec::new(), effort);
            let is_contradictory = unless_impossible(reduction.run(self.puzzle, effort))?.is_none();
            let conditions = &reduction.graph().conditions;
            let mut notation = Notation::new(reduction.graph(), conditions, effort)?;
            let requirements = notation.requirements(conditions, effort)?;
            Ok(Reduced {
                definitions: notation.definitions,
                requirements,
                is_contradictory,
            })
        })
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
