//! The choices that make a game more than the plain game.

use std::fmt;
use std::mem::discriminant;

use bingo::Rules;
use serde::{Deserialize, Serialize};

use super::seat::Seat;
use super::ways::Way;
use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::pace::Pace;
use crate::prizes::list::parse_one;
use crate::prizes::prize::PrizeRule;
use crate::tickets::HallRules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Without it, games just add to the score.
    pub first_to: Option<FirstTo>,
    pub way: Way,
    pub pace: RacePace,
    pub opponent: Opponent,
}

impl Options {
    /// The computer's level, if it plays.
    pub const fn computer(self) -> Option<Level> {
        match self.opponent {
            Opponent::Computer(level) => Some(level),
            Opponent::Here | Opponent::Guest => None,
        }
    }

    pub fn has_guest(self) -> bool {
        self.opponent == Opponent::Guest
    }

    pub fn is_computer(self, seat: Seat) -> bool {
        seat == COMPUTER && self.computer().is_some()
    }
}

/// Who sits in the second seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    /// A person at the same keyboard.
    #[default]
    Here,
    Computer(Level),
    /// A person at another computer.
    Guest,
}

impl Opponent {
    /// Whether a score goes on from one to the other. The computer is the same at any level.
    pub fn is_like(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other)
    }
}

impl From<Option<Level>> for Opponent {
    fn from(computer: Option<Level>) -> Self {
        computer.map_or(Self::Here, Self::Computer)
    }
}

/// The seat that the computer takes.
pub const COMPUTER: Seat = Seat::Two;
/// The seat that a guest takes.
pub const GUEST: Seat = Seat::Two;

/// The wins that take a match: from 1 to 99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct FirstTo(u32);

impl FirstTo {
    pub fn read(text: &str) -> Result<Self, BadInput> {
        numbers::whole(text, 1..=99).map(Self)
    }

    pub const fn get(self) -> u32 {
        self.0
    }
}

impl TryFrom<u32> for FirstTo {
    type Error = BadInput;

    fn try_from(wins: u32) -> Result<Self, BadInput> {
        Self::read(&wins.to_string())
    }
}

impl fmt::Display for FirstTo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads what wins: a 5x5 prize, or `usual` or nothing for a line or the corners.
pub fn prize(text: &str) -> Result<Option<PrizeRule>, BadInput> {
    if text.trim().is_empty() || text.trim().eq_ignore_ascii_case(USUAL_PRIZE) {
        return Ok(None);
    }
    parse_one(text, HallRules::SeventyFive).map(Some)
}

pub const USUAL_PRIZE: &str = "usual";

/// How well the computer plays. The classic game is all luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Chooses at random, and marks slowly
    Easy,
    /// Chooses for its own card, and marks at an average speed
    Normal,
    /// Chooses with the most care, and marks quickly
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub const fn title(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
        }
    }
}

/// The milliseconds between a race's first two balls: one of a few steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct RacePace(u32);

impl RacePace {
    /// Time to find a number and walk the cursor to it, with a little to spare.
    pub const USUAL: Self = Self(4_000);
    const STEPS: [u32; 10] = [
        1_000, 1_500, 2_000, 2_500, 3_000, 4_000, 5_000, 6_000, 8_000, 10_000,
    ];

    pub const fn get(self) -> Pace {
        Pace::new(self.0)
    }

    pub fn faster(self) -> Self {
        Self(self.get().faster(&Self::STEPS).milliseconds)
    }

    pub fn slower(self) -> Self {
        Self(self.get().slower(&Self::STEPS).milliseconds)
    }
}

impl Default for RacePace {
    fn default() -> Self {
        Self::USUAL
    }
}

impl TryFrom<u32> for RacePace {
    type Error = BadInput;

    fn try_from(milliseconds: u32) -> Result<Self, BadInput> {
        if !Self::STEPS.contains(&milliseconds) {
            refuse!("{milliseconds} ms is no pace");
        }
        Ok(Self(milliseconds))
    }
}

/// A card's rules as the command line and the remembered game name them.
#[derive(Clone, Copy, Default, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum RulesName {
    /// Any number from 10 to 40, in any cell
    #[default]
    Classic,
    /// The American card: B 1-15, I 16-30, N 31-45, G 46-60, O 61-75
    #[value(name = "75")]
    #[serde(rename = "75")]
    SeventyFive,
}

impl RulesName {
    pub const fn of(rules: Rules) -> Self {
        match rules {
            Rules::SeventyFive => Self::SeventyFive,
            _ => Self::Classic,
        }
    }

    pub const fn rules(self) -> Rules {
        match self {
            Self::Classic => Rules::Classic,
            Self::SeventyFive => Rules::SeventyFive,
        }
    }
}
