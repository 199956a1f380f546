//! One instruction in terms of the rewrite rules, with the conditions that it leaves behind: that
//! it does not fault, and that it has the result which an assumption gives it.

use super::arithmetic::{divide, divide_by_constant, multiply, test_zero};
use super::branch::{Assumption, Branch};
use super::builder::Builder;
use super::form::{Form, FormView};
use super::graph::{Cause, Condition, Kind};
use super::remainder::reduce_modulo;
use super::tighten::tighten;
use crate::alu::accept::Relation;
use crate::alu::effort::Result;
use crate::alu::instruction::Opcode;
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// Replaces `form` by the result of an instruction, and requires that it does not fault. `copy`
/// is scratch space for the rules that change their second operand.
#[inline(always)]
pub fn combine(
    builder: &mut Builder,
    opcode: Opcode,
    form: &mut Form,
    operand: FormView,
    copy: &mut Form,
) -> Result {
    let load = |copy: &mut Form| {
        copy.set_constant(Int::ZERO);
        copy.add(operand);
    };
    match opcode {
        Opcode::Inp => unreachable!("an `inp` has no operand"),
        Opcode::Add => form.add(operand),
        Opcode::Mul if form.terms.is_empty() => {
            let factor = std::mem::take(&mut form.constant);
            form.add_multiple(&factor, operand);
        }
        Opcode::Mul => {
            load(copy);
            multiply(builder, form, copy);
        }
        Opcode::Div if builder.fold && operand.as_constant().is_some_and(Int::is_positive) => {
            divide_by_constant(builder, form, operand.constant);
        }
        Opcode::Div => {
            if builder.graph.range(operand).contains(&Int::ZERO) {
                load(copy);
                test_zero(builder, copy);
                require_value(builder, copy, &Int::ZERO, Cause::Fault(builder.instruction))?;
            }
            load(copy);
            divide(builder, form, copy);
        }
        Opcode::Mod => {
            let most = require_at_least(builder, form, Int::ZERO)?;
            match operand.as_constant() {
                Some(modulus)
                    if modulus.is_positive() && (builder.fold || form.terms.is_empty()) =>
                {
                    reduce_modulo(builder, form, modulus);
                }
                _ => {
                    load(copy);
                    let largest_modulus = require_at_least(builder, copy, Int::ONE)?;
                    let range = Interval::new(Int::ZERO, most.min(largest_modulus - Int::ONE));
                    builder.apply(Kind::Remainder, form, copy.view(), range);
                }
            }
        }
        Opcode::Eql => {
            form.add_multiple(&Int::MINUS_ONE, operand);
            test_zero(builder, form);
        }
    }
    Ok(())
}

/// Makes the result of the last instruction a condition, and then a constant.
pub fn impose(builder: &mut Builder, assumption: &Assumption, result: &mut Form) -> Result {
    let is_branch = builder
        .graph
        .branches
        .pop_if(|branch| branch.instruction == assumption.instruction)
        .is_some();
    let cause = Cause::Assumption(assumption.instruction);
    // The common assumption, that the two sides of an `eql` are equal, needs no node.
    if is_branch
        && assumption.result.is_one()
        && let Some(value) = builder.graph.take_zero_test(result)
    {
        builder.graph.conditions.push(Condition {
            value,
            allowed: Interval::ZERO,
            cause,
            line: builder.line,
        });
    } else {
        require_value(builder, result, &assumption.result, cause)?;
    }
    result.set_constant(assumption.result.clone());
    Ok(())
}

/// Adds the condition that `form` is in this relation to `value`.
pub fn require_relation(
    builder: &mut Builder,
    form: &mut Form,
    relation: Relation,
    value: &Int,
    cause: Cause,
) -> Result {
    // An open end lies beyond both the value and the form's range, so it never rules anything out.
    let range = tighten(builder, form);
    let below = (&range.low).min(value) - Int::Small(2);
    let above = (&range.high).max(value) + Int::Small(2);
    let allowed = match relation {
        Relation::Equal => Interval::point(value.clone()),
        Relation::Less => Interval::new(below, value - Int::ONE),
        Relation::AtMost => Interval::new(below, value.clone()),
        Relation::Greater => Interval::new(value + Int::ONE, above),
        Relation::AtLeast => Interval::new(value.clone(), above),
        Relation::NotEqual => {
            let mut is_equal = form.clone();
            is_equal.constant = &form.constant - value;
            test_zero(builder, &mut is_equal);
            return require_value(builder, &mut is_equal, &Int::ZERO, cause);
        }
    };
    require(builder, form.view(), &range, allowed, cause)
}

/// Adds the condition that `form` is `value`.
fn require_value(builder: &mut Builder, form: &mut Form, value: &Int, cause: Cause) -> Result {
    let range = tighten(builder, form);
    require(
        builder,
        form.view(),
        &range,
        Interval::point(value.clone()),
        cause,
    )
}

/// Rules out the fault of a value below `least`. Returns the most that `form` can be.
#[inline(always)]
fn require_at_least(builder: &mut Builder, form: &mut Form, least: Int) -> Result<Int> {
    let range = tighten(builder, form);
    if range.low < least {
        let allowed = Interval::new(least.clone(), least.max(range.high.clone()));
        require(
            builder,
            form.view(),
            &range,
            allowed,
            Cause::Fault(builder.instruction),
        )?;
    }
    Ok(range.high)
}

/// Adds the condition that `form`, which lies in `range`, lies in `allowed`.
fn require(
    builder: &mut Builder,
    form: FormView,
    range: &Interval,
    allowed: Interval,
    cause: Cause,
) -> Result {
    if allowed.covers(range) {
        return Ok(());
    }
    let is_possible = !allowed.intersection(range).is_empty();
    let condition = Condition {
        value: builder.graph.store(form),
        allowed,
        cause,
        line: builder.line,
    };
    if !is_possible {
        return Err(builder.graph.refute(condition));
    }
    builder.graph.conditions.push(condition);
    Ok(())
}

/// Records an instruction whose result depends only on a new node with two values.
pub fn note_branch(builder: &mut Builder, result: &Form, first_new: usize) {
    if let [term] = &result.terms[..]
        && let range = &builder.graph.ranges[term.node]
        && term.node >= first_new
        && range.width().is_one()
    {
        let results = [&range.low, &range.high].map(|end| &result.constant + &term.factor * end);
        builder.graph.branches.push(Branch {
            instruction: builder.instruction,
            node: term.node,
            results,
        });
    }
}
