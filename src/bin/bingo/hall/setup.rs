//! How a game is set up.

use std::fmt;
use std::ops::RangeInclusive;

use bingo::{Batch, Seed};

use super::prizes::PrizeList;
use crate::bad_input::{BadInput, refuse};
use crate::text::{counted, grouped};

pub const BALLS: RangeInclusive<u8> = 1..=90;

/// The strips that are printed, or put in play, when no count is given.
pub const USUAL_COUNT: u32 = 10;

/// The most strips in play. Each is ranked after every ball.
pub const MOST_STRIPS_IN_PLAY: u32 = 100_000;

pub fn check_playable(tickets: Batch) -> Result<Batch, BadInput> {
    if tickets.count() > MOST_STRIPS_IN_PLAY {
        refuse!(
            "{} are too many to play: put {} at most in play",
            counted(tickets.count(), "strip"),
            grouped(MOST_STRIPS_IN_PLAY)
        );
    }
    Ok(tickets)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameSetup {
    pub prizes: PrizeList,
    /// The strips in play. With none set, any ticket may claim.
    pub tickets: Option<Batch>,
    /// Makes the draws repeatable, for a rehearsal.
    pub seed: Option<Seed>,
}

/// `series 7, strips 1-40, UK prizes`.
impl fmt::Display for GameSetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tickets {
            Some(tickets) => write!(f, "{tickets}")?,
            None => f.write_str("any ticket")?,
        }
        write!(f, ", {} prizes", self.prizes.label())?;
        self.seed
            .map_or(Ok(()), |seed| write!(f, ", rehearsal with seed {seed}"))
    }
}
