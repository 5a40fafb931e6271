//! Balls that are inserted and removed.

use proptest::prelude::*;

use super::GameEvent::{AwardByNumbers, Insert, Remove};
use super::*;
use crate::testing::seeded;

const VERSION_4: &[u8] = include_bytes!("../../../../../tests/saves/version-4.jsonl");
const NIGHT_3: &[u8] = include_bytes!("../../../../../tests/saves/night-version-3.jsonl");

/// For each award, the call when it was given and the call that completed it.
fn calls_of_awards(game: &Game) -> Vec<(usize, usize)> {
    Vec::from_iter(
        game.awards()
            .iter()
            .map(|award| (award.call, award.rests_on)),
    )
}

#[test]
fn an_inserted_ball_moves_on_all_that_came_after_it() {
    let mut game = game("uk", &[&TOP]);
    let numbers = TOP.into_iter().collect();
    for event in [
        Award(LINE, Some(id(1, 1))),
        AwardByNumbers(LINE, numbers),
        Award(LINE, None),
        InPlay(strips(1, 11)),
        Hand(9),
        Insert { ball: 2, before: 9 },
    ] {
        game.apply(event).unwrap();
    }
    assert_eq!(
        (calls_of_awards(&game), game.joined_at(id(11, 1))),
        (vec![(5, 5); 3], 5)
    );
    game.apply(Insert {
        ball: 3,
        before: 82,
    })
    .unwrap();
    assert_eq!(game.calls(), [4, 26, 36, 53, 3, 82, 2, 9]);
    assert_eq!(
        (calls_of_awards(&game), game.joined_at(id(11, 1))),
        (vec![(6, 6); 3], 6)
    );
    game.apply(Remove(3)).unwrap();
    assert_eq!(
        (calls_of_awards(&game), game.joined_at(id(11, 1))),
        (vec![(5, 5); 3], 5)
    );
}

#[test]
fn a_removed_ball_takes_with_it_the_awards_that_needed_it() {
    let mut game = game("uk", &[&TOP, &[9]]);
    game.apply(Award(LINE, Some(id(1, 1)))).unwrap();
    game.apply(Award(LINE, None)).unwrap();
    let after = |ball| {
        let mut game = game.clone();
        game.apply(Remove(ball)).unwrap();
        let awards = game.awards().iter();
        Vec::from_iter(awards.map(|award| (award.ticket, award.call, award.rests_on)))
    };
    assert_eq!(after(9), [(Some(id(1, 1)), 5, 5)]);
    assert_eq!(after(26), [(None, 5, 5)]);
}

#[test]
fn only_typed_balls_are_fixed_and_none_is_called_twice() {
    let mut game = game("uk", &[&TOP]);
    game.apply(Draw(9)).unwrap();
    for (event, cause) in [
        (
            Insert {
                ball: 26,
                before: 4,
            },
            "26 was already called",
        ),
        (
            Insert {
                ball: 91,
                before: 4,
            },
            "91 is outside",
        ),
        (Insert { ball: 1, before: 2 }, "2 has not been called"),
        (Insert { ball: 1, before: 9 }, "the program drew 9"),
        (Remove(2), "2 has not been called"),
        (Remove(9), "the program drew 9"),
    ] {
        assert!(refusal(&mut game, event).contains(cause), "{cause}");
    }
}

#[test]
fn a_version_4_game_and_a_version_3_night_open_whole() {
    for bytes in [VERSION_4, NIGHT_3] {
        let folder = Folder::holding(bytes);
        let report = |format| report::read(&folder.path(), format).unwrap().0;
        let told = "Calls: 4 26 36 53 82\nCorrected: 26 inserted at call 2\nCorrected: 9 removed at call 4\n\
            Winner: one line, ticket 000007-001-1-70, at call 5";
        assert!(report(report::Format::Text).contains(told));
        let json: serde_json::Value = serde_json::from_str(&report(report::Format::Json)).unwrap();
        assert_eq!(
            json["games"][0]["corrections"],
            serde_json::json!([
                {"kind": "inserted", "ball": 26, "call": 2},
                {"kind": "removed", "ball": 9, "call": 4},
            ])
        );
    }
}

/// An event on the first ticket's top row and three other balls, so that many are taken.
fn any_event() -> impl Strategy<Value = GameEvent> {
    let ball = || prop::sample::select(vec![4, 26, 36, 53, 82, 1, 2, 3]);
    prop_oneof![
        6 => ball().prop_map(Hand),
        3 => (ball(), ball()).prop_map(|(ball, before)| Insert { ball, before }),
        1 => ball().prop_map(Remove),
        1 => ball().prop_map(TakeBack),
        1 => (ball(), ball()).prop_map(|(was, ball)| GameEvent::Correct(was, ball)),
        2 => Just(Award(LINE, Some(id(1, 1)))),
        1 => Just(Award(LINE, None)),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn after_any_fixes_an_award_rests_on_the_last_of_its_numbers(events in prop::collection::vec(any_event(), 60)) {
        let mut game = game("line", &[]);
        for event in events {
            let _ = game.apply(event);
            for award in game.awards() {
                prop_assert!((1..=award.call).contains(&award.rests_on) && award.call <= game.calls().len());
                let marked = |calls: usize| game.calls()[..calls].iter().filter(|ball| TOP.contains(ball)).count();
                prop_assert!(award.is_by_eye() || [marked(award.rests_on - 1), marked(award.rests_on)] == [4, 5]);
            }
        }
    }
}
