//! The simplified program.

use std::fmt;

use super::formula::{Definition, Requirement};
use super::notation::Notation;
use crate::alu::effort::{Effort, Result, unless_impossible};
use crate::alu::instruction::Register;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Form, Forward, Reduction};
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
    registers: bool,
}

impl<'a> Reduce<'a> {
    /// Asks for the conditions of `puzzle`.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self {
            puzzle,
            registers: false,
        }
    }

    /// Whether to find [`Reduced::registers`] too.
    pub fn registers(self, registers: bool) -> Self {
        Self { registers, ..self }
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
    /// If it was asked for, what each register ends with on any input that does nothing undefined,
    /// whether that is accepted or not. It is empty if the bounds show that there is no such input.
    #[cfg_attr(
        feature = "serde",
        serde(
            skip_serializing_if = "Option::is_none",
            serialize_with = "crate::alu::json::optional_text_map"
        )
    )]
    pub registers: Option<Vec<(Register, String)>>,
}

impl Solver for Reduce<'_> {
    type Output = Option<Reduced>;

    fn search(&self, cx: &Search) -> Option<Reduced> {
        Effort::run(cx, self.puzzle.program, |effort| {
            let (mut reduced, mut memory) = (conditions(self.puzzle, effort)?, effort.memory());
            if self.registers {
                memory.grow_by(reduced.requirements.iter().map(Requirement::bytes).sum())?;
                add_registers(&mut reduced, self.puzzle, effort)?;
            }
            Ok(reduced)
        })
    }
}

fn conditions(puzzle: &Puzzle, effort: &mut Effort) -> Result<Reduced> {
    let mut reduction = Reduction::new(Vec::new(), effort);
    let is_contradictory = unless_impossible(reduction.run(puzzle, effort))?.is_none();
    let mut notation = Notation::new(reduction.graph(), effort)?;
    let requirements = notation.requirements(effort)?;
    Ok(Reduced {
        definitions: notation.definitions,
        requirements,
        is_contradictory,
        registers: None,
    })
}

/// The reduction's own registers hold only for accepted inputs, so this takes another pass.
fn add_registers(reduced: &mut Reduced, puzzle: &Puzzle, effort: &mut Effort) -> Result {
    let (mut forward, formulas) = (Forward::new(effort), reduced.registers.insert(Vec::new()));
    if unless_impossible(forward.run_unconditionally(puzzle, effort))?.is_some() {
        let (forms, earlier) = (
            forward.registers.iter().map(Form::view),
            std::mem::take(&mut reduced.definitions),
        );
        let notation = Notation::continuing(earlier, forward.graph(), forms.clone(), effort)?;
        formulas.extend(
            Register::ALL
                .into_iter()
                .zip(forms.map(|form| notation.side(form))),
        );
        reduced.definitions = notation.definitions;
    }
    Ok(())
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
            writeln!(f, "# No input meets this.")?;
        } else if self.requirements.is_empty() {
            writeln!(f, "# Nothing is required: every input is accepted.")?;
        }
        match self.registers.as_deref() {
            None => Ok(()),
            Some([]) => writeln!(
                f,
                "# No input comes to the end, so the registers have no formulas."
            ),
            Some(registers) => {
                writeln!(
                    f,
                    "# The registers at the end, whether the input is accepted or not:"
                )?;
                registers
                    .iter()
                    .try_for_each(|(register, formula)| writeln!(f, "{register} = {formula}"))
            }
        }
    }
}
