//! Sorted lists of the residues that some digits can add up to. One more digit makes a shifted
//! copy of the list for each of its values, and merging those reads and writes memory in order.

use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result};

/// Arithmetic modulo one more than the number held, so that the modulus can be 2^64.
#[derive(Clone, Copy, Debug)]
pub struct Modulus(pub u64);

impl Modulus {
    #[inline]
    pub fn subtract(self, a: u64, b: u64) -> u64 {
        let wrap = if a < b { self.0.wrapping_add(1) } else { 0 };
        a.wrapping_sub(b).wrapping_add(wrap)
    }
}

/// What one digit adds to a sum.
#[derive(Clone, Copy, Debug)]
pub struct Addend {
    pub choices: Digits,
    /// The residue for each of the choices.
    pub values: [u64; 10],
}

impl Addend {
    pub fn negated(self, modulus: Modulus) -> Self {
        Self {
            values: self.values.map(|value| modulus.subtract(0, value)),
            ..self
        }
    }

    pub fn residues(&self) -> impl Iterator<Item = u64> {
        self.choices
            .iter()
            .map(|digit| self.values[usize::from(digit)])
    }
}

/// Residues in ascending order, each with a note such as its number of ways.
#[derive(Debug, Default)]
pub struct Residues<Note> {
    pub sums: Vec<u64>,
    pub notes: Vec<Note>,
}

/// One shifted copy of a list, which starts where the shift makes it wrap around.
#[derive(Clone, Copy, Default)]
struct Shifted {
    digit: u8,
    /// The shift, as a residue to subtract.
    back: u64,
    next: usize,
    left: usize,
}

impl<Note: Copy + Default> Residues<Note> {
    pub fn only(sum: u64, note: Note) -> Self {
        Self {
            sums: vec![sum],
            notes: vec![note],
        }
    }

    pub fn bytes(&self) -> usize {
        self.sums.len() * (size_of::<u64>() + size_of::<Note>())
    }

    /// The most entries that the list can have with one more digit.
    pub fn length_with(&self, addend: &Addend, modulus: Modulus) -> usize {
        let residues = usize::try_from(modulus.0)
            .unwrap_or(usize::MAX)
            .saturating_add(1);
        (self.sums.len() * addend.choices.len()).min(residues)
    }

    pub fn bytes_with(&self, addend: &Addend, modulus: Modulus) -> usize {
        self.length_with(addend, modulus) * (size_of::<u64>() + size_of::<Note>())
    }

    /// The list with one more digit. See [`Self::spread`].
    pub fn with(
        &self,
        addend: &Addend,
        modulus: Modulus,
        gather: impl Fn(&mut Note, u8, Note),
        effort: &mut Effort,
    ) -> Result<Self> {
        let length = self.length_with(addend, modulus);
        let (mut sums, mut notes) = (Vec::with_capacity(length), Vec::with_capacity(length));
        self.spread(addend, modulus, gather, effort, |sum, note| {
            sums.push(sum);
            notes.push(note);
        })?;
        Ok(Self { sums, notes })
    }

    /// Gives `emit` the entries of the list with one more digit, in order. `gather` makes each
    /// note from the digits that reach its residue and the notes that they come from.
    pub fn spread(
        &self,
        addend: &Addend,
        modulus: Modulus,
        gather: impl Fn(&mut Note, u8, Note),
        effort: &mut Effort,
        mut emit: impl FnMut(u64, Note),
    ) -> Result {
        let length = self.sums.len();
        let (mut copies, mut heads) = ([Shifted::default(); 10], [u64::MAX; 10]);
        let mut running = 0u32;
        for (lane, digit) in addend.choices.iter().enumerate() {
            let back = modulus.subtract(0, addend.values[usize::from(digit)]);
            let next = self.sums.partition_point(|&sum| sum < back) % length;
            copies[lane] = Shifted {
                digit,
                back,
                next,
                left: length,
            };
            heads[lane] = modulus.subtract(self.sums[next], back);
            running |= 1 << lane;
        }
        while running != 0 {
            effort.tick(4)?;
            let least = heads.into_iter().fold(u64::MAX, u64::min);
            let is_least = |lane: usize| u32::from(heads[lane] == least) << lane;
            let mut lanes = running & (0..10).map(is_least).sum::<u32>();
            let mut note = Note::default();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let copy = &mut copies[lane];
                gather(&mut note, copy.digit, self.notes[copy.next]);
                copy.next = if copy.next + 1 == length {
                    0
                } else {
                    copy.next + 1
                };
                copy.left -= 1;
                heads[lane] = modulus.subtract(self.sums[copy.next], copy.back);
                if copy.left == 0 {
                    (heads[lane], running) = (u64::MAX, running & !(1 << lane));
                }
            }
            emit(least, note);
        }
        Ok(())
    }
}
