//! The choices that make a matchup more than the plain game.

use bingo::Rules;
use serde::{Deserialize, Serialize};

use crate::bad_input::BadInput;
use crate::formats::numbers;
use crate::pace::Pace;
use crate::prizes::list::parse_one;
use crate::prizes::prize::PrizeRule;
use crate::tickets::HallRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The wins that take a match. Without it, games just add to the score.
    pub first_to: Option<u32>,
    pub mode: PlayMode,
    /// The time between a race's first two balls.
    pub pace: Pace,
    /// The computer plays as player 2.
    pub computer: Option<Level>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            first_to: None,
            mode: PlayMode::Classic,
            pace: USUAL_PACE,
            computer: None,
        }
    }
}

/// The ways for two to play. All have the same cards, and the same ways to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayMode {
    /// Each ball is drawn at random, and marked on both cards.
    Classic,
    /// The players take turns to pick one of two balls, for both cards.
    Pick,
    /// The balls come by themselves, and the players mark their own cards.
    Race,
}

impl PlayMode {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Pick, Self::Race];

    pub const fn title(self) -> &'static str {
        match self {
            Self::Classic => "Classic",
            Self::Pick => "Pick",
            Self::Race => "Race",
        }
    }
}

/// The player whom the computer stands in for.
pub const COMPUTER: usize = 1;

impl Options {
    pub const fn is_computer(self, player: usize) -> bool {
        player == COMPUTER && self.computer.is_some()
    }
}

/// Reads the length of a match.
pub fn first_to(text: &str) -> Result<u32, BadInput> {
    numbers::whole(text, 1..=99)
}

/// Reads what wins: a 5x5 prize, or `usual` or nothing for a line or the corners.
pub fn prize(text: &str) -> Result<Option<PrizeRule>, BadInput> {
    if text.trim().is_empty() || text.trim().eq_ignore_ascii_case(USUAL_PRIZE) {
        return Ok(None);
    }
    parse_one(text, HallRules::SeventyFive).map(Some)
}

pub const USUAL_PRIZE: &str = "usual";

/// How well the computer picks and races. The classic game is all luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Picks at random, and marks slowly
    Easy,
    /// Picks for its own card, and marks at an average speed
    Normal,
    /// Picks with an eye on your card too, and marks quickly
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

/// Time to find a number and walk the cursor to it, with a little to spare.
pub const USUAL_PACE: Pace = Pace::new(4_000);
/// The paces that a race may start at, in milliseconds.
pub const PACES: [u32; 10] = [
    1_000, 1_500, 2_000, 2_500, 3_000, 4_000, 5_000, 6_000, 8_000, 10_000,
];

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
