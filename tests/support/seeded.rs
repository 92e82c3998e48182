//! The settings of every property test, in both tiers and in the unit tests.

use proptest::test_runner::{Config, RngSeed, contextualize_config};

/// Tries the same `cases` inputs on every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for others.
pub fn config(seed: u64, cases: u32) -> Config {
    let fixed = Config { rng_seed: RngSeed::Fixed(seed), cases, failure_persistence: None, ..Config::default() };
    contextualize_config(fixed)
}
