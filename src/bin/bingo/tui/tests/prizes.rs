//! Prizes of the host's choosing, and the 75-ball hall.

use super::*;

/// The top row of card 001-A-12, typed in each way that a ball may be.
const TOP_ROW: &str = "b3\nI21\nn 35\n46\no75\n";

#[test]
fn a_75_ball_is_called_with_its_letter_and_a_wrong_letter_is_refused() {
    let mut player = Player::at_hall_for(HallRules::SeventyFive, "line");
    player
        .keys("b7\n")
        .sees("B 7 · 1 of 75")
        .keys("22\n")
        .sees("I 22 · 2 of 75");
    player
        .keys("b23\n")
        .sees("23 is under I")
        .keys("\x1b76\n")
        .sees("76 is outside 1-75");
}

#[test]
fn a_card_is_judged_awarded_and_unawarded_as_a_ticket_is() {
    let mut player = Player::at_hall_for(HallRules::SeventyFive, "line,blackout");
    player
        .keys(TOP_ROW)
        .keys("c001-1-70\n")
        .sees("90-ball")
        .keys("\x1bc001a12\n")
        .sees("One line Valid");
    player
        .keys("\n")
        .sees("Playing for blackout")
        .keys("u→\n")
        .sees("Playing for one line");
}

#[test]
fn the_pattern_turns_through_its_placements() {
    let mut player = Player::at_hall_for(HallRules::SeventyFive, "stamp");
    player.app.cx.theme = Theme::new(true, true);
    player.keys(" ");
    let mut seen = [false; 4];
    for _ in 0..40 {
        player.wait(250);
        for (way, seen) in (1..).zip(&mut seen) {
            *seen |= player.shows(&format!("{way} of 4"));
        }
    }
    assert_eq!(seen, [true; 4]);
}

#[test]
fn skipped_columns_are_not_drawn_until_they_are_wanted() {
    let mut player = Player::at_hall_for(HallRules::SeventyFive, "corners");
    player
        .keys("s\n")
        .keys(&" ".repeat(31))
        .wait(2_000)
        .sees("30 of 75")
        .misses("16 17 18");
    let report = crate::hall::report::read(&player.saved(), crate::hall::report::Format::Text)
        .unwrap()
        .0;
    let calls = report
        .lines()
        .next()
        .unwrap()
        .split(' ')
        .skip(1)
        .map(|ball| ball.parse().unwrap());
    assert_eq!(
        bingo::NumberSet::from_iter(calls),
        (1..=15).chain(61..=75).collect()
    );
    player.keys("s\n ").wait(2_000).sees("31 of 75").sees("18");
}

#[test]
fn a_prize_named_twice_goes_to_two_tickets() {
    let mut player = Player::at_hall_for(HallRules::Ninety, "temperature,temperature");
    player
        .keys("4\n82\nc001170\n")
        .sees("Temperature Valid")
        .keys("\n")
        .sees("Playing for second temperature");
    player
        .keys("1\nc001170\n")
        .sees("Second temperature Barred")
        .keys("\n");
    let report = crate::hall::report::read(&player.saved(), crate::hall::report::Format::Text)
        .unwrap()
        .0;
    assert_eq!(report.matches("Winner").count(), 1, "{report}");
}

#[test]
fn the_new_game_box_offers_75_balls_and_any_prizes() {
    let mut player = Player::at_hall();
    player
        .keys("n\n\t\t→\t")
        .sees("Prizes line")
        .keys("→")
        .sees("Two lines");
    player
        .keys("kyte\n")
        .sees("the nearest is kite")
        .keys("⌫⌫⌫⌫kite,coverall")
        .sees("Kite Blackout");
    player.keys("\n").sees("0 of 75").sees("Playing for kite");
}

#[test]
fn the_browser_turns_to_75_ball_cards_and_finds_one_by_its_id() {
    Player::at_strips()
        .keys("v")
        .sees("000007-001-A-12")
        .sees("3 21 35 46 75")
        .keys("v")
        .sees("000007-001-1-70");
    Player::at_strips()
        .keys("g000007-001-A-12\n")
        .sees("3 21 35 46 75");
}

#[test]
fn a_duel_for_a_prize_is_not_won_by_a_row() {
    // Player 1's top row, and then the rest of their top left stamp.
    let mut player = Player::at_table(&[10, 11, 12, 13, 14, 15, 16]);
    player
        .keys("     ")
        .sees_win("Player 1", 5, "row 1")
        .wait(1_000);
    player
        .keys("o\t\t\tstamp\n")
        .keys(&" ".repeat(8))
        .sees_win("Player 1", 7, "stamp");
}

#[test]
fn a_look_at_the_other_balls_keeps_the_prizes_typed() {
    let mut player = Player::at_hall();
    player
        .keys("n\n\t\t\tpyramid,house↑→")
        .sees("Prizes line")
        .keys("←")
        .sees("Prizes pyramid,house");
}

#[test]
fn prizes_that_do_not_fit_are_counted() {
    let twenty = Vec::from_iter((1..=20).map(|number| format!("Prize {number}=xx:anywhere")));
    let mut player = Player::at_hall_for(HallRules::Ninety, &twenty.join("+"));
    player
        .sees("Playing for 20 prizes: Prize 1, Prize 2")
        .keys(" c001170\n")
        .sees("Not all 20 prizes fit");
}
