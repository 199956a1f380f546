//! One of several even shares of a count.

use std::fmt;
use std::str::FromStr;

use crate::text::excerpt;

/// Shard K of N, written `K/N`, where K counts from 1.
///
/// ```
/// let shard: puzzles::tiles::Shard = "2/5".parse()?;
/// assert_eq!((shard.number(), shard.total()), (2, 5));
/// # Ok::<(), puzzles::tiles::ShardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    number: u32,
    total: u32,
}

/// Why there is no such [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShardError {
    /// The text is not two whole numbers with a slash between them.
    #[error("`{}` is not a shard; write K/N, as in 2/5", excerpt(.0))]
    Form(String),
    /// K is 0 or more than N.
    #[error("there is no shard {0} of {1}: K runs from 1 to N")]
    Range(u32, u32),
    /// N is more than [`Shard::MAX_TOTAL`].
    #[error("the count is past the limit of {} shards", Shard::MAX_TOTAL)]
    TooMany,
}

impl Shard {
    /// The whole of a count.
    pub const WHOLE: Self = Self {
        number: 1,
        total: 1,
    };

    /// The most shards in a count.
    pub const MAX_TOTAL: u32 = 1_000_000;

    /// Shard `number` of `total`.
    pub fn new(number: u32, total: u32) -> Result<Self, ShardError> {
        if total > Self::MAX_TOTAL {
            Err(ShardError::TooMany)
        } else if (1..=total).contains(&number) {
            Ok(Self { number, total })
        } else {
            Err(ShardError::Range(number, total))
        }
    }

    /// Which one it is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many there are.
    pub fn total(self) -> u32 {
        self.total
    }

    /// Whether a unit of work is this shard's. Units are dealt out in rounds, and each round
    /// starts one shard further on, so that no shard keeps meeting the same pattern.
    pub(super) fn has(self, unit: u64) -> bool {
        let total = u64::from(self.total);
        (unit % total + unit / total % total) % total + 1 == u64::from(self.number)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let whole = |digits: &str| {
            let number = digits.trim().parse::<u64>().ok();
            number.map(|number| number.try_into().unwrap_or(u32::MAX))
        };
        let numbers =
            (text.split_once('/')).and_then(|(number, total)| whole(number).zip(whole(total)));
        let (number, total) = numbers.ok_or_else(|| ShardError::Form(text.into()))?;
        Self::new(number, total)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.total)
    }
}
