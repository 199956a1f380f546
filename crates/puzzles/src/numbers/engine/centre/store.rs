//! The branches of each part: the values that its numbers make, and the values that the other
//! numbers would have to make if this part is to finish the target.

use rustc_hash::FxHashMap;

use super::field::Field;
use super::residues::{Residues, magnitude};
use crate::cast::narrow;
use crate::numbers::Number;
use crate::numbers::engine::problem::{Cost, Part, Parts, marks_cost};
use crate::numbers::engine::residue;
use crate::numbers::engine::share::share;
use crate::{Meter, Reservation, Search, Stopped};

/// The branches of the parts of up to some size, all with the target or all without.
pub(super) struct Branches<'a> {
    by_part: Vec<Option<Residues>>,
    /// The parts of fewer numbers than this are stored.
    sizes: usize,
    memory: Vec<Reservation<'a>>,
}

/// What all branches are built from.
#[derive(Clone, Copy)]
pub(super) struct Builder<'a> {
    pub cx: &'a Search,
    pub parts: &'a Parts,
    pub field: Field<'a>,
    /// Whether a value is left out if fewer of a part's numbers make it.
    pub drops_repeats: bool,
}

impl<'a> Branches<'a> {
    /// The branches without the target, with none stored yet.
    pub fn of_values(parts: &Parts) -> Self {
        Self {
            by_part: (0..=parts.full()).map(|_| None).collect(),
            sizes: 1,
            memory: Vec::new(),
        }
    }

    /// The branches with the target. That of the empty part is the target alone, which is not 0.
    pub fn of_target(parts: &Parts, target: &Number) -> Self {
        let mut branches = Self::of_values(parts);
        let mut alone = FxHashMap::from_iter([(magnitude(residue_of(target)), 0)]);
        branches.by_part[0] = Some(Residues::new(&mut alone, false));
        branches
    }

    #[inline]
    pub fn get(&self, part: Part) -> &Residues {
        self.by_part[part]
            .as_ref()
            .expect("the smaller parts are stored first")
    }

    /// The branch of `part`, if it is stored.
    pub fn try_get(&self, part: Part) -> Option<&Residues> {
        self.by_part[part].as_ref()
    }

    /// The pairs of parts that the branch of `part` is made from. The first has the target if this
    /// one has, and the second never does.
    pub fn sources(parts: &Parts, part: Part, with_target: bool) -> Vec<[Part; 2]> {
        if with_target {
            parts
                .within(part)
                .map(|value| [part - value, value])
                .collect()
        } else {
            parts
                .splits(part)
                .map(|split| [split.larger, split.smaller])
                .collect()
        }
    }

    /// Stores the parts of up to `size` numbers. Branches with the target need those of `values`.
    pub fn store(
        &mut self,
        builder: Builder<'a>,
        size: usize,
        values: Option<&Self>,
    ) -> Result<(), Stopped> {
        while self.sizes <= size {
            let layer: Vec<_> = builder.parts.layer(self.sizes).collect();
            // Each number makes a branch about ten times as long.
            let leaves = self.sizes + usize::from(values.is_some());
            let work = layer.len() as f64 * 10_f64.powi(narrow(leaves - 1));
            let open = || (FxHashMap::default(), builder.cx.reservation(), Vec::new());
            let shares = share(
                builder.cx,
                layer.len(),
                work,
                open,
                |(scratch, memory, built), meter, job| {
                    let branch = self.build(builder, layer[job], values, scratch, meter)?;
                    memory.grow(branch.bytes())?;
                    built.push((layer[job], branch));
                    Ok(())
                },
            );
            for (_, memory, built) in shares {
                self.memory.push(memory);
                built
                    .into_iter()
                    .for_each(|(part, branch)| self.by_part[part] = Some(branch));
            }
            builder.cx.step(0)?;
            self.sizes += 1;
        }
        Ok(())
    }

    fn build(
        &self,
        builder: Builder<'_>,
        part: Part,
        values: Option<&Self>,
        scratch: &mut FxHashMap<u64, Cost>,
        meter: &mut Meter<'_>,
    ) -> Result<Residues, Stopped> {
        let (parts, field) = (builder.parts, builder.field);
        let (mut has_zero, mut memory) = (false, builder.cx.reservation());
        let keep = |scratch: &mut FxHashMap<u64, Cost>, value, cost| {
            let least = scratch.entry(value).or_insert(cost);
            *least = Cost::min(cost, *least);
        };
        let costs = if values.is_some() {
            field.backward_costs()
        } else {
            field.spelling.each(parts, part, |literal| {
                keep(
                    scratch,
                    magnitude(residue_of(literal.value())),
                    marks_cost(&literal),
                );
                meter.tick(32)
            })?;
            field.forward_costs()
        };
        for [own, other] in Self::sources(parts, part, values.is_some()) {
            let (own, other) = (self.get(own), values.unwrap_or(self).get(other));
            has_zero |= own.has_zero || other.has_zero;
            for a in other.operands() {
                // While the map grows, the old one is held beside one of twice its size.
                memory.resize((scratch.len() + 5 * own.len()) * 3 * size_of::<(u64, Cost)>())?;
                for b in own.operands() {
                    for (value, step) in b.results(a).into_iter().zip(costs) {
                        if let Some(step) = step {
                            keep(scratch, value, a.cost + b.cost + step);
                        }
                    }
                }
                meter.tick(3 * own.len() as u64)?;
            }
        }
        has_zero |= scratch.remove(&0).is_some();
        if builder.drops_repeats {
            let fewer = parts
                .within(part)
                .skip(1)
                .chain([0])
                .filter_map(|part| self.try_get(part));
            fewer
                .flat_map(Residues::operands)
                .for_each(|operand| _ = scratch.remove(&operand.value));
        }
        Ok(Residues::new(scratch, has_zero))
    }
}

/// The residue of a fraction of machine words.
pub(super) fn residue_of(number: &Number) -> u64 {
    let (top, bottom) = number.fraction().expect("the leaves are short fractions");
    residue::product(
        residue::of_integer(top),
        residue::inverse(residue::of_integer(bottom)),
    )
}
