//! How a game is set up.

use std::fmt;

use bingo::Seed;

use super::in_play::InPlay;
use crate::prizes::list::PrizeList;
use crate::tickets::HallRules;

/// The strips that are printed, or put in play, when no count is given.
pub const USUAL_COUNT: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSetup {
    /// The prizes, which also decide whether the game has 75 balls or 90.
    pub prizes: PrizeList,
    /// The strips in play. With none set, any ticket may claim.
    pub tickets: Option<InPlay>,
    /// Makes the draws repeatable, for a rehearsal.
    pub seed: Option<Seed>,
}

impl GameSetup {
    pub fn rules(&self) -> HallRules {
        self.prizes.rules()
    }
}

impl Default for GameSetup {
    fn default() -> Self {
        Self {
            prizes: PrizeList::usual(HallRules::default()),
            tickets: None,
            seed: None,
        }
    }
}

/// `series 7, strips 1-40, UK prizes`.
impl fmt::Display for GameSetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.tickets {
            Some(tickets) => write!(f, "{tickets}")?,
            None => f.write_str("any ticket")?,
        }
        if self.rules() == HallRules::SeventyFive {
            f.write_str(", 75 balls")?;
        }
        write!(f, ", {}", self.prizes)?;
        self.seed
            .map_or(Ok(()), |seed| write!(f, ", rehearsal with seed {seed}"))
    }
}
