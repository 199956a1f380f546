//! Counting the solutions of an equation: the ways to each residue from the start, times the ways
//! from there to the goal. Short equations use sorted lists, whatever their modulus. In long ones
//! the ways outgrow a word and every residue occurs, so those use one flat array.

use num_bigint::BigInt;

use super::Equation;
use super::residues::{Addend, Modulus, Residues};
use crate::alu::effort::{Effort, Halt, Result, Room};
use crate::alu::int::Int;

/// The ways of this many digits fit in a `u64`.
const SHORT: usize = 19;

impl Equation<'_> {
    pub fn count(&self, effort: &mut Effort) -> Result<Int> {
        let (front, back) = self.addends.split_at(self.addends.len() / 2);
        if back.len() <= SHORT {
            return self.count_short(front, back, effort);
        }
        let front = Tally::of(front, self.modulus, effort)?;
        let back = Tally::of(back, self.modulus, effort)?;
        let mut total = Int::ZERO;
        for sum in 0..front.residues() {
            let rest = self.modulus.subtract(self.owed[0], sum as u64);
            if rest < back.residues() as u64 {
                effort.tick(16 * front.limbs)?;
                total.add_product(&front.ways(sum), &back.ways(rest as usize));
            }
        }
        Ok(total)
    }

    fn count_short(&self, front: &[Addend], back: &[Addend], effort: &mut Effort) -> Result<Int> {
        let modulus = self.modulus;
        let gather = |ways: &mut u64, _, more| *ways += more;
        let mut room = effort.room();
        let mut list = |start, addends: &mut dyn Iterator<Item = Addend>, effort: &mut Effort| {
            let (held, mut list) = (room.bytes(), Residues::only(start, 1));
            for addend in addends {
                room.resize(held + list.bytes() + list.bytes_with(&addend, modulus))?;
                list = list.with(&addend, modulus, gather, effort)?;
            }
            room.resize(held + list.bytes()).map(|()| list)
        };
        let reached = list(0, &mut front.iter().copied(), effort)?;
        let mut to_come = back[1..].iter().map(|addend| addend.negated(modulus));
        let wanted = list(self.owed[0], &mut to_come, effort)?;

        // The longest list of all is only passed through.
        let (mut total, mut next) = (0u128, 0);
        wanted.spread(
            &back[0].negated(modulus),
            modulus,
            gather,
            effort,
            |sum, ways| {
                while reached.sums.get(next).is_some_and(|&other| other < sum) {
                    next += 1;
                }
                if reached.sums.get(next) == Some(&sum) {
                    total += u128::from(ways) * u128::from(reached.notes[next]);
                }
            },
        )?;
        Ok(BigInt::from(total).into())
    }
}

/// The ways to each residue from 0 up, each a row of limbs. A limb leaves room for adding ten of
/// them, so a digit is a few additions of whole arrays, and the carries follow in one sweep.
struct Tally<'a> {
    cells: Vec<u64>,
    limbs: usize,
    _room: Room<'a>,
}

const LIMB_BITS: usize = 60;

impl<'a> Tally<'a> {
    fn of(addends: &[Addend], modulus: Modulus, effort: &mut Effort<'a>) -> Result<Self> {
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

    fn residues(&self) -> usize {
        self.cells.len() / self.limbs
    }

    fn ways(&self, residue: usize) -> Int {
        let row = &self.cells[residue * self.limbs..][..self.limbs];
        row.iter()
            .rev()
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
