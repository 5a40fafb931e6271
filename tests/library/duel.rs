use bingo::{Card, Draft, Duel, DuelError, Luck, NumberSet, Rules};

use crate::{counting_card, seed};

const PATTERNS: [(&str, &[u8]); 13] = [
    ("row 1", &[10, 11, 12, 13, 14]),
    ("row 2", &[15, 16, 17, 18, 19]),
    ("row 3", &[20, 21, 22, 23]),
    ("row 4", &[24, 25, 26, 27, 28]),
    ("row 5", &[29, 30, 31, 32, 33]),
    ("column 1", &[10, 15, 20, 24, 29]),
    ("column 2", &[11, 16, 21, 25, 30]),
    ("column 3", &[12, 17, 26, 31]),
    ("column 4", &[13, 18, 22, 27, 32]),
    ("column 5", &[14, 19, 23, 28, 33]),
    ("diagonal", &[10, 16, 27, 33]),
    ("diagonal", &[14, 18, 25, 29]),
    ("four corners", &[10, 14, 29, 33]),
];

fn wins(called: NumberSet) -> Vec<String> {
    counting_card()
        .wins(called)
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn each_pattern_wins_and_its_near_misses_do_not() {
    for (name, numbers) in PATTERNS {
        assert_eq!(wins(numbers.into()), [name]);
        for &missing in numbers {
            let called = NumberSet::from(numbers) - NumberSet::EMPTY.with(missing);
            assert!(wins(called).is_empty(), "{name} without {missing}");
            assert!(counting_card().needs(called).contains(missing));
        }
    }
}

#[test]
fn a_card_with_one_gap_in_every_pattern_has_not_won() {
    let gaps = NumberSet::from_iter([10, 18, 21, 28, 31]);
    assert!(wins(Rules::Classic.balls() - gaps).is_empty());
}

#[test]
fn both_win_on_one_ball_and_then_no_more_are_drawn() {
    let reversed = Card::new(
        Rules::Classic,
        std::array::from_fn(|index| 33 - index as u8),
    )
    .unwrap();
    let mut duel = Duel::new([counting_card(), reversed]).unwrap();
    for ball in [10, 11, 12, 13] {
        duel.play(ball).unwrap();
        assert!(!duel.is_won());
    }
    assert_eq!(duel.play(10), Err(DuelError::AlreadyDrawn(10)));
    assert_eq!(duel.play(41), Err(DuelError::NoSuchBall(41)));
    duel.play(14).unwrap();
    assert_eq!(duel.winners(), [true, true]);
    assert_eq!(duel.play(15), Err(DuelError::Over));
}

#[test]
fn cards_of_different_rules_cannot_meet() {
    let american = Draft::new(Rules::SeventyFive).fill(&mut Luck::seeded(seed(0)));
    assert_eq!(
        Duel::new([counting_card(), american]),
        Err(DuelError::MixedRules)
    );
}
