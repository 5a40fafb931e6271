//! Whole evenings of 30 guests, with every award checked against a judge that reads only their pages.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Evening;
use crate::hall::events::GameEvent;
use crate::secret::Secret;
use crate::tickets::Face;
use crate::web::party::GuestAction;

const PROGRAMME: &str = "books = 0\n[[game]]\ninterval = 5\n[[game]]\nrules = 75\nprizes = 'line,blackout'\n[[game]]\nprizes = 'house'";
const PRIZES: [&[&str]; 3] = [
    &["line", "two-lines", "house"],
    &["line", "blackout"],
    &["house"],
];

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
        evening.wait(3_000);
        let ball = evening.hall.next_ball().unwrap();
        evening.play(GameEvent::Draw(ball));
        self.calls.push(ball);
        for player in &mut self.players {
            if player.is_awake {
                evening.party.tap(
                    &player.token,
                    GuestAction::Mark(ball),
                    evening.hall.state(),
                    evening.now,
                );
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
        evening = evening.killed();
        evening.follow();
        for player in &self.players {
            if player.is_awake {
                evening.party.arrive(&player.token);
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
                evening.party.arrive(&player.token);
                let missed = evening.hand(&player.token).missed;
                assert!(
                    player
                        .slept_through
                        .drain(..)
                        .all(|ball| missed.contains(ball))
                );
                self.note("sleeps");
            } else {
                evening.party.depart(&player.token);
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
                assert!(evening.party.claims(evening.hall.game()).is_empty());
                assert!(!evening.hand(&player.token).may_claim);
                evening.sees(&player.token, "missing");
                self.note("false claims");
            } else if so_far.last().is_some_and(is_complete) {
                evening.tap(&player.token, GuestAction::Bingo);
                for claim in evening.party.claims(evening.hall.game()) {
                    assert_eq!(claim.on_call, None);
                    evening.party.turn_down(claim);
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
        for &index in claimants {
            evening.tap(&self.players[index].token, GuestAction::Bingo);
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
                while !evening.party.claims(evening.hall.game()).is_empty() {
                    evening.award_claims();
                }
            }
        }
        let evening = self.maybe_kill(evening, 1);
        let awards = evening.hall.game().awards().iter().map(|award| {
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
            while evening.hall.game().is_over() || evening.hall.state().stage().is_a_break() {
                let Some(next) = evening.hall.state().night().unwrap().next() else {
                    break;
                };
                evening.hall.change_night(next).unwrap();
                evening.follow();
            }
        }
        assert_eq!(simulation.players.len(), 30);
        let record = std::fs::read_to_string(evening.hall.path()).unwrap();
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
