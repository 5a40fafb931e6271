//! One game: two cards, the balls so far, and what is marked.

use std::time::{Duration, Instant};

use bingo::{Bag, Card, Duel, NumberSet, Odds, Rules};

use super::clock::Race;
use super::dealer::Dealer;
use super::goal::Goal;
use super::marker::Computer;
use super::options::Options;
use crate::bad_input::{BadInput, refuse};
use crate::pace::Pace;
use crate::prizes::prize::Prize;

/// It starts from a library [`Duel`], but keeps the balls itself. A `Duel` ends at the first line,
/// where a round may be for another prize, or go on until someone has marked a line by hand.
pub struct Round {
    cards: [Card; 2],
    /// The ways to win on each card.
    goals: [Vec<Goal>; 2],
    bag: Bag,
    balls: Vec<u8>,
    /// There is none if every ball is marked for the players.
    by_hand: Option<ByHand>,
}

struct ByHand {
    marks: [NumberSet; 2],
    race: Race,
    computer: Option<Computer>,
}

/// The computer's seat.
const COMPUTER: usize = 1;

impl Round {
    pub fn new(duel: &Duel, options: Options, prize: Option<&Prize>, dealer: &mut Dealer) -> Self {
        let cards = *duel.cards();
        let mut by_hand = None;
        if options.daub {
            let computer = options
                .computer
                .map(|level| Computer::new(level, dealer.computer_seed()));
            by_hand = Some(ByHand {
                marks: Default::default(),
                race: Race::default(),
                computer,
            });
        }
        Self {
            cards,
            goals: cards.map(|card| Goal::all(card, prize)),
            bag: dealer.bag(duel.rules()),
            balls: Vec::new(),
            by_hand,
        }
    }

    /// Brings a new game to where a remembered one stood. A race is left paused.
    pub(super) fn restore(&mut self, balls: &[u8], marks: [NumberSet; 2]) -> Result<(), BadInput> {
        for &ball in balls {
            if self.is_won() || !(self.rules().balls() - self.called()).contains(ball) {
                refuse!("{ball} cannot be the next ball");
            }
            self.balls.push(ball);
        }
        if [0, 1]
            .into_iter()
            .any(|player| !marks[player].is_subset(self.missed(player)))
        {
            refuse!("a number is marked that was not called for that card");
        }
        if let Some(by_hand) = &mut self.by_hand {
            by_hand.marks = marks;
        }
        for &ball in balls {
            self.announce(ball, Duration::ZERO);
        }
        Ok(())
    }

    pub const fn cards(&self) -> &[Card; 2] {
        &self.cards
    }

    pub const fn rules(&self) -> Rules {
        self.cards[0].rules()
    }

    pub fn balls(&self) -> &[u8] {
        &self.balls
    }

    pub fn called(&self) -> NumberSet {
        self.balls().into()
    }

    pub fn has_balls_left(&self) -> bool {
        self.bag.next_after(self.called()).is_some()
    }

    /// The clock, if the cards are marked by hand.
    pub fn race(&self) -> Option<&Race> {
        self.by_hand.as_ref().map(|by_hand| &by_hand.race)
    }

    pub(super) fn race_mut(&mut self) -> Option<&mut Race> {
        self.by_hand.as_mut().map(|by_hand| &mut by_hand.race)
    }

    pub fn marked(&self, player: usize) -> NumberSet {
        match &self.by_hand {
            Some(by_hand) => by_hand.marks[player],
            None => self.cards[player].numbers() & self.called(),
        }
    }

    /// The numbers on a player's card that are called and not marked.
    pub fn missed(&self, player: usize) -> NumberSet {
        (self.cards[player].numbers() & self.called()) - self.marked(player)
    }

    /// What a player's marks complete.
    pub fn wins(&self, player: usize) -> Vec<Goal> {
        let marked = self.marked(player);
        self.goals[player]
            .iter()
            .filter(|goal| goal.to_go(marked) == 0)
            .cloned()
            .collect()
    }

    /// The numbers of which any one, once marked, would win for a player.
    pub fn needs(&self, player: usize) -> NumberSet {
        let marked = self.marked(player);
        let near = self.goals[player]
            .iter()
            .filter(|goal| goal.to_go(marked) == 1);
        near.flat_map(|goal| (goal.numbers - marked).iter())
            .collect()
    }

    /// Whether `number` is part of any way to win for a player.
    pub fn counts(&self, player: usize, number: u8) -> bool {
        self.goals[player]
            .iter()
            .any(|goal| goal.numbers.contains(number))
    }

    /// Whether the two cards can only ever win together.
    pub fn is_always_shared(&self) -> bool {
        let brings_the_other = |player: usize| {
            let others = &self.goals[1 - player];
            self.goals[player]
                .iter()
                .all(|goal| others.iter().any(|other| other.to_go(goal.numbers) == 0))
        };
        brings_the_other(0) && brings_the_other(1)
    }

    /// Whether either card wins if all these `balls` are marked.
    fn is_won_by(&self, balls: NumberSet) -> bool {
        self.goals
            .iter()
            .flatten()
            .any(|goal| goal.to_go(balls) == 0)
    }

    pub fn winners(&self) -> [bool; 2] {
        [0, 1].map(|player| !self.wins(player).is_empty())
    }

    pub fn is_won(&self) -> bool {
        self.winners().contains(&true)
    }

    /// It is won, or a replay has run out of balls that could win it.
    pub fn is_over(&self) -> bool {
        let can_be_marked_to_a_win = || self.is_won_by(self.called());
        self.is_won() || !self.has_balls_left() && !can_be_marked_to_a_win()
    }

    /// The odds after so many `draws`, with every ball marked. There are none after the
    /// one that wins, or if the prize has too many ways for them to be quick.
    pub fn odds_after(&self, draws: usize) -> Option<Odds> {
        let balls = self.balls.get(..draws)?;
        if self.is_won_by(balls[..draws.saturating_sub(1)].into()) {
            return None;
        }
        self.odds_with(balls.into())
    }

    /// What [`Round::odds_after`] will give once the next ball is drawn.
    pub fn odds_after_next_ball(&self) -> Option<Odds> {
        let called = self.called();
        let ball = self
            .bag
            .next_after(called)
            .filter(|_| !self.is_won_by(called))?;
        self.odds_with(called.with(ball))
    }

    fn odds_with(&self, called: NumberSet) -> Option<Odds> {
        let [first, second] = self
            .goals
            .each_ref()
            .map(|goals| Vec::from_iter(goals.iter().map(|goal| goal.numbers)));
        Odds::of_race([&first, &second], called)
    }

    pub(super) fn draw(&mut self) -> Option<u8> {
        let ball = self.bag.next_after(self.called())?;
        self.balls.push(ball);
        Some(ball)
    }

    /// A player marks a `number` on their card, or is frozen if it has not been called.
    pub(super) fn mark(&mut self, player: usize, number: u8, now: Instant) {
        let called = self.called();
        let Some(ByHand { marks, race, .. }) = &mut self.by_hand else {
            return;
        };
        let may_mark = race.is_running() && race.frozen_for(player, now).is_none();
        if !may_mark || !self.cards[player].numbers().contains(number) {
            return;
        }
        if called.contains(number) {
            marks[player] = marks[player].with(number);
        } else {
            race.note_slip(player, number, now);
        }
    }

    /// When the next ball or the computer's next mark is due.
    pub(super) fn next_tick(&self, pace: Pace) -> Option<Instant> {
        let ByHand { race, computer, .. } = self.by_hand.as_ref()?;
        let ball = self.has_balls_left().then(|| race.next_ball_at(pace));
        let mark = computer.as_ref().and_then(Computer::next_mark_at);
        race.when(ball.into_iter().chain(mark).min()?)
    }

    /// Makes the computer's next mark if that is due, or else calls the next ball if that is.
    pub(super) fn tick(&mut self, pace: Pace, now: Instant) {
        let Some(ByHand {
            marks,
            race,
            computer,
        }) = &mut self.by_hand
        else {
            return;
        };
        if !race.is_running() {
            return;
        }
        let time = race.time(now);
        if let Some(number) = computer
            .as_mut()
            .and_then(|computer| computer.mark_by(time))
        {
            marks[COMPUTER] = marks[COMPUTER].with(number);
        } else if time >= race.next_ball_at(pace)
            && let Some(ball) = self.draw()
        {
            self.announce(ball, time);
        }
    }

    fn announce(&mut self, ball: u8, time: Duration) {
        let Some(ByHand {
            marks,
            race,
            computer,
        }) = &mut self.by_hand
        else {
            return;
        };
        race.note_ball(time);
        if let Some(computer) = computer
            && (self.cards[COMPUTER].numbers() - marks[COMPUTER]).contains(ball)
        {
            computer.hear(ball, time);
        }
    }
}
