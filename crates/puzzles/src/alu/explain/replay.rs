//! The last forward pass once more, with notes on what the registers held along the way. The
//! reducer itself keeps none, so solving pays nothing for explanations.

use rustc_hash::FxHashMap;

use super::notation::Notation;
use crate::alu::effort::{Effort, Memory, Result, unless_impossible};
use crate::alu::instruction::{Instruction, Opcode};
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Assumption, Cause, Condition, Form, FormView, Forward, Graph, NodeId};
use crate::alu::tuning::{MOST_ADDITIONS, MOST_STACK_ROWS};

#[derive(Debug, Default)]
pub struct Replay {
    /// The line on which each digit is read.
    pub read_on: Vec<usize>,
    /// The main register at the end of each digit's instructions, and the most that it can be.
    pub snapshots: Vec<Form>,
    pub greatest: Vec<Int>,
    /// The two sides of each `eql` whose result is an assumption, by the instruction's index.
    pub comparisons: FxHashMap<usize, [Form; 2]>,
    /// The lines that compare digits with what they can never equal, and the last one's sides.
    pub never_equal: Vec<usize>,
    pub unequal_sides: [Form; 2],
    /// For each digit, where a number was added to a register that held just it and a constant.
    additions: Vec<Vec<Addition>>,
    /// The memory of all this.
    bytes: usize,
}

#[derive(Debug)]
struct Addition {
    line: usize,
    before: Int,
    added: Int,
}

/// The digit of a form like `d3 + 4`.
fn lone_digit(form: &Form, digits: usize) -> Option<NodeId> {
    match &form.terms[..] {
        [term] if term.factor.is_one() && term.node < digits => Some(term.node),
        _ => None,
    }
}

impl Replay {
    /// Replays the pass that had these `assumptions`, and charges the notes to `memory`.
    pub fn new(
        puzzle: &Puzzle,
        assumptions: &[Assumption],
        memory: &mut Memory,
        effort: &mut Effort,
    ) -> Result<Self> {
        let mut replay = Self::default();
        let mut forward = Forward::new(effort);
        let main = puzzle.accept.main_register() as usize;
        let mut assumed = assumptions.iter().map(|known| known.instruction).peekable();
        let held = memory.bytes();
        let end = forward.run_watched(puzzle, assumptions, effort, |index, state| {
            let instruction = &puzzle.program.instructions[index];
            let is_assumed = assumed.next_if_eq(&index).is_some();
            match instruction.opcode {
                Opcode::Inp => {
                    replay.take_snapshot(&state.registers[main], state);
                    replay.read_on.push(instruction.line());
                    replay.additions.push(Vec::new());
                    replay.bytes += size_of::<(usize, Vec<Addition>)>();
                }
                Opcode::Eql if is_assumed => {
                    let sides = operands(instruction, state);
                    replay.bytes += 2 * (sides[0].view().bytes() + sides[1].view().bytes());
                    replay.comparisons.insert(index, sides);
                }
                Opcode::Eql => replay.note_comparison(instruction, state),
                Opcode::Add if instruction.source.is_none() => {
                    replay.note_addition(instruction, state)
                }
                _ => {}
            }
            memory.grow_to(held + replay.bytes)
        });
        if unless_impossible(end)?.is_some() {
            replay.take_snapshot(&forward.registers[main], &forward);
        }
        Ok(replay)
    }

    /// Keeps `form` as what the last digit's instructions left.
    fn take_snapshot(&mut self, form: &Form, state: &Forward) {
        if (1..=MOST_STACK_ROWS).contains(&self.read_on.len()) {
            let most = state.graph().range(form.view()).high;
            self.bytes += form.view().bytes() + 8 * most.heap_words();
            self.greatest.push(most);
            self.snapshots.push(form.clone());
        }
    }

    fn note_comparison(&mut self, instruction: &Instruction, state: &Forward) {
        let (sides, graph) = (operands(instruction, state), state.graph());
        let [left, right] = sides.each_ref().map(Form::view);
        if graph.is_linear(left)
            && graph.is_linear(right)
            && left.terms.len() + right.terms.len() > 0
            && graph
                .range(left)
                .intersection(&graph.range(right))
                .is_empty()
        {
            self.bytes += 2 * size_of::<usize>();
            self.never_equal.push(instruction.line());
            self.unequal_sides = sides;
        }
    }

    fn note_addition(&mut self, instruction: &Instruction, state: &Forward) {
        let form = &state.registers[instruction.target as usize];
        if let Some(digit) = lone_digit(form, self.additions.len())
            && !instruction.literal.is_zero()
            && self.additions[digit].len() < MOST_ADDITIONS
        {
            let (before, added) = (form.constant.clone(), instruction.literal.clone());
            // The first addition to a list makes room for four.
            self.bytes += 4 * size_of::<Addition>() + 8 * before.heap_words();
            self.additions[digit].push(Addition {
                line: instruction.line(),
                before,
                added,
            });
        }
    }

    /// The sides of the assumed `eql` with this index, if they have only digits and numbers.
    pub fn linear_sides(&self, index: usize, graph: &Graph) -> Option<&[Form; 2]> {
        let sides = self.comparisons.get(&index)?;
        sides
            .iter()
            .all(|side| graph.is_linear(side.view()))
            .then_some(sides)
    }

    /// The difference of two sides that `refuted` needs to be equal. They never are, so the
    /// condition itself has been folded to `0 = 1`.
    pub fn refuted_difference(&self, refuted: &Condition, graph: &Graph) -> Option<Form> {
        let Cause::Assumption(index) = refuted.cause else {
            return None;
        };
        let [left, right] = self
            .linear_sides(index, graph)
            .filter(|_| refuted.allowed.low.is_one())?;
        let mut difference = right.clone();
        difference.add_multiple(&Int::MINUS_ONE, left.view());
        Some(difference)
    }

    /// How a side of the comparison on `line` came about, such as
    /// `d3 (line 37) + 12 (line 52) - 8 (line 60)`, or else just what it is.
    pub fn history(&self, side: &Form, line: usize, notation: &Notation) -> String {
        let Some(digit) = lone_digit(side, self.additions.len()) else {
            return notation.text(side.view());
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
                notation.name(digit),
                self.read_on[digit]
            ),
            false => notation.text(side.view()),
        }
    }
}

fn operands(instruction: &Instruction, state: &Forward) -> [Form; 2] {
    let right = match instruction.source {
        Some(source) => state.registers[source as usize].clone(),
        None => FormView::of(&instruction.literal).to_form(),
    };
    [state.registers[instruction.target as usize].clone(), right]
}
