//! The rules of a party, with a real hall and its files but no socket.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use bingo::Seed;
use tempfile::TempDir;

use super::GuestAction;
use super::file::{self, PartyFile, SavedParty};
use super::rules::Party;
use super::views::GuestView;
use crate::formats::runs::Runs;
use crate::hall::events::GameEvent;
use crate::hall::flags::HallFlags;
use crate::hall::in_play::InPlay;
use crate::hall::nicknames::Nicknames;
use crate::hall::night::NightEvent;
use crate::hall::{self, Hall, report};
use crate::secret::Secret;
use crate::testing::half_past_seven;

const ONE_GAME: &str = "books = 0\n[[game]]\nprizes = 'line,house'";

struct Evening {
    hall: Hall,
    party: Party,
    now: Instant,
    flags: HallFlags,
    folder: TempDir,
}

impl Evening {
    fn new(programme: &str, seed: u64) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("night.toml"), programme).unwrap();
        let flags = HallFlags {
            night: Some(folder.path().join("night.toml")),
            seed: Seed::new(seed).ok(),
            ..HallFlags::default()
        };
        Self::open(folder, flags, Party::default(), Instant::now())
    }

    fn open(folder: TempDir, flags: HallFlags, party: Party, now: Instant) -> Self {
        let hall = hall::open(folder.path().join("night.jsonl"), &flags)
            .unwrap()
            .hall;
        let party = party.resumed(hall.state());
        Self {
            hall,
            party,
            now,
            flags,
            folder,
        }
    }

    /// Keeps nothing but what is in the files.
    fn killed(self) -> Self {
        let path = self.folder.path().join("party.json");
        let mut saved = SavedParty::new(Secret::short().unwrap(), self.party, half_past_seven());
        PartyFile::new(path.clone())
            .write(&mut saved, half_past_seven())
            .unwrap();
        drop(self.hall);
        let party = file::read(&path).unwrap().unwrap().party;
        Self::open(self.folder, self.flags, party, self.now)
    }

    fn follow(&mut self) {
        self.party.follow(&mut self.hall, self.now).unwrap();
    }

    fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
    }

    fn play(&mut self, event: GameEvent) {
        self.hall.play(&[event]).unwrap();
        self.follow();
    }

    /// Each ball is followed by a pause, so that no tap crosses with it.
    fn call(&mut self, balls: &[u8]) {
        for &ball in balls {
            self.play(GameEvent::Hand(ball));
            self.wait(6_000);
        }
    }

    fn tap(&mut self, token: &Secret, tap: GuestAction) {
        self.party.tap(token, tap, self.hall.state(), self.now);
        self.follow();
    }

    fn join(&mut self, name: &str) -> Secret {
        let token = Secret::long().unwrap();
        self.party.arrive(&token, [127, 0, 0, 1].into());
        self.tap(&token, GuestAction::Join(name.to_owned()));
        token
    }

    fn award_claims(&mut self) {
        for claim in self.party.claims(self.hall.game()) {
            self.play(claim.award());
        }
    }

    fn hand(&self, token: &Secret) -> GuestView {
        let guest = &self.party.guests[self.party.index_of(token).unwrap()];
        self.party.hand(guest, self.hall.state())
    }

    fn top_line(&self, token: &Secret) -> Vec<u8> {
        let ticket = self.hand(token).tickets[0];
        ticket
            .rows()
            .next()
            .unwrap()
            .iter()
            .copied()
            .filter(|&number| number != 0)
            .collect()
    }

    fn page(&self, token: &Secret) -> String {
        let state = self.hall.state();
        let board = self.party.board(state, &Nicknames::default(), false);
        let common = crate::web::party::common(&board);
        crate::web::party::page(&board, &common, &self.party.view_for(token, state)).0
    }

    #[track_caller]
    fn sees(&self, token: &Secret, words: &str) {
        assert!(
            self.page(token).contains(words),
            "no {words:?} in {}",
            self.page(token)
        );
    }
}

#[test]
fn a_name_must_be_free_and_seen_and_is_only_text() {
    let mut evening = Evening::new("players = ['Paula']\n[[game]]", 1);
    let ann = evening.join("<b>Ann");
    evening.sees(&ann, "&lt;b&gt;Ann");
    for (name, refusal) in [
        (" <B>a nn", "That name is taken"),
        ("<b>Ann\u{e0100}", "That name is taken"),
        ("<b>A\u{180b}nn", "That name is taken"),
        ("<b>Ann\u{17b4}", "That name is taken"),
        ("\u{200b}", "cannot be seen"),
        (&"x".repeat(41), "too long"),
    ] {
        let stranger = evening.join(name);
        evening.sees(&stranger, refusal);
    }
    assert_eq!(evening.party.guests().len(), 1);
}

#[test]
fn the_door_closes_and_the_two_hundred_and_first_is_told_so() {
    let mut evening = Evening::new(ONE_GAME, 1);
    for number in 0..200 {
        let token = Secret::long().unwrap();
        evening.party.tap(
            &token,
            GuestAction::Join(format!("Guest {number}")),
            evening.hall.state(),
            evening.now,
        );
    }
    let late = evening.join("Late");
    evening.sees(&late, "full, with 200 phones");
    evening.party.remove(&[7]);
    evening.party.is_door_closed = true;
    evening.tap(&late, GuestAction::Join("Late".into()));
    evening.sees(&late, "closed the door");
    evening.party.is_door_closed = false;
    evening.tap(&late, GuestAction::Join("Late".into()));
    let phones = evening.hall.game().phones().unwrap();
    assert!(phones.book(7).is_none() && phones.book(201).unwrap().name == "Late");
}

#[test]
fn each_game_has_fresh_tickets_in_the_number_that_is_asked_for() {
    let games = "[[game]]\n[[game]]\nrules = 75";
    let mut evening = Evening::new(&format!("books = 0\n{games}"), 1);
    let ann = evening.join("Ann");
    let first = evening.hand(&ann).tickets;
    evening.call(&[1]);
    for (event, count) in [(NightEvent::GoTo(1), 2), (NightEvent::Replay(0), 3)] {
        evening.hall.change_night(event).unwrap();
        evening.follow();
        let tickets = evening.hand(&ann).tickets;
        assert!(tickets.len() == count && tickets.iter().all(|ticket| !first.contains(ticket)));
    }

    let mut evening = Evening::new(&format!("tickets_per_phone = 1\n{games}"), 1);
    let ann = evening.join("Ann");
    assert_eq!(evening.hand(&ann).tickets.len(), 1);
    for (tickets, balls) in [(6, &[1][..]), (2, &[2])] {
        evening.party.tickets = Some(tickets);
        evening.follow();
        evening.call(balls);
        assert_eq!(
            evening.hand(&ann).tickets.len(),
            6,
            "a game that has begun keeps its tickets"
        );
    }
}

#[test]
fn a_phones_book_is_not_the_paper_book_of_that_number() {
    let mut evening = Evening::new("series = 7\nplayers = ['Paula']\n[[game]]", 1);
    let ann = evening.join("Ann");
    let line = evening.top_line(&ann);
    evening.call(&line);
    evening.tap(&ann, GuestAction::Bingo);
    evening.award_claims();
    let state = evening.hall.state();
    assert_eq!(
        state.name_of(&state.holder_of(state.claimant("1-1-70").unwrap())),
        Some("Paula")
    );
    assert!(report::text(state).contains("at call 5, won by Ann"));

    let series = evening.hall.game().phones().unwrap().series;
    let paper = GameEvent::InPlay(InPlay::new(series, Runs::counting(1, 1)).unwrap());
    assert!(
        evening
            .hall
            .play(&[paper])
            .unwrap_err()
            .0
            .contains("is on the phones")
    );
}

#[test]
fn only_a_called_number_is_marked_and_a_correction_reaches_the_phone() {
    let mut evening = Evening::new(ONE_GAME, 1);
    let ann = evening.join("Ann");
    let line = evening.top_line(&ann);
    evening.call(&line[..1]);
    evening.tap(&ann, GuestAction::Mark(line[0]));
    evening.tap(&ann, GuestAction::Mark(line[1]));
    assert_eq!(evening.hand(&ann).marks, line[..1].into());
    evening.sees(&ann, &format!("{} has not been called", line[1]));
    evening.play(GameEvent::Correct(line[0], line[1]));
    assert!(evening.hand(&ann).marks.is_empty());
    evening.sees(&ann, &format!("Correction: {}, not {}", line[1], line[0]));
}

#[test]
fn a_claim_goes_when_its_ball_is_taken_back() {
    let mut evening = Evening::new(ONE_GAME, 1);
    let ann = evening.join("Ann");
    let line = evening.top_line(&ann);
    evening.call(&line);
    evening.tap(&ann, GuestAction::Bingo);
    assert_eq!(evening.party.claims(evening.hall.game()).len(), 1);
    evening.play(GameEvent::TakeBack(line[4]));
    assert!(evening.party.claims(evening.hall.game()).is_empty() && evening.hand(&ann).may_claim);
}

#[test]
fn a_page_is_the_same_however_close_the_others_are() {
    let [alone, among_others] = [0, 20].map(|others| {
        let mut evening = Evening::new(ONE_GAME, 1);
        let ann = evening.join("Ann");
        let others =
            Vec::from_iter((0..others).map(|number| evening.join(&format!("Guest {number}"))));
        evening.call(&[1, 2, 3]);
        others
            .iter()
            .for_each(|other| evening.tap(other, GuestAction::Bingo));
        evening.call(&Vec::from_iter(4..60));
        evening.page(&ann)
    });
    assert_eq!(alone, among_others);
}

#[test]
fn without_the_private_file_a_guest_gets_their_tickets_back_only_on_a_yes() {
    let mut evening = Evening::new(ONE_GAME, 1);
    let ann = evening.join("Ann");
    let tickets = evening.hand(&ann).tickets;
    evening.call(&[1]);
    evening.party = Party::default();
    let mut evening = evening.killed();
    for is_yes in [false, true] {
        let asker = evening.join("ann");
        evening.tap(&asker, GuestAction::AskBack);
        assert_eq!(evening.party.index_of(&asker), None);
        let knock = evening.party.requests().next().unwrap().0;
        evening.party.answer(knock, is_yes, evening.now).unwrap();
        match is_yes {
            true => assert_eq!(evening.hand(&asker).tickets, tickets),
            false => evening.sees(&asker, "The host said no"),
        }
        assert!(
            evening.party.answer(knock, true, evening.now).is_err(),
            "an answer is given once"
        );
    }
}

#[test]
fn two_phones_that_ask_for_one_guests_tickets_show_different_numbers_and_may_sleep_meanwhile() {
    let mut evening = Evening::new(ONE_GAME, 1);
    let ann = evening.join("Ann");
    let [first, second] = [(); 2].map(|()| evening.join("Ann"));
    for (asker, code) in [(&first, "number: 11"), (&second, "number: 12")] {
        evening.tap(asker, GuestAction::AskBack);
        evening.sees(asker, code);
        evening
            .party
            .depart(asker, 0, evening.hall.game(), evening.now);
    }
    let request = evening.party.requests().nth(1).unwrap().0;
    evening.party.answer(request, true, evening.now).unwrap();
    assert_eq!((request.code, &*evening.hand(&second).name), (12, "Ann"));
    evening.sees(&ann, "on another phone");
    assert!(!evening.party.is_guest(&first));
}

#[test]
fn each_version_opens_whole_and_a_later_or_damaged_file_is_refused() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/party-version-1.json");
    let text = fs::read_to_string(&sample).unwrap();
    let saved = file::read(&sample).unwrap().unwrap();
    let new_fields = [
        r#","address":null,"was_awake":false,"was_claimed_for":false"#,
        r#","is_automatic":false"#,
        r#","started_with":"""#,
    ];
    let written = serde_json::to_string(&saved).unwrap();
    assert_eq!(
        new_fields
            .iter()
            .fold(written, |text, fields| text.replace(fields, "")),
        text.trim()
    );
    let second = sample.with_file_name("party-version-2.json");
    let saved = file::read(&second).unwrap().unwrap();
    assert_eq!(
        serde_json::to_string(&saved).unwrap(),
        fs::read_to_string(second).unwrap().trim()
    );

    let folder = TempDir::new().unwrap();
    let path = folder.path().join("party.json");
    for (text, refusal) in [
        (
            &*text.replace("\"version\":1", "\"version\":3"),
            "later version",
        ),
        (&text[..200], "damaged"),
    ] {
        fs::write(&path, text).unwrap();
        assert!(file::read(&path).err().unwrap().0.contains(refusal));
    }
}

#[test]
fn one_tap_wins_two_prizes_on_a_ball_and_everyone_is_told_of_both() {
    let mut evening = Evening::new("books = 0\n[[game]]\nprizes = 'line,top,house'", 1);
    let [ann, bob] = ["Ann", "Bob"].map(|name| evening.join(name));
    let line = evening.top_line(&ann);
    evening.call(&line);
    evening.tap(&ann, GuestAction::Bingo);
    evening.award_claims();
    evening.award_claims();
    evening.sees(&bob, "Ann won one line. Ann won top line.");
    evening.sees(&ann, "You won!");
    assert!(!evening.page(&bob).contains("You won"));
}

#[test]
fn a_guest_is_told_when_one_number_is_left_what_they_won_and_that_it_was_taken_back() {
    let programme = "books = 0\n[[game]]\nprizes = 'top,line'\nworth = ['£5', '£10']";
    let mut evening = Evening::new(programme, 1);
    let ann = evening.join("Ann");
    let line = evening.top_line(&ann);
    evening.call(&line[..4]);
    assert!(!evening.page(&ann).contains("1 to go"), "only marks count");
    evening.tap(&ann, GuestAction::Help(true));
    evening.sees(&ann, "1 to go");

    evening.call(&line[4..]);
    evening.tap(&ann, GuestAction::Bingo);
    evening.award_claims();
    assert_eq!(evening.hand(&ann).won.as_deref(), Some("Top line (£5)"));
    evening.award_claims();
    evening.sees(
        &ann,
        "Your wins: top line (£5), one line (£10). In all: £15.",
    );
    evening.play(GameEvent::Withdraw);
    evening.sees(&ann, "The host has taken back your win: one line.");
}

#[test]
fn a_phone_shows_a_jackpot_until_it_has_gone_and_says_where_a_pattern_may_lie() {
    let jackpot =
        "books = 0\n[[game]]\nprizes = 'line'\nworth = '£100'\nwithin = 5\nconsolation = '£5'";
    let mut evening = Evening::new(jackpot, 1);
    let ann = evening.join("Ann");
    evening.call(&[1, 2, 3, 4, 5]);
    evening.sees(&ann, "£100 within 5 calls");
    evening.call(&[6]);
    evening.sees(&ann, "One line (£5)");

    let mut evening = Evening::new("books = 0\n[[game]]\nrules = 75\nprizes = 'four-pack'", 1);
    let ann = evening.join("Ann");
    evening.sees(&ann, "2 by 2, anywhere");
}
