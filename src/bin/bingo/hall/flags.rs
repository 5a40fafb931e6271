//! How the flags of `bingo hall` bear on a saved game.

use bingo::{Batch, Luck, Seed, Series};

use super::game::Game;
use super::prizes::PrizeList;
use super::setup::{GameSetup, USUAL_COUNT, check_playable};

/// The parts of a set-up that the host has asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct HallFlags {
    pub series: Option<Seed>,
    pub start: Option<u32>,
    pub count: Option<u32>,
    pub prizes: Option<PrizeList>,
    pub seed: Option<Seed>,
    /// Start the next game, even if the flags agree with the saved one.
    pub new: bool,
}

impl HallFlags {
    /// Whether each flag that is given is true of `game`. The command that began a game
    /// still agrees with it after latecomers have joined, since a host will repeat it after a crash.
    pub fn agree_with(&self, game: &Game) -> bool {
        fn agrees<T: PartialEq>(flag: Option<T>, fact: Option<T>) -> bool {
            flag.is_none() || flag == fact
        }
        // Only a command with the seed may start a rehearsal, or the real game would get its balls.
        let would_start_rehearsal = game.setup_now().seed.is_some() && game.calls().is_empty();
        if would_start_rehearsal && self.seed.is_none() {
            return false;
        }
        [game.setup_at_start(), game.setup_now()]
            .iter()
            .any(|setup| {
                agrees(self.series, setup.tickets.map(Batch::series))
                    && agrees(self.start, setup.tickets.map(Batch::start))
                    && agrees(self.count, setup.tickets.map(Batch::count))
                    && agrees(self.prizes, Some(setup.prizes))
                    && agrees(self.seed, setup.seed)
            })
    }

    /// The game that follows one set up as `before`. It is the same but for the flags
    /// given, except that a seed is never carried over.
    pub fn next_game(&self, before: GameSetup) -> anyhow::Result<GameSetup> {
        let kept = before
            .tickets
            .filter(|tickets| self.series.is_none_or(|series| series == tickets.series()));
        let series = match self.series.or(kept.map(Batch::series)) {
            None if self.start.or(self.count).is_some() => Some(Luck::system()?.short_seed()),
            series => series,
        };
        let start = self.start.or(kept.map(Batch::start)).unwrap_or(1);
        let usual = kept.map_or(USUAL_COUNT, Batch::count);
        let count = self.count.unwrap_or(usual.min(Series::STRIPS - start + 1));
        Ok(GameSetup {
            prizes: self.prizes.unwrap_or(before.prizes),
            tickets: series
                .map(|series| check_playable(Batch::new(series, start, count)?))
                .transpose()?,
            seed: self.seed,
        })
    }
}
