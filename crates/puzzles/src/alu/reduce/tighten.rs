//! Rewriting sums whose terms rise and fall together, and whose bounds would be far too wide if
//! each term were taken alone. It is done where a form is used: while it is still being added up,
//! a rewrite would hide terms that were going to cancel.

use super::arithmetic::DEEPEST;
use super::form::{Form, NodeId, Sum, Term};
use super::graph::{Graph, Kind};
use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// A product of which one side depends only on a node with two values.
struct Switched<'a> {
    switch: NodeId,
    switched_side: Sum<'a>,
    other_side: Sum<'a>,
}

impl Graph {
    /// The range of a form that is about to be used, after the rewrites that narrow it.
    #[inline]
    pub fn tighten(&mut self, form: &mut Form) -> Interval {
        if self.may_tighten(form) {
            self.find_remainders(form);
            self.find_choice(form);
        }
        self.range(form.sum())
    }

    #[inline]
    pub fn may_tighten(&self, form: &Form) -> bool {
        matches!(&form.terms[..], [_, .., last] if last.node >= self.digits)
    }

    /// Writes `k * (a / k)` as `a - a mod k`, where `a` then cancels.
    fn find_remainders(&mut self, form: &mut Form) {
        let negatives = form
            .terms
            .iter()
            .filter(|term| term.factor.is_negative())
            .count();
        if negatives == 0 || negatives == form.terms.len() {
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
    pub fn find_choice(&mut self, form: &mut Form) {
        let mut directions = form.terms.iter().rev().filter_map(|term| {
            let Switched {
                switch,
                switched_side,
                ..
            } = self.as_switched(term.node)?;
            Some((
                switch,
                term.factor.is_negative() == switched_side.terms[0].factor.is_negative(),
            ))
        });
        let Some((switch, rises)) = directions.next() else {
            return;
        };
        if !directions.any(|other| other == (switch, !rises)) {
            return;
        }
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
        choice.add(&Int::ONE, moved.sum());
        if self.range(choice.sum()).width() < self.range(form.sum()).width() {
            *form = choice;
        }
    }

    #[inline]
    fn as_switched(&self, node: NodeId) -> Option<Switched<'_>> {
        let node = self.node(node).filter(|node| node.kind == Kind::Product)?;
        let (left, right) = (self.sum(&node.left), self.sum(&node.right));
        [(right, left), (left, right)]
            .into_iter()
            .find_map(|(switched_side, other_side)| {
                let [Term { node: switch, .. }] = *switched_side.terms else {
                    return None;
                };
                (self.ranges[switch].width().is_one()).then_some(Switched {
                    switch,
                    switched_side,
                    other_side,
                })
            })
    }

    /// `form` with the products that `switch` switches worked out for one of its values.
    fn suppose(&self, form: &Form, switch: NodeId, value: &Int) -> Form {
        let mut result = Form {
            constant: form.constant.clone(),
            terms: Vec::new(),
        };
        for term in &form.terms {
            match self
                .as_switched(term.node)
                .filter(|product| product.switch == switch)
            {
                Some(Switched {
                    switched_side: side,
                    other_side,
                    ..
                }) => {
                    let times = side.constant + &side.terms[0].factor * value;
                    result.add(&(times * &term.factor), other_side);
                }
                None => result.add_term(term.node, term.factor.clone()),
            }
        }
        result
    }
}
