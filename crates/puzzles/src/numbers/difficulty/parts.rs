//! The sum of the ease of all ways from a small hand to a value.
//!
//! The last step of a way joins the values of two parts of the hand, and the steps of those two
//! may come in any order among each other. So the sum for a part follows from the sums for smaller
//! ones. Small parts keep a table of their values. For a large part the last step is undone
//! instead, with each value of the smaller side in turn.

use std::cell::OnceCell;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::ease::{self, LIMIT, Model, Move};
use crate::numbers::check::may_join;
use crate::numbers::floats::{may_make, results};
use crate::numbers::literal::{Literal, Literals};
use crate::numbers::operation::Known;
use crate::numbers::tuning::{self, RATED_VALUES};
use crate::numbers::value::Number;

/// Some numbers of the hand, with a bit for each place.
type Subset = usize;

/// Values with the summed ease of the ways to them. It keeps the order in which they came, so
/// that sums are rounded alike everywhere.
type EaseByValue = IndexMap<Number, f64, FxBuildHasher>;

#[derive(Debug)]
pub(super) struct WaySums {
    numbers: Vec<Number>,
    /// Whether the numbers are given ones, whose digits may be written together.
    are_given: bool,
    /// The numbers, if they are all integers that floats hold exactly.
    floats: Option<Vec<f64>>,
    tables: Vec<OnceCell<EaseByValue>>,
}

impl WaySums {
    pub fn new(numbers: Vec<Number>) -> Self {
        let float = |number: &Number| i32::try_from(number.to_i64()?).ok().map(f64::from);
        Self {
            floats: numbers.iter().map(float).collect(),
            tables: vec![OnceCell::new(); 1 << numbers.len()],
            numbers,
            are_given: true,
        }
    }

    pub fn of_results(numbers: Vec<Number>) -> Self {
        let are_given = false;
        Self {
            are_given,
            ..Self::new(numbers)
        }
    }

    /// The chance that one try makes `target`.
    pub fn chance(&self, model: &Model<'_>, target: &Number) -> f64 {
        let hand = self.tables.len() - 1;
        let first = if model.rules.is_subset() {
            1
        } else {
            hand.max(1)
        };
        let tries = |part| model.tries(self.numbers.len(), size(part));
        (first..=hand)
            .map(|part| self.ways(model, part, target) / tries(part))
            .sum()
    }

    /// The summed ease of the ways from all of `part` to `value`.
    fn ways(&self, model: &Model<'_>, part: Subset, value: &Number) -> f64 {
        if size(part) > 1 && !model.rules.allows_step(value) {
            return 0.0;
        }
        // Only `+ - * /` are sure to be undone, and quickly enough to do so twice.
        let undone = if model.is_basic_and_plain { 2 } else { 1 };
        if size(part) <= 2 || size(part) + undone <= self.numbers.len() {
            return self.table(model, part).get(value).map_or(0.0, |&ease| ease);
        }
        let mut sum = self.ways_by_a_pair(model, part, value);
        for unary in model.rules.operations().unary() {
            let operands = unary.invert_within(value, Known::Nothing, &LIMIT);
            for operand in operands.iter().filter_map(|it| it.listed()).flatten() {
                let ease = ease::of_step(unary, [operand], value);
                sum += ease * self.ways_by_a_pair(model, part, operand);
            }
        }
        sum
    }

    /// The same for the ways whose last step has two operands.
    fn ways_by_a_pair(&self, model: &Model<'_>, part: Subset, value: &Number) -> f64 {
        let mut sum = 0.0;
        for (first, second) in splits(model, part) {
            let knows_first = size(first) <= size(second);
            let (smaller, larger) = if knows_first {
                (first, second)
            } else {
                (second, first)
            };
            let may_make = self.prefilter(model, larger, value);
            let mut of_split = 0.0;
            for (known, ease) in self
                .table(model, smaller)
                .iter()
                .filter(|it| may_make(it.0))
            {
                for &it in &model.moves {
                    // From here on the known operand counts as the first.
                    let it = Move {
                        is_swapped: it.is_swapped == knows_first,
                        ..it
                    };
                    of_split += ease * self.ways_with(model, it, known, larger, value);
                }
            }
            sum += of_split * interleavings(first, second);
        }
        sum
    }

    /// A quick test of whether a number and a value of `part` may make `value`. It rules most out
    /// where the part is a pair under `+ - * /`, and none elsewhere.
    #[inline]
    fn prefilter(
        &self,
        model: &Model<'_>,
        part: Subset,
        value: &Number,
    ) -> impl Fn(&Number) -> bool {
        let floats = self
            .floats
            .as_ref()
            .filter(|_| model.is_basic_and_plain && size(part) == 2);
        let (a, b) = (part.trailing_zeros() as usize, part.ilog2() as usize);
        let pair = floats.map(|floats| (results(floats[a], floats[b]), value.to_f64()));
        move |known| pair.is_none_or(|(pair, value)| may_make(&pair, known.to_f64(), value))
    }

    /// The summed ease of making `value` by a move on `known` and a value of `part`.
    #[inline]
    fn ways_with(
        &self,
        model: &Model<'_>,
        it: Move<'_>,
        known: &Number,
        part: Subset,
        value: &Number,
    ) -> f64 {
        let side = if it.is_swapped {
            Known::Right(known)
        } else {
            Known::Left(known)
        };
        let Ok(operands) = it.operation.invert_within(value, side, &LIMIT) else {
            return 0.0;
        };
        let confirmed = |other: &Number, ways: f64| match model.apply(it, known, other) {
            Some((result, ease)) if result == *value => ease * ways,
            _ => 0.0,
        };
        let Some(listed) = operands.listed() else {
            let others = self.table(model, part).iter();
            return others.map(|(other, &ways)| confirmed(other, ways)).sum();
        };
        let mut sum = 0.0;
        for other in listed {
            let ways = self.ways(model, part, other);
            if ways > 0.0 {
                sum += confirmed(other, ways);
            }
        }
        sum
    }

    #[inline]
    fn table(&self, model: &Model<'_>, part: Subset) -> &EaseByValue {
        self.tables[part].get_or_init(|| self.tabulate(model, part))
    }

    fn tabulate(&self, model: &Model<'_>, part: Subset) -> EaseByValue {
        let mut table = EaseByValue::default();
        if size(part) == 1 {
            table.insert(self.numbers[part.ilog2() as usize].clone(), 1.0);
        } else {
            table.reserve(model.moves.len());
        }
        for (value, ease) in self.spellings(model, part) {
            *table.entry(value).or_default() += ease;
        }
        for (first, second) in splits(model, part) {
            let orders = interleavings(first, second);
            for (a, a_ways) in self.table(model, first) {
                for (b, b_ways) in self.table(model, second) {
                    for (result, ease) in model.moves.iter().filter_map(|&it| model.apply(it, a, b))
                    {
                        *table.entry(result).or_default() += ease * a_ways * b_ways * orders;
                    }
                }
            }
        }
        if model.is_basic_and_plain {
            return table;
        }
        let most = RATED_VALUES >> self.numbers.len();
        keep_likeliest(&mut table, most);
        for (operand, ways) in table.clone() {
            for unary in model.rules.operations().unary() {
                let result = unary.apply_within([&operand], &LIMIT);
                if let Some(result) = result
                    .ok()
                    .filter(|it| *it != operand && model.rules.allows_step(it))
                {
                    let ease = ease::of_step(unary, [&operand], &result);
                    *table.entry(result).or_default() += ease * ways;
                }
            }
        }
        keep_likeliest(&mut table, most);
        table
    }

    /// The ways to write one digit with a point, or two together.
    fn spellings(&self, model: &Model<'_>, part: Subset) -> Vec<(Number, f64)> {
        let number = |place: u32| &self.numbers[place as usize];
        let (a, b) = (number(part.trailing_zeros()), number(part.ilog2()));
        let mut literals = Vec::new();
        let is_digit = |it: &Number| it.to_i64().is_some_and(|it| (0..10).contains(&it));
        let rules = model.rules;
        if rules.literals() == Literals::Plain || !self.are_given || !is_digit(a) || !is_digit(b) {
            return literals;
        }
        let of_two = |a, b| vec![format!("{a}{b}"), format!("{a}.{b}"), format!(".{a}{b}")];
        let spellings = match size(part) {
            1 => vec![format!(".{a}"), format!(".{a}'")],
            2 if !rules.is_in_order() => [of_two(a, b), of_two(b, a)].concat(),
            2 if part >> part.trailing_zeros() == 0b11 => of_two(a, b),
            _ => Vec::new(),
        };
        for literal in spellings
            .iter()
            .filter_map(|text| text.parse::<Literal>().ok())
        {
            if may_join(&literal, Some(rules)) {
                let ease = tuning::ease::SPELLING * ease::of_result(literal.value());
                literals.push((literal.value().clone(), ease));
            }
        }
        literals
    }
}

fn size(part: Subset) -> usize {
    part.count_ones() as usize
}

/// Each way to cut `part` in two. The first half has its first number.
fn splits(model: &Model<'_>, part: Subset) -> impl Iterator<Item = (Subset, Subset)> + use<> {
    let (rest, in_order) = (part & (part - 1), model.rules.is_in_order());
    let subsets = std::iter::successors(Some(rest), move |subset| {
        Some(subset.checked_sub(1)? & rest)
    });
    let halves = subsets
        .take_while(|&second| second != 0)
        .map(move |second| (part ^ second, second));
    halves.filter(move |(first, second)| !in_order || first.ilog2() < second.trailing_zeros())
}

/// In how many orders the steps within two parts can come among each other.
fn interleavings(first: Subset, second: Subset) -> f64 {
    let (a, b) = (size(first) - 1, size(second) - 1);
    (1..=a.min(b)).fold(1, |orders, i| orders * (a.max(b) + i) / i) as f64
}

fn keep_likeliest(table: &mut EaseByValue, most: usize) {
    if table.len() > most {
        table.sort_by(|_, a, _, b| b.total_cmp(a));
        table.truncate(most);
    }
}
