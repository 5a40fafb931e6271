use ratatui::style::Modifier;

use super::*;

#[test]
fn each_separator_commits_and_moves_on_once() {
    Player::at_form()
        .keys("10 11,12\n13\t14, 15  16")
        .card_starts("10 11 12 13 14 15 »16 _")
        .sees("6 of 24 filled");
}

#[test]
fn a_refusal_names_the_number_and_loses_nothing() {
    let mut player = Player::at_form();
    player
        .keys("10 11 12 13 14 15 16 17 41, ")
        .sees("41 is outside 10-40")
        .card_starts("10 11 12 13 14 15 16 17 » _");
    player
        .keys("17 ")
        .sees("17 is already in row 2, column 3")
        .card_starts("10 11 12 13 14 15 16 !17! » _");
    player
        .keys("1I ")
        .sees("\"1I\" is not a whole number")
        .keys("12.5 ")
        .sees("\"12.5\"")
        .keys("-12 ")
        .sees("negative");
    player
        .keys("↑9\n")
        .sees("9 is outside 10-40")
        .card_starts("10 11 12 »13 14");
    player
        .keys("40\n")
        .card_starts("10 11 12 ?40? 14 15 16 17 » _");
}

#[test]
fn backspace_edits_and_steps_back() {
    Player::at_form()
        .keys("10 11 2⌫")
        .card_starts("10 11 » _")
        .keys("⌫")
        .card_starts("10 »1 _")
        .keys("9 ")
        .card_starts("10 19 »");
}

#[test]
fn arrows_commit_and_step_over_the_centre() {
    Player::at_form()
        .keys("20↓↓→21→22↑←↓")
        .card_starts("20 _ _ _ _ _ _ _ _ _ _ 21 0 22 _ _ _ » _");
}

#[test]
fn one_more_enter_confirms_and_a_25th_number_changes_nothing() {
    let mut player = Player::at_form();
    player
        .keys(&RISING[..69])
        .keys("\n")
        .sees("1 number missing")
        .keys("33\n")
        .sees("card 1 of 2");
    player.keys("34 ").sees("All 24 are in");
    assert!(player.cells().ends_with("32 33"));
    player
        .keys("\n")
        .sees("card 2 of 2")
        .keys("b")
        .card_starts("10 11")
        .keys("\n")
        .sees("card 2 of 2");
}

#[test]
fn a_paste_replaces_fills_or_changes_nothing() {
    let mut player = Player::at_form();
    player
        .keys("40")
        .paste("38, 39\n")
        .card_starts("40 38 39 »");
    player
        .paste("20 21 40")
        .sees("40 is already in row 1, column 1")
        .card_starts("40 38 39 » _");
    player
        .paste(&format!("{RISING} 34 35"))
        .sees("26 numbers")
        .card_starts("40 38 39 » _");
    player
        .paste("q r c")
        .sees("Nothing pasted")
        .paste(&"1 ".repeat(600_000))
        .sees("1 MiB");
    player
        .paste(RISING)
        .sees("24 of 24")
        .keys("u")
        .card_starts("40 38 39 »");
}

#[test]
fn random_fills_only_the_empty_cells_and_clear_can_be_undone() {
    let mut player = Player::at_form();
    player
        .keys("40 39 r")
        .sees("24 of 24")
        .card_starts("40 39 »");
    let card = player.cells().replace('»', "");
    player.keys("c→\n").sees("0 of 24").keys("u");
    assert_eq!(player.cells().replace('»', ""), card);
}

#[test]
fn a_name_is_text_and_keeps_the_borders_straight() {
    let mut player = Player::at_form();
    player
        .keys("eq?r\n")
        .sees("q?r")
        .keys("e")
        .paste("山田\x1b[2J太郎山田太郎山田太郎山田太郎")
        .keys("\nr\nr\n")
        .sees("Press any key");
    let buffer = player.buffer();
    assert!(
        buffer
            .content
            .iter()
            .all(|cell| !cell.symbol().contains('\x1b'))
    );
    assert_eq!(
        [1, 26, 53, 78].map(|x| buffer[(x, 4)].symbol()),
        ["╭", "╮", "╭", "╮"]
    );
}

#[test]
fn switching_the_rules_keeps_both_cards() {
    let mut player = Player::at_form();
    player
        .keys("40 v\n")
        .card_starts("» _")
        .keys("7 7 ")
        .sees("7 is outside 16-30, the range of column");
    player
        .keys("v")
        .card_starts("40 »")
        .keys("vr\nr\n ")
        .sees("draw 1 of 75");
}

#[test]
fn every_key_but_those_that_work_everywhere_draws_one_ball() {
    let mut player = Player::at_table(&[34, 35, 36, 37, 38, 39, 10, 11, 12, 15]);
    player
        .sees("draw 0 of 31")
        .keys("r1\n\t←")
        .ctrl('x')
        .press(KeyCode::F(5))
        .sees("draw 7 of 31");
    player
        .paste("abc")
        .resize(100, 30)
        .keys("?\x1bq\x1b")
        .ctrl('z')
        .sees("draw 7 of 31");
    player
        .keys("\x1b")
        .sees("Carry on")
        .sees("1 Classic")
        .keys("\n")
        .sees("draw 7 of 31");
    player
        .keys("\x1b↓\n→\n")
        .sees("card 1 of 2")
        .keys("l")
        .sees("24 of 24");
}

#[test]
fn marks_stand_out_without_colour() {
    let mut player = Player::at_table(&[10, 11, 12]);
    player.app.cx.theme = Theme::new(false, false);
    let buffer = player.keys("  ").sees("0 » 0« 12").buffer();
    assert_eq!(
        [3, 9, 15].map(|x| buffer[(x, 5)].modifier),
        [
            Modifier::REVERSED,
            Modifier::REVERSED | Modifier::BOLD,
            Modifier::BOLD
        ]
    );
    assert!(
        buffer
            .content
            .iter()
            .all(|cell| (cell.fg, cell.bg) == Default::default())
    );
}

#[test]
fn the_result_takes_no_key_until_they_have_rested() {
    let mut player = Player::at_table(&[10, 14, 29, 33, 11]);
    player
        .keys("   ")
        .sees("needs 33")
        .keys(" ")
        .sees_win("Player 1", 4, "four corners");
    for key in ["\n", "q", "r", "n", "\x1b", "?"] {
        assert!(
            !player
                .wait(699)
                .keys(key)
                .sees("draw 4 of 31")
                .misses("rematch")
                .has_quit()
        );
    }
    assert_eq!(player.ctrl('z').flow, Flow::Suspend);
    player
        .wait(700)
        .sees("r rematch")
        .keys(" x")
        .sees("draw 4 of 31")
        .sees("r rematch");
    assert!(player.keys("q").has_quit());
    assert!(
        player
            .app
            .close()
            .ends_with("\nPlayer 1 wins after 4 draws: four corners\n")
    );
}

#[test]
fn a_win_lights_its_cells_and_the_balls_in_turn_and_is_still_within_a_second() {
    let mut player = Player::at_table(&[10, 11, 12, 13, 14]);
    player.app.cx.theme.motion = true;
    let green = player.app.cx.theme.won.fg.unwrap();
    let lit = |player: &Player| {
        let buffer = player.buffer();
        let cells = (0..5).filter(|cell| buffer[(3 + 5 * cell, 2)].fg == green);
        let balls = (0..5).filter(|ball| buffer[(10 + 13 * ball, 16)].symbol() == "█");
        [cells.count(), balls.count()]
    };
    player.keys("     ").wait(60);
    for count in 1..=5 {
        assert_eq!(lit(&player), [count; 2], "{}", player.screen());
        player.wait(125);
    }
    player.wait(300).sees_large("Player 1 wins!");
    assert_eq!((lit(&player), player.app.next_tick()), ([5; 2], None));
}

#[test]
fn a_comeback_is_told_only_from_long_odds() {
    Player::at_table(&[10, 14, 29, 33])
        .keys("    ")
        .misses("came back");
    // Player 2 has 17 or 36 to go for a long while.
    Player::at_table(&[40, 39, 38, 37, 21, 20, 19, 18, 35, 30, 10, 14, 29, 33])
        .keys(&" ".repeat(14))
        .sees("Player 1 came back from");
}

#[test]
fn each_way_says_how_it_is_played_and_every_footer_has_esc() {
    for (way, words) in [
        "Draw one ball after",
        "pick one of two balls",
        "Mark your own card",
        "call any number",
    ]
    .into_iter()
    .enumerate()
    {
        let mut player = Player::newcomer();
        player
            .keys(&(way + 1).to_string())
            .sees("Play now")
            .sees("Esc menu");
        player.keys("r").misses("Still free").sees("Esc menu");
        player.keys("f").sees(words).sees("Esc menu");
    }
    Player::newcomer()
        .keys("1f")
        .play_out()
        .sees("t record Esc menu");
    Player::at_night().keys("  ").sees("Esc menu");
}

#[test]
fn the_tally_runs_across_rematches_and_new_cards() {
    let mut player = Player::at_table(&[10, 14, 29, 33]);
    player
        .keys("    ")
        .wait(700)
        .keys("r")
        .sees("draw 0 of 31")
        .sees("[1-0]");
    player
        .keys("    ")
        .wait(700)
        .keys("n")
        .card_starts("»10 11")
        .sees("[2-0]")
        .keys("\n\n")
        .sees("draw 0 of 31");
}

#[test]
fn a_replay_that_runs_out_has_no_winner() {
    Player::at_table(&[10, 11])
        .keys("     ")
        .sees("draw 2 of")
        .sees_large("No winner");
}

#[test]
fn q_asks_only_if_something_would_be_lost() {
    assert!(Player::at_form().keys("q").has_quit());
    assert!(Player::at_table(&[10, 11]).keys("q").has_quit());
    assert!(Player::at_form().keys("10 cyq").has_quit());
    let mut player = Player::at_form();
    assert!(
        !player
            .keys("10 1\x1b\x1b7q")
            .sees("would be lost")
            .keys("\n")
            .has_quit()
    );
    assert!(
        player
            .keys("\x1b\x1b\n")
            .card_starts("10 »")
            .keys("q→\n")
            .has_quit()
    );
    assert!(
        Player::at_table(&[10, 11])
            .keys(" q")
            .sees("under way would be lost")
            .ctrl('c')
            .has_quit()
    );
}

#[test]
fn a_screen_too_small_says_so_and_keeps_the_game() {
    let mut player = Player::at_table(&[10, 11, 12]);
    assert!(
        !player
            .keys(" ")
            .resize(79, 24)
            .sees("needs 80x24, and this is 79x24")
            .keys(" q")
            .has_quit()
    );
    player.resize(80, 24).sees("draw 1 of 31");
}

#[test]
fn a_flourish_is_short_and_can_be_off() {
    let mut player = Player::at_table(&[10, 11, 12]);
    let still = player.keys(" ").wait(0).screen();
    assert_eq!(player.app.next_tick(), None);
    player.app.cx.theme.motion = true;
    assert_ne!(player.screen(), still);
    assert_eq!(player.wait(340).screen(), still);
    assert_eq!(player.app.next_tick(), None);
}

#[test]
fn the_odds_catch_up_however_many_balls_share_a_frame() {
    // Player 1's top row, with balls for the other card and for neither between.
    let balls = [10, 40, 11, 39, 35, 12, 38, 13, 14];
    let (mut eager, mut plain) = (Player::at_table(&balls), Player::at_table(&balls));
    for _game in 0..2 {
        // Two keys that come together share a frame.
        for keys in [" ", " ", "  ", "?\x1b", " ", "  ", " ", " "] {
            eager.keys(keys);
            // This one has a single frame for all the keys.
            for key in keys.chars() {
                plain
                    .app
                    .handle(Input::Keys(vec![Key::Plain(code_of(key))]));
            }
            plain.app.note_frame();
            assert_eq!(eager.screen(), plain.screen());
        }
        eager.app.note_frame();
        assert_eq!(eager.screen(), plain.screen());
        assert!(eager.table().round.as_ref().unwrap().is_won());
        eager.wait(1_000).keys("r\n");
        plain.wait(1_000).keys("r\n");
    }
}

#[test]
fn a_word_begins_the_players_name() {
    for (keys, name) in [
        ("Fred\n", "Fred"),
        ("Quinn\n", "Quinn"),
        ("ann\n", "ann"),
        ("equinn\n", "quinn"),
        ("10 Carl\n", "Carl"),
        ("10 Élodie\n", "Élodie"),
        ("vB7 Olga\n", "Olga"),
        ("vO'Neil\n", "O'Neil"),
    ] {
        let mut player = Player::at_form();
        assert!(
            !player
                .keys(keys)
                .sees(&format!("{name} e edit name"))
                .has_quit()
        );
    }
}

#[test]
fn f_deals_over_a_random_card_but_not_over_a_typed_one() {
    Player::at_form().keys("rf").sees("draw 0");
    Player::at_form()
        .paste(RISING)
        .keys("f\x1b")
        .card_starts("»10 11");
}
