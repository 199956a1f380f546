//! The forward pass: the program is run once with an affine form in each register.

use super::bundle::MOST_TERMS;
use super::form::{Form, Sum};
use super::graph::{Cause, Graph};
use crate::alu::effort::{Effort, Result, Room};
use crate::alu::int::Int;
use crate::alu::program::{Instruction, Opcode};
use crate::alu::puzzle::Puzzle;

/// Work is charged for after this many instructions.
const STRETCH: usize = 64;

/// The result that an instruction is known, or supposed, to have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub instruction: usize,
    pub result: Int,
}

#[derive(Debug)]
pub struct Forward<'a> {
    pub graph: Graph,
    pub registers: [Form; 4],
    /// Whether `div` and `mod` by a constant look into their operand. Without that, more
    /// comparisons stay open, which lets an explanation find the one that fails.
    pub fold: bool,
    /// A copy of the second operand, for the rules that change it.
    operand: Form,
    digits_read: usize,
    /// Instructions since the last charge.
    unweighed: usize,
    room: Room<'a>,
}

impl<'a> Forward<'a> {
    pub fn new(effort: &Effort<'a>) -> Self {
        let form = || Form {
            constant: Int::ZERO,
            terms: Vec::with_capacity(16),
        };
        Self {
            graph: Graph::default(),
            registers: std::array::from_fn(|_| form()),
            fold: true,
            operand: form(),
            digits_read: 0,
            unweighed: 0,
            room: effort.room(),
        }
    }

    /// Builds the graph afresh. Each of `facts`, which are in order, becomes a condition, and a
    /// constant for all that follows. `watch` sees the state before each instruction.
    pub fn run(
        &mut self,
        puzzle: &Puzzle,
        facts: &[Fact],
        effort: &mut Effort,
        mut watch: impl FnMut(usize, &Self),
    ) -> Result {
        self.graph.reset(puzzle);
        self.registers
            .iter_mut()
            .for_each(|form| form.set_constant(Int::ZERO));
        self.digits_read = 0;
        let (instructions, mut next) = (&puzzle.program.instructions, 0);
        let mut facts = facts.iter().peekable();
        while next < instructions.len() {
            let known = facts.next_if(|fact| fact.instruction < next + STRETCH);
            let end = known.map_or(instructions.len().min(next + STRETCH), |fact| {
                fact.instruction + 1
            });
            for (index, instruction) in (next..).zip(&instructions[next..end]) {
                watch(index, self);
                self.execute(index, instruction, effort)?;
            }
            let last = &instructions[end - 1];
            (self.graph.instruction, self.graph.line) = (end - 1, last.line);
            if let Some(fact) = known {
                self.graph
                    .impose(fact, &mut self.registers[last.target as usize])?;
            }
            self.account(end - next, effort)?;
            next = end;
        }
        let result = &mut self.registers[puzzle.accept.register as usize];
        self.graph
            .require_value(result, &puzzle.accept.value, Cause::Result)?;
        self.cover()
    }

    /// A puzzle's graph is too small, and too short-lived, to be worth reserving.
    fn cover(&mut self) -> Result {
        const TRIFLE: usize = 1 << 15;
        self.room.cover(self.graph.bytes().saturating_sub(TRIFLE))
    }

    /// Does what keeps a form affine here, and leaves the rest to [`Self::execute_by_rules`].
    #[inline(always)]
    fn execute(&mut self, index: usize, instruction: &Instruction, effort: &mut Effort) -> Result {
        let target = instruction.target as usize;
        let (form, constant) = match instruction.source.map(|source| source as usize) {
            None => (&mut self.registers[target], &instruction.literal),
            Some(source) => match self.registers.get_disjoint_mut([target, source]) {
                Ok([form, operand]) if operand.terms.is_empty() => (form, &operand.constant),
                Ok([form, operand]) if instruction.opcode == Opcode::Add => {
                    // Before it is copied, or the copies would be rewritten with different nodes.
                    if form.terms.is_empty() && self.graph.may_tighten(operand) {
                        self.graph.line = instruction.line;
                        self.graph.find_choice(operand);
                    }
                    form.add_once(operand.sum());
                    if form.terms.len() > MOST_TERMS {
                        self.graph.line = instruction.line;
                        self.graph.bundle(&mut self.registers, target);
                    }
                    return Ok(());
                }
                _ => return self.execute_by_rules(index, instruction, effort),
            },
        };
        match instruction.opcode {
            Opcode::Inp => self.read_digit(instruction),
            Opcode::Add => form.constant.add_product(&Int::ONE, constant),
            Opcode::Mul if constant.is_zero() => form.set_constant(Int::ZERO),
            Opcode::Mul | Opcode::Div if constant.is_one() => {}
            Opcode::Mul => {
                form.scale(constant);
                return self.graph.weigh(form, instruction.line, effort);
            }
            Opcode::Eql if form.terms.is_empty() => {
                form.constant = (form.constant == *constant).into()
            }
            _ => return self.execute_by_rules(index, instruction, effort),
        }
        Ok(())
    }

    #[inline(never)]
    fn execute_by_rules(
        &mut self,
        index: usize,
        instruction: &Instruction,
        effort: &mut Effort,
    ) -> Result {
        let Self {
            graph,
            registers,
            operand: copy,
            fold,
            ..
        } = self;
        (graph.instruction, graph.line) = (index, instruction.line);
        let (target, nodes) = (instruction.target as usize, graph.ranges.len());
        let itself;
        let (form, operand) = match instruction.source.map(|source| source as usize) {
            None => (&mut registers[target], Sum::of(&instruction.literal)),
            Some(source) => match registers.get_disjoint_mut([target, source]) {
                Ok([form, operand]) => (form, operand.sum()),
                Err(_) => {
                    // Before it is copied, as above.
                    graph.tighten(&mut registers[target]);
                    itself = registers[target].clone();
                    (&mut registers[target], itself.sum())
                }
            },
        };
        graph.combine(instruction.opcode, form, operand, copy, *fold)?;
        graph.weigh(form, instruction.line, effort)?;
        if graph.ranges.len() > nodes {
            for range in &graph.ranges[nodes..] {
                effort.weigh(&range.low, instruction.line)?;
                effort.weigh(&range.high, instruction.line)?;
            }
            graph.note_fork(form, nodes);
        }
        if form.terms.len() > MOST_TERMS {
            graph.bundle(registers, target);
        }
        Ok(())
    }

    fn read_digit(&mut self, instruction: &Instruction) {
        let form = &mut self.registers[instruction.target as usize];
        let range = &self.graph.ranges[self.digits_read];
        if range.is_point() {
            form.set_constant(range.low.clone());
        } else {
            form.set_constant(Int::ZERO);
            form.add_term(self.digits_read, Int::ONE);
        }
        self.digits_read += 1;
        self.graph.line = instruction.line;
        if self.graph.has_choices {
            self.registers
                .iter_mut()
                .for_each(|form| self.graph.seal_choice(form));
        }
        if self.graph.is_deep {
            self.graph.rebundle(&mut self.registers);
        }
    }

    /// Charges for a stretch of instructions. Additions are weighed only here, as each can make a
    /// number just one bit longer.
    #[inline]
    fn account(&mut self, instructions: usize, effort: &mut Effort) -> Result {
        self.unweighed += instructions;
        if self.unweighed >= STRETCH {
            effort.tick(4 * std::mem::take(&mut self.unweighed))?;
            for form in &self.registers {
                self.graph.weigh(form, self.graph.line, effort)?;
            }
            if let Some(range) = self.graph.ranges.last() {
                effort.weigh(&range.low, self.graph.line)?;
                effort.weigh(&range.high, self.graph.line)?;
            }
            self.cover()?;
        }
        Ok(())
    }
}
