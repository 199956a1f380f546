//! The forward pass: the program is run once with an affine form in each register.

use super::bundle::MOST_TERMS;
use super::form::{Form, Sum};
use super::graph::{Cause, Condition, Fork, Graph, Kind};
use crate::alu::effort::{Effort, Result, Room};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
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

impl Graph {
    /// Replaces `form` by the result of an instruction, and requires that it does not fault.
    #[inline(always)]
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
            copy.add_once(operand);
        };
        match opcode {
            Opcode::Inp | Opcode::Add => form.add_once(operand),
            Opcode::Mul if form.terms.is_empty() => {
                let factor = std::mem::take(&mut form.constant);
                form.add(&factor, operand);
            }
            Opcode::Mul => {
                load(copy);
                self.multiply(form, copy);
            }
            Opcode::Div if fold && operand.as_constant().is_some_and(Int::is_positive) => {
                self.divide_by_constant(form, operand.constant);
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
            Opcode::Eql => {
                form.add(&Int::MINUS_ONE, operand);
                self.test_zero(form);
            }
        }
        Ok(())
    }

    /// Makes the result of the last instruction a condition, and then a constant.
    fn impose(&mut self, fact: &Fact, result: &mut Form) -> Result {
        let is_fork = self
            .forks
            .pop_if(|fork| fork.instruction == fact.instruction)
            .is_some();
        let cause = Cause::Fact(fact.instruction);
        // The common fact, that the two sides of an `eql` are equal, needs no node.
        if is_fork
            && fact.result.is_one()
            && let Some(value) = self.take_zero_test(result)
        {
            self.conditions.push(Condition {
                value,
                allowed: Interval::ZERO,
                cause,
                line: self.line,
            });
        } else {
            self.require_value(result, &fact.result, cause)?;
        }
        result.set_constant(fact.result.clone());
        Ok(())
    }

    fn require_value(&mut self, form: &mut Form, value: &Int, cause: Cause) -> Result {
        let range = self.tighten(form);
        self.require(form.sum(), &range, Interval::point(value.clone()), cause)
    }

    /// Rules out the fault of a value below `least`. Returns the most that `form` can be.
    #[inline(always)]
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
            return Err(self.refute(condition));
        }
        self.conditions.push(condition);
        Ok(())
    }

    /// Records an instruction whose result depends only on a new node with two values.
    fn note_fork(&mut self, result: &Form, first_new: usize) {
        if let [term] = &result.terms[..]
            && let range = &self.ranges[term.node]
            && term.node >= first_new
            && range.width().is_one()
        {
            let results =
                [&range.low, &range.high].map(|end| &result.constant + &term.factor * end);
            self.forks.push(Fork {
                instruction: self.instruction,
                node: term.node,
                results,
            });
        }
    }
}
