//! The duel beyond the plain game: options, matches, marking by hand and the computer.

use super::*;

const CORNERS: [u8; 4] = [10, 14, 29, 33];

#[test]
fn r_on_a_full_card_deals_another_and_u_brings_the_old_one_back() {
    let mut player = Player::at_form();
    let first = player.keys("r").cells();
    assert_ne!(player.keys("r").sees("24 of 24").cells(), first);
    assert_eq!(player.keys("u").cells(), first);
}

#[test]
fn the_result_names_the_winning_numbers() {
    Player::at_table(&[14, 13, 12, 11, 10])
        .keys("     ")
        .sees("row 1: 10 11 12 13 14");
    Player::at_table(&[40, 34, 23, 17])
        .keys("    ")
        .sees("diagonal: 40 34 23 17");
    Player::at_table(&[29, 33, 10, 11, 12, 13, 14])
        .keys("       ")
        .sees("row 1: 10 11 12 13 14 · four corners: 10 14 29 33");
}

#[test]
fn the_options_open_from_the_form_and_from_the_result() {
    let mut player = Player::at_form();
    player
        .keys("o100\n")
        .sees("from 1 to 99")
        .keys("2\t\t→\n")
        .sees("First to 2, easy computer");
    player
        .keys("r\n")
        .sees("first to 2: Player 1 [0-0] Computer · draw 0");
    player
        .keys(&" ".repeat(31))
        .wait(700)
        .sees("r next game")
        .keys("o\n")
        .sees("B I N G O !");
    player
        .keys("o\t→\t←\n")
        .sees("card 2 of 2")
        .sees("0 of 24")
        .sees("First to 2, mark by hand");
    player
        .keys("r\n")
        .sees("Player 1 [0-0] Player 2")
        .sees("Press any key to start");
}

#[test]
fn a_match_ends_in_its_summary_and_the_next_starts_from_nothing() {
    let mut player = Player::at_table_with(
        Options {
            first_to: Some(2),
            ..Options::default()
        },
        &CORNERS,
    );
    player
        .keys("    ")
        .wait(5_000)
        .misses("the match")
        .keys("r    ")
        .sees("B I N G O !")
        .wait(2_500);
    player
        .sees("Player 1 wins the match!")
        .sees("1 Player 1 4 four corners")
        .sees("2 Player 1 4 four corners");
    player
        .sees("last game's odds")
        .sees("draw 4")
        .keys("\n ")
        .sees("r plays again");
    player
        .keys("\t")
        .sees("B I N G O !")
        .keys("\t")
        .sees("last game's odds");
    assert!(
        player
            .app
            .close()
            .ends_with("four corners\nPlayer 1 wins the match 2-0\n")
    );
    player.keys("r").sees("[0-0]").sees("draw 0");
}

#[test]
fn a_match_cannot_be_shortened_to_its_score() {
    let mut player = Player::at_table_with(
        Options {
            first_to: Some(5),
            ..Options::default()
        },
        &CORNERS,
    );
    player
        .keys("    ")
        .wait(700)
        .keys("o1\n")
        .sees("give more than 1");
    player.keys("2\n").sees("first to 2: Player 1 [1-0]");
}

#[test]
fn every_game_of_a_long_match_can_be_seen() {
    let mut player = Player::at_table_with(
        Options {
            first_to: Some(30),
            ..Options::default()
        },
        &CORNERS,
    );
    for _ in 0..29 {
        player.keys("    ").wait(700).keys("r");
    }
    player
        .keys("    ")
        .wait(2_500)
        .sees("30 games, ↑↓ for more")
        .sees("30 Player 1 4")
        .misses("19 Player 1 4");
    player
        .keys(&"↑".repeat(50))
        .sees("│ 1 Player 1 4")
        .misses("30 Player 1 4")
        .keys("↓")
        .sees("11 Player 1 4");
}

#[test]
fn each_player_marks_with_their_own_keys() {
    let mut player = Player::at_table_with(BY_HAND, &[10, 14, 29, 33, 40, 11]);
    player
        .wait(60_000)
        .sees("draw 0")
        .keys("x")
        .sees("draw 1")
        .wait(16_000)
        .sees("draw 5");
    for hint in ["needs", "%", "for Player", "both cards", "neither"] {
        player.misses(hint);
    }
    player.sees("10 11 12 13 14 40 39");
    // The cursors start at the centre, and run off one edge on to the other.
    player
        .keys("w↑W↑a←a←")
        .sees("»10 « 11 12 13 14 »40 «")
        .keys(" \na w ")
        .sees("0 11 12 13 0 » 0 « 39");
    player
        .misses("B I N G O !")
        .keys("d ")
        .sees("Player 1 wins after 5 draws: four corners");
    player
        .sees("four corners: 10 14 29 33")
        .sees("Player 1 missed nothing · Player 2 missed 29 33")
        .sees("!33 !");
}

#[test]
fn a_wrong_mark_freezes_one_cursor_for_a_moment() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    player
        .keys("xa a←")
        .sees("Frozen: 21 is not called")
        .sees("×21 ×")
        .sees("»29 «");
    player.wait(2_000).misses("Frozen").keys("a").sees("»20 «");
}

#[test]
fn no_key_near_the_players_own_stops_the_race() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    player
        .keys("x")
        .keys("qerfczx123\t?/'\\]⌫0")
        .ctrl('z')
        .ctrl('s')
        .press(KeyCode::F(1))
        .press(KeyCode::End);
    assert_eq!(player.flow, Flow::Go);
    player.wait(4_000).sees("draw 2").sees("p pause");
}

#[test]
fn a_race_can_be_paused_and_paced() {
    let mut player = Player::at_table_with(BY_HAND, &[10, 14, 29, 33, 11, 12, 13]);
    player
        .keys("x+")
        .sees("every 3 s")
        .wait(3_000)
        .sees("draw 2");
    player
        .keys("p wa\n")
        .wait(60_000)
        .sees("Paused")
        .sees("draw 2")
        .keys("--p")
        .wait(5_000)
        .sees("draw 3");
    player
        .keys("\x1b\x1b")
        .wait(60_000)
        .keys("\n")
        .sees("Paused")
        .keys("p");
    player
        .resize(60, 20)
        .wait(60_000)
        .resize(80, 24)
        .sees("Paused")
        .sees("draw 3");
    player.keys("p").wait(60_000).sees("All the balls are out");
}

#[test]
fn keys_that_bunch_up_in_a_race_still_count_but_a_paste_does_not() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    player
        .keys("x")
        .bunch("wwaa ")
        .sees("» 0 « 11")
        .paste("a sad day")
        .sees("» 0 « 11");
}

#[test]
fn alone_both_sets_of_keys_are_yours_and_the_computer_marks_its_own() {
    let mut player = Player::at_table_with(
        Options {
            computer: Some(Level::Hard),
            ..BY_HAND
        },
        &[10, 40, 34, 23, 17],
    );
    player
        .sees("hard")
        .keys("x↑↑←a\n")
        .sees("» 0 « 11 12 13 14 40")
        .wait(30_000);
    player
        .sees("Computer wins after 5 draws: diagonal")
        .sees("Player 1 missed 17 23");
}

#[test]
fn the_summary_names_every_pattern_in_full() {
    let options = Options {
        first_to: Some(1),
        ..Options::default()
    };
    Player::at_table_with(options, &[11, 12, 13, 14, 16, 27, 29, 33, 10])
        .keys("         ")
        .wait(2_500)
        .sees("9 row 1, diagonal, four")
        .sees("│ corners │");
}

#[test]
fn the_table_lights_what_would_win_and_shows_how_the_odds_moved() {
    let mut player = Player::at_table(&CORNERS);
    player.misses("▲").keys("  ").misses("*").keys(" ");
    player.sees("*33 *").sees("needs 33");
    let screen = player.screen();
    assert!(
        screen.find('▲').unwrap() < screen.find('▼').unwrap(),
        "{screen}"
    );
    player.resize(140, 44).sees("▄█▄");
}
