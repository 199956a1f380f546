//! One target from up to four numbers and binary operations, as in the 24 game. This is the
//! backward search with nothing to set up: a pair has only a few values, so a list serves for its
//! table, and there are so few answers that all are found and compared.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Quest;
use super::filter::Filter;
use super::fingerprint::Fingerprint;
use super::formula::Formula;
use super::goals::Goals;
use super::hand::{Hand, Part, Split};
use super::invert::{Need, Pursuer};
use super::moves::Moves;
use super::sieve::Sieve;
use super::skipped::Skipped;
use crate::Search;
use crate::numbers::{Literals, Number};

/// The most numbers in such a hand.
const SMALL: usize = 4;

/// Numbers below this come again and again in a batch, as cards and dice do.
const COMMON_NUMBERS: i64 = 32;

/// Values, each with a way to make it.
type Made = SmallVec<[(Number, Formula); 6]>;

type Formulas = SmallVec<[Formula; 16]>;

impl Quest {
    pub(super) fn is_small(&self) -> bool {
        let moves = self.moves();
        self.hand.len() <= SMALL
            && moves.rules.literals() == Literals::Plain
            && moves.rules.operations().unary().is_empty()
            && moves.invertible
    }

    /// Finds the simplest answer for `target`, or every different one.
    pub(super) fn solve_small(&self, target: &Number, cx: &Search, goals: &mut Goals<'_>) {
        let (hand, bounds) = (&self.hand, self.open_bounds());
        let mut sieve = Sieve::new(self.moves(), bounds.limits(hand.len()));
        let mut formulas = Formulas::new();
        {
            let mut lists: [Made; 1 << SMALL] = Default::default();

            for part in (1..=2).flat_map(|size| hand.layer(size)) {
                lists[part] = values(hand, &mut sieve, &lists, part);
            }
            let pairs: SmallVec<[_; 6]> = hand
                .layer(2)
                .map(|part| (part, filter_of(&lists[part])))
                .collect();
            let triples: SmallVec<[_; 4]> = hand
                .layer(3)
                .filter_map(|part| Some((part, self.shared_filter(part, &sieve, &lists, cx)?)))
                .collect();
            let mut filters = [None; 1 << SMALL];
            pairs
                .iter()
                .for_each(|(part, filter)| filters[*part] = Some(filter));
            triples
                .iter()
                .for_each(|(part, filter)| filters[*part] = Some(filter));
            let mut search = Small {
                hand,
                lists: &lists,
                filters,
                sieve: &mut sieve,
                formulas: &mut formulas,
            };
            for size in self.sizes() {
                if self.all_answers || search.formulas.is_empty() {
                    hand.layer(size)
                        .for_each(|part| search.derive(target, part));
                }
            }
        }
        if cx.step(1 << (2 * hand.len())).is_err() {
            return;
        }
        if self.all_answers || formulas.is_empty() {
            bounds.report(sieve.skipped, cx);
        }
        formulas.sort_unstable();
        formulas.truncate(if self.all_answers { usize::MAX } else { 1 });
        let mut prints: SmallVec<[Fingerprint; 8]> = SmallVec::new();
        for formula in formulas {
            if self.all_answers {
                let print = formula.fingerprint(hand, self.moves());
                if prints.contains(&print) {
                    continue;
                }
                prints.push(print);
            }
            let expression = formula.expression(hand, self.moves());
            goals.extend(self.answer(target, target, expression, formula.uses(), cx));
        }
    }

    /// The filter of three numbers, if other hands are likely to have them too.
    fn shared_filter(
        &self,
        part: Part,
        sieve: &Sieve<'_>,
        lists: &[Made],
        cx: &Search,
    ) -> Option<Arc<Filter>> {
        let rack = &self
            .game
            .shelf
            .as_ref()
            .filter(|_| self.hand.len() > 3)?
            .triples;
        let key = self.hand.key(part, COMMON_NUMBERS)?;
        rack.get(&key).or_else(|| {
            let mut sieve = Sieve::new(sieve.moves, sieve.limits);
            let made = values(&self.hand, &mut sieve, lists, part);
            // A filter must not hide what was skipped.
            let complete = sieve.skipped == Skipped::NOTHING;
            let filter = Arc::new(if complete {
                filter_of(&made)
            } else {
                Filter::open()
            });
            rack.put(key, &filter, filter.bytes(), cx);
            Some(filter)
        })
    }
}

fn filter_of(made: &Made) -> Filter {
    Filter::of(made.iter().map(|(value, _)| value))
}

/// Every value of `part`, from the `lists` of the smaller parts.
fn values(hand: &Hand, sieve: &mut Sieve<'_>, lists: &[Made], part: Part) -> Made {
    let mut made = Made::new();
    if hand.size(part) == 1 {
        let place = hand.place_of(part);
        made.push((hand.numbers()[place].clone(), Formula::number(place)));
    }
    let moves: &Moves = sieve.moves;
    for split in hand.splits(part) {
        for (place, step) in moves
            .steps
            .iter()
            .enumerate()
            .filter(|(_, step)| step.suits(split.side))
        {
            for (smaller, formula) in &lists[split.smaller] {
                let larger = lists[split.larger]
                    .iter()
                    .map(|(value, formula)| (value, *formula));
                sieve.take_each(step, smaller, larger, |_, result, larger| {
                    made.push((result.value, formula.join(larger, place, step)));
                });
            }
        }
    }
    made
}

struct Small<'s, 'a> {
    hand: &'a Hand,
    /// For each part of one or two numbers.
    lists: &'s [Made],
    /// For the parts whose values are known.
    filters: [Option<&'s Filter>; 1 << SMALL],
    sieve: &'s mut Sieve<'a>,
    formulas: &'s mut Formulas,
}

impl Small<'_, '_> {
    /// Adds the formulas for `goal` from `part`.
    fn derive(&mut self, goal: &Number, part: Part) {
        let room = self.sieve.limits.room;
        let (hand, lists, moves) = (self.hand, self.lists, self.sieve.moves);
        if hand.size(part) <= 2 {
            let hits = lists[part].iter().filter(|(value, _)| value == goal);
            self.formulas.extend(hits.map(|(_, formula)| *formula));
            return;
        }
        for smaller_size in (1..=hand.size(part) / 2).filter(|_| moves.rules.allows_step(goal)) {
            // The splits go through each operation together, as that is quicker than one by one.
            let mut known: SmallVec<[Operand<'_>; 18]> = SmallVec::new();
            for split in hand
                .splits(part)
                .filter(|split| hand.size(split.smaller) == smaller_size)
            {
                known.extend(lists[split.smaller].iter().map(|made| (made, split)));
            }
            for (place, inversion) in moves.inversions.iter().enumerate() {
                let suited = known
                    .iter()
                    .filter(|(_, split)| inversion.step.suits(split.side));
                let run = suited.map(|operand| (&operand.0.0, operand));
                let inverting = &mut Inverting {
                    search: self,
                    goal,
                    place,
                };
                let skipped = inversion.solve(moves, &room, goal, run, inverting);
                self.sieve.skipped |= skipped;
            }
        }
    }
}

/// A value of the smaller part of a split.
type Operand<'s> = (&'s (Number, Formula), Split);

/// One operation on the splits of one shape.
struct Inverting<'i, 's, 'a> {
    search: &'i mut Small<'s, 'a>,
    goal: &'i Number,

    /// Of the inversion, and without signs also of its step.
    place: usize,
}

impl Pursuer<&Operand<'_>> for Inverting<'_, '_, '_> {
    #[inline(always)]
    fn is_promising(&mut self, (_, split): &Operand<'_>, needed: &Number) -> bool {
        self.search.filters[split.larger].is_none_or(|filter| filter.may_hold(needed.quick_hash()))
    }

    fn pursue(&mut self, ((_, smaller), split): &Operand<'_>, need: Need<'_>) {
        let (start, step) = (
            self.search.formulas.len(),
            &self.search.sieve.moves.steps[self.place],
        );
        self.search.derive(need.value, split.larger);
        for larger in &mut self.search.formulas[start..] {
            *larger = smaller.join(*larger, self.place, step);
        }
    }

    #[cold]
    fn scan(&mut self, ((known, smaller), split): &Operand<'_>) {
        let Small {
            hand,
            lists,
            sieve,
            formulas,
            ..
        } = self.search;
        let step = &sieve.moves.steps[self.place];
        for (value, larger) in values(hand, sieve, lists, split.larger) {
            if sieve
                .take(step, known, &value)
                .is_some_and(|result| result.value == *self.goal)
            {
                formulas.push(smaller.join(larger, self.place, step));
            }
        }
    }
}
