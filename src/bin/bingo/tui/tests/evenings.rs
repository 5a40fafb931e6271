//! Four kinds of evening, each as its host would run it.
//!
//! In series 7, the top rows of books 1 and 3's first tickets are 4 26 36 53 82 and 1 22 51 60 72.

use super::*;
use crate::hall::report::{self, Format};

const VILLAGE: &str = r#"
series = 7
books = 5
[[game]]
prizes = "line,house"
worth = ["£5", "£20"]
[[game]]
"#;

const BOUGHT: &str = r#"
books = 0
[[game]]
name = "Early bird"
rules = 75
prizes = "corners"
worth = "$500"
within = 5
consolation = "$50"
"#;

const PARTY: &str = r#"
series = 7
tickets_per_book = 1
players = ["Asha", "Ashok", "Quinn?", "2 Pac Rao"]
[[game]]
prizes = "tambola"
worth = ["₹50", "₹100", "₹100", "₹100", "₹50", "₹500"]
[[game]]
prizes = "house"
"#;

impl Player {
    pub(super) fn enters(&mut self, balls: &str) -> &mut Self {
        self.keys(&format!("{}\n", balls.replace(' ', "\n")))
    }

    pub(super) fn report(&self, format: Format) -> String {
        report::read(&self.saved(), format).unwrap().0
    }

    #[track_caller]
    pub(super) fn reports(&mut self, format: Format, text: &str) -> &mut Self {
        assert!(
            words(&self.report(format)).contains(&words(text)),
            "no {text:?} in {}",
            self.report(format)
        );
        self
    }

    pub(super) fn reopened(self, new: bool) -> Self {
        let Self { app, folder, .. } = self;
        drop(app);
        let flags = HallFlags {
            night: Some(folder.path().join("night.toml")),
            new,
            ..HallFlags::default()
        };
        Self::in_folder(folder, Start::default(), flags)
    }
}

#[test]
fn a_shared_prize_says_so_on_both_screens_and_in_every_report() {
    let mut host = Player::at_night_of(VILLAGE, None);
    host.enters("4 26 36 53 82")
        .keys("c001170\n\n")
        .misses("shared by")
        .keys("e\n→\n")
        .sees("shared by 2");
    host.room()
        .sees("One line, shared by 2, £2.50 each: book 1");
    host.reports(Format::Text, "at call 5, worth £5, shared by 2\nWinner: one line, checked by eye, at call 5, worth £5, shared by 2");
    host.reports(Format::Json, "shared_by : 2")
        .reports(Format::Csv, "one line,£5,,,,5,5,4 26 36 53 82,,2,");
    host.keys("n→\nn→\n")
        .sees("One line (£5), shared by 2, £2.50 each · book 1");
    host.keys("j1\nx→\n")
        .reports(Format::Text, "checked by eye, at call 5, worth £5\nWinner");
    assert!(!host.report(Format::Text).contains("shared"));
}

#[test]
fn a_mistyped_ball_is_corrected_in_place_and_an_award_on_it_is_named_first() {
    let mut host = Player::at_night_of(VILLAGE, None);
    host.enters("4 62 36 53 82 9 62")
        .sees("press Esc and f")
        .keys("\x1bf61\n")
        .sees("61 has not been called");
    host.keys("62\t9\n")
        .sees("9 was already called")
        .keys("26\n")
        .sees("Corrected 62 to 26.");
    host.keys("c001170\n").sees("complete at call 5").keys("\n");
    host.keys("f9\t90\n")
        .sees("Corrected 9 to 90.")
        .keys("f53\t35\n")
        .sees("undoes the win of one line, 001-1-70");
    host.keys("\n").reports(
        Format::Text,
        "Calls: 4 26 36 53 82 90 Corrected: 62 to 26 at call 2",
    );
    host.keys("f53\t35\n→\n")
        .sees("which withdraws an award of one line");
    host.reports(
        Format::Text,
        "Corrected: 53 to 35 at call 4 Withdrawn: one line",
    );
    host.reports(
        Format::Json,
        "kind : corrected , was : 62, ball : 26, call : 2",
    );
    assert_eq!(
        crate::formats::balls::calls(&host.report(Format::Text), HallRules::Ninety),
        Ok(vec![4, 26, 36, 35, 82, 90])
    );
    Player::at_hall()
        .keys(" f68\t1\n")
        .sees("The program drew 68");
}

#[test]
fn a_books_number_offers_its_tickets() {
    let mut host = Player::at_night_of(VILLAGE, None);
    host.enters("7 10 38 40 73")
        .keys("c9\n")
        .sees("Book 9 was not sold")
        .keys("1\n");
    host.sees("› Ticket 1 001-1-70 complete for one line")
        .sees("Ticket 6 001-6-55 5 to go");
    host.keys("→\n")
        .sees("Ticket 000007-001-2-67")
        .keys("c1\n1\n")
        .sees("One line Valid");
}

#[test]
fn a_finished_night_says_when_it_ended_and_a_new_one_that_the_old_books_still_claim() {
    let mut host = Player::at_night_of(VILLAGE, None);
    host.enters("4").keys("n→\nn→\n");
    let mut host = host.reopened(false);
    host.resize(200, 40)
        .sees("This night ended on Friday 6 March 2026 at 19:30")
        .sees("night.toml -o next.toml");
    host.reopened(true).sees("the old books will still claim");
}

#[test]
fn a_bought_ticket_is_checked_by_its_numbers_with_the_board_in_sight() {
    let mut host = Player::at_night_of(BOUGHT, None);
    host.sees_all(&["Early bird", "Jackpot: 5 calls left", "bought tickets"])
        .keys("l")
        .sees("no books to put in play")
        .keys("\x1b");
    host.enters("1 15 61 75 30")
        .room()
        .sees("Early bird Jackpot: on this ball");
    host.keys("c1 15\nO6")
        .sees("1✓ 15✓ O6")
        .keys("⌫⌫6")
        .sees("1✓ 15✓ 6✗")
        .sees("1 NOT called")
        .keys("⌫O61 ")
        .sees("3 numbers so far, all called.");
    host.sees("62 63 64")
        .room()
        .sees("Checking a claim")
        .sees("1✓ 15✓ 61✓");
    host.keys("\n")
        .sees("takes at least 4 numbers")
        .keys("74 \n")
        .sees("74✗")
        .keys("⌫5 30")
        .sees("»30«")
        .sees("Valid: complete at call 5 (ball 30)");
    host.keys("\n\n").sees("Awarded").room().misses("Checking");
    host.reports(Format::Text, "Name: Early bird")
        .reports(Format::Text, "at call 5, worth $500");
    Player::new(Start::default(), HallFlags::default())
        .enters("4")
        .keys("c\n4")
        .sees("»4«")
        .sees("81 82 83");
}

#[test]
fn a_jackpot_is_worth_what_the_completing_call_makes_it_even_after_a_take_back() {
    let mut host = Player::at_night_of(BOUGHT, None);
    host.enters("1 15 61 2 3 75")
        .sees("Jackpot gone")
        .sees("Playing for corners ($50)");
    host.keys("c1 15 61 75 \n")
        .reports(Format::Text, "at call 6, worth $50\n");
    host.reports(Format::Csv, "corners,$50,")
        .reports(Format::Json, "worth : $50 , winners");
    host.keys("u→\nu→\n")
        .resize(100, 24)
        .sees("Jackpot: 1 call left")
        .enters("75 9")
        .keys("c1 15 61 75 \n");
    host.reports(
        Format::Text,
        "Winner: corners, checked by numbers, at call 6, late from call 5, worth $500",
    );
    host.keys("u→\n").reports(
        Format::Text,
        "Winner: corners, checked by numbers, at call 5, worth $500",
    );
}

#[test]
fn guests_claim_by_name_and_only_their_one_ticket_is_in_play() {
    let mut host = Player::at_night_of(PARTY, None);
    host.sees_all(&[
        "Early five (₹50)",
        "Bottom line (₹100)",
        "Corners (₹50)",
        "Full house (₹500)",
    ]);
    // This is the middle row of book 1's second ticket.
    host.enters("8 17 27 42 54")
        .keys("c001267\n")
        .sees("each book has just 1 ticket")
        .keys("\x1b\t");
    host.misses("BINGO!")
        .misses("001-2")
        .sees("003-1-10")
        .keys("\t");
    host.enters("1 22 51 60 72")
        .keys("cash\n")
        .sees("may be Asha book 1 or Ashok book 2");
    host.ctrl('u')
        .keys("Zed\n")
        .sees("Nobody is called")
        .ctrl('u')
        .keys("quinn?\n")
        .sees("003-1-10 · Quinn?");
    host.keys("\n\n")
        .room()
        .sees("Early five: Quinn?")
        .sees("Top line: Quinn?");
    host.reports(
        Format::Text,
        "top line, ticket 000007-003-1-10, at call 10, worth ₹100, won by Quinn?",
    );
}

#[test]
fn any_winner_is_renamed_from_the_results_and_the_name_follows_the_book() {
    let mut host = Player::at_night_of(VILLAGE, None);
    host.enters("4 26 36 53 82")
        .keys("c1\n\n\nn→\n")
        .enters("5 6 7 8 9")
        .keys("e\n→\nn→\n");
    host.keys("@\t←\t")
        .sees("with ticket 000007-001-1-70")
        .keys("Ann\n")
        .sees("Ann (book 1)");
    host.keys("j1\n")
        .enters("7 10 38 40 73 11 29 49 65 76")
        .keys("c1\n\n\n")
        .sees("Awarded full house to Ann");
    host.keys("j2\n@\t←\tAnna\n");
    assert_eq!(
        host.reopened(false)
            .report(Format::Text)
            .matches("won by Anna\n")
            .count(),
        2
    );
}

#[test]
fn only_the_host_sees_who_else_completed_and_the_room_is_not_told_that_a_claim_is_late() {
    let mut host = Player::at_night_of(
        "series = 7\nplayers = ['Ada', 'Bert', 'Cy']\n[[game]]\nprizes = 'early-1,house'",
        None,
    );
    host.enters("4 90")
        .keys("c001170\n")
        .sees("Late")
        .sees("Also complete on that ball: Bert (002-")
        .sees("Cy (003-");
    host.room()
        .sees("Checking for")
        .misses("Late")
        .misses("Bert")
        .misses("ago");
    host.keys("\n")
        .sees("Also complete on that ball: Bert")
        .room()
        .misses("Bert");
}

#[test]
fn auto_calling_waits_for_the_first_ball_of_each_game_of_a_night() {
    let Player { app, folder, .. } = Player::at_night();
    drop(app);
    let flags = HallFlags {
        night: Some(folder.path().join("night.toml")),
        ..HallFlags::default()
    };
    let opened = crate::hall::open(folder.path().join("hall.jsonl"), &flags).unwrap();
    let hall = Some(HallStart {
        calls_by_itself: true,
        ..opened.into()
    });
    let mut host = Player::with_start(
        folder,
        Start {
            hall,
            ..Start::default()
        },
    );
    host.wait(60_000)
        .sees("0 of 90")
        .keys(" ")
        .wait(12_000)
        .sees("3 of 90");
    host.keys("n→\n")
        .sees("The calling starts with the first ball. Game 2.")
        .wait(60_000)
        .sees(" 0 of 90")
        .keys(" ")
        .wait(12_000)
        .sees(" 3 of 90");
}

#[test]
fn both_screens_name_the_pages_colour_if_the_host_asks() {
    let mut host = Player::at_night();
    host.misses("BLUE")
        .keys("k\n ")
        .sees("BLUE page")
        .room()
        .sees("BLUE page");
    host.keys("n→\n")
        .sees("ORANGE page")
        .keys("n→\n")
        .room()
        .sees("game 3, on the GREEN page, for kite");
}

#[test]
fn a_prize_stays_large_when_its_worth_does_not_fit() {
    let large_rows = |worth: &str| {
        let screen = Player::at_night_of(
            &format!("[[game]]\nprizes = 'house'\nworth = '{worth}'"),
            None,
        )
        .screen();
        Vec::from_iter(screen.lines().skip(18).take(3).map(str::to_owned))
    };
    assert_eq!(large_rows("A very large box of chocolates"), large_rows(""));
    assert!(large_rows("").concat().contains('█'));
}

#[test]
fn a_guest_answers_to_any_word_of_their_name_and_to_the_printed_one_after_a_rename() {
    let mut host = Player::at_night_of(PARTY, None);
    host.enters("4 26 36 53 82")
        .keys("c2 pac\n")
        .sees("004-1-77")
        .keys("crao\n")
        .sees("004-1-77");
    host.keys("casha\n\n\n@Usha\ncasha\n")
        .sees("001-1-70 · Usha")
        .keys("cush\n")
        .sees("001-1-70");
}

#[test]
fn a_jackpot_and_its_consolation_are_not_shared_with_each_other() {
    let mut host = Player::at_night_of(BOUGHT, None);
    host.enters("1 15 61 75 2 3")
        .keys("c3 15 61 75 ")
        .sees("› Corners ($50)")
        .keys("\n");
    host.keys("c1 15 61 75 ")
        .sees("Late: complete at call 4")
        .keys("\n")
        .misses("shared by");
    host.reports(Format::Text, "worth $50 Read back: 3 15 61 75 Winner: corners, checked by numbers, at call 6, late from call 4, worth $500 Read back");
}

#[test]
fn in_a_single_game_a_name_stays_with_its_own_ticket() {
    let mut host = Player::at_hall_for(HallRules::Ninety, "line");
    // The second five are the top row of the same strip's second ticket.
    host.enters("4 26 36 53 82 15 31 51 71 81")
        .keys("c001170\n\n")
        .wait(700)
        .keys("@Ann\n");
    host.keys("c001267\n\n").wait(700).keys("@Bob\n");
    host.reports(Format::Text, "won by Ann")
        .reports(Format::Text, "won by Bob");
}

#[test]
fn a_jackpot_stays_with_its_prize() {
    let mut host = Player::at_night_of(BOUGHT, None);
    host.keys("$\n").sees("Jackpot: 5 calls left");
    host.keys("$")
        .ctrl('u')
        .keys("line\n")
        .sees("Playing for")
        .misses("Jackpot");
}
