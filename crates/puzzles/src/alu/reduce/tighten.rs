//! Rewriting sums whose terms rise and fall together, and whose bounds would be far too wide if
//! each term were taken alone. It is done where a form is used: while it is still being added up,
//! a rewrite would hide terms that were going to cancel.

use super::arithmetic::DEEPEST;
use super::form::{Form, NodeId, Sum, Term};
use super::graph::{Graph, Kind, Node};
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// A node with two values, which is all that one side of a product depends on.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    node: NodeId,
    /// Whether that side is greater at the greater value.
    rises: bool,
}

impl Graph {
    /// The range of a form that is about to be used, after the rewrites that narrow it.
    #[inline(always)]
    pub fn tighten(&mut self, form: &mut Form) -> Interval {
        if self.may_tighten(form) {
            self.rewrite(form);
        }
        self.range(form.sum())
    }

    #[inline(never)]
    fn rewrite(&mut self, form: &mut Form) {
        if form.terms.iter().any(|term| term.factor.is_negative()) {
            self.find_remainders(form);
        }
        self.find_choice(form);
    }

    #[inline]
    pub fn may_tighten(&self, form: &Form) -> bool {
        matches!(&form.terms[..], [_, .., last] if last.node >= self.digits)
    }

    /// Writes `k * (a / k)` as `a - a mod k`, where `a` then cancels.
    #[inline(never)]
    fn find_remainders(&mut self, form: &mut Form) {
        if form.terms.iter().all(|term| term.factor.is_negative()) {
            return;
        }
        let multiplied_back = |graph: &Self, form: &Form| {
            form.terms
                .iter()
                .enumerate()
                .rev()
                .find_map(|(place, term)| {
                    let (dividend, divisor) = graph.by_constant(term.node, Kind::Quotient)?;
                    (term.factor.is_multiple_of(divisor)
                        && !graph.range(dividend).low.is_negative())
                    .then(|| (place, dividend.to_form(), divisor.clone()))
                })
        };
        if multiplied_back(self, form).is_none() {
            return;
        }
        let (mut trial, mut narrowest) = (form.clone(), self.range(form.sum()).width());
        for _ in 0..DEEPEST {
            let Some((place, mut dividend, divisor)) = multiplied_back(self, &trial) else {
                return;
            };
            let times = trial.terms.remove(place).factor / &divisor;
            trial.add(&times, dividend.sum());
            self.reduce_modulo(&mut dividend, &divisor);
            trial.add(&-&times, dividend.sum());
            let width = self.range(trial.sum()).width();
            if width < narrowest {
                (*form, narrowest) = (trial.clone(), width);
            }
        }
    }

    /// Writes `s*a + (1 - s)*b` as `b + s*(a - b)`, which shows that it is never below both.
    #[inline]
    pub fn find_choice(&mut self, form: &mut Form) {
        let mut directions = form.terms.iter().rev().filter_map(|term| {
            let Switch { node, rises } = self.node(term.node)?.switch?;
            Some((node, rises != term.factor.is_negative()))
        });
        if let Some((switch, rises)) = directions.next()
            && directions.any(|other| other == (switch, !rises))
        {
            self.rewrite_choice(form, switch);
        }
    }

    #[cold]
    fn rewrite_choice(&mut self, form: &mut Form, switch: NodeId) {
        let Interval { low, high } = self.ranges[switch].clone();
        let [when_low, when_high] = [&low, &high].map(|value| self.suppose(form, switch, value));
        let mut gain = when_high.clone();
        gain.add(&Int::MINUS_ONE, when_low.sum());
        // Start from the lesser side, so that the product is not negative.
        let (mut choice, start, sign) = match self.range(gain.sum()).high.is_positive() {
            true => (when_low, low, Int::ONE),
            false => (when_high, high, Int::MINUS_ONE),
        };
        gain.scale(&sign);
        let mut moved = Form {
            constant: -&start,
            terms: vec![Term {
                node: switch,
                factor: Int::ONE,
            }],
        };
        moved.scale(&sign);
        match gain.sum().as_constant() {
            Some(gain) => moved.scale(gain),
            None => {
                let factor = gain.take_common_factor();
                let range = Interval::BIT.times(&self.range(gain.sum()));
                self.apply(Kind::Product, &mut moved, gain.sum(), range);
                moved.scale(&factor);
            }
        }
        choice.add_once(moved.sum());
        if self.range(choice.sum()).width() < self.range(form.sum()).width() {
            *form = choice;
        }
    }

    /// Gives `a + s*(b - a)` a node with the range of `a` and `b`. A running maximum is such a
    /// choice, and with the range of its terms, its bounds would square with each digit.
    pub fn seal_choice(&mut self, form: &mut Form) {
        self.find_choice(form);
        let latest = form
            .terms
            .iter()
            .rev()
            .find_map(|term| self.node(term.node)?.switch);
        let Some(Switch { node: switch, .. }) = latest.filter(|_| form.terms.len() > 1) else {
            return;
        };
        let Interval { low, high } = &self.ranges[switch];
        let [a, b] = [low, high].map(|value| self.range(self.suppose(form, switch, value).sum()));
        let range = Interval::new(a.low.min(b.low), a.high.max(b.high));
        if range.width() < self.range(form.sum()).width() {
            self.apply(Kind::Choice, form, Sum::of(&Int::ZERO), range);
        }
    }

    /// The switch of a product of these sides, if it has one, and the later if it has two.
    #[inline]
    pub fn find_switch(&self, left: Sum, right: Sum) -> Option<Switch> {
        let switch = |side: Sum| match side.terms {
            [term] if self.ranges[term.node].width().is_one() => Some(Switch {
                node: term.node,
                rises: !term.factor.is_negative(),
            }),
            _ => None,
        };
        [left, right]
            .into_iter()
            .filter_map(switch)
            .max_by_key(|switch| switch.node)
    }

    /// `form` with the products that `switch` switches worked out for one of its values.
    fn suppose(&self, form: &Form, switch: NodeId, value: &Int) -> Form {
        let mut result = Form {
            constant: form.constant.clone(),
            terms: Vec::new(),
        };
        for term in &form.terms {
            let is_switched =
                |product: &&Node| product.switch.is_some_and(|own| own.node == switch);
            let Some(product) = self.node(term.node).filter(is_switched) else {
                result.add_term(term.node, term.factor.clone());
                continue;
            };
            let (mut other, mut side) = (self.sum(&product.left), self.sum(&product.right));
            if !matches!(side.terms, [only] if only.node == switch) {
                (other, side) = (side, other);
            }
            let times = side.constant + &side.terms[0].factor * value;
            result.add(&(times * &term.factor), other);
        }
        result
    }
}
