//! The duel beyond the plain game: options, matches, fresh cards and the record.

use super::*;

pub const CORNERS: [u8; 4] = [10, 14, 29, 33];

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
        .sees("row 1: 10 11 12 13 14 four corners: 10 14 29 33");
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
        .sees("r next game")
        .sees("Winning ball");
    player
        .keys("o\t→→\t←\n")
        .sees("card 1 of 2")
        .sees("0 of 24")
        .sees("Race, first to 2");
    player
        .keys("r\nr\n")
        .sees("Player 1 [0-0] Player 2")
        .sees("Press any key to start");
}

#[test]
fn a_match_ends_in_its_summary_and_the_next_starts_from_nothing() {
    let mut player = Player::at_table_with(
        Options {
            first_to: first_to(2),
            ..Options::default()
        },
        &CORNERS,
    );
    player
        .keys("    ")
        .wait(5_000)
        .misses("the match")
        .keys("r    ")
        .sees("Winning ball")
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
        .sees("Winning ball")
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
fn a_match_of_several_ways_is_recorded_under_none_of_them() {
    let options = Options {
        first_to: first_to(2),
        ..Options::default()
    };
    let mut player = Player::at_table_with(options, &CORNERS);
    player
        .keys("    ")
        .wait(5_000)
        .keys("o\t←\n")
        .sees("Five lines");
    while player.table().match_winner().is_none() {
        player.keys("f");
        assert!(
            player.table().round_under_way().is_some(),
            "{}",
            player.screen()
        );
        while player.table().round_under_way().is_some() {
            player.call_lowest().wait(1_000);
        }
    }
    player
        .wait(5_000)
        .sees("Matches so far")
        .misses("Player 1 0-0 Player 2")
        .keys("t\n")
        .sees("Mixed matches")
        .misses("Five lines matches")
        .misses("Classic matches");
}

#[test]
fn a_match_cannot_be_shortened_to_its_score() {
    let mut player = Player::at_table_with(
        Options {
            first_to: first_to(5),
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
            first_to: first_to(30),
            ..Options::default()
        },
        &CORNERS,
    );
    for _ in 0..29 {
        player.keys("    ").wait(700).keys("r\n");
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
fn the_summary_names_every_pattern_in_full() {
    let options = Options {
        first_to: first_to(1),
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
    player.sees("*33*").sees("needs 33");
    let screen = player.screen();
    assert!(
        screen.find('▲').unwrap() < screen.find('▼').unwrap(),
        "{screen}"
    );
    player.resize(140, 44).sees("▄█▄");
}

#[test]
fn a_first_ball_on_random_cards_is_five_keys_away_at_most() {
    for (keys, wait) in [("\nf ", 0), ("2f←\n", 0), ("3fx", 3_000), ("→2f→\n", 0)] {
        Player::newcomer().keys(keys).wait(wait).sees("draw 1 of");
    }
}

#[test]
fn esc_and_another_ways_digit_keeps_the_score_and_the_match() {
    let mut player = Player::newcomer();
    let wins = player.sit_down().play_out().table().score.wins;
    player.keys("\x1b2").sees("· Pick").sees("first to 3");
    assert_eq!(player.table().score.wins, wins);
    player.keys("f←\n\x1b4").sees("The score is kept");
    assert_eq!(
        player.keys("y").sees("· Five lines").table().score.wins,
        wins
    );

    // Another opponent starts from nothing, which is asked about while the match is unfinished.
    player.keys("\x1b→1").sees("Start afresh?");
    assert_eq!(player.keys("y").table().score.wins, [0; 2]);
}

#[test]
fn f_plays_on_with_fresh_cards_and_the_typed_one_can_be_brought_back() {
    let mut player = Player::newcomer();
    let before = player.sit_down().play_out().table().cards;
    let wins = player.table().score.wins;
    let after = player.keys("f").sees("draw 0").table();
    assert!((0..2).all(|seat| after.cards[seat] != before[seat]) && after.score.wins == wins);
    let mut player = player.killed_and_back();
    player.keys("1→\nl").card_starts("»10 11 12");
}

#[test]
fn the_record_outlasts_the_match_and_can_be_cleared() {
    let mut player = Player::at_table_with(
        Options {
            first_to: first_to(2),
            ..Options::default()
        },
        &CORNERS,
    );
    player
        .keys("    ")
        .sees("Record in Classic: Player 1 1-0 Player 2")
        .wait(700);
    player
        .keys("r    ")
        .wait(2_500)
        .sees("Matches so far: Player 1 1-0");
    player
        .keys("r    ")
        .sees("[1-0]")
        .sees("Player 1 3-0 Player 2")
        .wait(700);
    player.keys("t").sees_all(&[
        "3 Classic games 0 1 Classic matches 0",
        "4 draws, in Classic Quickest win none yet",
        "Player 1 has won 3 in a row.",
    ]);
    player
        .keys("\x1b\x1b")
        .sees("6 Record Player 1 3-0 Player 2");
    player
        .keys("6x\n")
        .sees("3 Classic games")
        .misses("Pick games")
        .keys("x→\n")
        .sees("Carry on")
        .sees("No games yet");
}

#[test]
fn the_record_survives_a_kill_and_a_new_game_and_counts_each_win_once() {
    let mut player = Player::newcomer();
    let [ann, bob] = player.sit_down().play_out().table().score.wins;
    let mut player = player.killed_and_back();
    player
        .keys("\n")
        .wait(1_000)
        .keys("\x1b2→\n")
        .sees("Ann e edit name");
    let mut player = player.killed_and_back();
    player.sees(&format!("Record Ann {ann}-{bob} Bob"));
    // Left while the window is too small for it, its page does not come back.
    player
        .resize(70, 20)
        .keys("6\x1b")
        .resize(80, 24)
        .keys("\x1b\n")
        .sees("0 of 24");
}
