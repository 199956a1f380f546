//! Programs like the puzzle's, whose own inputs may not be republished. Each digit either pushes
//! onto a stack or is compared with the top, so the answers are known without any solver.

mod disguise;

use num_bigint::BigUint;
use rand::Rng;

pub use disguise::Disguise;
use disguise::{Block, Writer};

use super::program::Program;
use super::tuning::UNCOUNTED_BYTES;
use crate::cast::narrow;
use crate::random::seeded;

/// Makes a puzzle-like program. The same settings give the same program on every platform.
///
/// ```
/// use puzzles::alu::{Disguise, Generator};
///
/// let made = Generator::new(7).digits(20).disguises(Disguise::ALL).generate()?;
/// assert_eq!(made.program.largest()?, Some(made.largest));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    digits: usize,
    base: u64,
    is_nested: bool,
    disguises: Vec<Disguise>,
}

/// A program, and its answers for digits from 1 to 9 and `z=0`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Generated {
    /// The program.
    #[cfg_attr(feature = "serde", serde(serialize_with = "super::json::text"))]
    pub program: Program,
    /// The largest accepted input.
    pub largest: String,
    /// The smallest accepted input.
    pub smallest: String,
    /// How many inputs are accepted.
    #[cfg_attr(feature = "serde", serde(serialize_with = "super::json::text"))]
    pub count: BigUint,
}

/// Why a [`Generator`] cannot make its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The number of digits is odd, 0, or above [`Generator::MAX_DIGITS`].
    #[error(
        "digits come in pairs: their number must be even, from 2 to the limit of {}",
        Generator::MAX_DIGITS
    )]
    Digits,
    /// The base is below 10.
    #[error("the base must be at least 10, to hold a digit")]
    Base,
    /// The program would not fit in the memory limit.
    #[error("a program of this length does not fit in the memory limit")]
    Memory,
}

impl Generator {
    /// The most digits that a generated program can read.
    pub const MAX_DIGITS: usize = 50_000;

    /// Starts from the puzzle's own shape: 14 digits, base 26 and no disguise.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            digits: 14,
            base: 26,
            is_nested: false,
            disguises: Vec::new(),
        }
    }

    /// How many digits the program reads.
    pub fn digits(self, digits: usize) -> Self {
        Self { digits, ..self }
    }

    /// The base of the stack.
    pub fn base(self, base: u64) -> Self {
        Self { base, ..self }
    }

    /// Whether all pushes come first, which makes the deepest stack.
    pub fn nested(self, is_nested: bool) -> Self {
        Self { is_nested, ..self }
    }

    /// Ways to rewrite the program without changing what it accepts.
    pub fn disguises(self, disguises: impl IntoIterator<Item = Disguise>) -> Self {
        Self {
            disguises: disguises.into_iter().collect(),
            ..self
        }
    }

    /// Makes the program.
    pub fn generate(&self) -> Result<Generated, GenerateError> {
        self.generate_within(usize::MAX)
    }

    /// Makes the program, unless it takes more than `bytes`.
    pub(super) fn generate_within(&self, bytes: usize) -> Result<Generated, GenerateError> {
        if !(2..=Self::MAX_DIGITS).contains(&self.digits) || self.digits % 2 == 1 {
            return Err(GenerateError::Digits);
        }
        // A digit plus its offset must stay below the base.
        let spare = self.base.checked_sub(10).ok_or(GenerateError::Base)?;
        let spare: i32 = narrow(spare.min(16));
        // The writer has its own stream, so that a disguise leaves the answers alone.
        let (mut random, mut writer) = (
            seeded(self.seed),
            Writer::new(self.base, &self.disguises, !self.seed),
        );
        let (mut largest, mut smallest) = (vec!['0'; self.digits], vec!['0'; self.digits]);
        let (mut stack, mut count) = (Vec::new(), BigUint::from(1u8));
        for place in 0..self.digits {
            if writer.bytes() > bytes.max(UNCOUNTED_BYTES) {
                return Err(GenerateError::Memory);
            }
            let offset = random.random_range(0..=spare);
            let must_pop = stack.len() == self.digits - place;
            let top = stack.pop_if(|_| must_pop || !self.is_nested && random.random());
            let Some((partner, stored)) = top else {
                // No digit can equal the top of the stack plus 10 or more.
                writer.block(Block {
                    pops: false,
                    check: random.random_range(10..=16),
                    offset,
                });
                stack.push((place, offset));
                continue;
            };
            let rise: i32 = random.random_range(-8..=8);
            writer.block(Block {
                pops: true,
                check: rise - stored,
                offset,
            });
            for (answer, first) in [
                (&mut largest, 9.min(9 - rise)),
                (&mut smallest, 1.max(1 - rise)),
            ] {
                [answer[partner], answer[place]] =
                    [first, first + rise].map(|digit| char::from(b'0' + narrow::<u8, _>(digit)));
            }
            count *= 9 - rise.unsigned_abs();
        }
        Ok(Generated {
            program: writer.finish(),
            largest: largest.into_iter().collect(),
            smallest: smallest.into_iter().collect(),
            count,
        })
    }
}
