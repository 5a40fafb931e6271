//! The slips of a host under pressure, none of which may cost anyone a prize.
//!
//! In series 7, the top rows of books 1 and 3's first tickets are 4 26 36 53 82 and 1 22 51 60 72.

use super::*;
use crate::hall::report::Format;

const BOUGHT: &str = r#"
books = 0
[[game]]
rules = 75
prizes = "corners"
worth = "$1,000"
within = 5
consolation = "$50"
"#;

#[test]
fn an_award_by_eye_asks_first_and_is_refused_while_too_few_balls_are_out() {
    for keys in ["c\n", "e\n"] {
        let mut host = Player::at_night_of(BOUGHT, None);
        host.enters("1 15 61")
            .keys(keys)
            .sees("Corners takes at least 4 balls, so nobody has it after 3");
        host.keys("\x1b")
            .enters("75")
            .keys(keys)
            .sees("Award corners by eye?");
        host.keys("\n").sees("Playing for corners");
        assert!(!host.report(Format::Text).contains("Winner"));
        host.keys(keys)
            .keys("→\n")
            .reports(Format::Text, "Winner: corners, checked by eye, at call 4");
    }
}

#[test]
fn the_same_numbers_read_back_again_win_only_if_the_host_says_that_it_is_another_card() {
    let mut host = Player::at_night_of(BOUGHT, None);
    let winners = |host: &mut Player| host.report(Format::Text).matches("Winner").count();
    host.enters("1 15 61 2 75").keys("c1 15 61 75 \n");
    host.keys("c75 61 15 1 \n").sees("Is this another card");
    assert_eq!(winners(host.keys("\n")), 1);
    assert_eq!(winners(host.keys("c75 61 15 1 \n→\n")), 2);
    assert_eq!(winners(host.keys("c2 15 61 75 \n")), 3);
}

#[test]
fn one_card_is_asked_about_however_it_is_checked_the_second_time() {
    let [by_id, read_back, with_one_more] =
        ["c001170\n\n", "e4 26 36 53 82 \n", "e9 4 26 36 53 82 \n"];
    for (first, second) in [
        (by_id, read_back),
        (read_back, by_id),
        (read_back, with_one_more),
        (with_one_more, read_back),
    ] {
        let mut host = Player::at_night_of("series = 7\n[[game]]\nprizes = 'line,house'", None);
        host.enters("9 4 26 36 53 82")
            .keys(first)
            .keys(second)
            .sees("Another card?");
        assert_eq!(host.report(Format::Text).matches("Winner").count(), 1);
    }
}

#[test]
fn numbers_read_back_after_their_ball_are_late_as_a_printed_ticket_is() {
    const TOLD: [&str; 5] = [
        "Jackpot gone",
        "Late",
        "complete at call 5 (ball 82), 1 ball ago",
        "if awarded, it wins the jackpot",
        "award it anyway",
    ];
    for claim in ["c001170\n", "e4 26 36 53 82 "] {
        let programme = "series = 7\n[[game]]\nprizes = 'line'\nworth = '$1,000'\nwithin = 5\nconsolation = '$50'";
        let mut host = Player::at_night_of(programme, None);
        host.enters("4 26 36 53 82 9")
            .keys(claim)
            .sees_all(&TOLD)
            .misses("$1,000");
        host.room().misses("Late").misses("if awarded");
    }
}

#[test]
fn a_forgotten_ball_is_put_in_its_place_and_a_timely_claim_is_valid() {
    let mut host = Player::at_night_of("series = 7\n[[game]]", None);
    host.enters("4 36 9 53 82")
        .keys("f↑→\t26\t36\n")
        .sees("Inserted 26 before 36.");
    host.keys("f↑←\t9\n").sees("Removed 9.");
    host.keys("c001170\n")
        .sees("Valid complete at call 5 (ball 82)");
    assert_eq!(
        crate::formats::balls::calls(&host.report(Format::Text), HallRules::Ninety),
        Ok(vec![4, 26, 36, 53, 82])
    );
}

#[test]
fn a_fix_first_names_each_award_that_it_would_change() {
    let programme = "series = 7\nplayers = ['Ann']\n[[game]]\nprizes = 'line'\nworth = '$1,000'\nwithin = 5\nconsolation = '$50'";
    let mut host = Player::at_night_of(programme, None);
    host.enters("4 26 36 53 82").keys("c001170\n\n");
    host.keys("f↑←\t26\n")
        .sees("Removing 26 also undoes the win of one line, Ann (001-1-70).")
        .keys("\x1b");
    host.keys("f↑→\t9\t4\n")
        .sees_all(&[
            "Inserting 9 also changes the win of one line, Ann",
            "from $1,000 to $50.",
        ])
        .reports(Format::Text, "at call 5, worth $1,000");
    host.keys("→\n")
        .reports(Format::Text, "at call 6, worth $50");

    // The ticket has 73 too, so 53 becomes its fifth number.
    let mut host = Player::at_night_of("series = 7\n[[game]]\nprizes = 'early-5'", None);
    host.enters("4 26 36 53 82").keys("c001170\n\n");
    host.keys("f↑→\t73\t4\n")
        .sees("Inserting 73 also makes a late claim of the win");
}

#[test]
fn esc_too_many_times_loses_no_ball_and_only_a_yes_leaves_a_game_under_way() {
    let mut host = Player::at_night_of(BOUGHT, None);
    host.keys("\x1b").sees("Leave the hall?");
    host.enters("1").keys("c\x1b\x1b").sees("Leave the hall?");
    host.enters("15").keys("\x1b\x1b\x1b\x1b").enters("61");
    host.reports(Format::Text, "Calls: 1 15 61");
    host.keys("\x1b→\n")
        .misses("3 of 75")
        .misses("Leave the hall?");
    Player::at_hall().keys("\x1b").misses("0 of 90");
}

#[test]
fn a_claim_tells_the_host_alone_of_a_ticket_that_completed_on_an_earlier_ball() {
    let mut host =
        Player::at_night_of("series = 7\nplayers = ['Ann', 'Bob', 'Cy']\n[[game]]", None);
    host.enters("1 22 51 60 72 4 26 36 53 82")
        .keys("c001170\n")
        .sees("Valid")
        .sees("Complete on an earlier ball: Cy (003-1-10) at call 5.");
    host.room().sees("Valid").misses("Cy");
    host.keys("c003110\n").sees("Late").misses("earlier ball");
    host.keys("\x1be4 26 36 53 82 ")
        .sees_all(&["Valid", "earlier ball: Cy (003-1-10) at call 5."]);
    host.room().misses("Cy");
    host.keys("\x1be\n→\n")
        .sees_all(&["checked by eye", "earlier ball: Cy"]);

    // Book 3 came into play with its line already complete.
    let mut host = Player::at_night_of("series = 7\nbooks = 2\n[[game]]", None);
    host.enters("1 22 51 60 72")
        .keys("l3\n")
        .enters("4 26 36 53 82");
    host.keys("c001170\n").sees("Valid").misses("earlier ball");
}

#[test]
fn the_page_of_tickets_goes_by_the_players_names() {
    let mut host = Player::at_night_of("series = 7\nplayers = ['Ann', 'Bob']\n[[game]]", None);
    host.enters("4 26 36 53")
        .keys("\t")
        .sees_all(&["Ann 001-1-70 · 1 to go", "Ann 001-1-70 needs 82"]);
    host.enters("82").sees("BINGO! One line: Ann");
    host.keys("cann\n").sees("Which of Ann's tickets");
}
