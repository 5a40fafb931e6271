//! One game as the players see it: two cards, the balls so far, and what is marked.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::time::Instant;

use bingo::{Card, NumberSet, Odds, Rules};
use serde::{Deserialize, Serialize};

use super::goal::Goal;
use super::moves::Refusal;
use super::options::{Options, Way};
use super::seat::Seat;
use super::ways::five_lines;
use super::ways::race::Race;
use crate::prizes::prize::PrizeRule;

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// Only a game at two computers has one, so that neither counts its win twice.
    pub id: Option<GameId>,
    rules: Rules,
    /// In Five lines a seat's copy may lack the other's card, until the game ends.
    cards: [Option<Card>; 2],
    /// How many whole lines such a card has.
    pub(super) hidden_lines: usize,
    /// The ways to win on each card that can be seen.
    goals: [Rc<[Goal]>; 2],
    pub(super) balls: Vec<u8>,
    /// In Pick, the ball that was turned down at each turn. An earlier release kept none.
    pub(super) passed: Vec<u8>,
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
    FiveLines(Turns),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turns {
    pub first: Seat,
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
    pub fn new(
        rules: Rules,
        cards: [Option<Card>; 2],
        options: Options,
        prize: Option<&PrizeRule>,
        first: Seat,
    ) -> Self {
        let turns = Turns {
            first,
            pointed: None,
            is_paused: options.computer().is_some(),
        };
        Self {
            id: options.has_guest().then(GameId::fresh),
            rules,
            cards,
            hidden_lines: 0,
            goals: cards.map(|card| {
                card.into_iter()
                    .flat_map(|card| Goal::all(card, options.way, prize))
                    .collect()
            }),
            balls: Vec::new(),
            passed: Vec::new(),
            is_bag_empty: false,
            play: match options.way {
                Way::Classic => Play::Classic,
                Way::Pick => Play::Pick(turns, None),
                Way::FiveLines => Play::FiveLines(turns),
                Way::Race => Play::Race(Box::new(Race::new(options.pace))),
            },
        }
    }

    /// Takes the `seat`'s card out, and leaves only the count of its whole lines.
    pub fn hide(&mut self, seat: Seat) {
        self.hidden_lines = self.lines(seat);
        (self.cards[seat], self.goals[seat]) = (None, Rc::default());
    }

    pub const fn cards(&self) -> [Option<Card>; 2] {
        self.cards
    }

    /// A card's cells. The centre is 0, and so is every cell of a card that is hidden.
    pub fn rows(&self, seat: Seat) -> [[u8; 5]; 5] {
        self.cards[seat].map_or([[0; 5]; 5], |card| card.rows())
    }

    /// The numbers that a card is seen to have.
    pub fn numbers(&self, seat: Seat) -> NumberSet {
        self.cards[seat].map_or(NumberSet::EMPTY, |card| card.numbers())
    }

    /// Whether each card is known to have the `ball`. A hidden one has whatever its player has called.
    pub fn holders(&self, ball: u8) -> [bool; 2] {
        let caller = self
            .balls
            .iter()
            .position(|&called| called == ball)
            .and_then(|index| self.caller_of(index));
        Seat::BOTH.map(|seat| {
            self.numbers(seat).contains(ball) || self.cards[seat].is_none() && caller == Some(seat)
        })
    }

    /// How many whole lines a player has marked.
    pub fn lines(&self, seat: Seat) -> usize {
        self.cards[seat].map_or(self.hidden_lines, |card| {
            five_lines::whole(&card, self.marked(seat)).len()
        })
    }

    pub fn goals(&self, seat: Seat) -> &[Goal] {
        &self.goals[seat]
    }

    pub const fn rules(&self) -> Rules {
        self.rules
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

    pub const fn way(&self) -> Way {
        match self.play {
            Play::Classic => Way::Classic,
            Play::Pick(..) => Way::Pick,
            Play::Race(_) => Way::Race,
            Play::FiveLines(_) => Way::FiveLines,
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
            Play::Pick(turns, _) | Play::FiveLines(turns) => Some(turns),
            _ => None,
        }
    }

    pub(super) const fn turns_mut(&mut self) -> Option<&mut Turns> {
        match &mut self.play {
            Play::Pick(turns, _) | Play::FiveLines(turns) => Some(turns),
            _ => None,
        }
    }

    /// Who is to choose the next ball, if anyone is.
    pub fn turn(&self) -> Option<Seat> {
        let has_a_choice = !matches!(self.play, Play::Pick(_, None));
        self.caller_of(self.balls.len())
            .filter(|_| has_a_choice && !self.is_won())
    }

    /// Whose turn it is, or was, when so many balls are `out`.
    pub fn caller_of(&self, out: usize) -> Option<Seat> {
        let first = self.turns()?.first;
        Some([first, first.other()][out % 2])
    }

    /// Refuses a call that the player in this `seat` may not make now.
    pub fn check_call(&self, seat: Seat, ball: u8) -> Result<(), Refusal> {
        match self.turn() {
            None => Err(Refusal::NotInThisGame),
            Some(turn) if turn != seat => Err(Refusal::NotYourTurn),
            Some(_) => self.check_is_callable(seat, ball),
        }
    }

    /// The same, whoever has the turn.
    pub fn check_is_callable(&self, seat: Seat, ball: u8) -> Result<(), Refusal> {
        match self.offer() {
            Some(offer) if offer.drawn.contains(&ball) => Ok(()),
            Some(_) => Err(Refusal::NotOffered(ball)),
            None if self.balls.contains(&ball) => Err(Refusal::CalledAlready(ball)),
            None if self.numbers(seat).contains(ball) => Ok(()),
            None => Err(Refusal::NotOnCard(ball)),
        }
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
            Play::Pick(turns, _) | Play::FiveLines(turns) => turns.is_paused = is_paused,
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

    /// The last ball to be called of those that have won. In a race, others may have come since.
    pub fn winning_ball(&self) -> Option<u8> {
        let wins = Seat::BOTH.map(|seat| self.wins(seat)).concat();
        let is_in_a_win = |&ball: &u8| wins.iter().any(|goal| goal.numbers.contains(ball));
        self.balls.iter().copied().rfind(is_in_a_win)
    }

    /// For each pick that is known, how many balls were out, the ball picked, and the ball passed over.
    pub fn picks(&self) -> impl Iterator<Item = (usize, u8, u8)> {
        // A last ball is drawn, not picked.
        let picked = self
            .balls
            .iter()
            .take(self.rules.balls().len() - 1)
            .enumerate();
        picked
            .rev()
            .zip(self.passed.iter().rev())
            .map(|((out, &ball), &passed)| (out, ball, passed))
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

    /// The numbers that would win for a player once `ball` was called, and would not now.
    pub fn new_needs(&self, seat: Seat, ball: u8) -> NumberSet {
        self.needs_with(seat, self.marked(seat).with(ball)) - self.needs(seat)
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
