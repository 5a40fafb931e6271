//! Pick, on screen.

use super::*;

/// It is Ann's turn. 33 is her last corner, and 12 is on her card alone.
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
        "11 [12 ] 13",
        "32 [33 ]",
        "34 [33 ]",
        "12 is for Ann · 33 wins for Ann",
    ]);
    player
        .misses("%")
        .keys("←")
        .sees("11 »12 « 13")
        .keys("→")
        .sees("34 »33 «");
    player
        .keys("\n")
        .sees("Ann wins after 4 draws: four corners")
        .misses("%");
    player.sees("Record in Pick: Ann 3-0 Bob · quickest win for Ann");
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
        .keys("c\nf←\n←\n")
        .sees("» Computer «")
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

#[test]
fn the_foot_says_which_ball_would_leave_a_player_one_away() {
    let folder = TempDir::new().unwrap();
    let saved = include_str!("../../../../../tests/saves/duel-version-2.json");
    let saved = saved.replace(
        r#"[10,14,29],"offer":[33,12]"#,
        r#"[10,14,40],"offer":[33,39]"#,
    );
    std::fs::write(folder.path().join("duel.json"), saved).unwrap();
    Player::at_home(folder)
        .keys("\n")
        .sees("33 puts Ann one away · 39 is for Bob");
}
