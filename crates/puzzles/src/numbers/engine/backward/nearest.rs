//! Values near a goal that is out of reach. Where the exact search would look a value up, this one
//! takes its two neighbours in the table, and works each forward again. That finds the nearest
//! value wherever the operations are monotonic and their inverses exact, but proves nothing.

use rustc_hash::FxHashMap;

use super::traversal::{Branch, Collector, Traversal, traverse};
use crate::numbers::engine::problem::Part;
use crate::numbers::engine::step::{ChainEnd, Need};
use crate::numbers::engine::tables::{Entry, Tables};
use crate::numbers::{Expression, Literal, Number};

/// The nearest values below `goal` and above it that the parts of `size` give within `ticks`.
pub(in crate::numbers) fn nearest<'a>(
    tables: &'a Tables<'a>,
    size: usize,
    ticks: u64,
) -> impl FnMut(&Number) -> Vec<(Number, Expression)> {
    let mut search = Nearest {
        traversal: Traversal::new(tables),
        sorted: FxHashMap::default(),
    };
    move |goal| {
        search.traversal.ticks_left = ticks;
        let mut neighbours = Neighbours::of(goal);
        for part in tables.parts.layer(size) {
            search.gather(&mut neighbours, goal, part);
        }
        neighbours.into_found().collect()
    }
}

struct Nearest<'a> {
    traversal: Traversal<'a>,
    /// The entries of stored parts in rising order.
    sorted: FxHashMap<Part, Vec<(f64, &'a Entry)>>,
}

/// The nearest value so far on each side of a goal, with its distance.
struct Neighbours {
    goal: f64,
    sides: [Option<(f64, Number, Expression)>; 2],
}

impl Neighbours {
    fn of(goal: &Number) -> Self {
        Self {
            goal: goal.to_f64(),
            sides: [None, None],
        }
    }

    fn offer(&mut self, value: &Number, expression: impl FnOnce() -> Expression) {
        let gap = value.to_f64() - self.goal;
        let side = &mut self.sides[usize::from(gap > 0.0)];
        if side
            .as_ref()
            .is_none_or(|(distance, ..)| gap.abs() < *distance)
        {
            *side = Some((gap.abs(), value.clone(), expression()));
        }
    }

    fn into_found(self) -> impl Iterator<Item = (Number, Expression)> {
        self.sides
            .into_iter()
            .flatten()
            .map(|(_, value, expression)| (value, expression))
    }
}

impl<'a> Nearest<'a> {
    fn gather(&mut self, neighbours: &mut Neighbours, goal: &Number, part: Part) {
        let tables = self.traversal.tables;
        match tables.table(part) {
            Some(table) => {
                for entry in self.stored_around(goal, part).into_iter().flatten() {
                    neighbours.offer(&entry.value, || {
                        table.sources.found(entry.form, tables.moves).expression
                    });
                }
            }
            None if self.traversal.ticks_left > 0 => traverse(self, neighbours, goal, part),
            None => {}
        }
    }

    /// The entries of a stored part on each side of `goal`.
    fn stored_around(&mut self, goal: &Number, part: Part) -> [Option<&'a Entry>; 2] {
        let table = self.traversal.tables.stored(part);
        let sorted = self.sorted.entry(part).or_insert_with(|| {
            let mut sorted: Vec<_> = table
                .entries()
                .map(|entry| (entry.value.to_f64(), entry))
                .collect();
            sorted.sort_unstable_by(|(a, first), (b, second)| {
                a.total_cmp(b).then(first.form.cmp(&second.form))
            });
            sorted
        });
        let goal = goal.to_f64();
        let above = sorted.partition_point(|&(value, _)| value <= goal);
        self.traversal.spend(6);
        [above.wrapping_sub(1), above].map(|place| Some(sorted.get(place)?.1))
    }

    /// Works `larger` forward through `branch`.
    fn offer(
        &self,
        neighbours: &mut Neighbours,
        branch: &Branch<'a, '_>,
        need: Need<'_>,
        larger: &Number,
        expression: impl FnOnce() -> Expression,
    ) {
        let (tables, step) = (self.traversal.tables, branch.inversion.step_for(need));
        let mut evaluator = tables.evaluator(
            tables
                .parts
                .size(branch.split.smaller + branch.split.larger),
        );
        if let Some(made) = evaluator.apply(step, [&branch.smaller.value, larger], need.roots, 0) {
            neighbours.offer(&made.value, || {
                let smaller = tables
                    .stored(branch.split.smaller)
                    .sources
                    .found(branch.smaller.form, tables.moves);
                tables
                    .moves
                    .join(step, made.roots, smaller.expression, expression())
            });
        }
    }
}

impl<'a> Collector<'a> for Nearest<'a> {
    type Gathered = Neighbours;

    const EXACT: bool = false;

    fn traversal(&mut self) -> &mut Traversal<'a> {
        &mut self.traversal
    }

    fn literal(&mut self, neighbours: &mut Neighbours, _: &ChainEnd, literal: &Literal) {
        neighbours.offer(literal.value(), || Expression::literal(literal.clone()));
    }

    fn operand(&mut self, neighbours: &mut Neighbours, branch: &Branch<'a, '_>, need: Need<'_>) {
        let (tables, part) = (self.traversal.tables, branch.split.larger);
        if let Some(table) = tables.table(part) {
            for entry in self.stored_around(need.value, part).into_iter().flatten() {
                self.offer(neighbours, branch, need, &entry.value, || {
                    table.sources.found(entry.form, tables.moves).expression
                });
            }
            return;
        }
        let mut of_larger = Neighbours::of(need.value);
        self.gather(&mut of_larger, need.value, part);
        for (value, expression) in of_larger.into_found() {
            self.offer(neighbours, branch, need, &value, || expression);
        }
    }

    /// Such an operand makes no difference to the value, or there is no telling which would.
    fn any_operand(&mut self, _: &mut Neighbours, _: &Branch<'a, '_>) {}
}
