//! The ways to each residue for a long run of digits, as one flat array with a row of limbs for
//! each residue. A limb leaves room for adding ten of them, so a digit is a few additions of whole
//! arrays, and the carries follow in one sweep.

use num_bigint::BigInt;

use super::residues::{Addend, Modulus};
use crate::alu::effort::{Effort, Halt, Result, Room};
use crate::alu::int::Int;

pub struct Tally<'a> {
    cells: Vec<u64>,
    pub limbs: usize,
    _room: Room<'a>,
}

const LIMB_BITS: usize = 60;

impl<'a> Tally<'a> {
    pub fn of(addends: &[Addend], modulus: Modulus, effort: &mut Effort<'a>) -> Result<Self> {
        let mut room = effort.room();
        let (mut cells, mut next) = (vec![1u64], Vec::new());
        let (mut limbs, mut bits, mut highest) = (1, 1.0, 0u64);
        for addend in addends {
            highest = highest
                .saturating_add(addend.residues().max().unwrap_or(0))
                .min(modulus.0);
            bits += (addend.choices.len().max(1) as f64).log2();
            let wider = bits as usize / LIMB_BITS + 1;
            let length = usize::try_from((u128::from(highest) + 1) * wider as u128).ok();
            let bytes = length.and_then(|length| length.checked_mul(2 * size_of::<u64>()));
            room.cover(bytes.ok_or(Halt::NoRoom)?)?;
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
            _room: room,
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

/// Fills `next` with `length` cells, each the sum of the cells that a value of `addend` moves there.
fn add_digit(
    cells: &[u64],
    next: &mut Vec<u64>,
    length: usize,
    addend: &Addend,
    limbs: usize,
    effort: &mut Effort,
) -> Result {
    // A block stays in the first cache while all the values are added to it.
    const BLOCK: usize = 1024;
    let mut block = [0; BLOCK + 1];
    next.clear();
    for start in (0..length).step_by(BLOCK) {
        let size = BLOCK.min(length - start);
        effort.tick(size)?;
        // The first entry is the last of the block before, for its carry.
        block[0] = block[BLOCK];
        let totals = &mut block[1..=size];
        totals.fill(0);
        for value in addend.residues() {
            let from = (start + length - value as usize * limbs) % length;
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
