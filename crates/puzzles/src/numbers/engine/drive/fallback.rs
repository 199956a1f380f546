//! Some answer for each target that a search for the fewest copies did not get to.
//!
//! A target is written as `q * a + r` or `q * a - r`, where `a` and `r` are whole numbers that a few
//! copies make, and `q` is written in the same way. That takes no search to speak of, so it can
//! follow a stop.

use std::collections::BTreeMap;

use super::plan::Planner;
use super::query::Query;
use super::results::{Class, Results};
use crate::numbers::engine::problem::{Bounds, Parts, Style};
use crate::numbers::engine::tables::{Form, Table, Tables};
use crate::numbers::tuning::AFTER_A_STOP;
use crate::numbers::{Binary, Expression};
use crate::{Budget, Meter, Search, Stopped};

/// The whole numbers above 0 that are stored, each with its copies and its form.
type Atoms<'a> = BTreeMap<i64, (usize, &'a Table, Form)>;

struct Divider<'a> {
    tables: &'a Tables<'a>,
    atoms: Atoms<'a>,
    /// `+ - *`.
    operations: [&'a Binary; 3],
    meter: Meter<'a>,
}

/// Gives an answer to each whole target that has none, as far as a few milliseconds allow.
pub(super) fn fill_in(query: &Query, results: &mut Results<'_>) {
    let _ = Budget::default()
        .threads(1)
        .steps(4 * AFTER_A_STOP)
        .run(|cx| write_all(query, cx, results));
}

fn write_all(query: &Query, cx: &Search, results: &mut Results<'_>) -> Result<(), Stopped> {
    let rulebook = &query.rulebook;
    let variant = rulebook.tchisla.as_ref().unwrap_or(rulebook.full());
    let parts = Parts::new(&query.numbers, query.rules());
    let moves = variant.magnitude_moves();
    let [Some(add), Some(sub), Some(mul), _] = rulebook.arithmetic.operations() else {
        return Ok(());
    };
    let bounds = Bounds {
        style: Style::Tapered { any_roots: 0 },
        depth: 2,
        extra_bits: 0,
    };
    let mut tables = Tables::new(cx, &parts, moves, bounds, None).dropping_repeats(true);
    while tables.height() < 8
        && Planner::new(&tables, tables.height() + 1).next_layer() < AFTER_A_STOP as f64
    {
        tables.store_layer(0.0)?;
    }
    let mut atoms = Atoms::new();
    for part in (1..=tables.height()).flat_map(|size| parts.layer(size)) {
        let table = &**tables.stored(part);
        for entry in table.entries() {
            if let Some(value) = entry.value.to_i64().filter(|&value| value > 0) {
                atoms
                    .entry(value)
                    .or_insert((parts.size(part), table, entry.form));
            }
        }
    }
    let mut divider = Divider {
        tables: &tables,
        atoms,
        operations: [add, sub, mul],
        meter: cx.meter(),
    };
    for place in 0..results.targets.len() {
        let target = results.targets.get(place);
        let whole = moves
            .stored(&target)
            .to_i64()
            .filter(|_| results.is_missing(place));
        if let Some((expression, uses)) = whole
            .and_then(|whole| divider.write(whole))
            .filter(|&(_, uses)| uses <= query.numbers.len())
        {
            let class = Class::new(uses, variant.tier);
            results.offer(&target, class, 0, || {
                moves.negated_if(target.is_negative(), expression)
            })?;
        }
        divider.meter.tick(u64::from(whole.is_some()) * 256)?;
    }
    Ok(())
}

impl Divider<'_> {
    /// An expression for `target`, and its copies.
    fn write(&mut self, target: i64) -> Option<(Expression, usize)> {
        if let Some(&(uses, table, form)) = self.atoms.get(&target) {
            return Some((
                table.sources.found(form, self.tables.moves).expression,
                uses,
            ));
        }
        let [add, sub, mul] = self.operations;
        let (quotient, factor, rest) = self.best_division(target)?;
        let mut written = self.write(factor)?;
        for (operation, operand, is_needed) in [
            (mul, quotient, quotient > 1),
            (if rest < 0 { sub } else { add }, rest.abs(), rest != 0),
        ] {
            if is_needed {
                let (expression, uses) = self.write(operand)?;
                written = (
                    Expression::binary(operation.clone(), written.0, expression),
                    written.1 + uses,
                );
            }
        }
        Some(written)
    }

    /// The `q`, `a` and signed `r` that promise the fewest copies.
    fn best_division(&mut self, target: i64) -> Option<(i64, i64, i64)> {
        // In quarters of a copy. A number that is not stored takes about one copy for two bits.
        let copies = |value: i64| match self.atoms.get(&value) {
            _ if value == 0 => 0,
            Some(&(uses, ..)) => 4 * uses,
            None => 4 * self.tables.height() + 2 * value.ilog2() as usize,
        };
        let factors = self.atoms.range(2..=target.saturating_mul(2).max(2));
        let divisions = factors.flat_map(|(&factor, _)| {
            let (quotient, rest) = (target / factor, target % factor);
            [
                (quotient, factor, rest),
                (quotient + 1, factor, rest - factor),
            ]
        });
        // Both pieces must be well below the target, or the writing would not end.
        let shrinks = |&(quotient, _, rest): &(i64, i64, i64)| {
            quotient > 0
                && quotient < target
                && (rest.abs() <= target / 2 || self.atoms.contains_key(&rest.abs()))
        };
        let mut tried = 0;
        let best = divisions
            .filter(shrinks)
            .min_by_key(|&(quotient, factor, rest)| {
                tried += 1;
                copies(factor)
                    + copies(rest.abs())
                    + if quotient > 1 { copies(quotient) } else { 0 }
            });
        self.meter.tick(2 * tried).ok().and(best)
    }
}
