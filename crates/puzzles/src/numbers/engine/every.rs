//! Every different answer. This is the backward search without its early exit: the formulas for a
//! value are all the ways to join those of its operands, one for each fingerprint.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::express::Found;
use super::fingerprint::Fingerprint;
use super::goals::AFTER_A_STOP;
use super::hand::{Part, Split};
use super::invert::{Need, Pursuer};
use super::moves::{Action, Inversion, Step, arrange};
use super::plan::Method;
use super::skipped::Skipped;
use super::space::Space;
use super::table::{Entry, Table};
use super::walk::Enough;
use super::{Cost, Quest, spelling};
use crate::numbers::{Answer, Number};
use crate::{Meter, Reservation, Search, Stopped};

/// What a formula takes beside its expression, in a map that may be growing.
const FORMULA_BYTES: usize = 256;

/// What the memory of one result takes, in the same way.
const RESULT_BYTES: usize = 96;

/// The memory of results is emptied at this many.
const MOST_REMEMBERED: usize = 400_000;

/// The limits are looked at after this many operands.
const RUN: usize = 256;

/// By residue, in the order in which they were found.
type Formulas = IndexMap<u64, (Fingerprint, Found), FxBuildHasher>;

impl Quest {
    /// All answers for each target, which is paired with the value to make for it.
    pub(super) fn every(&self, cx: &Search, wanted: &[(Number, Number)]) -> Vec<Answer> {
        let mut space = self.space(cx, self.open_bounds());
        let work = loop {
            let plan = space.plan(self.hand.len(), Some(wanted.len()), true);
            if plan.next != Method::Store && space.stored_size() > 0
                || space.stored_size() + 1 >= self.hand.len().max(2)
            {
                break plan.work as usize;
            }
            if space.store_layer(plan.work as usize).is_err() {
                return Vec::new();
            }
        };
        let open = || (Lister::new(&space), Vec::new());
        let shares = space.share(
            self.hand.len(),
            wanted.len(),
            work,
            open,
            |(lister, answers), job| {
                let (target, value) = &wanted[job];
                answers.extend(self.list(lister, target, value));
                1
            },
        );
        let skipped = shares
            .iter()
            .fold(space.skipped(self.hand.len()), |all, (lister, _)| {
                all | lister.skipped
            });
        space.bounds.report(skipped, cx);
        shares
            .into_iter()
            .flat_map(|(_, answers)| answers)
            .collect()
    }

    /// The answers for one target: those with fewer numbers first, and then the cheaper.
    fn list(&self, lister: &mut Lister<'_>, target: &Number, value: &Number) -> Vec<Answer> {
        let (mut formulas, mut answers) = (Formulas::default(), Vec::new());
        for size in self.sizes() {
            let before = formulas.len();
            let ended = self
                .hand
                .layer(size)
                .try_for_each(|part| lister.derive(value, part, &mut formulas));
            let mut new: Vec<_> = formulas[before..]
                .values()
                .map(|(_, found)| found)
                .collect();
            new.sort_by_key(|found| found.cost);
            for found in new {
                answers.extend(self.answer(
                    target,
                    value,
                    found.expression.clone(),
                    size,
                    lister.space.cx,
                ));

                if lister.meter.tick(8 * size as u64).is_err() && answers.len() >= AFTER_A_STOP {
                    break;
                }
            }
            if ended.is_err() {
                break;
            }
        }
        answers
    }
}

/// One thread's search.
struct Lister<'a> {
    space: &'a Space<'a>,
    meter: Meter<'a>,
    memory: Reservation<'a>,
    known: FxHashMap<(Number, Part), Option<Arc<Formulas>>>,
    skipped: Skipped,
}

impl<'a> Lister<'a> {
    fn new(space: &'a Space<'a>) -> Self {
        Self {
            space,
            meter: space.cx.meter(),
            memory: space.cx.reservation(),
            known: FxHashMap::default(),
            skipped: Skipped::NOTHING,
        }
    }

    /// The formulas for `value` from `part`, if there are any.
    fn formulas(&mut self, value: &Number, part: Part) -> Result<Option<Arc<Formulas>>, Stopped> {
        let key = (value.clone(), part);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let mut formulas = Formulas::default();
        self.derive(value, part, &mut formulas)?;
        let formulas = (!formulas.is_empty()).then(|| Arc::new(formulas));
        if self.known.len() == MOST_REMEMBERED {
            self.known.clear();
        }
        if self.known.len() == self.known.capacity() {
            self.memory.grow(self.known.len() * RESULT_BYTES)?;
        }
        self.known.insert(key, formulas.clone());
        Ok(formulas)
    }

    /// Adds the formulas for `goal` from `part`.
    fn derive(
        &mut self,
        goal: &Number,
        part: Part,
        formulas: &mut Formulas,
    ) -> Result<(), Stopped> {
        let (space, hand, moves) = (self.space, self.space.hand, self.space.moves);
        let literal = match space.table(part) {
            Some(table) => table
                .sources
                .literals
                .iter()
                .find(|literal| literal.value() == goal)
                .cloned(),
            None => spelling::find(
                goal,
                &hand.numbers_of(part),
                &moves.rules,
                hand.is_ordered(),
            )
            .map(|(literal, _)| literal),
        };
        if let Some(literal) = literal {
            let (print, expression) = (Fingerprint::of_letter(goal), moves.leaf(&literal));
            formulas.entry(print.residue()).or_insert((
                print,
                Found {
                    expression,
                    cost: 0,
                },
            ));
        }
        if !moves.rules.allows_step(goal) {
            return Ok(());
        }
        for split in hand.splits(part) {
            for run in space.operands(split.smaller)?.chunks(RUN) {
                for inversion in moves
                    .inversions
                    .iter()
                    .filter(|one| one.step.suits(split.side))
                {
                    self.meter.tick(run.len() as u64)?;
                    let larger = space.table(split.larger).map(|table| &**table);
                    let listing = &mut Listing {
                        lister: self,
                        goal,
                        split,
                        larger,
                        inversion,
                        formulas,
                    };
                    let skipped = inversion.solve(
                        moves,
                        &space.limits(1).room,
                        goal,
                        run.iter().map(|entry| (&entry.value, entry)),
                        listing,
                    );
                    self.skipped |= skipped;
                }
            }
        }
        Ok(())
    }

    fn join(
        &mut self,
        step: &Step,
        smaller: &Formulas,
        larger: &Formulas,
        formulas: &mut Formulas,
    ) -> Result<(), Stopped> {
        let Action::Apply(operation) = &step.action else {
            return Ok(());
        };
        for (smaller_print, smaller) in smaller.values() {
            for (larger_print, larger) in larger.values() {
                let print = Fingerprint::of(
                    operation,
                    arrange(step.smaller_left, *smaller_print, *larger_print),
                );
                let residue = print.residue();
                let cost = step
                    .cost
                    .saturating_add(smaller.cost)
                    .saturating_add(larger.cost);
                // A formula that is known with fewer numbers is also cheaper, and so stays.
                if formulas
                    .get(&residue)
                    .is_none_or(|(_, known)| cost < known.cost)
                {
                    let (left, right) = (smaller.expression.clone(), larger.expression.clone());
                    let expression = self.space.moves.join(step, 0, left, right);
                    // An answer copies the expression.
                    let bytes = FORMULA_BYTES + expression.bytes() * 3 / 2;
                    if formulas
                        .insert(residue, (print, Found { expression, cost }))
                        .is_none()
                    {
                        self.memory.grow(bytes)?;
                    }
                }
                self.meter.tick(8)?;
            }
        }
        Ok(())
    }
}

/// One operation on one split.
struct Listing<'l, 'a> {
    lister: &'l mut Lister<'a>,
    goal: &'l Number,
    split: Split,
    /// The table of the larger part, if it is stored.
    larger: Option<&'l Table>,
    inversion: &'l Inversion,
    formulas: &'l mut Formulas,
}

impl Pursuer<&Entry> for Listing<'_, '_> {
    #[inline(always)]
    fn is_promising(&mut self, _: &Entry, value: &Number) -> bool {
        self.larger.is_none_or(|table| table.get(value).is_some())
    }

    /// After a stop this adds nothing more, and the next tick ends the search.
    fn pursue(&mut self, smaller: &Entry, need: Need<'_>) {
        if let Ok(Some(of_larger)) = self.lister.formulas(need.value, self.split.larger)
            && let Ok(Some(of_smaller)) = self.lister.formulas(&smaller.value, self.split.smaller)
        {
            let _ = self
                .lister
                .join(&self.inversion.step, &of_smaller, &of_larger, self.formulas);
        }
    }

    fn scan(&mut self, smaller: &Entry) {
        let mut operands: IndexSet<Number, FxBuildHasher> = IndexSet::default();
        let lister = &mut *self.lister;
        let walked = lister
            .space
            .walk(self.split.larger, Cost::MAX, &mut |larger| {
                let need = self.inversion.met_by(
                    self.goal,
                    &smaller.value,
                    larger.value,
                    &mut lister.skipped,
                );
                operands.extend(need.map(|need| need.value.clone()));
                lister.meter.tick(1).map_err(|_| Enough)
            });
        let Ok(skipped) = walked else { return };
        lister.skipped |= skipped;
        for value in &operands {
            self.pursue(
                smaller,
                Need {
                    value,
                    negated: false,
                    roots: 0,
                },
            );
        }
    }
}
