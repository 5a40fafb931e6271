//! What the program's unit tests share.

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::duel::seat::Seat;
use crate::duel::table::Table;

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

/// A value to put where another should be.
pub fn json_value() -> impl proptest::strategy::Strategy<Value = Value> {
    use proptest::prelude::*;
    let odd = [
        json!(null),
        json!(true),
        json!(-1),
        json!(255),
        json!(u32::MAX),
        json!(u64::MAX),
        json!("\x1b[2J"),
        json!("🂡".repeat(40)),
        json!([]),
        json!([null, null]),
        json!({}),
    ];
    let words = [
        "75",
        "race",
        "pick",
        "classic",
        "five_lines",
        "here",
        "ready",
        "at_form",
    ];
    prop_oneof![
        (0..45).prop_map(Value::from),
        proptest::sample::select(odd.to_vec()),
        proptest::sample::select(words.to_vec()).prop_map(Value::from),
    ]
}

/// The `json` with the `value` in one of its places, counted round and round.
pub fn mutated(mut json: Value, place: usize, value: Value) -> Value {
    fn places(json: &Value, path: String) -> Vec<String> {
        let inner = match json {
            // A card's 24 numbers would crowd out everything else.
            Value::Array(items) => Vec::from_iter(
                items
                    .iter()
                    .enumerate()
                    .take(3)
                    .map(|(index, item)| (index.to_string(), item)),
            ),
            Value::Object(fields) => {
                Vec::from_iter(fields.iter().map(|(key, item)| (key.clone(), item)))
            }
            _ => Vec::new(),
        };
        let inner = inner
            .into_iter()
            .flat_map(|(step, item)| places(item, format!("{path}/{step}")));
        inner.chain([path.clone()]).collect()
    }
    let places = places(&json, String::new());
    *json.pointer_mut(&places[place % places.len()]).unwrap() = value;
    json
}

/// Checks the rules that every table of the two-player game keeps.
#[track_caller]
pub fn assert_is_legal(table: &Table) {
    let [one, two] = &table.names;
    assert!(!one.looks_like(two) && !format!("{one}{two}").contains(char::is_control));
    let Some(round) = &table.round else {
        return;
    };
    let (balls, called) = (round.balls(), round.called());
    assert!(called.len() == balls.len() && called.is_subset(table.rules.balls()));
    assert!(
        round
            .offer()
            .is_none_or(|offer| offer.drawn.iter().all(|&ball| !called.contains(ball)))
    );
    for seat in Seat::BOTH {
        assert!(
            round
                .shown_marked(seat)
                .is_subset(called & round.numbers(seat))
        );
        let before_the_last = balls[..balls.len().saturating_sub(1)].into();
        assert!(round.race().is_some() || !round.is_won_with(seat, before_the_last));
    }
}

#[path = "../../../tests/program/phone.rs"]
pub mod phone;
