use super::*;

/// Completes the top line of 001-1-70.
const TOP_LINE: &str = "4\n26\n36\n53\n82\n";

#[test]
fn a_ball_shows_with_its_nickname_and_the_count() {
    let mut player = Player::at_hall();
    player
        .sees("REHEARSAL")
        .keys(" \n")
        .sees("14 · Valentine's Day")
        .sees("2 of 90")
        .sees("Last calls 14 68");
    player
        .keys("h\n")
        .misses("Valentine")
        .keys("u→\n")
        .sees("Took back 14")
        .keys(" ")
        .sees("Last calls 14 68");
    player
        .keys("68\n")
        .sees("68 was already called")
        .keys("91\n")
        .sees("91 is outside 1-90")
        .keys("5\n")
        .sees("3 of 90");
}

#[test]
fn auto_calling_counts_down_and_changes_pace() {
    let mut player = Player::at_hall();
    player
        .keys("a\n")
        .sees("Next ball in 6 s")
        .wait(5_899)
        .sees("Next ball in 1 s")
        .sees("0 of 90")
        .wait(1)
        .sees("1 of 90");
    player
        .keys("++")
        .wait(8_000)
        .sees("3 of 90")
        .keys("-")
        .sees("every 5 s")
        .keys("a\x1b")
        .wait(60_000)
        .sees("3 of 90");
    player
        .keys("a\n")
        .wait(1_000_000)
        .sees("90 of 90")
        .sees("paused")
        .keys(" ")
        .sees("All 90 balls are out");
}

#[test]
fn auto_calling_pauses_when_anything_else_opens() {
    for keys in ["c\x1b", "?\x1b", "\x1b\n", "4\x1b", "n\x1b", "l\x1b"] {
        Player::at_hall()
            .keys("a\n")
            .keys(keys)
            .wait(60_000)
            .sees("0 of 90")
            .sees("paused");
    }
    Player::at_hall()
        .keys("a\n")
        .resize(20, 5)
        .wait(60_000)
        .resize(80, 24)
        .sees("0 of 90");
}

#[test]
fn a_claim_is_judged_awarded_shared_and_closed() {
    let mut player = Player::at_hall();
    player
        .keys("c001171\n")
        .sees("mistyped")
        .keys("001 1 70\n")
        .sees("Incomplete missing 4 26 36 53 82")
        .keys("\n");
    player
        .keys("1\n22\n51\n60\n72\n")
        .keys(TOP_LINE)
        .misses("BINGO!");
    player
        .keys("c001170\n")
        .sees("One line Valid")
        .keys("\n")
        .sees("Awarded one line to 000007-001-1-70")
        .sees("Playing for two lines");
    player
        .keys("c001170\n")
        .sees("already won")
        .keys("c003110\n")
        .sees("Late complete at call 5")
        .keys("\n")
        .sees("Awarded one line");
    player
        .keys(" →\nc003110\n")
        .sees("One line Closed")
        .keys("1\x1b")
        .sees("One line, shared by 2: 001-1-70, 003-1-10");
    player
        .keys("u→\nu→\n")
        .sees("Took back 82, and with it the award of one line")
        .sees("One line: 003-1-10");
    player
        .keys("x")
        .sees("000007-003-1-10")
        .keys("→\n")
        .sees("Playing for one line")
        .keys("x")
        .sees("no award");
}

#[test]
fn a_prize_can_be_given_by_eye_up_to_the_end_of_the_game() {
    let mut player = Player::at_hall();
    player
        .keys("e")
        .sees("No ball has been called")
        .keys("\x1b")
        .keys(&"     e\n→\n".repeat(3))
        .sees("All the prizes are won");
    player
        .keys("n\n")
        .wait(400)
        .misses("under way")
        .keys("\n")
        .sees("hall-1.jsonl")
        .sees("0 of 90")
        .sees("series 7, strips 1-10")
        .misses("REHEARSAL");
}

#[test]
fn the_tickets_page_names_the_winner_and_w_awards_it() {
    let mut player = Player::at_hall();
    player
        .keys("\t→→")
        .sees("003-1-10")
        .keys(&TOP_LINE[..11])
        .sees("001-1-70 needs 82, one line");
    player
        .keys("82\n")
        .sees("BINGO! One line: 001-1-70")
        .sees("001-1-70 · BINGO!")
        .keys("w→\n")
        .sees("Awarded one line");
    player
        .keys("a→\n")
        .wait(1_000_000)
        .sees("BINGO! Two lines")
        .misses("90 of 90");
}

#[test]
fn latecomers_join_mid_game() {
    let mut player = Player::at_hall();
    let late = bingo::TicketId::new(seed(7), 11, 1).unwrap().short();
    player
        .keys(" c")
        .paste(&late)
        .keys("\n")
        .sees("not in play")
        .keys("\x1bl9\n")
        .sees("already in play")
        .keys("⌫11, 14\n")
        .sees("strips 1-11, 14");
    player
        .keys("c")
        .paste(&late)
        .keys("\n")
        .sees("Incomplete")
        .keys("\x1b")
        .sees("1 of 90");
}

#[test]
fn a_new_game_asks_first_if_one_is_under_way() {
    let mut player = Player::at_hall();
    player
        .keys(" n")
        .sees("under way")
        .keys("\x1b")
        .sees("1 of 90");
    player
        .keys("n→\n8\t1-2\t\t→\n")
        .sees("series 8, strips 1-2")
        .sees("Early five")
        .sees("0 of 90");
}

#[test]
fn the_screen_says_while_saving_fails() {
    let mut player = Player::at_hall();
    let file = player.saved();
    std::fs::rename(&file, file.with_extension("away"))
        .and_then(|()| std::fs::create_dir(&file))
        .unwrap();
    player
        .keys(" ")
        .sees("NOT SAVED")
        .keys(" ")
        .wait(5_000)
        .sees("NOT SAVED")
        .sees("2 of 90")
        .keys("q")
        .sees("would be lost")
        .keys("\x1b");
    std::fs::remove_dir(&file).unwrap();
    assert!(
        player
            .wait(1_000)
            .misses("NOT SAVED")
            .keys("q\n")
            .has_quit()
    );
}

#[test]
fn digits_begin_a_ball_or_an_id_and_never_draw() {
    let mut player = Player::at_hall();
    player
        .keys("a\n4\n26\n36\n53\n82\n")
        .sees("Last calls 82 53 36 26 4")
        .sees("paused");
    player
        .keys("001170\n")
        .sees("Valid")
        .keys("003110\n")
        .sees("Incomplete")
        .keys("\x1b")
        .sees("Playing for one line");
}

#[test]
fn a_second_winner_by_eye_shares_the_prize() {
    Player::at_hall()
        .keys("     e\n→\ne\n→\n")
        .sees("One line, shared by 2")
        .sees("Playing for two lines");
}

#[test]
fn two_full_width_digits_are_a_ball_and_not_an_id() {
    Player::at_hall()
        .keys("２２\n")
        .sees("22 · Two little ducks");
}

#[test]
fn saving_is_tried_again_from_any_view_and_on_the_way_out() {
    let mends: [fn(&mut Player); 3] = [
        |player| assert!(!player.wait(1_000).has_quit()),
        |player| assert!(player.keys("q").has_quit()),
        |player| assert!(player.ctrl('c').app.close().contains("The game is saved")),
    ];
    for mend in mends {
        let mut player = Player::at_hall();
        let file = player.saved();
        std::fs::rename(&file, file.with_extension("away"))
            .and_then(|()| std::fs::create_dir(&file))
            .unwrap();
        player.keys("  \x1b→\n");
        std::fs::remove_dir(&file).unwrap();
        mend(&mut player);
        assert!(
            crate::hall::report::read(&file, crate::hall::report::Format::Text)
                .unwrap()
                .0
                .starts_with("Calls: 68 14\n")
        );
    }
}

#[test]
fn a_game_that_cannot_be_saved_is_left_in_the_terminal() {
    let mut player = Player::at_hall();
    let file = player.saved();
    std::fs::rename(&file, file.with_extension("away"))
        .and_then(|()| std::fs::create_dir(&file))
        .unwrap();
    let left = player.keys("  ").ctrl('c').app.close();
    assert!(
        left.contains("NOT SAVED") && left.contains("\nCalls: 68 14\n"),
        "{left}"
    );
}

#[test]
fn every_game_that_cannot_be_saved_is_left_in_the_terminal() {
    let mut player = Player::at_hall();
    let file = player.saved();
    std::fs::rename(&file, file.with_extension("away"))
        .and_then(|()| std::fs::create_dir(&file))
        .unwrap();
    let left = player.keys("     e\n→\nn→\n\n45\nq→\n").app.close();
    let expected = [
        "Calls: 68 14 37 45 42\nWinner: one line, checked by eye, at call 5\n",
        "Calls: 45\n",
    ];
    assert!(expected.iter().all(|game| left.contains(game)), "{left}");
}

#[test]
fn an_award_is_told_of_in_full_while_the_ticket_has_more_to_win() {
    let mut player = Player::at_hall();
    player
        .keys("n\n\t\t\t→\n")
        .keys(TOP_LINE)
        .keys("001170\n\n")
        .sees("Top line Valid");
    player.sees("Awarded early five to 000007-001-1-70. Others can share it until the next ball.");
}

#[test]
fn the_two_players_cannot_share_a_name() {
    Player::at_form()
        .keys("eAnn\nr\neANN\n")
        .sees("The other player is called");
}
