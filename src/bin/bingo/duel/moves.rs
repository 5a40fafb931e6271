//! All that a seat can do, and why the referee may refuse it.

use bingo::{Card, Rules};
use serde::{Deserialize, Serialize};

use super::name::Name;
use super::options::{Options, RacePace};
use crate::prizes::prize::PrizeRule;

/// A guest sends these, apart from the two that only the inviter may make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Move {
    Rename(Name),
    /// Play the next game on this card. It starts once both are ready.
    Ready(#[serde(with = "super::memory::card")] Card),
    /// Be ready with a card that the referee deals.
    Deal,
    /// Go back to the form, to change the card.
    TakeBackCard,
    /// Play the next game in this way, and for this prize.
    #[serde(skip)]
    SetOptions(Options, Option<PrizeRule>),
    /// Play the next game on cards of these rules.
    #[serde(skip)]
    SetRules(Rules),
    SetPace(RacePace),

    /// Draw the next ball. A move that is made when `seen` balls are out does nothing once
    /// there are more, so two at once draw only one.
    Draw {
        seen: usize,
    },
    /// Show which ball is about to be called.
    Point(u8),
    /// Call a ball for both cards.
    Call {
        ball: u8,
        seen: usize,
    },
    /// Mark a number of one's own card, in a race.
    Mark(u8),
    /// Stop what runs by itself: a race, or the computer's turn.
    Pause,
    GoOn,
    /// Say that something else shows on one's screen, such as the help, so that the other knows.
    StepAway,
    ComeBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("no game is under way")]
    NoGame,
    #[error("a game is under way")]
    GameUnderWay,
    #[error("this way to play has no such move")]
    NotInThisGame,
    #[error("it is the other player's turn")]
    NotYourTurn,
    #[error("another ball has come since")]
    Stale,
    #[error("{0} was not offered")]
    NotOffered(u8),
    #[error("{0} is not on your card")]
    NotOnCard(u8),
    #[error("{0} is called already")]
    CalledAlready(u8),
    #[error("no mark can be made just now")]
    CannotMark,
    #[error("the game cannot be played with these rules")]
    OtherRules,
    #[error("the other player has that name")]
    NameTaken,
    #[error("that is for the inviter to choose")]
    NotYourChoice,
    #[error("the other player is away")]
    OtherIsAway,
}
