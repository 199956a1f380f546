//! Sorted lists of the residues that some digits can add up to. One more digit makes a shifted
//! copy of the list for each of its values, and merging those reads and writes memory in order.

use crate::alu::digits::Digits;
use crate::alu::effort::{Effort, Result};
use crate::alu::tuning::MERGE_STEPS;
use crate::cast::narrow;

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

/// A sum must be `goal`, or fall short of it by at most `slack`, around the modulus.
#[derive(Clone, Copy, Debug)]
pub struct Congruence {
    pub modulus: Modulus,
    pub goal: u64,
    pub slack: u64,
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
pub trait Payload: Copy + Default {
    /// Takes in that `digit` leads here from a residue with the payload `earlier`.
    fn gather(&mut self, digit: u8, earlier: Self);
}

/// The number of ways.
impl Payload for u64 {
    fn gather(&mut self, _: u8, earlier: Self) {
        *self += earlier;
    }
}

/// The values of the latest digit.
impl Payload for Digits {
    fn gather(&mut self, digit: u8, _: Self) {
        self.insert(digit);
    }
}

/// At least one residue, in ascending order, each with a payload.
#[derive(Debug)]
pub struct Residues<N> {
    pub sums: Vec<u64>,
    pub payloads: Vec<N>,
}

impl<N: Payload> Residues<N> {
    pub const ENTRY_BYTES: usize = size_of::<u64>() + size_of::<N>();

    pub fn only(sum: u64, payload: N) -> Self {
        Self {
            sums: vec![sum],
            payloads: vec![payload],
        }
    }

    /// The most entries that the list can have with one more digit.
    pub fn length_with(&self, addend: &Addend, modulus: Modulus) -> usize {
        let residues = usize::try_from(modulus.0)
            .unwrap_or(usize::MAX)
            .saturating_add(1);
        let is_first = |&digit: &u8| addend.alike(digit).iter().next() == Some(digit);
        let shifts = addend.choices.iter().filter(is_first).count();
        self.sums.len().saturating_mul(shifts).min(residues)
    }

    /// The list with one more digit.
    pub fn with(&self, addend: &Addend, modulus: Modulus, effort: &mut Effort) -> Result<Self> {
        let length = self.length_with(addend, modulus);
        let (mut sums, mut payloads) = (Vec::with_capacity(length), Vec::with_capacity(length));
        for (sum, payload) in self.merge(addend, modulus) {
            effort.tick(MERGE_STEPS)?;
            sums.push(sum);
            payloads.push(payload);
        }
        Ok(Self { sums, payloads })
    }

    /// The entries of the list with one more digit, without storing them.
    pub fn merge(&self, addend: &Addend, modulus: Modulus) -> Merge<'_, N> {
        let copies = [Shifted::default(); 10];
        let mut merge = Merge {
            list: self,
            modulus,
            copies,
            heads: [u64::MAX; 10],
            running: 0,
        };
        for digit in addend.choices.iter().map(usize::from) {
            let back = modulus.subtract(0, addend.values[digit]);
            let next = self.sums.partition_point(|&sum| sum < back) % self.sums.len();
            merge.copies[digit] = Shifted {
                back,
                next,
                left: self.sums.len(),
            };
            merge.heads[digit] = modulus.subtract(self.sums[next], back);
            merge.running |= 1 << digit;
        }
        merge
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
pub struct Merge<'a, N> {
    list: &'a Residues<N>,
    modulus: Modulus,
    copies: [Shifted; 10],
    /// The next residue of each copy.
    heads: [u64; 10],
    /// A bit for each copy that has not run out.
    running: u32,
}

impl<N: Payload> Iterator for Merge<'_, N> {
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
        let mut payload = (digits != 0).then(N::default)?;
        while digits != 0 {
            let digit = digits.trailing_zeros() as usize;
            digits &= digits - 1;
            let copy = &mut copies[digit];
            payload.gather(narrow(digit), list.payloads[copy.next]);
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
        Some((least, payload))
    }
}
