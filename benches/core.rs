//! The library's speed, beside the baseline that the docs measure it in.

#![allow(missing_docs, reason = "criterion's macros generate public items")]

use std::hint::black_box;

use bingo::{Card, Duel, Rules, Seed, Series};
use criterion::{Criterion, criterion_group, criterion_main};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// One plain Fisher-Yates shuffle of 90 numbers, a word a swap.
fn baseline(c: &mut Criterion) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut numbers: [u8; 90] = std::array::from_fn(|index| index as u8 + 1);
    c.bench_function("baseline", |b| {
        b.iter(|| {
            for last in (1..numbers.len()).rev() {
                let pick = (u128::from(rng.next_u64()) * (last as u128 + 1)) >> 64;
                numbers.swap(last, pick as usize);
            }
            black_box(&numbers);
        });
    });
}

fn strips(c: &mut Criterion) {
    let series = Series::new(Seed::MAX);
    let mut strips = series.strips().cycle();
    c.bench_function("strip", |b| b.iter(|| strips.next()));

    let mut seeds = (0..=u64::from(Seed::MAX.get())).cycle().flat_map(Seed::new);
    c.bench_function("strip of a new series", |b| {
        b.iter(|| seeds.next().map(|seed| Series::new(seed).strip(1)));
    });
}

/// Before the first ball each card has the most unions, which is the worst case.
fn odds(c: &mut Criterion) {
    let card = |step: usize| {
        let numbers = std::array::from_fn(|index| (10 + index * step % 24) as u8);
        Card::new(Rules::Classic, numbers).expect("a step coprime to 24 repeats nothing")
    };
    let duel = Duel::new([card(1), card(7)]).expect("both cards are classic");
    c.bench_function("odds before the first ball", |b| {
        b.iter(|| black_box(&duel).odds())
    });
}

criterion_group!(benches, baseline, strips, odds);
criterion_main!(benches);
