//! The one source of random numbers. A seed gives the same stream on every platform, because
//! generated puzzles and the plans of sharded counts must agree between machines.

use rand::SeedableRng;

/// Draw from it with the methods of [`rand::Rng`].
pub(crate) type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}
