//! The ways to each residue for a long run of digits, as one flat array with a row of limbs for
//! each residue. A limb leaves room for adding ten of them, so a digit is a few additions of whole
//! arrays, and the carries follow in one sweep.

use num_bigint::BigInt;

use super::residues::{Addend, Modulus};
use crate::alu::digits::CountBound;
use crate::alu::effort::{Effort, Halt, Memory, Result};
use crate::alu::int::Int;
use crate::alu::tuning::DENSE_BLOCK;
use crate::cast::narrow;

pub struct DenseCounts<'a> {
    cells: Vec<u64>,
    pub limbs: usize,
    _memory: Memory<'a>,
}

/// Ten limbs of this many bits, and a carry, fit in a word.
const LIMB_BITS: usize = 60;

impl<'a> DenseCounts<'a> {
    pub fn of(addends: &[Addend], modulus: Modulus, effort: &mut Effort<'a>) -> Result<Self> {
        let mut memory = effort.memory();
        let (mut cells, mut next) = (vec![1u64], Vec::new());
        let (mut limbs, mut bound, mut highest) = (1, CountBound::ONE, 0u64);
        for addend in addends {
            highest = highest
                .saturating_add(addend.residues().max().unwrap_or(0))
                .min(modulus.0);
            bound = bound.times(addend.choices);
            let wider = bound.bits().div_ceil(LIMB_BITS);
            let length = usize::try_from((u128::from(highest) + 1) * wider as u128).ok();
            let bytes = length.and_then(|length| length.checked_mul(2 * size_of::<u64>()));
            memory.grow_to(bytes.ok_or(Halt::OutOfMemory)?)?;
            if wider > limbs {
                next.clear();
                for row in cells.chunks(limbs) {
                    effort.tick(limbs)?;
                    next.extend_from_slice(row);
                    next.push(0);
                }
                (cells, next, limbs) = (next, cells, wider);
            }
            add_digit(
                &cells,
                &mut next,
                length.unwrap_or(0),
                addend,
                limbs,
                effort,
            )?;
            (cells, next) = (next, cells);
        }
        Ok(Self {
            cells,
            limbs,
            _memory: memory,
        })
    }

    pub fn residues(&self) -> usize {
        self.cells.len() / self.limbs
    }

    pub fn ways(&self, residue: u64) -> Int {
        let row = usize::try_from(residue)
            .ok()
            .and_then(|row| self.cells.chunks(self.limbs).nth(row));
        let limbs = row.unwrap_or_default().iter().rev();
        limbs
            .fold(BigInt::ZERO, |high, &limb| (high << LIMB_BITS) + limb)
            .into()
    }
}

/// Fills `next` with `length` cells, each the sum of the cells that a value of `addend` moves
/// there.
fn add_digit(
    cells: &[u64],
    next: &mut Vec<u64>,
    length: usize,
    addend: &Addend,
    limbs: usize,
    effort: &mut Effort,
) -> Result {
    let mut block = [0; DENSE_BLOCK + 1];
    next.clear();
    for start in (0..length).step_by(DENSE_BLOCK) {
        let size = DENSE_BLOCK.min(length - start);
        effort.tick(size)?;
        // The first entry is the last of the block before, for its carry.
        block[0] = block[DENSE_BLOCK];
        let totals = &mut block[1..=size];
        totals.fill(0);
        for value in addend.residues() {
            let from = (start + length - narrow::<usize, _>(value) * limbs) % length;
            let (before_wrap, after_wrap) = totals.split_at_mut(size.min(length - from));
            for (totals, from) in [(before_wrap, from), (after_wrap, 0)] {
                let moved = cells.get(from..).unwrap_or_default();
                totals
                    .iter_mut()
                    .zip(moved)
                    .for_each(|(total, ways)| *total += ways);
            }
        }
        // The top limb of a row never overflows, so no carry crosses into the next row.
        let carried = |(low, limb): (&u64, &u64)| limb % (1 << LIMB_BITS) + (low >> LIMB_BITS);
        next.extend(block.iter().zip(&block[1..=size]).map(carried));
    }
    Ok(())
}
