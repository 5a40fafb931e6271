//! What the program's unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(90),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A clock that stands still.
pub fn half_past_seven() -> chrono::DateTime<chrono::FixedOffset> {
    "2026-03-06T19:30:00+01:00".parse().unwrap()
}

/// A match to so many `wins`.
pub fn first_to(wins: u32) -> Option<crate::duel::options::FirstTo> {
    Some(wins.try_into().unwrap())
}
