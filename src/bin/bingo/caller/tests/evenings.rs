//! Whole evenings of 30 guests, with sleepers, dead phones, paper and equal names. Every award and
//! every payout is checked against a judge that reads only the tickets' faces.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::*;
use crate::hall::totals::{grand_total, totals};
use crate::tickets::Face;

const GAMES: &str = "[[game]]\nworth = ['£10', '£20', '£50']\ninterval = 5
    [[game]]\nrules = 75\nprizes = 'line,blackout'\nworth = ['£5', '£25']
    [[game]]\nprizes = 'house'\nworth = '£100'";
const PAPER: &str = "series = 7\nbooks = 4\nplayers = ['Guest 0', 'Guest 1']";
/// Each prize, and its worth in pence.
const PRIZES: [&[(&str, u32)]; 3] = [
    &[("line", 1_000), ("two-lines", 2_000), ("house", 5_000)],
    &[("line", 500), ("blackout", 2_500)],
    &[("house", 10_000)],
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
    holder: Holder,
    name: String,
    /// A book on paper has none.
    token: Option<Secret>,
    is_awake: bool,
    was_awake: bool,
    tickets: Vec<Face>,
    /// How many balls were out when they joined this game.
    joined_at: usize,
    marks: Vec<u8>,
    slept_through: Vec<u8>,
    /// The calls that they have claimed for since the last ball, and whether that was by a tap.
    in_time: Vec<usize>,
    has_tapped: bool,
}

impl Player {
    fn new(holder: Holder, name: String, token: Option<Secret>) -> Self {
        Self {
            holder,
            name,
            token,
            is_awake: true,
            was_awake: true,
            tickets: Vec::new(),
            joined_at: 0,
            marks: Vec::new(),
            slept_through: Vec::new(),
            in_time: Vec::new(),
            has_tapped: false,
        }
    }

    /// The places of the tickets that the last of these `calls` completes for a `prize`.
    fn winning(&self, prize: &str, calls: &[u8]) -> Vec<u8> {
        let wins = |face: &Face| {
            let done = |count: usize| ways_done(face, prize, &calls[..count]);
            done(calls.len()) > done(calls.len() - 1) && done(self.joined_at.min(calls.len())) == 0
        };
        (1..)
            .zip(&self.tickets)
            .filter(|(_, face)| wins(face))
            .map(|(place, _)| place)
            .collect()
    }

    fn has(&self, prize: &str, calls: &[u8]) -> bool {
        let is_done = |face, count| ways_done(face, prize, &calls[..count]) > 0;
        self.tickets
            .iter()
            .any(|face| is_done(face, calls.len()) && !is_done(face, self.joined_at))
    }
}

/// An award: its prize, the call that completed it, the winner's place among the players, and the ticket's.
type Expected = (usize, usize, usize, u8);

struct Simulation {
    rng: Xoshiro256PlusPlus,
    players: Vec<Player>,
    calls: Vec<u8>,
    expected: Vec<Expected>,
    /// What each player is owed, in pence.
    owed: BTreeMap<usize, u32>,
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

    /// The guests who have not been taken out.
    fn guests(&self) -> Vec<(usize, Secret)> {
        let players = self.players.iter().enumerate();
        Vec::from_iter(players.filter_map(|(index, player)| Some((index, player.token.clone()?))))
    }

    fn arrive(&mut self, evening: &mut Evening, name: String) {
        let token = evening.join(&name);
        let book = evening.caller.party().unwrap().party().last_book;
        self.players.push(Player {
            tickets: evening.hand(&token).tickets,
            joined_at: self.calls.len(),
            marks: self.calls.clone(),
            ..Player::new(Holder::Phone(book), name, Some(token))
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
            match &player.token {
                Some(token) if player.is_awake => {
                    evening.tap(token, GuestAction::Mark(ball));
                    player.marks.push(ball);
                }
                Some(_) => {
                    player.slept_through.push(ball);
                    player
                        .in_time
                        .extend(player.was_awake.then_some(self.calls.len()));
                }
                None => player.in_time.push(self.calls.len()),
            }
        }
    }

    fn maybe_kill(&mut self, mut evening: Evening, odds: u32) -> Evening {
        if !self.one_in(odds) {
            return evening;
        }
        self.note("kills");
        evening
            .caller
            .publish(&CallerSettings::default(), evening.now);
        evening = evening.killed();
        for (index, token) in self.guests() {
            let player = &self.players[index];
            if player.is_awake {
                evening.party(|party| party.arrive(&token, HERE));
            }
            let hand = evening.hand(&token);
            assert_eq!(
                (&hand.tickets, hand.marks),
                (&player.tickets, player.marks[..].into())
            );
        }
        if !self.calls.is_empty() {
            evening.caller.run(evening.now);
        }
        evening
    }

    /// Every fifth phone has a poor battery, and may be dead for a whole game.
    fn sleep_and_wake(&mut self, evening: &mut Evening) {
        for (index, token) in self.guests() {
            let odds = match (self.players[index].is_awake, index % 5) {
                (true, _) => 15,
                (false, 0) => 80,
                (false, _) => 4,
            };
            if !self.one_in(odds) {
                continue;
            }
            let player = &mut self.players[index];
            (player.is_awake, player.was_awake) = (!player.is_awake, true);
            if player.is_awake {
                evening.party(|party| party.arrive(&token, HERE));
                let missed = evening.hand(&token).missed;
                assert!(
                    player
                        .slept_through
                        .drain(..)
                        .all(|ball| missed.contains(ball))
                );
                self.note("sleeps");
            } else {
                evening.sleep(&token, 0);
            }
        }
    }

    /// Who wins the prize at this `stage`, of those who have claimed: the first in time, or else the earliest who is late.
    fn winners(&self, stage: usize, prize: &str) -> Vec<Expected> {
        let on = |call: usize, has_claimed: &dyn Fn(&Player) -> bool| {
            let players = self
                .players
                .iter()
                .enumerate()
                .filter(|(_, player)| has_claimed(player));
            let wins = players.flat_map(|(index, player)| {
                let places = player.winning(prize, &self.calls[..call]).into_iter();
                places.map(move |place| (stage, call, index, place))
            });
            Some(Vec::from_iter(wins)).filter(|wins| !wins.is_empty())
        };
        let mut calls = 1..=self.calls.len();
        let in_time = calls
            .clone()
            .find_map(|call| on(call, &|player| player.in_time.contains(&call)));
        in_time
            .or_else(|| calls.find_map(|call| on(call, &|player| player.has_tapped)))
            .unwrap_or_default()
    }

    /// Those who have the `prize` tap, unless they are slow to notice. So do a few who have nothing.
    fn tap(&mut self, evening: &mut Evening, stage: usize, prizes: &[(&str, u32)]) {
        let (prize, on_call) = (prizes[stage].0, self.calls.len());
        let mut tappers = Vec::new();
        for (index, token) in self.guests() {
            let (is_slow, is_hasty, player) =
                (self.one_in(3), self.one_in(40), &self.players[index]);
            let has_any = prizes.iter().any(|(prize, _)| {
                player
                    .tickets
                    .iter()
                    .any(|face| ways_done(face, prize, &self.calls) > 0)
            });
            if player.has(prize, &self.calls) && !player.was_awake {
                self.note("dead phones");
            } else if player.is_awake && player.has(prize, &self.calls) && !is_slow {
                tappers.push((index, token));
            } else if player.is_awake && is_hasty && !has_any {
                evening.tap(&token, GuestAction::Bingo);
                assert!(
                    !evening.hand(&token).may_claim && evening.notes(&token).contains("missing")
                );
                self.note("false claims");
            }
        }
        let is_held = !self.winners(stage, prize).is_empty() || evening.caller.state().has_paper();
        if !tappers.is_empty() && !is_held && self.one_in(3) {
            self.draw(evening);
            evening.wait(500);
            self.note("crossed taps");
        }
        let awards = evening.caller.game().awards().len();
        for (index, token) in tappers {
            evening.tap(&token, GuestAction::Bingo);
            self.players[index]
                .in_time
                .extend(on_call..=self.calls.len());
            self.players[index].has_tapped = true;
        }
        evening.wait(1_500);
        assert_eq!(
            evening.caller.game().awards().len(),
            awards,
            "no wait for ties"
        );
    }

    /// With paper in play the host checks the books, and presses Enter for the phones.
    fn host(&self, evening: &mut Evening, winners: &[Expected]) {
        let prize = evening
            .caller
            .game()
            .prizes()
            .indices()
            .nth(winners[0].0)
            .unwrap();
        for &(_, _, index, place) in winners
            .iter()
            .filter(|&&(_, _, index, _)| self.players[index].token.is_none())
        {
            let ticket = evening
                .caller
                .state()
                .tickets_of(&self.players[index].holder)[usize::from(place) - 1];
            evening
                .caller
                .play(vec![GameEvent::Award(prize, Some(ticket))], evening.now)
                .unwrap();
        }
        if evening
            .caller
            .claims()
            .first()
            .is_some_and(|claim| claim.prize == prize)
        {
            evening.caller.award_claims(evening.now).unwrap();
        }
        evening.caller.run(evening.now);
    }

    fn deal(&mut self, evening: &Evening) {
        (self.calls, self.expected) = Default::default();
        for player in &mut self.players {
            let state = evening.caller.state();
            let fresh = match &player.token {
                Some(token) => evening.hand(token).tickets,
                None => state
                    .tickets_of(&player.holder)
                    .iter()
                    .map(|id| id.face())
                    .collect(),
            };
            assert!(
                state.current() == 0 || fresh.iter().all(|ticket| !player.tickets.contains(ticket))
            );
            (player.tickets, player.was_awake) = (fresh, player.is_awake);
            (player.joined_at, player.marks, player.slept_through) = Default::default();
        }
    }

    fn play_game(&mut self, mut evening: Evening, prizes: &[(&str, u32)]) -> Evening {
        self.deal(&evening);
        let mut stage = 0;
        while stage < prizes.len() {
            if self.guests().len() < 30 && self.one_in(8) {
                self.arrive(&mut evening, format!("Guest {}", self.players.len()));
                self.note("latecomers");
            }
            self.sleep_and_wake(&mut evening);
            evening = self.maybe_kill(evening, 40);
            self.draw(&mut evening);
            evening.wait(3_000);
            self.tap(&mut evening, stage, prizes);
            if !evening.caller.claims().is_empty() {
                evening = self.maybe_kill(evening, 3);
            }
            while let Some(&(prize, worth)) = prizes.get(stage)
                && let winners @ [_, ..] = &self.winners(stage, prize)[..]
            {
                match evening.caller.state().has_paper() {
                    true => self.host(&mut evening, winners),
                    false => {
                        while !evening.caller.claims().is_empty() {
                            evening.wait(500);
                        }
                    }
                }
                for &(_, call, index, _) in winners {
                    *self.owed.entry(index).or_default() += worth / winners.len() as u32;
                    let player = &self.players[index];
                    self.note(match player.token {
                        None => "wins on paper",
                        Some(_) if !player.is_awake => "wins while asleep",
                        Some(_) if !player.in_time.contains(&call) => "late wins",
                        Some(_) => "wins by a tap",
                    });
                }
                if winners.len() > 1 {
                    self.note("ties");
                }
                self.expected.extend(winners);
                stage += 1;
            }
            for player in &mut self.players {
                (player.in_time, player.has_tapped) = Default::default();
            }
        }
        let evening = self.maybe_kill(evening, 1);
        let state = evening.caller.state();
        let mut awards = Vec::from_iter(state.game().awards().iter().map(|award| {
            let ticket = award.ticket.unwrap();
            let index = self
                .players
                .iter()
                .position(|player| player.holder == state.holder_of(ticket))
                .unwrap();
            assert_eq!(award.name, self.players[index].name);
            (award.prize.get(), award.rests_on, index, ticket.place())
        }));
        awards.sort_unstable();
        assert_eq!(awards, self.expected);
        evening
    }

    /// The last winner on a phone is taken out, and someone else joins under their name.
    fn replace_a_winner(&mut self, evening: &mut Evening) {
        let winner = self
            .guests()
            .into_iter()
            .rfind(|(index, _)| self.owed.contains_key(index));
        if let Some((index, _)) = winner
            && let Holder::Phone(book) = self.players[index].holder
        {
            evening.party(|party| party.remove(&[book]));
            self.players[index].token = None;
            self.arrive(evening, self.players[index].name.to_lowercase());
        }
    }

    fn check_payouts(&self, evening: &Evening) {
        let pence = |written: &str| {
            (written.replace('£', "").parse::<f64>().unwrap() * 100.0).round() as u32
        };
        let totals = totals(evening.caller.state());
        let paid = BTreeMap::from_iter(totals.iter().map(|total| {
            let index = self
                .players
                .iter()
                .position(|player| player.holder == total.holder);
            (index.unwrap(), pence(&total.winnings.written()))
        }));
        assert_eq!(paid, self.owed);
        assert_eq!(
            pence(&grand_total(evening.caller.state()).unwrap()),
            self.owed.values().sum::<u32>()
        );
        let labels =
            BTreeMap::from_iter(totals.iter().map(|total| (total.label.to_lowercase(), ())));
        assert_eq!(
            labels.len(),
            totals.len(),
            "two winners cannot be told apart"
        );
    }
}

#[test]
fn every_award_and_payout_of_an_evening_is_that_of_a_separate_judge() {
    let mut seen = BTreeMap::new();
    for seed in 0..14 {
        let books = if seed % 3 == 2 { PAPER } else { "books = 0" };
        let mut evening = Evening::new(&format!("{books}\n{GAMES}"), 100 * seed);
        let on_paper = (1..)
            .zip(["Guest 0", "Guest 1", "", ""])
            .filter(|_| books == PAPER);
        let mut simulation = Simulation {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            players: Vec::from_iter(
                on_paper.map(|(book, name)| Player::new(Holder::Book(book), name.to_owned(), None)),
            ),
            calls: Vec::new(),
            expected: Vec::new(),
            owed: BTreeMap::new(),
            seen,
        };
        (0..22).for_each(|number| {
            simulation.arrive(
                &mut evening,
                format!("Guest {}", number % 2 + 100 * (number / 2)),
            )
        });
        for (game, prizes) in PRIZES.into_iter().enumerate() {
            evening = simulation.play_game(evening, prizes);
            while evening.caller.game().is_over() || evening.caller.state().stage().is_a_break() {
                let Some(next) = evening.caller.state().night().unwrap().next() else {
                    break;
                };
                evening.caller.change_night(next, evening.now).unwrap();
            }
            if game == 0 {
                simulation.replace_a_winner(&mut evening);
                simulation.players.last_mut().unwrap().tickets.clear();
            }
        }
        simulation.check_payouts(&evening);
        let record = fs::read_to_string(evening.caller.hall().path()).unwrap();
        assert!(
            simulation
                .guests()
                .iter()
                .all(|(_, token)| !record.contains(&token.to_string()))
        );
        seen = simulation.seen;
    }
    println!("{seen:?}");
    assert!(
        seen.len() == 11 && seen.values().all(|&count| count >= 3),
        "{seen:?}"
    );
}
