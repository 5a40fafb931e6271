//! The computer as a player who marks by hand. It is told each ball as that is called, and no sooner.

use std::ops::Range;
use std::time::Duration;

use bingo::Seed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::options::Level;

/// How a level marks. The times are milliseconds after the call.
struct Skill {
    usually: Range<u64>,
    /// The chance that it overlooks a number at first.
    overlooks: f64,
    /// When it notices one that it overlooked.
    eventually: Range<u64>,
}

impl Skill {
    const fn of(level: Level) -> Self {
        match level {
            Level::Easy => Self {
                usually: 6_000..12_000,
                overlooks: 0.5,
                eventually: 45_000..120_000,
            },
            Level::Normal => Self {
                usually: 2_500..5_000,
                overlooks: 0.2,
                eventually: 15_000..35_000,
            },
            Level::Hard => Self {
                usually: 900..1_800,
                overlooks: 0.02,
                eventually: 3_000..6_000,
            },
        }
    }
}

pub struct Computer {
    skill: Skill,
    luck: Xoshiro256PlusPlus,
    /// The numbers that it has yet to mark, each with the time of the race when it will. Soonest first.
    plans: Vec<(Duration, u8)>,
}

impl Computer {
    pub fn new(level: Level, seed: Seed) -> Self {
        Self {
            skill: Skill::of(level),
            luck: Xoshiro256PlusPlus::seed_from_u64(seed.get().into()),
            plans: Vec::new(),
        }
    }

    /// A `number` on its card has been called, `at` this time of the race.
    pub fn hear(&mut self, number: u8, at: Duration) {
        let is_overlooked = self.luck.random_bool(self.skill.overlooks);
        let delays = if is_overlooked {
            &self.skill.eventually
        } else {
            &self.skill.usually
        };
        self.plans.push((
            at + Duration::from_millis(self.luck.random_range(delays.clone())),
            number,
        ));
        self.plans.sort_unstable();
    }

    pub fn next_mark_at(&self) -> Option<Duration> {
        self.plans.first().map(|&(at, _)| at)
    }

    /// A number that it marks by this `time` of the race.
    pub fn mark_by(&mut self, time: Duration) -> Option<u8> {
        (self.next_mark_at()? <= time).then(|| self.plans.remove(0).1)
    }
}
