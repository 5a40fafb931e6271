//! The library, through its public interface.

mod card_series;
mod cards;
mod duel;
mod fairness;
mod ids;
mod odds;
mod prizes;
mod stability;
mod strips;

use bingo::{Card, Rules, Seed, Series};
use proptest::test_runner::{Config, RngSeed};

fn seed(value: u64) -> Seed {
    Seed::new(value).unwrap()
}

fn series(number: u64) -> Series {
    Series::new(seed(number))
}

/// 10, 11 ... 33.
fn counting_card() -> Card {
    Card::new(
        Rules::Classic,
        std::array::from_fn(|index| index as u8 + 10),
    )
    .unwrap()
}

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(90),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The card of seed 12.
const SEED_12: [[u8; 9]; 3] = [
    [4, 0, 29, 0, 45, 0, 61, 78, 0],
    [0, 12, 0, 34, 0, 58, 62, 0, 89],
    [5, 13, 30, 0, 46, 0, 0, 79, 0],
];
