//! Pick, on screen.

use super::*;

/// Ann has the turn. 33 is her last corner, and 12 is on her card alone.
pub fn at_an_offer() -> Player {
    let folder = TempDir::new().unwrap();
    let saved = include_str!("../../../../../tests/saves/duel-version-2.json");
    std::fs::write(folder.path().join("duel.json"), saved).unwrap();
    let mut player = Player::at_home(folder);
    player.sees("Ann 2-0 Bob, Pick, at draw 3").keys("\n");
    player
}

#[test]
fn both_balls_are_lit_on_both_cards_and_the_odds_are_hidden() {
    let mut player = at_an_offer();
    player.sees_all(&[
        "» Ann «",
        "11 ║ 12 ║ 13",
        "32 ╏*33*╏",
        "34 ╏ 33 ╏",
        "← 12 for Ann → 33 wins for Ann",
    ]);
    player
        .misses("%")
        .keys("←")
        .sees("11 12 13")
        .keys("→")
        .sees("Enter calls 33");
    player
        .keys("\n")
        .sees_win("Ann", 4, "four corners")
        .misses("%");
    player.sees("Record in Pick: Ann 3-0 Bob quickest win for Ann");
}

#[test]
fn no_held_doubled_or_pasted_key_picks_for_the_other_player() {
    let mut player = at_an_offer();
    player.keys("\n").sees("draw 3").keys("←\n\n ");
    for gap in [0, 30, 250, 660, 30, 30, 2_000] {
        player.wait(gap).keys("\n").wait(gap).sees("draw 4");
    }
    player
        .keys("←←←←")
        .paste("a d \n")
        .sees("» Bob «")
        .sees("draw 4");
    at_an_offer().bunch("←\n←\n→\n").sees("draw 4");
}

#[test]
fn after_a_kill_the_same_player_has_the_same_offer() {
    let mut player = at_an_offer();
    let table = player.keys("←\n").screen();
    for _ in 0..2 {
        player = player.killed_and_back();
        assert_eq!(player.keys("\n").screen(), table);
    }
}

#[test]
fn the_computer_shows_its_offer_and_then_its_choice_and_waits_while_it_is_unseen() {
    let mut player = Player::newcomer();
    player
        .keys("→2f←\n←\n")
        .sees("» Computer (normal) «")
        .sees("draw 1");
    player
        .keys("?")
        .wait(60_000)
        .keys("\x1b\x1b")
        .wait(60_000)
        .keys("\n");
    player.wait(749).sees("Thinking").wait(1).misses("Thinking");
    player
        .wait(749)
        .sees("draw 1")
        .wait(1)
        .sees("draw 2")
        .sees("» Player 1 «");
    player.killed_and_back().sees("at draw 2");
}

fn at_offer_after(balls: &str, offer: &str) -> Player {
    let folder = TempDir::new().unwrap();
    let saved = include_str!("../../../../../tests/saves/duel-version-2.json");
    let saved = saved.replace("[10,14,29]", balls).replace("[33,12]", offer);
    std::fs::write(folder.path().join("duel.json"), saved).unwrap();
    let mut player = Player::at_home(folder);
    player.keys("\n");
    player
}

#[test]
fn the_foot_and_the_cards_say_what_each_ball_would_add() {
    at_offer_after("[10,14,40]", "[33,39]")
        .sees("33 Ann then wins on 29 → 39 for Bob")
        .keys("←")
        .sees("+29+");
    // Ann is one away already, on 33, and 12 would leave her top row one short too.
    at_offer_after("[10,14,29,11,40]", "[12,39]").sees("12 Ann also wins on 13");
}

#[test]
fn a_ball_that_would_win_for_the_rival_keeps_its_warning_when_it_is_chosen() {
    at_offer_after("[10,14,29,40]", "[33,39]")
        .sees("» Bob «")
        .keys("←")
        .sees_all(&["33 wins for Ann!", "*33*"]);
}
