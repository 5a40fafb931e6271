//! The four ways to play, a file each: its moves, what it hides, and how the computer plays it.
//!
//! [`Way::nature`] and the matches in [`Round`](super::round::Round) are how they are reached.

pub mod classic;
pub mod clock;
pub mod five_lines;
pub mod hindsight;
pub mod pick;
pub mod race;

use std::time::{Duration, Instant};

use bingo::{Bag, Card, Luck, Rules};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::dealer::Dealer;
use super::goal::Goal;
use super::seat::Seat;
use crate::bad_input::BadInput;
use crate::prizes::prize::PrizeRule;

/// The ways for two to play. All have the same cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// Each ball is drawn at random, and marked on both cards.
    #[default]
    Classic,
    /// The players take turns to pick one of two balls, for both cards.
    Pick,
    /// The balls come by themselves, and the players mark their own cards.
    Race,
    /// The players take turns to call any number of their own cards, and five lines win.
    FiveLines,
}

/// What is true of every game of one way. A new way must answer each question.
pub struct Nature {
    pub title: &'static str,
    /// A line for a menu.
    pub about: &'static str,
    /// How a game goes, in a line that is said before the first move.
    pub how_to_play: &'static str,
    /// How to win, said there too.
    pub aim: &'static str,
    /// What one ball of a game is counted as: a draw, or a call.
    pub step: &'static str,
    /// Refuses cards or a prize that the way cannot be played with.
    pub check: fn(Rules, Option<&PrizeRule>) -> Result<(), BadInput>,
    pub goals: fn(Card, Option<&PrizeRule>) -> Vec<Goal>,
    /// The players take turns to choose the balls.
    pub has_turns: bool,
    /// The game runs by itself once a player starts it, so it stops whenever either looks away.
    pub has_clock: bool,
    /// The odds are shown. They assume that the balls come at random and mark themselves.
    pub has_odds: bool,
    /// A rival's card is a secret, so one that has been played on is spent.
    pub hides_cards: bool,
    /// A dealt card is the other player's, turned or mirrored.
    pub deals_twins: bool,
    /// A player is shown where the newest ball is, and what would win.
    pub gives_hints: bool,
    /// Progress is shown as a number of whole lines, each of which lights a letter.
    pub counts_lines: bool,
    /// A marked cell reads 0 in place of its number.
    pub marks_with_zero: bool,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Classic, Self::Pick, Self::Race, Self::FiveLines];

    pub const fn nature(self) -> &'static Nature {
        match self {
            Self::Classic => &classic::NATURE,
            Self::Pick => &pick::NATURE,
            Self::Race => &race::NATURE,
            Self::FiveLines => &five_lines::NATURE,
        }
    }

    pub const fn title(self) -> &'static str {
        self.nature().title
    }

    pub fn check(self, rules: Rules, prize: Option<&PrizeRule>) -> Result<(), BadInput> {
        (self.nature().check)(rules, prize)
    }
}

const USUAL_AIM: &str = "A row, a column, a diagonal or the four corners win.";

/// When a move is made.
#[derive(Clone, Copy)]
pub struct Moment {
    pub now: Instant,
    /// How long a message takes to the guest and back. There is none without a guest.
    pub round_trip: Option<Duration>,
}

/// The balls still to come. Only the referee has this, so no table can give them away.
pub struct Drum {
    bag: Bag,
    /// What shuffles the bag again, in a way that puts balls back.
    luck: Option<Luck>,
}

impl Drum {
    pub fn empty() -> Self {
        Self {
            bag: Bag::in_order(&[]),
            luck: None,
        }
    }

    pub(super) fn shuffled(board: &mut Board, dealer: &mut Dealer) -> Self {
        let bag = dealer.bag(board.rules());
        board.is_bag_empty = bag.next_after(board.called()).is_none();
        Self { bag, luck: None }
    }

    /// Calls the next ball, if there is one.
    fn draw(&self, board: &mut Board) -> Option<u8> {
        let ball = self.bag.next_after(board.called())?;
        board.balls.push(ball);
        board.is_bag_empty = self.bag.next_after(board.called()).is_none();
        Some(ball)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turns {
    pub first: Seat,
    /// The ball that is about to be called.
    pub pointed: Option<u8>,
    /// Nobody is looking, so the computer waits.
    pub is_paused: bool,
}

impl Turns {
    /// Whose turn it is, or was, when so many balls are `out`.
    pub const fn after(self, out: usize) -> Seat {
        [self.first, self.first.other()][out % 2]
    }

    pub fn next(self, board: &Board) -> Option<Seat> {
        (!board.is_won()).then(|| self.after(board.draws()))
    }
}
