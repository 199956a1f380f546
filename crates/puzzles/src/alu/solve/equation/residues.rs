//! Sorted lists of the residues that some digits can add up to. One more digit makes a shifted
//! copy of the list for each of its values, and merging those reads and writes memory in order.

use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result};

/// The steps charged for one entry of a merge.
pub const MERGE_STEPS: usize = 4;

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
    /// Whether two choices have the same residue.
    pub has_repeats: bool,
}

impl Addend {
    pub fn new(choices: Digits, values: [u64; 10]) -> Self {
        let addend = Self {
            choices,
            values,
            has_repeats: false,
        };
        Self {
            has_repeats: choices.iter().any(|digit| addend.alike(digit).len() > 1),
            ..addend
        }
    }

    /// The choices with the same residue as `digit`.
    #[inline]
    pub fn alike(&self, digit: u8) -> Digits {
        let is_alike = |other: usize| {
            u64::from(self.values[other] == self.values[usize::from(digit)]) << other
        };
        Digits::from_word((0..10).map(is_alike).sum()).intersection(self.choices)
    }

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

/// What a list keeps about each residue.
pub trait Note: Copy + Default {
    /// Takes in that `digit` leads here from a residue with the note `earlier`.
    fn gather(&mut self, digit: u8, earlier: Self);
}

/// The number of ways.
impl Note for u64 {
    fn gather(&mut self, _: u8, earlier: Self) {
        *self += earlier;
    }
}

/// The values of the latest digit.
impl Note for Digits {
    fn gather(&mut self, digit: u8, _: Self) {
        self.insert(digit);
    }
}

/// At least one residue, in ascending order, each with a note.
#[derive(Debug)]
pub struct Residues<N> {
    pub sums: Vec<u64>,
    pub notes: Vec<N>,
}

impl<N: Note> Residues<N> {
    pub const ENTRY_BYTES: usize = size_of::<u64>() + size_of::<N>();

    pub fn only(sum: u64, note: N) -> Self {
        Self {
            sums: vec![sum],
            notes: vec![note],
        }
    }

    /// The most entries that the list can have with one more digit.
    pub fn length_with(&self, addend: &Addend, modulus: Modulus) -> usize {
        let residues = usize::try_from(modulus.0)
            .unwrap_or(usize::MAX)
            .saturating_add(1);
        let is_first = |&digit: &u8| addend.alike(digit).iter().next() == Some(digit);
        (self.sums.len() * addend.choices.iter().filter(is_first).count()).min(residues)
    }

    /// The list with one more digit.
    pub fn with(&self, addend: &Addend, modulus: Modulus, effort: &mut Effort) -> Result<Self> {
        let length = self.length_with(addend, modulus);
        let (mut sums, mut notes) = (Vec::with_capacity(length), Vec::with_capacity(length));
        for (sum, note) in self.spread(addend, modulus) {
            effort.tick(MERGE_STEPS)?;
            sums.push(sum);
            notes.push(note);
        }
        Ok(Self { sums, notes })
    }

    /// The entries of the list with one more digit, without storing them.
    pub fn spread(&self, addend: &Addend, modulus: Modulus) -> Spread<'_, N> {
        let copies = [Shifted::default(); 10];
        let mut spread = Spread {
            list: self,
            modulus,
            copies,
            heads: [u64::MAX; 10],
            running: 0,
        };
        for digit in addend.choices.iter().map(usize::from) {
            let back = modulus.subtract(0, addend.values[digit]);
            let next = self.sums.partition_point(|&sum| sum < back) % self.sums.len();
            spread.copies[digit] = Shifted {
                back,
                next,
                left: self.sums.len(),
            };
            spread.heads[digit] = modulus.subtract(self.sums[next], back);
            spread.running |= 1 << digit;
        }
        spread
    }
}

/// One shifted copy of a list, which starts where the shift makes it wrap around.
#[derive(Clone, Copy, Debug, Default)]
struct Shifted {
    /// The shift, as a residue to subtract.
    back: u64,
    next: usize,
    left: usize,
}

/// A merge of one copy for each value of a digit.
#[derive(Clone, Debug)]
pub struct Spread<'a, N> {
    list: &'a Residues<N>,
    modulus: Modulus,
    copies: [Shifted; 10],
    /// The next residue of each copy.
    heads: [u64; 10],
    /// A bit for each copy that has not run out.
    running: u32,
}

impl<N: Note> Iterator for Spread<'_, N> {
    type Item = (u64, N);

    #[inline(always)]
    fn next(&mut self) -> Option<(u64, N)> {
        let Self {
            list,
            modulus,
            copies,
            heads,
            running,
        } = self;
        let least = heads.iter().copied().fold(u64::MAX, u64::min);
        let is_least = |digit: usize| u32::from(heads[digit] == least) << digit;
        let mut digits = *running & (0..10).map(is_least).sum::<u32>();
        let mut note = (digits != 0).then(N::default)?;
        while digits != 0 {
            let digit = digits.trailing_zeros() as usize;
            digits &= digits - 1;
            let copy = &mut copies[digit];
            note.gather(digit as u8, list.notes[copy.next]);
            copy.next = if copy.next + 1 == list.sums.len() {
                0
            } else {
                copy.next + 1
            };
            copy.left -= 1;
            heads[digit] = modulus.subtract(list.sums[copy.next], copy.back);
            if copy.left == 0 {
                (heads[digit], *running) = (u64::MAX, *running & !(1 << digit));
            }
        }
        Some((least, note))
    }
}
