//! The choices that make an evening more than the plain game.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::prizes::list::parse_one;
use crate::prizes::prize::Prize;
use crate::tickets::HallRules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The wins that take a match. Without it, games just add to the score.
    pub first_to: Option<u32>,
    /// The players mark their own cards, while the balls come by themselves.
    pub daub: bool,
    pub pace: Pace,
    /// The computer plays as player 2.
    pub computer: Option<Level>,
}

/// Reads the length of a match.
pub fn first_to(text: &str) -> Result<u32, BadInput> {
    numbers::whole(text, 1..=99)
}

/// Reads what wins: a 5x5 prize, or `usual` or nothing for a line or the corners.
pub fn prize(text: &str) -> Result<Option<Prize>, BadInput> {
    if text.trim().is_empty() || text.trim().eq_ignore_ascii_case(USUAL_PRIZE) {
        return Ok(None);
    }
    parse_one(text, HallRules::SeventyFive).map(Some)
}

pub const USUAL_PRIZE: &str = "usual";

/// How well the computer marks its card, where cards are marked by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Slow, and overlooks many numbers
    Easy,
    /// Takes a few seconds, and overlooks some
    Normal,
    /// Takes a second, and hardly ever overlooks one
    Hard,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        })
    }
}

/// The time between balls, where cards are marked by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    milliseconds: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Pace {
    /// Time to find a number and walk the cursor to it, with a little to spare.
    pub const USUAL: Self = Self {
        milliseconds: 4_000,
    };
    const STEPS: [u64; 10] = [
        1_000, 1_500, 2_000, 2_500, 3_000, 4_000, 5_000, 6_000, 8_000, 10_000,
    ];

    pub fn new(milliseconds: u64) -> Result<Self, BadInput> {
        if !Self::STEPS.contains(&milliseconds) {
            refuse!("{milliseconds} ms is no pace");
        }
        Ok(Self { milliseconds })
    }

    pub const fn milliseconds(self) -> u64 {
        self.milliseconds
    }

    pub const fn duration(self) -> Duration {
        Duration::from_millis(self.milliseconds)
    }

    pub fn faster(self) -> Self {
        let step = Self::STEPS
            .into_iter()
            .rfind(|&step| step < self.milliseconds);
        step.map_or(self, |milliseconds| Self { milliseconds })
    }

    pub fn slower(self) -> Self {
        let step = Self::STEPS
            .into_iter()
            .find(|&step| step > self.milliseconds);
        step.map_or(self, |milliseconds| Self { milliseconds })
    }
}
