//! The forward pass: the program is run once with an affine form in each register.

use super::branch::Assumption;
use super::builder::Builder;
use super::bundle::{bundle, charge_form, rebundle};
use super::combine::{combine, impose, note_branch, require_relation};
use super::form::{Form, FormView};
use super::graph::{Cause, Graph};
use super::tighten::{find_select, make_select_node, may_tighten, tighten};
use crate::alu::accept::Accept;
use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::instruction::{Instruction, Opcode};
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::tuning::{INSTRUCTIONS_PER_CHARGE, MOST_TERMS, UNCOUNTED_BYTES};

/// A pass, whose buffers serve the next one too.
#[derive(Debug)]
pub struct Forward<'a> {
    pub builder: Builder,
    pub registers: [Form; 4],
    /// A copy of the second operand, for the rules that change it.
    operand: Form,
    digits_read: usize,
    /// Instructions since the last charge.
    uncharged: usize,
    memory: Memory<'a>,
}

impl<'a> Forward<'a> {
    pub fn new(effort: &Effort<'a>) -> Self {
        let form = || Form {
            constant: Int::ZERO,
            terms: Vec::with_capacity(16),
        };
        Self {
            builder: Builder::new(),
            registers: std::array::from_fn(|_| form()),
            operand: form(),
            digits_read: 0,
            uncharged: 0,
            memory: effort.memory(),
        }
    }

    pub fn graph(&self) -> &Graph {
        &self.builder.graph
    }

    /// Builds the graph afresh. Each of `assumptions`, which are in order, becomes a condition, and
    /// a constant for all that follows.
    pub fn run(
        &mut self,
        puzzle: &Puzzle,
        assumptions: &[Assumption],
        effort: &mut Effort,
    ) -> Result {
        self.run_watched(puzzle, assumptions, effort, |_, _| Ok(()))
    }

    /// The same, and `watch` sees the state before each instruction, with its index.
    pub fn run_watched(
        &mut self,
        puzzle: &Puzzle,
        assumptions: &[Assumption],
        effort: &mut Effort,
        watch: impl FnMut(usize, &Self) -> Result,
    ) -> Result {
        self.execute_all(puzzle, assumptions, effort, watch)?;
        self.require_accept(&puzzle.accept, effort)
    }

    /// Leaves in the registers what they end with on any input, accepted or not, that does not
    /// fault.
    pub fn run_unconditionally(&mut self, puzzle: &Puzzle, effort: &mut Effort) -> Result {
        self.execute_all(puzzle, &[], effort, |_, _| Ok(()))?;
        for form in &mut self.registers {
            tighten(&mut self.builder, form);
        }
        Ok(())
    }

    fn execute_all(
        &mut self,
        puzzle: &Puzzle,
        assumptions: &[Assumption],
        effort: &mut Effort,
        mut watch: impl FnMut(usize, &Self) -> Result,
    ) -> Result {
        self.builder.reset(puzzle);
        self.registers
            .iter_mut()
            .for_each(|form| form.set_constant(Int::ZERO));
        self.digits_read = 0;
        let (instructions, mut next) = (&puzzle.program.instructions, 0);
        let mut assumptions = assumptions.iter().peekable();
        // A stretch ends early on an instruction with an assumption.
        while next < instructions.len() {
            let assumed = assumptions
                .next_if(|assumption| assumption.instruction < next + INSTRUCTIONS_PER_CHARGE);
            let end = assumed.map_or(
                instructions.len().min(next + INSTRUCTIONS_PER_CHARGE),
                |assumption| assumption.instruction + 1,
            );
            for (index, instruction) in (next..).zip(&instructions[next..end]) {
                watch(index, self)?;
                self.execute(index, instruction, effort)?;
            }
            let last = &instructions[end - 1];
            (self.builder.instruction, self.builder.line) = (end - 1, last.line);
            if let Some(assumption) = assumed {
                impose(
                    &mut self.builder,
                    assumption,
                    &mut self.registers[last.target as usize],
                )?;
            }
            self.charge(end - next, effort)?;
            next = end;
        }
        self.reserve()
    }

    /// Adds the conditions for the registers, as they are now, to be accepted.
    fn require_accept(&mut self, accept: &Accept, effort: &mut Effort) -> Result {
        for (index, comparison) in accept.comparisons.iter().enumerate() {
            effort.tick(16)?;
            let mut form = &mut self.operand;
            match comparison.source {
                None => form = &mut self.registers[comparison.register as usize],
                Some(source) => {
                    form.clone_from(&self.registers[comparison.register as usize]);
                    form.add_multiple(&Int::MINUS_ONE, self.registers[source as usize].view());
                }
            }
            let (relation, cause) = (comparison.relation, Cause::Accept(index));
            require_relation(
                &mut self.builder,
                form,
                relation,
                &comparison.literal,
                cause,
            )?;
        }
        Ok(())
    }

    fn reserve(&mut self) -> Result {
        self.memory
            .grow_to(self.builder.graph.bytes().saturating_sub(UNCOUNTED_BYTES))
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
                    // Rewrite it before it is copied, or each copy would get nodes of its own.
                    if form.terms.is_empty() && may_tighten(&self.builder.graph, operand) {
                        self.builder.line = instruction.line;
                        find_select(&mut self.builder, operand);
                    }
                    form.add(operand.view());
                    if form.terms.len() > MOST_TERMS {
                        self.builder.line = instruction.line;
                        bundle(&mut self.builder, &mut self.registers, target);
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
                return charge_form(&mut self.builder, form, instruction.line, effort);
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
            builder,
            registers,
            operand: copy,
            ..
        } = self;
        (builder.instruction, builder.line) = (index, instruction.line);
        let (target, nodes) = (instruction.target as usize, builder.graph.ranges.len());
        let itself;
        let (form, operand) = match instruction.source.map(|source| source as usize) {
            None => (&mut registers[target], FormView::of(&instruction.literal)),
            Some(source) => match registers.get_disjoint_mut([target, source]) {
                Ok([form, operand]) => (form, operand.view()),
                Err(_) => {
                    // Rewrite it before it is copied, as `execute` does.
                    tighten(builder, &mut registers[target]);
                    itself = registers[target].clone();
                    (&mut registers[target], itself.view())
                }
            },
        };
        combine(builder, instruction.opcode, form, operand, copy)?;
        charge_form(builder, form, instruction.line, effort)?;
        if builder.graph.ranges.len() > nodes {
            for range in &builder.graph.ranges[nodes..] {
                effort.charge_range(range, instruction.line)?;
            }
            note_branch(builder, form, nodes);
        }
        if form.terms.len() > MOST_TERMS {
            bundle(builder, registers, target);
        }
        Ok(())
    }

    fn read_digit(&mut self, instruction: &Instruction) {
        let form = &mut self.registers[instruction.target as usize];
        let range = &self.builder.graph.ranges[self.digits_read];
        if range.is_point() {
            form.set_constant(range.low.clone());
        } else {
            form.set_constant(Int::ZERO);
            form.add_term(self.digits_read, Int::ONE);
        }
        self.digits_read += 1;
        self.builder.line = instruction.line;
        if self.builder.has_selects {
            self.registers
                .iter_mut()
                .for_each(|form| make_select_node(&mut self.builder, form));
        }
        if self.builder.is_deep {
            rebundle(&mut self.builder, &mut self.registers);
        }
    }

    /// Charges for a stretch of instructions. The numbers of additions are checked only here, as
    /// each can make one just one bit longer.
    #[inline]
    fn charge(&mut self, instructions: usize, effort: &mut Effort) -> Result {
        self.uncharged += instructions;
        if self.uncharged >= INSTRUCTIONS_PER_CHARGE {
            effort.tick(4 * std::mem::take(&mut self.uncharged))?;
            let line = self.builder.line;
            for form in &self.registers {
                charge_form(&mut self.builder, form, line, effort)?;
            }
            if let Some(range) = self.builder.graph.ranges.last() {
                effort.charge_range(range, line)?;
            }
            self.reserve()?;
        }
        Ok(())
    }
}
