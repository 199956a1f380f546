//! Going through the values of a part one by one, stored or not, for an operation that cannot
//! say which operand it needs. Values that are not stored come with repeats.
//!
//! Unlike the loop over pairs that fills the tables, it needs no operand to be stored, and can end
//! at its first value, which is all that `0 * x` asks of a large part.

use std::cell::Cell;

use crate::numbers::engine::problem::{Cost, Part, Skipped, marks_cost};
use crate::numbers::engine::step::Evaluator;
use crate::numbers::engine::tables::Tables;
use crate::numbers::{Expression, Number};

/// A value on a walk. Its expression is built only on request.
#[derive(Clone, Copy)]
pub(super) struct Visited<'a> {
    pub value: &'a Number,
    pub cost: Cost,
    pub expression: &'a dyn Fn() -> Expression,
}

/// The visitor has seen enough, or the search was stopped.
pub(super) struct Enough;

type Visitor<'a> = dyn FnMut(Visited<'_>) -> Result<(), Enough> + 'a;

pub(super) struct Walk<'a> {
    tables: &'a Tables<'a>,
    /// Only values that cost less are shown. The visitor may lower it.
    pub ceiling: Cell<Cost>,
    skipped: Cell<Skipped>,
}

impl<'a> Walk<'a> {
    pub fn new(tables: &'a Tables<'a>, ceiling: Cost) -> Self {
        Self {
            tables,
            ceiling: ceiling.into(),
            skipped: Skipped::NOTHING.into(),
        }
    }

    /// Shows `visit` the values of `part`, those of one cost in the order that breaks ties, and
    /// returns what was skipped.
    pub fn run(&self, part: Part, visit: &mut Visitor<'_>) -> Skipped {
        let _ = self.values(part, 0, visit);
        self.skipped.get()
    }

    /// The values of `part` within an expression whose other pieces cost `spent`.
    fn values(&self, part: Part, spent: Cost, visit: &mut Visitor<'_>) -> Result<(), Enough> {
        let (tables, parts, moves) = (self.tables, self.tables.parts, self.tables.moves);
        let fits = |cost: Cost| spent.saturating_add(cost) < self.ceiling.get();
        if let Some(table) = tables.table(part) {
            let entries = &tables.operands(part).map_err(|_| Enough)?.entries;
            return entries
                .iter()
                .take_while(|entry| fits(entry.form.cost))
                .try_for_each(|entry| {
                    let expression = &|| table.sources.found(entry.form, moves).expression;
                    visit(Visited {
                        value: &entry.value,
                        cost: entry.form.cost,
                        expression,
                    })
                });
        }
        let (mut evaluator, mut meter) = (tables.evaluator(parts.size(part)), tables.cx.meter());
        let mut show = |evaluator: &mut Evaluator<'_>, base: Visited<'_>| {
            let mut ends = Vec::new();
            if fits(base.cost) {
                evaluator.images(base.value, base.cost, &mut |end| ends.push(end.clone()));
                visit(base)?;
            }
            self.skipped.set(self.skipped.get() | evaluator.skipped);
            ends.iter()
                .filter(|end| fits(end.cost))
                .try_for_each(|end| {
                    let expression = &|| moves.wrap(end.chain, (base.expression)());
                    visit(Visited {
                        value: &end.value,
                        cost: end.cost,
                        expression,
                    })
                })
        };
        moves.spelling.each(parts, part, |literal| {
            meter.tick(16).map_err(|_| Enough)?;
            let (value, expression) = (&moves.stored(literal.value()), &|| moves.leaf(&literal));
            show(
                &mut evaluator,
                Visited {
                    value,
                    cost: marks_cost(&literal),
                    expression,
                },
            )
        })?;
        for split in parts.ranked_splits(part) {
            self.values(split.smaller, spent, &mut |smaller| {
                for step in moves.steps.iter().filter(|step| step.suits(split.side)) {
                    let beside = smaller.cost.saturating_add(step.cost);
                    if !fits(beside) {
                        continue;
                    }
                    self.values(split.larger, spent.saturating_add(beside), &mut |larger| {
                        meter.tick(step.charge()).map_err(|_| Enough)?;
                        let (operands, cost) =
                            ([smaller.value, larger.value], smaller.cost + larger.cost);
                        let Some(made) = evaluator.apply(step, operands, 0, cost) else {
                            return Ok(());
                        };
                        let expression = &|| {
                            moves.join(
                                step,
                                made.roots,
                                (smaller.expression)(),
                                (larger.expression)(),
                            )
                        };
                        show(
                            &mut evaluator,
                            Visited {
                                value: &made.value,
                                cost: made.cost,
                                expression,
                            },
                        )
                    })?;
                }
                Ok(())
            })?;
        }
        self.skipped.set(self.skipped.get() | evaluator.skipped);
        Ok(())
    }
}
