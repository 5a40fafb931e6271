//! Whole evenings of 30 guests that run themselves on the test's clock, with every award checked against a judge that reads only their pages.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use tempfile::TempDir;

use super::*;
use crate::hall::flags::HallFlags;
use crate::net::Network;
use crate::net::address::Address;
use crate::net::listener::Listener;
use crate::party::GuestAction;
use crate::party::views::{GuestView, PhoneView};
use crate::secret::Secret;
use crate::tickets::Face;

const PROGRAMME: &str = "books = 0\n[[game]]\ninterval = 5\n[[game]]\nrules = 75\nprizes = 'line,blackout'\n[[game]]\nprizes = 'house'";
const PRIZES: [&[&str]; 3] = [
    &["line", "two-lines", "house"],
    &["line", "blackout"],
    &["house"],
];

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
        self.party(|party| party.arrive(&token));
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
}

/// How many of the ways to win a `prize` these `calls` complete.
fn ways_done(face: &Face, prize: &str, calls: &[u8]) -> usize {
    let is_out = |number: &u8| *number == 0 || calls.contains(number);
    let rows = face.rows().filter(|row| row.iter().all(is_out)).count();
    match (prize, face) {
        ("line", Face::Card(cells)) => {
            let is_line = |cell: &dyn Fn(usize) -> u8| (0..5).all(|at| is_out(&cell(at)));
            let columns = (0..5)
                .filter(|&column| is_line(&|row| cells[row][column]))
                .count();
            let slants = [
                is_line(&|at| cells[at][at]),
                is_line(&|at| cells[at][4 - at]),
            ];
            rows + columns + slants.into_iter().filter(|&is_done| is_done).count()
        }
        ("line", _) => rows,
        ("two-lines", _) => rows * rows.saturating_sub(1) / 2,
        _ => usize::from(rows == face.rows().len()),
    }
}

struct Player {
    name: String,
    token: Secret,
    is_awake: bool,
    tickets: Vec<Face>,
    /// How many balls were out when they joined this game.
    joined_at: usize,
    marks: Vec<u8>,
    slept_through: Vec<u8>,
}

impl Player {
    /// The places of the tickets that the last of these `calls` completes for a `prize`.
    fn winning(&self, prize: &str, calls: &[u8]) -> Vec<u8> {
        let wins = |face: &Face| {
            let done = |count: usize| ways_done(face, prize, &calls[..count]);
            done(self.joined_at.min(calls.len())) == 0 && done(calls.len()) > done(calls.len() - 1)
        };
        (1..)
            .zip(&self.tickets)
            .filter(|(_, face)| wins(face))
            .map(|(place, _)| place)
            .collect()
    }
}

struct Simulation {
    rng: Xoshiro256PlusPlus,
    players: Vec<Player>,
    calls: Vec<u8>,
    /// Each award that the game should have: its prize, call, winner, and the ticket's place.
    expected: Vec<(usize, usize, String, u8)>,
    /// How often each thing has happened.
    seen: BTreeMap<&'static str, usize>,
}

impl Simulation {
    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.next_u32().is_multiple_of(odds)
    }

    fn note(&mut self, what: &'static str) {
        *self.seen.entry(what).or_default() += 1;
    }

    fn arrive(&mut self, evening: &mut Evening) {
        let name = format!("Guest {}", self.players.len());
        let token = evening.join(&name);
        self.players.push(Player {
            tickets: evening.hand(&token).tickets,
            name,
            token,
            is_awake: true,
            joined_at: self.calls.len(),
            marks: self.calls.clone(),
            slept_through: Vec::new(),
        });
    }

    fn draw(&mut self, evening: &mut Evening) {
        if self.calls.is_empty() {
            evening.caller.draw(evening.now).unwrap();
        }
        let began = evening.now;
        while evening.caller.game().calls() == self.calls {
            evening.wait(500);
            assert!(
                evening.now - began <= Duration::from_secs(11),
                "the game has stopped"
            );
        }
        let ball = evening.caller.game().calls()[self.calls.len()];
        self.calls.push(ball);
        for player in &mut self.players {
            if player.is_awake {
                evening.tap(&player.token, GuestAction::Mark(ball));
                player.marks.push(ball);
            } else {
                player.slept_through.push(ball);
            }
        }
    }

    fn maybe_kill(&mut self, mut evening: Evening, odds: u32) -> Evening {
        if !self.one_in(odds) {
            return evening;
        }
        self.note("kills");
        evening.caller.publish(&Nicknames::default());
        evening = evening.killed();
        assert_eq!(evening.caller.timer().state(), TimerState::Paused);
        if !self.calls.is_empty() {
            evening.caller.run(evening.now);
        }
        for player in &self.players {
            if player.is_awake {
                evening.party(|party| party.arrive(&player.token));
            }
            let hand = evening.hand(&player.token);
            assert_eq!(
                (&hand.tickets, hand.marks),
                (&player.tickets, player.marks[..].into())
            );
        }
        evening
    }

    fn sleep_and_wake(&mut self, evening: &mut Evening) {
        for index in 0..self.players.len() {
            let odds = if self.players[index].is_awake { 15 } else { 4 };
            if !self.one_in(odds) {
                continue;
            }
            let player = &mut self.players[index];
            player.is_awake ^= true;
            if player.is_awake {
                evening.party(|party| party.arrive(&player.token));
                let missed = evening.hand(&player.token).missed;
                assert!(
                    player
                        .slept_through
                        .drain(..)
                        .all(|ball| missed.contains(ball))
                );
                self.note("sleeps");
            } else {
                evening.party(|party| party.depart(&player.token));
            }
        }
    }

    /// Some claim with nothing, and whoever slept through a win claims late. Neither gets anything.
    fn claim_in_vain(&mut self, evening: &mut Evening, so_far: &[&str]) {
        for index in 0..self.players.len() {
            let (is_hasty, player) = (self.one_in(40), &self.players[index]);
            let is_complete = |prize: &&str| {
                player
                    .tickets
                    .iter()
                    .any(|face| ways_done(face, prize, &self.calls) > 0)
            };
            let is_in_time = so_far
                .iter()
                .any(|prize| !player.winning(prize, &self.calls).is_empty());
            if !player.is_awake || is_in_time {
                continue;
            }
            if is_hasty && !so_far.iter().any(is_complete) {
                evening.tap(&player.token, GuestAction::Bingo);
                assert!(evening.caller.claims().is_empty());
                assert!(!evening.hand(&player.token).may_claim);
                assert!(format!("{:?}", evening.hand(&player.token).notes).contains("missing"));
                self.note("false claims");
            } else if so_far.last().is_some_and(is_complete) {
                evening.tap(&player.token, GuestAction::Bingo);
                for claim in evening.caller.claims() {
                    assert_eq!(claim.on_call, None);
                    // The host takes longer over it than the wait for ties.
                    evening.wait(7_000);
                    evening.party(|party| party.turn_down(claim));
                    self.note("late claims");
                }
            }
        }
    }

    /// The `claimants` tap, perhaps just after the next ball. Gives the stage that the game should then be at.
    fn claim(
        &mut self,
        evening: &mut Evening,
        claimants: &[usize],
        prizes: &[&str],
        mut stage: usize,
    ) -> usize {
        let on_call = self.calls.len();
        if self.one_in(3) {
            self.draw(evening);
            evening.wait(500);
            self.note("crossed taps");
        }
        // Those who tie are slower than the first, unless their taps have crossed with a ball already.
        let awards = evening.caller.game().awards().len();
        let (first, others) = claimants.split_at(if self.calls.len() > on_call {
            claimants.len()
        } else {
            1
        });
        for (taps, wait) in [(first, 4_500), (others, 0)] {
            for &index in taps {
                evening.tap(&self.players[index].token, GuestAction::Bingo);
            }
            evening.wait(wait);
            assert_eq!(
                evening.caller.game().awards().len(),
                awards,
                "no wait for ties"
            );
        }
        while let Some(prize) = prizes.get(stage) {
            let winners_on = |call: usize| {
                let players = claimants.iter().map(|&index| &self.players[index]);
                Vec::from_iter(players.flat_map(|player| {
                    let places = player.winning(prize, &self.calls[..call]).into_iter();
                    places.map(move |place| (stage, call, player.name.clone(), place))
                }))
            };
            let Some(winners) = (on_call..=self.calls.len())
                .map(winners_on)
                .find(|winners| !winners.is_empty())
            else {
                break;
            };
            if winners.len() > 1 {
                self.note("ties");
            }
            self.expected.extend(winners);
            stage += 1;
        }
        stage
    }

    fn play_game(&mut self, mut evening: Evening, prizes: &[&str]) -> Evening {
        (self.calls, self.expected) = Default::default();
        for player in &mut self.players {
            let fresh = evening.hand(&player.token).tickets;
            assert!(fresh.iter().all(|ticket| !player.tickets.contains(ticket)));
            player.tickets = fresh;
            (player.joined_at, player.marks, player.slept_through) = Default::default();
        }
        let mut stage = 0;
        while stage < prizes.len() {
            if self.players.len() < 30 && self.one_in(8) {
                self.arrive(&mut evening);
                self.note("latecomers");
            }
            self.sleep_and_wake(&mut evening);
            evening = self.maybe_kill(evening, 40);
            self.draw(&mut evening);
            evening.wait(3_000);
            self.claim_in_vain(&mut evening, &prizes[..=stage]);
            let claimants = Vec::from_iter((0..self.players.len()).filter(|&index| {
                let player = &self.players[index];
                player.is_awake && !player.winning(prizes[stage], &self.calls).is_empty()
            }));
            if !claimants.is_empty() {
                stage = self.claim(&mut evening, &claimants, prizes, stage);
                evening = self.maybe_kill(evening, 3);
                evening.wait(5_000);
                assert!(evening.caller.claims().is_empty());
            }
        }
        let evening = self.maybe_kill(evening, 1);
        let awards = evening.caller.game().awards().iter().map(|award| {
            assert!(!award.is_late());
            (
                award.prize.get(),
                award.call,
                award.name.clone(),
                award.ticket.unwrap().place(),
            )
        });
        assert_eq!(Vec::from_iter(awards), self.expected);
        evening
    }
}

#[test]
fn a_claim_gets_its_wait_for_ties_though_a_late_one_has_used_up_its_own() {
    let mut evening = Evening::new("books = 0\n[[game]]\nprizes = 'line'", 1);
    let [ann, bob] = ["Ann", "Bob"].map(|name| evening.join(name));
    for token in [&ann, &bob] {
        let row = evening.hand(token).tickets[0]
            .rows()
            .next()
            .unwrap()
            .to_vec();
        let fresh = |ball: &u8| *ball != 0 && !evening.caller.game().called().contains(*ball);
        let balls = Vec::from_iter(row.into_iter().filter(fresh).map(GameEvent::Hand));
        evening.caller.play(balls, evening.now).unwrap();
        evening.wait(3_000);
    }
    evening.caller.run(evening.now);
    evening.tap(&ann, GuestAction::Bingo);
    evening.wait(20_000);
    evening.tap(&bob, GuestAction::Bingo);
    evening.wait(4_900);
    assert!(evening.caller.game().awards().is_empty());
    evening.wait(100);
    assert_eq!(evening.caller.game().awards()[0].name, "Bob");
}

#[test]
fn a_kill_during_a_join_leaves_the_guest_their_place() {
    let mut evening = Evening::new(PROGRAMME, 1);
    evening.caller.draw(evening.now).unwrap();
    let ann = evening.join("Ann");
    assert_eq!(evening.killed().hand(&ann).name, "Ann");
}

#[test]
fn a_damaged_draft_of_the_party_is_passed_over_for_the_sound_file() {
    let mut evening = Evening::new(PROGRAMME, 1);
    let ann = evening.join("Ann");
    evening.caller.sync();
    fs::write(evening.folder.path().join("party.new"), "{\"format\n").unwrap();
    assert_eq!(evening.killed().hand(&ann).name, "Ann");
}

#[test]
fn every_award_of_an_evening_is_that_of_a_separate_judge() {
    let mut seen = BTreeMap::new();
    for seed in 0..10 {
        let mut evening = Evening::new(PROGRAMME, 100 * seed);
        let mut simulation = Simulation {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            players: Vec::new(),
            calls: Vec::new(),
            expected: Vec::new(),
            seen,
        };
        (0..22).for_each(|_| simulation.arrive(&mut evening));
        simulation
            .players
            .iter_mut()
            .for_each(|player| player.tickets.clear());
        for prizes in PRIZES {
            evening = simulation.play_game(evening, prizes);
            while evening.caller.game().is_over() || evening.caller.state().stage().is_a_break() {
                let Some(next) = evening.caller.state().night().unwrap().next() else {
                    break;
                };
                evening.caller.change_night(next, evening.now).unwrap();
            }
        }
        assert_eq!(simulation.players.len(), 30);
        let record = std::fs::read_to_string(evening.caller.hall().path()).unwrap();
        assert!(
            simulation
                .players
                .iter()
                .all(|player| !record.contains(&player.token.to_string()))
        );
        seen = simulation.seen;
    }
    println!("{seen:?}");
    assert!(
        seen.len() == 7 && seen.values().all(|&count| count >= 3),
        "{seen:?}"
    );
}
