//! Going through the values of a part one by one, stored or not, for an operation that cannot
//! say which operand it needs. Values that are not stored come with repeats.

use super::Cost;
use super::hand::Part;
use super::sieve::Sieve;
use super::skipped::Skipped;
use super::space::Space;
use super::spelling;
use crate::numbers::{Expression, Number};

/// A value on a walk. Its expression is built only on request.
pub(super) struct Sighting<'a> {
    pub value: &'a Number,
    pub cost: Cost,
    pub expression: &'a dyn Fn() -> Expression,
}

/// The visitor has seen enough, or the search was stopped.
pub(super) struct Enough;

pub(super) type Visitor<'a> = dyn FnMut(Sighting<'_>) -> Result<(), Enough> + 'a;

impl Space<'_> {
    /// Shows `visit` the values of `part` that cost less than `below`.
    pub fn walk(
        &self,
        part: Part,
        below: Cost,
        visit: &mut Visitor<'_>,
    ) -> Result<Skipped, Enough> {
        if let Some(table) = self.table(part) {
            let operands = self.operands(part).map_err(|_| Enough)?;
            for entry in operands.iter().take_while(|entry| entry.form.cost < below) {
                visit(Sighting {
                    value: &entry.value,
                    cost: entry.form.cost,
                    expression: &|| table.sources.found(entry.form, self.moves).expression,
                })?;
            }
            return Ok(table.skipped);
        }
        let (hand, moves) = (self.hand, self.moves);
        let mut sieve = self.sieve(hand.size(part));
        let mut meter = self.cx.meter();
        spelling::each(
            &hand.numbers_of(part),
            &moves.rules,
            hand.is_ordered(),
            |literal, cost| {
                let (value, expression) = (literal.value(), &|| moves.leaf(&literal));
                meter.tick(16).map_err(|_| Enough)?;
                sieve.show(
                    Sighting {
                        value,
                        cost,
                        expression,
                    },
                    below,
                    visit,
                )
            },
        )?;
        let mut skipped = Skipped::NOTHING;
        for split in hand.splits(part) {
            let mut skipped_within = Skipped::NOTHING;
            skipped |= self.walk(split.smaller, below, &mut |smaller| {
                skipped_within |= self.walk(split.larger, below - smaller.cost, &mut |larger| {
                    for step in moves.steps.iter().filter(|step| step.suits(split.side)) {
                        if let Some(made) = sieve.take(step, smaller.value, larger.value) {
                            let base = Sighting {
                                value: &made.value,
                                cost: made.cost.saturating_add(smaller.cost + larger.cost),
                                expression: &|| {
                                    moves.join(
                                        step,
                                        made.roots,
                                        (smaller.expression)(),
                                        (larger.expression)(),
                                    )
                                },
                            };
                            sieve.show(base, below, visit)?;
                        }
                    }
                    meter.tick(moves.steps.len() as u64).map_err(|_| Enough)
                })?;
                Ok(())
            })?;
            skipped |= skipped_within;
        }
        Ok(skipped | sieve.skipped)
    }
}

impl Sieve<'_> {
    /// Shows `visit` a value and what each chain makes of it.
    fn show(
        &mut self,
        base: Sighting<'_>,
        below: Cost,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Enough> {
        if base.cost >= below {
            return Ok(());
        }
        let (moves, mut ends) = (self.moves, Vec::new());
        self.images(base.value, &mut |end| ends.push(end.clone()));
        visit(Sighting { ..base })?;
        for end in ends.iter().filter(|end| end.cost < below - base.cost) {
            visit(Sighting {
                value: &end.value,
                cost: base.cost + end.cost,
                expression: &|| moves.wrap(end.chain, (base.expression)()),
            })?;
        }
        Ok(())
    }
}
