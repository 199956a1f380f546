//! Affine forms: a constant plus multiples of nodes. Adding and scaling keep a form affine, so
//! most instructions only edit one in place, and whatever cancels is gone at once.

use crate::alu::int::Int;
use crate::alu::interval::Interval;

/// An unknown. The first nodes are the digits, in the order in which they are read.
pub type NodeId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub node: NodeId,
    /// Never 0.
    pub factor: Int,
}

/// A form that can be edited. Its terms are in the order of their nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Form {
    pub constant: Int,
    pub terms: Vec<Term>,
}

/// A form that is only read, wherever it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormView<'a> {
    pub constant: &'a Int,
    pub terms: &'a [Term],
}

impl<'a> FormView<'a> {
    #[inline]
    pub fn of(constant: &'a Int) -> Self {
        Self {
            constant,
            terms: &[],
        }
    }

    #[inline]
    pub fn as_constant(self) -> Option<&'a Int> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// Bounds on the value, given bounds on each node.
    #[inline(always)]
    pub fn range(self, nodes: &[Interval]) -> Interval {
        match self.range_in_words(nodes) {
            Some([low, high]) => Interval::new(Int::Small(low), Int::Small(high)),
            None => self.range_exactly(nodes),
        }
    }

    /// The reducer's hottest loop, on machine words that stay in registers.
    #[inline(always)]
    fn range_in_words(self, nodes: &[Interval]) -> Option<[i64; 2]> {
        let mut low = self.constant.to_word()?;
        let mut high = low;
        for term in self.terms {
            let (factor, node) = (term.factor.to_word()?, &nodes[term.node]);
            let a = factor.checked_mul(node.low.to_word()?)?;
            let b = factor.checked_mul(node.high.to_word()?)?;
            (low, high) = (low.checked_add(a.min(b))?, high.checked_add(a.max(b))?);
        }
        Some([low, high])
    }

    #[inline(never)]
    fn range_exactly(self, nodes: &[Interval]) -> Interval {
        let mut range = Interval::point(self.constant.clone());
        for term in self.terms {
            range.add_multiple(&term.factor, &nodes[term.node]);
        }
        range
    }

    /// A number that divides `start` and all the factors.
    #[inline]
    pub fn common_divisor(self, start: &Int) -> Int {
        let mut divisor = start.clone();
        for term in self.terms {
            divisor = term.factor.common_divisor(&divisor);
            if divisor.is_one() {
                break;
            }
        }
        divisor
    }

    /// The memory that a copy takes.
    pub fn bytes(self) -> usize {
        let words: usize = self.terms.iter().map(|term| term.factor.heap_words()).sum();
        size_of::<Form>() + size_of_val(self.terms) + 8 * (words + self.constant.heap_words())
    }

    pub fn to_form(self) -> Form {
        Form {
            constant: self.constant.clone(),
            terms: self.terms.to_vec(),
        }
    }
}

impl Form {
    #[inline]
    pub fn view(&self) -> FormView<'_> {
        FormView {
            constant: &self.constant,
            terms: &self.terms,
        }
    }

    #[inline(always)]
    pub fn set_constant(&mut self, constant: Int) {
        self.constant = constant;
        self.terms.clear();
    }

    #[inline(always)]
    pub fn scale(&mut self, by: &Int) {
        if by.is_zero() {
            self.set_constant(Int::ZERO);
        } else if !by.is_one() {
            self.constant *= by;
            self.terms.iter_mut().for_each(|term| term.factor *= by);
        }
    }

    /// Divides by a common divisor of the factors. The constant is rounded down.
    pub fn divide_factors(&mut self, by: &Int) {
        self.constant = self.constant.div_floor(by);
        for term in &mut self.terms {
            term.factor = &term.factor / by;
        }
    }

    /// Divides by a number that divides the constant and all the factors, and returns it.
    #[inline(always)]
    pub fn take_common_factor(&mut self) -> Int {
        let factor = self.view().common_divisor(&self.constant).max(Int::ONE);
        if !factor.is_one() {
            self.divide_factors(&factor);
        }
        factor
    }

    /// Adds `factor`, which is not 0, times `node`.
    #[inline(always)]
    pub fn add_term(&mut self, node: NodeId, factor: Int) {
        if self.terms.last().is_none_or(|last| last.node < node) {
            self.terms.push(Term { node, factor });
        } else {
            self.merge_term(node, factor);
        }
    }

    fn merge_term(&mut self, node: NodeId, factor: Int) {
        match self.terms.binary_search_by_key(&node, |term| term.node) {
            Err(nth) => self.terms.insert(nth, Term { node, factor }),
            Ok(nth) => {
                self.terms[nth].factor = &self.terms[nth].factor + factor;
                if self.terms[nth].factor.is_zero() {
                    self.terms.remove(nth);
                }
            }
        }
    }

    /// Adds `other`.
    #[inline(always)]
    pub fn add(&mut self, other: FormView) {
        self.constant.add_product(&Int::ONE, other.constant);
        for term in other.terms {
            self.add_term(term.node, term.factor.clone());
        }
    }

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub fn add_multiple(&mut self, factor: &Int, other: FormView) {
        if !factor.is_zero() {
            self.constant.add_product(factor, other.constant);
            for term in other.terms {
                self.add_term(term.node, factor * &term.factor);
            }
        }
    }
}
