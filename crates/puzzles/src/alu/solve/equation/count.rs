//! Counting the solutions of an equation: the ways to each residue from the start, times the ways
//! from there to the goal. Short equations use sorted lists, whatever their modulus. In long ones
//! the ways outgrow a word and every residue occurs, so those use a [`DenseCounts`].

use num_bigint::BigInt;

use super::dense::DenseCounts;
use super::residues::{Addend, Congruence, Merge, Modulus, Residues};
use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::int::Int;
use crate::alu::tuning::MERGE_STEPS;

/// The number of ways to choose this many digits fits in a `u64`.
const SHORT: usize = 19;

/// The number of ways for two or more `addends` to meet `congruence`.
pub fn count(addends: &[Addend], congruence: Congruence, effort: &mut Effort) -> Result<Int> {
    let (front, back) = addends.split_at(addends.len() / 2);
    if back.len() <= SHORT {
        count_short(congruence, front, back, effort)
    } else {
        count_long(congruence, front, back, effort)
    }
}

fn count_long(
    congruence: Congruence,
    front: &[Addend],
    back: &[Addend],
    effort: &mut Effort,
) -> Result<Int> {
    let (modulus, goal, slack) = (congruence.modulus, congruence.goal, congruence.slack);
    let (front, back) = (
        DenseCounts::of(front, modulus, effort)?,
        DenseCounts::of(back, modulus, effort)?,
    );
    let steps = 16 * back.limbs * (1 + back.limbs / 8);
    // The ways for the back half to end within the slack, as the front half's sum goes up.
    let mut window = Int::ZERO;
    for sum in 0..back.residues() as u64 {
        effort.tick(1)?;
        if modulus.subtract(goal, sum) <= slack {
            effort.tick(steps)?;
            window = window + back.ways(sum);
        }
    }
    let mut total = Int::ZERO;
    for sum in 0..front.residues() as u64 {
        effort.tick(steps)?;
        total.add_product(&front.ways(sum), &window);
        let leaving = modulus.subtract(goal, sum);
        let entering = modulus.subtract(modulus.subtract(leaving, slack), 1.min(modulus.0));
        window = match slack {
            0 => back.ways(entering),
            _ => window - back.ways(leaving) + back.ways(entering),
        };
    }
    Ok(total)
}

/// The last digit of each half is only merged in passing, as those lists are the longest.
fn count_short(
    congruence: Congruence,
    front: &[Addend],
    back: &[Addend],
    effort: &mut Effort,
) -> Result<Int> {
    let (modulus, goal, slack) = (congruence.modulus, congruence.goal, congruence.slack);
    let mut memory = effort.memory();
    let back: Vec<_> = back.iter().map(|addend| addend.negated(modulus)).collect();
    let reached = list(modulus, 0, &front[1..], &mut memory, effort)?;
    let wanted = list(modulus, goal, &back[1..], &mut memory, effort)?;
    let sweep = || Sweep::new(reached.merge(&front[0], modulus));
    let all: u64 = front
        .iter()
        .map(|addend| addend.choices.len() as u64)
        .product();

    // A wanted sum is met by those reached from `sum - slack` to `sum`, around the modulus.
    let (mut upper, mut lower, mut wrapped_lower) = (sweep(), sweep(), sweep());
    let mut total = 0u128;
    for (sum, ways) in wanted.merge(&back[0], modulus) {
        effort.tick(MERGE_STEPS)?;
        let (below, at) = upper.advance_to(sum, effort)?;
        let from = modulus.subtract(sum, slack);
        let meeting = match slack {
            0 => at,
            _ if from <= sum => below + at - lower.advance_to(from, effort)?.0,
            _ => all - wrapped_lower.advance_to(from, effort)?.0 + below + at,
        };
        total += u128::from(ways) * u128::from(meeting);
    }
    Ok(BigInt::from(total).into())
}

/// The ways to each sum of `start` and `addends`.
fn list(
    modulus: Modulus,
    start: u64,
    addends: &[Addend],
    memory: &mut Memory,
    effort: &mut Effort,
) -> Result<Residues<u64>> {
    let (held, mut list) = (memory.bytes(), Residues::only(start, 1));
    let bytes =
        |entries: usize| held.saturating_add(entries.saturating_mul(Residues::<u64>::ENTRY_BYTES));
    for addend in addends {
        memory.resize(bytes(
            list.length_with(addend, modulus)
                .saturating_add(list.sums.len()),
        ))?;
        list = list.with(addend, modulus, effort)?;
    }
    memory.resize(bytes(list.sums.len()))?;
    Ok(list)
}

/// A pass through a list that adds up the ways behind it.
struct Sweep<'a> {
    entries: Merge<'a, u64>,
    next: Option<(u64, u64)>,
    behind: u64,
}

impl<'a> Sweep<'a> {
    fn new(mut entries: Merge<'a, u64>) -> Self {
        Self {
            next: entries.next(),
            entries,
            behind: 0,
        }
    }

    /// The ways to the residues below `sum`, and to `sum` itself. It cannot go back.
    #[inline(always)]
    fn advance_to(&mut self, sum: u64, effort: &mut Effort) -> Result<(u64, u64)> {
        while let Some((next, ways)) = self.next {
            if next >= sum {
                return Ok((self.behind, if next == sum { ways } else { 0 }));
            }
            effort.tick(MERGE_STEPS)?;
            (self.behind, self.next) = (self.behind + ways, self.entries.next());
        }
        Ok((self.behind, 0))
    }
}
