//! Every different expression for a goal. The formulas for a value are all the ways to join those
//! of its operands, one for each fingerprint.

use std::ops::ControlFlow;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::fingerprint::Fingerprint;
use super::traversal::{Branch, Collector, Traversal, traverse};
use super::walk::{Enough, Walk};
use crate::Reservation;
use crate::numbers::engine::problem::{Cost, Part, Skipped, marks_cost};
use crate::numbers::engine::step::{Action, ChainEnd, Need, Step, arrange};
use crate::numbers::engine::tables::Tables;
use crate::numbers::expression::Term;
use crate::numbers::tuning::MOST_REMEMBERED;
use crate::numbers::{Binary, Expression, Literal, Number};

/// What a formula takes, what a goal takes, and what the residue of an answer does, in maps that may
/// be growing.
const FORMULA_BYTES: usize = 192;
const GOAL_BYTES: usize = 128;
const RESIDUE_BYTES: usize = 32;

/// One way to make a value. It shares its operands with the other formulas that use them.
struct Formula<'a> {
    print: Fingerprint,
    cost: Cost,
    root: Root<'a>,
}

enum Root<'a> {
    Literal(Literal),
    /// With the left operand and the right one.
    Binary(&'a Binary, [Rc<Formula<'a>>; 2]),
}

/// The cheapest formula for each fingerprint, in the order in which they were found.
type Formulas<'a> = SmallVec<[Rc<Formula<'a>>; 2]>;

/// Takes an answer and its count of numbers.
type Visitor<'a> = dyn FnMut(Expression, usize) -> ControlFlow<()> + 'a;

/// The search for the answers to one target.
pub(in crate::numbers) struct Lister<'a> {
    traversal: Traversal<'a>,
    memory: Reservation<'a>,
    /// The formulas of operands.
    known: FxHashMap<(Number, Part), Formulas<'a>>,
    /// The residues of the answers so far.
    listed: FxHashSet<u64>,
    visit: &'a mut Visitor<'a>,
}

/// Where the formulas for a goal go.
pub(super) struct Destination<'a> {
    /// If they are answers, their count of numbers. They then go to the visitor and are not kept.
    answer_size: Option<usize>,
    formulas: Formulas<'a>,
    /// The place of each by its residue. Most goals have one formula, which needs no entry.
    places: FxHashMap<u64, usize>,
}

impl Destination<'_> {
    fn new(answer_size: Option<usize>) -> Self {
        Self {
            answer_size,
            formulas: Formulas::new(),
            places: FxHashMap::default(),
        }
    }
}

impl Formula<'_> {
    fn write(&self, terms: &mut Vec<Term>) {
        match &self.root {
            Root::Literal(literal) => terms.push(Term::Leaf(literal.clone())),
            Root::Binary(operation, [left, right]) => {
                left.write(terms);
                let start = terms.len();
                right.write(terms);
                terms.push(Term::Binary((*operation).clone(), terms.len() - start));
            }
        }
    }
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
            // Enough for a hand of four.
            known: FxHashMap::with_capacity_and_hasher(28, FxBuildHasher),
            listed: FxHashSet::with_capacity_and_hasher(14, FxBuildHasher),
            visit,
        };
        lister
            .listed
            .insert(Fingerprint::of_tree(first.root()).residue());
        // The list is then the same however many layers are stored.
        lister.traversal.ranked = true;
        for size in sizes {
            for part in tables.parts.layer(size) {
                traverse(&mut lister, &mut Destination::new(Some(size)), goal, part);
            }
        }
        lister.traversal.skipped | tables.skipped(tables.height())
    }

    /// The formulas for `value` from `part`.
    fn formulas(&mut self, value: &Number, part: Part) -> Formulas<'a> {
        let key = (value.clone(), part);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let (tables, mut destination) = (self.traversal.tables, Destination::new(None));
        if tables.parts.size(part) > 1 {
            traverse(self, &mut destination, value, part);
        } else if let Some(literal) = tables.moves.spelling.find(tables.parts, part, value) {
            self.add_literal(&mut destination, literal);
        }
        if self.known.len() == MOST_REMEMBERED {
            self.known.clear();
        }
        if self.known.len() == self.known.capacity() {
            self.reserve(self.known.len() * GOAL_BYTES);
        }
        self.known.insert(key, destination.formulas.clone());
        destination.formulas
    }

    fn add_literal(&mut self, destination: &mut Destination<'a>, literal: Literal) {
        let formula = Formula {
            print: Fingerprint::of_letter(literal.value()),
            cost: marks_cost(&literal),
            root: Root::Literal(literal),
        };
        self.add(destination, formula);
    }

    fn add(&mut self, destination: &mut Destination<'a>, formula: Formula<'a>) {
        let Destination {
            answer_size,
            formulas,
            places,
        } = destination;
        if let Some(size) = *answer_size {
            if self.listed.insert(formula.print.residue()) {
                self.reserve(RESIDUE_BYTES);
                let mut terms = Vec::with_capacity(2 * size - 1);
                formula.write(&mut terms);
                if (self.visit)(Expression::from_terms(terms), size).is_break() {
                    self.traversal.ticks_left = 0;
                }
            }
            return;
        }
        let place = match formulas.first() {
            Some(first) if !first.print.is_same(formula.print) => *places
                .entry(formula.print.residue())
                .or_insert(formulas.len()),
            _ => 0,
        };
        match formulas.get_mut(place) {
            Some(known) if known.cost <= formula.cost => {}
            Some(known) => *known = Rc::new(formula),
            None => {
                self.reserve(FORMULA_BYTES);
                formulas.push(Rc::new(formula));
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
    type Gathered = Destination<'a>;

    const EXACT: bool = true;

    #[inline]
    fn traversal(&mut self) -> &mut Traversal<'a> {
        &mut self.traversal
    }

    fn literal(&mut self, destination: &mut Destination<'a>, _: &ChainEnd, literal: &Literal) {
        if self.traversal.ticks_left > 0 {
            self.add_literal(destination, literal.clone());
        }
    }

    fn operand(
        &mut self,
        destination: &mut Destination<'a>,
        branch: &Branch<'a, '_>,
        need: Need<'_>,
    ) {
        let step: &'a Step = &branch.inversion.step;
        let larger = self.formulas(need.value, branch.split.larger);
        let (Action::Apply(operation), false) = (&step.action, larger.is_empty()) else {
            return;
        };
        for smaller in &self.formulas(&branch.smaller.value, branch.split.smaller) {
            for larger in &larger {
                if !self.traversal.spend(32) {
                    return;
                }
                let operands = arrange(step.smaller_left, smaller, larger);
                let formula = Formula {
                    print: Fingerprint::of(operation, operands.map(|operand| operand.print)),
                    cost: step
                        .cost
                        .saturating_add(smaller.cost)
                        .saturating_add(larger.cost),
                    root: Root::Binary(operation, operands.map(Rc::clone)),
                };
                self.add(destination, formula);
            }
        }
    }

    fn any_operand(&mut self, destination: &mut Destination<'a>, branch: &Branch<'a, '_>) {
        let (goal, smaller) = (&branch.end.value, &branch.smaller.value);
        let traversal = &mut self.traversal;
        let (tables, limit) = (traversal.tables, &traversal.tables.limits(1).size);
        let mut operands = IndexSet::<Number, FxBuildHasher>::default();
        let skipped = Walk::new(tables, Cost::MAX).run(branch.split.larger, &mut |larger| {
            let need = Need::plain(larger.value);
            let confirmed = branch.inversion.confirms(goal, smaller, need, limit);
            if traversal.skipped.note(confirmed, 0) == Some(true) {
                operands.insert(larger.value.clone());
            }
            traversal.spend(1).then_some(()).ok_or(Enough)
        });
        traversal.skipped |= skipped;
        for value in &operands {
            self.operand(destination, branch, Need::plain(value));
        }
    }
}
