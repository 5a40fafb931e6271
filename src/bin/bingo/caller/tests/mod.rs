//! A hall that runs itself, on the test's clock.

mod evenings;

use std::fs;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::hall::flags::HallFlags;
use crate::hall::room::Room;
use crate::net::Network;
use crate::net::address::Address;
use crate::net::listener::Listener;
use crate::party::GuestAction;
use crate::party::tv::TvView;
use crate::party::views::{GuestView, PhoneView};
use crate::secret::Secret;

const HERE: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const ONE_LINE: &str = "books = 0\n[[game]]\nprizes = 'line'";

struct Evening {
    caller: Caller,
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
            seed: bingo::Seed::new(seed).ok(),
            ..HallFlags::default()
        };
        Self::open(folder, flags, Instant::now())
    }

    fn open(folder: TempDir, flags: HallFlags, now: Instant) -> Self {
        let hall = crate::hall::open(folder.path().join("night.jsonl"), &flags)
            .unwrap()
            .hall;
        let listener = Listener::bind(&Address::any_loopback_port()).ok();
        let file = Some(folder.path().join("party.json"));
        let party = OpenParty::open(listener, file, &hall, &Network::default()).unwrap();
        let mut caller = Caller::new(hall, None, true);
        caller.invite(party, now);
        Self {
            caller,
            now,
            flags,
            folder,
        }
    }

    /// Keeps nothing but what is in the files.
    fn killed(self) -> Self {
        drop(self.caller);
        Self::open(self.folder, self.flags, self.now)
    }

    /// Lets time pass as the screen's loop does, with a tick wherever the caller asks for one.
    fn wait(&mut self, milliseconds: u64) {
        let end = self.now + Duration::from_millis(milliseconds);
        while self.now < end {
            self.now = self
                .caller
                .next_tick(self.now)
                .map_or(end, |due| due.min(end));
            self.caller.receive(self.now);
            while let Some(played) = self.caller.step(self.now, false) {
                played.unwrap();
            }
        }
    }

    fn party(&mut self, change: impl FnOnce(&mut Party)) {
        self.caller.change_party(self.now, |party, _| change(party));
    }

    fn tap(&mut self, token: &Secret, action: GuestAction) {
        let now = self.now;
        self.caller
            .change_party(now, |party, state| party.tap(token, action, state, now));
    }

    fn join(&mut self, name: &str) -> Secret {
        let token = Secret::long().unwrap();
        self.party(|party| party.arrive(&token, HERE));
        self.tap(&token, GuestAction::Join(name.to_owned()));
        token
    }

    fn hand(&self, token: &Secret) -> GuestView {
        match self
            .caller
            .party()
            .unwrap()
            .party()
            .view_for(token, self.caller.state())
        {
            PhoneView::Playing(hand) => hand,
            _ => panic!("that phone has no tickets"),
        }
    }

    /// Calls the numbers of one row of the guest's tickets that are not yet out, by hand.
    fn call_row(&mut self, token: &Secret, ticket: usize, row: usize) {
        let numbers = self.hand(token).tickets[ticket]
            .rows()
            .nth(row)
            .unwrap()
            .to_vec();
        self.call(&numbers);
    }

    fn call(&mut self, balls: &[u8]) {
        for &ball in balls {
            if ball != 0 && !self.caller.game().called().contains(ball) {
                self.wait(3_000);
                self.caller
                    .play(vec![GameEvent::Hand(ball)], self.now)
                    .unwrap();
            }
        }
    }

    /// The phone goes away, having shown every ball but the last few.
    fn sleep(&mut self, token: &Secret, unseen: usize) {
        let now = self.now;
        self.caller.change_party(now, |party, state| {
            party.depart(token, party.balls_called - unseen, state.game(), now)
        });
    }

    fn winners(&self) -> Vec<(&str, &str)> {
        let wins = self.caller.state().wins().into_iter();
        Vec::from_iter(wins.map(|(_, game, award)| (&*award.name, game.worth_of(award))))
    }

    fn tv(&self) -> TvView {
        let (state, settings) = (self.caller.state(), &CallerSettings::default());
        let party = self.caller.party().unwrap().party();
        let shared = party.board(state, &settings.nicknames, false);
        party.tv(
            &shared,
            Room { state, settings },
            Some("link".to_owned()),
            None,
        )
    }

    fn notes(&self, token: &Secret) -> String {
        format!("{:?}", self.hand(token).notes)
    }
}

#[test]
fn a_late_claim_is_awarded_after_the_wait_unless_someone_is_in_time_who_gets_a_wait_of_their_own() {
    for bob_taps in [false, true] {
        let mut evening = Evening::new(ONE_LINE, 1);
        let [ann, bob] = ["Ann", "Bob"].map(|name| evening.join(name));
        evening.call_row(&ann, 0, 0);
        evening.call_row(&bob, 0, 0);
        evening.wait(3_000);
        evening.caller.run(evening.now);
        evening.tap(&ann, GuestAction::Bingo);
        evening.wait(4_900);
        if bob_taps {
            evening.tap(&bob, GuestAction::Bingo);
            evening.wait(4_900);
        }
        assert_eq!(evening.winners(), []);
        evening.wait(20_000);
        assert_eq!(
            evening.winners(),
            [(if bob_taps { "Bob" } else { "Ann" }, "")]
        );
    }
}

#[test]
fn a_ball_that_the_page_never_confirmed_is_missed_and_claimed_for() {
    let mut evening = Evening::new(ONE_LINE, 1);
    let ann = evening.join("Ann");
    evening.call_row(&ann, 0, 0);
    let calls = evening.caller.game().calls().to_vec();
    evening.caller.run(evening.now);
    evening.sleep(&ann, 2);
    assert!(
        evening
            .notes(&ann)
            .contains(&format!("You missed {} {}.", calls[3], calls[4]))
    );
    evening.wait(5_000);
    assert_eq!(evening.winners(), [("Ann", "")]);
    assert!(evening.notes(&ann).contains("called for you"));

    // An award that the host withdraws is not claimed again by itself.
    evening
        .caller
        .play(vec![GameEvent::Withdraw], evening.now)
        .unwrap();
    assert_eq!(evening.caller.claims(), []);
}

#[test]
fn one_tap_claims_a_late_prize_and_one_that_is_in_time() {
    let mut evening = Evening::new(
        "books = 0\n[[game]]\nprizes = 'early-5+top-line'\nworth = ['£1', '£2']",
        1,
    );
    let ann = evening.join("Ann");
    evening.call_row(&ann, 0, 1);
    evening.call_row(&ann, 0, 0);
    evening.caller.run(evening.now);
    evening.tap(&ann, GuestAction::Bingo);
    evening.wait(5_000);
    assert_eq!(evening.winners(), [("Ann", "£2"), ("Ann", "£1")]);
}

#[test]
fn a_guest_is_paid_for_their_earliest_ticket_which_may_be_the_jackpot() {
    // While her other ticket is in time, that wins the consolation too, as it would on paper.
    for (balls_since, wins) in [(0, 2), (3, 1)] {
        let mut evening = Evening::new(
            &format!("{ONE_LINE}\nworth = '£100'\nwithin = 5\nconsolation = '£5'"),
            1,
        );
        let ann = evening.join("Ann");
        evening.call_row(&ann, 1, 0);
        evening.call_row(&ann, 0, 0);
        let others = evening.hand(&ann).tickets[2]
            .rows()
            .map(|row| *row.iter().max().unwrap())
            .collect::<Vec<_>>();
        evening.call(&others[..balls_since]);
        evening.caller.run(evening.now);
        evening.tap(&ann, GuestAction::Bingo);
        evening.wait(5_000);
        assert_eq!(evening.winners(), [("Ann", "£100"), ("Ann", "£5")][..wins]);
    }
}

#[test]
fn a_jackpot_that_was_turned_down_is_not_paid_with_a_later_claim() {
    let programme = format!("{ONE_LINE}\nworth = '£100'\nwithin = 5\nconsolation = '£5'");
    let mut evening = Evening::new(&programme, 1);
    let ann = evening.join("Ann");
    evening.call_row(&ann, 1, 0);
    let row = evening.hand(&ann).tickets[0]
        .rows()
        .next()
        .unwrap()
        .to_vec();
    evening.call(&[*row.iter().max().unwrap()]);
    evening.wait(3_000);
    evening.tap(&ann, GuestAction::Bingo);
    evening
        .caller
        .turn_down(evening.caller.claims()[0], evening.now);
    evening.call(&row);
    evening.caller.run(evening.now);
    evening.tap(&ann, GuestAction::Bingo);
    evening.wait(5_000);
    assert_eq!(evening.winners(), [("Ann", "£5")]);
}

#[test]
fn withdrawing_another_award_leaves_a_sleepers_claim() {
    let mut evening = Evening::new(ONE_LINE, 1);
    let ann = evening.join("Ann");
    evening.sleep(&ann, 0);
    evening.call_row(&ann, 0, 0);
    let prize = evening.caller.claims()[0].prize;
    for event in [GameEvent::Award(prize, None), GameEvent::Withdraw] {
        evening.caller.play(vec![event], evening.now).unwrap();
    }
    evening.caller.award_claims(evening.now).unwrap();
    assert_eq!(evening.winners(), [("Ann", "")]);
}

/// Ann's line has come, and then Bob's on the next ball. Bob has tapped, and the host has said yes.
fn at_a_crossing() -> (Evening, Secret) {
    let mut evening = Evening::new(ONE_LINE, 1);
    let [ann, bob] = ["Ann", "Bob"].map(|name| evening.join(name));
    let [first, second] = [&ann, &bob].map(|token| {
        evening.hand(token).tickets[0]
            .rows()
            .next()
            .unwrap()
            .to_vec()
    });
    let bobs_last = *second.iter().find(|ball| !first.contains(ball)).unwrap();
    evening.call(&Vec::from_iter(
        second
            .iter()
            .copied()
            .filter(|&ball| ball != bobs_last && !first.contains(&ball)),
    ));
    evening.call(&first);
    evening.call(&[bobs_last]);
    evening.tap(&bob, GuestAction::Bingo);
    evening.caller.award_claims(evening.now).unwrap();
    (evening, ann)
}

#[test]
fn the_hosts_yes_to_a_claim_that_they_then_turn_down_does_not_pass_to_the_next() {
    let (mut evening, ann) = at_a_crossing();
    evening.tap(&ann, GuestAction::Bingo);
    evening
        .caller
        .turn_down(evening.caller.claims()[0], evening.now);
    evening.wait(10_000);
    assert_eq!(evening.winners(), []);
    assert_eq!(evening.caller.claims().len(), 1);
}

#[test]
fn a_tap_that_crossed_with_a_ball_wins_however_quick_the_host_is() {
    let (mut evening, ann) = at_a_crossing();
    evening.wait(1_500);
    evening.tap(&ann, GuestAction::Bingo);
    evening.wait(500);
    assert_eq!(evening.winners(), [("Ann", "")]);
    assert_eq!(evening.tv().win.as_deref(), Some("Ann won one line."));
}

#[test]
fn a_corrected_name_follows_its_holders_wins_past_and_future() {
    let mut evening = Evening::new("books = 0\n[[game]]", 1);
    let ann = evening.join("Anm");
    let win = |evening: &mut Evening, row| {
        evening.call_row(&ann, 0, row);
        evening.tap(&ann, GuestAction::Bingo);
        evening.caller.award_claims(evening.now).unwrap();
    };
    win(&mut evening, 0);
    evening.tap(&ann, GuestAction::Rename("Ann".to_owned()));
    win(&mut evening, 1);
    assert_eq!(evening.winners(), [("Ann", ""); 2]);
    evening
        .caller
        .name(Win { game: 0, award: 0 }, "Ann Lee", evening.now)
        .unwrap();
    win(&mut evening, 2);
    evening
        .caller
        .publish(&CallerSettings::default(), evening.now);
    let evening = evening.killed();
    assert_eq!(evening.winners(), [("Ann Lee", ""); 3]);
    assert_eq!(evening.hand(&ann).name, "Ann Lee");
}

#[test]
fn a_name_that_is_corrected_while_the_host_is_back_in_an_earlier_game_reaches_the_wins() {
    let mut evening = Evening::new(
        "books = 1\n[[game]]\nprizes = 'line'\n[[game]]\nprizes = 'line'",
        1,
    );
    evening.call(&Vec::from_iter(1..=5));
    let by_eye = GameEvent::Award(evening.caller.game().playing_for()[0], None);
    evening.caller.play(vec![by_eye], evening.now).unwrap();
    evening
        .caller
        .change_night(NightEvent::GoTo(1), evening.now)
        .unwrap();
    let ann = evening.join("Anm");
    evening.call_row(&ann, 0, 0);
    evening.tap(&ann, GuestAction::Bingo);
    evening.caller.award_claims(evening.now).unwrap();
    evening
        .caller
        .change_night(NightEvent::GoTo(0), evening.now)
        .unwrap();
    evening.tap(&ann, GuestAction::Rename("Ann".to_owned()));
    assert_eq!(evening.winners(), [("", ""), ("Ann", "")]);
}

#[test]
fn the_tv_invites_nobody_once_the_night_is_over() {
    let mut evening = Evening::new(ONE_LINE, 1);
    assert!(evening.tv().link.is_some());
    evening
        .caller
        .change_night(NightEvent::End, evening.now)
        .unwrap();
    assert_eq!(evening.tv().link, None);
}

#[test]
fn a_guest_who_is_taken_out_while_their_link_is_dead_is_told_on_waking() {
    let mut evening = Evening::new(ONE_LINE, 1);
    let ann = evening.join("Ann");
    evening.party(|party| party.remove(&[1]));
    evening.sleep(&ann, 0);
    evening.party(|party| party.arrive(&ann, HERE));
    let party = evening.caller.party().unwrap().party();
    assert!(matches!(
        party.view_for(&ann, evening.caller.state()),
        PhoneView::Entrance { refusal: Some(why), .. } if why.contains("taken you out")
    ));
}

#[test]
fn a_kill_during_a_join_leaves_the_guest_their_place() {
    let mut evening = Evening::new(ONE_LINE, 1);
    evening.caller.draw(evening.now).unwrap();
    let ann = evening.join("Ann");
    assert_eq!(evening.killed().hand(&ann).name, "Ann");
}

#[test]
fn a_damaged_draft_of_the_party_is_passed_over_for_the_sound_file() {
    let mut evening = Evening::new(ONE_LINE, 1);
    let ann = evening.join("Ann");
    evening.caller.sync();
    fs::write(evening.folder.path().join("party.new"), "{\"format\n").unwrap();
    assert_eq!(evening.killed().hand(&ann).name, "Ann");
}
