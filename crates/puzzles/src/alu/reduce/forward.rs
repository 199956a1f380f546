//! The forward pass: the program is run once with an affine form in each register.

use super::bundle::MOST_TERMS;
use super::form::{Form, Sum};
use super::graph::{Cause, Condition, Fork, Graph, Kind};
use crate::alu::effort::{Effort, Halt, Result, Room};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::program::{Instruction, Opcode};
use crate::alu::puzzle::Puzzle;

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
        let mut facts = facts.iter().peekable();
        for (index, instruction) in puzzle.program.instructions.iter().enumerate() {
            watch(index, self);
            let nodes = self.graph.ranges.len();
            (self.graph.instruction, self.graph.line) = (index, instruction.line);
            self.execute(instruction, effort)?;
            if self.graph.ranges.len() > nodes {
                self.account(nodes, effort)?;
            }
            let form = &mut self.registers[instruction.target as usize];
            if let Some(fact) = facts.next_if(|fact| fact.instruction == index) {
                self.graph
                    .require_value(form, &fact.result, Cause::Fact(index))?;
                form.set_constant(fact.result.clone());
            } else if self.graph.ranges.len() > nodes {
                self.graph.note_fork(index, form, nodes);
            }
            if index % 64 == 63 {
                effort.tick(64 * 4)?;
            }
        }
        let result = &mut self.registers[puzzle.accept.register as usize];
        self.graph
            .require_value(result, &puzzle.accept.value, Cause::Result)?;
        self.room.cover(self.graph.bytes())
    }

    #[inline(always)]
    fn execute(&mut self, instruction: &Instruction, effort: &mut Effort) -> Result {
        let (target, opcode) = (instruction.target as usize, instruction.opcode);
        if opcode == Opcode::Inp {
            self.read_digit(target);
            return Ok(());
        }
        let (form, operand) = match instruction.source.map(|source| source as usize) {
            None => (&mut self.registers[target], Sum::of(&instruction.literal)),
            Some(source) => match self.registers.get_disjoint_mut([target, source]) {
                Ok([form, operand]) => {
                    // Before it is copied, or the copies would be rewritten with different nodes.
                    if form.terms.is_empty() && self.graph.may_tighten(operand) {
                        self.graph.find_choice(operand);
                    }
                    (form, operand.sum())
                }
                Err(_) => return self.execute_on_itself(instruction, effort),
            },
        };
        match (opcode, operand.as_constant()) {
            (Opcode::Add, Some(constant)) => {
                form.constant = &form.constant + constant;
                return effort.weigh(&form.constant, instruction.line);
            }
            (Opcode::Add, None) => form.add(&Int::ONE, operand),
            (Opcode::Mul, Some(constant)) => form.scale(constant),
            (Opcode::Div, Some(Int::Small(1))) => return Ok(()),
            _ => self
                .graph
                .combine(opcode, form, operand, &mut self.operand, self.fold)?,
        }
        self.keep_small(instruction, effort)
    }

    /// An instruction like `mul x x`.
    #[inline(never)]
    fn execute_on_itself(&mut self, instruction: &Instruction, effort: &mut Effort) -> Result {
        let form = &mut self.registers[instruction.target as usize];
        // Before the copy, or the two sides could be rewritten with different nodes.
        self.graph.tighten(form);
        let copy = form.clone();
        self.graph.combine(
            instruction.opcode,
            form,
            copy.sum(),
            &mut self.operand,
            self.fold,
        )?;
        self.keep_small(instruction, effort)
    }

    fn read_digit(&mut self, target: usize) {
        let (form, range) = (
            &mut self.registers[target],
            &self.graph.ranges[self.digits_read],
        );
        if range.is_point() {
            form.set_constant(range.low.clone());
        } else {
            form.set_constant(Int::ZERO);
            form.add_term(self.digits_read, Int::ONE);
        }
        self.digits_read += 1;
        self.graph.rebundle(&mut self.registers);
    }

    #[inline(always)]
    fn keep_small(&mut self, instruction: &Instruction, effort: &mut Effort) -> Result {
        let form = &self.registers[instruction.target as usize];
        effort.weigh(&form.constant, instruction.line)?;
        for term in &form.terms {
            effort.weigh(&term.factor, instruction.line)?;
        }
        if form.terms.len() > MOST_TERMS {
            self.graph
                .bundle(&mut self.registers, instruction.target as usize);
        }
        Ok(())
    }

    /// Charges for the nodes from `first` on.
    fn account(&mut self, first: usize, effort: &mut Effort) -> Result {
        for range in &self.graph.ranges[first..] {
            effort.weigh(&range.low, self.graph.line)?;
            effort.weigh(&range.high, self.graph.line)?;
        }
        if first / 64 != self.graph.ranges.len() / 64 {
            self.room.cover(self.graph.bytes())?;
        }
        Ok(())
    }
}

impl Graph {
    /// Replaces `form` by the result of an instruction, and requires that it does not fault.
    fn combine(
        &mut self,
        opcode: Opcode,
        form: &mut Form,
        operand: Sum,
        copy: &mut Form,
        fold: bool,
    ) -> Result {
        let load = |copy: &mut Form| {
            copy.set_constant(Int::ZERO);
            copy.add(&Int::ONE, operand);
        };
        match opcode {
            Opcode::Inp | Opcode::Add => form.add(&Int::ONE, operand),
            Opcode::Mul if form.terms.is_empty() => {
                let factor = std::mem::take(&mut form.constant);
                form.add(&factor, operand);
            }
            Opcode::Mul => {
                load(copy);
                self.multiply(form, copy);
            }
            Opcode::Div => {
                if self.range(operand).contains(&Int::ZERO) {
                    load(copy);
                    self.test_zero(copy);
                    self.require_value(copy, &Int::ZERO, Cause::Fault(self.instruction))?;
                }
                load(copy);
                self.divide(form, copy, fold);
            }
            Opcode::Mod => {
                let most = self.require_at_least(form, Int::ZERO)?;
                match operand.as_constant() {
                    Some(modulus) if modulus.is_positive() && (fold || form.terms.is_empty()) => {
                        self.reduce_modulo(form, modulus);
                    }
                    _ => {
                        load(copy);
                        let largest_modulus = self.require_at_least(copy, Int::ONE)?;
                        let range = Interval::new(Int::ZERO, most.min(largest_modulus - Int::ONE));
                        self.apply(Kind::Remainder, form, copy.sum(), range);
                    }
                }
            }
            Opcode::Eql if form.terms.is_empty() && operand.terms.is_empty() => {
                form.constant = (form.constant == *operand.constant).into();
            }
            Opcode::Eql => {
                form.add(&Int::MINUS_ONE, operand);
                self.test_zero(form);
            }
        }
        Ok(())
    }

    fn require_value(&mut self, form: &mut Form, value: &Int, cause: Cause) -> Result {
        let range = self.tighten(form);
        self.require(form.sum(), &range, Interval::point(value.clone()), cause)
    }

    /// Rules out the fault of a value below `least`. Returns the most that `form` can be.
    #[inline]
    fn require_at_least(&mut self, form: &mut Form, least: Int) -> Result<Int> {
        let range = self.tighten(form);
        if range.low < least {
            let allowed = Interval::new(least.clone(), least.max(range.high.clone()));
            self.require(form.sum(), &range, allowed, Cause::Fault(self.instruction))?;
        }
        Ok(range.high)
    }

    fn require(&mut self, sum: Sum, range: &Interval, allowed: Interval, cause: Cause) -> Result {
        if allowed.covers(range) {
            return Ok(());
        }
        let is_possible = !allowed.intersection(range).is_empty();
        let condition = Condition {
            value: self.store(sum),
            allowed,
            cause,
            line: self.line,
        };
        if !is_possible {
            self.refuted = Some(condition);
            return Err(Halt::Impossible);
        }
        self.conditions.push(condition);
        Ok(())
    }

    /// Records an instruction whose result depends only on a new node with two values.
    fn note_fork(&mut self, instruction: usize, result: &Form, first_new: usize) {
        if let [term] = &result.terms[..]
            && let range = &self.ranges[term.node]
            && term.node >= first_new
            && range.width().is_one()
        {
            let results =
                [&range.low, &range.high].map(|end| &result.constant + &term.factor * end);
            self.forks.push(Fork {
                instruction,
                node: term.node,
                results,
            });
        }
    }
}
