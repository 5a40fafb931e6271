use super::odds::Odds;
use super::pattern::Pattern;
use crate::generator::card::Card;
use crate::generator::rules::Rules;
use crate::generator::set::NumberSet;

/// Why a duel cannot start, or cannot take a ball.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DuelError {
    /// The two cards follow different rules.
    #[error("the two cards follow different rules")]
    MixedRules,
    /// The rules have no such ball.
    #[error("{0} is not a ball in this game")]
    NoSuchBall(u8),
    /// The ball is out already.
    #[error("{0} has already been drawn")]
    AlreadyDrawn(u8),
    /// A card has won, so no more balls are drawn.
    #[error("the game is already won")]
    Over,
}

/// The classic two-player game: two cards and the balls so far. All else follows from those.
///
/// This type is for other programs to build on. The `bingo` program plays its own game, in
/// `src/bin/bingo/duel/`, because it also has turns, prizes and marking by hand. A test holds the
/// two to the same results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Duel {
    cards: [Card; 2],
    balls: Vec<u8>,
}

impl Duel {
    /// A game with no ball drawn yet.
    pub fn new(cards: [Card; 2]) -> Result<Self, DuelError> {
        if cards[0].rules() != cards[1].rules() {
            return Err(DuelError::MixedRules);
        }
        Ok(Self {
            cards,
            balls: Vec::new(),
        })
    }

    /// Marks `ball` on both cards.
    pub fn play(&mut self, ball: u8) -> Result<(), DuelError> {
        if self.is_won() {
            return Err(DuelError::Over);
        }
        if !self.rules().range().contains(&ball) {
            return Err(DuelError::NoSuchBall(ball));
        }
        if self.balls.contains(&ball) {
            return Err(DuelError::AlreadyDrawn(ball));
        }
        self.balls.push(ball);
        Ok(())
    }

    /// The rules of both cards.
    pub const fn rules(&self) -> Rules {
        self.cards[0].rules()
    }

    /// The two players' cards.
    pub const fn cards(&self) -> &[Card; 2] {
        &self.cards
    }

    /// The balls so far, in the order drawn.
    pub fn balls(&self) -> &[u8] {
        &self.balls
    }

    /// The balls so far, as a set.
    pub fn called(&self) -> NumberSet {
        self.balls().into()
    }

    /// Whether each player has won. Both can, on the same ball.
    pub fn winners(&self) -> [bool; 2] {
        self.cards.map(|card| !card.wins(self.called()).is_empty())
    }

    /// Whether anyone has won.
    pub fn is_won(&self) -> bool {
        self.winners().contains(&true)
    }

    /// The exact odds from here, if the undrawn balls come in random order.
    ///
    /// This takes some milliseconds, so keep the result until the next ball.
    pub fn odds(&self) -> Odds {
        let [first, second] = self
            .cards
            .map(|card| Vec::from_iter(Pattern::all().map(|pattern| pattern.numbers(&card))));
        Odds::of_race([&first, &second], self.called())
            .expect("13 patterns on a card always have odds")
    }
}
