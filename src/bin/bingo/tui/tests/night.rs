//! A night, on the host's screen and on the room's.

use super::*;

/// The top row of book 1's first ticket in game 1.
const A_LINE: &str = "4\n26\n36\n53\n82\n";

#[test]
fn the_room_follows_a_night_from_its_welcome_to_its_results() {
    let mut host = Player::at_night();
    let mut room = host.room();
    host.sees_all(&[
        "Game 1 of 3",
        "Village Hall · books 1-60",
        "Playing for one line (£10)",
    ])
    .misses("Auto-call");
    room.sees("Welcome to 3 games");

    host.keys("l1-57, 60\n")
        .sees("books 1-57, 60")
        .keys(A_LINE)
        .keys("\t")
        .sees("BINGO!");
    room.wait(50)
        .sees_all(&["5 of 90", "Last calls 82 53", "one line (£10)"])
        .misses("001-1")
        .misses("BINGO!");
    host.keys("c001170\n");
    room.wait(50)
        .sees_all(&["Ticket 000007-001-1-70", "Valid for one line (£10)"]);
    host.keys("\n@Ann\n");
    room.wait(50)
        .sees("One line: Ann (book 1)")
        .misses("Ticket");

    host.keys("\tn")
        .sees("still has prizes to win")
        .keys("→\n")
        .sees("Game 2 of 3");
    host.keys("c001170\n")
        .sees("This is game 1's page")
        .keys("\x1b →\n")
        .keys(&" ".repeat(14))
        .keys("e\n→\n")
        .keys("n\n")
        .sees("n starts game 3");
    room.wait(50)
        .sees_all(&["Back at 19:45", "kite (A hamper)", "Game 2 · Full house"]);
    host.keys(" ")
        .sees("n starts game 3")
        .keys("n\n")
        .sees("0 of 75");
    host.keys("n")
        .sees("has not begun")
        .keys("→\n")
        .sees("That was the last game");
    room.wait(50)
        .keys("\x1b n")
        .sees_all(&["Thank you", "Game 1 · One line (£10) · Ann (book 1)"]);
    assert!(host.app.close().contains("--report"));
}

#[test]
fn a_doubled_n_does_not_skip_the_interval() {
    let mut host = Player::at_night();
    host.keys("j2\n").keys(&" ".repeat(15)).keys("e\n→\n");
    host.is_unhurried = false;
    host.wait(2_000)
        .keys("n\n\n")
        .wait(500)
        .sees("n starts game 3");
}

#[test]
fn a_game_can_be_gone_back_to_replayed_and_given_other_prizes() {
    let mut host = Player::at_night();
    host.keys("  $")
        .sees("only a worth can change")
        .keys("\x1b");
    host.keys("n→\nj")
        .sees("Game 1: unfinished")
        .keys("\n")
        .sees("2 of 90");
    host.keys("j\t→\n")
        .sees("0 of 90")
        .keys("$house\n")
        .sees("3 values for 1 prize");
    host.ctrl('u')
        .keys("£99\n")
        .sees("Playing for full house (£99)");
}

#[test]
fn an_edit_is_taken_up_at_the_next_key_or_refused_on_screen() {
    let mut host = Player::at_night();
    let file = host.folder.path().join("night.toml");
    std::fs::write(&file, NIGHT.replace("£10", "£15")).unwrap();
    host.keys(" ").sees("one line (£15)");
    std::fs::write(&file, NIGHT.replace("= 7\n", "= 8\n")).unwrap();
    host.keys(" ")
        .sees_all(&["2 of 90", "The edit is refused", "game 1 has begun"]);
}

#[test]
fn each_winner_of_a_shared_prize_is_asked_for_in_turn() {
    let mut host = Player::at_hall();
    host.keys("@")
        .sees("no winner to name")
        .keys("\x1b")
        .keys("     e\n→\ne\n→\n@Ann\nBob\n")
        .sees("One line, shared by 2: Ann, Bob");
    host.keys("@Rob\n").sees("One line, shared by 2: Ann, Rob");
}

#[test]
fn a_clicker_draws_on_the_board_and_the_caller_can_look_back() {
    let mut host = Player::at_hall();
    host.press(KeyCode::PageDown)
        .press(KeyCode::PageDown)
        .sees("1 of 90");
    host.wait(2_000)
        .keys("→")
        .sees("2 of 90")
        .keys("r\n")
        .sees("Again: Valentine's Day, 14.");
    host.keys("\t")
        .wait(2_000)
        .keys("→")
        .sees("2 of 90")
        .keys("v")
        .sees("1-2 68 14");
}

#[test]
fn the_room_may_open_first_and_follows_a_single_game_too() {
    let first = Player::with_start(TempDir::new().unwrap(), Start::default());
    let mut room = first.room();
    room.sees("Waiting for the hall");
    assert_eq!(std::fs::read_dir(first.folder.path()).unwrap().count(), 0);
    let flags = HallFlags {
        seed: Some(seed(7)),
        ..HallFlags::default()
    };
    let mut host = Player::in_folder(first.folder, Start::default(), flags);
    host.keys(" h\n");
    room.wait(50).sees_all(&["Ball 68", "1 of 90"]);
    host.keys("n→\n\n");
    room.wait(50).sees("0 of 90");
}

#[test]
fn an_automatic_ball_takes_old_news_off_the_prizes() {
    Player::at_night()
        .keys(" a\nr\n")
        .sees("Again:")
        .wait(6_000)
        .sees("2 of 90")
        .misses("Again:")
        .sees("one line (£10)");
}

#[test]
fn a_rehearsal_opened_without_its_seed_asks_whether_to_start_for_real() {
    for mut host in [Player::at_hall(), Player::at_night()] {
        host.keys("  ");
        let night = Some(host.folder.path().join("night.toml")).filter(|file| file.exists());
        let reopened = |Player { app, folder, .. }| {
            drop(app);
            Player::in_folder(
                folder,
                Start::default(),
                HallFlags {
                    night: night.clone(),
                    ..HallFlags::default()
                },
            )
        };
        let mut host = reopened(host);
        host.sees("Start for real?")
            .keys("\n")
            .sees_all(&["REHEARSAL", " 2 of 90"]);
        let mut host = reopened(host);
        host.keys("→\n").misses("REHEARSAL").sees(" 0 of 90");
        reopened(host).misses("for real");
    }
}

#[test]
fn an_edit_closes_a_box_that_it_outdates_and_drops_the_key_that_was_meant_for_it() {
    let edited = NIGHT.replace(r#"worth = ["£10", "£20", "£50"]"#, "rules = 75");
    // A claim, the prompt for one, a book's tickets, a ball, the prizes, and a question.
    for (opening, title, key) in [
        ("c001170\n", "Ticket 000007-001-1-70", "c"),
        ("c001170", "╭ Claim", "\n"),
        ("c1\n", "Which of the book's", "\n"),
        ("88", "Ball or ticket", "\n"),
        ("$", "╭ Prizes", "\n"),
        ("n", "Skip it?", "→"),
    ] {
        let mut host = Player::at_night();
        host.keys(opening).sees(title);
        std::fs::write(host.folder.path().join("night.toml"), &edited).unwrap();
        host.keys(key)
            .misses(title)
            .sees_all(&["out of date", "Game 1 of 3", "0 of 75"]);
    }
}

#[test]
fn an_edit_to_another_game_keeps_the_numbers_that_are_being_read_back() {
    let mut host = Player::at_night();
    host.keys(A_LINE).keys("e4 26 ");
    let edited = NIGHT.replace("A hamper", "A ham");
    std::fs::write(host.folder.path().join("night.toml"), edited).unwrap();
    host.keys("36").sees("4✓ 26✓ 36✓");
}

#[test]
fn a_ticket_that_tied_gets_its_share_after_the_next_ball() {
    let mut host = Player::at_night();
    let mut room = host.room();
    host.keys(A_LINE)
        .keys("e\n→\n9\nc001170\n")
        .sees_all(&["Tied complete at call 5 (ball 82)", "Enter give its share"]);
    room.wait(50)
        .sees("Tied for one line (£10)")
        .misses("Incomplete");
    host.keys("\n")
        .sees("shared by 2, £5 each")
        .misses("until the next ball");
    host.keys("c001267\n")
        .sees("Closed won at call 5")
        .misses("Tied");
}

#[test]
fn numbers_that_tied_get_their_share_once_the_host_chooses_that_prize() {
    let mut host = Player::at_night();
    host.keys(A_LINE)
        .keys("e\n→\n9\ne4 26 36 53 9 ")
        .misses("tied");
    host.keys("⌫82 ").sees("These numbers tied for one line");
    host.keys("↑")
        .sees("Tied: complete at call 5")
        .keys("\n")
        .sees("shared by 2, £5 each");
}

#[test]
fn a_worth_and_a_consolation_are_put_right_after_the_prize_is_won() {
    let programme =
        "series = 7\n[[game]]\nprizes = 'line'\nworth = '£500'\nwithin = 5\nconsolation = '£100'";
    let mut host = Player::at_night_of(programme, None);
    host.keys("9\n")
        .keys(A_LINE)
        .keys("c001170\n\nn\n")
        .sees("That was the last game");
    host.keys("$")
        .ctrl('u')
        .keys("£50\t")
        .ctrl('u')
        .keys("£10\n")
        .sees("now: one line (£50 within 5 calls, then £10)");
    let (report, _) =
        crate::hall::report::read(&host.saved(), crate::hall::report::Format::Text).unwrap();
    let told = "from £500 within 5 calls, then £100 to £50 within 5 calls, then £10 at call 6\n\
        Winner: one line, ticket 000007-001-1-70, at call 6, worth £10\n";
    assert!(report.contains(told), "{report}");
}

#[test]
fn the_prompt_for_books_shows_how_it_reads_a_lone_number() {
    let mut host = Player::at_night();
    host.keys("l18")
        .sees("In play: book 18 alone. For 18 books, type 1-18.");
    host.ctrl('u')
        .keys("1-18\t25")
        .sees("In play: 19 books, 1-18, 25.");
}
