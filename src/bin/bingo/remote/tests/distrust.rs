//! Neither side trusts the other: whatever is sent, no rule is broken.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use serde_json::json;

use super::*;
use crate::duel::memory::sent::SentTable;
use crate::duel::seat::Seat;
use crate::duel::tests::seats::next_move;
use crate::remote::protocol::FromGuest;
use crate::testing::{assert_is_legal, json_value, mutated, seeded};

fn guests_move() -> impl Strategy<Value = serde_json::Value> {
    let (ball, seen) = (9..42_u8, 0..12_usize);
    prop_oneof![
        4 => seen.clone().prop_map(|seen| json!({ "draw": { "seen": seen } })),
        8 => (ball.clone(), seen).prop_map(|(ball, seen)| json!({ "call": { "ball": ball, "seen": seen } })),
        4 => ball.clone().prop_map(|ball| json!({ "mark": ball })),
        1 => ball.prop_map(|ball| json!({ "point": ball })),
        2 => (0..4_u64).prop_map(|seed| json!(Move::Ready(card(seed)))),
        2 => select(vec!["pause", "go_on", "take_back_card", "step_away", "come_back"]).prop_map(|word| json!(word)),
        1 => select(vec![0, 1_000, 1_001]).prop_map(|pace| json!({ "set_pace": pace })),
        1 => select(vec!["Ann", "\x1b[2J", ""]).prop_map(|name| json!({ "rename": name })),
        1 => Just(json!({ "set_rules": "75" })),
    ]
}

#[test]
fn no_message_of_a_guest_makes_an_illegal_table() {
    let (taken, won) = (Cell::new(0), Cell::new(0));
    let change = prop::option::weighted(0.2, (any::<usize>(), json_value()));
    let steps = prop::collection::vec((guests_move(), change, any::<bool>()), 250);
    let outcome =
        TestRunner::new(seeded(24)).run(&(select(Way::ALL.to_vec()), steps), |(way, steps)| {
            let (mut referee, mut now) = (referee(way, None), Instant::now());
            referee.set_presence(Presence::Here, now);
            for (made, change, plays_fair) in steps {
                let message = change
                    .into_iter()
                    .fold(json!({ "move": made }), |message, (place, value)| {
                        mutated(message, place, value)
                    });
                let before = referee.whole_table().clone();
                if let Ok(FromGuest::Move(made)) = serde_json::from_value(message) {
                    let is_taken = referee.play(Two, made, now).is_ok();
                    let after = referee.whole_table().clone();
                    assert!(is_taken || after == before);
                    // Nothing of player 1's is the guest's to change.
                    assert_eq!(
                        (&after.names[One], after.cards[One], after.rules),
                        (&before.names[One], before.cards[One], before.rules)
                    );
                    if let (Some(earlier), Some(round)) = (before.round_under_way(), &after.round) {
                        assert!(earlier.turn() != Some(One) || round.balls() == earlier.balls());
                    }
                    taken.update(|count| count + u32::from(is_taken));
                }
                for seat in [One, Two].into_iter().filter(|_| plays_fair) {
                    if let Some(made) =
                        next_move(&referee.table_for(seat), card(seat.number().into()))
                    {
                        let _ = referee.play(seat, made, now);
                    }
                }
                now += Duration::from_millis(1_500);
                referee.tick(now);
                let table = referee.table_for(Two);
                assert_is_legal(&table);
                assert_is_legal(&SentTable::of(&table, now).read(now).unwrap());
            }
            won.update(|count| count + referee.table_for(Seat::One).score.wins[0]);
            Ok(())
        });
    outcome.unwrap();
    assert!(taken.get() > 200 && won.get() > 20, "{taken:?} {won:?}");
}
