//! The host's screen at a party, on the test's clock, with phones on loopback.

use std::time::{Duration, Instant};

use super::{Player, seed};
use crate::testing::phone::Phone;

const ON_PHONES: &str = "books = 0\n[[game]]\nprizes = 'line,house'";

impl Player {
    fn at_party(programme: &str) -> Self {
        let mut host = Self::at_night_of(programme, Some(seed(7)));
        host.keys("p\n").sees("Scan with");
        host
    }

    fn party_link(&self) -> String {
        let screen = self.screen();
        let mut words = screen.split_whitespace();
        words
            .find(|word| word.starts_with("http://"))
            .unwrap()
            .to_owned()
    }

    /// Serves the phones, with the clock standing still, until this one shows these `words`.
    #[track_caller]
    fn hosts(&mut self, phone: &mut Phone, words: &str) -> &mut Self {
        let began = Instant::now();
        while !phone.shows(words) {
            assert!(
                began.elapsed().as_secs() < 30,
                "no {words:?} in {}\n{}",
                phone.text(),
                self.screen()
            );
            self.app.tick();
            std::thread::sleep(Duration::from_millis(1));
        }
        self
    }

    fn guest(&mut self, name: &str, then: &str) -> Phone {
        let mut phone = Phone::open(&self.party_link(), None);
        self.hosts(&mut phone, "Your name");
        self.hosts(phone.submit(name), then);
        phone
    }

    /// Lets the timer draw until a ticket on the `phone` has a line, by the page's own marks.
    fn draws_to_a_line(&mut self, phone: &mut Phone) -> usize {
        for call in 1..=90 {
            self.wait(6_000).hosts(phone, &format!(" {call} of 90"));
            let marks = phone.html.split("aria-pressed=").skip(1);
            let marks = Vec::from_iter(marks.map(|after| after.starts_with("\"true")));
            if marks.chunks(5).any(|row| row == [true; 5]) {
                return call;
            }
        }
        panic!("no line in {}", phone.html)
    }
}

/// The timer is on, and has just completed a line for Ann. Gives the count of calls too.
fn at_a_line(programme: &str) -> (Player, Phone, usize) {
    let mut host = Player::at_party(programme);
    let mut ann = host.guest("Ann", "Eyes down");
    ann.tap("Mark for me");
    host.keys("a\n");
    let began = Instant::now();
    while !ann.listen().html.contains("no-help") {
        assert!(began.elapsed().as_secs() < 30, "{}", ann.html);
        host.app.tick();
    }
    let call = host.draws_to_a_line(&mut ann);
    (host, ann, call)
}

#[test]
fn the_home_screen_leads_to_a_party() {
    let mut host = Player::newcomer();
    host.keys("p")
        .sees("Invite guests to play on their phones?");
    host.keys("\n").sees("Scan with the phone's camera");
}

#[test]
fn on_the_timer_with_no_paper_the_game_runs_itself() {
    let (mut host, mut ann, call) = at_a_line(ON_PHONES);
    host.hosts(ann.tap("Bingo!"), "Bingo called by Ann");
    host.sees_all(&["Ann calls Bingo!", "Valid", "It is awarded in 5 s"]);
    host.wait(4_900).sees("It is awarded in 1 s");
    host.wait(100)
        .sees("Awarded one line to Ann")
        .hosts(&mut ann, "Ann won one line");
    host.wait(6_000)
        .hosts(&mut ann, &format!(" {} of 90", call + 1));
}

#[test]
fn a_tap_that_crossed_with_the_next_ball_is_in_time_and_the_host_may_turn_down_a_later_one() {
    let (mut host, mut ann, call) = at_a_line(ON_PHONES);
    host.wait(7_000).hosts(ann.tap("Bingo!"), "Bingo called");
    host.sees(&format!("Valid complete at call {call}"))
        .wait(5_000)
        .sees("Awarded");

    let (mut host, mut ann, call) = at_a_line(ON_PHONES);
    host.wait(9_000).hosts(ann.tap("Bingo!"), "Bingo called");
    host.misses("award it anyway").wait(2_000);
    host.sees_all(&["Late", "1 ball ago", "Enter award it anyway"])
        .keys("\x1b");
    host.hosts(&mut ann, "the host has not allowed it");
    host.wait(9_000)
        .hosts(&mut ann, &format!(" {} of 90", call + 2));
}

#[test]
fn with_paper_in_play_a_claim_stops_the_timer_until_enter_awards_it() {
    let (mut host, mut ann, call) = at_a_line("books = 5\n[[game]]");
    host.hosts(ann.tap("Bingo!"), "Waiting for the host");
    host.wait(60_000)
        .keys(" ")
        .sees("Ann calls Bingo!")
        .keys("\n");
    host.sees("Awarded one line to Ann")
        .wait(60_000)
        .sees(&format!("{call} of 90"));
}

#[test]
fn paper_and_phones_are_found_by_name_and_each_claim_tells_of_the_other() {
    let mut host =
        Player::at_party("series = 7\ntickets_per_phone = 1\nplayers = ['Lara', 'Ann']\n[[game]]");
    let mut clara = host.guest("Clara", "Eyes down");
    let _ann = host.guest("Ann", "Eyes down");
    let numbers = clara
        .buttons()
        .into_iter()
        .filter(|(text, _)| text.parse::<u8>().is_ok());
    let line = Vec::from_iter(numbers.take(5).map(|(text, _)| text)).join(" ");
    host.keys("\n").enters(&line).enters("4 26 36 53 82");

    host.types("clara\n")
        .sees("may be Lara or Clara")
        .keys("\x1b");
    host.types("Ann\n")
        .sees("Ann book 2 or Ann phone 2")
        .keys("\x1b");
    host.types("Ann phone 2\n")
        .sees("Ann (phone 2) calls")
        .keys("\x1b");
    host.types("Clara\n")
        .sees("Clara calls Bingo!")
        .keys("\x1b");
    host.keys("c001170\n")
        .sees("Complete on an earlier ball: Clara at call 5")
        .keys("\x1bu→\n");
    host.wait(3_000)
        .hosts(&mut clara, "9 of 90")
        .hosts(clara.tap("Bingo!"), "Bingo called");
    host.sees("Late").misses("earlier ball");
}

#[test]
fn a_claim_waits_for_the_prompt_that_the_host_is_typing_in() {
    let (mut host, mut ann, _) = at_a_line(ON_PHONES);
    host.keys("4").hosts(ann.tap("Bingo!"), "Bingo called");
    host.wait(60_000)
        .keys("5")
        .sees_all(&["Which 45", "Ann calls Bingo! The claim comes up"]);
    host.keys("\x1b").sees_all(&["Valid", "Enter award"]);
}

#[test]
fn the_host_gives_tickets_back_removes_a_guest_and_ends_the_party() {
    let mut host = Player::at_party(ON_PHONES);
    let mut lost = host.guest("Ann", "Eyes down");
    let mut bob = host.guest("Bob", "Eyes down");
    let tickets = lost.buttons();
    let mut found = host.guest("Ann", "That name is taken");
    host.hosts(found.tap("I am Ann"), "being asked");
    host.sees("Ann asks for their tickets back").keys("g\n");
    host.hosts(&mut found, "The host said no")
        .hosts(found.submit("Ann"), "is taken");
    host.hosts(found.tap("I am Ann"), "being asked")
        .keys("g→\n");
    host.hosts(&mut found, "Eyes down")
        .hosts(&mut lost, "on another phone");
    assert_eq!(found.buttons(), tickets);

    host.keys("x ")
        .sees("[x] Bob 127.0.0.1 (2 guests)")
        .keys(" ");
    host.keys("\t")
        .sees("Remove 2 of 2")
        .keys("\t\n")
        .sees("Take Bob out?")
        .keys("→\n");
    host.hosts(&mut bob, "taken you out").sees("1 guest");
    host.keys("d\n").hosts(bob.submit("Bob"), "closed the door");
    let link = host.party_link();
    host.keys("e→\n").hosts(&mut found, "The party is over");
    assert_ne!(
        host.keys("p\n").sees("Nobody has joined").party_link(),
        link
    );
}

#[test]
fn the_room_sees_the_code_until_the_first_ball_and_when_the_host_brings_it_back() {
    let mut host = Player::at_party(ON_PHONES);
    let (_ann, link) = (host.guest("Ann", "Eyes down"), host.party_link());
    let mut room = host.room();
    room.wait(100).sees_all(&[&link, "Ann"]);
    host.keys(" ");
    room.wait(100).misses(&link);
    host.keys("p");
    room.wait(100).sees(&link);
    for (width, height) in [(60, 18), (79, 23), (80, 24), (200, 60)] {
        host.resize(width, height).sees(&link);
    }
    let secret = link.rsplit('/').next().unwrap();
    assert!(
        !std::fs::read_to_string(host.saved())
            .unwrap()
            .contains(secret)
    );
}

#[test]
fn a_tv_only_watches_and_is_not_told_that_a_claim_is_late() {
    let mut host = Player::at_party(ON_PHONES);
    let link = host.party_link();
    host.sees(&format!("{link}/tv"));
    let mut ann = host.guest("Ann", "Eyes down");
    // Even with a guest's token a TV is no guest, and takes nobody's place.
    let mut tv = Phone::open(&format!("{link}/tv"), ann.token.as_deref());
    host.hosts(&mut tv, "1 guest Ann");
    tv.send(&serde_json::json!({ "tap": { "value": "join", "text": "Eve" } }));

    ann.tap("Mark for me");
    host.keys("a\n").hosts(&mut tv, "Next ball in 6");
    host.wait(2_000).hosts(&mut tv, "Next ball in 4");
    let call = host.draws_to_a_line(&mut ann);
    host.wait(6_000)
        .wait(3_000)
        .hosts(&mut tv, &format!(" {} of 90", call + 1));
    ann.tap("Bingo!");
    host.hosts(&mut tv, "Checking for one line").sees("Late");
    host.wait(5_000).hosts(&mut tv, "Ann won one line.");
    for secret in ["Late", "late ", "to go", "Eve"] {
        assert!(!tv.heard.contains(secret), "{secret}");
    }
    host.keys("p").sees("1 guest");
    assert!(!ann.listen().is_closed);
}
