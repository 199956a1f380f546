//! Every different expression for a goal. The formulas for a value are all the ways to join those
//! of its operands, one for each fingerprint.

use std::ops::ControlFlow;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::fingerprint::Fingerprint;
use super::traversal::{Branch, Collector, Traversal, traverse};
use super::walk::{Enough, Walk};
use crate::Reservation;
use crate::numbers::engine::problem::{Cost, Part, Skipped, marks_cost};
use crate::numbers::engine::step::{Action, ChainEnd, Found, Need, arrange};
use crate::numbers::engine::tables::Tables;
use crate::numbers::tuning::MOST_REMEMBERED;
use crate::numbers::{Expression, Literal, Number};

/// What a formula takes beside its expression, what a goal takes, and what the residue of an answer
/// does, in maps that may be growing.
const FORMULA_BYTES: usize = 256;
const GOAL_BYTES: usize = 96;
const RESIDUE_BYTES: usize = 32;

/// The cheapest expression for each residue, in the order in which they were found.
type Formulas = IndexMap<u64, (Fingerprint, Found), FxBuildHasher>;

/// Takes an answer and its count of numbers.
type Visitor<'a> = dyn FnMut(Expression, usize) -> ControlFlow<()> + 'a;

/// The search for the answers to one target.
pub(in crate::numbers) struct Lister<'a> {
    traversal: Traversal<'a>,
    memory: Reservation<'a>,
    /// The formulas of operands.
    known: FxHashMap<(Number, Part), Option<Rc<Formulas>>>,
    /// The residues of the answers so far.
    listed: FxHashSet<u64>,
    visit: &'a mut Visitor<'a>,
}

/// Where the formulas for a goal go.
pub(super) enum Destination {
    /// To the visitor, as answers with so many numbers.
    Visitor(usize),
    Operand(Formulas),
}

impl<'a> Lister<'a> {
    /// Hands `visit` each expression for `goal` from the parts of `sizes`, unless it is the same
    /// formula as `first` or as an earlier one. Returns what was skipped.
    pub fn list(
        tables: &'a Tables<'a>,
        goal: &Number,
        sizes: impl Iterator<Item = usize>,
        first: &Expression,
        visit: &'a mut Visitor<'a>,
    ) -> Skipped {
        let mut lister = Self {
            traversal: Traversal::new(tables),
            memory: tables.cx.reservation(),
            known: FxHashMap::default(),
            listed: FxHashSet::from_iter([Fingerprint::of_tree(first.root()).residue()]),
            visit,
        };
        // The list is then the same however many layers are stored.
        lister.traversal.ranked = true;
        for size in sizes {
            for part in tables.parts.layer(size) {
                traverse(&mut lister, &mut Destination::Visitor(size), goal, part);
            }
        }
        lister.traversal.skipped | tables.skipped(tables.height())
    }

    /// The formulas for `value` from `part`, if there are any.
    fn formulas(&mut self, value: &Number, part: Part) -> Option<Rc<Formulas>> {
        let key = (value.clone(), part);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let mut destination = Destination::Operand(Formulas::default());
        traverse(self, &mut destination, value, part);
        let formulas = match destination {
            Destination::Operand(formulas) if !formulas.is_empty() => Some(Rc::new(formulas)),
            _ => None,
        };
        if self.known.len() == MOST_REMEMBERED {
            self.known.clear();
        }
        if self.known.len() == self.known.capacity() {
            self.reserve(self.known.len() * GOAL_BYTES);
        }
        self.known.insert(key, formulas.clone());
        formulas
    }

    fn add(
        &mut self,
        destination: &mut Destination,
        print: Fingerprint,
        cost: Cost,
        expression: impl FnOnce() -> Expression,
    ) {
        let residue = print.residue();
        match destination {
            Destination::Visitor(size) => {
                if self.listed.insert(residue) {
                    self.reserve(RESIDUE_BYTES);
                    if (self.visit)(expression(), *size).is_break() {
                        self.traversal.ticks_left = 0;
                    }
                }
            }
            Destination::Operand(formulas) => {
                if formulas
                    .get(&residue)
                    .is_none_or(|(_, known)| cost < known.cost)
                {
                    let expression = expression();
                    self.reserve(FORMULA_BYTES + expression.bytes());
                    formulas.insert(residue, (print, Found { expression, cost }));
                }
            }
        }
    }

    fn reserve(&mut self, bytes: usize) {
        if self.memory.grow(bytes).is_err() {
            self.traversal.ticks_left = 0;
        }
    }
}

impl<'a> Collector<'a> for Lister<'a> {
    type Gathered = Destination;

    const EXACT: bool = true;

    #[inline]
    fn traversal(&mut self) -> &mut Traversal<'a> {
        &mut self.traversal
    }

    fn literal(&mut self, destination: &mut Destination, _: &ChainEnd, literal: &Literal) {
        let (print, cost) = (Fingerprint::of_letter(literal.value()), marks_cost(literal));
        if self.traversal.ticks_left > 0 {
            self.add(destination, print, cost, || {
                Expression::literal(literal.clone())
            });
        }
    }

    fn operand(&mut self, destination: &mut Destination, branch: &Branch<'_>, need: Need<'_>) {
        let (step, moves) = (&branch.inversion.step, self.traversal.tables.moves);
        let (Action::Apply(operation), Some(larger)) =
            (&step.action, self.formulas(need.value, branch.split.larger))
        else {
            return;
        };
        let Some(smaller) = self.formulas(&branch.smaller.value, branch.split.smaller) else {
            return;
        };
        for (smaller_print, smaller) in smaller.values() {
            for (larger_print, larger) in larger.values() {
                if !self.traversal.spend(32) {
                    return;
                }
                let print = Fingerprint::of(
                    operation,
                    arrange(step.smaller_left, *smaller_print, *larger_print),
                );
                let cost = step
                    .cost
                    .saturating_add(smaller.cost)
                    .saturating_add(larger.cost);
                self.add(destination, print, cost, || {
                    moves.join(
                        step,
                        0,
                        smaller.expression.clone(),
                        larger.expression.clone(),
                    )
                });
            }
        }
    }

    fn any_operand(&mut self, destination: &mut Destination, branch: &Branch<'_>) {
        let (traversal, goal, smaller) = (
            &mut self.traversal,
            &branch.end.value,
            &branch.smaller.value,
        );
        let (tables, mut operands) = (
            traversal.tables,
            IndexSet::<Number, FxBuildHasher>::default(),
        );
        let skipped = Walk::new(tables, Cost::MAX).run(branch.split.larger, &mut |larger| {
            for need in branch.inversion.signed_operands(larger.value) {
                let confirmed =
                    branch
                        .inversion
                        .confirms(goal, smaller, need, &tables.limits(1).size);
                if traversal.skipped.note(confirmed, 0) == Some(true) {
                    operands.insert(need.value.clone());
                }
            }
            traversal.spend(1).then_some(()).ok_or(Enough)
        });
        traversal.skipped |= skipped;
        for value in &operands {
            self.operand(
                destination,
                branch,
                Need {
                    value,
                    negated: false,
                    roots: 0,
                },
            );
        }
    }
}
