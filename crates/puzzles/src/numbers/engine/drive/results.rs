//! The best answer so far for each target, and what has been ruled out.
//!
//! Answers rank by their count of numbers, then by their tier, which is the narrowest of the preferred
//! sets of rules that they keep, and then by their cost. The first two are their [`Class`]. One is
//! proved the simplest once every better class is ruled out, and its own has been searched without
//! skipping anything cheaper.

use super::query::Query;
use super::rulebook::Variant;
use super::targets::TargetList;
use crate::cast::narrow;
use crate::numbers::engine::problem::{Cost, Skipped};
use crate::numbers::{Answer, Expression, Number, Summary};
use crate::sorting::ColdSort;
use crate::{Reservation, Search, Stopped};

/// About what an answer takes for each number in it.
pub(super) const BYTES_PER_NUMBER: usize = 200;

/// How much is wanted for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Want {
    /// Only whether it has an answer.
    Reach,
    AnyAnswer,
    Simplest,
}

impl Want {
    /// For a query that asks for expressions.
    pub fn of(query: &Query) -> Self {
        if query.any_answer {
            Self::AnyAnswer
        } else {
            Self::Simplest
        }
    }
}

/// The answers with one count of numbers that keep the rules of one tier. Less is simpler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    uses: u8,
    tier: u8,
}

impl Class {
    /// That of a target with no answer.
    const NONE: Self = Self {
        uses: u8::MAX,
        tier: u8::MAX,
    };

    pub fn new(uses: usize, tier: u8) -> Self {
        Self {
            uses: narrow(uses),
            tier,
        }
    }

    pub fn uses(self) -> usize {
        self.uses.into()
    }
}

/// The places of the targets that a search of one class could help.
#[derive(Default)]
pub(super) struct Open {
    pub missing: Vec<usize>,
    /// Those whose answer is of a worse class.
    pub outranked: Vec<usize>,
    /// Those whose answer is of this class, and may not be the cheapest.
    pub unproved: Vec<usize>,
    /// Whether there are also endless targets with no place yet.
    pub endless: bool,
}

impl Open {
    pub fn is_empty(&self) -> bool {
        !self.endless
            && self.missing.is_empty()
            && self.outranked.is_empty()
            && self.unproved.is_empty()
    }
}

/// For each tier, a bit for each count of numbers: no target has an answer of that class unless it
/// has been given one at least as good.
#[derive(Clone, Copy, Default)]
pub(super) struct RuledOut([u64; Variant::MOST_TIERS]);

struct Kept {
    answer: Answer,
    is_cheapest: bool,
}

pub(super) struct Results<'a> {
    query: &'a Query,
    cx: &'a Search,
    pub want: Want,
    pub targets: TargetList,
    /// That of each target's answer.
    classes: Vec<Class>,
    reached: usize,
    /// No answer has more numbers.
    most_uses: u8,
    /// For each target that has an answer, its place in `kept`.
    slots: Vec<u32>,
    kept: Vec<Option<Kept>>,
    pub ruled_out: RuledOut,
    /// Where the targets end that a search for the first gap is to work on for now.
    horizon: Option<usize>,
    memory: Reservation<'a>,
}

impl<'a> Results<'a> {
    pub fn new(query: &'a Query, cx: &'a Search, targets: TargetList, want: Want) -> Self {
        let slots = if want == Want::Reach {
            0
        } else {
            targets.len()
        };
        Self {
            query,
            cx,
            want,
            classes: vec![Class::NONE; targets.len()],
            reached: 0,
            most_uses: 0,
            slots: vec![0; slots],
            targets,
            kept: Vec::new(),
            ruled_out: RuledOut::default(),
            horizon: None,
            memory: cx.reservation(),
        }
    }

    /// How many targets that have a place have no answer.
    pub fn missing_count(&self) -> usize {
        self.classes.len() - self.reached
    }

    /// Whether a target that is being worked on has no answer.
    pub fn has_missing(&self) -> bool {
        match self.horizon {
            Some(end) => self.classes[..end].contains(&Class::NONE),
            None => self.missing_count() > 0 || self.targets.is_endless(),
        }
    }

    /// The targets that have no answer, in rising order.
    pub fn missing(&self) -> Vec<Number> {
        self.missing_places()
            .map(|place| self.targets.get(place))
            .collect()
    }

    /// Whether an answer with `uses` numbers, or more, could still help a target.
    pub fn has_use_for(&self, uses: usize) -> bool {
        self.has_missing() || self.want == Want::Simplest && uses <= self.most_uses.into()
    }

    /// Works only on the targets up to the lowest `count` that are missing, from here on.
    pub fn look_at_lowest(&mut self, count: usize) {
        self.horizon = Some(
            self.missing_places()
                .take(count)
                .last()
                .map_or(0, |last| last + 1),
        );
    }

    /// Whether only the lowest target that has no answer matters.
    pub fn ends_at_first_gap(&self) -> bool {
        self.horizon.is_some()
    }

    pub fn open(&self, class: Class) -> Open {
        let mut open = Open::default();
        let is_empty = self.is_ruled_out(class);
        // The last tier allows whatever the others do, so it rules out all with as many numbers.
        let is_size_empty = is_empty
            || self.is_ruled_out(Class {
                tier: self.last_tier(),
                ..class
            });
        let improves = self.want == Want::Simplest;
        if is_size_empty && !improves {
            return open;
        }
        open.endless = self.targets.is_endless() && !is_size_empty;
        for (place, &own) in self.classes[..self.horizon.unwrap_or(self.classes.len())]
            .iter()
            .enumerate()
        {
            let is_barred = if own.uses > class.uses {
                is_size_empty
            } else {
                is_empty
            };
            if own == Class::NONE {
                open.missing.extend((!is_barred).then_some(place));
            } else if improves && own > class {
                open.outranked.extend((!is_barred).then_some(place));
            } else if improves && own == class && !self.kept_at(place).is_cheapest {
                open.unproved.push(place);
            }
        }
        open
    }

    pub fn is_missing(&self, place: usize) -> bool {
        self.classes[place] == Class::NONE
    }

    /// Whether the target at `place` has no answer of `class` or a better one.
    #[inline]
    pub fn lacks(&self, place: usize, class: Class) -> bool {
        self.classes[place] > class
    }

    /// What an answer of `class` must cost less than to be taken for the target at `place`.
    #[inline]
    pub fn ceiling(&self, place: usize, class: Class) -> Cost {
        match self.classes[place] {
            Class::NONE => Cost::MAX,
            _ if self.want != Want::Simplest => 0,
            own if own > class => Cost::MAX,
            own if own == class && !self.kept_at(place).is_cheapest => {
                self.cost_at(place).saturating_add(1)
            }
            _ => 0,
        }
    }

    /// Whether `value` is a target that would take an answer of `class` at this `cost`.
    #[inline]
    pub fn wants(&self, value: &Number, class: Class, cost: Cost) -> bool {
        match self.targets.place_of(value) {
            Some(place) => cost < self.ceiling(place, class),
            None => self.targets.is_new(value),
        }
    }

    /// Takes an answer unless `value` is no target or has a simpler one. Of two that rank alike, the
    /// later is kept. The expression is built only if it is needed.
    #[inline]
    pub fn offer(
        &mut self,
        value: &Number,
        class: Class,
        cost: Cost,
        expression: impl FnOnce() -> Expression,
    ) -> Result<(), Stopped> {
        let Some(place) = self.targets.admit(value) else {
            return Ok(());
        };
        if place == self.classes.len() {
            self.memory.grow(4 * size_of::<Number>())?;
            self.classes.push(Class::NONE);
            self.slots.extend((self.want != Want::Reach).then_some(0));
        }
        if cost < self.ceiling(place, class)
            && (self.want == Want::Reach || self.keep(place, class, expression())?)
        {
            self.reached += usize::from(self.classes[place] == Class::NONE);
            self.most_uses = self.most_uses.max(class.uses);
            self.classes[place] = class;
        }
        Ok(())
    }

    /// The targets that are machine words and would take an answer of `class`, in rising order.
    pub fn wanted_words(&self, class: Class) -> Vec<u64> {
        let is_wanted = |place| match self.want {
            Want::Simplest => self.ceiling(place, class) > 0,
            Want::Reach | Want::AnyAnswer => self.is_missing(place),
        };
        // Which targets are wanted is hard to predict, so each is written and only those are counted.
        let (mut words, mut count) = (vec![0; self.classes.len()], 0);
        for place in 0..self.classes.len() {
            if let Some(word) = self.targets.word(place) {
                words[count] = word;
                count += usize::from(is_wanted(place));
            }
        }
        words.truncate(count);
        words
    }

    /// Offers each of `values` where only reach is wanted. A range takes them in one tight loop.
    pub fn reach_words(
        &mut self,
        mut values: impl Iterator<Item = u64>,
        class: Class,
    ) -> Result<(), Stopped> {
        let TargetList::Range(first, _) = self.targets else {
            return values.try_for_each(|value| {
                self.offer(&value.into(), class, 0, || {
                    unreachable!("no expression is wanted")
                })
            });
        };
        let classes = &mut self.classes[..];
        values.for_each(|value| {
            let place = usize::try_from(value.wrapping_sub(first.cast_unsigned())).ok();
            if let Some(own) = place.and_then(|place| classes.get_mut(place)) {
                *own = class;
            }
        });
        self.reached = classes
            .iter()
            .filter(|own| own.uses != Class::NONE.uses)
            .count();
        Ok(())
    }

    /// Notes that every answer of `class` for the target at `place` has been offered or is dearer
    /// than one that has, apart from what was `skipped`.
    pub fn searched(&mut self, place: usize, class: Class, skipped: Skipped) {
        if self.want == Want::Simplest
            && self.classes[place] == class
            && !skipped.may_beat(self.cost_at(place))
        {
            self.kept[self.slots[place] as usize]
                .iter_mut()
                .for_each(|kept| kept.is_cheapest = true);
        }
    }

    /// The same for every target.
    pub fn searched_all(&mut self, class: Class, skipped: Skipped) {
        if self.want == Want::Simplest && class.uses <= self.most_uses {
            (0..self.classes.len()).for_each(|place| self.searched(place, class, skipped));
        }
    }

    /// Notes that each target that has an answer of `class` has been given one, or a better one.
    pub fn rule_out(&mut self, class: Class) {
        self.ruled_out.0[usize::from(class.tier)] |= 1 << (class.uses - 1);
    }

    /// The answers, in the order of their targets.
    pub fn into_answers(mut self) -> Vec<Answer> {
        let mut answers = Vec::with_capacity(self.reached);
        for (place, &class) in self
            .classes
            .iter()
            .enumerate()
            .filter(|&(_, &class)| class != Class::NONE)
        {
            let is_simplest = (self.kept_at(place).is_cheapest || self.cost_at(place) == 0)
                && self.is_best(class);
            let kept = self.kept[self.slots[place] as usize].take();
            answers.extend(kept.map(|kept| kept.answer.with_simplest(is_simplest)));
        }
        if self.targets.is_endless() {
            answers.cold_sort_by(|a, b| a.target().cmp(b.target()));
        }
        answers
    }

    /// The targets that are reached, in rising order.
    pub fn reached(&self) -> Vec<Number> {
        let places = (0..self.classes.len()).filter(|&place| self.classes[place] != Class::NONE);
        let mut reached: Vec<_> = places.map(|place| self.targets.get(place)).collect();
        if self.targets.is_endless() {
            reached.sort_unstable();
        }
        reached
    }

    /// The counts of all targets, or of those `up_to_the_gap` if there is one.
    pub fn summary(&self, up_to_the_gap: bool) -> Summary {
        let has_ended = !self.cx.is_stopped();
        if self.targets.is_endless() {
            let gap = (0_u64..)
                .map(Number::from)
                .find(|target| self.targets.is_new(target) || !has_ended);
            return Summary::new(self.reached, self.reached, gap.filter(|_| has_ended));
        }
        match self.missing_places().next().filter(|_| has_ended) {
            Some(gap) if up_to_the_gap => Summary::new(gap + 1, gap, Some(self.targets.get(gap))),
            gap => Summary::new(
                self.classes.len(),
                self.reached,
                gap.map(|gap| self.targets.get(gap)),
            ),
        }
    }

    fn missing_places(&self) -> impl Iterator<Item = usize> {
        (0..self.classes.len()).filter(|&place| self.classes[place] == Class::NONE)
    }

    /// Checks and stores an answer, and says whether it passed.
    fn keep(
        &mut self,
        place: usize,
        class: Class,
        expression: Expression,
    ) -> Result<bool, Stopped> {
        let Some(answer) =
            self.query
                .answer(self.targets.get(place), expression, class.uses(), self.cx)
        else {
            return Ok(false);
        };
        if self.classes[place] == Class::NONE {
            self.memory
                .grow(size_of::<Kept>() + class.uses() * BYTES_PER_NUMBER)?;
            self.slots[place] = narrow(self.kept.len());
            self.kept.push(None);
        }
        self.kept[self.slots[place] as usize] = Some(Kept {
            answer,
            is_cheapest: false,
        });
        Ok(true)
    }

    fn kept_at(&self, place: usize) -> &Kept {
        self.kept[self.slots[place] as usize]
            .as_ref()
            .expect("a target with a class has an answer")
    }

    /// As the searches count it, without the 1 that each number after the first must cost.
    fn cost_at(&self, place: usize) -> Cost {
        let answer = &self.kept_at(place).answer;
        Cost::try_from(answer.cost() as usize + 1 - answer.uses()).unwrap_or(Cost::MAX)
    }

    fn last_tier(&self) -> u8 {
        self.query.rulebook.full().tier
    }

    fn is_ruled_out(&self, class: Class) -> bool {
        self.ruled_out.0[usize::from(class.tier)] >> (class.uses - 1) & 1 == 1
    }

    /// Whether every better class is ruled out.
    fn is_best(&self, class: Class) -> bool {
        let fewer = (*self.query.sizes().start()..class.uses())
            .map(|uses| Class::new(uses, self.last_tier()));
        let preferred = (0..class.tier).map(|tier| Class { tier, ..class });
        // Where any answer will do, a class is ruled out only for the targets that had none.
        self.want == Want::Simplest
            && fewer
                .chain(preferred)
                .all(|better| self.is_ruled_out(better))
    }
}
