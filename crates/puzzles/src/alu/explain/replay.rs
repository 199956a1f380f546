//! The last forward pass once more, with notes on what the registers held along the way. The
//! reducer itself keeps none, so solving pays nothing for explanations.

use rustc_hash::FxHashMap;

use super::notation::Notation;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::int::Int;
use crate::alu::program::{Instruction, Opcode};
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Fact, Form, Forward, NodeId, Term};

/// The accepted register is followed through this many digits.
const MOST_SNAPSHOTS: usize = 2_000;

#[derive(Debug, Default)]
pub struct Replay {
    /// The line on which each digit is read.
    pub read_on: Vec<usize>,
    /// The accepted register at the end of each digit's instructions.
    pub snapshots: Vec<Form>,
    /// The two sides of each `eql` whose result is a fact, by the instruction's index.
    pub comparisons: FxHashMap<usize, [Form; 2]>,
    /// The lines that compare digits with what they can never equal, and the last one's sides.
    pub never_equal: Vec<usize>,
    pub unequal_sides: [Form; 2],
    /// For each digit, where a number was added to a register that held just it and a constant.
    additions: Vec<Vec<Addition>>,
}

#[derive(Debug)]
struct Addition {
    line: usize,
    before: Int,
    added: Int,
}

/// The digit of a form like `d3 + 4`.
fn lone_digit(form: &Form, digits: usize) -> Option<NodeId> {
    match form.terms[..] {
        [
            Term {
                node,
                factor: Int::Small(1),
            },
        ] if node < digits => Some(node),
        _ => None,
    }
}

impl Replay {
    pub fn new(puzzle: &Puzzle, facts: &[Fact], effort: &mut Effort) -> Result<Self> {
        let mut replay = Self::default();
        let mut forward = Forward::new(effort);
        let accepted = puzzle.accept.register as usize;
        let end = forward.run(puzzle, facts, effort, |index, state| {
            let instruction = &puzzle.program.instructions[index];
            let is_fact = || {
                facts
                    .binary_search_by_key(&index, |fact| fact.instruction)
                    .is_ok()
            };
            match instruction.opcode {
                Opcode::Inp => {
                    replay.snap(&state.registers[accepted]);
                    replay.read_on.push(instruction.line());
                    replay.additions.push(Vec::new());
                }
                Opcode::Eql if is_fact() => {
                    replay
                        .comparisons
                        .insert(index, operands(instruction, state));
                }
                Opcode::Eql => replay.note_comparison(instruction, state),
                Opcode::Add if instruction.source.is_none() => {
                    replay.note_addition(instruction, state)
                }
                _ => {}
            }
        });
        match end {
            Ok(()) => replay.snap(&forward.registers[accepted]),
            Err(Halt::Impossible) => {}
            Err(halt) => return Err(halt),
        }
        Ok(replay)
    }

    fn snap(&mut self, form: &Form) {
        if (1..=MOST_SNAPSHOTS).contains(&self.read_on.len()) {
            self.snapshots.push(form.clone());
        }
    }

    fn note_comparison(&mut self, instruction: &Instruction, state: &Forward) {
        let (sides, graph) = (operands(instruction, state), &state.graph);
        let [left, right] = sides.each_ref().map(Form::sum);
        if graph.is_plain(left)
            && graph.is_plain(right)
            && left.terms.len() + right.terms.len() > 0
            && graph
                .range(left)
                .intersection(&graph.range(right))
                .is_empty()
        {
            self.never_equal.push(instruction.line());
            self.unequal_sides = sides;
        }
    }

    fn note_addition(&mut self, instruction: &Instruction, state: &Forward) {
        const MOST: usize = 16;
        let form = &state.registers[instruction.target as usize];
        if let Some(digit) = lone_digit(form, self.additions.len())
            && !instruction.literal.is_zero()
            && self.additions[digit].len() < MOST
        {
            let (before, added) = (form.constant.clone(), instruction.literal.clone());
            self.additions[digit].push(Addition {
                line: instruction.line(),
                before,
                added,
            });
        }
    }

    /// How a side of the comparison on `line` came about, such as
    /// `d3 (line 37) + 12 (line 52) - 8 (line 60)`, or else just what it is.
    pub fn history(&self, side: &Form, line: usize, notation: &Notation) -> String {
        let Some(digit) = lone_digit(side, self.additions.len()) else {
            return notation.sum(side.sum());
        };
        let (mut steps, mut constant) = (String::new(), &side.constant);
        let earlier = self.additions[digit]
            .iter()
            .rev()
            .filter(|addition| addition.line < line);
        for Addition {
            line,
            before,
            added,
        } in earlier
        {
            if (steps.is_empty() || !constant.is_zero()) && before + added == *constant {
                let sign = if added.is_negative() { '-' } else { '+' };
                (steps, constant) = (
                    format!(" {sign} {} (line {line}){steps}", added.abs()),
                    before,
                );
            }
        }
        match constant.is_zero() {
            true => format!(
                "{} (line {}){steps}",
                notation.digit(digit),
                self.read_on[digit]
            ),
            false => notation.sum(side.sum()),
        }
    }
}

fn operands(instruction: &Instruction, state: &Forward) -> [Form; 2] {
    let right = match instruction.source {
        Some(source) => state.registers[source as usize].clone(),
        None => Form {
            constant: instruction.literal.clone(),
            terms: Vec::new(),
        },
    };
    [state.registers[instruction.target as usize].clone(), right]
}
