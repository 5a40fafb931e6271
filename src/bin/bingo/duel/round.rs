//! One game: two cards, the balls so far, and what is marked.

use std::time::Instant;

use bingo::{Bag, Card, Duel, Luck, NumberSet, Odds, Rules};

use super::computer::racer::Racer;
use super::dealer::Dealer;
use super::goal::Goal;
use super::options::{COMPUTER, Level, Options, PlayMode};
use super::pick::Offer;
use super::race::Race;
use crate::bad_input::{BadInput, refuse};
use crate::prizes::prize::PrizeRule;

/// It starts from a library [`Duel`], but keeps the balls itself. A `Duel` ends at the first line,
/// where a round may be for another prize, or go on until someone has marked a line by hand.
pub struct Round {
    cards: [Card; 2],
    /// The ways to win on each card.
    goals: [Vec<Goal>; 2],
    bag: Bag,
    balls: Vec<u8>,
    play: Play,
}

/// What each way to play needs besides the cards and the balls.
enum Play {
    Classic,
    /// The bag is shuffled again after each pick, and its first two balls are the offer.
    Pick {
        first: usize,
        luck: Box<Luck>,
    },
    Race(Box<Race>),
}

impl Round {
    /// In Pick, the player who is `first` has the first turn.
    pub fn new(
        duel: &Duel,
        options: Options,
        prize: Option<&PrizeRule>,
        first: usize,
        dealer: &mut Dealer,
    ) -> Self {
        let (cards, rules) = (*duel.cards(), duel.rules());
        let (bag, play) = match options.mode {
            PlayMode::Classic => (dealer.bag(rules), Play::Classic),
            PlayMode::Pick => {
                let mut luck = Box::new(dealer.luck_for_offers());
                (
                    Bag::shuffled(rules.balls(), &mut luck),
                    Play::Pick { first, luck },
                )
            }
            PlayMode::Race => {
                let computer = options
                    .computer
                    .map(|level| Racer::new(level, dealer.computer_seed()));
                (
                    dealer.bag(rules),
                    Play::Race(Box::new(Race::new(options.pace, computer))),
                )
            }
        };
        Self {
            cards,
            goals: cards.map(|card| Goal::all(card, prize)),
            bag,
            balls: Vec::new(),
            play,
        }
    }

    /// Brings a new game to where a remembered one stood. A race is left paused.
    pub(super) fn restore(&mut self, balls: &[u8], marks: [NumberSet; 2]) -> Result<(), BadInput> {
        for &ball in balls {
            if self.is_won() || !self.undrawn().contains(ball) {
                refuse!("{ball} cannot be the next ball");
            }
            self.balls.push(ball);
        }
        if [0, 1]
            .into_iter()
            .any(|player| !marks[player].is_subset(self.unmarked(player)))
        {
            refuse!("a number is marked that was not called for that card");
        }
        let left = self.unmarked(COMPUTER) - marks[COMPUTER];
        if let Some(race) = self.race_mut().filter(|_| !balls.is_empty()) {
            race.marks = marks;
            race.resume(balls.iter().copied().filter(|&ball| left.contains(ball)));
        }
        Ok(())
    }

    /// Makes the offer that a remembered game of Pick had made.
    pub(super) fn restore_offer(&mut self, balls: [u8; 2]) -> Result<(), BadInput> {
        let [first, second] = balls;
        if self.offer().is_none() || (self.undrawn() & NumberSet::from_iter(balls)).len() != 2 {
            refuse!("{first} and {second} cannot be offered");
        }
        self.bag = Bag::in_order(&balls);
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

    fn undrawn(&self) -> NumberSet {
        self.rules().balls() - self.called()
    }

    pub const fn mode(&self) -> PlayMode {
        match self.play {
            Play::Classic => PlayMode::Classic,
            Play::Pick { .. } => PlayMode::Pick,
            Play::Race(_) => PlayMode::Race,
        }
    }

    pub fn race(&self) -> Option<&Race> {
        match &self.play {
            Play::Race(race) => Some(race),
            _ => None,
        }
    }

    pub(super) fn race_mut(&mut self) -> Option<&mut Race> {
        match &mut self.play {
            Play::Race(race) => Some(race),
            _ => None,
        }
    }

    /// The two balls to pick from. There is no offer once the game is won, or of a last ball.
    pub fn offer(&self) -> Option<Offer> {
        let Play::Pick { first, .. } = self.play else {
            return None;
        };
        let one = self.bag.next_after(self.called())?;
        let other = self.bag.next_after(self.called().with(one))?;
        (!self.is_won()).then_some(Offer {
            player: (first + self.balls.len()) % 2,
            drawn: [one, other],
        })
    }

    /// The ball of the offer that the computer would pick, at this `level`.
    pub fn choice_at(&self, level: Level) -> Option<u8> {
        Some(self.offer()?.choose(level, &self.goals, self.called()))
    }

    pub fn marked(&self, player: usize) -> NumberSet {
        match self.race() {
            Some(race) => race.marks[player],
            None => self.cards[player].numbers() & self.called(),
        }
    }

    /// The numbers on a player's card that are called and not marked.
    pub fn unmarked(&self, player: usize) -> NumberSet {
        (self.cards[player].numbers() & self.called()) - self.marked(player)
    }

    /// The numbers that a player had the time to mark, and did not: those called before the winning ball.
    pub fn missed(&self, player: usize) -> NumberSet {
        let wins = [self.wins(0), self.wins(1)].concat();
        let is_in_a_win = |&ball: &u8| wins.iter().any(|goal| goal.numbers.contains(ball));
        let winning_call = self.balls.iter().rposition(is_in_a_win);
        self.unmarked(player) & self.balls[..winning_call.unwrap_or(self.balls.len())].into()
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
        self.needs_with(player, self.marked(player))
    }

    /// Whether calling `ball` would leave a player one number short of a win that is further off now.
    pub fn brings_close(&self, player: usize, ball: u8) -> bool {
        !self
            .needs_with(player, self.marked(player).with(ball))
            .is_subset(self.needs(player))
    }

    fn needs_with(&self, player: usize, marked: NumberSet) -> NumberSet {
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

    /// The odds after this many `draws`, with every ball marked. There are none after the ball
    /// that wins, or if the prize has too many ways for them to be quick. Nor are there in Pick,
    /// since they assume that the balls come at random.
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
        if self.mode() == PlayMode::Pick {
            return None;
        }
        let [first, second] = self
            .goals
            .each_ref()
            .map(|goals| Vec::from_iter(goals.iter().map(|goal| goal.numbers)));
        Odds::of_race([&first, &second], called)
    }

    /// Draws the next ball, unless there is an offer to pick from.
    pub(super) fn draw(&mut self) -> Option<u8> {
        let ball = self
            .bag
            .next_after(self.called())
            .filter(|_| self.offer().is_none())?;
        self.balls.push(ball);
        Some(ball)
    }

    /// Calls `ball` if it is on offer. The other goes back in the bag.
    pub(super) fn pick(&mut self, ball: u8) {
        let (offer, left) = (self.offer(), self.undrawn() - NumberSet::EMPTY.with(ball));
        if let Play::Pick { luck, .. } = &mut self.play
            && offer.is_some_and(|offer| offer.drawn.contains(&ball))
        {
            self.balls.push(ball);
            self.bag = Bag::shuffled(left, luck);
        }
    }

    /// In a race, a player marks a `number` on their card.
    pub(super) fn mark(&mut self, player: usize, number: u8, now: Instant) {
        let (called, is_theirs) = (self.called(), self.cards[player].numbers().contains(number));
        if let Some(race) = self.race_mut().filter(|_| is_theirs) {
            race.mark(player, number, called, now);
        }
    }

    /// When a race's next ball or the computer's next mark is due.
    pub(super) fn next_tick(&self) -> Option<Instant> {
        let race = self.race()?;
        let ball = self.has_balls_left().then(|| race.next_ball_at());
        race.clock.when(
            ball.into_iter()
                .chain(race.computers_next_mark_at())
                .min()?,
        )
    }

    /// Makes the computer's next mark if that is due, or else calls the next ball if that is.
    pub(super) fn tick(&mut self, now: Instant) {
        let called = self.called();
        if let Play::Race(race) = &mut self.play
            && race.clock.is_running(now)
            && !race.let_computer_mark(called, now)
            && race.clock.time(now) >= race.next_ball_at()
            && let Some(ball) = self.bag.next_after(called)
        {
            self.balls.push(ball);
            race.call(ball, self.cards[COMPUTER].numbers().contains(ball), now);
        }
    }
}
