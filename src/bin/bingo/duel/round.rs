//! One game as the players see it: two cards, the balls so far, and what is marked.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::time::Instant;

use bingo::{Card, NumberSet, Odds, Rules};
use serde::{Deserialize, Serialize};

use super::goal::Goal;
use super::options::{Options, PlayMode};
use super::race::Race;
use super::seat::Seat;
use crate::prizes::prize::PrizeRule;

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// Only a game at two computers has one, so that neither counts its win twice.
    pub id: Option<GameId>,
    cards: [Card; 2],
    /// The ways to win on each card.
    goals: [Rc<[Goal]>; 2],
    pub(super) balls: Vec<u8>,
    /// A replay's bag may be empty before all the balls are out.
    pub(super) is_bag_empty: bool,
    pub(super) play: Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(u32);

impl GameId {
    /// It is not taken from the dealer, whose seed would give two evenings the same ones.
    fn fresh() -> Self {
        Self(RandomState::new().hash_one(()) as u32)
    }
}

/// What each way to play needs besides the cards and the balls.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Play {
    Classic,
    /// The offer is in the order in which its balls came out of the bag.
    Pick(Turns, Option<[u8; 2]>),
    Race(Box<Race>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turns {
    first: Seat,
    /// The ball that is about to be called.
    pub pointed: Option<u8>,
    /// Nobody is looking, so the computer waits.
    pub is_paused: bool,
}

/// Two balls, of which one is to be picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Whose turn it is.
    pub seat: Seat,
    /// The two balls, in the order in which they came out of the bag.
    pub drawn: [u8; 2],
}

impl Offer {
    /// The lower ball, and then the higher.
    pub fn balls(self) -> [u8; 2] {
        let [first, second] = self.drawn;
        [first.min(second), first.max(second)]
    }
}

impl Round {
    /// A game with no ball out. Whatever runs by itself in it is paused.
    pub fn new(cards: [Card; 2], options: Options, prize: Option<&PrizeRule>, first: Seat) -> Self {
        let turns = Turns {
            first,
            pointed: None,
            is_paused: options.computer().is_some(),
        };
        Self {
            id: options.has_guest().then(GameId::fresh),
            cards,
            goals: cards.map(|card| Goal::all(card, prize).into()),
            balls: Vec::new(),
            is_bag_empty: false,
            play: match options.mode {
                PlayMode::Classic => Play::Classic,
                PlayMode::Pick => Play::Pick(turns, None),
                PlayMode::Race => Play::Race(Box::new(Race::new(options.pace))),
            },
        }
    }

    pub const fn cards(&self) -> &[Card; 2] {
        &self.cards
    }

    pub fn numbers(&self, seat: Seat) -> NumberSet {
        self.cards[seat].numbers()
    }

    pub fn goals(&self, seat: Seat) -> &[Goal] {
        &self.goals[seat]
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

    pub fn uncalled(&self) -> NumberSet {
        self.rules().balls() - self.called()
    }

    pub const fn has_balls_left(&self) -> bool {
        !self.is_bag_empty
    }

    pub const fn mode(&self) -> PlayMode {
        match self.play {
            Play::Classic => PlayMode::Classic,
            Play::Pick(..) => PlayMode::Pick,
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

    const fn turns(&self) -> Option<Turns> {
        match self.play {
            Play::Pick(turns, _) => Some(turns),
            _ => None,
        }
    }

    pub(super) const fn turns_mut(&mut self) -> Option<&mut Turns> {
        match &mut self.play {
            Play::Pick(turns, _) => Some(turns),
            _ => None,
        }
    }

    /// Who is to choose the next ball, if anyone is.
    pub fn turn(&self) -> Option<Seat> {
        let first = match self.play {
            Play::Pick(turns, Some(_)) if !self.is_won() => turns.first,
            _ => return None,
        };
        Some([first, first.other()][self.balls.len() % 2])
    }

    /// The two balls to pick from. There is no offer once the game is won, or of a last ball.
    pub fn offer(&self) -> Option<Offer> {
        match self.play {
            Play::Pick(_, Some(drawn)) => Some(Offer {
                seat: self.turn()?,
                drawn,
            }),
            _ => None,
        }
    }

    /// The ball that the player whose turn it is has shown that they will call.
    pub fn pointed(&self) -> Option<u8> {
        self.turns()?.pointed
    }

    pub fn is_paused(&self) -> bool {
        self.race().is_some_and(|race| race.clock.is_paused())
            || self.turns().is_some_and(|turns| turns.is_paused)
    }

    pub(super) fn set_paused(&mut self, is_paused: bool, now: Instant) {
        match &mut self.play {
            Play::Classic => {}
            Play::Pick(turns, _) => turns.is_paused = is_paused,
            Play::Race(race) if is_paused => race.clock.pause(now),
            Play::Race(race) => race.clock.start(now),
        }
    }

    pub fn marked(&self, seat: Seat) -> NumberSet {
        match self.race() {
            Some(race) => race.marks[seat],
            None => self.numbers(seat) & self.called(),
        }
    }

    /// The same, and a mark that is being held back. A player sees that at once, like any other.
    pub fn shown_marked(&self, seat: Seat) -> NumberSet {
        let held = self
            .race()
            .and_then(|race| race.held)
            .filter(|held| held.seat == seat && !self.is_won());
        self.marked(seat) | held.map(|held| held.number).into_iter().collect()
    }

    /// The numbers on a player's card that are called and not marked.
    pub fn unmarked(&self, seat: Seat) -> NumberSet {
        (self.numbers(seat) & self.called()) - self.marked(seat)
    }

    /// The numbers that a player had the time to mark, and did not: those called before the winning ball.
    pub fn missed(&self, seat: Seat) -> NumberSet {
        let wins = Seat::BOTH.map(|seat| self.wins(seat)).concat();
        let is_in_a_win = |&ball: &u8| wins.iter().any(|goal| goal.numbers.contains(ball));
        let winning_call = self.balls.iter().rposition(is_in_a_win);
        self.unmarked(seat) & self.balls[..winning_call.unwrap_or(self.balls.len())].into()
    }

    /// What a player's marks complete.
    pub fn wins(&self, seat: Seat) -> Vec<&Goal> {
        let marked = self.marked(seat);
        Vec::from_iter(
            self.goals(seat)
                .iter()
                .filter(|goal| goal.to_go(marked) == 0),
        )
    }

    /// The numbers of which any one, once marked, would win for a player.
    pub fn needs(&self, seat: Seat) -> NumberSet {
        self.needs_with(seat, self.marked(seat))
    }

    /// Whether calling `ball` would leave a player one number short of a win that is further off now.
    pub fn brings_close(&self, seat: Seat, ball: u8) -> bool {
        !self
            .needs_with(seat, self.marked(seat).with(ball))
            .is_subset(self.needs(seat))
    }

    fn needs_with(&self, seat: Seat, marked: NumberSet) -> NumberSet {
        let near = self
            .goals(seat)
            .iter()
            .filter(|goal| goal.to_go(marked) == 1);
        near.flat_map(|goal| (goal.numbers - marked).iter())
            .collect()
    }

    /// Whether `number` is part of any way to win for a player.
    pub fn counts(&self, seat: Seat, number: u8) -> bool {
        self.goals(seat)
            .iter()
            .any(|goal| goal.numbers.contains(number))
    }

    /// Whether the two cards can only ever win together.
    pub fn is_always_shared(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| {
            let mut goals = self.goals(seat).iter();
            goals.all(|goal| self.is_won_with(seat.other(), goal.numbers))
        })
    }

    /// Whether a player would have won if all these `balls` were marked.
    pub fn is_won_with(&self, seat: Seat, balls: NumberSet) -> bool {
        self.goals(seat)
            .iter()
            .any(|goal| goal.numbers.is_subset(balls))
    }

    fn is_won_by(&self, balls: NumberSet) -> bool {
        Seat::BOTH
            .into_iter()
            .any(|seat| self.is_won_with(seat, balls))
    }

    pub fn winners(&self) -> [bool; 2] {
        Seat::BOTH.map(|seat| self.is_won_with(seat, self.marked(seat)))
    }

    pub fn is_won(&self) -> bool {
        self.winners().contains(&true)
    }

    /// It is won, or a replay has run out of balls that could win it.
    pub fn is_over(&self) -> bool {
        self.is_won() || self.is_bag_empty && !self.is_won_by(self.called())
    }

    /// The odds after this many `draws`, with every ball marked. There are none after the ball
    /// that wins, or if the prize has too many ways for them to be quick. Nor are there where
    /// the players choose the balls, since the odds assume that those come at random.
    pub fn odds_after(&self, draws: usize) -> Option<Odds> {
        let balls = self.balls.get(..draws)?;
        if self.turns().is_some() || self.is_won_by(balls[..draws.saturating_sub(1)].into()) {
            return None;
        }
        let [first, second] =
            Seat::BOTH.map(|seat| Vec::from_iter(self.goals(seat).iter().map(|goal| goal.numbers)));
        Odds::of_race([&first, &second], balls.into())
    }
}
