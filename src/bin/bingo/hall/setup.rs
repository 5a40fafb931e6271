//! How a game is set up, and how flags bear on a saved one.

use std::fmt;

use bingo::{Batch, Luck, Seed, Series};

use super::game::Game;
use super::prizes::PrizeList;
use crate::bad_input::{BadInput, refuse};
use crate::text::{counted, grouped};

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
        self.seed.map_or(Ok(()), |seed| write!(f, ", rehearsal with seed {seed}"))
    }
}

/// The parts of a set-up that the host has asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct HallFlags {
    pub series: Option<Seed>,
    pub start: Option<u32>,
    pub count: Option<u32>,
    pub prizes: Option<PrizeList>,
    pub seed: Option<Seed>,
    /// The next game, even if the saved one suits.
    pub new: bool,
}

impl HallFlags {
    /// Whether `game` is as wished. The command that began a game still suits it
    /// after latecomers have joined, since a host will repeat it after a crash.
    pub fn agree_with(&self, game: &Game) -> bool {
        fn allows<T: PartialEq>(wish: Option<T>, fact: Option<T>) -> bool {
            wish.is_none() || wish == fact
        }
        // Only a command with the seed may start a rehearsal, or the real game would get its balls.
        let would_start_rehearsal = game.setup_now().seed.is_some() && game.calls().is_empty();
        if would_start_rehearsal && self.seed.is_none() {
            return false;
        }
        [game.setup_at_start(), game.setup_now()].iter().any(|setup| {
            allows(self.series, setup.tickets.map(Batch::series))
                && allows(self.start, setup.tickets.map(Batch::start))
                && allows(self.count, setup.tickets.map(Batch::count))
                && allows(self.prizes, Some(setup.prizes))
                && allows(self.seed, setup.seed)
        })
    }

    /// The game after `before`: the same but for what is wished, and no rehearsal unless so.
    pub fn next_game(&self, before: Option<&Game>) -> anyhow::Result<GameSetup> {
        let before = before.map(Game::setup_now).unwrap_or_default();
        let kept =
            before.tickets.filter(|tickets| self.series.is_none_or(|series| series == tickets.series()));
        let series = match self.series.or(kept.map(Batch::series)) {
            None if self.start.or(self.count).is_some() => Some(Luck::system()?.short_seed()),
            series => series,
        };
        let start = self.start.or(kept.map(Batch::start)).unwrap_or(1);
        let usual = kept.map_or(USUAL_COUNT, Batch::count);
        let count = self.count.unwrap_or(usual.min(Series::STRIPS - start + 1));
        Ok(GameSetup {
            prizes: self.prizes.unwrap_or(before.prizes),
            tickets: series.map(|series| check_playable(Batch::new(series, start, count)?)).transpose()?,
            seed: self.seed,
        })
    }
}
