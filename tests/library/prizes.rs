use bingo::{Columns, Prize, Ticket, Verdict};

use crate::SEED_12;

const TOP: &[u8] = &[4, 29, 45, 61, 78];
const MIDDLE: &[u8] = &[12, 34, 58, 62, 89];
const BOTTOM: &[u8] = &[5, 13, 30, 46, 79];

fn judge(prize: Prize, calls: &[u8]) -> String {
    match prize.judge(&Ticket::new(SEED_12, Columns::Seeded).unwrap(), calls) {
        Verdict::Valid => "valid".into(),
        Verdict::Late { call, .. } => format!("late {call}"),
        Verdict::Incomplete {
            missing, needed, ..
        } => format!("{needed} of {missing}"),
    }
}

#[test]
fn each_prize_is_incomplete_then_valid_then_late() {
    for (prize, calls) in [
        (Prize::Line, MIDDLE.to_vec()),
        (Prize::TwoLines, [TOP, BOTTOM].concat()),
        (Prize::House, [TOP, MIDDLE, BOTTOM].concat()),
        (Prize::Top, TOP.to_vec()),
        (Prize::Middle, MIDDLE.to_vec()),
        (Prize::Bottom, BOTTOM.to_vec()),
        (Prize::Corners, vec![79, 4, 5, 78]),
    ] {
        let (last, before) = calls.split_last().unwrap();
        assert_eq!(judge(prize, before), format!("1 of {last}"), "{prize}");
        assert_eq!(judge(prize, &calls), "valid", "{prize}");
        assert_eq!(
            judge(prize, &[&calls[..], &[90]].concat()),
            format!("late {}", calls.len())
        );
    }
}

#[test]
fn early_five_takes_exactly_five_with_the_last_ball_among_them() {
    assert_eq!(
        judge(Prize::EarlyFive, &[4, 12, 5, 1]),
        "2 of 13 29 30 34 45 46 58 61 62 78 79 89"
    );
    assert_eq!(judge(Prize::EarlyFive, &[4, 12, 5, 1, 89, 30]), "valid");
    assert_eq!(judge(Prize::EarlyFive, &[4, 12, 5, 1, 89, 30, 2]), "late 6");
    assert_eq!(
        judge(Prize::EarlyFive, &[4, 12, 5, 1, 89, 30, 13]),
        "late 6"
    );
}

#[test]
fn a_second_row_on_the_last_ball_is_a_valid_line() {
    assert_eq!(judge(Prize::Line, &[TOP, MIDDLE].concat()), "valid");
    assert_eq!(judge(Prize::Line, &[TOP, MIDDLE, &[5]].concat()), "late 5");
    assert_eq!(judge(Prize::Top, &[]), "5 of 4 29 45 61 78");
}
