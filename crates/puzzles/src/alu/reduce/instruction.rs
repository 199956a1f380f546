//! One instruction in terms of the rewrite rules, with the conditions that it leaves behind: that
//! it does not fault, and that it has the result which a fact gives it.

use super::form::{Form, Sum};
use super::forward::Fact;
use super::graph::{Cause, Condition, Fork, Graph, Kind};
use crate::alu::effort::Result;
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::program::Opcode;

impl Graph {
    /// Replaces `form` by the result of an instruction, and requires that it does not fault.
    #[inline(always)]
    pub fn combine(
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
            Opcode::Inp => unreachable!("an `inp` has no operand"),
            Opcode::Add => form.add_once(operand),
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
    pub fn impose(&mut self, fact: &Fact, result: &mut Form) -> Result {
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

    pub fn require_value(&mut self, form: &mut Form, value: &Int, cause: Cause) -> Result {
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
    pub fn note_fork(&mut self, result: &Form, first_new: usize) {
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
